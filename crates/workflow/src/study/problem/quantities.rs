//! A study whose target is a quantity.

use aula_base::{Dataset, Error, Finding, FindingCode, Predictions, Result, Target};
use aula_data::Task;
use aula_eval::{Intervals, Metric, OutOfFold};

use super::{Problem, WORST_ROWS};
use crate::families::has_long_tail;
use crate::study::audit::spaced;
use crate::study::signal::Signal;
use crate::study::{Details, QuantityDetails, Study, ThresholdDetails, WorstRow, wording};
use crate::{AnyLearner, SavedModel};

const MOST_POINTS: usize = 2_000;
/// So many rows, and at most one in forty, are "a few".
const FEW_ROWS: usize = 5;
const ROWS_FOR_EACH_OF_THE_FEW: usize = 40;

pub(in crate::study) struct Quantities {
    metric: Metric<f64>,
    custom_learner: Option<AnyLearner<f64>>,
    has_log_target: bool,
}

impl Problem for Quantities {
    type Target = f64;

    fn new(study: &Study, train: &Dataset<f64>) -> Result<Self> {
        if study.positive.is_some()
            || study.threshold.is_some()
            || study.top.is_some()
            || study.balanced
        {
            return Err(Error::Unsupported(
                "the target is a quantity, so it has no positive class, threshold, top rows or class weights; leave \
                 those out, or read the target as categories"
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
            has_log_target: study.log_target,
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

    fn suits_log_target(&self, data: &Dataset<f64>) -> bool {
        let values = data.target().to_vec();
        !self.has_log_target && values.iter().all(|&value| value > 0.0) && has_long_tail(&values)
    }

    fn findings(&self, data: &Dataset<f64>) -> Vec<Finding> {
        let message = "The target has a long tail, so its largest values weigh most in the error. If an error in per cent \
             matters more to you than one in units, try `Study::log_target(true)` with `Study::metric(\"mape\")`.";
        let finding = self
            .suits_log_target(data)
            .then(|| Finding::new(FindingCode::SkewedTarget, message));
        finding.into_iter().collect()
    }

    fn outlying_errors(
        &self,
        test: &Dataset<f64>,
        predictions: &Predictions<f64>,
    ) -> Option<Finding> {
        let errors = test.target() - predictions.values();
        // Dividing by the largest keeps the squares within range.
        let largest = errors
            .iter()
            .fold(0.0, |largest: f64, error| largest.max(error.abs()));
        let square = |row: usize| test.weight(row) * (errors[row] / largest).powi(2);
        let mut rows: Vec<usize> = (0..test.n_rows()).collect();
        rows.sort_by(|&a, &b| square(b).total_cmp(&square(a)));
        let total: f64 = rows.iter().map(|&row| square(row)).sum();
        let share_of =
            |count: usize| rows[..count].iter().map(|&row| square(row)).sum::<f64>() / total;
        let most = FEW_ROWS.min(rows.len() / ROWS_FOR_EACH_OF_THE_FEW);
        let count = (1..=most).find(|&count| share_of(count) > 0.5)?;
        let lines = wording::list(
            rows[..count]
                .iter()
                .map(|&row| test.origin(row).to_string()),
        );
        let (subject, them) = match count {
            1 => (format!("One test row, on line {lines}, makes"), "it"),
            _ => (format!("{count} test rows, on lines {lines}, make"), "them"),
        };
        let message = format!(
            "{subject} {} of the squared error of all {}. Check {them} for mistakes. The MAE says more than the RMSE \
             about a usual row.",
            wording::percent(share_of(count)),
            wording::count(rows.len()),
        );
        Some(Finding::new(FindingCode::OutlyingErrors, message))
    }

    fn with_residuals(
        &self,
        model: SavedModel,
        held_out: &Dataset<f64>,
        predictions: &Predictions<f64>,
    ) -> Result<SavedModel> {
        model.with_residuals(held_out, predictions.values())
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
