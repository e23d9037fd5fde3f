//! Splits that test on later rows than they train on.

use aula_base::{Dataset, Error, Result, Target, check};

use super::strata::rare_classes;
use super::{Fold, Folds, Splitter};

/// Folds that train on the past and test on the block of rows that follows it.
///
/// Rows are ordered by [`Dataset::with_times`], or else taken as they come, and then match scikit-learn's
/// `TimeSeriesSplit`. Rows with one time stay on one side. If the data also has groups, a row is not tested when its
/// group was trained on. The first block is never tested.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeSeriesFolds {
    n_folds: usize,
    gap: usize,
}

impl TimeSeriesFolds {
    /// This many folds.
    pub fn new(n_folds: usize) -> Self {
        Self { n_folds, gap: 0 }
    }

    /// Leaves this many rows unused between the training rows and the test rows.
    #[must_use]
    pub fn gap(mut self, rows: usize) -> Self {
        self.gap = rows;
        self
    }
}

impl Splitter for TimeSeriesFolds {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        check::at_least("folds", self.n_folds, 2)?;
        let timeline = Timeline::new(data);
        let mut starts = timeline.block_starts(self.n_folds)?;
        if self.gap >= starts[0] {
            return Err(Error::setting(
                "gap",
                self.gap,
                format!("fewer than the first block's {} rows", starts[0]),
            ));
        }
        starts.push(data.n_rows());
        let folds = starts
            .windows(2)
            .map(|block| timeline.fold(data, block[0] - self.gap, block[0]..block[1]));
        Ok(Folds::new(folds.collect::<Result<Vec<_>>>()?)
            .with_findings(rare_classes(data, self.n_folds)))
    }
}

/// Tests on about the latest `n_test` rows.
pub(super) fn latest<T: Target>(data: &Dataset<T>, n_test: usize) -> Result<Fold> {
    let timeline = Timeline::new(data);
    if timeline.steps.is_empty() {
        return Err(Error::InvalidData(
            "every row has the same time, so none is later; split at random".into(),
        ));
    }
    let start = timeline.steps[timeline.nearest_step(data.n_rows() - n_test)];
    timeline.fold(data, start, start..data.n_rows())
}

struct Timeline {
    /// The rows, earliest first.
    order: Vec<usize>,
    /// The places in `order` where the time goes up.
    steps: Vec<usize>,
}

impl Timeline {
    fn new<T: Target>(data: &Dataset<T>) -> Self {
        let time = |row: usize| data.times().map_or(row as f64, |times| times[row]);
        let mut order: Vec<usize> = (0..data.n_rows()).collect();
        order.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
        let steps = (1..order.len())
            .filter(|&place| time(order[place]) > time(order[place - 1]))
            .collect();
        Self { order, steps }
    }

    /// The place in the order at which each fold's test rows start.
    fn block_starts(&self, n_folds: usize) -> Result<Vec<usize>> {
        if self.steps.len() < n_folds {
            return Err(Error::TooManyFolds {
                folds: n_folds,
                unit: "times after the first".into(),
                available: self.steps.len(),
            });
        }
        let n_rows = self.order.len();
        let block = n_rows / (n_folds + 1);
        let mut starts = Vec::new();
        let mut first_free = 0;
        for remaining in (1..=n_folds).rev() {
            // A block starts as near to its even share as it can, while leaving a step for each later block.
            let nearest = self.nearest_step(n_rows - remaining * block);
            let step = nearest.clamp(first_free, self.steps.len() - remaining);
            starts.push(self.steps[step]);
            first_free = step + 1;
        }
        Ok(starts)
    }

    fn nearest_step(&self, place: usize) -> usize {
        let after = self
            .steps
            .partition_point(|&step| step < place)
            .min(self.steps.len() - 1);
        let before = after.saturating_sub(1);
        if self.steps[before].abs_diff(place) < self.steps[after].abs_diff(place) {
            before
        } else {
            after
        }
    }

    fn fold<T: Target>(
        &self,
        data: &Dataset<T>,
        n_train: usize,
        tested: std::ops::Range<usize>,
    ) -> Result<Fold> {
        let train = self.order[..n_train].to_vec();
        let mut test = self.order[tested].to_vec();
        if let Some(groups) = data.groups() {
            let mut is_known = vec![false; groups.n_classes()];
            for &row in &train {
                is_known[groups.codes()[row] as usize] = true;
            }
            test.retain(|&row| !is_known[groups.codes()[row] as usize]);
        }
        if test.is_empty() {
            return Err(Error::InvalidData(
                "every later row belongs to a group that also has earlier rows, so no split honours both the times \
                 and the groups; split by one of them"
                    .into(),
            ));
        }
        Ok(Fold::listed(train, test))
    }
}
