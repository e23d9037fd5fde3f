//! Fitting the log of the target, and answering in its own units.

use aula_base::wording::counted;
use aula_base::{
    Dataset, Error, Features, FitReport, Learner, Model, Predictions, Result, Validate, check,
    for_each_group,
};
use serde::{Deserialize, Serialize};

/// Fits a learner to the log of the target, and predicts in the target's own units.
///
/// That suits prices and other positive quantities whose errors grow with their size. The exponential of a mean log is
/// less than the mean, so each prediction is multiplied by Duan's smearing estimate: the mean of exp(residual) over the
/// training rows. A learner that fits those rows almost exactly, such as a deep tree, leaves small residuals, and so is
/// corrected too little.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::{LinearRegression, LogTarget};
/// use aula::{Dataset, Learner, Model, ndarray::array};
///
/// let doubling = Dataset::regression(array![[0.0], [1.0], [2.0]], array![1.0, 2.0, 4.0])?;
/// let model = LogTarget::new(LinearRegression::new()).fit(&doubling)?;
/// assert!((model.predict(array![[5.0]])?[0] - 32.0).abs() < 1e-9);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LogTarget<L> {
    learner: L,
}

impl<L: Learner<Target = f64>> LogTarget<L> {
    /// Wraps a learner of quantities. Every target must be above 0.
    pub fn new(learner: L) -> Self {
        Self { learner }
    }

    /// The learner inside.
    pub fn learner(&self) -> &L {
        &self.learner
    }
}

impl<L: Learner<Target = f64>> Learner for LogTarget<L> {
    type Target = f64;
    type Model = LogTargetModel<L::Model>;

    fn fit(&self, data: &Dataset<f64>) -> Result<Self::Model> {
        let logs = with_log_target(data)?;
        let model = self.learner.fit(&logs)?;
        let fitted = model.predictions(logs.features())?;
        LogTargetModel::corrected(model, &logs, &fitted)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<f64>) -> Vec<Result<Self::Model>> {
        let all_alike = |_: &Self, _: &Self| true;
        for_each_group(candidates, all_alike, |group| {
            let learners: Vec<&L> = group.iter().map(|wrapper| &wrapper.learner).collect();
            let logs = with_log_target(data)?;
            Ok(correct_each(L::fit_each(&learners, &logs), &logs))
        })
    }
}

fn with_log_target(data: &Dataset<f64>) -> Result<Dataset<f64>> {
    let target = data.target();
    let mut without_log = target.iter().filter(|&&value| value <= 0.0);
    if let Some(first) = without_log.next() {
        let count = 1 + without_log.count();
        return Err(Error::InvalidData(format!(
            "the target is 0 or less in {} (the first holds {first}), and only a number above 0 has a log; fit the \
             target as it is, or use Poisson regression for counts",
            counted(count, "row")
        )));
    }
    data.with_target(target.mapv(f64::ln))
}

/// Corrects the models that were fitted, which share one pass over the training rows.
fn correct_each<M: Model<Target = f64>>(
    models: Vec<Result<M>>,
    logs: &Dataset<f64>,
) -> Vec<Result<LogTargetModel<M>>> {
    let fitted_models: Vec<&M> = models.iter().flatten().collect();
    let mut predictions = M::predictions_each(&fitted_models, logs.features()).into_iter();
    let correct = |model: Result<M>| {
        let model = model?;
        let fitted = predictions.next().expect("each model gives one result")?;
        LogTargetModel::corrected(model, logs, &fitted)
    };
    models.into_iter().map(correct).collect()
}

/// A fitted [`LogTarget`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogTargetModel<M> {
    model: M,
    correction: f64,
}

impl<M> LogTargetModel<M> {
    fn corrected(model: M, logs: &Dataset<f64>, fitted: &Predictions<f64>) -> Result<Self> {
        let mut sum = 0.0;
        for row in (0..logs.n_rows()).filter(|&row| logs.weight(row) > 0.0) {
            let residual = logs.target()[row] - fitted.values()[row];
            sum += logs.weight(row) * residual.exp();
        }
        let correction = sum / logs.total_weight();
        if !correction.is_normal() {
            return Err(Error::InvalidData(
                "the model's errors on the log scale are too large to correct for; look for a wrong target, or fit \
                 the target as it is"
                    .into(),
            ));
        }
        Ok(Self { model, correction })
    }

    /// The model inside, which predicts the log.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The factor by which the exponential of that model's prediction is multiplied.
    pub fn correction(&self) -> f64 {
        self.correction
    }

    /// The same with its model converted, as to the one type that a model file holds.
    #[doc(hidden)]
    pub fn map<N>(&self, convert: impl FnOnce(&M) -> N) -> LogTargetModel<N> {
        LogTargetModel {
            model: convert(&self.model),
            correction: self.correction,
        }
    }

    fn in_original_units(&self, logs: Predictions<f64>) -> Result<Predictions<f64>> {
        let values = logs.values().mapv(|log| self.correction * log.exp());
        if let Some(row) = values.iter().position(|value| !value.is_finite()) {
            return Err(Error::InvalidData(format!(
                "the prediction for row {row}, counting from 0, is too large to hold once its log is undone; look \
                 in that row for a value far outside the training range"
            )));
        }
        Ok(Predictions::new(values))
    }
}

impl<M: Model<Target = f64>> Model for LogTargetModel<M> {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        self.in_original_units(self.model.predictions(features)?)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<f64>>> {
        let inner: Vec<&M> = models.iter().map(|wrapper| &wrapper.model).collect();
        let logs = M::predictions_each(&inner, features);
        let pairs = models.iter().zip(logs);
        pairs
            .map(|(model, logs)| model.in_original_units(logs?))
            .collect()
    }
}

impl<M: Validate> Validate for LogTargetModel<M> {
    fn validate(&self) -> Result<()> {
        check::consistent(self.correction > 0.0, "the correction of a log target")?;
        self.model.validate()
    }
}
