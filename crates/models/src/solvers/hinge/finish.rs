//! What follows a hinge solver: the choice among equally good intercepts, and the report.

use aula_base::FitReport;

use super::problem::HingeMinimum;
use crate::solvers::labelled::LabelledRows;
use crate::solvers::solution::{Stopping, not_converged};

pub(super) fn report(minimum: &HingeMinimum, total_weight: f64, stopping: Stopping) -> FitReport {
    let remedy = "allow more iterations, lower C, or scale the columns";
    let finding = (minimum.gap > stopping.tolerance)
        .then(|| not_converged("the SVM", minimum.costs.len() - 1, remedy));
    let mean_costs = minimum.costs.iter().map(|cost| cost / total_weight);
    FitReport::new()
        .with_findings(finding)
        .with_stopping_measure(minimum.gap)
        .with_costs(mean_costs.collect())
}

/// With no row on the margin, a range of intercepts is equally good. Returns the move to its middle, as LIBSVM chooses.
pub(super) fn shift_to_middle(
    rows: &LabelledRows<'_>,
    point: &[f64],
    goal_of: impl Fn(usize) -> f64,
) -> f64 {
    // How far the intercept can move either way before a row meets the margin, and the cost's slope meanwhile.
    let mut room_above = f64::INFINITY;
    let mut room_below = f64::INFINITY;
    let mut slope = 0.0;
    for (row, margin) in rows.margins(point).into_iter().enumerate() {
        let weight = rows.weights.of_row(row);
        let move_to_margin = rows.sign(row) * (goal_of(row) - margin);
        if weight > 0.0 && move_to_margin >= 0.0 {
            room_above = room_above.min(move_to_margin);
        }
        if weight > 0.0 && move_to_margin <= 0.0 {
            room_below = room_below.min(-move_to_margin);
        }
        if margin < goal_of(row) {
            slope -= rows.sign(row) * weight;
        }
    }
    let is_flat = slope.abs() <= 1e-12 * rows.weights.total();
    let has_room = room_above.min(room_below) > 1e-7 && (room_above + room_below).is_finite();
    if is_flat && has_room {
        (room_above - room_below) / 2.0
    } else {
        0.0
    }
}
