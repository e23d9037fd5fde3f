//! A fitted tree, kept as the list of splits that made it.
//!
//! Every row starts in leaf 0. Split i moves some rows of one leaf into the new leaf i + 1. Replaying that list for 32
//! rows at a time needs no branches, and is far quicker than walking each row down from the root.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch, prelude::*, u8x32};
use serde::{Deserialize, Serialize};

use crate::binning::{BinnedRows, Binning, MISSING};
use crate::shap::{Fork, Link, WeightedTree};
use crate::simd::level;

/// A leaf's number is one byte.
pub(crate) const MOST_LEAVES: usize = 256;

/// A set of bins, with a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub(crate) struct BinSet([u8; 32]);

impl BinSet {
    pub fn set(&mut self, bin: u8, is_member: bool) {
        let byte = &mut self.0[usize::from(bin / 8)];
        *byte = *byte & !(1 << (bin % 8)) | u8::from(is_member) << (bin % 8);
    }

    #[inline]
    pub fn contains(&self, bin: u8) -> bool {
        self.0[usize::from(bin / 8)] >> (bin % 8) & 1 == 1
    }
}

/// Which bins go to the right.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rule {
    Above {
        last_left: u8,
        missing_goes_right: bool,
    },
    Among(BinSet),
}

impl Rule {
    #[inline(always)]
    pub fn goes_right(&self, bin: u8) -> bool {
        match *self {
            Self::Above {
                last_left,
                missing_goes_right,
            } => (bin > last_left) | (missing_goes_right & (bin == MISSING)),
            Self::Among(ref bins) => bins.contains(bin),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    /// The leaf that is split. The left side keeps its number.
    pub leaf: u8,
    pub feature: usize,
    pub rule: Rule,
    /// The fall in the loss that it promised, for each unit of the training rows' weight.
    pub gain: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tree {
    pub splits: Vec<Split>,
    /// The tree adds to one output, or to several that start here.
    pub first_output: usize,
    /// For each of those outputs in turn, what each leaf adds to the score.
    pub values: Vec<f32>,
    /// Each leaf's share of the training rows' weight.
    pub shares: Vec<f32>,
}

/// The trees of one round. Models that were cut from one fit share them.
pub(crate) type Round = Arc<[Tree]>;

impl Tree {
    pub fn n_leaves(&self) -> usize {
        self.splits.len() + 1
    }

    /// Adds the tree's values to the rows' scores. `scores` has a list for each of the model's outputs.
    pub fn add_to<'a>(&self, rows: &BinnedRows, scores: impl Iterator<Item = &'a mut [f64]>) {
        let leaves = leaves_of(&self.splits, rows);
        let mut table = [0.0; MOST_LEAVES];
        for (values, scores) in self
            .values
            .chunks_exact(self.n_leaves())
            .zip(scores.skip(self.first_output))
        {
            for (entry, &value) in table.iter_mut().zip(values) {
                *entry = f64::from(value);
            }
            for (score, &leaf) in scores.iter_mut().zip(&leaves) {
                *score += table[usize::from(leaf)];
            }
        }
    }

    /// The tree as TreeSHAP takes it, with its values for one output times `factor`. `None` if it has none for that output.
    pub fn weighted(&self, binning: &Binning, output: usize, factor: f64) -> Option<WeightedTree> {
        let mut values = self.values.chunks_exact(self.n_leaves());
        let values = values.nth(output.checked_sub(self.first_output)?)?;
        let mut forks: Vec<Fork> = Vec::new();
        // For each leaf, the split and the side that it hangs from.
        let mut parents: Vec<Option<(usize, usize)>> = vec![None];
        for (position, split) in self.splits.iter().enumerate() {
            if let Some((parent, side)) = parents[usize::from(split.leaf)].replace((position, 0)) {
                forks[parent].children[side] = position as Link;
            }
            parents.push(Some((position, 1)));
            forks.push(Fork {
                column: binning.features[split.feature].column,
                children: [!Link::from(split.leaf), !(position as Link + 1)],
            });
        }
        let values = values
            .iter()
            .map(|&value| factor * f64::from(value))
            .collect();
        let weights: Vec<f64> = self.shares.iter().map(|&share| share.into()).collect();
        Some(WeightedTree::new(forks, values, &weights))
    }

    pub fn is_valid(&self, n_features: usize, n_outputs: usize) -> bool {
        let is_valid_split = |(position, split): (usize, &Split)| {
            usize::from(split.leaf) <= position
                && split.feature < n_features
                && (0.0..f32::INFINITY).contains(&split.gain)
        };
        let is_one_of_several =
            self.first_output < n_outputs && self.values.len() == self.n_leaves();
        let is_shared = self.first_output == 0 && self.values.len() == self.n_leaves() * n_outputs;
        self.n_leaves() <= MOST_LEAVES
            && (is_one_of_several || is_shared)
            && self.splits.iter().enumerate().all(is_valid_split)
            && self.values.iter().all(|value| value.is_finite())
            && self.shares.len() == self.n_leaves()
            && self.shares.iter().all(|share| (0.0..=1.0).contains(share))
    }
}

/// The leaf that each row ends in.
pub(crate) fn leaves_of(splits: &[Split], rows: &BinnedRows) -> Vec<u8> {
    let mut leaves = vec![0; rows.stride];
    dispatch!(level(), simd => {
        for (position, split) in splits.iter().enumerate() {
            apply(simd, split, position as u8 + 1, rows.feature(split.feature), &mut leaves);
        }
    });
    leaves.truncate(rows.n_rows);
    leaves
}

/// Moves the rows that are in the split's leaf and go right to `new_leaf`. This is [`Rule::goes_right`] for 32 rows.
#[inline(always)]
fn apply<S: Simd>(simd: S, split: &Split, new_leaf: u8, bins: &[u8], leaves: &mut [u8]) {
    let all = |byte: u8| u8x32::splat(simd, byte);
    let old_leaf = all(split.leaf);
    let new_leaf = all(new_leaf);
    let vectors = leaves
        .as_chunks_mut::<32>()
        .0
        .iter_mut()
        .zip(bins.as_chunks::<32>().0);
    match split.rule {
        Rule::Above {
            last_left,
            missing_goes_right,
        } => {
            // Taking 1 from every bin wraps the missing cells round to the top.
            let shift = u8::from(missing_goes_right);
            let limit = all(last_left.saturating_sub(shift));
            let shift = all(shift);
            for (leaves, bins) in vectors {
                let goes_right = (u8x32::from_slice(simd, bins) - shift).simd_gt(limit);
                let before = u8x32::from_slice(simd, leaves);
                (goes_right & before.simd_eq(old_leaf))
                    .select(new_leaf, before)
                    .store_slice(leaves);
            }
        }
        Rule::Among(BinSet(bytes)) => {
            const BITS: [[u8; 8]; 4] = [[1, 2, 4, 8, 16, 32, 64, 128]; 4];
            let bytes = u8x32::from_slice(simd, &bytes);
            let bits = u8x32::from_slice(simd, BITS.as_flattened());
            let lowest_three = all(7);
            for (leaves, bins) in vectors {
                let bins = u8x32::from_slice(simd, bins);
                let bit = bits.swizzle_dyn_within_blocks(bins & lowest_three);
                let goes_right = (bytes.swizzle_dyn(bins >> 3) & bit).simd_eq(bit);
                let before = u8x32::from_slice(simd, leaves);
                (goes_right & before.simd_eq(old_leaf))
                    .select(new_leaf, before)
                    .store_slice(leaves);
            }
        }
    }
}
