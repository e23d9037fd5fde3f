//! The receiver operating characteristic.

use aula_eval::RocCurve;

use super::scored;
use crate::Chart;

/// A ROC curve with its area, its band if it has one, and the diagonal of chance.
pub fn roc(curve: &RocCurve) -> Chart {
    roc_curves([("", curve)])
}

/// The ROC curves of several named models.
pub fn roc_curves<'a>(curves: impl IntoIterator<Item = (&'a str, &'a RocCurve)>) -> Chart {
    let mut chart =
        Chart::of_rates("ROC curve").axes("False positive rate", "True positive rate (recall)");
    for (name, curve) in curves {
        chart = chart
            .line(
                scored(name, "AUC", curve.auc),
                &curve.false_positive_rates,
                &curve.true_positive_rates,
            )
            .confidence_band(curve.band.as_ref(), name.is_empty());
    }
    chart.diagonal("Chance", 0.0, 1.0)
}
