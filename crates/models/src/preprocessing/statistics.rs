//! Weighted summaries of the training rows' columns.

use aula_base::{Error, Features, Result, SparseMatrix, TrainingRows};

use crate::design::{Moments, RowWeights};

pub(super) fn weights_of<'a>(rows: &TrainingRows<'a>) -> Result<RowWeights<'a>> {
    match rows.features().n_rows() {
        0 => Err(Error::NoRows),
        n_rows => Ok(RowWeights::new(rows.weights(), n_rows)),
    }
}

/// The total weight of each level of a column of categories.
pub(super) fn level_totals(rows: &TrainingRows<'_>, column: usize, n_levels: usize) -> Vec<f64> {
    let mut totals = vec![0.0; n_levels];
    for (row, code) in rows.features().cells_of(column).iter().enumerate() {
        if !code.is_nan() {
            totals[*code as usize] += rows.weight(row);
        }
    }
    totals
}

/// A column's cells in the rows that have some weight, each with that weight. Missing cells are left out.
///
/// An infinite cell is an error.
pub(super) fn known_cells(rows: &TrainingRows<'_>, column: usize) -> Result<Vec<(f64, f64)>> {
    let features = rows.features();
    let mut known = Vec::new();
    for (row, &value) in features.cells_of(column).iter().enumerate() {
        refuse_infinite(features, column, row, value)?;
        if !value.is_nan() && rows.weight(row) > 0.0 {
            known.push((value, rows.weight(row)));
        }
    }
    Ok(known)
}

/// Lets a missing cell pass, and refuses an infinite one.
#[inline]
pub(super) fn refuse_infinite(
    features: &Features,
    column: usize,
    row: usize,
    value: f64,
) -> Result<()> {
    if !value.is_infinite() {
        return Ok(());
    }
    let name = features.schema().columns()[column].name();
    Err(Error::NotFinite {
        what: format!("column `{name}`"),
        row,
        value,
    })
}

/// Each column's mean and standard deviation, in either layout and at any magnitude. The cells must be finite.
pub(super) fn column_moments(features: &Features, weights: &RowWeights<'_>) -> Result<Moments> {
    // Below this, the squares that gave a deviation may have lost digits to underflow.
    const SMALLEST_TRUSTED: f64 = 1e-140;
    if let Some(matrix) = features.sparse() {
        return Ok(sparse_moments(matrix, weights));
    }
    // The quick pass takes its units from a sample of rows, which can miss a few tiny or huge cells.
    let mut moments = Moments::of(features, weights);
    let is_trusted = |deviation: f64| deviation.is_finite() && deviation >= SMALLEST_TRUSTED;
    let doubtful: Vec<usize> = (0..features.n_columns())
        .filter(|&column| !is_trusted(moments.deviations[column]))
        .collect();
    if doubtful.is_empty() {
        return Ok(moments);
    }
    let cells = SparseMatrix::from_dense(features.select_columns(&doubtful)?.values());
    let careful = sparse_moments(&cells, weights);
    for (position, &column) in doubtful.iter().enumerate() {
        moments.means[column] = careful.means[position];
        moments.deviations[column] = careful.deviations[position];
    }
    Ok(moments)
}

/// Sums over one column's stored cells, in units of its largest cell and measured from a centre.
#[derive(Clone, Default)]
struct ColumnSums {
    weight: f64,
    differences: f64,
    squares: f64,
}

impl ColumnSums {
    fn add(&mut self, difference: f64, weight: f64) {
        self.weight += weight;
        self.differences += weight * difference;
        self.squares += weight * difference * difference;
    }
}

/// Works in units of each column's largest cell, so that no square overflows or underflows.
fn sparse_moments(matrix: &SparseMatrix, weights: &RowWeights<'_>) -> Moments {
    let rows: Vec<usize> = (0..matrix.n_rows())
        .filter(|&row| weights.of_row(row) > 0.0)
        .collect();
    // Added in the same order as a column's weights, so that a column with no zero leaves exactly 0 for its zeros.
    let total: f64 = rows.iter().map(|&row| weights.of_row(row)).sum();

    let mut units = vec![f64::MIN_POSITIVE; matrix.n_columns()];
    for (column, value) in rows.iter().flat_map(|&row| matrix.cells(row)) {
        units[column] = units[column].max(value.abs());
    }
    let sums_around = |centres: &[f64]| {
        let mut sums = vec![ColumnSums::default(); matrix.n_columns()];
        for &row in &rows {
            for (column, value) in matrix.cells(row) {
                let difference = value / units[column] - centres[column];
                sums[column].add(difference, weights.of_row(row));
            }
        }
        for (sum, centre) in sums.iter_mut().zip(centres) {
            let weight_of_zeros = total - sum.weight;
            sum.add(-centre, weight_of_zeros);
        }
        sums
    };
    let around_zero = sums_around(&vec![0.0; matrix.n_columns()]);
    let centres: Vec<f64> = around_zero
        .iter()
        .map(|sum| sum.differences / total)
        .collect();

    let mut means = Vec::new();
    let mut deviations = Vec::new();
    for (column, sum) in sums_around(&centres).iter().enumerate() {
        let shift = sum.differences / total;
        let variance = (sum.squares / total - shift * shift).max(0.0);
        means.push((centres[column] + shift) * units[column]);
        deviations.push(variance.sqrt() * units[column]);
    }
    Moments { means, deviations }
}

/// One column's values in ascending order, for taking quantiles. A row counts as many times as its weight.
pub(super) struct SortedCells {
    values: Vec<f64>,
    /// The weight of each value and of all those before it.
    running_weights: Vec<f64>,
}

impl SortedCells {
    /// `None` if the column has no value.
    pub fn of(rows: &TrainingRows<'_>, column: usize) -> Result<Option<Self>> {
        let mut known = known_cells(rows, column)?;
        if known.is_empty() {
            return Ok(None);
        }
        known.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // A quantile interpolates between whole rows, so the lightest row must count as one at least.
        let lightest = known.iter().map(|cell| cell.1).fold(1.0, f64::min);
        let mut running_weights = Vec::with_capacity(known.len());
        let mut total = 0.0;
        for (_, weight) in &known {
            total += weight / lightest;
            running_weights.push(total);
        }
        Ok(Some(Self {
            values: known.into_iter().map(|(value, _)| value).collect(),
            running_weights,
        }))
    }

    pub fn n_distinct(&self) -> usize {
        self.values.chunk_by(|a, b| a == b).count()
    }

    /// The quantile at `share`, from 0 to 1, interpolated as NumPy does by default.
    pub fn quantile(&self, share: f64) -> f64 {
        let total = self.running_weights[self.values.len() - 1];
        let rank = share * (total - 1.0);
        let below = self.value_at(rank.floor());
        let above = self.value_at(rank.ceil());
        if below == above {
            return below;
        }
        below * (1.0 - rank.fract()) + above * rank.fract()
    }

    /// The value that has `rank` rows before it.
    fn value_at(&self, rank: f64) -> f64 {
        let position = self.running_weights.partition_point(|&upto| upto <= rank);
        self.values[position.min(self.values.len() - 1)]
    }
}
