//! A value in a lesson's table or sentence, and how each language writes it.

use aula_base::wording;
use aula_eval::Estimate;
use aula_plots::Language;

use super::text::{Slot, Text};

/// A cell of a [`LessonTable`](crate::LessonTable), or the value of a slot.
///
/// It converts from text, counts, numbers, estimates and `bool`; `None` reads "undefined".
#[derive(Debug, Clone)]
pub struct LessonCell {
    content: Content,
    decimals: Option<usize>,
}

#[derive(Debug, Clone)]
enum Content {
    Text(String),
    Answer(bool),
    Number(Option<f64>),
    Estimate(Estimate),
    Figure(String, Option<f64>),
}

/// A computed value that goes into `figures.json` under this name, and is compared with the lecture's, if it has one.
pub fn figure(name: impl Into<String>, value: impl Into<Option<f64>>) -> LessonCell {
    LessonCell::new(Content::Figure(name.into(), value.into()))
}

/// A value shown to so many decimals.
pub fn rounded(value: impl Into<Option<f64>>, decimals: usize) -> LessonCell {
    LessonCell::from(value.into()).decimals(decimals)
}

/// A value of any size, shown to so many significant digits, or to the unit if it has more. Final zeros are left out.
pub fn significant(value: impl Into<Option<f64>>, digits: usize) -> LessonCell {
    const MOST_DECIMALS: f64 = 12.0;
    let value = value.into();
    let size = value.unwrap_or(0.0).abs();
    let decimals = (digits as f64 - 1.0 - size.log10().floor()).clamp(0.0, MOST_DECIMALS) as usize;
    let written = wording::fixed(size, decimals);
    let final_zeros = written.len() - written.trim_end_matches('0').len();
    rounded(value, decimals.saturating_sub(final_zeros))
}

impl LessonCell {
    fn new(content: Content) -> Self {
        Self {
            content,
            decimals: None,
        }
    }

    /// Shows a number or a [`figure`] to so many decimals.
    #[must_use]
    pub fn decimals(self, decimals: usize) -> Self {
        Self {
            decimals: Some(decimals),
            ..self
        }
    }

    /// The cell as it is shown.
    pub(super) fn written(&self, text: &Text) -> String {
        let decimals = self.decimals;
        match &self.content {
            Content::Text(words) => words.clone(),
            Content::Answer(answer) => text.label(key(*answer)),
            Content::Number(value) | Content::Figure(_, value) => number(*value, decimals, text),
            Content::Estimate(estimate) => with_interval(estimate, decimals.or(Some(3)), text),
        }
    }

    pub(super) fn slot(&self, text: &Text) -> Slot {
        if let Content::Answer(answer) = self.content {
            return Slot::Text(key(answer).into());
        }
        let written = self.written(text);
        match written.parse() {
            Ok(count) if self.is_numeric() => Slot::Count(count),
            _ => Slot::Text(written),
        }
    }

    pub(super) fn is_numeric(&self) -> bool {
        !matches!(self.content, Content::Text(_) | Content::Answer(_))
    }

    pub(super) fn figure(&self) -> Option<(&str, Option<f64>)> {
        match &self.content {
            Content::Figure(name, value) => Some((name, *value)),
            _ => None,
        }
    }
}

impl From<&str> for LessonCell {
    fn from(text: &str) -> Self {
        Self::new(Content::Text(text.into()))
    }
}

impl From<String> for LessonCell {
    fn from(text: String) -> Self {
        Self::new(Content::Text(text))
    }
}

impl From<bool> for LessonCell {
    fn from(answer: bool) -> Self {
        Self::new(Content::Answer(answer))
    }
}

impl From<usize> for LessonCell {
    fn from(count: usize) -> Self {
        rounded(count as f64, 0)
    }
}

impl From<f64> for LessonCell {
    fn from(value: f64) -> Self {
        Some(value).into()
    }
}

impl From<Option<f64>> for LessonCell {
    fn from(value: Option<f64>) -> Self {
        Self::new(Content::Number(value))
    }
}

impl From<Estimate> for LessonCell {
    fn from(estimate: Estimate) -> Self {
        Self::new(Content::Estimate(estimate))
    }
}

/// The variant of a message that an answer selects.
fn key(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// A number written in English, with the language's marks and a true minus sign.
pub(super) fn punctuated(number: &str, language: Language) -> String {
    wording::true_minus(&language.punctuate(number))
}

/// With no `decimals` given: four below 10, and fewer above.
fn number(value: Option<f64>, decimals: Option<usize>, text: &Text) -> String {
    let Some(value) = value.filter(|value| !value.is_nan()) else {
        return text.label("undefined");
    };
    if value.is_infinite() {
        return if value > 0.0 { "∞" } else { "−∞" }.into();
    }
    let usual = match value.abs() {
        ..10.0 => 4,
        ..100.0 => 3,
        ..1000.0 => 2,
        _ => 1,
    };
    // An exact half rounds up, as it does by hand.
    let value = value * (1.0 + 4.0 * f64::EPSILON);
    let written = wording::fixed(value, decimals.unwrap_or(usual));
    punctuated(&written, text.language)
}

fn with_interval(estimate: &Estimate, decimals: Option<usize>, text: &Text) -> String {
    let value = number(estimate.value, decimals, text);
    let Some((low, high)) = estimate.value.and(estimate.interval()) else {
        return value;
    };
    let low = number(Some(low), decimals, text);
    let high = number(Some(high), decimals, text);
    format!("{value} ({low} {} {high})", text.label("to"))
}
