//! Rows that list only their stored cells, and their products with dense vectors.

use super::prefetch::prefetch;

/// One row's stored cells. Their columns ascend.
#[derive(Debug, Clone, Copy)]
pub struct SparseRow<'a> {
    /// The column of each cell.
    pub columns: &'a [u32],
    /// The value of each cell.
    pub values: &'a [f64],
}

impl<'a> From<(&'a [u32], &'a [f64])> for SparseRow<'a> {
    #[inline]
    fn from((columns, values): (&'a [u32], &'a [f64])) -> Self {
        Self { columns, values }
    }
}

impl SparseRow<'_> {
    /// Pairs of a column and its value.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (usize, f64)> {
        let columns = self.columns.iter().map(|&column| column as usize);
        columns.zip(self.values.iter().copied())
    }

    /// The dot product with a dense vector.
    pub fn dot(self, vector: &[f64]) -> f64 {
        let (column_fours, other_columns) = self.columns.as_chunks::<4>();
        let (value_fours, other_values) = self.values.as_chunks::<4>();
        // Four running sums, so that no addition waits for the one before it.
        let mut sums = [0.0; 4];
        for (columns, values) in column_fours.iter().zip(value_fours) {
            for at in 0..4 {
                sums[at] += values[at] * vector[columns[at] as usize];
            }
        }
        let mut total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        for (&column, value) in other_columns.iter().zip(other_values) {
            total += value * vector[column as usize];
        }
        total
    }

    /// Adds `factor` times this row to a dense vector.
    pub fn add_to(self, vector: &mut [f64], factor: f64) {
        for (column, value) in self.cells() {
            vector[column] += factor * value;
        }
    }

    /// Hints that this row will soon be read. It pays where rows are visited in a random order.
    pub fn prefetch(self) {
        prefetch(self.columns);
        prefetch(self.values);
    }
}

/// Consecutive rows of a matrix in compressed sparse rows.
#[derive(Debug, Clone, Copy)]
pub struct SparseTile<'a> {
    /// Where each row starts among the whole matrix's cells, and then where the last one ends.
    pub row_starts: &'a [usize],
    /// The column of each of the whole matrix's cells.
    pub columns: &'a [u32],
    /// The value of each of them.
    pub values: &'a [f64],
    /// The length that a row would have in a dense tile.
    pub stride: usize,
}

impl<'a> SparseTile<'a> {
    pub(super) fn rows(self) -> impl ExactSizeIterator<Item = SparseRow<'a>> {
        self.row_starts.windows(2).map(move |ends| SparseRow {
            columns: &self.columns[ends[0]..ends[1]],
            values: &self.values[ends[0]..ends[1]],
        })
    }

    /// Whether so many cells are stored that a product of matrices is quicker on a dense copy.
    pub(super) fn is_crowded(self) -> bool {
        let n_rows = self.row_starts.len() - 1;
        let n_stored = self.row_starts[n_rows] - self.row_starts[0];
        4 * n_stored > n_rows * self.stride
    }

    /// Adds weight · row · rowᵀ for each row, to the lower triangle of a square of side `stride`.
    pub(super) fn add_outer_products(self, weights: &[f64], sums: &mut [f64]) {
        for (row, &weight) in self.rows().zip(weights) {
            if weight == 0.0 {
                continue;
            }
            for (at, (column, value)) in row.cells().enumerate() {
                let so_far = SparseRow::from((&row.columns[..=at], &row.values[..=at]));
                so_far.add_to(&mut sums[column * self.stride..], weight * value);
            }
        }
    }
}
