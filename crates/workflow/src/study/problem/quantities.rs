//! A study whose target is a quantity.

use aula_base::{Dataset, Error, Predictions, Result, Target};
use aula_data::Task;
use aula_eval::{Intervals, Metric, OutOfFold};

use super::{Problem, WORST_ROWS};
use crate::AnyLearner;
use crate::study::audit::spaced;
use crate::study::signal::Signal;
use crate::study::{Details, QuantityDetails, Study, ThresholdDetails, WorstRow, wording};

const MOST_POINTS: usize = 2_000;

pub(in crate::study) struct Quantities {
    metric: Metric<f64>,
    custom_learner: Option<AnyLearner<f64>>,
}

impl Problem for Quantities {
    type Target = f64;

    fn new(study: &Study, train: &Dataset<f64>) -> Result<Self> {
        if study.positive.is_some() || study.threshold.is_some() || study.balanced {
            return Err(Error::Unsupported(
                "the target is a quantity, so it has no positive class, threshold or class weights; leave those out, \
                 or read the target as categories"
                    .into(),
            ));
        }
        let first = train.target()[0];
        if train.target().iter().all(|&value| value == first) {
            return Err(Error::InvalidData(format!(
                "the target is {first} in every training row, so there is nothing to predict; choose another target"
            )));
        }
        let metric = match study.custom.metric()? {
            Some(custom) => custom,
            None => Metric::regression(study.metric.as_deref().unwrap_or("rmse"))?,
        };
        Ok(Self {
            metric,
            custom_learner: study.custom.learner()?,
        })
    }

    fn custom_learner(&self) -> Option<&AnyLearner<f64>> {
        self.custom_learner.as_ref()
    }

    fn task(&self) -> Task {
        Task::Regression
    }

    fn metric(&self) -> &Metric<f64> {
        &self.metric
    }

    fn most_folds(&self, train: &Dataset<f64>) -> usize {
        train.n_rows() / 2
    }

    fn signal(&self, data: &Dataset<f64>, predictions: &Predictions<f64>) -> Result<Signal> {
        Ok(Signal::of_quantities(data, predictions))
    }

    fn is_exact(&self, held_out: &OutOfFold<f64>) -> bool {
        matches!(Metric::r2().score(&held_out.data, &held_out.predictions), Ok(Some(r2)) if 1.0 - r2 < 1e-8)
    }

    fn details(
        &self,
        test: &Dataset<f64>,
        predictions: &Predictions<f64>,
        _: Option<ThresholdDetails>,
        _: &Intervals,
    ) -> Result<Details> {
        let rows = spaced(test.n_rows(), MOST_POINTS);
        Ok(Details::Quantities(QuantityDetails {
            actual: f64::select(test.target(), &rows),
            predicted: f64::select(predictions.values(), &rows),
        }))
    }

    fn worst_rows(
        &self,
        test: &Dataset<f64>,
        predictions: &Predictions<f64>,
    ) -> Result<Vec<WorstRow>> {
        let errors = test.target() - predictions.values();
        let mut rows: Vec<usize> = (0..test.n_rows()).collect();
        rows.sort_by(|&a, &b| errors[b].abs().total_cmp(&errors[a].abs()));
        let describe = |row: usize| WorstRow {
            line: test.origin(row),
            actual: wording::beside(test.target()[row], errors[row]),
            predicted: wording::beside(predictions.values()[row], errors[row]),
            error: Some(errors[row]),
            probability: None,
        };
        Ok(rows.into_iter().take(WORST_ROWS).map(describe).collect())
    }
}
