//! The searches of forests, which try only some cuts of a column and so never sort a node's rows.
//!
//! A random forest cuts the node's own range of ranks into bins. These get finer as the nodes get smaller, so no detail
//! is lost as it would be with bins that were fixed at the root. Extremely randomised trees draw one cut.

use std::hint::select_unpredictable;
use std::mem;
use std::ops::Range;

use aula_boosting::draws::Draws;
use aula_boosting::power_of_two_below;

use super::criterion::{Criterion, Sample};
use super::order::RankedColumn;

use super::splitter::{Cut, Node, Splitter, Trial, midpoint};

/// Which cuts of a column are tried.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cuts {
    BetweenBins,
    OneAtRandom,
}

pub(super) struct QuickSplitter<'a> {
    columns: &'a [RankedColumn],
    cuts: Cuts,
    draws: Draws,
    rows: Vec<u32>,
    /// One for each of `rows`.
    samples: Vec<Sample>,
    /// The node's ranks in the column that is being tried, and in the best one so far.
    ranks: Vec<u32>,
    best_ranks: Vec<u32>,
    spare_rows: Vec<u32>,
    spare_samples: Vec<Sample>,
}

impl<'a> QuickSplitter<'a> {
    /// Takes the rows that have any weight.
    pub fn new(
        columns: &'a [RankedColumn],
        targets: &[f64],
        weights: &[f64],
        cuts: Cuts,
        draws: Draws,
    ) -> Self {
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
            columns,
            cuts,
            draws,
            ranks: vec![0; count],
            best_ranks: vec![0; count],
            spare_rows: vec![0; count],
            spare_samples: samples.clone(),
            rows,
            samples,
        }
    }

    /// Looks up the node's ranks in a column, and returns the lowest and the highest.
    #[inline]
    fn gather(&mut self, column: usize, rows: Range<usize>) -> (u32, u32) {
        let all_ranks = &self.columns[column].ranks[..];
        let mut lowest = u32::MAX;
        let mut highest = 0;
        for (rank, &row) in self.ranks.iter_mut().zip(&self.rows[rows]) {
            *rank = all_ranks[row as usize];
            lowest = lowest.min(*rank);
            highest = highest.max(*rank);
        }
        (lowest, highest)
    }

    #[inline]
    fn best_between_bins(
        &self,
        lowest: u32,
        highest: u32,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Option<Cut> {
        let samples = &self.samples[node.rows.clone()];
        // With about a bin for each row, searching the bins costs no more than filling them.
        let affordable = samples
            .len()
            .min(4 * samples.len() / criterion.sums_per_bin());
        let bits_of_bins = affordable.clamp(8, 256).next_power_of_two().ilog2();
        let shift = ((highest - lowest).ilog2() + 1).saturating_sub(bits_of_bins);
        let bin_of = |rank: u32| ((rank - lowest) >> shift) as usize;

        let mut best_gain = to_beat;
        let mut n_bins_left = 0;
        let bins = self.ranks.iter().map(|&rank| bin_of(rank));
        criterion.cut_after_each_bin(
            bins,
            samples,
            bin_of(highest) + 1,
            |bin, left_weight, gain| {
                if (gain > best_gain) & node.allows(left_weight) {
                    best_gain = gain;
                    n_bins_left = bin as u32 + 1;
                }
            },
        );
        (n_bins_left > 0).then(|| Cut {
            gain: best_gain,
            rank: lowest + (n_bins_left << shift) - 1,
        })
    }

    #[inline]
    fn one_at_random(
        &mut self,
        lowest: u32,
        highest: u32,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Option<Cut> {
        // The cut is one of 32 to 64 round ranks. Those recur, which keeps a saved forest small.
        let shift = (highest - lowest).ilog2().saturating_sub(5);
        let first = (lowest + (1 << shift) - 1) >> shift;
        let last = (highest - 1) >> shift;
        let cut = (first + self.draws.below((last - first + 1) as usize) as u32) << shift;

        let goes_left = self.ranks.iter().map(|&rank| rank <= cut);
        let (left_weight, gain) = criterion.cut_once(goes_left, &self.samples[node.rows.clone()]);
        ((gain > to_beat) & node.allows(left_weight)).then_some(Cut { gain, rank: cut })
    }

    /// Puts the rows that go left first, and returns their number. Each side keeps its order, which suits the cache.
    fn partition(&mut self, cut: u32, node: Range<usize>) -> usize {
        let n_rows = node.len();
        let rows = &mut self.rows[node.clone()];
        let samples = &mut self.samples[node];
        let spare_rows = &mut self.spare_rows[..n_rows];
        let spare_samples = &mut self.spare_samples[..n_rows];
        let mut n_left = 0;
        // Each row is written to both sides and counted on one, since a branch here could not be predicted.
        for (at, &rank) in self.best_ranks[..n_rows].iter().enumerate() {
            let row = rows[at];
            let sample = samples[at];
            rows[n_left] = row;
            samples[n_left] = sample;
            spare_rows[at - n_left] = row;
            spare_samples[at - n_left] = sample;
            n_left += usize::from(rank <= cut);
        }
        rows[n_left..].copy_from_slice(&spare_rows[..n_rows - n_left]);
        samples[n_left..].copy_from_slice(&spare_samples[..n_rows - n_left]);
        n_left
    }
}

impl Splitter for QuickSplitter<'_> {
    const SKIPS_CONSTANT_COLUMNS: bool = true;

    fn n_rows(&self) -> usize {
        self.rows.len()
    }

    fn samples(&self, rows: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.samples[rows].iter().copied()
    }

    #[inline]
    fn draw_below(&mut self, bound: usize) -> usize {
        self.draws.below(bound)
    }

    #[inline]
    fn try_column(
        &mut self,
        column: usize,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Trial {
        let (lowest, highest) = self.gather(column, node.rows.clone());
        if lowest == highest {
            return Trial::Constant;
        }
        let better = match self.cuts {
            Cuts::BetweenBins => self.best_between_bins(lowest, highest, node, criterion, to_beat),
            Cuts::OneAtRandom => self.one_at_random(lowest, highest, node, criterion, to_beat),
        };
        let Some(cut) = better else {
            return Trial::NoBetter;
        };
        mem::swap(&mut self.ranks, &mut self.best_ranks);
        Trial::Better(cut)
    }

    fn split(&mut self, column: usize, rank: u32, rows: Range<usize>) -> (usize, f64) {
        let [below, above] = match self.cuts {
            Cuts::BetweenBins => nearest_ranks(&self.best_ranks[..rows.len()], rank),
            Cuts::OneAtRandom => [rank, rank + 1],
        };
        let values = &self.columns[column].values;
        let threshold = round_midpoint(values[below as usize], values[above as usize]);
        (self.partition(rank, rows), threshold)
    }
}

/// The highest rank that goes left, and the lowest that goes right.
fn nearest_ranks(ranks: &[u32], cut: u32) -> [u32; 2] {
    let mut below = 0;
    let mut above = u32::MAX;
    for &rank in ranks {
        below = below.max(select_unpredictable(rank <= cut, rank, 0));
        above = above.min(select_unpredictable(rank <= cut, u32::MAX, rank));
    }
    [below, above]
}

/// A number of few binary digits, within an eighth of the gap from its middle. Those recur, which keeps a saved forest small.
fn round_midpoint(below: f64, above: f64) -> f64 {
    let exact = midpoint(below, above);
    let step = power_of_two_below(above / 4.0 - below / 4.0);
    // Adding 0 turns −0 into 0.
    let rounded = (exact / step).round() * step + 0.0;
    if (below..above).contains(&rounded) {
        rounded
    } else {
        exact
    }
}
