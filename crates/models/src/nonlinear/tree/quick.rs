//! What the searches of forests share. They try only some cuts of a column, and so never sort a node's rows.

use std::mem;
use std::ops::Range;

use aula_boosting::power_of_two_below;

use super::criterion::Sample;
use super::splitter::midpoint;

/// The rows of one tree. A `Key` stands for a cell, and sorts as the cell does.
pub(super) struct KeyedRows<Key> {
    rows: Vec<u32>,
    /// One for each of `rows`.
    pub samples: Vec<Sample>,
    /// The node's keys in the column that is being tried, and in the best one so far.
    pub keys: Vec<Key>,
    pub best_keys: Vec<Key>,
    spare_rows: Vec<u32>,
    spare_samples: Vec<Sample>,
}

impl<Key: Copy + Ord + Default> KeyedRows<Key> {
    /// Takes the rows that have any weight.
    pub fn new(targets: &[f64], weights: &[f64]) -> Self {
        let mut rows = vec![0; weights.len()];
        let mut count = 0;
        for (row, &weight) in (0..).zip(weights) {
            rows[count] = row;
            count += usize::from(weight > 0.0);
        }
        rows.truncate(count);
        let sample = |&row: &u32| Sample {
            target: targets[row as usize],
            weight: weights[row as usize],
        };
        let samples: Vec<Sample> = rows.iter().map(sample).collect();
        Self {
            keys: vec![Key::default(); count],
            best_keys: vec![Key::default(); count],
            spare_rows: vec![0; count],
            spare_samples: samples.clone(),
            rows,
            samples,
        }
    }

    /// Looks up a node's keys in a column, and returns the lowest and the highest.
    ///
    /// `in_row` gives a row's key from a table that is laid out by rows. A small node's rows stay in the cache that way,
    /// for all its columns and all the nodes below it.
    #[inline]
    pub fn gather(
        &mut self,
        column: &[Key],
        in_row: impl Fn(usize) -> Key,
        node: Range<usize>,
    ) -> (Key, Key) {
        const SMALL_NODE: usize = 2048;
        const SMALL_TABLE: usize = 4096;
        if node.len() <= SMALL_NODE && column.len() > SMALL_TABLE {
            self.gather_with(in_row, node)
        } else {
            self.gather_with(|row| column[row], node)
        }
    }

    #[inline]
    fn gather_with(&mut self, key_of: impl Fn(usize) -> Key, node: Range<usize>) -> (Key, Key) {
        let rows = &self.rows[node];
        let mut lowest = key_of(rows[0] as usize);
        let mut highest = lowest;
        for (key, &row) in self.keys.iter_mut().zip(rows) {
            *key = key_of(row as usize);
            lowest = lowest.min(*key);
            highest = highest.max(*key);
        }
        (lowest, highest)
    }

    /// Makes the column that was last gathered the best one.
    #[inline]
    pub fn keep_as_best(&mut self) {
        mem::swap(&mut self.keys, &mut self.best_keys);
    }

    /// Puts first the rows whose best key is at most `cut`, and returns their number. Each side keeps its order, which
    /// suits the cache.
    pub fn partition(&mut self, cut: Key, node: Range<usize>) -> usize {
        let n_rows = node.len();
        let rows = &mut self.rows[node.clone()];
        let samples = &mut self.samples[node];
        let spare_rows = &mut self.spare_rows[..n_rows];
        let spare_samples = &mut self.spare_samples[..n_rows];
        let mut n_left = 0;
        // Each row is written to both sides and counted on one, since a branch here could not be predicted.
        for (at, &key) in self.best_keys[..n_rows].iter().enumerate() {
            let row = rows[at];
            let sample = samples[at];
            rows[n_left] = row;
            samples[n_left] = sample;
            spare_rows[at - n_left] = row;
            spare_samples[at - n_left] = sample;
            n_left += usize::from(key <= cut);
        }
        rows[n_left..].copy_from_slice(&spare_rows[..n_rows - n_left]);
        samples[n_left..].copy_from_slice(&spare_samples[..n_rows - n_left]);
        n_left
    }
}

/// A threshold within `gap`, about `share` of the way along it. It is a whole number of steps from `origin`, where a step
/// is a power of two and the gap holds at least `n_steps`. Such thresholds recur, which keeps a saved forest small.
#[inline]
pub(super) fn round_threshold(gap: Range<f64>, share: f64, n_steps: f64, origin: f64) -> f64 {
    // Adding and then subtracting this rounds to a whole number, far faster than `round` does.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let width = gap.end - gap.start;
    let step = power_of_two_below(width / n_steps);
    let steps = (gap.start - origin + share * width) / step;
    let threshold = origin + (steps + ROUNDER - ROUNDER) * step;
    if gap.contains(&threshold) {
        threshold
    } else {
        midpoint(gap.start, gap.end)
    }
}
