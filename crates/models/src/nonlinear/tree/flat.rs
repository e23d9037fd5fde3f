//! A fitted tree as flat arrays, so that no depth can overflow the stack.

use std::fmt;
use std::hint::select_unpredictable;

use aula_base::{Result, Schema, check};
use serde::{Deserialize, Serialize};

use crate::nonlinear::guard;

/// This many rows descend a tree together, so that their waits for memory overlap.
const ROWS_IN_STEP: usize = 8;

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
        for &(class, share) in self {
            outputs[class] += share;
        }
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
    pub fn empty() -> Self {
        Self {
            columns: Vec::new(),
            thresholds: Vec::new(),
            left: Vec::new(),
            right: Vec::new(),
            leaves: Vec::new(),
        }
    }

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
            !self.leaves.is_empty() && self.leaves.iter().all(|leaf| leaf.is_valid(n_outputs)),
            "a leaf",
        )?;
        check::consistent(self.links_form_a_tree(), "a tree's branches")
    }

    /// Whether every link names a leaf or a later split, and every split but the root has exactly one parent.
    fn links_form_a_tree(&self) -> bool {
        let n_splits = self.columns.len();
        if self.left.len() != n_splits || self.right.len() != n_splits {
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

/// A number to 12 significant digits, which hides the rounding of a midpoint or a mean.
pub(super) fn short(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
