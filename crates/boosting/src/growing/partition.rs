//! Keeps track of which rows of a block are in which leaf.

use std::ops::Range;

use crate::blocks::Row;
use crate::draws::Draws;
use crate::tree::Rule;

/// The rows that a tree has sampled from one block, arranged so that each leaf owns a range of them.
#[derive(Debug, Default)]
pub(super) struct Partition {
    rows: Vec<Row>,
    leaves: Vec<Range<usize>>,
    spare: Vec<Row>,
}

impl Partition {
    /// Starts a tree: each row joins the root with the chance `fraction`.
    pub fn sample(&mut self, n_rows: usize, fraction: f32, mut draws: Draws) {
        self.rows.clear();
        self.rows.extend(0..n_rows as Row);
        self.spare.resize(n_rows, 0);
        let mut count = n_rows;
        if fraction < 1.0 {
            count = 0;
            for row in 0..n_rows as Row {
                self.rows[count] = row;
                count += usize::from(draws.uniform() < fraction);
            }
        }
        self.leaves.clear();
        self.leaves.push(0..count);
    }

    pub fn add_empty_leaf(&mut self) {
        self.leaves.push(0..0);
    }

    pub fn rows_of(&self, leaf: usize) -> &[Row] {
        &self.rows[self.leaves[leaf].clone()]
    }

    /// Moves the leaf's rows that go right to a new leaf. `bins` are those of the rule's feature.
    pub fn split(&mut self, leaf: usize, rule: &Rule, bins: &[u8]) {
        let range = self.leaves[leaf].clone();
        let rows = &mut self.rows[range.clone()];
        let n_left = match *rule {
            Rule::Above {
                last_left,
                missing_goes_right,
            } => {
                // Taking 1 from every bin wraps the missing cells round to the top.
                let shift = u8::from(missing_goes_right);
                let limit = last_left - shift;
                separate(rows, &mut self.spare, |row| {
                    bins[row].wrapping_sub(shift) > limit
                })
            }
            Rule::Among(right) => separate(rows, &mut self.spare, |row| right.contains(bins[row])),
        };
        let middle = range.start + n_left;
        self.leaves[leaf] = range.start..middle;
        self.leaves.push(middle..range.end);
    }
}

/// Puts the rows that go left first, and returns their number. Each side keeps its order, which suits the cache.
fn separate(rows: &mut [Row], spare: &mut [Row], goes_right: impl Fn(usize) -> bool) -> usize {
    let mut n_right = 0;
    // Each row is written to both sides and counted on one, since a branch here could not be predicted.
    for at in 0..rows.len() {
        let row = rows[at];
        rows[at - n_right] = row;
        spare[n_right] = row;
        n_right += usize::from(goes_right(row.into()));
    }
    let n_left = rows.len() - n_right;
    rows[n_left..].copy_from_slice(&spare[..n_right]);
    n_left
}
