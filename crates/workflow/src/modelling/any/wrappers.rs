//! Models that hold other models: pipelines, searches, thresholds, one against the rest, calibration and a log target.

use aula_base::{Class, Dataset, PipelineModel, Result, Schema, find_name};
use aula_eval::{GridSearchModel, TunedThresholdModel};
use aula_models::{Inference, LogTargetModel, OneVsRestModel};

use super::contributions::{Contributions, Explained};
use super::estimator::{Inspect, ModelKind, Tagged};
use super::model::{AnyModel, Chain, Savable, Threshold};
use super::transform::SavableTransform;
use crate::{CalibratedModel, Coefficients};

/// The wrappers that have a tag in the model file. The others dissolve into a chain.
pub(crate) const WRAPPERS: &[ModelKind] = &[
    ModelKind::of::<OneVsRestModel<AnyModel<Class>>>(),
    ModelKind::of::<CalibratedModel<AnyModel<Class>>>(),
    ModelKind::of::<LogTargetModel<AnyModel<f64>>>(),
];

impl<P: SavableTransform, M: Savable> Savable for PipelineModel<P, M> {
    fn to_any(&self) -> AnyModel<M::Target> {
        let inner = self.model().to_any().into_chain();
        AnyModel::from_chain(Chain {
            preprocessing: self.transform().to_any().then(inner.preprocessing),
            ..inner
        })
    }
}

impl<M: Savable> Savable for GridSearchModel<M> {
    fn to_any(&self) -> AnyModel<M::Target> {
        self.model().to_any()
    }
}

impl<M: Savable<Target = Class>> Savable for TunedThresholdModel<M> {
    fn to_any(&self) -> AnyModel<Class> {
        let inner = self.model().to_any();
        // The class may have been named in another case, and a model file spells it one way.
        let positive = match find_name("class", self.positive(), inner.classes()) {
            Ok(class) => inner.classes()[class].clone(),
            Err(_) => self.positive().into(),
        };
        AnyModel::from_chain(Chain {
            threshold: Some(Threshold {
                positive,
                value: self.threshold(),
            }),
            ..inner.into_chain()
        })
    }
}

impl<M: Savable<Target = Class>> Savable for OneVsRestModel<M> {
    fn to_any(&self) -> AnyModel<Class> {
        AnyModel::of(self.map(Savable::to_any))
    }
}

impl Tagged for OneVsRestModel<AnyModel<Class>> {
    const TAG: &'static str = "one_vs_rest";

    fn schema(&self) -> &Schema {
        let (_, first) = &self.models()[0];
        first.schema()
    }

    fn classes(&self) -> Option<&[String]> {
        Some(self.classes())
    }
}

impl Inspect for OneVsRestModel<AnyModel<Class>> {
    fn gives_probabilities(&self) -> bool {
        self.models()
            .iter()
            .all(|(_, model)| model.gives_probabilities())
    }
}

impl<M: Savable<Target = Class>> Savable for CalibratedModel<M> {
    fn to_any(&self) -> AnyModel<Class> {
        AnyModel::of(self.with_model(self.model().to_any()))
    }
}

impl Tagged for CalibratedModel<AnyModel<Class>> {
    const TAG: &'static str = "calibrated";

    fn schema(&self) -> &Schema {
        self.model().schema()
    }

    fn classes(&self) -> Option<&[String]> {
        Some(self.classes())
    }
}

impl Inspect for CalibratedModel<AnyModel<Class>> {
    /// Calibration maps the scores anew, so they are not log-odds, whatever they were before.
    fn coefficients(&self) -> Option<Coefficients> {
        Some(Coefficients {
            are_log_odds: false,
            ..self.model().chain().coefficients()?
        })
    }
}

impl<M: Savable<Target = f64>> Savable for LogTargetModel<M> {
    fn to_any(&self) -> AnyModel<f64> {
        AnyModel::of(self.map(Savable::to_any))
    }
}

impl Tagged for LogTargetModel<AnyModel<f64>> {
    const TAG: &'static str = "log_target";

    fn schema(&self) -> &Schema {
        self.model().schema()
    }

    fn classes(&self) -> Option<&[String]> {
        None
    }
}

impl Inspect for LogTargetModel<AnyModel<f64>> {
    /// Those of the log. The correction multiplies every prediction alike, so it changes no ratio.
    fn coefficients(&self) -> Option<Coefficients> {
        let of_log = self.model().chain().coefficients()?;
        (!of_log.are_log_ratios).then_some(Coefficients {
            are_log_ratios: true,
            ..of_log
        })
    }

    fn inference(&self, terms: &Dataset<f64>, is_robust: bool) -> Option<Result<Inference>> {
        let logs: Dataset<f64> = terms.with_target(terms.target().ln()).ok()?;
        self.model().chain().model.inference(&logs, is_robust)
    }

    fn contributions(&self, rows: &Explained) -> Option<Result<Contributions>> {
        let of_log = self.model().contributions(rows);
        Some(of_log.map(|found| found.mapped(|log| self.correction() * log.exp())))
    }
}
