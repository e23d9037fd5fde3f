//! The positives found, against the rows looked at.

use aula_eval::GainsCurve;

use crate::{Chart, Colour, phrases};

/// A gains curve, between a perfect ranking's and the diagonal of chance. Mark a budget with [`Chart::vertical_line`].
pub fn gains(curve: &GainsCurve) -> Chart {
    Chart::of_rates(phrases::GAINS_CURVE)
        .axes_named(phrases::SHARE_OF_ROWS, phrases::SHARE_FOUND)
        .line("", &curve.row_shares, &curve.recalls)
        .labelled(phrases::THIS_MODEL)
        .line("", [0.0, curve.prevalence, 1.0], [0.0, 1.0, 1.0])
        .labelled(phrases::PERFECT_RANKING)
        .colour(Colour::Grey)
        .thin()
        .diagonal(phrases::CHANCE, 0.0, 1.0)
}
