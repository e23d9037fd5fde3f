//! Poisson and gamma regression: linear models of the log of the mean.

use aula_base::wording::{counted, quoted};
use aula_base::{Dataset, Error, Features, Learner, Result, check};

use super::fitting::Fitting;
use super::log_linear_model::{LogLinearModel, check_target, split_exposure};
use crate::design::{Design, RowWeights, Scaling};
use crate::solvers::{
    LogLinkRows, Noise, Stopping, check_shape, in_smallest_space, log_link_regression,
};

/// Poisson regression, for counts: the mean is exp(b + w·x), times the exposure if there is one.
///
/// It minimises the mean of half the Poisson deviance + λ‖w‖². There is no penalty by default, as in statsmodels;
/// scikit-learn's `PoissonRegressor` has `alpha=1`. A target may be a fraction, but not negative. With no penalty, the
/// report names collinear columns, and those that set apart rows whose counts are all 0.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, models::PoissonRegression, ndarray::array};
///
/// // 3 claims in 30 years of older drivers, and 4 in 10 years of young ones.
/// let drivers = array![[0.0, 10.0], [0.0, 20.0], [1.0, 10.0]];
/// let data = Dataset::regression(drivers, array![2.0, 1.0, 4.0])?.with_names(["young", "years"])?;
/// let model = PoissonRegression::new().exposure("years").fit(&data)?;
/// assert!((model.weights()[0].exp() - 4.0).abs() < 1e-9);
/// assert!((model.predict(array![[1.0, 5.0]])?[0] - 2.0).abs() < 1e-9);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct PoissonRegression(LogLinear);

/// Gamma regression, for costs and other amounts above 0 whose errors grow with their size: the mean is exp(b + w·x),
/// times the exposure if there is one.
///
/// It minimises the mean of half the gamma deviance + λ‖w‖². There is no penalty by default, as in statsmodels;
/// scikit-learn's `GammaRegressor` has `alpha=1`. Unlike least squares on the log of the target, it predicts the mean
/// with no correction.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct GammaRegression(LogLinear);

macro_rules! log_linear_learner {
    ($Learner:ident, $noise:expr) => {
        impl $Learner {
            /// Maximum likelihood, with an intercept and no penalty.
            pub fn new() -> Self {
                Self(LogLinear::new($noise))
            }

            /// Sets the penalty: the cost is the mean loss + λ‖w‖², in the columns' own units.
            pub fn lambda(mut self, lambda: f64) -> Self {
                self.0.fitting.lambda = lambda;
                self
            }

            /// Sets the penalty as scikit-learn does for this model: α = 2λ.
            pub fn alpha(self, alpha: f64) -> Self {
                self.lambda(alpha / 2.0)
            }

            /// Whether to fit an intercept, as by default. It is never penalised.
            pub fn intercept(mut self, has_intercept: bool) -> Self {
                self.0.fitting.has_intercept = has_intercept;
                self
            }

            /// Names the column that holds each row's exposure, such as its years of cover. It must be above 0.
            ///
            /// That column gets no weight: the mean is in proportion to it, so new rows need it too. In a pipeline it
            /// has to arrive unscaled, which [`ByColumn`](crate::ByColumn) can see to.
            pub fn exposure(mut self, column: impl Into<String>) -> Self {
                self.0.exposure = Some(column.into());
                self
            }

            /// The most iterations. The default is 1,000, and a fit that reaches them says so in its report.
            pub fn max_iterations(mut self, max_iterations: usize) -> Self {
                self.0.stopping.max_iterations = max_iterations;
                self
            }

            /// Whether the weights are penalised at all.
            #[doc(hidden)]
            pub fn has_penalty(&self) -> bool {
                self.0.fitting.lambda != 0.0
            }

            /// Whether an intercept is fitted.
            #[doc(hidden)]
            pub fn has_intercept(&self) -> bool {
                self.0.fitting.has_intercept
            }

            /// The column of exposures, if one was named.
            #[doc(hidden)]
            pub fn exposure_column(&self) -> Option<&str> {
                self.0.exposure.as_deref()
            }
        }

        impl Default for $Learner {
            fn default() -> Self {
                Self::new()
            }
        }

        impl Learner for $Learner {
            type Target = f64;
            type Model = LogLinearModel;

            fn fit(&self, data: &Dataset<f64>) -> Result<LogLinearModel> {
                self.0.fit(data)
            }
        }
    };
}

log_linear_learner!(PoissonRegression, Noise::Poisson);
log_linear_learner!(GammaRegression, Noise::Gamma);

#[derive(Debug, Clone, PartialEq)]
struct LogLinear {
    noise: Noise,
    fitting: Fitting,
    exposure: Option<String>,
    stopping: Stopping,
}

impl LogLinear {
    fn new(noise: Noise) -> Self {
        Self {
            noise,
            fitting: Fitting {
                lambda: 0.0,
                has_intercept: true,
            },
            exposure: None,
            stopping: Stopping {
                tolerance: 1e-14,
                max_iterations: 1_000,
            },
        }
    }

    fn fit(&self, data: &Dataset<f64>) -> Result<LogLinearModel> {
        let Fitting {
            lambda,
            has_intercept,
        } = self.fitting;
        check::non_negative("lambda", lambda)?;
        check_target(self.noise, data)?;
        let exposure = self.exposure.as_deref();
        let exposure = exposure
            .map(|name| data.schema().position(name))
            .transpose()?;
        if let Some(position) = exposure {
            refuse_missing_exposure(data, position)?;
        }
        let (terms, offsets) = split_exposure(data.features(), exposure)?;
        check_shape(&terms, has_intercept)?;

        let weights = RowWeights::new(data.weights(), data.n_rows());
        let targets = data.target().to_vec();
        let solve = |features: &Features| {
            let scaling = Scaling::from_sample(features, &weights, has_intercept);
            let rows = LogLinkRows {
                noise: self.noise,
                design: Design::new(features, scaling).packed_if_small(),
                targets: &targets,
                offsets: &offsets,
                weights: &weights,
            };
            log_link_regression(features, &rows, lambda, self.stopping).map(|one| vec![one])
        };
        let mut solution =
            in_smallest_space(&terms, has_intercept, &[lambda], solve)?.swap_remove(0);
        Ok(LogLinearModel {
            schema: data.schema().clone(),
            noise: self.noise,
            exposure,
            equation: solution.equations.swap_remove(0).fitted()?,
            fitting: self.fitting,
            report: solution.report,
        })
    }
}

/// The usual advice for a missing cell is to impute it, which would invent a rate.
fn refuse_missing_exposure(data: &Dataset<f64>, position: usize) -> Result<()> {
    let cells = data.features().cells_of(position);
    match cells.iter().filter(|cell| cell.is_nan()).count() {
        0 => Ok(()),
        count => Err(Error::InvalidData(format!(
            "the exposure {} is missing in {}, and cannot be guessed; fill it in, or drop such rows",
            quoted(data.schema().columns()[position].name()),
            counted(count, "row")
        ))),
    }
}
