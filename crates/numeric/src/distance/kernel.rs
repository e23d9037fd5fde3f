//! Kernel functions between some queries and many points, a tile at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use rayon::prelude::*;

use super::decay::decay;
use super::items_per_job;
use super::points::{Points, SPAN};
use super::tile::{EMPTY_TILE, GROUP, Tile, dot_tile, squared_distance_tile};
use crate::simd::{LANES, dot, level};

/// The queries that pass over the points together, so that each span is fetched from memory once for them all.
const QUERIES_PER_PASS: usize = 4 * GROUP;

/// A kernel K(x, z).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum KernelFunction {
    /// x·z.
    Linear,
    /// (γ x·z + `coef0`)^`degree`.
    Polynomial {
        /// γ.
        gamma: f64,
        /// The constant term.
        coef0: f64,
        /// 1 or more.
        degree: u32,
    },
    /// exp(−γ‖x − z‖²).
    Rbf {
        /// γ.
        gamma: f64,
    },
}

impl KernelFunction {
    /// K(x, x).
    pub fn with_itself(self, row: &[f64]) -> f64 {
        match self {
            Self::Linear => dot(row, row),
            Self::Polynomial {
                gamma,
                coef0,
                degree,
            } => (gamma * dot(row, row) + coef0).powf(degree.into()),
            Self::Rbf { .. } => 1.0,
        }
    }

    /// Writes each query's kernel with every point at the start of its row.
    pub fn fill_rows(self, queries: &[&[f64]], points: &Points, rows: &mut [&mut [f64]]) {
        let passes = queries
            .par_chunks(QUERIES_PER_PASS)
            .zip(rows.par_chunks_mut(QUERIES_PER_PASS));
        passes
            .with_min_len(passes_per_job(points))
            .for_each(|(queries, rows)| self.fill_pass(queries, points, rows));
    }

    /// Passes each query's kernel row to `summarise`, and returns the results in order. Few rows exist at a time.
    pub fn map_rows<Summary: Send>(
        self,
        queries: &[&[f64]],
        points: &Points,
        summarise: impl Fn(&[f64]) -> Summary + Sync,
    ) -> Vec<Summary> {
        let summarise_pass = |cells: &mut Vec<f64>, queries: &[&[f64]]| {
            cells.resize(queries.len() * points.len(), 0.0);
            let mut rows: Vec<&mut [f64]> = cells.chunks_exact_mut(points.len()).collect();
            self.fill_pass(queries, points, &mut rows);
            rows.into_iter()
                .map(|row| summarise(row))
                .collect::<Vec<Summary>>()
        };
        let passes = queries
            .par_chunks(QUERIES_PER_PASS)
            .with_min_len(passes_per_job(points));
        passes
            .map_init(Vec::new, summarise_pass)
            .flatten_iter()
            .collect()
    }

    /// For each point, Σ coefficient × K(row, point) over the terms. No kernel row is ever stored.
    pub fn expansion(self, terms: &[(f64, &[f64])], points: &Points) -> Vec<f64> {
        let (coefficients, queries): (Vec<f64>, Vec<&[f64]>) = terms.iter().copied().unzip();
        let mut sums = vec![0.0; points.n_spans() * SPAN];
        let spans = sums.as_chunks_mut::<SPAN>().0.par_iter_mut().enumerate();
        spans
            .with_min_len(items_per_job(SPAN * terms.len(), points.n_columns()))
            .for_each(|(span, sums)| {
                let mut tile = EMPTY_TILE;
                for (group, coefficients) in queries.chunks(GROUP).zip(coefficients.chunks(GROUP)) {
                    self.fill_tile(group, points, span, &mut tile);
                    dispatch!(level(), simd => add_rows(simd, coefficients, &tile, sums));
                }
            });
        sums.truncate(points.len());
        sums
    }

    fn fill_pass(self, queries: &[&[f64]], points: &Points, rows: &mut [&mut [f64]]) {
        let mut tile = EMPTY_TILE;
        for span in 0..points.n_spans() {
            let length = points.span_len(span);
            for (group, rows) in queries.chunks(GROUP).zip(rows.chunks_mut(GROUP)) {
                self.fill_tile(group, points, span, &mut tile);
                for (row, values) in rows.iter_mut().zip(&tile) {
                    row[span * SPAN..][..length].copy_from_slice(&values[..length]);
                }
            }
        }
    }

    fn fill_tile(self, group: &[&[f64]], points: &Points, span: usize, tile: &mut Tile) {
        match self {
            Self::Rbf { .. } => squared_distance_tile(group, points, span, tile),
            _ => dot_tile(group, points, span, tile),
        }
        let rows = &mut tile[..group.len()];
        match self {
            Self::Linear => {}
            Self::Polynomial {
                gamma,
                coef0,
                degree,
            } => {
                dispatch!(level(), simd => raise(simd, gamma, coef0, degree, rows.as_flattened_mut().as_chunks_mut().0));
            }
            Self::Rbf { gamma } => decay(gamma, rows),
        }
    }
}

fn passes_per_job(points: &Points) -> usize {
    items_per_job(QUERIES_PER_PASS * points.len(), points.n_columns())
}

#[inline(always)]
fn raise<S: Simd>(simd: S, gamma: f64, coef0: f64, degree: u32, dots: &mut [[f64; LANES]]) {
    for cells in dots {
        let base = f64x8::load_array(simd, *cells).mul_add(gamma, coef0);
        let mut power = base;
        for _ in 1..degree {
            power *= base;
        }
        power.store_array(cells);
    }
}

#[inline(always)]
fn add_rows<S: Simd>(simd: S, coefficients: &[f64], tile: &Tile, sums: &mut [f64; SPAN]) {
    for (&coefficient, row) in coefficients.iter().zip(tile) {
        for (sum, cells) in sums
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(row.as_chunks().0)
        {
            f64x8::load_array_ref(simd, cells)
                .mul_add(coefficient, *sum)
                .store_array(sum);
        }
    }
}
