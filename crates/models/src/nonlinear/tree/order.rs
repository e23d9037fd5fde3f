//! Gives a growing tree the rows of a node in the order of any column.

use std::ops::Range;

use ndarray::{ArrayView1, ArrayView2};
use rayon::prelude::*;

/// One column, sorted once for all the trees.
pub(super) struct SortedColumn {
    /// The rows in rising order of value.
    rows: Vec<u32>,
    /// For each row, how many distinct values are below its own.
    pub ranks: Vec<u32>,
}

impl SortedColumn {
    pub fn new(column: ArrayView1<'_, f64>) -> Self {
        let (cells, ranks) = sort(column);
        Self {
            rows: cells.into_iter().map(|(_, row)| row).collect(),
            ranks,
        }
    }
}

/// One column, ranked once for all the trees.
pub(super) struct RankedColumn {
    /// The distinct values, in rising order.
    pub values: Vec<f64>,
    /// For each row, the position of its value among those.
    pub ranks: Vec<u32>,
}

impl RankedColumn {
    pub fn new(column: ArrayView1<'_, f64>) -> Self {
        let (cells, ranks) = sort(column);
        Self {
            values: cells
                .chunk_by(|a, b| a.0 == b.0)
                .map(|tied| tied[0].0)
                .collect(),
            ranks,
        }
    }
}

/// A column's values in rising order with their rows, and each row's rank.
fn sort(column: ArrayView1<'_, f64>) -> (Vec<(f64, u32)>, Vec<u32>) {
    // Adding 0 turns −0 into 0.
    let mut cells: Vec<(f64, u32)> = column.iter().map(|value| value + 0.0).zip(0..).collect();
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![0; cells.len()];
    for (tied, rank) in cells.chunk_by(|a, b| a.0 == b.0).zip(0..) {
        tied.iter().for_each(|&(_, row)| ranks[row as usize] = rank);
    }
    (cells, ranks)
}

pub(super) fn each_column<Column: Send>(
    values: ArrayView2<'_, f64>,
    prepare: fn(ArrayView1<'_, f64>) -> Column,
) -> Vec<Column> {
    const CELLS_PER_JOB: usize = 1 << 13;
    (0..values.ncols())
        .into_par_iter()
        .with_min_len(CELLS_PER_JOB.div_ceil(values.nrows()))
        .map(|column| prepare(values.column(column)))
        .collect()
}

/// The rows of one tree, arranged so that each node owns a range of them.
///
/// If a split looks at a fair share of the columns, every column's order is kept and partitioned at each split. If it looks
/// at only a few, it is cheaper to keep one list and sort it on demand.
pub(super) struct NodeRows<'a> {
    columns: &'a [SortedColumn],
    /// One list for each column, or just one.
    lists: Vec<Vec<u32>>,
    goes_left: Vec<bool>,
    keys: Vec<u64>,
    spare: Vec<u32>,
}

impl<'a> NodeRows<'a> {
    pub fn new(columns: &'a [SortedColumn], columns_per_split: usize) -> Self {
        // Sorting a node's rows costs about as much as partitioning this many lists.
        const LISTS_PER_SORT: usize = 12;
        let n_lists = if columns.len() <= LISTS_PER_SORT * columns_per_split {
            columns.len()
        } else {
            1
        };
        let n_rows = columns[0].rows.len();
        Self {
            columns,
            lists: columns[..n_lists]
                .iter()
                .map(|column| column.rows.clone())
                .collect(),
            goes_left: vec![false; n_rows],
            keys: Vec::new(),
            spare: vec![0; n_rows],
        }
    }

    pub fn of(&self, node: Range<usize>) -> &[u32] {
        &self.lists[0][node]
    }

    pub fn sorted_by(&mut self, column: usize, node: Range<usize>) -> &[u32] {
        if column < self.lists.len() {
            return &self.lists[column][node];
        }
        let ranks = &self.columns[column].ranks;
        self.keys.clear();
        self.keys.extend(
            self.lists[0][node]
                .iter()
                .map(|&row| u64::from(ranks[row as usize]) << 32 | u64::from(row)),
        );
        self.keys.sort_unstable();
        for (row, &key) in self.spare.iter_mut().zip(&self.keys) {
            *row = key as u32;
        }
        &self.spare[..self.keys.len()]
    }

    /// Moves the node's rows whose rank in `column` is at most `rank` to its front, and keeps each side's order.
    pub fn partition(&mut self, node: Range<usize>, column: usize, rank: u32) {
        let ranks = &self.columns[column].ranks;
        let goes_left = &mut self.goes_left[..];
        let spare = &mut self.spare[..];
        for &row in &self.lists[0][node.clone()] {
            goes_left[row as usize] = ranks[row as usize] <= rank;
        }
        for list in &mut self.lists {
            let rows = &mut list[node.clone()];
            let mut n_left = 0;
            // Each row is written to both sides and counted on one, since a branch here could not be predicted.
            for at in 0..rows.len() {
                let row = rows[at];
                rows[n_left] = row;
                spare[at - n_left] = row;
                n_left += usize::from(goes_left[row as usize]);
            }
            let n_right = rows.len() - n_left;
            rows[n_left..].copy_from_slice(&spare[..n_right]);
        }
    }
}
