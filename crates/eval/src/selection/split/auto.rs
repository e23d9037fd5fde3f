//! The folds that suit whatever a dataset carries.

use aula_base::{Dataset, Result, Target};

use super::{
    DEFAULT_SEED, Folds, Splitter, StratifiedGroupKFold, StratifiedKFold, TimeSeriesFolds,
};

/// The folds that suit the data: time-ordered if it has times, by group if it has groups, and otherwise shuffled and
/// stratified.
///
/// Searches and tuned thresholds use it by default, so groups and times reach every nested split.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AutoFolds {
    n_folds: usize,
    seed: u32,
}

impl AutoFolds {
    /// This many folds.
    pub fn new(n_folds: usize) -> Self {
        Self {
            n_folds,
            seed: DEFAULT_SEED,
        }
    }

    /// The seed of the shuffle: 42 by default.
    #[must_use]
    pub fn seed(mut self, seed: u32) -> Self {
        self.seed = seed;
        self
    }
}

/// Five folds.
impl Default for AutoFolds {
    fn default() -> Self {
        Self::new(5)
    }
}

impl Splitter for AutoFolds {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        if data.times().is_some() {
            TimeSeriesFolds::new(self.n_folds).split(data)
        } else if data.groups().is_some() {
            StratifiedGroupKFold::new(self.n_folds)
                .shuffle(self.seed)
                .split(data)
        } else {
            StratifiedKFold::new(self.n_folds)
                .shuffle(self.seed)
                .split(data)
        }
    }
}

impl Splitter for usize {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        AutoFolds::new(*self).split(data)
    }
}
