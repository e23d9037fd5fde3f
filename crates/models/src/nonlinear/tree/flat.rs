//! A fitted tree as flat arrays, so that no depth can overflow the stack.

use std::fmt;

use aula_base::{Result, Schema, check};
use serde::{Deserialize, Serialize};

use crate::nonlinear::guard;

/// What a leaf predicts.
pub(super) trait Leaf: Send + Sync {
    /// Adds its prediction to one row's outputs: one for a quantity, or one for each class.
    fn add_to(&self, outputs: &mut [f64]);

    fn is_valid(&self, n_outputs: usize) -> bool;
}

impl Leaf for f64 {
    fn add_to(&self, outputs: &mut [f64]) {
        outputs[0] += self;
    }

    fn is_valid(&self, _: usize) -> bool {
        self.is_finite()
    }
}

/// The classes in a leaf, each with its share of the leaf's weight.
pub(super) type Shares = Vec<(usize, f64)>;

impl Leaf for Shares {
    fn add_to(&self, outputs: &mut [f64]) {
        self.iter()
            .for_each(|&(class, share)| outputs[class] += share);
    }

    fn is_valid(&self, n_outputs: usize) -> bool {
        let are_classes =
            self.is_sorted_by(|a, b| a.0 < b.0) && self.iter().all(|&(class, _)| class < n_outputs);
        are_classes && are_shares(self.iter().map(|&(_, share)| share))
    }
}

/// Whether the numbers lie between 0 and 1 and, but for rounding, add up to 1.
pub(super) fn are_shares(mut shares: impl Iterator<Item = f64> + Clone) -> bool {
    const ROUNDING: f64 = 1e-7;
    let total: f64 = shares.clone().sum();
    (total - 1.0).abs() <= ROUNDING && shares.all(|share| (0.0..=1.0).contains(&share))
}

/// A split's position, or for a leaf −1 − its position.
pub(super) type Link = i32;

/// Split `i` sends a row to `left[i]` if its value in `columns[i]` is at most `thresholds[i]`, or else to `right[i]`.
///
/// A split comes after its parent, so every walk ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree<L> {
    pub columns: Vec<u32>,
    pub thresholds: Vec<f64>,
    pub left: Vec<Link>,
    pub right: Vec<Link>,
    pub leaves: Vec<L>,
}

impl<L: Leaf> Tree<L> {
    fn root(&self) -> Link {
        if self.columns.is_empty() { !0 } else { 0 }
    }

    /// Adds the prediction for each row of `rows` to its `outputs`.
    pub fn add_predictions(
        &self,
        rows: &[f64],
        n_columns: usize,
        outputs: &mut [f64],
        n_outputs: usize,
    ) {
        // Several rows descend in step, so that their waits for memory overlap.
        const TOGETHER: usize = 8;
        for (rows, outputs) in rows
            .chunks(TOGETHER * n_columns)
            .zip(outputs.chunks_mut(TOGETHER * n_outputs))
        {
            let mut links = [self.root(); TOGETHER];
            let links = &mut links[..outputs.len() / n_outputs];
            while links.iter().any(|&link| link >= 0) {
                for (row, link) in links.iter_mut().enumerate() {
                    let split = (*link).max(0) as usize;
                    let goes_left = rows[row * n_columns + self.columns[split] as usize]
                        <= self.thresholds[split];
                    let child = std::hint::select_unpredictable(
                        goes_left,
                        self.left[split],
                        self.right[split],
                    );
                    *link = std::hint::select_unpredictable(*link < 0, *link, child);
                }
            }
            for (&link, outputs) in links.iter().zip(outputs.chunks_exact_mut(n_outputs)) {
                self.leaves[!link as usize].add_to(outputs);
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
        let mut waiting = vec![(0, None, self.root())];
        while let Some((mut depth, condition, link)) = waiting.pop() {
            if let Some((split, sign)) = condition {
                let (column, threshold): (u32, f64) = (self.columns[split], self.thresholds[split]);
                let column = schema.columns()[column as usize].name();
                write!(
                    out,
                    "{}if {column} {sign} {}:",
                    "  ".repeat(depth.min(DEEPEST_INDENT)),
                    short(threshold)
                )?;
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
            !self.leaves.is_empty() && self.leaves.iter().all(|leaf| leaf.is_valid(n_outputs)),
            "a leaf",
        )?;
        let mut has_parent = vec![false; n_splits];
        let mut is_sound = |(parent, &link): (usize, &Link)| match usize::try_from(link) {
            Ok(child) => {
                parent < child
                    && child < n_splits
                    && !std::mem::replace(&mut has_parent[child], true)
            }
            Err(_) => (!link as usize) < self.leaves.len(),
        };
        let mut sides = [&self.left, &self.right].into_iter();
        let are_sound = sides
            .all(|links| links.len() == n_splits && links.iter().enumerate().all(&mut is_sound));
        let are_reached = has_parent.iter().skip(1).all(|&has_parent| has_parent);
        check::consistent(are_sound && are_reached, "a tree's branches")
    }
}

/// A number to 12 significant digits, which hides the rounding of a midpoint or a mean.
pub(super) fn short(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
