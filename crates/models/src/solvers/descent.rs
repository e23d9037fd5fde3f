//! Plain gradient descent, as the lecture teaches it. It minimises
//!
//! J(θ) = the mean loss + λ‖w‖²
//!
//! by repeating θ ← θ − rate · ∇J(θ), where θ holds the intercept and the weights w.

use aula_base::{Error, Features, FitReport, Result};
use aula_numeric::simd::add_scaled;

use super::objective::add_penalty;
use super::row_space::dense_for;
use super::solution::{Solution, not_converged, not_finite};
use crate::design::{Design, Moments, RowWeights, Scaling};
use crate::equation::Equation;
use crate::gradient_descent::GradientDescent;
use crate::{hypotheses, losses};

/// Returns the solution, and each point on the way to it.
pub(crate) fn descend(
    problem: &DescentProblem<'_>,
    settings: &GradientDescent,
) -> Result<(Solution, Vec<Equation>)> {
    let design = problem.design(settings)?;
    let mut progress = Progress::new(problem, settings);
    let mut theta = match &settings.start {
        Some(start) => design.scaling().coefficients(start),
        None => vec![0.0; design.width()],
    };
    loop {
        let (cost, gradient) = problem.cost_and_gradient(&design, &theta);
        progress.record(design.scaling().equation(&theta), cost, &gradient)?;
        if progress.is_finished() {
            return Ok(progress.into_solution());
        }
        // θ ← θ − rate · gradient
        add_scaled(&mut theta, -progress.learning_rate, &gradient);
    }
}

/// The rows, and the cost to minimise on them.
pub(crate) struct DescentProblem<'a> {
    pub features: &'a Features,
    /// A quantity, or 0 or 1 for a class.
    pub target: &'a [f64],
    pub weights: &'a RowWeights<'a>,
    pub loss: Loss,
    pub lambda: f64,
    pub has_intercept: bool,
}

impl DescentProblem<'_> {
    /// J(θ) and ∇J(θ). A row's score is θ·x, so its part of the gradient is its loss's slope times x.
    fn cost_and_gradient(&self, design: &Design, theta: &[f64]) -> (f64, Vec<f64>) {
        let scores = design.times(theta);
        let mut cost = 0.0;
        let mut slopes = Vec::with_capacity(scores.len());
        for (row, (&target, &score)) in self.target.iter().zip(&scores).enumerate() {
            let share = self.weights.of_row(row) / self.weights.total();
            cost += share * self.loss.value(target, score);
            slopes.push(share * self.loss.slope(target, score));
        }
        let mut gradient = design.sum_of_rows(&slopes);

        let penalties = design.scaling().penalties(2.0 * self.lambda);
        add_penalty(&penalties, theta, &mut cost, &mut gradient);
        (cost, gradient)
    }

    /// Checks the problem, and lays out its rows.
    fn design(&self, settings: &GradientDescent) -> Result<Design> {
        const LARGEST_TARGET: f64 = 1e150;
        settings.check(self.features.n_columns(), self.has_intercept)?;
        self.features.require_finite()?;
        if self.target.iter().any(|value| value.abs() > LARGEST_TARGET) {
            return Err(Error::InvalidData(format!(
                "gradient descent records the squared errors, which overflow for this target; rescale it to below \
                 {LARGEST_TARGET:e}, or use the default solver"
            )));
        }
        if !settings.standardise {
            let scaling = Scaling::identity(self.features.n_columns(), self.has_intercept);
            return Ok(Design::new(self.features, scaling).packed_if_small());
        }
        // Centring fills in the zeros of sparse features.
        let features = dense_for(self.features, "gradient descent", "use the default solver")?;
        Ok(Design::new(&features, self.standard_scaling()?).packed_if_small())
    }

    /// Gives every coefficient about the same curvature, the penalty's included, so that one rate suits them all.
    fn standard_scaling(&self) -> Result<Scaling> {
        let Moments { means, deviations } = Moments::of(self.features, self.weights);
        if !deviations.iter().all(|deviation| deviation.is_finite()) {
            return Err(not_finite(self.features));
        }
        let mut centres = Vec::with_capacity(means.len());
        let mut factors = Vec::with_capacity(means.len());
        for (&mean, deviation) in means.iter().zip(deviations) {
            let centre = if self.has_intercept { mean } else { 0.0 };
            let size = deviation
                .hypot(mean - centre)
                .hypot((2.0 * self.lambda).sqrt());
            centres.push(centre);
            factors.push(if size.is_normal() { 1.0 / size } else { 1.0 });
        }
        Ok(Scaling::new(centres, factors, self.has_intercept))
    }
}

/// What a row's error costs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    Squared,
    Logistic,
    /// Its gradient does not vanish at the minimum, so it is judged against the lowest cost possible.
    Hinge {
        lowest_cost: f64,
    },
}

impl Loss {
    fn value(self, target: f64, score: f64) -> f64 {
        match self {
            Self::Squared => losses::squared(target, score),
            Self::Logistic => losses::logistic(sign_of(target) * score),
            Self::Hinge { .. } => losses::hinge(sign_of(target) * score),
        }
    }

    /// The loss's derivative with respect to the score.
    fn slope(self, target: f64, score: f64) -> f64 {
        match self {
            Self::Squared => 2.0 * (score - target),
            Self::Logistic => hypotheses::logistic(score) - target,
            Self::Hinge { .. } if sign_of(target) * score < 1.0 => -sign_of(target),
            Self::Hinge { .. } => 0.0,
        }
    }
}

/// −1 for class 0, and +1 for class 1.
fn sign_of(target: f64) -> f64 {
    2.0 * target - 1.0
}

/// The steps so far, and the rules for slowing down and for stopping.
struct Progress<'a> {
    settings: &'a GradientDescent,
    loss: Loss,
    target_size: f64,
    learning_rate: f64,
    path: Vec<Equation>,
    costs: Vec<f64>,
    /// The step whose point is the answer.
    best_step: usize,
    /// The last step that gave a new lowest cost, or halved the rate.
    last_change: usize,
    /// How far the last point is from converged.
    stopping_measure: f64,
}

impl<'a> Progress<'a> {
    fn new(problem: &DescentProblem<'_>, settings: &'a GradientDescent) -> Self {
        let target_size = problem
            .weights
            .mean_of(problem.target.iter().map(|value| value.abs()));
        Self {
            settings,
            loss: problem.loss,
            target_size: target_size.max(f64::MIN_POSITIVE),
            learning_rate: settings.learning_rate,
            path: Vec::new(),
            costs: Vec::new(),
            best_step: 0,
            last_change: 0,
            stopping_measure: f64::INFINITY,
        }
    }

    fn record(&mut self, point: Equation, cost: f64, gradient: &[f64]) -> Result<()> {
        if !cost.is_finite() {
            return Err(Error::setting(
                "learning_rate",
                self.settings.learning_rate,
                "a smaller value: at this one the cost grows without limit",
            ));
        }
        self.path.push(point);
        self.costs.push(cost);
        let steepest = gradient.iter().map(|slope| slope.abs()).fold(0.0, f64::max);
        match self.loss {
            Loss::Squared => self.accept_last_step(steepest / self.target_size),
            Loss::Logistic => self.accept_last_step(steepest),
            Loss::Hinge { lowest_cost } => self.follow_hinge(lowest_cost),
        }
        Ok(())
    }

    fn accept_last_step(&mut self, stopping_measure: f64) {
        self.best_step = self.last_step();
        self.stopping_measure = stopping_measure;
    }

    /// The hinge has a corner, where a fixed rate hops about for ever. So the best point is kept, and the rate is
    /// halved whenever the cost stalls.
    fn follow_hinge(&mut self, lowest_cost: f64) {
        const PATIENCE: usize = 100;
        let step = self.last_step();
        if self.costs[step] < self.costs[self.best_step] {
            self.best_step = step;
            self.last_change = step;
        } else if step - self.last_change >= PATIENCE {
            self.learning_rate /= 2.0;
            self.last_change = step;
        }
        self.stopping_measure = self.costs[self.best_step] - lowest_cost;
    }

    fn last_step(&self) -> usize {
        self.costs.len() - 1
    }

    fn has_converged(&self) -> bool {
        self.stopping_measure <= self.settings.tolerance
    }

    fn is_finished(&self) -> bool {
        self.has_converged() || self.last_step() == self.settings.iterations
    }

    fn into_solution(self) -> (Solution, Vec<Equation>) {
        let remedy = if self.costs[self.last_step()] > self.costs[0] {
            "the cost rose, so lower the learning rate"
        } else {
            "allow more iterations, or change the learning rate"
        };
        let finding = (!self.has_converged())
            .then(|| not_converged("gradient descent", self.last_step(), remedy));
        let report = FitReport::new()
            .with_costs(self.costs)
            .with_stopping_measure(self.stopping_measure)
            .with_findings(finding);
        let equations = vec![self.path[self.best_step].clone()];
        (Solution { equations, report }, self.path)
    }
}
