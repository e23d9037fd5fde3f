//! Grows one tree, by splitting the leaf that gains most until there are enough leaves.

use rayon::prelude::*;

use super::histogram::{Histogram, Layout};
use super::partition::Partition;
use super::quantising::{Derivatives, Scales};
use super::splitting::{Choice, Leaf, Splitter};
use super::sums::Sums;
use super::tile::Tile;
use crate::binning::Binning;
use crate::blocks::Block;
use crate::draws::Draws;
use crate::settings::Plan;
use crate::tree::Split;

/// The fewest cells to add to a histogram, or bins to search, that are worth a thread of their own.
const CELLS_PER_JOB: usize = 1 << 14;
const BINS_PER_JOB: usize = 1 << 11;

/// One block's part in the growing tree.
struct BlockRows<'a, const LANES: usize> {
    block: &'a Block,
    /// Each row's rounded weight and derivatives.
    sums: Vec<Sums<LANES>>,
    partition: Partition,
}

/// The memory that growing a tree needs, kept from one tree to the next.
pub(crate) struct Grower<'a, const LANES: usize> {
    binning: &'a Binning,
    plan: &'a Plan,
    blocks: Vec<BlockRows<'a, LANES>>,
    /// One for each leaf.
    histograms: Vec<Histogram<LANES>>,
    /// One for each further thread that helps to fill a histogram.
    spares: Vec<Histogram<LANES>>,
    /// One for each thread.
    tiles: Vec<Tile<LANES>>,
    /// Each leaf's sums.
    totals: Vec<Sums<LANES>>,
    splits: Vec<Split>,
}

impl<'a, const LANES: usize> Grower<'a, LANES> {
    /// A table of one block keeps to one thread, since its steps are too short to share.
    pub fn new(
        binning: &'a Binning,
        blocks: &'a [Block],
        plan: &'a Plan,
        n_threads: usize,
    ) -> Self {
        let rows_of = |block: &'a Block| BlockRows {
            block,
            sums: vec![Sums::ZERO; block.n_rows()],
            partition: Partition::default(),
        };
        Self {
            binning,
            plan,
            blocks: blocks.iter().map(rows_of).collect(),
            histograms: vec![Histogram::default(); plan.max_leaves],
            spares: vec![Histogram::default(); n_threads.clamp(1, blocks.len()) - 1],
            tiles: vec![Tile::default(); n_threads],
            totals: Vec::new(),
            splits: Vec::new(),
        }
    }

    /// The splits of a tree that follows these derivatives, which come block by block.
    pub fn grow(&mut self, derivatives: &[Derivatives<'_>], draws: Draws) -> Vec<Split> {
        let features = draws
            .stream(0)
            .choose(self.plan.features_per_tree, self.binning.features.len());
        if features.is_empty() {
            return Vec::new();
        }
        let layout = Layout::new(self.binning, &features);
        let scales = Scales::of(derivatives, self.plan.total_weight);
        self.make_root(derivatives, &scales, &layout, draws.stream(1));

        let splitter = Splitter::new(self.binning, self.plan, &layout, &scales);
        if self.plan.symmetric {
            self.grow_by_levels(&splitter, &layout, draws.stream(2));
        } else {
            self.grow_best_first(&splitter, &layout, draws.stream(2));
        }
        for split in &mut self.splits {
            split.gain =
                ((scales.true_gain(split.gain) / self.plan.total_weight) as f32).min(f32::MAX);
        }
        self.splits.drain(..).collect()
    }

    fn make_root(
        &mut self,
        derivatives: &[Derivatives<'_>],
        scales: &Scales,
        layout: &Layout,
        draws: Draws,
    ) {
        let fraction = self.plan.row_fraction;
        self.blocks
            .par_iter_mut()
            .enumerate()
            .for_each(|(number, rows)| {
                scales.quantise(&derivatives[number], &mut rows.sums);
                rows.partition
                    .sample(rows.block.n_rows(), fraction, draws.stream(number));
            });
        self.fill_histogram(0, layout, None, 0);
        let first_feature = self.histograms[0].of(layout.spans[0]);
        self.totals.clear();
        self.totals.push(first_feature.iter().copied().sum());
    }

    fn grow_best_first(&mut self, splitter: &Splitter<'_>, layout: &Layout, draws: Draws) {
        let mut choices = vec![self.best_choice(splitter, 0, draws)];
        while let Some((leaf, choice)) = highest_gain(&choices) {
            let is_last = self.totals.len() + 1 == self.plan.max_leaves;
            choices[leaf] = None;
            if !self.split(leaf, &choice, splitter, layout, is_last) {
                continue;
            }
            if is_last {
                break;
            }
            let new_leaf = choices.len();
            let search_left = || self.best_choice(splitter, leaf, draws.stream(2 * new_leaf));
            let search_right =
                || self.best_choice(splitter, new_leaf, draws.stream(2 * new_leaf + 1));
            let (left, right) = if self.spares.is_empty() || layout.n_bins < BINS_PER_JOB {
                (search_left(), search_right())
            } else {
                rayon::join(search_left, search_right)
            };
            choices[leaf] = left;
            choices.push(right);
        }
    }

    /// Grows a symmetric tree: all the leaves of a level take the same split, if it gains anything in them.
    fn grow_by_levels(&mut self, splitter: &Splitter<'_>, layout: &Layout, draws: Draws) {
        let n_levels = self.plan.max_leaves.ilog2() as usize;
        for level in 0..n_levels {
            let open: Vec<usize> = (0..self.totals.len())
                .filter(|&leaf| splitter.can_split(self.totals[leaf]))
                .collect();
            let leaves: Vec<Leaf<'_, LANES>> = open.iter().map(|&leaf| self.leaf(leaf)).collect();
            let Some(choice) = splitter.best(&leaves, draws.stream(level)) else {
                break;
            };
            for leaf in open {
                self.split(leaf, &choice, splitter, layout, level + 1 == n_levels);
            }
        }
    }

    fn leaf(&self, leaf: usize) -> Leaf<'_, LANES> {
        Leaf {
            total: self.totals[leaf],
            histogram: &self.histograms[leaf],
        }
    }

    fn best_choice(&self, splitter: &Splitter<'_>, leaf: usize, draws: Draws) -> Option<Choice> {
        if !splitter.can_split(self.totals[leaf]) {
            return None;
        }
        splitter.best(&[self.leaf(leaf)], draws)
    }

    /// Splits a leaf, unless the choice gains nothing there, and returns whether it did.
    ///
    /// Only the lighter side's histogram is filled from its rows. The other's is the leaf's less that one.
    fn split(
        &mut self,
        leaf: usize,
        choice: &Choice,
        splitter: &Splitter<'_>,
        layout: &Layout,
        is_last: bool,
    ) -> bool {
        let Some((right, gain)) = splitter.outcome(self.leaf(leaf), choice) else {
            return false;
        };
        let left = self.totals[leaf] - right;
        let new_leaf = self.totals.len();
        let split = Split {
            leaf: leaf as u8,
            feature: choice.span.feature,
            rule: choice.rule,
            gain,
        };
        self.splits.push(split);
        self.totals[leaf] = left;
        self.totals.push(right);
        if is_last || !(splitter.can_split(left) || splitter.can_split(right)) {
            self.skip_rows();
            return true;
        }
        let lighter = if left.weight() < right.weight() {
            leaf
        } else {
            new_leaf
        };
        self.fill_histogram(new_leaf, layout, Some(&split), lighter);
        let (earlier, new) = self.histograms.split_at_mut(new_leaf);
        earlier[leaf].subtract(&new[0]);
        self.histograms.swap(lighter, new_leaf);
        true
    }

    /// Makes a new leaf without moving any rows to it, since neither it nor its sibling will be split.
    fn skip_rows(&mut self) {
        for rows in &mut self.blocks {
            rows.partition.add_empty_leaf();
        }
    }

    /// Moves the rows as `split` says, then fills histogram `slot` from the rows of `leaf`. Each thread does both for
    /// some of the blocks, and so they meet only once a split.
    fn fill_histogram(&mut self, slot: usize, layout: &Layout, split: Option<&Split>, leaf: usize) {
        let fill = |blocks: &mut [BlockRows<'_, LANES>],
                    tile: &mut Tile<LANES>,
                    histogram: &mut Histogram<LANES>| {
            histogram.clear(layout);
            for BlockRows {
                block,
                sums,
                partition,
            } in blocks
            {
                if let Some(split) = split {
                    partition.split(
                        split.leaf.into(),
                        &split.rule,
                        block.bins.feature(split.feature),
                    );
                }
                tile.push(block, sums, partition.rows_of(leaf), layout, histogram);
            }
            tile.empty_into(layout, histogram);
        };
        let parent = split.map_or(0, |split| split.leaf.into());
        let n_rows: usize = self
            .blocks
            .iter()
            .map(|rows| rows.partition.rows_of(parent).len())
            .sum();
        let n_jobs = n_rows * layout.spans.len() / (CELLS_PER_JOB + 4 * layout.n_bins);
        let blocks_per_job = self
            .blocks
            .len()
            .div_ceil(n_jobs.clamp(1, self.spares.len() + 1));
        let (own, others) = self.blocks.split_at_mut(blocks_per_job);
        let histogram = &mut self.histograms[slot];
        let (own_tile, tiles) = self.tiles.split_at_mut(1);
        if others.is_empty() {
            return fill(own, &mut own_tile[0], histogram);
        }
        let spares = &mut self.spares[..others.len().div_ceil(blocks_per_job)];
        let jobs = others
            .par_chunks_mut(blocks_per_job)
            .zip(tiles)
            .zip(&mut *spares);
        rayon::join(
            || fill(own, &mut own_tile[0], histogram),
            || jobs.for_each(|((blocks, tile), spare)| fill(blocks, tile, spare)),
        );
        for spare in spares {
            histogram.add(spare);
        }
    }
}

/// The leaf whose choice gains most, and that choice.
fn highest_gain(choices: &[Option<Choice>]) -> Option<(usize, Choice)> {
    let open = choices
        .iter()
        .enumerate()
        .filter_map(|(leaf, choice)| Some((leaf, choice.as_ref()?)));
    open.max_by(|a, b| a.1.gain.total_cmp(&b.1.gain))
        .map(|(leaf, &choice)| (leaf, choice))
}
