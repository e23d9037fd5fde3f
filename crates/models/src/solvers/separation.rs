//! Separation: when some columns tell the classes apart without error, an unpenalised cost falls for ever.

use aula_base::wording::listed_names;
use aula_base::{Finding, FindingCode, Schema};
use aula_numeric::simd::add_scaled;

use super::labelled::LabelledRows;
use super::objective::Likelihood;
use crate::design::{Design, RowWeights};

/// From near the lowest cost, either moves `point` to the minimum or says why there is none.
pub(super) fn finish_or_find_separation(
    cost: &dyn Likelihood,
    rows: &LabelledRows<'_>,
    schema: &Schema,
    point: &mut [f64],
) -> Option<Finding> {
    let direction = direction_of_separation(cost, point)?;
    let names: Vec<&str> = columns_along(&direction, &rows.design, &rows.weights)
        .into_iter()
        .map(|column| schema.columns()[column].name())
        .collect();
    let (kind, which_rows) = if separates_every_row(cost, point) {
        ("complete", "every row")
    } else {
        ("partial", "some rows")
    };
    let message = format!(
        "{kind} separation: the class of {which_rows} follows without error from {}, so the weights have no finite best \
         value and their size means nothing; add a penalty, or check for a column that gives the target away",
        listed_names(&names)
    );
    Some(Finding::new(FindingCode::Separation, message).with_columns(names))
}

fn separates_every_row(cost: &dyn Likelihood, point: &[f64]) -> bool {
    let (lowest_margin, _) = cost.margin_range(point);
    lowest_margin > 0.0
}

/// Takes Newton's steps, which die out at a true minimum. Under separation they do not, and the result is the direction
/// along which the cost falls for ever.
fn direction_of_separation(cost: &dyn Likelihood, point: &mut [f64]) -> Option<Vec<f64>> {
    const MOST_STEPS: usize = 8;
    let mut step = Vec::new();
    for _ in 0..MOST_STEPS {
        let (_, gradient) = cost.evaluate(point);
        step = gradient.iter().map(|slope| -slope).collect();
        match cost.implicit_hessian(point) {
            Some(hessian) => (step, _) = hessian.solve_closely(step),
            None => cost.exact_preconditioner(point)?(&mut step),
        }

        // How much the step would change the rows' margins.
        let (least_rise, greatest_rise) = cost.margin_range(&step);
        let largest_change = greatest_rise.max(-least_rise);
        if largest_change < 1e-3 {
            add_scaled(point, 1.0, &step);
            return None;
        }
        if separates_every_row(cost, point) {
            return Some(point.to_vec());
        }
        let harms_no_row = least_rise >= -1e-9 * greatest_rise;
        if harms_no_row || largest_change > 1e3 {
            break;
        }
        add_scaled(point, 1.0, &step);
    }
    Some(step)
}

/// The features through which a direction changes the scores, the strongest first.
pub(super) fn columns_along(
    direction: &[f64],
    design: &Design,
    weights: &RowWeights<'_>,
) -> Vec<usize> {
    let width = design.width();
    let squares = design.weighted_squares(weights);
    let mut effects = Vec::with_capacity(width);
    for column in design.scaling().first_feature()..width {
        let over_classes = direction[column..].iter().step_by(width);
        let size: f64 = over_classes.map(|value| value.abs()).sum();
        effects.push(size * squares[column].sqrt());
    }
    let strongest = effects.iter().copied().fold(0.0, f64::max);
    let mut columns: Vec<usize> = (0..effects.len())
        .filter(|&column| effects[column] > 1e-3 * strongest)
        .collect();
    columns.sort_by(|&a, &b| effects[b].total_cmp(&effects[a]));
    columns
}
