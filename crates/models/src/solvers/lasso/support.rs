//! Minimises a quadratic plus the penalty exactly, by an active-set method.
//!
//! The support is the coefficients that are not 0. While none changes sign their penalty is smooth, and one Newton step
//! reaches their minimum however correlated the columns are. A coefficient that would cross 0 leaves the support, and
//! one whose slope exceeds its penalty enters. The Hessian's factor follows those changes.

use aula_numeric::algebra::GrowingCholesky;
use aula_numeric::simd::add_scaled;

use super::penalty::{ElasticNet, rounding_of_slopes};
use super::quadratic::Quadratic;

const MOST_ROUNDS: usize = 50;

/// It serves one Hessian and one L2 penalty, and any L1 penalty.
#[derive(Default)]
pub(super) struct Support {
    members: Vec<usize>,
    /// Of the members' Hessian, with the L2 penalty.
    factor: GrowingCholesky,
}

impl Support {
    pub fn minimise(
        &mut self,
        quadratic: &mut Quadratic<'_>,
        working: &[usize],
        penalty: &ElasticNet,
    ) {
        for round in 0..MOST_ROUNDS {
            let has_entered = let_in(quadratic, working, penalty);
            if round > 0 && !has_entered {
                return;
            }
            self.follow(quadratic, working, penalty);
            self.newton_step(quadratic, penalty);
        }
    }

    /// Brings the members and their factor up to date with the point.
    fn follow(&mut self, quadratic: &Quadratic<'_>, working: &[usize], penalty: &ElasticNet) {
        let is_held = |at: usize| penalty.holds_at_zero(at, quadratic.point[at]);
        let mut is_member = vec![false; quadratic.point.len()];
        for position in (0..self.members.len()).rev() {
            if is_held(self.members[position]) {
                self.remove(position);
            } else {
                is_member[self.members[position]] = true;
            }
        }
        let hessian = &quadratic.hessian;
        for &at in working.iter().filter(|&&at| !is_member[at] && !is_held(at)) {
            let diagonal = hessian.curvature(at) + penalty.l2[at];
            if diagonal.is_normal() {
                let mut image = hessian.empty_image();
                hessian.add_move(at, 1.0, &mut image);
                let cells = self
                    .members
                    .iter()
                    .map(|&other| hessian.slope_change(other, &image));
                self.factor.push(cells.collect(), diagonal);
                self.members.push(at);
            }
        }
    }

    fn remove(&mut self, position: usize) {
        self.members.remove(position);
        self.factor.remove(position);
    }

    /// Moves to the members' minimum. Each that meets 0 on the way stays there, and the others go on without it.
    fn newton_step(&mut self, quadratic: &mut Quadratic<'_>, penalty: &ElasticNet) {
        let mut values: Vec<f64> = self.members.iter().map(|&at| quadratic.point[at]).collect();
        let downhill_of =
            |&at: &usize| -penalty.total_slope(at, quadratic.point[at], quadratic.slope(at));
        let mut downhill: Vec<f64> = self.members.iter().map(downhill_of).collect();
        loop {
            let mut step = downhill.clone();
            self.factor.solve(&mut step);
            if !step.iter().all(|change| change.is_finite()) {
                break;
            }
            let mut length = 1.0;
            let mut first_to_zero = None;
            for (position, &at) in self.members.iter().enumerate() {
                let is_shrinking = step[position] * quadratic.point[at].signum() < 0.0;
                let to_zero = (-values[position] / step[position]).max(0.0);
                if penalty.l1[at] > 0.0 && is_shrinking && to_zero <= length {
                    length = to_zero;
                    first_to_zero = Some(position);
                }
            }
            add_scaled(&mut values, length, &step);
            let Some(position) = first_to_zero else {
                break;
            };
            quadratic.set(self.members[position], 0.0);
            self.remove(position);
            values.remove(position);
            downhill.remove(position);
            for slope in &mut downhill {
                *slope *= 1.0 - length;
            }
        }
        for (&at, value) in self.members.iter().zip(values) {
            quadratic.set(at, value);
        }
    }
}

/// Gives its best value to each coefficient at 0 whose slope exceeds its penalty. Returns whether there was one.
fn let_in(quadratic: &mut Quadratic<'_>, working: &[usize], penalty: &ElasticNet) -> bool {
    let rounding = rounding_of_slopes(&quadratic.point);
    let mut has_entered = false;
    for &at in working {
        if !penalty.holds_at_zero(at, quadratic.point[at]) {
            continue;
        }
        let slope = quadratic.slope(at);
        // The copy of a member has a slope equal to its penalty but for the members' own error, and should stay at 0.
        if penalty.violation(at, 0.0, slope) > rounding + 1e-12 * penalty.l1[at] {
            let curvature = quadratic.hessian.curvature(at);
            quadratic.set(at, penalty.best_value(at, 0.0, slope, curvature));
            has_entered = true;
        }
    }
    has_entered
}
