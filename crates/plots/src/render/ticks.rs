//! Choosing the ticks whose labels fit along an axis. Lengths are in pixels.

use super::font::Font;
use super::scale::{Scale, Ticks};
use crate::layer::Axis;
use crate::text::Locale;
use crate::{Chart, theme};

pub const TICK: Font = Font::regular(theme::TICK_SIZE);
/// The least room for a line of tick text.
pub const TICK_LINE: f64 = 17.0;

pub fn widest(ticks: &Ticks) -> f64 {
    ticks
        .labels()
        .map(|label| TICK.width(label))
        .fold(0.0, f64::max)
}

fn category_names(axis: &Axis, locale: &Locale) -> Vec<String> {
    axis.categories
        .iter()
        .map(|name| locale.write(name))
        .collect()
}

/// As many of the names as have room for a line of text, each rewritten by `fit`.
fn named_ticks(
    names: &[String],
    scale: &Scale,
    length: f64,
    fit: impl Fn(&str) -> String,
) -> Ticks {
    let stride = (TICK_LINE * names.len() as f64 / length).ceil().max(1.0) as usize;
    let shown = names.iter().enumerate().step_by(stride);
    scale.ticks_at(shown.map(|(position, name)| (position as f64, fit(name))))
}

/// `width` is the whole chart's.
pub fn vertical_ticks(chart: &Chart, scale: &Scale, length: f64, width: f64) -> Ticks {
    let names = category_names(&chart.y, &chart.locale);
    if names.is_empty() {
        let most = ((length / 30.0) as usize).clamp(3, 8);
        return scale.ticks(most).punctuated(chart.locale.language);
    }
    let most_width = if chart.narrow {
        0.42 * width
    } else {
        0.36 * width
    };
    let row_height = length / names.len() as f64;
    let lines = if row_height >= 2.2 * TICK_LINE { 2 } else { 1 };
    named_ticks(&names, scale, length, |name| {
        TICK.wrap(name, most_width, lines)
    })
}

/// The ticks, and whether their labels must be rotated.
pub fn horizontal_ticks(
    chart: &Chart,
    scale: &Scale,
    length: f64,
    most_height: f64,
) -> (Ticks, bool) {
    let names = category_names(&chart.x, &chart.locale);
    if names.is_empty() {
        let densest = (3..=10)
            .rev()
            .map(|most| scale.ticks(most))
            .find(|ticks| has_room(ticks, length));
        let ticks = densest.unwrap_or_else(|| scale.ticks(2));
        return (ticks.punctuated(chart.locale.language), false);
    }
    let slot = length / names.len() as f64 - 6.0;
    let level = |name: &str| TICK.wrap(name, slot, 2);
    let fits = |name: &String| !level(name).contains('…');
    if slot >= most_height || (slot >= TICK_LINE / 2.0 && names.iter().all(fits)) {
        return (named_ticks(&names, scale, length, level), false);
    }
    let rotated = |name: &str| TICK.shorten(name, most_height);
    (named_ticks(&names, scale, length, rotated), true)
}

/// Whether the labels stand clear of each other along an axis of this length.
fn has_room(ticks: &Ticks, length: f64) -> bool {
    let least_gap = widest(ticks) + 18.0;
    ticks
        .0
        .windows(2)
        .all(|pair| (pair[1].0 - pair[0].0) * length >= least_gap)
}
