//! Solves a hinge problem on a wide sparse design by coordinate descent on its dual.
//!
//! Each row has a multiplier α from 0 to C times its weight, and w = Σ α·y·x. A step moves one α until its row lies on
//! the margin, or α meets a bound. Sweeps visit only the rows that can still move, in a random order, with momentum.
//!
//! A free intercept demands Σ α·y = 0. The method of multipliers sees to that: the intercept moves with that sum,
//! and after each round it is moved again by what is left of it.

use aula_base::{Random, SparseMatrix};
use aula_numeric::simd::{SparseRow, dot};

use super::problem::HingeMinimum;
use crate::solvers::labelled::LabelledRows;
use crate::solvers::solution::Stopping;

/// The most sweeps between two checks of all the rows.
const MOST_SWEEPS: usize = 300;
/// The rounds that may pass without halving the duality gap.
const PATIENCE: usize = 15;

/// A point of the dual problem. A fit for a weaker penalty can start from it.
#[derive(Default)]
pub(super) struct Multipliers {
    alphas: Vec<f64>,
    intercept: f64,
}

/// Minimises the mean of max(0, goal − margin) + λ‖w‖², for a λ above 0. For classes, every row's goal is 1.
pub(super) fn solve(
    rows: &LabelledRows<'_>,
    goals: &[f64],
    lambda: f64,
    stopping: Stopping,
    multipliers: &mut Multipliers,
) -> HingeMinimum {
    let mut dual = Dual::new(rows, goals, lambda, multipliers);
    let mut best = HingeMinimum {
        point: Vec::new(),
        costs: Vec::new(),
        gap: f64::INFINITY,
    };
    let mut gap_to_halve = f64::INFINITY;
    let mut rounds_without_gain = 0;
    loop {
        let check = dual.check();
        best.costs.push(check.cost / dual.c);
        if best.point.is_empty() || check.gap < best.gap || best.gap > 0.1 {
            best.point.clone_from(&check.point);
            best.gap = check.gap;
        }
        rounds_without_gain += 1;
        if check.gap < gap_to_halve / 2.0 {
            gap_to_halve = check.gap;
            rounds_without_gain = 0;
        }
        let is_out_of_rounds =
            rounds_without_gain > PATIENCE || best.costs.len() > stopping.max_iterations;
        if check.gap <= stopping.tolerance || check.gap.is_nan() || is_out_of_rounds {
            break;
        }
        dual.improve(&check, stopping.tolerance);
    }
    multipliers.alphas = dual.variables.iter().map(|row| row.alpha).collect();
    multipliers.intercept = dual.primal.intercept;
    best
}

/// One row's multiplier, and all that a step on it needs.
#[derive(Clone, Copy)]
struct Variable {
    row: usize,
    sign: f64,
    goal: f64,
    /// C times the row's weight.
    bound: f64,
    squared_length: f64,
    alpha: f64,
    /// α after the sweep before.
    last_alpha: f64,
}

impl Variable {
    /// How far the margin is from what this α allows: beyond the goal at 0, short of it at the bound, or else on it.
    fn violation(&self, margin: f64) -> f64 {
        let shortfall = self.goal - margin;
        let can_rise = self.alpha < self.bound && shortfall > 0.0;
        let can_fall = self.alpha > 0.0 && shortfall < 0.0;
        if can_rise || can_fall {
            shortfall.abs()
        } else {
            0.0
        }
    }
}

/// The model that the multipliers give. The weights are in the user's units, and laid out like a row of the design.
#[derive(Clone)]
struct Primal {
    weights: Vec<f64>,
    intercept: f64,
}

/// What a pass over all the rows shows.
struct Check {
    point: Vec<f64>,
    margins: Vec<f64>,
    /// ½‖w‖² + C·Σ weight · hinge.
    cost: f64,
    /// The duality gap, as a share of the cost.
    gap: f64,
    /// Σ α·y, or 0 if there is no intercept.
    imbalance: f64,
    /// The part of the gap that is due to it.
    share_of_imbalance: f64,
}

struct Dual<'a> {
    rows: &'a LabelledRows<'a>,
    /// What turns each column of the design back into the user's units. It is 0 for the intercept's.
    units: Vec<f64>,
    /// The design in those units.
    matrix: SparseMatrix,
    c: f64,
    variables: Vec<Variable>,
    primal: Primal,
    /// How far the intercept moves with Σ α·y.
    stiffness: f64,
    least_stiffness: f64,
    last_imbalance: f64,
    random: Random,
}

impl<'a> Dual<'a> {
    fn new(rows: &'a LabelledRows<'a>, goals: &[f64], lambda: f64, start: &Multipliers) -> Self {
        let scaling = rows.design.scaling();
        let mut units = vec![0.0; scaling.first_feature()];
        units.extend(scaling.factors().iter().map(|factor| 1.0 / factor));
        let design = rows.design.sparse().expect("a wide design is sparse");
        let matrix = design.map_stored(|column, value| value * units[column]);
        let c = (0.5 / lambda / rows.weights.total()).clamp(1e-100, 1e100);

        let variable = |row: usize| {
            let (_, values) = matrix.row(row);
            let bound = c * rows.weights.of_row(row);
            let alpha = start.alphas.get(row).map_or(0.0, |alpha| alpha.min(bound));
            Variable {
                row,
                sign: rows.sign(row),
                goal: goals[row],
                bound,
                squared_length: dot(values, values).max(f64::MIN_POSITIVE),
                alpha,
                last_alpha: alpha,
            }
        };
        let variables: Vec<Variable> = (0..rows.n_rows()).map(variable).collect();

        let lengths = variables.iter().map(|row| row.squared_length);
        let least_stiffness = 0.05 * rows.weights.mean_of(lengths);
        Self {
            rows,
            primal: Primal {
                weights: vec![0.0; units.len()],
                intercept: start.intercept,
            },
            units,
            matrix,
            c,
            variables,
            stiffness: if scaling.has_intercept() {
                (least_stiffness + 20.0 * lambda).min(1e100)
            } else {
                0.0
            },
            least_stiffness,
            last_imbalance: f64::INFINITY,
            random: Random::new(0),
        }
    }

    /// Works the weights out afresh from the multipliers, and measures the duality gap.
    fn check(&mut self) -> Check {
        let signed: Vec<f64> = self
            .variables
            .iter()
            .map(|row| row.alpha * row.sign)
            .collect();
        let mut point = self.rows.design.sum_of_rows(&signed);
        let has_intercept = self.rows.design.scaling().has_intercept();
        let imbalance = if has_intercept { point[0] } else { 0.0 };
        let weights = &mut self.primal.weights;
        for ((coefficient, weight), unit) in point.iter_mut().zip(&mut *weights).zip(&self.units) {
            *weight = *coefficient * unit;
            *coefficient = *weight * unit;
        }
        point[0] += self.primal.intercept;

        let margins = self.rows.margins(&point);
        let mut cost = 0.5 * dot(weights, weights);
        // An imbalance adds what a move as long as the intercept could gain.
        let of_imbalance = imbalance.abs() * (1.0 + self.primal.intercept.abs());
        let mut gap = of_imbalance;
        for (row, margin) in self.variables.iter().zip(&margins) {
            let shortfall = row.goal - margin;
            let loss = row.bound * shortfall.max(0.0);
            cost += loss;
            gap += loss - row.alpha * shortfall;
        }
        Check {
            point,
            margins,
            cost,
            gap: gap / cost.max(f64::MIN_POSITIVE),
            imbalance,
            share_of_imbalance: of_imbalance / gap,
        }
    }

    /// One round: sweeps the rows that may move, until they are much nearer to their conditions than they were.
    fn improve(&mut self, check: &Check, tolerance: f64) {
        self.adapt_stiffness(check);
        let rows = || self.variables.iter().zip(&check.margins);
        let violations = || rows().map(|(row, &margin)| row.violation(margin));
        let worst = violations().fold(0.0, f64::max);
        let total: f64 = violations().sum();

        let shift = self.stiffness * check.imbalance;
        self.primal.intercept += shift;

        let reach = worst + 2.0 * shift.abs();
        let may_move = |&(row, &margin): &(&Variable, &f64)| {
            let is_near = (row.goal - margin).abs() <= reach;
            row.bound > 0.0 && (is_near || row.violation(margin) > 0.0)
        };
        let mut working: Vec<Variable> = rows().filter(may_move).map(|(row, _)| *row).collect();
        let share_to_leave = (0.3 * tolerance / check.gap).max(0.05);
        self.descend(&mut working, share_to_leave * (total + shift.abs()));
        for row in working {
            self.variables[row.row] = row;
        }
    }

    /// A stiff intercept shortens every step, and a loose one takes many rounds to arrive. The gap shows which is worse.
    fn adapt_stiffness(&mut self, check: &Check) {
        let is_lasting = check.imbalance.abs() > 0.25 * self.last_imbalance.abs();
        if check.share_of_imbalance > 0.9 && is_lasting {
            self.stiffness *= 4.0;
        } else if check.share_of_imbalance < 0.5 && self.stiffness > self.least_stiffness {
            self.stiffness = (self.stiffness / 4.0).max(self.least_stiffness);
        }
        self.last_imbalance = check.imbalance;
    }

    /// Sweeps with Nesterov's momentum, which starts anew whenever it overshoots.
    fn descend(&mut self, working: &mut [Variable], violation_to_leave: f64) {
        let mut last_primal = self.primal.clone();
        let mut run = 0.0;
        let mut least_violation = f64::INFINITY;
        for _ in 0..MOST_SWEEPS {
            self.random.shuffle(working);
            self.extrapolate(working, &mut last_primal, run / (run + 3.0));
            let sweep = self.sweep(working);
            if sweep.violation <= violation_to_leave {
                return;
            }
            run += 1.0;
            if sweep.has_turned_back || sweep.violation > 1.2 * least_violation {
                run = 0.0;
                least_violation = f64::INFINITY;
            }
            least_violation = least_violation.min(sweep.violation);
        }
    }

    /// Repeats a share of the last sweep's move, as far as the bounds allow.
    fn extrapolate(&mut self, working: &mut [Variable], last: &mut Primal, momentum: f64) {
        let carry_on = |now: &mut f64, before: &mut f64| {
            let step = momentum * (*now - *before);
            *before = *now;
            *now += step;
        };
        for (now, before) in self.primal.weights.iter_mut().zip(&mut last.weights) {
            carry_on(now, before);
        }
        carry_on(&mut self.primal.intercept, &mut last.intercept);
        for row in working {
            carry_on(&mut row.alpha, &mut row.last_alpha);
            self.move_to(row, row.alpha);
        }
    }

    /// Gives each row in turn its best multiplier.
    fn sweep(&mut self, working: &mut [Variable]) -> Sweep {
        const ROWS_AHEAD: usize = 3;
        let mut violation = 0.0;
        let mut agreement = 0.0;
        for at in 0..working.len() {
            if let Some(later) = working.get(at + ROWS_AHEAD) {
                SparseRow::from(self.matrix.row(later.row)).prefetch();
            }
            let row = &mut working[at];
            let score = SparseRow::from(self.matrix.row(row.row)).dot(&self.primal.weights);
            let margin = row.sign * (score + self.primal.intercept);
            violation += row.violation(margin);

            let before = row.alpha;
            let curvature = row.squared_length + self.stiffness;
            self.move_to(row, before + (row.goal - margin) / curvature);
            agreement += curvature * (row.alpha - before) * (row.alpha - row.last_alpha);
        }
        Sweep {
            violation,
            has_turned_back: agreement < 0.0,
        }
    }

    /// Sets a multiplier, within its bounds, and moves the model with it.
    #[inline]
    fn move_to(&mut self, row: &mut Variable, alpha: f64) {
        let alpha = alpha.clamp(0.0, row.bound);
        if alpha != row.alpha {
            let step = row.sign * (alpha - row.alpha);
            SparseRow::from(self.matrix.row(row.row)).add_to(&mut self.primal.weights, step);
            self.primal.intercept += self.stiffness * step;
            row.alpha = alpha;
        }
    }
}

struct Sweep {
    /// The sum of the rows' violations, each as it was met.
    violation: f64,
    /// Whether the steps went against the momentum.
    has_turned_back: bool,
}
