//! The rounds of working sets, for each α of a path.

use aula_base::{FitReport, Result};

use super::penalty::ElasticNet;
use crate::design::Scaling;
use crate::equation::Equation;
use crate::solvers::line_search::Iterate;
use crate::solvers::solution::{Solution, Stopping, not_converged, strongest_first};

/// The rounds that may pass with no fall in the cost or in the gap.
const PATIENCE: usize = 10;

/// The smooth part of the cost, at a point that it can improve.
pub(super) trait Loss {
    /// The coefficients, with the loss and its gradient there.
    fn now(&self) -> &Iterate;

    /// Moves the `working` coefficients until none is further than about `goal` from its condition for a minimum.
    fn improve(&mut self, working: &[usize], penalty: &ElasticNet, goal: f64);

    /// The most that the loss adds to the duality gap, as a share of itself, when its slopes are cut by this share.
    fn share_in_gap(&self, cut: f64) -> f64;

    /// The coefficients in the user's units.
    fn equations(&self) -> Vec<Equation>;
}

/// What the fits along one path have in common.
pub(super) struct Path<'a> {
    pub scaling: &'a Scaling,
    /// The target's unit, or 1 for classes.
    pub unit: f64,
    pub l1_ratio: f64,
    pub stopping: Stopping,
}

impl Path<'_> {
    /// One solution for each α.
    pub fn solve(&self, loss: &mut dyn Loss, alphas: &[f64]) -> Result<Vec<Solution>> {
        let length = loss.now().point.len();
        strongest_first(alphas, |alpha| {
            let of_sizes = alpha * self.l1_ratio / self.unit;
            let of_squares = alpha * (1.0 - self.l1_ratio);
            let penalty = ElasticNet::new(self.scaling, of_sizes, of_squares, length);
            let report = self.minimise(loss, &penalty);
            Ok(Solution {
                equations: loss.equations(),
                report,
            })
        })
    }

    fn minimise(&self, loss: &mut dyn Loss, penalty: &ElasticNet) -> FitReport {
        let mut costs = Vec::new();
        let mut least_cost = f64::INFINITY;
        let mut least_gap = f64::INFINITY;
        let mut rounds_without_gain = 0;
        loop {
            let now = loss.now();
            let cost = now.cost + penalty.cost(&now.point);
            let gap = penalty.duality_gap(now, |cut| loss.share_in_gap(cut));
            let gap = gap / cost.max(f64::MIN_POSITIVE);
            costs.push(cost * self.unit * self.unit);

            rounds_without_gain += 1;
            if gap < 0.9 * least_gap || cost < (1.0 - 1e-12) * least_cost {
                rounds_without_gain = 0;
            }
            least_gap = least_gap.min(gap);
            least_cost = least_cost.min(cost);
            let is_out_of_rounds =
                rounds_without_gain > PATIENCE || costs.len() > self.stopping.max_iterations;
            if gap <= self.stopping.tolerance || is_out_of_rounds {
                return self.report(costs, gap);
            }
            let (working, worst_violation) = working_set(now, penalty);
            loss.improve(&working, penalty, 0.02 * worst_violation);
        }
    }

    fn report(&self, mut costs: Vec<f64>, gap: f64) -> FitReport {
        let remedy = "allow more iterations, or strengthen the penalty";
        let has_converged = gap <= self.stopping.tolerance;
        let finding = (!has_converged).then(|| not_converged("the lasso", costs.len() - 1, remedy));
        // The squares of a huge target overflow, and a model file cannot hold that.
        costs.retain(|cost| cost.is_finite());
        FitReport::new()
            .with_costs(costs)
            .with_stopping_measure(gap)
            .with_findings(finding)
    }
}

/// The coefficients that are not 0, and as many again of those closest to leaving it. Also the worst violation of all.
fn working_set(now: &Iterate, penalty: &ElasticNet) -> (Vec<usize>, f64) {
    const FEWEST_CANDIDATES: usize = 20;
    let mut working = Vec::new();
    let mut candidates = Vec::with_capacity(now.point.len());
    let mut worst: f64 = 0.0;
    for (at, (&value, &slope)) in now.point.iter().zip(&now.gradient).enumerate() {
        let violation = penalty.violation(at, value, slope);
        worst = worst.max(violation);
        if penalty.holds_at_zero(at, value) {
            candidates.push((violation, at));
        } else {
            working.push(at);
        }
    }
    let count = working.len().max(FEWEST_CANDIDATES);
    if count < candidates.len() {
        candidates.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0));
        candidates.truncate(count);
    }
    working.extend(candidates.iter().map(|&(_, at)| at));
    working.sort_unstable();
    (working, worst)
}

/// The least L1 penalty that holds every weight at 0, given the loss's gradient there.
pub(super) fn steepest_slope(gradient: &[f64], scaling: &Scaling) -> f64 {
    let mut steepest: f64 = 0.0;
    for equation in gradient.chunks(scaling.width()) {
        for (slope, factor) in equation[scaling.first_feature()..]
            .iter()
            .zip(scaling.factors())
        {
            steepest = steepest.max(slope.abs() / factor);
        }
    }
    steepest
}
