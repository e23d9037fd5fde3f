//! Solves a large hinge problem through the rows near its margin, since only they decide the solution.
//!
//! A rough solution says which rows those are. The interior-point method solves the problem for them, taking the others
//! to stay on their sides. One pass checks that they did; if not, it tries again with more rows.

use super::interior_point;
use super::problem::{HingeMinimum, HingeProblem};
use super::smoothed::{RoughMinimum, Smoothed, solve_smoothed};
use crate::solvers::labelled::LabelledRows;
use crate::solvers::solution::Stopping;

/// `None` if so many rows lie near the margin that nothing is saved.
pub(super) fn solve_near_margin(
    rows: &LabelledRows<'_>,
    with_weight: &[usize],
    lambda: f64,
    stopping: Stopping,
) -> Option<HingeMinimum> {
    let is_worthwhile = |size: usize| 3 * size <= with_weight.len();
    let mut size = (with_weight.len() / 50)
        .max(2 * rows.design.width())
        .max(500);
    if !is_worthwhile(size) {
        return None;
    }
    let rough = match solve_smoothed(rows, lambda, size, stopping.tolerance) {
        Smoothed::Exact(minimum) => return Some(minimum),
        Smoothed::Rough(rough) => rough,
    };
    size = size.max(rough.n_in_doubt);

    let mut working = WorkingSet {
        rows,
        with_weight,
        rough: &rough,
        is_member: vec![false; rows.n_rows()],
    };
    while is_worthwhile(size) {
        working.add_nearest(size);
        let Some(minimum) = working.solve(lambda, stopping) else {
            size *= 2;
            continue;
        };
        let crossed = working.others_that_crossed(&minimum.point);
        if crossed.is_empty() && minimum.gap <= stopping.tolerance {
            return Some(minimum);
        }
        if crossed.len() <= size / 4 {
            working.add(crossed);
            size = size * 3 / 2;
        } else {
            size *= 3;
        }
    }
    None
}

/// The rows that are solved for. The others are fixed on the side of the margin where the rough solution put them.
struct WorkingSet<'a> {
    rows: &'a LabelledRows<'a>,
    with_weight: &'a [usize],
    rough: &'a RoughMinimum,
    is_member: Vec<bool>,
}

impl WorkingSet<'_> {
    fn add(&mut self, rows: impl IntoIterator<Item = usize>) {
        for row in rows {
            self.is_member[row] = true;
        }
    }

    fn add_nearest(&mut self, count: usize) {
        let with_distance = |&row: &usize| ((1.0 - self.rough.margins[row]).abs(), row);
        let mut nearest: Vec<(f64, usize)> = self.with_weight.iter().map(with_distance).collect();
        nearest.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
        self.add(nearest[..count].iter().map(|&(_, row)| row));
    }

    fn was_inside(&self, row: usize) -> bool {
        self.rough.margins[row] < 1.0
    }

    /// `None` if the members' problem has no minimum.
    fn solve(&self, lambda: f64, stopping: Stopping) -> Option<HingeMinimum> {
        let mut members = self.with_weight.to_vec();
        members.retain(|&row| self.is_member[row]);
        let subset = self.rows.subset(&members);

        let is_fixed_inside = |row: usize| f64::from(!self.is_member[row] && self.was_inside(row));
        let are_fixed_inside = (0..self.rows.n_rows()).map(is_fixed_inside);
        let problem = HingeProblem {
            rows: &subset,
            penalties: self.rows.total_penalties(lambda),
            fixed_weight: self.rows.weights.sum_of(are_fixed_inside.clone()),
            fixed_sum: self.rows.signed_sum(are_fixed_inside),
        };
        let limited = Stopping {
            max_iterations: stopping.max_iterations.min(60),
            ..stopping
        };
        has_best_intercept(&problem)
            .then(|| interior_point::solve(&problem, self.rough.point.clone(), limited))
    }

    fn others_that_crossed(&self, point: &[f64]) -> Vec<usize> {
        let margins = self.rows.margins(point);
        let has_crossed =
            |&row: &usize| !self.is_member[row] && (margins[row] < 1.0) != self.was_inside(row);
        self.with_weight
            .iter()
            .copied()
            .filter(has_crossed)
            .collect()
    }
}

/// The fixed rows push the intercept one way. Whether the working rows of the other class have the weight to stop it.
fn has_best_intercept(problem: &HingeProblem<'_>) -> bool {
    if !problem.rows.design.scaling().has_intercept() {
        return true;
    }
    let shares = problem.rows.class_shares();
    let push = problem.fixed_sum[0] / problem.rows.weights.total();
    -0.99 * shares[1] < push && push < 0.99 * shares[0]
}
