//! Ready-made charts, one to a file.

mod calibration;
mod classes;
mod confusion;
mod distribution;
mod fold_scores;
mod folds;
mod importances;
mod intervals;
mod precision_recall;
mod regions;
mod regression;
mod roc;
mod threshold;
mod training_curves;

use aula_eval::Band;

pub use calibration::calibration;
pub use classes::classes;
pub use confusion::{MatrixLayout, confusion_matrix, confusion_matrix_with};
pub use distribution::{histograms, score_distribution};
pub use fold_scores::scores_by_fold;
pub use folds::{folds, split};
pub use importances::importances;
pub use intervals::intervals;
pub use precision_recall::{precision_recall, precision_recall_curves};
pub use regions::{decision_regions, margins, probability_surface};
pub use regression::{predicted_against_actual, residuals};
pub use roc::{roc, roc_curves};
pub use threshold::rates_by_threshold;
pub use training_curves::{learning_curve, validation_curve};

use crate::text::{Phrase, Text};
use crate::{Chart, Colour, number, phrases, theme};

/// The ends of an axis of rates, with room for a line that runs along 0 or 1.
const RATE_RANGE: (f64, f64) = (-0.02, 1.02);

impl Chart {
    /// A square chart of one rate against another.
    fn of_rates(title: Phrase) -> Self {
        Self::titled(title)
            .square()
            .x_range(RATE_RANGE.0, RATE_RANGE.1)
            .y_range(RATE_RANGE.0, RATE_RANGE.1)
    }

    fn square(self) -> Self {
        self.size(theme::SQUARE.0, theme::SQUARE.1)
    }

    /// A reference line that slopes.
    fn diagonal(self, label: Phrase, low: f64, high: f64) -> Self {
        self.line("", [low, high], [low, high])
            .labelled(label)
            .colour(Colour::Grey)
            .dashed()
            .thin()
    }

    fn confidence_band(self, band: Option<&Band>, in_legend: bool) -> Self {
        let Some(band) = band else { return self };
        let label = if in_legend {
            phrases::BAND.with([Text::Number(number::plain(100.0 * band.level))])
        } else {
            Text::EMPTY
        };
        self.band("", &band.x, &band.low, &band.high)
            .labelled(label)
    }

    /// Names down the side, with a height to suit their number.
    fn rows_named(mut self, names: Vec<Text>, row_height: u32) -> Self {
        let height = (130 + row_height * names.len() as u32).max(200);
        self.y.categories = names;
        self.size(theme::WIDE.0, height)
    }

    /// Says so if only some of the items are drawn.
    fn noting_cut(self, which: Phrase, shown: usize, all: usize) -> Self {
        if shown < all {
            self.noted(which.with([Text::count(shown), Text::count(all)]))
        } else {
            self
        }
    }
}

/// The least and greatest of the finite values, if there are any.
fn span(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite
        .map(|value| (value, value))
        .reduce(|span, value| (span.0.min(value.0), span.1.max(value.1)))
}

/// A curve's entry in a legend: its name, if it has one, and its score.
fn scored(name: &str, metric: Phrase, value: f64) -> Text {
    let score = metric.with([Text::Number(number::fixed(value, 3))]);
    if name.is_empty() {
        score
    } else {
        phrases::NAME_AND_SCORE.with([Text::given(name), score])
    }
}
