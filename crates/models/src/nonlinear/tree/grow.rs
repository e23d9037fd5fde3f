//! Grows one tree, greedily: each node takes the split that lowers its impurity most.

use std::collections::BTreeMap;
use std::ops::Range;

use aula_base::Random;
use ndarray::ArrayView2;

use super::criterion::{Criterion, Sample};
use super::flat::{Leaf, Link, Shares, Tree};
use super::order::{NodeRows, SortedColumn};
use crate::nonlinear::rows::DistinctRows;

/// What stops a tree's growth, and how many columns each split looks at.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    pub max_depth: usize,
    pub min_leaf_weight: f64,
    pub columns_per_split: usize,
}

/// A leaf that can be made from the rows that reach it.
pub(super) trait GrownLeaf: Leaf {
    fn of(samples: impl Iterator<Item = Sample> + Clone, weight: f64) -> Self;

    /// The class of a leaf that has only one. A tree stores such a leaf once.
    fn only_class(&self) -> Option<usize>;
}

impl GrownLeaf for f64 {
    fn of(samples: impl Iterator<Item = Sample> + Clone, weight: f64) -> f64 {
        let first = samples.clone().next().map_or(0.0, |sample| sample.target);
        first
            + samples
                .map(|sample| sample.weight * (sample.target - first))
                .sum::<f64>()
                / weight
    }

    fn only_class(&self) -> Option<usize> {
        None
    }
}

impl GrownLeaf for Shares {
    fn of(samples: impl Iterator<Item = Sample> + Clone, weight: f64) -> Shares {
        let mut shares = Shares::new();
        for sample in samples {
            let class = sample.target as usize;
            match shares.binary_search_by_key(&class, |&(class, _)| class) {
                Ok(at) => shares[at].1 += sample.weight,
                Err(at) => shares.insert(at, (class, sample.weight)),
            }
        }
        shares.iter_mut().for_each(|(_, share)| *share /= weight);
        shares
    }

    fn only_class(&self) -> Option<usize> {
        (self.len() == 1).then(|| self[0].0)
    }
}

#[derive(Debug, Clone, Copy)]
struct Split {
    gain: f64,
    column: usize,
    n_left: usize,
    /// The rows on either side of the cut.
    between: [u32; 2],
}

/// A node that is yet to be made, and the side of its parent that it hangs from.
struct Pending {
    rows: Range<usize>,
    depth: usize,
    parent: Option<(usize, Side)>,
}

impl Pending {
    /// The two sides of the split at `position`.
    fn children(&self, position: usize, n_left: usize) -> [Self; 2] {
        let middle = self.rows.start + n_left;
        let child = |rows, side| Self {
            rows,
            depth: self.depth + 1,
            parent: Some((position, side)),
        };
        [
            child(self.rows.start..middle, Side::Left),
            child(middle..self.rows.end, Side::Right),
        ]
    }
}

enum Side {
    Left,
    Right,
}

pub(super) struct Grower<'a, C> {
    values: ArrayView2<'a, f64>,
    columns: &'a [SortedColumn],
    samples: Vec<Sample>,
    rows: NodeRows<'a>,
    criterion: C,
    bounds: Bounds,
    random: Random,
    /// The columns, in the order in which the latest node tried them.
    shuffled: Vec<usize>,
    /// Where the tree keeps each class's pure leaf.
    pure_leaves: BTreeMap<usize, usize>,
}

impl<'a, C: Criterion> Grower<'a, C> {
    /// `weights` are the rows' weights in this tree.
    pub fn new(
        rows: &'a DistinctRows,
        columns: &'a [SortedColumn],
        weights: &[f64],
        criterion: C,
        bounds: Bounds,
        random: Random,
    ) -> Self {
        let samples = rows
            .targets
            .iter()
            .zip(weights)
            .map(|(&target, &weight)| Sample { target, weight });
        Self {
            values: rows.values.view(),
            columns,
            samples: samples.collect(),
            rows: NodeRows::new(columns, weights, bounds.columns_per_split),
            criterion,
            bounds,
            random,
            shuffled: (0..columns.len()).collect(),
            pure_leaves: BTreeMap::new(),
        }
    }

    /// Returns the tree, and each column's total gain.
    pub fn grow<L: GrownLeaf>(mut self) -> (Tree<L>, Vec<f64>) {
        let mut tree = Tree::empty();
        let mut gains = vec![0.0; self.columns.len()];
        let mut waiting = vec![Pending {
            rows: 0..self.rows.len(),
            depth: 0,
            parent: None,
        }];
        while let Some(node) = waiting.pop() {
            let weight: f64 = self
                .samples_of(node.rows.clone())
                .map(|sample| sample.weight)
                .sum();
            let link = match self.best_split(&node, weight) {
                Some(split) => {
                    gains[split.column] += split.gain.max(0.0);
                    let position = self.add_split(&mut tree, split, node.rows.clone());
                    let [left, right] = node.children(position, split.n_left);
                    waiting.extend([right, left]);
                    position as Link
                }
                None => !(self.add_leaf(&mut tree, node.rows, weight) as Link),
            };
            match node.parent {
                Some((parent, Side::Left)) => tree.left[parent] = link,
                Some((parent, Side::Right)) => tree.right[parent] = link,
                None => {}
            }
        }
        (tree, gains)
    }

    /// Returns the leaf's position.
    fn add_leaf<L: GrownLeaf>(
        &mut self,
        tree: &mut Tree<L>,
        node: Range<usize>,
        weight: f64,
    ) -> usize {
        let leaf = L::of(self.samples_of(node), weight);
        let next = tree.leaves.len();
        let position = match leaf.only_class() {
            Some(class) => *self.pure_leaves.entry(class).or_insert(next),
            None => next,
        };
        if position == next {
            tree.leaves.push(leaf);
        }
        position
    }

    fn samples_of(&self, node: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.rows
            .of(node)
            .iter()
            .map(|&row| self.samples[row as usize])
    }

    /// Returns the split's position.
    fn add_split<L>(&mut self, tree: &mut Tree<L>, split: Split, node: Range<usize>) -> usize {
        let [below, above] = split
            .between
            .map(|row| self.values[[row as usize, split.column]]);
        // Between neighbouring floats the midpoint can round up to the higher one.
        let midpoint = below.midpoint(above);
        tree.thresholds
            .push(if midpoint < above { midpoint } else { below });
        tree.columns.push(split.column as u32);
        tree.left.push(0);
        tree.right.push(0);
        self.rows.partition(
            node,
            split.column,
            self.columns[split.column].ranks[split.between[0] as usize],
        );
        tree.columns.len() - 1
    }

    /// Tries columns in a random order, which also settles ties. One that is constant here does not count as tried.
    fn best_split(&mut self, pending: &Pending, weight: f64) -> Option<Split> {
        if pending.depth >= self.bounds.max_depth {
            return None;
        }
        let node = &pending.rows;
        let samples = self
            .rows
            .of(node.clone())
            .iter()
            .map(|&row| self.samples[row as usize]);
        let first = samples.clone().next()?.target;
        if weight < 2.0 * self.bounds.min_leaf_weight
            || samples.clone().all(|sample| sample.target == first)
        {
            return None;
        }
        self.criterion.enter(samples, weight);
        let mut best = None;
        let mut n_tried = 0;
        let n_columns = self.shuffled.len();
        for at in 0..n_columns {
            self.shuffled
                .swap(at, at + self.random.below(n_columns - at));
            let varies = self.scan(self.shuffled[at], node.clone(), weight, &mut best);
            n_tried += usize::from(varies);
            // Every split of two rows is as good as any other.
            if n_tried == self.bounds.columns_per_split || (node.len() == 2 && best.is_some()) {
                break;
            }
        }
        best
    }

    /// Improves `best` with the cuts of one column. Returns whether the column varies in this node.
    fn scan(
        &mut self,
        column: usize,
        node: Range<usize>,
        weight: f64,
        best: &mut Option<Split>,
    ) -> bool {
        let rows = self.rows.sorted_by(column, node);
        let ranks = &self.columns[column].ranks[..];
        if ranks[rows[0] as usize] == ranks[rows[rows.len() - 1] as usize] {
            return false;
        }
        // A side that is lighter than the rounding of the node's weight cannot be measured.
        let lightest = self.bounds.min_leaf_weight.max(weight * 1e-14);
        let samples = &self.samples[..];
        let mut running = self.criterion.start();
        let mut left = 0.0;
        let mut best_gain = best.map_or(f64::NEG_INFINITY, |split| split.gain);
        let mut best_count = 0;
        for (at, pair) in rows.windows(2).enumerate() {
            let sample = samples[pair[0] as usize];
            running = self.criterion.move_left(running, sample);
            left += sample.weight;
            let gain = self.criterion.gain(running, left, weight - left);
            if gain > best_gain
                && ranks[pair[0] as usize] != ranks[pair[1] as usize]
                && left >= lightest
                && weight - left >= lightest
            {
                best_gain = gain;
                best_count = at + 1;
            }
        }
        if best_count > 0 {
            let between = [rows[best_count - 1], rows[best_count]];
            *best = Some(Split {
                gain: best_gain,
                column,
                n_left: best_count,
                between,
            });
        }
        true
    }
}
