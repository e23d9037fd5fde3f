//! Preprocessing and a learner, fitted as one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Dataset, Features, FitReport, Learner, Model, Predictions, Result, Transform, Transformer,
    Validate, for_each_group,
};

/// Preprocessing followed by a learner. Both are fitted on the same rows, so nothing leaks from held-out ones.
///
/// For several steps, give a tuple of transformers.
#[derive(Debug, Clone, PartialEq)]
pub struct Pipeline<P, L> {
    transformer: P,
    learner: L,
}

impl<P: Transformer, L: Learner> Pipeline<P, L> {
    /// A pipeline that applies `transformer`, then fits `learner`.
    pub fn new(transformer: P, learner: L) -> Self {
        Self {
            transformer,
            learner,
        }
    }

    /// The preprocessing's settings.
    pub fn transformer(&self) -> &P {
        &self.transformer
    }

    /// The learner at the end.
    pub fn learner(&self) -> &L {
        &self.learner
    }
}

impl<P: Transformer, L: Learner> Learner for Pipeline<P, L> {
    type Target = L::Target;
    type Model = PipelineModel<P::Transform, L::Model>;

    fn fit(&self, data: &Dataset<L::Target>) -> Result<Self::Model> {
        let (transform, features) = self.transformer.fit_transform(data)?;
        Ok(PipelineModel::new(
            transform,
            self.learner.fit(&data.with_features(features)?)?,
        ))
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<L::Target>) -> Vec<Result<Self::Model>> {
        let same_preprocessing = |a: &Self, b: &Self| a.transformer == b.transformer;
        for_each_group(candidates, same_preprocessing, |group| {
            let (transform, features) = group[0].transformer.fit_transform(data)?;
            let transform = Arc::new(transform);
            let learners: Vec<&L> = group.iter().map(|pipeline| &pipeline.learner).collect();
            let models = L::fit_each(&learners, &data.with_features(features)?);
            let with_transform = |model| PipelineModel {
                transform: transform.clone(),
                model,
            };
            let pipelines = models.into_iter().map(|model| model.map(with_transform));
            Ok(pipelines.collect())
        })
    }
}

/// A fitted [`Pipeline`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PipelineModel<P, M> {
    transform: Arc<P>,
    model: M,
}

impl<P, M> PipelineModel<P, M> {
    /// Joins fitted preprocessing to a model that was fitted on its output.
    pub fn new(transform: P, model: M) -> Self {
        Self {
            transform: Arc::new(transform),
            model,
        }
    }

    /// The fitted preprocessing.
    pub fn transform(&self) -> &P {
        &self.transform
    }

    /// The model at the end, which works in the transformed columns.
    pub fn model(&self) -> &M {
        &self.model
    }
}

impl<P: Transform, M: Model> Model for PipelineModel<P, M> {
    type Target = M::Target;

    fn predictions(&self, features: &Features) -> Result<Predictions<M::Target>> {
        self.model.predictions(&self.transform.transform(features)?)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }

    fn predictions_each(
        models: &[&Self],
        features: &Features,
    ) -> Vec<Result<Predictions<M::Target>>> {
        let same_preprocessing = |a: &Self, b: &Self| Arc::ptr_eq(&a.transform, &b.transform);
        for_each_group(models, same_preprocessing, |group| {
            let inner: Vec<&M> = group.iter().map(|pipeline| &pipeline.model).collect();
            Ok(M::predictions_each(
                &inner,
                &group[0].transform.transform(features)?,
            ))
        })
    }
}

impl<P: Validate, M: Validate> Validate for PipelineModel<P, M> {
    fn validate(&self) -> Result<()> {
        self.transform.validate()?;
        self.model.validate()
    }
}
