//! A metric as a value.

use std::fmt;
use std::sync::Arc;

use aula_base::{Class, Error, Predictions, Result, Target, Truth, find_name};

use super::counts::{Average, CountMetric, Rate, Rates};
use super::inputs::{Paired, check_rows};
use super::metrics::{Deviance, ProbabilityLoss, RankMetric};
use super::properties::{Direction, Needs};
use super::standard::{QuantityMetric, STANDARD, Standard, values};

type Function<T> = dyn Fn(Truth<'_, T>, &Predictions<T>) -> Result<Option<f64>> + Send + Sync;

#[derive(Clone)]
enum Rule<T: Target> {
    Standard(Standard),
    Custom {
        name: String,
        direction: Direction,
        function: Arc<Function<T>>,
    },
}

/// A metric as a value, to give to cross-validation, a search or [`Intervals`](crate::Intervals).
///
/// Errors stay errors: nothing is negated, and the metric carries its [`Direction`]. The functions in
/// [`metrics`](crate::metrics) give each formula.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::{Predictions, ndarray::array};
/// use aula::eval::Metric;
///
/// let predictions = Predictions::new(array![1.0, 2.0, 5.0]);
/// assert_eq!(Metric::mae().score(&array![1.0, 3.0, 3.0], &predictions)?, Some(1.0));
/// assert_eq!(Metric::classification("f1", Some("yes"))?, Metric::f1("yes"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Clone)]
pub struct Metric<T: Target> {
    rule: Rule<T>,
    positive: Option<String>,
}

impl<T: Target> Metric<T> {
    /// A metric of your own. `function` returns `None` where the metric is undefined, and should honour the truth's
    /// weights if you use any.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
    /// use aula::{Predictions, ndarray::array};
    /// use aula::eval::{Direction, Metric};
    ///
    /// let worst = Metric::<f64>::custom("worst error", Direction::LowerIsBetter, |truth, predictions| {
    ///     Ok((truth.values() - predictions.values()).abs().into_iter().reduce(f64::max))
    /// });
    /// assert_eq!(worst.score(&array![1.0, 3.0], &Predictions::new(array![2.0, 7.0]))?, Some(4.0));
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn custom(
        name: impl Into<String>,
        direction: Direction,
        function: impl Fn(Truth<'_, T>, &Predictions<T>) -> Result<Option<f64>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            rule: Rule::Custom {
                name: name.into(),
                direction,
                function: Arc::new(function),
            },
            positive: None,
        }
    }

    /// The metric's value for these predictions: a finite number, or `None` if it is undefined on these rows.
    pub fn score<'a>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
    ) -> Result<Option<f64>> {
        let truth = truth.into();
        match &self.rule {
            Rule::Standard(metric) => {
                let paired = Paired::new(truth, predictions)?;
                Ok(values(&[*metric], &paired, self.positive())?[0])
            }
            Rule::Custom { function, .. } => {
                check_rows(truth, "predictions", predictions.n_rows())?;
                Ok(function(truth, predictions)?.filter(|value| value.is_finite()))
            }
        }
    }

    /// The name for programs, such as `roc_auc`.
    pub fn name(&self) -> &str {
        match &self.rule {
            Rule::Standard(metric) => metric.name_and_label().0,
            Rule::Custom { name, .. } => name,
        }
    }

    /// The name for people, as in the middle of a sentence: `ROC AUC`, `balanced accuracy`.
    pub fn label(&self) -> &str {
        self.standard()
            .map_or(self.name(), |metric| metric.name_and_label().1)
    }

    /// Which way it improves.
    pub fn direction(&self) -> Direction {
        match &self.rule {
            Rule::Standard(metric) => metric.direction(),
            Rule::Custom { direction, .. } => *direction,
        }
    }

    /// What it reads from the predictions.
    pub fn needs(&self) -> Needs {
        self.standard().map_or(Needs::Unknown, Standard::needs)
    }

    /// The lowest and the highest value that it can take. An end that is open, or not known, is infinite.
    pub fn range(&self) -> (f64, f64) {
        self.standard()
            .map_or((f64::NEG_INFINITY, f64::INFINITY), Standard::range)
    }

    /// The positive class, if the metric has one.
    pub fn positive(&self) -> Option<&str> {
        self.positive.as_deref()
    }

    pub(super) fn standard(&self) -> Option<Standard> {
        if let Rule::Standard(metric) = self.rule {
            Some(metric)
        } else {
            None
        }
    }

    pub(super) fn built_in(metric: Standard, positive: Option<&str>) -> Self {
        Self {
            rule: Rule::Standard(metric),
            positive: positive.map(Into::into),
        }
    }
}

fn find(name: &str, of_quantities: bool) -> Result<Standard> {
    let of_this_kind = STANDARD
        .iter()
        .filter(|(metric, ..)| matches!(metric, Standard::Quantity(_)) == of_quantities);
    let (metrics, names): (Vec<Standard>, Vec<&str>) = of_this_kind
        .map(|&(metric, name, _)| (metric, name))
        .unzip();
    let kind = if of_quantities {
        "regression metric"
    } else {
        "classification metric"
    };
    Ok(metrics[find_name(kind, name, &names)?])
}

/// Defines a constructor for each metric that takes no argument.
macro_rules! constructors {
    ($($name:ident, $function:literal => $metric:expr;)*) => {$(
        #[doc = concat!("See [`metrics::", $function, "`](crate::metrics::", $function, ").")]
        pub fn $name() -> Self {
            Self::built_in($metric, None)
        }
    )*};
}

/// Defines a constructor for each metric of one positive class.
macro_rules! constructors_with_positive {
    ($($name:ident => $metric:expr;)*) => {$(
        #[doc = concat!("See [`metrics::", stringify!($name), "`](crate::metrics::", stringify!($name), ").")]
        pub fn $name(positive: &str) -> Self {
            Self::built_in($metric, Some(positive))
        }
    )*};
}

impl Metric<f64> {
    /// A metric of quantities by its name: `mae`, `mse`, `rmse`, `r2`, `mape`, `poisson_deviance` or
    /// `gamma_deviance`.
    pub fn regression(name: &str) -> Result<Self> {
        Ok(Self::built_in(find(name, true)?, None))
    }

    constructors! {
        mae, "mae" => Standard::Quantity(QuantityMetric::Mae);
        mse, "mse" => Standard::Quantity(QuantityMetric::Mse);
        rmse, "rmse" => Standard::Quantity(QuantityMetric::Rmse);
        r2, "r2" => Standard::Quantity(QuantityMetric::R2);
        mape, "mape" => Standard::Quantity(QuantityMetric::Mape);
        poisson_deviance, "poisson_deviance" => Standard::Quantity(QuantityMetric::Deviance(Deviance::Poisson));
        gamma_deviance, "gamma_deviance" => Standard::Quantity(QuantityMetric::Deviance(Deviance::Gamma));
    }
}

impl Metric<Class> {
    /// A metric of classes by its name.
    ///
    /// | names | `positive` |
    /// |---|---|
    /// | `precision`, `recall`, `specificity`, `npv`, `f1` | needed |
    /// | `roc_auc`, `average_precision` | without it, the mean over the classes |
    /// | `accuracy`, `balanced_accuracy`, `geometric_mean`, `mcc`, `kappa`, `log_loss`, `brier` | ignored |
    /// | `precision`, `recall` and `f1` with `_macro`, `_weighted` or `_micro` | ignored |
    pub fn classification(name: &str, positive: Option<&str>) -> Result<Self> {
        match (find(name, false)?, positive) {
            (Standard::Count(CountMetric::OfPositive(rate)), None) => {
                let instead = match rate {
                    Rate::Specificity | Rate::Npv => "balanced_accuracy",
                    _ => {
                        Standard::Count(CountMetric::Averaged(rate, Average::Macro))
                            .name_and_label()
                            .0
                    }
                };
                Err(Error::Unsupported(format!(
                    "`{name}` is a rate of one positive class; name that class or, for many classes, use `{instead}`"
                )))
            }
            (metric @ (Standard::Count(CountMetric::OfPositive(_)) | Standard::Rank(_)), _) => {
                Ok(Self::built_in(metric, positive))
            }
            (metric, _) => Ok(Self::built_in(metric, None)),
        }
    }

    constructors! {
        accuracy, "accuracy" => Standard::Count(CountMetric::Accuracy);
        balanced_accuracy, "balanced_accuracy" => Standard::Count(CountMetric::BalancedAccuracy);
        geometric_mean, "geometric_mean" => Standard::Count(CountMetric::GeometricMean);
        mcc, "mcc" => Standard::Count(CountMetric::Mcc);
        kappa, "kappa" => Standard::Count(CountMetric::Kappa);
        roc_auc_multiclass, "roc_auc_multiclass" => Standard::Rank(RankMetric::RocAuc);
        average_precision_multiclass, "average_precision_multiclass" => Standard::Rank(RankMetric::AveragePrecision);
        log_loss, "log_loss_multiclass" => Standard::Probability(ProbabilityLoss::Log);
        brier, "brier_multiclass" => Standard::Probability(ProbabilityLoss::Brier);
    }

    constructors_with_positive! {
        precision => Standard::Count(CountMetric::OfPositive(Rate::Precision));
        recall => Standard::Count(CountMetric::OfPositive(Rate::Recall));
        specificity => Standard::Count(CountMetric::OfPositive(Rate::Specificity));
        npv => Standard::Count(CountMetric::OfPositive(Rate::Npv));
        f1 => Standard::Count(CountMetric::OfPositive(Rate::F1));
        roc_auc => Standard::Rank(RankMetric::RocAuc);
        average_precision => Standard::Rank(RankMetric::AveragePrecision);
    }

    /// See [`metrics::precision_averaged`](crate::metrics::precision_averaged).
    pub fn precision_averaged(average: Average) -> Self {
        Self::built_in(
            Standard::Count(CountMetric::Averaged(Rate::Precision, average)),
            None,
        )
    }

    /// See [`metrics::recall_averaged`](crate::metrics::recall_averaged).
    pub fn recall_averaged(average: Average) -> Self {
        Self::built_in(
            Standard::Count(CountMetric::Averaged(Rate::Recall, average)),
            None,
        )
    }

    /// See [`metrics::f1_averaged`](crate::metrics::f1_averaged).
    pub fn f1_averaged(average: Average) -> Self {
        Self::built_in(
            Standard::Count(CountMetric::Averaged(Rate::F1, average)),
            None,
        )
    }

    /// The metric's value from the four counts of two classes, as a search for a threshold needs it. The counts'
    /// positive class is taken to be the metric's.
    ///
    /// Only a built-in metric that [needs](Self::needs) the predicted classes alone has one; others give an error.
    pub fn score_rates(&self, rates: &Rates) -> Result<Option<f64>> {
        match self.standard() {
            Some(Standard::Count(metric)) => Ok(metric.of_rates(rates)),
            _ => Err(self.not_of_counts()),
        }
    }

    pub(super) fn not_of_counts(&self) -> Error {
        Error::Unsupported(format!(
            "`{}` does not follow from a confusion matrix; use a built-in metric of predicted classes, such as `f1`",
            self.name()
        ))
    }
}

/// Metrics of the user's own are equal when one is a clone of the other.
impl<T: Target> PartialEq for Metric<T> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.rule, &other.rule) {
            (Rule::Standard(first), Rule::Standard(second)) => {
                first == second && self.positive == other.positive
            }
            (
                Rule::Custom {
                    function: first, ..
                },
                Rule::Custom {
                    function: second, ..
                },
            ) => Arc::ptr_eq(first, second),
            _ => false,
        }
    }
}

impl<T: Target> fmt::Debug for Metric<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Metric")
            .field("name", &self.name())
            .field("positive", &self.positive)
            .finish()
    }
}

impl<T: Target> fmt::Display for Metric<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.label())
    }
}
