//! Turns each cell into one byte, its bin, so that a split has at most 255 places to try however many rows there are.

use std::array;
use std::hint::select_unpredictable;

use aula_base::ndarray::{ArrayView1, ArrayView2};
use aula_base::{Error, Features, Result, Schema, check};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::draws::Draws;
use crate::growing::CELLS_PER_WORD;

/// The bin of a missing cell.
pub(crate) const MISSING: u8 = 0;
/// The most bins of one feature, apart from that of its missing cells.
pub(crate) const MOST_BINS: usize = 255;
/// The bin of every level that has none of its own, such as one that training never saw.
const OTHER_LEVELS: u8 = 1;
const LEVELS_PER_FEATURE: usize = MOST_BINS - 1;

/// A binned column. A category with many levels becomes several features, each with bins for some of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Feature {
    pub column: usize,
    bins: Bins,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Bins {
    /// Bin i + 1 holds the numbers that are above i of these rising thresholds.
    Thresholds(Vec<f64>),
    /// Bin i + 2 holds the i-th of these rising level codes.
    Levels(Vec<u32>),
}

impl Feature {
    /// The number of bins, with that of the missing cells.
    pub fn n_bins(&self) -> usize {
        match &self.bins {
            Bins::Thresholds(thresholds) => thresholds.len() + 2,
            Bins::Levels(levels) => levels.len() + 2,
        }
    }

    pub fn is_category(&self) -> bool {
        matches!(self.bins, Bins::Levels(_))
    }

    /// Writes the bin of each of the column's cells in `rows`.
    fn bin(&self, cells: ArrayView1<'_, f64>, rows: &[usize], bins: &mut [u8]) {
        match &self.bins {
            Bins::Thresholds(thresholds) => bin_numbers(thresholds, cells, rows, bins),
            Bins::Levels(levels) => {
                for (bin, &row) in bins.iter_mut().zip(rows) {
                    *bin = match levels.binary_search(&(cells[row] as u32)) {
                        _ if cells[row].is_nan() => MISSING,
                        Ok(position) => position as u8 + 2,
                        Err(_) => OTHER_LEVELS,
                    };
                }
            }
        }
    }

    fn is_valid(&self, schema: &Schema) -> bool {
        let Some(column) = schema.columns().get(self.column) else {
            return false;
        };
        let are_rising = match &self.bins {
            Bins::Thresholds(thresholds) => {
                thresholds.is_sorted_by(|a, b| a < b)
                    && thresholds.iter().all(|cut| cut.is_finite())
            }
            Bins::Levels(levels) => levels.is_sorted_by(|a, b| a < b),
        };
        are_rising
            && self.n_bins() <= MOST_BINS + 1
            && self.is_category() == column.levels().is_some()
    }
}

/// A binary search for several cells in step, so that their waits overlap.
fn bin_numbers(thresholds: &[f64], cells: ArrayView1<'_, f64>, rows: &[usize], bins: &mut [u8]) {
    const IN_STEP: usize = 8;
    // Entry i is what a cell must pass to be in bin i or later. A missing cell passes nothing.
    let mut floors = [f64::INFINITY; MOST_BINS + 1];
    floors[1] = f64::NEG_INFINITY;
    floors[2..][..thresholds.len()].copy_from_slice(thresholds);
    let n_steps = (thresholds.len() + 1).ilog2() + 1;
    for (rows, bins) in rows.chunks(IN_STEP).zip(bins.as_chunks_mut::<IN_STEP>().0) {
        let values: [f64; IN_STEP] =
            array::from_fn(|at| rows.get(at).map_or(f64::NAN, |&row| cells[row]));
        let mut found = [usize::from(MISSING); IN_STEP];
        for step in (0..n_steps).rev() {
            for (bin, &value) in found.iter_mut().zip(&values) {
                let later = *bin | 1 << step;
                *bin = select_unpredictable(value > floors[usize::from(later as u8)], later, *bin);
            }
        }
        *bins = found.map(|bin| bin as u8);
    }
}

/// The matrix of some features, unless a cell is infinite or a text. Missing cells and categories are welcome.
pub(crate) fn checked_values(features: &Features) -> Result<ArrayView2<'_, f64>> {
    features.require_no_texts()?;
    let values = features.try_values()?;
    if features.is_finite() || !values.fold(false, |any, cell| any | cell.is_infinite()) {
        return Ok(values);
    }
    let infinite = values.indexed_iter().find(|(_, cell)| cell.is_infinite());
    infinite.map_or(Ok(values), |((row, column), &value)| {
        let name = features.schema().columns()[column].name();
        Err(Error::NotFinite {
            what: format!("column `{name}`"),
            row,
            value,
        })
    })
}

/// The rows that training can use: those that have any weight.
pub(crate) struct Table<'a> {
    pub schema: &'a Schema,
    pub values: ArrayView2<'a, f64>,
    pub rows: Vec<usize>,
    /// One for each of `rows`.
    pub weights: Vec<f64>,
}

/// The bins of every column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Binning {
    pub features: Vec<Feature>,
}

impl Binning {
    /// Gives each column of numbers at most `max_bins` bins.
    pub fn fit(table: &Table<'_>, max_bins: usize) -> Self {
        let sample = quantile_sample(table.rows.len());
        let features_of = |column: usize| {
            let all_bins = match table.schema.columns()[column].levels() {
                Some(levels) => level_bins(table, column, levels.len()),
                None => {
                    let distinct = distinct_values(table, column, &sample);
                    vec![Bins::Thresholds(thresholds(&distinct, max_bins))]
                }
            };
            all_bins
                .into_iter()
                .map(move |bins| Feature { column, bins })
        };
        let columns = (0..table.schema.n_columns()).into_par_iter();
        Self {
            features: columns.flat_map_iter(features_of).collect(),
        }
    }

    /// The bins of some rows.
    pub fn apply(&self, values: ArrayView2<'_, f64>, rows: &[usize]) -> BinnedRows {
        // The cells of this many rows stay in the cache while each feature passes over them.
        const ROWS_AT_A_TIME: usize = 256;
        let stride = rows.len().next_multiple_of(BinnedRows::ROWS_PER_VECTOR);
        let mut cells = vec![MISSING; stride * self.features.len()];
        for (part, rows) in rows.chunks(ROWS_AT_A_TIME).enumerate() {
            for (feature, bins) in self.features.iter().zip(cells.chunks_exact_mut(stride)) {
                feature.bin(
                    values.column(feature.column),
                    rows,
                    &mut bins[part * ROWS_AT_A_TIME..],
                );
            }
        }
        BinnedRows {
            n_rows: rows.len(),
            stride,
            cells,
        }
    }

    pub fn validate(&self, schema: &Schema) -> Result<()> {
        check::consistent(
            self.features.iter().all(|feature| feature.is_valid(schema)),
            "the bins",
        )
    }
}

/// The bins of some rows, one feature after another.
pub(crate) struct BinnedRows {
    pub n_rows: usize,
    /// The rows, with the padding that fills the last vector.
    pub stride: usize,
    cells: Vec<u8>,
}

impl BinnedRows {
    pub const ROWS_PER_VECTOR: usize = 32;

    /// One feature's bins, with their padding.
    pub fn feature(&self, feature: usize) -> &[u8] {
        &self.cells[feature * self.stride..][..self.stride]
    }

    pub fn n_features(&self) -> usize {
        self.cells.len() / self.stride
    }

    /// The same bins, one row after another, with a word of spare cells at the end.
    pub fn by_row(&self) -> Vec<u8> {
        let n_features = self.n_features();
        let mut by_row = vec![MISSING; self.n_rows * n_features + CELLS_PER_WORD];
        for feature in 0..n_features {
            for (row, &bin) in by_row[..self.n_rows * n_features]
                .chunks_exact_mut(n_features)
                .zip(self.feature(feature))
            {
                row[feature] = bin;
            }
        }
        by_row
    }
}

/// The positions that the quantiles are taken from: all of them, or one from each of many equal stretches.
fn quantile_sample(n_rows: usize) -> Vec<usize> {
    const LARGEST_SAMPLE: usize = 100_000;
    let size = n_rows.min(LARGEST_SAMPLE);
    let start = |stretch: usize| (stretch as u64 * n_rows as u64 / size as u64) as usize;
    let mut draws = Draws::new(0);
    (0..size)
        .map(|stretch| start(stretch) + draws.below(start(stretch + 1) - start(stretch)))
        .collect()
}

#[derive(Debug, Clone, Copy)]
struct Weighted {
    value: f64,
    weight: f64,
}

/// A column's values in rising order, each once and with its total weight.
fn distinct_values(table: &Table<'_>, column: usize, sample: &[usize]) -> Vec<Weighted> {
    let cells = table.values.column(column);
    let mut values: Vec<Weighted> = sample
        .iter()
        .map(|&at| Weighted {
            value: cells[table.rows[at]],
            weight: table.weights[at],
        })
        .collect();
    values.retain(|cell| !cell.value.is_nan());
    values.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
    values.dedup_by(|next, kept| {
        let is_repeat = next.value == kept.value;
        if is_repeat {
            kept.weight += next.weight;
        }
        is_repeat
    });
    values
}

/// Cuts the values into bins of about equal weight. A value that would fill a bin alone gets one.
fn thresholds(distinct: &[Weighted], max_bins: usize) -> Vec<f64> {
    let between = |pair: &[Weighted]| {
        // Between neighbouring floats the midpoint can round up to the higher one.
        let midpoint = pair[0].value.midpoint(pair[1].value);
        if midpoint < pair[1].value {
            midpoint
        } else {
            pair[0].value
        }
    };
    if distinct.len() <= max_bins {
        return distinct.windows(2).map(between).collect();
    }
    let full_bin = distinct.iter().map(|cell| cell.weight).sum::<f64>() / max_bins as f64;
    let is_common = |cell: &Weighted| cell.weight >= full_bin;
    let mut common_left = distinct.iter().filter(|cell| is_common(cell)).count();
    let mut rare_weight_left: f64 = distinct
        .iter()
        .filter(|cell| !is_common(cell))
        .map(|cell| cell.weight)
        .sum();

    let mut thresholds = Vec::new();
    let mut in_bin = 0.0;
    for pair in distinct.windows(2) {
        let bins_left = max_bins - thresholds.len();
        if bins_left == 1 {
            break;
        }
        let fair_share = rare_weight_left / bins_left.saturating_sub(common_left).max(1) as f64;
        if is_common(&pair[0]) {
            common_left -= 1;
        } else {
            in_bin += pair[0].weight;
        }
        if is_common(&pair[0]) || is_common(&pair[1]) || in_bin >= fair_share {
            thresholds.push(between(pair));
            rare_weight_left -= in_bin;
            in_bin = 0.0;
        }
    }
    thresholds
}

/// Gives the commonest levels a bin each, in as many features as that takes.
fn level_bins(table: &Table<'_>, column: usize, n_levels: usize) -> Vec<Bins> {
    const MOST_FEATURES: usize = 16;
    // Past the first feature, a level this rare would cost more time than it can teach.
    const LEAST_WEIGHT: f64 = 4.0;
    let cells = table.values.column(column);
    let mut totals = vec![0.0; n_levels];
    for (&row, weight) in table.rows.iter().zip(&table.weights) {
        if !cells[row].is_nan() {
            totals[cells[row] as usize] += weight;
        }
    }
    let total = |level: u32| totals[level as usize];
    let mut levels: Vec<u32> = (0..n_levels as u32)
        .filter(|&level| total(level) > 0.0)
        .collect();
    levels.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    let n_common = levels.partition_point(|&level| total(level) >= LEAST_WEIGHT);
    levels.truncate(n_common.clamp(LEVELS_PER_FEATURE, MOST_FEATURES * LEVELS_PER_FEATURE));

    let mut features = Vec::new();
    for group in levels.chunks_mut(LEVELS_PER_FEATURE) {
        group.sort_unstable();
        features.push(Bins::Levels(group.to_vec()));
    }
    features
}
