//! From the data's units to a share of an axis, and the ticks along it.
//!
//! plotters sees only shares from 0 to 1, because its own search for ticks can run for ever on extreme ranges.

use std::ops::Range;

use aula_base::{Error, Result};
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::layer::Axis;
use crate::{Language, number};

/// The room left beyond the data, as a share of its span.
const PADDING: f64 = 0.04;

/// The values that an axis has to show.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
    pub all_whole: bool,
    /// Values at which the axis may end with no padding, such as the foot of a bar.
    pub unpadded_ends: [Option<f64>; 2],
}

impl Extent {
    pub const EMPTY: Self = Self {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
        all_whole: true,
        unpadded_ends: [None; 2],
    };

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn include(&mut self, value: Option<f64>) {
        let Some(value) = value else { return };
        self.low = self.low.min(value);
        self.high = self.high.max(value);
        self.all_whole &= value.fract() == 0.0;
    }
}

/// An axis whose ends are known.
#[derive(Debug, Clone)]
pub struct Scale {
    /// The ends, as logarithms on a log axis.
    start: f64,
    end: f64,
    log: bool,
    whole_ticks: bool,
}

impl Scale {
    /// `downward` puts the first category at the top.
    pub fn new(axis: &Axis, extent: Extent, downward: bool) -> Result<Self> {
        if let Some((low, high)) = axis.range {
            check_range(axis, low, high)?;
        }
        let log = axis.log && axis.categories.is_empty();
        let place = |value: f64| if log { value.log10() } else { value };
        let last_category = axis.categories.len() as f64 - 0.5;
        let (start, end) = if !axis.categories.is_empty() {
            if downward {
                (last_category, -0.5)
            } else {
                (-0.5, last_category)
            }
        } else if let Some((low, high)) = axis.range {
            widen_if_flat(place(low), place(high))
        } else if extent.is_empty() {
            (0.0, 1.0)
        } else {
            let (low, high) = widen_if_flat(place(extent.low), place(extent.high));
            padded(low, high, extent)
        };
        Ok(Self {
            start,
            end,
            log,
            whole_ticks: extent.all_whole,
        })
    }

    /// How far along the axis a value lies. NaN if it has no place on it.
    pub fn share(&self, value: f64) -> f64 {
        let place = if self.log { value.log10() } else { value };
        // Halves, because the span of two finite numbers can overflow.
        let share = (place / 2.0 - self.start / 2.0) / (self.end / 2.0 - self.start / 2.0);
        if place.is_finite() {
            share.clamp(-1e9, 1e9)
        } else {
            f64::NAN
        }
    }

    /// Like [`share`](Self::share), with what lies beyond an end, such as 0 on a log axis, put at that end.
    pub fn share_within(&self, value: f64) -> f64 {
        if self.log && value <= 0.0 {
            0.0
        } else {
            self.share(value).clamp(0.0, 1.0)
        }
    }

    /// Round values along the axis: at most about `most` of them.
    pub fn ticks(&self, most: usize) -> Ticks {
        let labelled = if self.log {
            self.log_ticks(most)
        } else {
            round_values(self.start, self.end, most, self.whole_ticks)
        };
        self.ticks_at(labelled)
    }

    pub fn ticks_at(&self, labelled: impl IntoIterator<Item = (f64, String)>) -> Ticks {
        let placed = labelled
            .into_iter()
            .map(|(value, label)| (self.share(value), label));
        Ticks(
            placed
                .filter(|(share, _)| (-1e-9..=1.0 + 1e-9).contains(share))
                .collect(),
        )
    }

    fn log_ticks(&self, most: usize) -> Vec<(f64, String)> {
        let decades = self.end - self.start;
        if decades < 1.0 {
            return round_values(
                10f64.powf(self.start),
                10f64.powf(self.end).min(f64::MAX),
                most,
                self.whole_ticks,
            );
        }
        let multiples: &[f64] = match decades {
            ..1.5 if most >= 6 => &[1.0, 2.0, 3.0, 5.0, 7.0],
            _ if decades < 2.0 || 3.0 * decades <= most as f64 + 1.0 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let stride = (decades / most as f64).ceil() as i32;
        let in_full = self.start > -4.0 && self.end < 6.0;
        let label = |value| {
            if in_full {
                number::plain(value)
            } else {
                number::scientific(value, 0)
            }
        };
        let exponents = self.start.floor() as i32..=self.end.ceil() as i32;
        let mut values = Vec::new();
        for exponent in exponents.filter(|exponent| exponent % stride == 0) {
            let power = 10f64.powf(exponent.into());
            values.extend(multiples.iter().map(|multiple| multiple * power));
        }
        values.retain(|value| value.is_finite());
        values
            .into_iter()
            .map(|value| (value, label(value)))
            .collect()
    }
}

fn check_range(axis: &Axis, low: f64, high: f64) -> Result<()> {
    if axis.admits(low) && axis.admits(high) && low < high {
        return Ok(());
    }
    let expected = "two finite numbers, the lower first, and above 0 on a log axis";
    Err(Error::setting(
        "range",
        format!("{low} to {high}"),
        expected,
    ))
}

/// An axis's ends with some room beyond each, unless the extent asks for none there.
fn padded(low: f64, high: f64, extent: Extent) -> (f64, f64) {
    let room = PADDING * high - PADDING * low;
    let room_beyond = |end| {
        if extent.unpadded_ends.contains(&Some(end)) {
            0.0
        } else {
            room
        }
    };
    let start = (low - room_beyond(extent.low)).max(f64::MIN);
    let end = (high + room_beyond(extent.high)).min(f64::MAX);
    (start, end)
}

/// Gives some room to a range whose ends cannot be told apart.
fn widen_if_flat(low: f64, high: f64) -> (f64, f64) {
    const TINY: f64 = 1e-290;
    let size = low.abs().max(high.abs());
    if high - low > (size * 1e-12).max(TINY) {
        return (low, high);
    }
    let room = if size > TINY { size / 10.0 } else { 1.0 };
    ((low - room).max(f64::MIN), (high + room).min(f64::MAX))
}

/// The multiples of a step of 1, 2 or 5 times a power of ten, between two ends.
fn round_values(low: f64, high: f64, most: usize, whole: bool) -> Vec<(f64, String)> {
    let least_step =
        (high / most as f64 - low / most as f64).max(if whole { 1.0 } else { f64::MIN_POSITIVE });
    let power = 10f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least_step * 0.999)
        .unwrap_or(10.0 * power);
    let step = step.min(1e308);
    let step_exponent = (step * 1.001).log10().floor();
    let size_exponent = low.abs().max(high.abs()).log10().floor();
    let decimals = (size_exponent - step_exponent).clamp(0.0, 15.0) as usize;
    // Powers of ten save no room where the ticks differ only in a late digit, as timestamps do.
    let most_digits = if decimals > 3 { 15.0 } else { 7.0 };
    let in_full = (-4.0..most_digits).contains(&size_exponent);
    let label = |value: f64| {
        if in_full {
            number::fixed(value, (-step_exponent).max(0.0) as usize)
        } else {
            number::scientific(value, decimals)
        }
    };
    let first = (low / step - 1e-9).ceil();
    let values = (0..=most).map(|count| (first + count as f64) * step);
    values
        .filter(|value| value.is_finite())
        .map(|value| (value, label(value)))
        .collect()
}

/// An axis as plotters sees it: shares from 0 to 1, some of them labelled.
#[derive(Debug, Clone, Default)]
pub struct Ticks(pub Vec<(f64, String)>);

impl Ticks {
    /// Rewrites labels that are numbers in a language's punctuation.
    pub fn punctuated(mut self, language: Language) -> Self {
        for (_, label) in &mut self.0 {
            *label = language.punctuate(label);
        }
        self
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, label)| label.as_str())
    }
}

impl Ranged for Ticks {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, share: &f64, (start, end): (i32, i32)) -> i32 {
        start + (share * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.0
            .iter()
            .map(|(share, _)| *share)
            .filter(|_| !hint.weight().allow_light_points())
            .collect()
    }

    fn range(&self) -> Range<f64> {
        0.0..1.0
    }
}

impl ValueFormatter<f64> for Ticks {
    fn format_ext(&self, share: &f64) -> String {
        self.0
            .iter()
            .find(|(place, _)| place == share)
            .map(|(_, label)| label.clone())
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, log: bool, all_whole: bool) -> String {
        let extent = Extent {
            low,
            high,
            all_whole,
            unpadded_ends: [None; 2],
        };
        let scale = Scale::new(
            &Axis {
                log,
                ..Axis::default()
            },
            extent,
            false,
        )
        .unwrap();
        scale.ticks(6).labels().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_at_every_size() {
        assert_eq!(labels(0.0, 1.0, false, false), "0.0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(1.0, 3.0, false, true), "1 2 3");
        assert_eq!(labels(0.01, 100.0, true, false), "0.01 0.1 1 10 100");
        assert_eq!(labels(f64::MIN, f64::MAX, false, false), "−10³⁰⁸ 0 10³⁰⁸");
        assert_eq!(
            labels(1.7e9, 1.7e9 + 1.0, false, true),
            "1,700,000,000 1,700,000,001"
        );
        assert_eq!(labels(0.0, 0.0, false, true), "−1 0 1");
    }
}
