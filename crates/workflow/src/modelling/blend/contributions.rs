//! A blend's contributions, from those of its members.

use aula_base::{Class, Model, Predictions, Result, Target};
use ndarray::{Array1, Array2};

use super::stacking::{Link, Stacking, log_odds_of_margin, typed};
use crate::AnyModel;
use crate::modelling::any::{Contributions, Explained};

/// Below this share of a row's contributions, what the bounds or the floors took from it is rounding.
const NEGLIGIBLE: f64 = 1e-4;

/// The weighted sum of the members' contributions. `None` past two classes, where the softmax mixes the classes.
pub(super) fn contributions<T: Target>(
    stacking: &Stacking,
    members: &[AnyModel<T>],
    blended: &Predictions<T>,
    rows: &Explained,
) -> Result<Option<Contributions>> {
    let mut sum = Contributions {
        base: 0.0,
        values: Array2::zeros((rows.features.n_rows(), rows.features.n_columns())),
        is_exact: true,
    };
    match (&stacking.link, rows.class) {
        (Link::Quantity { .. }, _) => {
            for (member, &weight) in members.iter().zip(&stacking.weights) {
                add(&mut sum, weight, &member.contributions(rows)?);
            }
            reconcile(&mut sum, typed::<_, Predictions<f64>>(blended)?.values());
            Ok(Some(sum))
        }
        (Link::Classes { offsets, floors }, Some(class)) => {
            let [Some(first), Some(second)] = offsets[..] else {
                return Ok(None);
            };
            sum.base = if class == 0 {
                first - second
            } else {
                second - first
            };
            for ((member, &weight), &floor) in members.iter().zip(&stacking.weights).zip(floors) {
                add(&mut sum, weight, &in_log_odds(member, floor, rows)?);
            }
            let probabilities = typed::<_, Predictions<Class>>(blended)?.probabilities()?;
            let odds = &probabilities.column(class) / &probabilities.column(1 - class);
            reconcile(&mut sum, &odds.mapv(|odds| odds.clamp(1e-300, 1e300).ln()));
            Ok(Some(sum.mapped(|log_odds| 1.0 / (1.0 + (-log_odds).exp()))))
        }
        (Link::Classes { .. }, None) => Ok(None),
    }
}

fn in_log_odds<T: Target>(
    member: &AnyModel<T>,
    floor: f64,
    rows: &Explained,
) -> Result<Contributions> {
    let contributions = member.contributions(rows)?;
    let sample = member.predictions(rows.typical)?;
    let sample: &Predictions<Class> = typed(&sample)?;
    let log_odds = |share: f64| ((share.max(0.0) + floor) / ((1.0 - share).max(0.0) + floor)).ln();
    Ok(
        match (sample.has_decision_values(), sample.has_probabilities()) {
            (true, true) => contributions,
            // The other class's margin is the same, with the other sign.
            (true, false) => contributions.mapped(|margin| 2.0 * log_odds_of_margin(margin)),
            (false, _) => contributions.mapped(log_odds),
        },
    )
}

fn add(sum: &mut Contributions, weight: f64, part: &Contributions) {
    sum.base += weight * part.base;
    sum.values.scaled_add(weight, &part.values);
    sum.is_exact &= part.is_exact;
}

/// Shares out what the bounds or the floors changed, by the contributions' sizes, so that each row adds up.
fn reconcile(sum: &mut Contributions, outputs: &Array1<f64>) {
    for (mut row, output) in sum.values.rows_mut().into_iter().zip(outputs) {
        let missing = output - sum.base - row.sum();
        let size: f64 = row.iter().map(|value| value.abs()).sum();
        if size > 0.0 {
            sum.is_exact &= missing.abs() <= NEGLIGIBLE * size;
            row.mapv_inplace(|value| value + missing * value.abs() / size);
        }
    }
}
