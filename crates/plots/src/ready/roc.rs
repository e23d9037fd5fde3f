//! The receiver operating characteristic.

use aula_eval::RocCurve;

use super::common::scored;
use crate::{Chart, phrases};

/// A ROC curve with its area, its band if it has one, and the diagonal of chance.
pub fn roc(curve: &RocCurve) -> Chart {
    roc_curves([("", curve)])
}

/// The ROC curves of several named models.
pub fn roc_curves<'a>(curves: impl IntoIterator<Item = (&'a str, &'a RocCurve)>) -> Chart {
    let mut chart = Chart::of_rates(phrases::ROC_CURVE)
        .axes_named(phrases::FALSE_POSITIVE_RATE, phrases::TRUE_POSITIVE_RATE);
    for (name, curve) in curves {
        chart = chart
            .line("", &curve.false_positive_rates, &curve.true_positive_rates)
            .labelled(scored(name, phrases::AUC, curve.auc))
            .confidence_band(curve.band.as_ref(), name.is_empty());
    }
    chart.diagonal(phrases::CHANCE, 0.0, 1.0)
}
