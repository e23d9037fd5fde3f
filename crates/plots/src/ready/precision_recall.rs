//! Precision against recall.

use aula_eval::PrecisionRecallCurve;

use super::scored;
use crate::{Chart, number};

/// A precision-recall curve with its average precision, its band if it has one, and the share of positives.
///
/// It is drawn in steps, so that the area under it is the average precision.
pub fn precision_recall(curve: &PrecisionRecallCurve) -> Chart {
    precision_recall_curves([("", curve)])
}

/// The precision-recall curves of several named models on the same rows.
pub fn precision_recall_curves<'a>(
    curves: impl IntoIterator<Item = (&'a str, &'a PrecisionRecallCurve)>,
) -> Chart {
    let mut chart = Chart::of_rates("Precision-recall curve").axes("Recall", "Precision");
    let mut prevalence = None;
    for (name, curve) in curves {
        let recalls = curve.recalls.windows(2).flatten();
        let precisions = curve
            .precisions
            .iter()
            .skip(1)
            .flat_map(|precision| [precision, precision]);
        chart = chart
            .line(
                scored(name, "AP", curve.average_precision),
                recalls,
                precisions,
            )
            .confidence_band(curve.band.as_ref(), name.is_empty());
        prevalence = Some(curve.prevalence);
    }
    match prevalence {
        Some(share) => chart.horizontal_line(
            format!("Chance: {}% are positive", number::plain(100.0 * share)),
            share,
        ),
        None => chart,
    }
}
