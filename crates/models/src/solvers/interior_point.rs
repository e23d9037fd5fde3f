//! Minimises ½ Σ pθ² + Σ weight · max(0, 1 − margin), by Mehrotra's predictor-corrector interior-point method.
//!
//! Each row has a hinge ξ ≥ 0 and a surplus s = margin + ξ − 1 ≥ 0. Its multiplier, as a share u of its weight, lies
//! between 0 and 1. At the minimum u·s = 0 and (1 − u)·ξ = 0, and the method shrinks those products together. Their
//! weighted sum is the duality gap. The number of steps hardly depends on C or on the columns' scales.

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::{add_scaled, dot};

use super::{LabelledRows, Stopping};

/// A hinge problem. Rows known to lie inside the margin may be left out, and stand in it as a linear term.
pub(super) struct HingeProblem<'a> {
    pub rows: &'a LabelledRows<'a>,
    pub penalties: &'a [f64],
    /// The total weight of the rows left out.
    pub settled_weight: f64,
    /// Their sum, each times its weight and sign.
    pub settled_pull: Vec<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct HingeMinimum {
    pub point: Vec<f64>,
    pub costs: Vec<f64>,
    /// The duality gap, as a share of the cost.
    pub gap: f64,
}

/// One row's variables, or a change in them. `rest` is 1 − `share`, kept apart so that it has digits near 0.
#[derive(Debug, Clone, Copy)]
struct Variables {
    share: f64,
    rest: f64,
    surplus: f64,
    hinge: f64,
}

impl Variables {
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
    fn stiffness(&self) -> f64 {
        1.0 / (self.hinge / self.rest + self.surplus / self.share)
    }
}

/// Newton's equations at one point.
struct Linearised<'a> {
    rows: &'a LabelledRows<'a>,
    variables: &'a [Variables],
    stiffnesses: Vec<f64>,
    imbalance: &'a [f64],
    cholesky: Cholesky,
}

struct Step {
    point: Vec<f64>,
    variables: Vec<Variables>,
    /// The longest multiple of the step that keeps every variable above 0.
    longest: f64,
}

impl HingeProblem<'_> {
    /// Returns the best point seen. It aims well below the tolerance, which takes only a step or two more.
    pub fn solve(&self, mut point: Vec<f64>, stopping: Stopping) -> HingeMinimum {
        const PATIENCE: usize = 3;
        let mut variables = self.starting_variables(&point);
        let mut best = HingeMinimum {
            point: point.clone(),
            costs: Vec::new(),
            gap: f64::INFINITY,
        };
        let mut steps_without_gain = 0;
        loop {
            let imbalance = self.imbalance(&point, &variables);
            let (cost, gap) = self.cost_and_gap(&point, &variables, &imbalance);
            best.costs.push(cost);
            steps_without_gain += 1;
            if gap < best.gap || best.gap > 1e-3 && gap.is_finite() {
                (best.point, best.gap, steps_without_gain) = (point.clone(), gap, 0);
            }
            let has_stalled = steps_without_gain
                >= if best.gap <= stopping.tolerance {
                    PATIENCE
                } else {
                    5 * PATIENCE
                };
            if gap <= 1e-3 * stopping.tolerance
                || has_stalled
                || best.costs.len() > stopping.max_iterations
            {
                return best;
            }
            let Some(step) = self.step(&variables, &imbalance) else {
                return best;
            };
            let length = (0.995 * step.longest).min(1.0);
            add_scaled(&mut point, length, &step.point);
            variables
                .iter_mut()
                .zip(&step.variables)
                .for_each(|(row, change)| *row = row.moved(length, change));
        }
    }

    fn starting_variables(&self, point: &[f64]) -> Vec<Variables> {
        let margins = self.rows.margins(point);
        let room = self.weighted_sum(margins.iter().map(|margin| (1.0 - margin).abs()))
            / self.rows.weights.total();
        let start = |margin: f64| {
            let (hinge, surplus) = (
                (1.0 - margin).max(0.0) + room.max(1e-3),
                (margin - 1.0).max(0.0) + room.max(1e-3),
            );
            Variables {
                share: hinge / (hinge + surplus),
                rest: surplus / (hinge + surplus),
                surplus,
                hinge,
            }
        };
        margins.into_iter().map(start).collect()
    }

    fn weighted_sum(&self, values: impl Iterator<Item = f64>) -> f64 {
        values
            .enumerate()
            .map(|(row, value)| self.rows.weights.of_row(row) * value)
            .sum()
    }

    /// The rows' pull on each coefficient less the penalty's: 0 at the minimum.
    fn imbalance(&self, point: &[f64], variables: &[Variables]) -> Vec<f64> {
        let mut imbalance = pull(self.rows, variables.iter().map(|row| row.share));
        for (column, value) in imbalance.iter_mut().enumerate() {
            *value += self.settled_pull[column] - self.penalties[column] * point[column];
        }
        imbalance
    }

    fn cost_and_gap(
        &self,
        point: &[f64],
        variables: &[Variables],
        imbalance: &[f64],
    ) -> (f64, f64) {
        let penalty: f64 = self
            .penalties
            .iter()
            .zip(point)
            .map(|(penalty, value)| 0.5 * penalty * value * value)
            .sum();
        let is_outside = |row: &Variables| row.surplus > row.hinge;
        if penalty == 0.0 && self.settled_weight == 0.0 && variables.iter().all(is_outside) {
            return (0.0, 0.0);
        }
        let hinges = self.weighted_sum(variables.iter().map(|row| row.hinge));
        let cost = penalty + hinges + (self.settled_weight - dot(&self.settled_pull, point));
        let charges = imbalance_charge(imbalance, self.penalties, point);
        (
            cost,
            (self.weighted_sum(variables.iter().map(Variables::products)) + charges) / cost.abs(),
        )
    }

    fn step(&self, variables: &[Variables], imbalance: &[f64]) -> Option<Step> {
        let stiffnesses: Vec<f64> = variables.iter().map(Variables::stiffness).collect();
        let mut matrix = self.rows.design.gram(|_, rows, weights| {
            weights.iter_mut().zip(rows).for_each(|(weight, row)| {
                *weight = self.rows.weights.of_row(row) * stiffnesses[row]
            });
        });
        matrix
            .diag_mut()
            .iter_mut()
            .zip(self.penalties)
            .for_each(|(cell, penalty)| *cell += penalty);
        let system = Linearised {
            rows: self.rows,
            variables,
            stiffnesses,
            imbalance,
            cholesky: Cholesky::stabilised(matrix)?,
        };

        // See how far the products could fall, then aim that low, allowing for the first step's own products.
        let trial = system.step_towards(|_| (0.0, 0.0));
        let now = self.weighted_sum(variables.iter().map(Variables::products));
        let moved = variables
            .iter()
            .zip(&trial.variables)
            .map(|(row, change)| row.moved(trial.longest.min(1.0), change));
        let reachable = self.weighted_sum(moved.map(|row| row.products()));
        let goal =
            (reachable / now).clamp(0.0, 1.0).powi(3) * now / (2.0 * self.rows.weights.total());
        let trust = if trial.longest < 0.1 {
            trial.longest
        } else {
            1.0
        };
        let step = system.step_towards(|row| {
            let change = &trial.variables[row];
            (
                goal - trust * change.share * change.surplus,
                goal - trust * change.rest * change.hinge,
            )
        });
        step.point
            .iter()
            .all(|value| value.is_finite())
            .then_some(step)
    }
}

impl Linearised<'_> {
    /// The step that takes each row's u·s and (1 − u)·ξ to their goals, to first order.
    fn step_towards(&self, goals: impl Fn(usize) -> (f64, f64)) -> Step {
        let wanted_rise = |row: usize| {
            let (now, (surplus_goal, hinge_goal)) = (&self.variables[row], goals(row));
            (surplus_goal / now.share - now.surplus) - (hinge_goal / now.rest - now.hinge)
        };
        let rows = 0..self.variables.len();
        let mut point = pull(
            self.rows,
            rows.clone()
                .map(|row| self.stiffnesses[row] * wanted_rise(row)),
        );
        add_scaled(&mut point, 1.0, self.imbalance);
        self.cholesky.solve(&mut point);

        let mut fastest_fall = 0.0_f64;
        let change =
            |(row, rise): (usize, f64)| {
                let (now, (surplus_goal, hinge_goal)) = (&self.variables[row], goals(row));
                let share = self.stiffnesses[row] * (wanted_rise(row) - rise);
                // Find the smaller of the two from its own equation, and the other from s − ξ = margin − 1.
                let (surplus, hinge) = if now.share > now.rest {
                    let surplus = (surplus_goal - now.surplus * share) / now.share - now.surplus;
                    (surplus, surplus - rise)
                } else {
                    let hinge = (hinge_goal + now.hinge * share) / now.rest - now.hinge;
                    (hinge + rise, hinge)
                };
                let falls = [
                    -share / now.share,
                    share / now.rest,
                    -surplus / now.surplus,
                    -hinge / now.hinge,
                ];
                fastest_fall = falls.into_iter().fold(fastest_fall, |fastest, fall| {
                    if fall > fastest { fall } else { fastest }
                });
                Variables {
                    share,
                    rest: -share,
                    surplus,
                    hinge,
                }
            };
        let variables = rows.zip(self.rows.margins(&point)).map(change).collect();
        Step {
            point,
            variables,
            longest: 1.0 / fastest_fall,
        }
    }
}

/// The sum of the rows, each times its weight, its sign and its amount.
pub(super) fn pull(rows: &LabelledRows<'_>, amounts: impl Iterator<Item = f64>) -> Vec<f64> {
    let factors: Vec<f64> = amounts
        .enumerate()
        .map(|(row, amount)| rows.weights.of_row(row) * rows.sign(row) * amount)
        .collect();
    rows.design.sum_of_rows(&factors)
}

/// What an imbalance r adds to the duality gap: r²/2p. Where p is 0 or nearly, it is charged for a move as long as θ.
pub(super) fn imbalance_charge(imbalance: &[f64], penalties: &[f64], point: &[f64]) -> f64 {
    let charge = |((excess, penalty), value): ((&f64, &f64), &f64)| {
        (excess.abs() * (1.0 + value.abs())).min(excess * excess / (2.0 * penalty))
    };
    imbalance.iter().zip(penalties).zip(point).map(charge).sum()
}
