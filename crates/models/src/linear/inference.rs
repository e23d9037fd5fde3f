//! Standard errors, tests and intervals for the coefficients of an unpenalised fit.

use aula_base::{Class, Dataset, Error, Features, FitReport, Result, Validate, check, student};
use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::dot;
use serde::{Deserialize, Serialize};

use super::class_equations::ClassEquations;
use crate::design::{Design, RowWeights, Scaling};
use crate::limits::check_scores;
use crate::solvers::{Factor, LabelledRows, Objective, SoftmaxCost, not_finite};
use crate::units::unit_of;
use crate::{Equation, hypotheses};

/// Past this, the Gram matrix would leave fewer than 11 digits in a standard error.
const MOST_SENSITIVITY: f64 = 1e4;

/// How sure an unpenalised fit's coefficients are.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// One for each of the model's equations, in their order.
    pub equations: Vec<EquationInference>,
    /// The total weight of the rows, less the number of independent coefficients.
    pub degrees_of_freedom: f64,
    /// For least squares, the estimated standard deviation of the errors.
    pub residual_deviation: Option<f64>,
}

/// The coefficients of one [`Equation`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EquationInference {
    /// The intercept, if one was fitted.
    pub intercept: Option<Coefficient>,
    /// One for each column.
    pub weights: Vec<Coefficient>,
}

/// One coefficient. A part is `None` where the data do not determine it, as for a collinear column.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Coefficient {
    /// The fitted value.
    pub value: f64,
    /// Its standard error.
    pub standard_error: Option<f64>,
    /// The value over its standard error: t for least squares, z for logistic regression.
    pub statistic: Option<f64>,
    /// The chance of a statistic this far from 0, either way, if the true coefficient were 0.
    pub p_value: Option<f64>,
    /// The low end of its 95% interval.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
}

/// The settings of a fit that inference depends on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fitting {
    pub lambda: f64,
    pub has_intercept: bool,
}

impl Fitting {
    /// Refuses a model for which inference would be invalid. Otherwise says whether it has an intercept.
    pub fn check_for_inference(fitting: Option<Self>, report: &FitReport) -> Result<bool> {
        let reason = match fitting {
            None => "this model's weights were given; fit one to the data",
            Some(fitting) if fitting.lambda > 0.0 => "a penalty biases the weights; fit with none",
            Some(_) if !report.converged() => "this fit did not reach one; see its findings",
            Some(fitting) => return Ok(fitting.has_intercept),
        };
        Err(Error::Unsupported(format!(
            "standard errors need an unpenalised best fit, and {reason}"
        )))
    }
}

impl Validate for Fitting {
    fn validate(&self) -> Result<()> {
        check::consistent(self.lambda >= 0.0, "the penalty")
    }
}

pub(crate) fn of_least_squares(
    equation: &Equation,
    has_intercept: bool,
    features: &Features,
    data: &Dataset<f64>,
) -> Result<Inference> {
    let weights = RowWeights::new(data.weights(), data.n_rows());
    let design = design_for_inference(features, &weights, has_intercept)?;
    let factor =
        Factor::of(&design, &weights, MOST_SENSITIVITY).ok_or_else(|| not_finite(features))?;
    // In this unit the errors can be squared, however large or small the target is.
    let unit = unit_of(data.target().iter().copied());
    let mut fitted = design.times(&design.scaling().coefficients(equation));
    let mut errors = Vec::with_capacity(fitted.len());
    for (truth, fitted) in data.target().iter().zip(&mut fitted) {
        errors.push((truth - *fitted) / unit);
        *fitted /= unit;
    }
    let weighted_errors: Vec<f64> = errors
        .iter()
        .enumerate()
        .map(|(row, error)| weights.of_row(row) * error)
        .collect();
    let squares = dot(&errors, &weighted_errors);

    let slope = design.sum_of_rows(&weighted_errors);
    let size: f64 = fitted
        .iter()
        .enumerate()
        .map(|(row, value)| weights.of_row(row) * value * value)
        .sum();
    check_is_minimum(
        dot(&slope, &factor.solve(&slope)),
        1e-4 * squares + 1e-10 * size,
    )?;

    let degrees_of_freedom = weights.total() - factor.kept().len() as f64;
    let residual_deviation =
        (degrees_of_freedom > 0.0).then(|| unit * (squares / degrees_of_freedom).sqrt());
    let standard_error =
        |contrast: &[f64]| Some(factor.variance_of(contrast)?.sqrt() * residual_deviation?);
    let reference = Reference::student(degrees_of_freedom);
    Ok(Inference {
        equations: vec![reference.equation(equation, design.scaling(), standard_error)],
        degrees_of_freedom,
        residual_deviation,
    })
}

pub(crate) fn of_likelihood(
    model: &ClassEquations,
    has_intercept: bool,
    features: &Features,
    data: &Dataset<Class>,
) -> Result<Inference> {
    let (codes, weights) = (
        model.codes_of(data)?,
        RowWeights::new(data.weights(), data.n_rows()),
    );
    let design = design_for_inference(features, &weights, has_intercept)?;
    let rows = LabelledRows {
        design,
        classes: codes.into(),
        n_classes: model.trained_classes.len(),
        weights,
    };
    let (equations, rank) = match &model.equations[..] {
        [equation] => of_two_classes(equation, &rows),
        equations => of_many_classes(equations, &rows),
    }?;
    let degrees_of_freedom = rows.weights.total() - (rank * (rows.n_classes - 1)) as f64;
    Ok(Inference {
        equations,
        degrees_of_freedom,
        residual_deviation: None,
    })
}

/// The inference, and the number of independent columns.
fn of_two_classes(
    equation: &Equation,
    rows: &LabelledRows<'_>,
) -> Result<(Vec<EquationInference>, usize)> {
    let (design, weights) = (&rows.design, &rows.weights);
    let margins = rows.margins(&design.scaling().coefficients(equation));
    let curvature = |(row, &margin): (usize, &f64)| {
        weights.of_row(row) * hypotheses::logistic(margin) * hypotheses::logistic(-margin)
    };
    let curvatures = RowWeights::from_vec(margins.iter().enumerate().map(curvature).collect());
    let factor = Factor::of(design, &curvatures, MOST_SENSITIVITY).ok_or_else(other_data)?;
    let pull = |(row, &margin): (usize, &f64)| {
        weights.of_row(row) * rows.sign(row) * hypotheses::logistic(-margin)
    };
    let slope = design.sum_of_rows(&margins.iter().enumerate().map(pull).collect::<Vec<f64>>());
    check_is_minimum(dot(&slope, &factor.solve(&slope)), 1e-6 * weights.total())?;
    let inference = Reference::normal().equation(equation, design.scaling(), |contrast| {
        factor.variance_of(contrast).map(f64::sqrt)
    });
    Ok((vec![inference], factor.kept().len()))
}

fn of_many_classes(
    equations: &[Equation],
    rows: &LabelledRows<'_>,
) -> Result<(Vec<EquationInference>, usize)> {
    let (scaling, width, n_classes) = (rows.design.scaling(), rows.design.width(), rows.n_classes);
    check_size(width * n_classes)?;
    check_scores(rows.n_rows(), n_classes)?;
    let factor =
        Factor::of(&rows.design, &rows.weights, MOST_SENSITIVITY).ok_or_else(other_data)?;
    let point: Vec<f64> = equations
        .iter()
        .flat_map(|equation| scaling.coefficients(equation))
        .collect();
    let (_, slope) = SoftmaxCost {
        rows,
        penalties: vec![0.0; width],
    }
    .evaluate(&point);
    // Curvature along a dependent column leaves the variance of everything that is determined as it was.
    let cholesky = Cholesky::stabilised(
        SoftmaxCost {
            rows,
            penalties: factor.holding_penalties(1.0),
        }
        .hessian(&point),
    )
    .ok_or_else(other_data)?;
    let length_squared = |mut vector: Vec<f64>| {
        cholesky.solve_lower(&mut vector);
        dot(&vector, &vector)
    };
    check_is_minimum(length_squared(slope), 1e-6)?;

    let of_class = |(class, equation): (usize, &Equation)| {
        let share = |other: usize| f64::from(other == class) - 1.0 / n_classes as f64;
        Reference::normal().equation(equation, scaling, |contrast| {
            let against_mean = (0..n_classes)
                .flat_map(|other| contrast.iter().map(move |value| value * share(other)));
            factor
                .determines(contrast)
                .then(|| (length_squared(against_mean.collect()) / rows.weights.total()).sqrt())
        })
    };
    Ok((
        equations.iter().enumerate().map(of_class).collect(),
        factor.kept().len(),
    ))
}

fn design_for_inference(
    features: &Features,
    weights: &RowWeights<'_>,
    has_intercept: bool,
) -> Result<Design> {
    check_size(features.n_columns())?;
    Ok(Design::new(
        features,
        Scaling::from_sample(features.values(), weights, has_intercept),
    ))
}

fn check_size(n_coefficients: usize) -> Result<()> {
    check::limit(
        "the coefficients to find standard errors for",
        n_coefficients,
        5_000,
        "use fewer columns",
    )
}

/// The formulas hold only at the best fit, so other data would give wrong numbers.
fn check_is_minimum(gain_left: f64, allowed: f64) -> Result<()> {
    if gain_left <= allowed {
        Ok(())
    } else {
        Err(other_data())
    }
}

fn other_data() -> Error {
    Error::InvalidData(
        "the model is not the best fit to these rows; give the rows that it was fitted to".into(),
    )
}

/// The distribution of a coefficient over its standard error: Student's, or else the normal.
struct Reference {
    degrees_of_freedom: f64,
    critical_value: f64,
}

impl Reference {
    fn student(degrees_of_freedom: f64) -> Self {
        // With no degrees of freedom there is no standard error for it to multiply.
        let critical_value = if degrees_of_freedom > 0.0 {
            student::quantile(0.975, degrees_of_freedom)
        } else {
            f64::INFINITY
        };
        Self {
            degrees_of_freedom,
            critical_value,
        }
    }

    fn normal() -> Self {
        Self::student(f64::INFINITY)
    }

    /// `standard_error` takes a combination of the design's coefficients.
    fn equation(
        &self,
        equation: &Equation,
        scaling: &Scaling,
        standard_error: impl Fn(&[f64]) -> Option<f64>,
    ) -> EquationInference {
        let intercept = scaling.has_intercept().then(|| {
            let shifts = scaling
                .centres()
                .iter()
                .zip(scaling.factors())
                .map(|(centre, factor)| -centre * factor);
            let contrast: Vec<f64> = std::iter::once(1.0).chain(shifts).collect();
            self.coefficient(equation.intercept(), standard_error(&contrast))
        });
        let weight = |(column, &value): (usize, &f64)| {
            let mut contrast = vec![0.0; scaling.width()];
            contrast[scaling.first_feature() + column] = 1.0;
            self.coefficient(
                value,
                standard_error(&contrast).map(|error| error * scaling.factors()[column]),
            )
        };
        EquationInference {
            intercept,
            weights: equation.weights().iter().enumerate().map(weight).collect(),
        }
    }

    fn coefficient(&self, value: f64, standard_error: Option<f64>) -> Coefficient {
        let standard_error = standard_error.filter(|error| error.is_finite());
        let statistic = standard_error
            .map(|error| value / error)
            .filter(|statistic| statistic.is_finite());
        let end =
            |side: f64| standard_error.map(|error| value + side * self.critical_value * error);
        Coefficient {
            value,
            standard_error,
            statistic,
            p_value: statistic
                .map(|statistic| student::two_sided_p(statistic, self.degrees_of_freedom)),
            low: end(-1.0),
            high: end(1.0),
        }
    }
}
