//! Where a column's values lay in training, and whether new values lie far from there.
//!
//! The usual cause is another unit. Cents for euros mostly fall above the old range, but years for months can fall
//! inside it, crowded at its low end.

use aula_base::{Column, Finding, FindingCode, ValueRange};
use ndarray::{ArrayView1, ArrayView2, Axis};
use rayon::prelude::*;

use crate::cell::date;
use crate::wording::{Lines, quoted};

/// The deciles come from about this many rows, evenly spaced.
const SAMPLED_ROWS: usize = 1_000;

/// The median must change by this factor before it counts as another unit.
const SMALLEST_CHANGE_OF_UNIT: f64 = 5.0;

/// Crowding at one end counts when ordinary rows would show it less often than this.
const CHANCE_OF_CROWDING: f64 = 1e-3;

/// New dates are expected to pass the old ones, so only a date this many days away counts.
const FIFTY_YEARS: f64 = 50.0 * 365.25;

/// The range of each column of a matrix. A column with no value has none.
pub(super) fn measure(values: ArrayView2<f64>) -> Vec<Option<ValueRange>> {
    let mut lowest = vec![f64::INFINITY; values.ncols()];
    let mut highest = vec![f64::NEG_INFINITY; values.ncols()];
    for row in values.rows() {
        for ((&value, low), high) in row.iter().zip(&mut lowest).zip(&mut highest) {
            *low = low.min(value);
            *high = high.max(value);
        }
    }
    let range_of = |column: usize| {
        let min = lowest[column];
        let max = highest[column];
        let deciles = deciles(values.index_axis(Axis(1), column));
        (min <= max).then_some(ValueRange { min, max, deciles })
    };
    (0..values.ncols()).into_par_iter().map(range_of).collect()
}

fn deciles(cells: ArrayView1<f64>) -> Vec<f64> {
    // The offset within each stride varies, so that rows which repeat in a cycle are all sampled.
    let stride = cells.len().div_ceil(SAMPLED_ROWS).max(1);
    let sample = (0..cells.len() / stride).map(|step| cells[step * stride + step % stride]);
    let sizes = sorted_sizes(sample);
    let Some(last) = sizes.len().checked_sub(1) else {
        return Vec::new();
    };
    (0..=10)
        .map(|tenth| sizes[(last * tenth + 5) / 10])
        .collect()
}

/// The absolute values other than 0 and NaN. A change of unit multiplies these, and leaves the zeros alone.
fn sorted_sizes(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sizes: Vec<f64> = values.map(f64::abs).filter(|&size| size > 0.0).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    sizes
}

/// The finding that a column's new cells, from these lines, lie far from its training values.
pub(super) fn check(column: &Column, cells: ArrayView1<f64>, lines: &[usize]) -> Option<Finding> {
    let range = column.range()?;
    let new = NewCells { cells, lines };
    let evidence = if column.date_order().is_some() {
        new.outside(
            range,
            range.min - FIFTY_YEARS,
            range.max + FIFTY_YEARS,
            date::written,
        )
    } else if counts_time(range) {
        new.outside(range, range.min / 2.0, range.max * 2.0, written)
    } else {
        new.shifted(range)
            .or_else(|| new.rescaled(range))
            .or_else(|| new.extreme(range))
    };
    let message = format!(
        "column {} {}; check its unit and its codes for a missing value, and trust those predictions less",
        quoted(column.name()),
        evidence?
    );
    Some(Finding::new(FindingCode::OutOfRange, message).with_columns([column.name()]))
}

/// Whether the values look like years, `yyyymm`, `yyyymmdd` or Unix times, all of which move on by themselves.
fn counts_time(range: &ValueRange) -> bool {
    let lies_in = |low: f64, high: f64| low <= range.min && range.max <= high;
    let is_calendar = [1.0, 1e2, 1e4]
        .iter()
        .any(|scale| lies_in(1900.0 * scale, 2100.0 * scale));
    let is_unix_time = [1.0, 1e3]
        .iter()
        .any(|scale| lies_in(1e9 * scale, 2.5e9 * scale));
    is_calendar || is_unix_time
}

/// Each method gives the evidence for one way of lying far from a range, as the middle of a sentence.
struct NewCells<'a, 'b> {
    cells: ArrayView1<'a, f64>,
    lines: &'b [usize],
}

impl NewCells<'_, '_> {
    /// Most cells lie well outside the range.
    fn shifted(&self, range: &ValueRange) -> Option<String> {
        let present = self.cells.iter().filter(|cell| !cell.is_nan()).count();
        let margin = width(range) * if present >= 10 { 0.5 } else { 1.0 };
        let high = range.max + margin;
        let mut low = range.min - margin;
        if range.min > 0.0 {
            low = low.max(range.min / 4.0);
        }
        let outside = self.cells.iter().filter(|&&cell| cell < low || cell > high);
        if 2 * outside.count() <= present {
            return None;
        }
        self.outside(range, low, high, written)
    }

    /// The cells are several times smaller or larger than usual, and crowded at that end.
    fn rescaled(&self, range: &ValueRange) -> Option<String> {
        let sizes = sorted_sizes(self.cells.iter().copied());
        let median = *sizes.get(sizes.len() / 2)?;
        let usual = *range.deciles.get(5)?;
        // A tenth of the cells may lie anywhere.
        let stragglers = sizes.len() / 10;
        let (share, direction) = if median * SMALLEST_CHANGE_OF_UNIT <= usual {
            let top = sizes[sizes.len() - 1 - stragglers];
            (share_below(&range.deciles, top), "smaller")
        } else if median >= usual * SMALLEST_CHANGE_OF_UNIT {
            let bottom = sizes[stragglers];
            (
                1.0 - share_below(&range.deciles, bottom.next_down()),
                "larger",
            )
        } else {
            return None;
        };
        let chance = share.max(0.02).powf(sizes.len() as f64);
        if share > 0.4 || chance > CHANCE_OF_CROWDING {
            return None;
        }
        Some(format!(
            "is far {direction} than in training: its typical size is {}, and was {}",
            written(median),
            written(usual)
        ))
    }

    /// Some cell lies very far outside the range. A column with a long tail is given more room.
    fn extreme(&self, range: &ValueRange) -> Option<String> {
        let largest = range.max.abs().max(range.min.abs());
        let tail = range.deciles.get(9).map_or(1.0, |ninth| largest / ninth);
        let margin = 3.0 * width(range) * tail;
        self.outside(range, range.min - margin, range.max + margin, written)
    }

    /// Some cell lies below `low` or above `high`.
    fn outside(
        &self,
        range: &ValueRange,
        low: f64,
        high: f64,
        show: fn(f64) -> String,
    ) -> Option<String> {
        let is_outside = |&row: &usize| self.cells[row] < low || self.cells[row] > high;
        let rows = (0..self.cells.len()).filter(is_outside);
        let example = self.cells[rows.clone().next()?];
        let lines: Lines = rows.map(|row| self.lines[row]).collect();
        Some(format!(
            "ran from {} to {} in training, and lies far outside that on {lines}, starting with {}",
            show(range.min),
            show(range.max),
            show(example)
        ))
    }
}

/// A constant column has no width, so its size stands in.
fn width(range: &ValueRange) -> f64 {
    if range.max > range.min {
        range.max - range.min
    } else {
        range.max.abs().max(1.0)
    }
}

/// The share of training sizes up to `size`, interpolated between the deciles.
fn share_below(deciles: &[f64], size: f64) -> f64 {
    let above = deciles.partition_point(|&decile| decile <= size);
    if above == 0 {
        return 0.0;
    }
    let Some(high) = deciles.get(above) else {
        return 1.0;
    };
    let low = deciles[above - 1];
    ((above - 1) as f64 + (size - low) / (high - low)) / 10.0
}

/// A value to six significant digits.
fn written(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-5..1e15).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
