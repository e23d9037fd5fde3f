//! Grows one tree, greedily: each node takes the split that lowers its impurity most.

use std::ops::Range;

use super::criterion::{Criterion, Sample};
use super::flat::{Tree, TreeBuilder};
use super::leaf::{Leaf, Shares};
use super::splitter::{Node, Splitter, Trial};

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
}

/// A node that is yet to be made.
struct Pending {
    rows: Range<usize>,
    depth: usize,
    /// How many of the shuffled columns, from the first, are known to have one value here.
    n_constant: usize,
}

pub(super) struct Grower<S, C> {
    splitter: S,
    criterion: C,
    bounds: Bounds,
    /// The columns, in the order in which the latest node tried them.
    shuffled: Vec<usize>,
}

impl<S: Splitter, C: Criterion> Grower<S, C> {
    pub fn new(splitter: S, criterion: C, bounds: Bounds, n_columns: usize) -> Self {
        Self {
            splitter,
            criterion,
            bounds,
            shuffled: (0..n_columns).collect(),
        }
    }

    /// Returns the tree, and each column's total gain.
    pub fn grow<L: GrownLeaf>(mut self) -> (Tree<L>, Vec<f64>) {
        let mut builder = TreeBuilder::new();
        let mut gains = vec![0.0; self.shuffled.len()];
        let mut waiting = vec![Pending {
            rows: 0..self.splitter.n_rows(),
            depth: 0,
            n_constant: 0,
        }];
        while let Some(mut pending) = waiting.pop() {
            let rows = pending.rows.clone();
            let weight: f64 = self
                .splitter
                .samples(rows.clone())
                .map(|sample| sample.weight)
                .sum();
            let Some((column, gain)) = self.best_split(&mut pending, weight) else {
                builder.push_leaf(L::of(self.splitter.samples(rows), weight), Some(weight));
                continue;
            };
            gains[column] += gain.max(0.0);
            let (n_left, threshold) = self.splitter.split(column, rows.clone());
            builder.push_split(column as u32, threshold);
            let child = |rows| Pending {
                rows,
                depth: pending.depth + 1,
                n_constant: pending.n_constant,
            };
            let middle = rows.start + n_left;
            waiting.extend([child(middle..rows.end), child(rows.start..middle)]);
        }
        let tree = builder.take_if_whole().expect("no node is left waiting");
        (tree, gains)
    }

    /// The column to split a node by and its gain, unless it is to be a leaf.
    fn best_split(&mut self, pending: &mut Pending, weight: f64) -> Option<(usize, f64)> {
        if pending.depth >= self.bounds.max_depth || weight < 2.0 * self.bounds.min_leaf_weight {
            return None;
        }
        let samples = self.splitter.samples(pending.rows.clone());
        let first = samples.clone().next()?.target;
        if samples.clone().all(|sample| sample.target == first) {
            return None;
        }
        self.criterion.enter(samples, weight);
        let node = Node {
            rows: pending.rows.clone(),
            weight,
            // A side that is lighter than the rounding of the node's weight cannot be measured.
            lightest: self.bounds.min_leaf_weight.max(weight * 1e-14),
        };
        self.try_columns(&node, &mut pending.n_constant)
    }

    /// Tries columns in a random order, which also settles ties. One that is constant here does not count as tried.
    fn try_columns(&mut self, node: &Node, n_constant: &mut usize) -> Option<(usize, f64)> {
        let mut best: Option<(usize, f64)> = None;
        let mut n_tried = 0;
        let n_columns = self.shuffled.len();
        let untried = *n_constant..n_columns;
        for at in untried {
            self.shuffled
                .swap(at, at + self.splitter.draw_below(n_columns - at));
            let column = self.shuffled[at];
            let to_beat = best.map_or(f64::NEG_INFINITY, |(_, gain)| gain);
            match self
                .splitter
                .try_column(column, node, &mut self.criterion, to_beat)
            {
                Trial::Constant if S::SKIPS_CONSTANT_COLUMNS => {
                    self.shuffled.swap(at, *n_constant);
                    *n_constant += 1;
                }
                Trial::Constant => {}
                Trial::NoBetter => n_tried += 1,
                Trial::Better(gain) => {
                    best = Some((column, gain));
                    n_tried += 1;
                }
            }
            // Every split of two rows is as good as any other.
            if n_tried == self.bounds.columns_per_split || (node.rows.len() == 2 && best.is_some())
            {
                break;
            }
        }
        best
    }
}
