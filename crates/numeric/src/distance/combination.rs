//! Weighted sums of rows, over blocks that do not depend on the number of threads.

use ndarray::Array2;
use rayon::prelude::*;

use super::WORK_PER_JOB;
use crate::simd::add_scaled;

/// Adds Σ factor × row to `sums`. Every row is as long as `sums`.
pub fn add_combination(terms: &[(f64, &[f64])], sums: &mut [f64]) {
    // A block of sums stays in the fastest cache while the rows stream past.
    const LONGEST_BLOCK: usize = 2048;
    // An even number of blocks shares out evenly between two threads.
    let n_blocks = sums
        .len()
        .div_ceil(LONGEST_BLOCK)
        .max(1)
        .next_multiple_of(2);
    let block = sums.len().div_ceil(n_blocks).max(1);
    let blocks = sums.par_chunks_mut(block).enumerate();
    blocks
        .with_min_len(WORK_PER_JOB.div_ceil(4 * block * terms.len().max(1)))
        .for_each(|(number, sums)| {
            for &(factor, row) in terms {
                add_scaled(sums, factor, &row[number * block..][..sums.len()]);
            }
        });
}

/// For each centre, the weighted sum of its rows' offsets from it, and their total weight.
///
/// Offsets keep their digits where a sum of the rows themselves would lose them to a large common part.
pub fn sums_by_centre(
    rows: &[&[f64]],
    weights: &[f64],
    centres: &[&[f64]],
    assignment: &[usize],
) -> (Array2<f64>, Vec<f64>) {
    const MOST_BLOCKS: usize = 32;
    let width = centres[0].len();
    let block = rows
        .len()
        .div_ceil(MOST_BLOCKS)
        .max(WORK_PER_JOB / (4 * width))
        .max(centres.len());
    let sum_block = |(number, rows): (usize, &[&[f64]])| {
        let weights = &weights[number * block..];
        let assignment = &assignment[number * block..];
        let mut offsets = vec![0.0; centres.len() * width];
        let mut totals = vec![0.0; centres.len()];
        for ((row, &weight), &centre) in rows.iter().zip(weights).zip(assignment) {
            let cells = offsets[centre * width..][..width]
                .iter_mut()
                .zip(row.iter().zip(centres[centre]));
            for (sum, (value, origin)) in cells {
                *sum += weight * (value - origin);
            }
            totals[centre] += weight;
        }
        (offsets, totals)
    };
    let blocks = rows.par_chunks(block).enumerate();
    let mut offsets = Array2::zeros((centres.len(), width));
    let mut totals = vec![0.0; centres.len()];
    for (block_offsets, block_totals) in blocks.map(sum_block).collect::<Vec<_>>() {
        for (sum, part) in offsets.iter_mut().zip(block_offsets) {
            *sum += part;
        }
        for (sum, part) in totals.iter_mut().zip(block_totals) {
            *sum += part;
        }
    }
    (offsets, totals)
}
