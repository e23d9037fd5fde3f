//! The result of inference: each coefficient with its standard error, test and interval.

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
    /// For Poisson and gamma regression, Pearson's χ² over the degrees of freedom. True Poisson counts give about 1.
    pub dispersion: Option<f64>,
}

/// The coefficients of one [`Equation`](crate::Equation).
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
    /// The value over its standard error: t for least squares, and otherwise z.
    pub statistic: Option<f64>,
    /// The chance of a statistic this far from 0, either way, if the true coefficient were 0.
    pub p_value: Option<f64>,
    /// The low end of its 95% interval.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
}
