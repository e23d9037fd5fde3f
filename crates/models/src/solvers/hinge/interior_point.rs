//! Solves a hinge problem by Mehrotra's predictor-corrector interior-point method.
//!
//! Each row has a hinge ξ ≥ 0 and a surplus s = margin + ξ − 1 ≥ 0. Its multiplier, as a share u of its weight, lies
//! between 0 and 1. At the minimum u·s = 0 and (1 − u)·ξ = 0, and the method shrinks those products together. Their
//! weighted sum is the duality gap. The number of steps hardly depends on C or on the columns' scales.

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::add_scaled;

use super::problem::{HingeMinimum, HingeProblem};
use crate::solvers::labelled::LabelledRows;
use crate::solvers::objective::add_to_diagonal;
use crate::solvers::solution::Stopping;

pub(super) fn solve(
    problem: &HingeProblem<'_>,
    point: Vec<f64>,
    stopping: Stopping,
) -> HingeMinimum {
    let variables = starting_variables(problem.rows, problem.rows.margins(&point));
    iterate(problem, point, variables, stopping)
}

/// Solves the problem in which a row's loss is max(0, goal − margin).
///
/// Every step keeps s − ξ in step with the margin, so the goals matter only to the start.
pub(super) fn solve_for_goals(
    problem: &HingeProblem<'_>,
    goals: &[f64],
    stopping: Stopping,
) -> HingeMinimum {
    let as_margins = goals.iter().map(|goal| 1.0 - goal).collect();
    let variables = starting_variables(problem.rows, as_margins);
    iterate(
        problem,
        vec![0.0; problem.rows.design.width()],
        variables,
        stopping,
    )
}

/// Returns the best point seen. It aims well below the tolerance, which takes only a step or two more.
fn iterate(
    problem: &HingeProblem<'_>,
    mut point: Vec<f64>,
    mut variables: Vec<Variables>,
    stopping: Stopping,
) -> HingeMinimum {
    let mut best = HingeMinimum {
        point: point.clone(),
        costs: Vec::new(),
        gap: f64::INFINITY,
    };
    let mut steps_without_gain = 0;
    loop {
        let residual = problem.dual_residual(&point, variables.iter().map(|row| row.share));
        let (cost, gap) = cost_and_gap(problem, &point, &variables, &residual);
        best.costs.push(cost);
        // Far from the minimum the gap may rise for a while, and the newest point is still the best.
        if gap < best.gap || (best.gap > 1e-3 && gap.is_finite()) {
            best.point.clone_from(&point);
            best.gap = gap;
            steps_without_gain = 0;
        } else {
            steps_without_gain += 1;
        }
        let patience = if best.gap <= stopping.tolerance {
            3
        } else {
            15
        };
        let is_out_of_steps =
            steps_without_gain >= patience || best.costs.len() > stopping.max_iterations;
        if gap <= 1e-3 * stopping.tolerance || is_out_of_steps {
            return best;
        }

        let Some(step) =
            NewtonSystem::new(problem, &variables, &residual).and_then(|system| system.step())
        else {
            return best;
        };
        let length = (0.995 * step.longest).min(1.0);
        add_scaled(&mut point, length, &step.point);
        for (row, change) in variables.iter_mut().zip(&step.variables) {
            *row = row.moved(length, change);
        }
    }
}

/// Variables that agree with the rows' margins, and lie well inside their bounds.
fn starting_variables(rows: &LabelledRows<'_>, margins: Vec<f64>) -> Vec<Variables> {
    let distances = margins.iter().map(|margin| (1.0 - margin).abs());
    let room = rows.weights.mean_of(distances).max(1e-3);
    margins
        .into_iter()
        .map(|margin| Variables::starting_at(margin, room))
        .collect()
}

/// The cost, and the duality gap as a share of it.
fn cost_and_gap(
    problem: &HingeProblem<'_>,
    point: &[f64],
    variables: &[Variables],
    residual: &[f64],
) -> (f64, f64) {
    let is_outside_margin = |row: &Variables| row.surplus > row.hinge;
    if problem.penalty(point) == 0.0
        && problem.fixed_weight == 0.0
        && variables.iter().all(is_outside_margin)
    {
        return (0.0, 0.0);
    }
    let cost = problem.cost(point, variables.iter().map(|row| row.hinge));
    let products = problem
        .rows
        .weights
        .sum_of(variables.iter().map(Variables::products));
    (
        cost,
        (products + problem.gap_from(residual, point)) / cost.abs(),
    )
}

/// One row's variables, or a change in them.
#[derive(Debug, Clone, Copy)]
struct Variables {
    /// u.
    share: f64,
    /// 1 − u, kept apart so that it has digits near 0.
    rest: f64,
    /// s.
    surplus: f64,
    /// ξ.
    hinge: f64,
}

/// The values that a step aims to give one row's two products.
#[derive(Debug, Clone, Copy, Default)]
struct Goals {
    /// For u·s.
    of_surplus: f64,
    /// For (1 − u)·ξ.
    of_hinge: f64,
}

impl Variables {
    fn starting_at(margin: f64, room: f64) -> Self {
        let hinge = (1.0 - margin).max(0.0) + room;
        let surplus = (margin - 1.0).max(0.0) + room;
        Self {
            share: hinge / (hinge + surplus),
            rest: surplus / (hinge + surplus),
            surplus,
            hinge,
        }
    }

    fn products(&self) -> f64 {
        self.share * self.surplus + self.rest * self.hinge
    }

    fn moved(&self, length: f64, change: &Self) -> Self {
        Self {
            share: self.share + length * change.share,
            rest: self.rest + length * change.rest,
            surplus: self.surplus + length * change.surplus,
            hinge: self.hinge + length * change.hinge,
        }
    }

    /// How much the share falls as the margin rises.
    fn curvature(&self) -> f64 {
        1.0 / (self.hinge / self.rest + self.surplus / self.share)
    }

    /// The rise in the margin that would reach the goals with the share as it is.
    fn wanted_rise(&self, goals: Goals) -> f64 {
        (goals.of_surplus / self.share - self.surplus) - (goals.of_hinge / self.rest - self.hinge)
    }

    /// The change that reaches the goals, to first order, when the margin rises by `rise` and the share by `share`.
    fn change(&self, goals: Goals, rise: f64, share: f64) -> Self {
        // Find the smaller of s and ξ from its own equation, and the other from s − ξ = margin − 1.
        let surplus;
        let hinge;
        if self.share > self.rest {
            surplus = (goals.of_surplus - self.surplus * share) / self.share - self.surplus;
            hinge = surplus - rise;
        } else {
            hinge = (goals.of_hinge + self.hinge * share) / self.rest - self.hinge;
            surplus = hinge + rise;
        }
        Self {
            share,
            rest: -share,
            surplus,
            hinge,
        }
    }

    /// The greatest share of its value that a change takes from any of the four.
    fn fastest_fall(&self, change: &Self) -> f64 {
        (-change.share / self.share)
            .max(-change.rest / self.rest)
            .max(-change.surplus / self.surplus)
            .max(-change.hinge / self.hinge)
    }
}

struct Step {
    point: Vec<f64>,
    variables: Vec<Variables>,
    /// The longest multiple of the step that keeps every variable above 0.
    longest: f64,
}

/// Newton's equations at one point.
struct NewtonSystem<'a> {
    rows: &'a LabelledRows<'a>,
    variables: &'a [Variables],
    curvatures: Vec<f64>,
    residual: &'a [f64],
    cholesky: Cholesky,
}

impl<'a> NewtonSystem<'a> {
    fn new(
        problem: &HingeProblem<'a>,
        variables: &'a [Variables],
        residual: &'a [f64],
    ) -> Option<Self> {
        let rows = problem.rows;
        let curvatures: Vec<f64> = variables.iter().map(Variables::curvature).collect();
        let mut matrix = rows.design.gram(|_, tile_rows, factors| {
            for (factor, row) in factors.iter_mut().zip(tile_rows) {
                *factor = rows.weights.of_row(row) * curvatures[row];
            }
        });
        add_to_diagonal(&mut matrix, &problem.penalties);
        Some(Self {
            rows,
            variables,
            curvatures,
            residual,
            cholesky: Cholesky::stabilised(matrix)?,
        })
    }

    /// The predictor sees how far the products could fall. The corrector aims that low, and allows for the products of
    /// the predictor's own changes. `None` if the step is not finite.
    fn step(&self) -> Option<Step> {
        let predictor = self.step_towards(|_| Goals::default());
        let goal = self.goal_after(&predictor);
        // A predictor that could go only a little way says little about those products.
        let trust = if predictor.longest < 0.1 {
            predictor.longest
        } else {
            1.0
        };
        let corrector = self.step_towards(|row| {
            let change = &predictor.variables[row];
            Goals {
                of_surplus: goal - trust * change.share * change.surplus,
                of_hinge: goal - trust * change.rest * change.hinge,
            }
        });
        let is_finite = corrector.point.iter().all(|value| value.is_finite());
        is_finite.then_some(corrector)
    }

    /// Mehrotra's rule: the mean product, times the cube of the share of it that the predictor would leave.
    fn goal_after(&self, predictor: &Step) -> f64 {
        let weights = &self.rows.weights;
        let length = predictor.longest.min(1.0);
        let before = weights.sum_of(self.variables.iter().map(Variables::products));
        let changes = self.variables.iter().zip(&predictor.variables);
        let after =
            weights.sum_of(changes.map(|(row, change)| row.moved(length, change).products()));
        (after / before).clamp(0.0, 1.0).powi(3) * before / (2.0 * weights.total())
    }

    /// The step that takes each row's products to their goals, to first order.
    fn step_towards(&self, goals_of: impl Fn(usize) -> Goals) -> Step {
        let wanted_rise = |row: usize| self.variables[row].wanted_rise(goals_of(row));
        let amounts = (0..self.variables.len()).map(|row| self.curvatures[row] * wanted_rise(row));
        let mut point = self.rows.signed_sum(amounts);
        add_scaled(&mut point, 1.0, self.residual);
        self.cholesky.solve(&mut point);

        let mut variables = Vec::with_capacity(self.variables.len());
        let mut fastest_fall: f64 = 0.0;
        for (row, rise) in self.rows.margins(&point).into_iter().enumerate() {
            let now = &self.variables[row];
            let share = self.curvatures[row] * (wanted_rise(row) - rise);
            let change = now.change(goals_of(row), rise, share);
            fastest_fall = fastest_fall.max(now.fastest_fall(&change));
            variables.push(change);
        }
        Step {
            point,
            variables,
            longest: 1.0 / fastest_fall,
        }
    }
}
