//! A design's rows, and the passes over them.

use std::ops::Range;
use std::sync::Arc;

use aula_base::{Features, SparseMatrix};
use aula_numeric::simd::{Buffer, Tile};
use rayon::prelude::*;

use super::scaling::Scaling;
use super::sparse;
use super::weights::TILE_ROWS;

const TILE_CELLS: usize = 2048;
/// The fewest cells that are worth a thread of their own.
const CELLS_PER_SEGMENT: usize = 1 << 17;
pub(super) const MOST_SEGMENTS: usize = 32;

pub(crate) struct Design {
    source: Source,
    scaling: Arc<Scaling>,
    n_rows: usize,
}

enum Source {
    Matrix(Features),
    /// Rows that are standardised already.
    Packed(Buffer),
    /// The same, for sparse features.
    Sparse(SparseMatrix),
}

/// Adds a tile, which holds these rows, to a sweep's state.
type Visit<'a, State> = dyn Fn(&mut State, Tile<'_>, Range<usize>) + Sync + 'a;

impl Design {
    pub fn new(features: &Features, scaling: Scaling) -> Self {
        let source = match features.sparse() {
            Some(matrix) => Source::Sparse(sparse::standardised(matrix, &scaling)),
            None => Source::Matrix(features.clone()),
        };
        Self {
            source,
            scaling: Arc::new(scaling),
            n_rows: features.n_rows(),
        }
    }

    /// Standardises a small matrix once, for a solver that will make many passes.
    pub fn packed_if_small(mut self) -> Self {
        if let Source::Matrix(features) = &self.source
            && self.n_rows * self.stride() <= CELLS_PER_SEGMENT
        {
            let mut cells = Buffer::zeros(self.n_rows * self.stride());
            self.scaling
                .standardiser()
                .fill(features.values(), 0, &mut cells);
            self.source = Source::Packed(cells);
        }
        self
    }

    /// A standardised copy of some rows.
    pub fn subset(&self, rows: &[usize]) -> Design {
        let stride = self.stride();
        let source = match &self.source {
            Source::Matrix(features) => self.pack(rows, &|row, target| {
                let standardiser = self.scaling.standardiser();
                standardiser.fill(features.values(), row, target);
            }),
            Source::Packed(all) => self.pack(rows, &|row, target| {
                target.copy_from_slice(&all[row * stride..][..stride]);
            }),
            Source::Sparse(matrix) => Source::Sparse(sparse::scaled_rows(
                matrix,
                rows.iter().map(|&row| (row, 1.0)),
            )),
        };
        Design {
            source,
            scaling: self.scaling.clone(),
            n_rows: rows.len(),
        }
    }

    fn pack(&self, rows: &[usize], copy_row: &(dyn Fn(usize, &mut [f64]) + Sync)) -> Source {
        let stride = self.stride();
        let mut cells = Buffer::zeros(rows.len() * stride);
        cells
            .par_chunks_mut(stride)
            .zip(rows)
            .with_min_len(CELLS_PER_SEGMENT.div_ceil(stride))
            .for_each(|(target, &row)| copy_row(row, target));
        Source::Packed(cells)
    }

    /// The design's own cells, if it is sparse.
    pub fn sparse(&self) -> Option<&SparseMatrix> {
        match &self.source {
            Source::Sparse(matrix) => Some(matrix),
            Source::Matrix(_) | Source::Packed(_) => None,
        }
    }

    /// Whether it is sparse, with too many columns for a solver to store a square matrix of them.
    pub fn is_wide(&self) -> bool {
        self.sparse().is_some() && sparse::has_many_columns(&self.scaling)
    }

    /// About how many passes it costs to make a Gram matrix and factorise it.
    pub fn gram_passes(&self) -> usize {
        let Some(matrix) = self.sparse() else {
            return 1 + self.width() / 30;
        };
        let cells_in_a_row = matrix.n_stored() / self.n_rows.max(1);
        let of_factorising = self.width().saturating_pow(3) / 40 / (matrix.n_stored() + 1);
        1 + cells_in_a_row / 8 + of_factorising
    }

    pub fn scaling(&self) -> &Scaling {
        &self.scaling
    }

    pub fn n_rows(&self) -> usize {
        self.n_rows
    }

    /// The number of coefficients: one for each feature, after any intercept.
    pub fn width(&self) -> usize {
        self.scaling.width()
    }

    /// The length of a tile's row: the width and its padding.
    pub fn stride(&self) -> usize {
        self.scaling.standardiser().stride()
    }

    /// Coefficients padded like a tile's row.
    pub fn padded(&self, coefficients: &[f64]) -> Buffer {
        let mut padded = Buffer::zeros(self.stride());
        padded[..coefficients.len()].copy_from_slice(coefficients);
        padded
    }

    /// One pass over the rows, in parallel. Returns each segment's state, in the rows' order.
    pub fn sweep<State: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, Tile<'_>, Range<usize>) + Sync,
    ) -> Vec<State> {
        self.sweep_segments(self.segments(1, MOST_SEGMENTS), &start, &visit)
    }

    /// A [`sweep`](Self::sweep) whose state is a square matrix: more work a row, and fewer copies of the state.
    pub fn sweep_squares<State: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, Tile<'_>, Range<usize>) + Sync,
    ) -> Vec<State> {
        const MOST_STATE_CELLS: usize = 1 << 22;
        let fewest = if self.is_wide() { 1 } else { 2 };
        let most = (MOST_STATE_CELLS / self.stride().pow(2)).clamp(fewest, MOST_SEGMENTS);
        self.sweep_segments(self.segments(1 + self.stride() / 32, most), &start, &visit)
    }

    /// It takes `dyn` functions, so that rayon's code is compiled once for each kind of state, not for each caller.
    fn sweep_segments<State: Send>(
        &self,
        segments: Vec<Range<usize>>,
        start: &(dyn Fn() -> State + Sync),
        visit: &Visit<State>,
    ) -> Vec<State> {
        let fold = |segment| {
            let mut state = start();
            self.for_each_tile(segment, &mut |tile, rows| visit(&mut state, tile, rows));
            state
        };
        segments.into_par_iter().map(fold).collect()
    }

    /// Shares out the rows by their number alone, so that the thread count cannot change a sum.
    pub(super) fn segments(&self, work_per_cell: usize, most: usize) -> Vec<Range<usize>> {
        let (cells, most) = match self.sparse() {
            // A stored cell costs as much as several dense ones, and each segment has sums as long as a dense row.
            Some(matrix) => {
                let most = most.min((matrix.n_stored() / self.stride() / 10).max(2));
                (4 * matrix.n_stored(), most)
            }
            None => (self.n_rows * self.stride(), most),
        };
        let worthwhile = (cells * work_per_cell / CELLS_PER_SEGMENT).clamp(1, most);
        let length = self.n_rows.div_ceil(1 << worthwhile.ilog2()).max(1);
        (0..self.n_rows.max(1))
            .step_by(length)
            .map(|first| first..self.n_rows.min(first + length))
            .collect()
    }

    pub(super) fn for_each_tile(
        &self,
        segment: Range<usize>,
        visit: &mut dyn FnMut(Tile<'_>, Range<usize>),
    ) {
        let stride = self.stride();
        let tile_rows = match self.sparse() {
            Some(_) => TILE_ROWS,
            None => (TILE_CELLS / stride / 8 * 8).clamp(8, TILE_ROWS),
        };
        let tiles = segment
            .clone()
            .step_by(tile_rows)
            .map(|first| first..segment.end.min(first + tile_rows));
        match &self.source {
            Source::Sparse(matrix) => {
                for rows in tiles {
                    visit(sparse::tile(matrix, rows.clone(), stride), rows);
                }
            }
            Source::Packed(all) => {
                for rows in tiles {
                    let cells = &all[rows.start * stride..rows.end * stride];
                    visit(Tile::new(cells, stride), rows);
                }
            }
            Source::Matrix(features) => {
                let mut buffer = Buffer::zeros(tile_rows * stride);
                for rows in tiles {
                    let cells = &mut buffer[..rows.len() * stride];
                    self.scaling
                        .standardiser()
                        .fill(features.values(), rows.start, cells);
                    visit(Tile::new(cells, stride), rows);
                }
            }
        }
    }
}
