//! Binned training rows, in blocks that threads can work on apart.

use std::sync::Arc;

use rayon::prelude::*;

use crate::binning::{BinnedRows, Binning, Table};

/// A row's position within its block.
pub(crate) type Row = u16;

pub(crate) struct Block {
    /// A split reads one feature of many rows.
    pub bins: BinnedRows,
    /// A histogram reads many features of each row, so the bins are kept in that order too.
    pub bins_by_row: Vec<u8>,
    /// Scaled quantities, or positions among the trained classes.
    pub targets: Vec<f64>,
    /// Blocks whose weights are all 1 share them.
    pub weights: Arc<[f64]>,
}

impl Block {
    /// The blocks depend on the rows alone, so that sums over them come out the same at any thread count.
    pub fn all(binning: &Binning, table: &Table<'_>, targets: &[f64]) -> Vec<Self> {
        const MOST_ROWS: usize = 1 << 14;
        let n_rows = table.rows.len();
        let n_blocks = if n_rows <= MOST_ROWS / 2 {
            1
        } else {
            n_rows.div_ceil(MOST_ROWS).next_multiple_of(2)
        };
        let size = n_rows.div_ceil(n_blocks);
        let ones: Arc<[f64]> = vec![1.0; size].into();
        let block = |number: usize| {
            let part = number * size..n_rows.min((number + 1) * size);
            let bins = binning.apply(table.values, &table.rows[part.clone()]);
            let weights = &table.weights[part.clone()];
            Self {
                bins_by_row: bins.by_row(),
                bins,
                targets: targets[part].to_vec(),
                weights: if *weights == *ones {
                    ones.clone()
                } else {
                    weights.into()
                },
            }
        };
        (0..n_rows.div_ceil(size))
            .into_par_iter()
            .map(block)
            .collect()
    }

    pub fn n_rows(&self) -> usize {
        self.weights.len()
    }
}

/// What the trees so far say about a block's rows, for one output: the quantity, or one class.
#[derive(Debug, Clone)]
pub(crate) struct Output {
    pub scores: Vec<f64>,
    /// The first derivative of each row's loss by its score, before weighting.
    pub gradients: Vec<f32>,
    /// The second derivative.
    pub hessians: Vec<f32>,
}

/// A block in the course of one fit.
pub(crate) struct ScoredBlock<'a> {
    pub block: &'a Block,
    pub outputs: Vec<Output>,
}

impl<'a> ScoredBlock<'a> {
    pub fn new(block: &'a Block, initial_scores: &[f64]) -> Self {
        let output = |&score: &f64| Output {
            scores: vec![score; block.n_rows()],
            gradients: vec![0.0; block.n_rows()],
            hessians: vec![1.0; block.n_rows()],
        };
        Self {
            block,
            outputs: initial_scores.iter().map(output).collect(),
        }
    }
}
