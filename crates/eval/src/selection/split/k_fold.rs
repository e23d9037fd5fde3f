//! Folds of single rows: plain, stratified and leave-one-out.

use aula_base::{Dataset, Error, Random, Result, Target, check};

use super::folds::{check_count, partition, runs};
use super::strata::{rare_classes, strata};
use super::{Folds, Splitter};

/// Repeated folds list at most this many test rows in all.
const MOST_LISTED_ROWS: usize = 500_000_000;

/// K folds of nearly equal size, each tested once. They hold the same rows as scikit-learn's `KFold` and
/// `RepeatedKFold`.
///
/// It ignores any groups and times; [`AutoFolds`](super::AutoFolds) honours them.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::{Dataset, ndarray::Array2};
/// use aula::eval::{KFold, Splitter};
///
/// let data = Dataset::regression(Array2::zeros((5, 1)), vec![0.0; 5])?;
/// let folds = KFold::new(2).split(&data)?;
/// assert_eq!((folds[0].test(), folds[0].train()), (&[0, 1, 2][..], vec![3, 4]));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KFold(KFoldSettings);

/// K folds that each keep the classes' shares. They hold the same rows as scikit-learn's `StratifiedKFold` and
/// `RepeatedStratifiedKFold`.
///
/// When the target is a quantity, up to ten quantile bins stand in for the classes. It ignores any groups and times;
/// [`AutoFolds`](super::AutoFolds) honours them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StratifiedKFold(KFoldSettings);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct KFoldSettings {
    n_folds: usize,
    seed: Option<u32>,
    repeats: usize,
}

macro_rules! k_fold_settings {
    ($($Splitter:ident),*) => {$(
        impl $Splitter {
            /// This many folds, taken in row order.
            pub fn new(n_folds: usize) -> Self {
                Self(KFoldSettings { n_folds, seed: None, repeats: 1 })
            }

            /// Shuffles the rows first, as `shuffle=True, random_state=seed` does.
            #[must_use]
            pub fn shuffle(mut self, seed: u32) -> Self {
                self.0.seed = Some(seed);
                self
            }

            /// Splits this many times, with a new shuffle each time. It needs [`shuffle`](Self::shuffle).
            #[must_use]
            pub fn repeats(mut self, repeats: usize) -> Self {
                self.0.repeats = repeats;
                self
            }
        }

        /// Five folds, taken in row order.
        impl Default for $Splitter {
            fn default() -> Self {
                Self::new(5)
            }
        }
    )*};
}
k_fold_settings!(KFold, StratifiedKFold);

impl KFoldSettings {
    /// Calls `assign` once for each repeat. It gives each row its fold.
    fn folds<T: Target>(
        &self,
        data: &Dataset<T>,
        assign: impl Fn(Option<&mut Random>) -> Vec<usize>,
    ) -> Result<Folds> {
        check_count(self.n_folds, data.n_rows(), "rows")?;
        check::at_least("repeats", self.repeats, 1)?;
        let listed = data.n_rows().saturating_mul(self.repeats);
        check::limit(
            "rows × repeats",
            listed,
            MOST_LISTED_ROWS,
            "use fewer repeats",
        )?;
        if self.repeats > 1 && self.seed.is_none() {
            return Err(Error::setting(
                "repeats",
                self.repeats,
                "1, or call `shuffle` so that the repeats differ",
            ));
        }
        let mut random = self.seed.map(Random::new);
        let folds =
            (0..self.repeats).flat_map(|_| partition(&assign(random.as_mut()), self.n_folds));
        Ok(Folds::new(folds).with_findings(rare_classes(data, self.n_folds)))
    }
}

impl Splitter for KFold {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        let n_rows = data.n_rows();
        self.0.folds(data, |random| {
            let mut order: Vec<usize> = (0..n_rows).collect();
            if let Some(random) = random {
                random.shuffle(&mut order);
            }
            let mut fold_of_row = vec![0; n_rows];
            for (row, fold) in order.into_iter().zip(runs(n_rows, self.0.n_folds)) {
                fold_of_row[row] = fold;
            }
            fold_of_row
        })
    }
}

impl Splitter for StratifiedKFold {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        let mut strata = strata(data, self.0.n_folds);
        // In order of first appearance, so that renaming a class does not change the folds.
        strata.sort_by_key(|rows| rows[0]);
        self.0.folds(data, |mut random| {
            let mut fold_of_row = vec![0; data.n_rows()];
            // Each class starts at the fold where the last one stopped, which keeps the folds' sizes within one row.
            let mut fold_cycle = (0..self.0.n_folds).cycle();
            for rows in &strata {
                let mut folds: Vec<usize> = fold_cycle.by_ref().take(rows.len()).collect();
                folds.sort_unstable();
                if let Some(random) = &mut random {
                    random.shuffle(&mut folds);
                }
                for (&row, fold) in rows.iter().zip(folds) {
                    fold_of_row[row] = fold;
                }
            }
            fold_of_row
        })
    }
}

/// One fold for each row.
///
/// A metric that needs several rows, such as R² or ROC AUC, is undefined on every fold. Score the
/// [`out_of_fold`](crate::out_of_fold) predictions instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct LeaveOneOut;

impl LeaveOneOut {
    /// One fold for each row.
    pub fn new() -> Self {
        Self
    }
}

impl Splitter for LeaveOneOut {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        let n_rows = data.n_rows();
        check_count(2, n_rows, "rows")?;
        let fold_of_row: Vec<usize> = (0..n_rows).collect();
        Ok(Folds::new(partition(&fold_of_row, n_rows)))
    }
}
