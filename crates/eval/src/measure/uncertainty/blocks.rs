//! Blocks of consecutive times.
//!
//! Rows close in time tend to be alike, so they say less than as many independent rows. A long block is nearly
//! independent of the next, and so can be treated as a group is (the method of batch means).

use aula_base::Labels;
use ndarray::Array1;

use super::sampling::Sampling;

/// Fewer blocks than this say too little about the spread.
pub(super) const FEWEST_TIMES: usize = 6;
/// With enough times there are at least this many blocks, which keeps the bootstrap steady.
const FEWEST_BLOCKS: usize = 8;

/// The order of the rows in time.
pub(super) struct Timeline {
    /// For each row, how many distinct times come before its own.
    ranks: Vec<usize>,
    n_times: usize,
}

impl Timeline {
    /// A time that only rows of weight 0 have does not count.
    pub fn new(times: &Array1<f64>, sampling: &Sampling) -> Self {
        let mut distinct: Vec<f64> = sampling.rows().map(|(row, _)| times[row]).collect();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let rank = |time: &f64| distinct.partition_point(|other| other < time);
        Self {
            ranks: times.iter().map(rank).collect(),
            n_times: distinct.len(),
        }
    }

    pub fn n_times(&self) -> usize {
        self.n_times
    }

    /// Twice the cube root of the number of times: 9 for 100, and 20 for 1,000. Few, long blocks miss little of the
    /// correlation, and Student's t pays for their small number.
    pub fn n_blocks(&self) -> usize {
        let by_rule = (2.0 * (self.n_times as f64).cbrt()).round() as usize;
        by_rule.max(FEWEST_BLOCKS).min(self.n_times)
    }

    /// Each row's block. `None` with too few distinct times.
    pub fn blocks(&self) -> Option<Labels> {
        (self.n_times >= FEWEST_TIMES).then(|| Labels::new(self.cut(self.n_blocks())))
    }

    /// Each row's place among `count` equally long stretches of the distinct times.
    pub fn cut(&self, count: usize) -> impl Iterator<Item = usize> {
        let stretch = move |rank: &usize| (rank * count / self.n_times).min(count - 1);
        self.ranks.iter().map(stretch)
    }
}
