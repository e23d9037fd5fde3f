//! What a growing tree asks of a search for splits.

use std::ops::Range;

use super::criterion::{Criterion, Sample};

/// A node that is being split.
#[derive(Debug, Clone)]
pub(super) struct Node {
    /// Its positions among the splitter's rows.
    pub rows: Range<usize>,
    pub weight: f64,
    /// The least weight that either side may have.
    pub lightest: f64,
}

impl Node {
    #[inline]
    pub fn allows(&self, left_weight: f64) -> bool {
        (left_weight >= self.lightest) & (self.weight - left_weight >= self.lightest)
    }
}

/// What came of trying a column.
pub(super) enum Trial {
    /// It has one value in this node.
    Constant,
    NoBetter,
    /// It has a better cut, with this gain.
    Better(f64),
}

/// Holds one tree's rows, arranged so that each node owns a range of them.
pub(super) trait Splitter {
    /// Whether a column that is constant in a node is left out of the draws below it. That changes which columns are
    /// drawn, and so how ties fall.
    const SKIPS_CONSTANT_COLUMNS: bool;

    fn n_rows(&self) -> usize;

    fn samples(&self, rows: Range<usize>) -> impl Iterator<Item = Sample> + Clone;

    /// A random whole number below `bound`.
    fn draw_below(&mut self, bound: usize) -> usize;

    /// Looks in one column for a cut that gains more than `to_beat`. The criterion has entered the node.
    fn try_column(
        &mut self,
        column: usize,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Trial;

    /// Applies the latest better cut, by moving the rows that go left to the front. Returns their number and the threshold.
    fn split(&mut self, column: usize, rows: Range<usize>) -> (usize, f64);
}

/// The threshold halfway between two values.
pub(super) fn midpoint(below: f64, above: f64) -> f64 {
    // Between neighbouring floats the midpoint can round up to the higher one.
    let midpoint = below.midpoint(above);
    if midpoint < above { midpoint } else { below }
}
