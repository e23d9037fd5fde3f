//! The general chart: its axes, its size and its language. `series.rs` adds its layers, and `output.rs` draws it.

use aula_base::{Error, Result};

use crate::layer::{Axis, Layer};
use crate::text::{Locale, Text};
use crate::{Language, theme};

/// A chart with two axes, built layer by layer.
///
/// Each layer takes its label in the legend first; an empty label leaves it out. Styles such as
/// [`dashed`](Self::dashed) apply to the layer added last. Errors are reported when the chart is drawn.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; pub use aula_plots as plots; }
/// use aula::plots::{Chart, Colour};
///
/// let chart = Chart::new("Cooling tea")
///     .axes("Time (min)", "Temperature (°C)")
///     .points("Measured", [0.0, 5.0, 10.0, 20.0], [90.0, 68.0, 55.0, 36.0])
///     .curve("Fitted", 0.0..=20.0, |minutes| 20.0 + 70.0 * (-minutes / 14.0).exp())
///     .horizontal_line("Room", 20.0)
///     .colour(Colour::Green);
/// assert!(chart.svg()?.starts_with("<svg"));
/// # Ok::<(), aula::Error>(())
/// ```
///
/// A value that is NaN or infinite, or not above 0 on a log axis, is left out, and a note on the chart counts those. A
/// chart with no value left is an error. A series of more than a few thousand points is thinned.
#[derive(Debug, Clone, PartialEq)]
#[must_use = "a chart does nothing until it is saved"]
pub struct Chart {
    pub(crate) title: Text,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) layers: Vec<Layer>,
    pub(crate) size: (u32, u32),
    pub(crate) note: Text,
    pub(crate) locale: Locale,
    /// Whether it grows taller to wrap its text, where another chart would shorten it.
    pub(crate) narrow: bool,
    /// The first error made while building.
    pub(crate) error: Option<Error>,
}

impl Chart {
    /// An empty chart with this title, which may be empty.
    pub fn new(title: impl Into<String>) -> Self {
        Self::titled(Text::given(title))
    }

    pub(crate) fn titled(title: impl Into<Text>) -> Self {
        Self {
            title: title.into(),
            x: Axis::default(),
            y: Axis::default(),
            layers: Vec::new(),
            size: theme::WIDE,
            note: Text::EMPTY,
            locale: Locale::default(),
            narrow: false,
            error: None,
        }
    }

    /// Replaces the title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Text::given(title);
        self
    }

    /// Names both axes. Give their units too, as in "Age (years)".
    pub fn axes(self, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        self.x_label(x_label).y_label(y_label)
    }

    /// Names the horizontal axis.
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.x.label = Text::given(label);
        self
    }

    /// Names the vertical axis.
    pub fn y_label(mut self, label: impl Into<String>) -> Self {
        self.y.label = Text::given(label);
        self
    }

    /// Fixes the horizontal axis's ends. Whatever lies outside is cut off.
    pub fn x_range(mut self, low: f64, high: f64) -> Self {
        self.x.range = Some((low, high));
        self
    }

    /// Fixes the vertical axis's ends.
    pub fn y_range(mut self, low: f64, high: f64) -> Self {
        self.y.range = Some((low, high));
        self
    }

    /// Makes the horizontal axis logarithmic, and says so in its name.
    pub fn log_x(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic, and says so in its name.
    pub fn log_y(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Shows names in place of the positions 0, 1, 2 and so on, from left to right.
    pub fn x_categories(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.x.categories = names.into_iter().map(Text::given).collect();
        self
    }

    /// Shows names in place of the positions 0, 1, 2 and so on, from top to bottom.
    pub fn y_categories(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.y.categories = names.into_iter().map(Text::given).collect();
        self
    }

    /// Writes a line of small print at the foot.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = Text::given(note);
        self
    }

    /// Sets the language of the numbers, and of the words that aula wrote. Your own words stay as you gave them.
    pub fn language(mut self, language: Language) -> Self {
        self.locale.language = language;
        self
    }

    /// Shows classes or features under other names, given as pairs of the old name and the new.
    ///
    /// Only a whole name or label is replaced, never a part of one.
    pub fn rename(
        mut self,
        names: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let pairs = names.into_iter().map(|(old, new)| (old.into(), new.into()));
        self.locale.new_names.extend(pairs);
        self
    }

    /// Sets the size in CSS pixels, from 280 × 200 to 4,000 × 4,000. A PNG has twice as many each way.
    ///
    /// Text keeps its size. For a phone, use [`narrow`](Self::narrow).
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = (width, height);
        self
    }

    /// Changes the width. The height changes half as much, in proportion, which keeps room for the labels.
    pub fn width(mut self, width: u32) -> Self {
        // Rows of names need their height however narrow the chart is, but a large matrix must stay near square.
        if self.y.categories.is_empty() || self.x.categories.len() > 8 {
            let share = f64::from(width) / f64::from(self.size.0.max(1));
            let height = f64::from(self.size.1) * (1.0 + share) / 2.0;
            self.size.1 = (height as u32).max(theme::SMALLEST.1);
        }
        self.size.0 = width;
        self
    }

    /// Fits the chart to a phone: 340 pixels wide, with no text under 12 pixels.
    ///
    /// Its title, legend and note wrap, and it grows taller to hold them.
    pub fn narrow(mut self) -> Self {
        self.narrow = true;
        self.width(theme::NARROW_WIDTH)
    }

    /// The width and height that were set, in CSS pixels. A [`narrow`](Self::narrow) chart may be drawn taller.
    pub fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    /// Names both axes in words that follow the chart's language.
    pub(crate) fn axes_named(mut self, x_label: impl Into<Text>, y_label: impl Into<Text>) -> Self {
        self.x.label = x_label.into();
        self.y.label = y_label.into();
        self
    }

    /// Sets a note that follows the chart's language.
    pub(crate) fn noted(mut self, note: impl Into<Text>) -> Self {
        self.note = note.into();
        self
    }

    /// The chart that `build` makes, or one that reports its failure when it is drawn.
    pub(crate) fn try_build(build: impl FnOnce() -> Result<Self>) -> Self {
        build().unwrap_or_else(|error| Self::new("").with_check(Err(error)))
    }

    /// Keeps the first failure, to report when the chart is drawn.
    pub(crate) fn with_check(mut self, check: Result<()>) -> Self {
        self.error = self.error.or(check.err());
        self
    }
}
