//! Grows one tree, greedily: each node takes the split that lowers its impurity most.

use std::ops::Range;

use aula_base::Random;
use ndarray::ArrayView2;

use super::criterion::{Criterion, Sample};
use super::flat::{Leaf, Link, Shares, Tree};
use super::order::{NodeRows, SortedColumn};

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

enum Side {
    Left,
    Right,
}

pub(super) struct Grower<'a, C> {
    pub values: ArrayView2<'a, f64>,
    pub columns: &'a [SortedColumn],
    pub samples: Vec<Sample>,
    pub rows: NodeRows<'a>,
    pub criterion: C,
    pub bounds: Bounds,
    pub random: Random,
}

impl<C: Criterion> Grower<'_, C> {
    /// Returns the tree, and each column's total gain.
    pub fn grow<L: GrownLeaf>(mut self) -> (Tree<L>, Vec<f64>) {
        let mut tree = Tree {
            columns: vec![],
            thresholds: vec![],
            left: vec![],
            right: vec![],
            leaves: vec![],
        };
        let mut gains = vec![0.0; self.columns.len()];
        let mut shuffled: Vec<usize> = (0..self.columns.len()).collect();
        let mut pure_leaves = std::collections::BTreeMap::new();
        let mut waiting = vec![Pending {
            rows: 0..self.rows.len(),
            depth: 0,
            parent: None,
        }];
        while let Some(Pending {
            rows,
            depth,
            parent,
        }) = waiting.pop()
        {
            let weight: f64 = self
                .samples_of(rows.clone())
                .map(|sample| sample.weight)
                .sum();
            let split = (depth < self.bounds.max_depth)
                .then(|| self.best_split(rows.clone(), weight, &mut shuffled));
            let link = if let Some(split) = split.flatten() {
                gains[split.column] += split.gain.max(0.0);
                let (at, middle) = (
                    self.add_split(&mut tree, split, rows.clone()),
                    rows.start + split.n_left,
                );
                for (rows, side) in [
                    (middle..rows.end, Side::Right),
                    (rows.start..middle, Side::Left),
                ] {
                    waiting.push(Pending {
                        rows,
                        depth: depth + 1,
                        parent: Some((at, side)),
                    });
                }
                at as Link
            } else {
                let (leaf, next) = (L::of(self.samples_of(rows), weight), tree.leaves.len());
                let at = leaf
                    .only_class()
                    .map_or(next, |class| *pure_leaves.entry(class).or_insert(next));
                tree.leaves.extend((at == next).then_some(leaf));
                !(at as Link)
            };
            match parent {
                Some((at, Side::Left)) => tree.left[at] = link,
                Some((at, Side::Right)) => tree.right[at] = link,
                None => {}
            }
        }
        (tree, gains)
    }

    fn samples_of(&self, node: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.rows
            .of(node)
            .iter()
            .map(|&row| self.samples[row as usize])
    }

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
        self.rows.divide(
            node,
            split.column,
            self.columns[split.column].ranks[split.between[0] as usize],
        );
        tree.columns.len() - 1
    }

    /// Tries columns in a random order, which also settles ties. One that is constant here does not count as tried.
    fn best_split(
        &mut self,
        node: Range<usize>,
        weight: f64,
        shuffled: &mut [usize],
    ) -> Option<Split> {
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
        let (mut best, mut n_tried) = (None, 0);
        for at in 0..shuffled.len() {
            shuffled.swap(at, at + self.random.below(shuffled.len() - at));
            n_tried += usize::from(self.scan(shuffled[at], node.clone(), weight, &mut best));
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
        let (rows, ranks) = (
            self.rows.sorted_by(column, node),
            &self.columns[column].ranks[..],
        );
        if ranks[rows[0] as usize] == ranks[rows[rows.len() - 1] as usize] {
            return false;
        }
        // A side that is lighter than the rounding of the node's weight cannot be measured.
        let lightest = self.bounds.min_leaf_weight.max(weight * 1e-14);
        let (samples, mut running, mut left) = (&self.samples[..], self.criterion.start(), 0.0);
        let (mut best_gain, mut best_count) =
            (best.map_or(f64::NEG_INFINITY, |split| split.gain), 0);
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
                (best_gain, best_count) = (gain, at + 1);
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
