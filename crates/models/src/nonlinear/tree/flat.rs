//! A fitted tree as flat arrays, so that no depth can overflow the stack.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::{fmt, iter, mem};

use aula_base::{Result, Schema, check};
use aula_boosting::shap::{Fork, Link, WeightedTree};
use serde::Deserialize;

use super::leaf::Leaf;
use crate::nonlinear::guard;

/// This many rows descend a tree together, so that their waits for memory overlap.
const ROWS_IN_STEP: usize = 8;

/// Split `i` sends a row to `left[i]` if its value in `columns[i]` is at most `thresholds[i]`, or else to `right[i]`.
///
/// A link is a split's position, or for a leaf −1 − its position. A split comes after its parent, so every walk ends.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub(super) struct Tree<L> {
    pub columns: Vec<u32>,
    pub thresholds: Vec<f64>,
    pub left: Vec<Link>,
    pub right: Vec<Link>,
    pub leaves: Vec<L>,
    /// The training rows' weight at each leaf, from left to right. Version 1 of the model file has none.
    #[serde(skip)]
    pub weights: Vec<f64>,
}

impl<L: Leaf> Tree<L> {
    fn empty() -> Self {
        Self {
            columns: Vec::new(),
            thresholds: Vec::new(),
            left: Vec::new(),
            right: Vec::new(),
            leaves: Vec::new(),
            weights: Vec::new(),
        }
    }

    fn root(&self) -> Link {
        if self.columns.is_empty() { !0 } else { 0 }
    }

    /// Every node: a split, then its left side, then its right.
    pub fn depth_first(&self) -> impl Iterator<Item = Link> {
        let mut waiting = vec![self.root()];
        iter::from_fn(move || {
            let link = waiting.pop()?;
            if let Ok(split) = usize::try_from(link) {
                waiting.extend([self.right[split], self.left[split]]);
            }
            Some(link)
        })
    }

    /// The tree as TreeSHAP takes it, with its values for one output times `factor`. `None` if it has no weights.
    pub fn weighted(&self, output: usize, factor: f64) -> Option<WeightedTree> {
        if self.weights.is_empty() {
            return None;
        }
        let fork = |split: usize| Fork {
            column: self.columns[split] as usize,
            children: [self.left[split], self.right[split]],
        };
        let mut forks: Vec<Fork> = (0..self.columns.len()).map(fork).collect();
        // Places that share a pure leaf have different weights, so each now gets a leaf of its own.
        let mut values = Vec::new();
        let mut open = Vec::new();
        for link in self.depth_first() {
            let place: Option<(usize, usize)> = open.pop();
            if let Ok(split) = usize::try_from(link) {
                open.extend([(split, 1), (split, 0)]);
                continue;
            }
            if let Some((parent, side)) = place {
                forks[parent].children[side] = !(values.len() as Link);
            }
            values.push(factor * self.leaves[!link as usize].value(output));
        }
        Some(WeightedTree::new(forks, values, &self.weights))
    }

    /// Adds the prediction for each row of `rows` to its `outputs`.
    pub fn add_predictions(
        &self,
        rows: &[f64],
        n_columns: usize,
        outputs: &mut [f64],
        n_outputs: usize,
    ) {
        let groups = rows.chunks(ROWS_IN_STEP * n_columns);
        for (rows, outputs) in groups.zip(outputs.chunks_mut(ROWS_IN_STEP * n_outputs)) {
            let mut links = [self.root(); ROWS_IN_STEP];
            let links = &mut links[..outputs.len() / n_outputs];
            self.descend(rows, n_columns, links);
            for (&link, outputs) in links.iter().zip(outputs.chunks_exact_mut(n_outputs)) {
                self.leaves[!link as usize].add_to(outputs);
            }
        }
    }

    /// Moves each row's link down until it names a leaf.
    #[inline]
    fn descend(&self, rows: &[f64], n_columns: usize, links: &mut [Link]) {
        while links.iter().any(|&link| link >= 0) {
            for (row, link) in links.iter_mut().enumerate() {
                let split = (*link).max(0) as usize;
                let value = rows[row * n_columns + self.columns[split] as usize];
                let goes_left = value <= self.thresholds[split];
                let child = select_unpredictable(goes_left, self.left[split], self.right[split]);
                *link = select_unpredictable(*link < 0, *link, child);
            }
        }
    }

    pub fn n_leaves(&self) -> usize {
        self.columns.len() + 1
    }

    pub fn depth(&self) -> usize {
        let mut depths = vec![1; self.columns.len()];
        for split in 0..depths.len() {
            for child in [self.left[split], self.right[split]]
                .into_iter()
                .filter(|&child| child >= 0)
            {
                depths[child as usize] = depths[split] + 1;
            }
        }
        depths.into_iter().max().unwrap_or(0)
    }

    /// Writes the tree as nested rules.
    pub fn write_rules(
        &self,
        out: &mut fmt::Formatter<'_>,
        schema: &Schema,
        name: impl Fn(&L) -> String,
    ) -> fmt::Result {
        const DEEPEST_INDENT: usize = 50;
        let mut waiting = vec![(0, None::<(usize, &str)>, self.root())];
        while let Some((mut depth, condition, link)) = waiting.pop() {
            if let Some((split, sign)) = condition {
                let indent = "  ".repeat(depth.min(DEEPEST_INDENT));
                let column = schema.columns()[self.columns[split] as usize].name();
                let threshold = short(self.thresholds[split]);
                write!(out, "{indent}if {column} {sign} {threshold}:")?;
                out.write_str(if link < 0 { " " } else { "\n" })?;
                depth += 1;
            }
            match usize::try_from(link) {
                Ok(split) => waiting.extend([
                    (depth, Some((split, ">")), self.right[split]),
                    (depth, Some((split, "<=")), self.left[split]),
                ]),
                Err(_) => writeln!(out, "{}", name(&self.leaves[!link as usize]))?,
            }
        }
        Ok(())
    }

    pub fn validate(&self, n_columns: usize, n_outputs: usize) -> Result<()> {
        let n_splits = self.columns.len();
        guard::stored_numbers(&self.thresholds, n_splits, "a tree's thresholds")?;
        check::consistent(
            self.columns
                .iter()
                .all(|&column| (column as usize) < n_columns),
            "a tree's columns",
        )?;
        check::consistent(
            self.leaves.iter().all(|leaf| leaf.is_valid(n_outputs)),
            "a leaf",
        )?;
        let are_weights = self.weights.len() == self.n_leaves()
            && self
                .weights
                .iter()
                .all(|weight| (0.0..1e100).contains(weight));
        check::consistent(
            self.weights.is_empty() || are_weights,
            "the leaves' weights",
        )?;
        check::consistent(self.links_form_a_tree(), "a tree's branches")
    }

    /// Whether every link names a leaf or a later split, and every split but the root has exactly one parent.
    pub fn links_form_a_tree(&self) -> bool {
        let n_splits = self.columns.len();
        if self.leaves.is_empty()
            || [self.thresholds.len(), self.left.len(), self.right.len()] != [n_splits; 3]
        {
            return false;
        }
        let mut n_parents = vec![0; n_splits];
        for parent in 0..n_splits {
            for link in [self.left[parent], self.right[parent]] {
                match usize::try_from(link) {
                    Ok(child) if parent < child && child < n_splits => n_parents[child] += 1,
                    Err(_) if (!link as usize) < self.leaves.len() => {}
                    Ok(_) | Err(_) => return false,
                }
            }
        }
        n_parents.iter().skip(1).all(|&count| count == 1)
    }
}

/// Puts a tree together from its nodes, in the order of [`Tree::depth_first`].
pub(super) struct TreeBuilder<L> {
    tree: Tree<L>,
    /// The sides that still lack a node: a split, and whether it is that split's right.
    open: Vec<(usize, bool)>,
    /// Where the tree keeps each class's pure leaf.
    pure_leaves: BTreeMap<usize, usize>,
}

impl<L: Leaf> TreeBuilder<L> {
    pub fn new() -> Self {
        Self {
            tree: Tree::empty(),
            open: Vec::new(),
            pure_leaves: BTreeMap::new(),
        }
    }

    pub fn push_split(&mut self, column: u32, threshold: f64) {
        let position = self.tree.columns.len();
        self.attach(position as Link);
        self.tree.columns.push(column);
        self.tree.thresholds.push(threshold);
        self.tree.left.push(0);
        self.tree.right.push(0);
        self.open.extend([(position, true), (position, false)]);
    }

    pub fn push_leaf(&mut self, leaf: L, weight: Option<f64>) {
        let next = self.tree.leaves.len();
        let position = match leaf.only_class() {
            Some(class) => *self.pure_leaves.entry(class).or_insert(next),
            None => next,
        };
        if position == next {
            self.tree.leaves.push(leaf);
        }
        self.tree.weights.extend(weight);
        self.attach(!(position as Link));
    }

    fn attach(&mut self, link: Link) {
        match self.open.pop() {
            Some((parent, false)) => self.tree.left[parent] = link,
            Some((parent, true)) => self.tree.right[parent] = link,
            None => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.tree.leaves.is_empty()
    }

    /// Hands over the tree if its last leaf has come, and starts another.
    pub fn take_if_whole(&mut self) -> Option<Tree<L>> {
        let is_whole = self.open.is_empty() && !self.tree.leaves.is_empty();
        is_whole.then(|| mem::replace(self, Self::new()).tree)
    }
}

/// A number to 12 significant digits, which hides the rounding of a midpoint or a mean.
pub(super) fn short(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
