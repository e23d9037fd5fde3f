//! Precision against recall.

use aula_eval::PrecisionRecallCurve;

use super::common::scored;
use crate::text::Text;
use crate::{Chart, number, phrases};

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
    let mut chart = Chart::of_rates(phrases::PRECISION_RECALL_CURVE)
        .axes_named(phrases::RECALL, phrases::PRECISION);
    let mut prevalence = None;
    for (name, curve) in curves {
        let recalls = curve.recalls.windows(2).flatten();
        let precisions = curve
            .precisions
            .iter()
            .skip(1)
            .flat_map(|precision| [precision, precision]);
        chart = chart
            .line("", recalls, precisions)
            .labelled(scored(name, phrases::AP, curve.average_precision))
            .confidence_band(curve.band.as_ref(), name.is_empty());
        prevalence = Some(curve.prevalence);
    }
    let Some(share) = prevalence else {
        return chart;
    };
    let percent = Text::Number(number::plain(100.0 * share));
    chart
        .horizontal_line("", share)
        .labelled(phrases::PREVALENCE.with([percent]))
}
