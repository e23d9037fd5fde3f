//! Fits Poisson and gamma regression. A row with the score z = θ·x + offset has the mean μ = eᶻ.
//!
//! The cost is the mean of half the deviance, plus λ‖w‖². That is the negative log-likelihood, less a constant.
//!
//! | noise   | half the deviance | its slope in z | its curvature |
//! |---------|-------------------|----------------|---------------|
//! | Poisson | y·ln(y/μ) − y + μ | μ − y          | μ             |
//! | gamma   | ln(μ/y) + y/μ − 1 | 1 − y/μ        | y/μ           |

use aula_base::wording::listed_names;
use aula_base::{Features, Finding, FindingCode, FitReport, Result};
use aula_numeric::simd::add_scaled;
use serde::{Deserialize, Serialize};

use super::conjugate_gradient::{ImplicitHessian, Preconditioner, collinearity};
use super::factor::{Factor, GRAM_SUFFICES};
use super::newton::{Minimum, minimise};
use super::objective::{Objective, add_penalty, add_to_diagonal, dividing_by, solving_with};
use super::separation::columns_along;
use super::solution::{Solution, Stopping, not_converged, not_finite};
use crate::design::{Design, RowWeights};

/// How a target varies around its mean.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Noise {
    /// The variance is the mean.
    Poisson,
    /// The variance is in proportion to the square of the mean.
    Gamma,
}

/// One row's loss, and its derivatives in the score.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowTerms {
    pub loss: f64,
    pub slope: f64,
    pub curvature: f64,
}

impl Noise {
    pub fn name(self) -> &'static str {
        match self {
            Self::Poisson => "Poisson regression",
            Self::Gamma => "gamma regression",
        }
    }

    fn terms(self, target: f64, score: f64) -> RowTerms {
        // In terms of ln(μ/y), the loss of a close fit keeps its digits.
        let log_ratio = score - target.ln();
        match self {
            Self::Poisson if target == 0.0 => RowTerms {
                loss: score.exp(),
                slope: score.exp(),
                curvature: score.exp(),
            },
            Self::Poisson => RowTerms {
                loss: target * (log_ratio.exp_m1() - log_ratio),
                slope: target * log_ratio.exp_m1(),
                curvature: score.exp(),
            },
            Self::Gamma => RowTerms {
                loss: (-log_ratio).exp_m1() + log_ratio,
                slope: -(-log_ratio).exp_m1(),
                curvature: (-log_ratio).exp(),
            },
        }
    }
}

/// A design whose rows have counts or positive amounts.
pub(crate) struct LogLinkRows<'a> {
    pub noise: Noise,
    pub design: Design,
    pub targets: &'a [f64],
    /// The log of each row's exposure.
    pub offsets: &'a [f64],
    pub weights: &'a RowWeights<'a>,
}

impl LogLinkRows<'_> {
    /// One row's terms, where θ·x is `score`. A row with no weight has none, however far off it is.
    fn terms(&self, row: usize, score: f64) -> RowTerms {
        if self.weights.of_row(row) == 0.0 {
            return RowTerms::default();
        }
        self.noise
            .terms(self.targets[row], score + self.offsets[row])
    }

    /// Every row's terms, without its weight.
    pub fn terms_at(&self, theta: &[f64]) -> Vec<RowTerms> {
        let scores = self.design.times(theta).into_iter().enumerate();
        scores.map(|(row, score)| self.terms(row, score)).collect()
    }

    /// The best coefficients that ignore the features.
    fn constant_fit(&self) -> Vec<f64> {
        let mut theta = vec![0.0; self.design.width()];
        if !self.design.scaling().has_intercept() {
            return theta;
        }
        let targets = self.targets.iter().copied();
        let exposures = self.offsets.iter().map(|offset| offset.exp());
        let rate = match self.noise {
            Noise::Poisson => self.weights.mean_of(targets) / self.weights.mean_of(exposures),
            Noise::Gamma => {
                let rates = targets.zip(exposures).map(|(y, exposure)| y / exposure);
                self.weights.mean_of(rates)
            }
        };
        theta[0] = rate.ln();
        theta
    }

    /// The mean curvature at a good fit, which sets the scale of the cost.
    fn usual_curvature(&self) -> f64 {
        match self.noise {
            Noise::Poisson => self.weights.mean_of(self.targets.iter().copied()),
            Noise::Gamma => 1.0,
        }
    }
}

struct LogLinkCost<'a> {
    rows: &'a LogLinkRows<'a>,
    /// The penalty is ½ Σ penalty · θ², over the coefficients.
    penalties: Vec<f64>,
}

impl LogLinkCost<'_> {
    /// Each row's factor in the Hessian.
    fn curvatures(&self, theta: &[f64]) -> Vec<f64> {
        let weights = self.rows.weights;
        let terms = self.rows.terms_at(theta).into_iter();
        weights.times(terms.map(|row| row.curvature / weights.total()))
    }

    /// −H⁻¹ · gradient; `None` if the Hessian is not finite.
    fn newton_step(&self, theta: &[f64]) -> Option<Vec<f64>> {
        let (_, gradient) = self.evaluate(theta);
        let mut step: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        match self.implicit_hessian(theta) {
            Some(hessian) => (step, _) = hessian.solve_closely(step),
            None => self.exact_preconditioner(theta)?(&mut step),
        }
        Some(step)
    }
}

impl Objective for LogLinkCost<'_> {
    fn evaluate(&self, theta: &[f64]) -> (f64, Vec<f64>) {
        let weights = self.rows.weights;
        let design = &self.rows.design;
        let (mut cost, mut gradient) = design.loss_and_gradient(theta, |rows, scores, slopes| {
            let mut loss = 0.0;
            for ((row, &score), slope) in rows.zip(scores).zip(slopes) {
                let share = weights.of_row(row) / weights.total();
                let terms = self.rows.terms(row, score);
                loss += share * terms.loss;
                *slope = share * terms.slope;
            }
            loss
        });
        add_penalty(&self.penalties, theta, &mut cost, &mut gradient);
        (cost, gradient)
    }

    fn exact_preconditioner(&self, theta: &[f64]) -> Option<Preconditioner> {
        let curvatures = self.curvatures(theta);
        let design = &self.rows.design;
        let mut hessian =
            design.gram(|_, rows, of_tile| of_tile.copy_from_slice(&curvatures[rows]));
        add_to_diagonal(&mut hessian, &self.penalties);
        solving_with(hessian)
    }

    fn diagonal_preconditioner(&self, theta: &[f64]) -> Preconditioner {
        let curvatures = RowWeights::from_vec(self.curvatures(theta));
        let mut diagonal = self.rows.design.weighted_squares(&curvatures);
        add_scaled(&mut diagonal, 1.0, &self.penalties);
        dividing_by(diagonal)
    }

    fn hessian_passes(&self) -> usize {
        self.rows.design.gram_passes()
    }

    fn implicit_hessian(&self, theta: &[f64]) -> Option<ImplicitHessian<'_>> {
        let design = &self.rows.design;
        design
            .is_wide()
            .then(|| ImplicitHessian::of_rows(design, self.curvatures(theta), &self.penalties))
    }
}

/// Minimises the cost. `rows` is the design of `features`.
pub(crate) fn log_link_regression(
    features: &Features,
    rows: &LogLinkRows<'_>,
    lambda: f64,
    stopping: Stopping,
) -> Result<Solution> {
    if lambda == 0.0 {
        return unpenalised(features, rows, stopping);
    }
    let scaling = rows.design.scaling();
    let cost = LogLinkCost {
        rows,
        penalties: scaling.penalties(2.0 * lambda),
    };
    let minimum = descend(&cost, features, stopping)?;
    Ok(Solution {
        equations: vec![scaling.equation(&minimum.point)],
        report: report(rows, &minimum, minimum.expected_gain <= stopping.tolerance),
    })
}

fn descend(cost: &LogLinkCost<'_>, features: &Features, stopping: Stopping) -> Result<Minimum> {
    // A perfect fit has a cost of 0, of which no gain is a small share.
    let least_cost = 1e-3 * cost.rows.usual_curvature();
    let minimum = minimise(cost, cost.rows.constant_fit(), None, stopping, least_cost);
    if minimum.expected_gain.is_nan() {
        return Err(not_finite(features));
    }
    Ok(minimum)
}

fn report(rows: &LogLinkRows<'_>, minimum: &Minimum, has_converged: bool) -> FitReport {
    let remedy = "allow more iterations, or strengthen the penalty";
    let finding =
        (!has_converged).then(|| not_converged(rows.noise.name(), minimum.costs.len() - 1, remedy));
    FitReport::new()
        .with_costs(minimum.costs.clone())
        .with_stopping_measure(minimum.expected_gain)
        .with_findings(finding)
}

fn unpenalised(
    features: &Features,
    rows: &LogLinkRows<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    let design = &rows.design;
    let scaling = design.scaling();
    if design.is_wide() {
        let (point, report) = maximise(features, rows, vec![0.0; design.width()], stopping)?;
        return Ok(Solution {
            equations: vec![scaling.equation(&point)],
            report: report.with_findings(collinearity(features, design, rows.weights)),
        });
    }
    let factor =
        Factor::of(design, rows.weights, GRAM_SUFFICES).ok_or_else(|| not_finite(features))?;
    let penalties = factor.holding_penalties(rows.usual_curvature());
    let (mut point, report) = maximise(features, rows, penalties, stopping)?;
    factor.shorten(&mut point, scaling);
    Ok(Solution {
        equations: vec![scaling.equation(&point)],
        report: report.with_findings(factor.collinearity(features.schema(), scaling)),
    })
}

/// The point of greatest likelihood, or else a report of why there is none. `penalties` hold dependent columns at 0.
fn maximise(
    features: &Features,
    rows: &LogLinkRows<'_>,
    penalties: Vec<f64>,
    stopping: Stopping,
) -> Result<(Vec<f64>, FitReport)> {
    let cost = LogLinkCost { rows, penalties };
    // Stop while a direction of separation still shows above rounding. Newton's steps then finish the work.
    let early = Stopping {
        tolerance: stopping.tolerance.max(1e-8),
        ..stopping
    };
    let mut minimum = descend(&cost, features, early)?;
    let ending = if minimum.expected_gain <= early.tolerance {
        finish(&cost, &mut minimum.point)
    } else {
        Ending::Unfinished
    };
    let report = match ending {
        Ending::Minimum => report(rows, &minimum, true),
        Ending::Unfinished => report(rows, &minimum, false),
        Ending::Separation(direction) => {
            report(rows, &minimum, true).with_findings([separation(features, rows, &direction)])
        }
    };
    Ok((minimum.point, report))
}

enum Ending {
    Minimum,
    /// Along this direction some counts of 0 are fitted ever better, and no other row's mean changes.
    Separation(Vec<f64>),
    Unfinished,
}

/// Takes Newton's steps from near the lowest cost. They die out at a true minimum, and under separation they do not.
fn finish(cost: &LogLinkCost<'_>, point: &mut [f64]) -> Ending {
    const MOST_STEPS: usize = 30;
    /// The next step would be about the square of this.
    const SMALL_CHANGE: f64 = 1e-5;
    let rows = cost.rows;
    for _ in 0..MOST_STEPS {
        let Some(step) = cost.newton_step(point) else {
            break;
        };

        // How much the step lowers the score of any count of 0, and how much it changes any score otherwise.
        let mut gain_on_zeros: f64 = 0.0;
        let mut other_change: f64 = 0.0;
        for (row, change) in rows.design.times(&step).into_iter().enumerate() {
            if rows.weights.of_row(row) == 0.0 {
                continue;
            } else if rows.targets[row] == 0.0 && change < 0.0 {
                gain_on_zeros = gain_on_zeros.max(-change);
            } else {
                other_change = other_change.max(change.abs());
            }
        }
        if gain_on_zeros > 0.5 && other_change < SMALL_CHANGE * gain_on_zeros {
            return Ending::Separation(step);
        }
        // The loss is far from a parabola over a long step.
        add_scaled(point, 1.0 / other_change.max(1.0), &step);
        if gain_on_zeros.max(other_change) < SMALL_CHANGE {
            return Ending::Minimum;
        }
    }
    Ending::Unfinished
}

fn separation(features: &Features, rows: &LogLinkRows<'_>, direction: &[f64]) -> Finding {
    let columns = columns_along(direction, &rows.design, rows.weights).into_iter();
    let names: Vec<&str> = columns
        .map(|column| features.schema().columns()[column].name())
        .collect();
    let message = format!(
        "separation: the rows that {} can set apart all have a count of 0, so the weights have no finite best value \
         and their size means nothing; add a penalty, or merge such a level with another",
        listed_names(&names)
    );
    Finding::new(FindingCode::Separation, message).with_columns(names)
}
