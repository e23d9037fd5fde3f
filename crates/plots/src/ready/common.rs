//! What several ready-made charts share.

use aula_eval::Band;

use crate::text::{Phrase, Text};
use crate::{Chart, Colour, number, phrases, theme};

/// The ends of an axis of rates, with room for a line that runs along 0 or 1.
pub(super) const RATE_RANGE: (f64, f64) = (-0.02, 1.02);

impl Chart {
    /// A square chart of one rate against another.
    pub(super) fn of_rates(title: Phrase) -> Self {
        Self::titled(title)
            .square()
            .x_range(RATE_RANGE.0, RATE_RANGE.1)
            .y_range(RATE_RANGE.0, RATE_RANGE.1)
    }

    pub(super) fn square(self) -> Self {
        self.size(theme::SQUARE.0, theme::SQUARE.1)
    }

    /// The reference line y = x, between two values.
    pub(super) fn diagonal(self, label: Phrase, low: f64, high: f64) -> Self {
        self.line("", [low, high], [low, high])
            .labelled(label)
            .colour(Colour::Grey)
            .dashed()
            .thin()
    }

    pub(super) fn confidence_band(self, band: Option<&Band>, in_legend: bool) -> Self {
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
    pub(super) fn rows_named(mut self, names: Vec<Text>, row_height: u32) -> Self {
        let height = (130 + row_height * names.len() as u32).max(200);
        self.y.categories = names;
        self.size(theme::WIDE.0, height)
    }

    /// Says so if only some of the items are drawn.
    pub(super) fn noting_cut(self, which: Phrase, shown: usize, all: usize) -> Self {
        if shown < all {
            self.noted(which.with([Text::count(shown), Text::count(all)]))
        } else {
            self
        }
    }
}

/// The least and greatest of the finite values, if there are any.
pub(super) fn span(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite
        .map(|value| (value, value))
        .reduce(|span, value| (span.0.min(value.0), span.1.max(value.1)))
}

/// A curve's entry in a legend: its name, if it has one, and its score.
pub(super) fn scored(name: &str, metric: Phrase, value: f64) -> Text {
    let score = metric.with([Text::Number(number::fixed(value, 3))]);
    if name.is_empty() {
        score
    } else {
        phrases::NAME_AND_SCORE.with([Text::given(name), score])
    }
}
