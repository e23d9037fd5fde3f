//! What every splitter returns: the rows to train and test on, fold by fold.

use std::ops::Deref;

use aula_base::{Dataset, Error, Finding, Result, Target, check};

pub(crate) const DEFAULT_SEED: u32 = 42;

/// A rule that shares a dataset's rows out into [`Folds`].
///
/// A plain number is a splitter too: `5` stands for [`AutoFolds::new(5)`](super::AutoFolds).
pub trait Splitter: Sync {
    /// The folds of this dataset.
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds>;
}

impl<S: Splitter> Splitter for &S {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        S::split(self, data)
    }
}

/// The positions of some rows to train on, and of others to test on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    train: TrainRows,
    test: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum TrainRows {
    Listed(Vec<usize>),
    /// Every row that is not tested. Listing them would cost leave-one-out n² positions.
    TheRestOf(usize),
}

impl Fold {
    /// A fold of your own. Neither side may be empty, and no row may be on both.
    pub fn new(train: Vec<usize>, test: Vec<usize>) -> Result<Self> {
        if train.is_empty() || test.is_empty() {
            return Err(Error::InvalidData(
                "one side of a split has no rows; give each at least one".into(),
            ));
        }
        let mut tested = test.clone();
        tested.sort_unstable();
        if let Some(row) = train.iter().find(|row| tested.binary_search(row).is_ok()) {
            return Err(Error::InvalidData(format!(
                "row {row} is on both sides of a split; keep it on one side"
            )));
        }
        Ok(Self::listed(train, test))
    }

    pub(super) fn listed(train: Vec<usize>, test: Vec<usize>) -> Self {
        Self {
            train: TrainRows::Listed(train),
            test,
        }
    }

    /// The rows to train on.
    pub fn train(&self) -> Vec<usize> {
        match &self.train {
            TrainRows::Listed(rows) => rows.clone(),
            TrainRows::TheRestOf(n_rows) => {
                let mut is_tested = vec![false; *n_rows];
                for &row in &self.test {
                    is_tested[row] = true;
                }
                let mut rows = Vec::with_capacity(self.n_train());
                rows.extend((0..*n_rows).filter(|&row| !is_tested[row]));
                rows
            }
        }
    }

    /// The rows to test on.
    pub fn test(&self) -> &[usize] {
        &self.test
    }

    /// The number of rows to train on.
    pub fn n_train(&self) -> usize {
        match &self.train {
            TrainRows::Listed(rows) => rows.len(),
            TrainRows::TheRestOf(n_rows) => n_rows - self.test.len(),
        }
    }

    /// Copies of the training rows and of the test rows.
    pub fn datasets<T: Target>(&self, data: &Dataset<T>) -> Result<(Dataset<T>, Dataset<T>)> {
        Ok((
            data.select_rows(&self.train())?,
            data.select_rows(&self.test)?,
        ))
    }

    /// Refuses a fold that was made for another dataset.
    pub(super) fn check(&self, n_rows: usize) -> Result<()> {
        match &self.train {
            TrainRows::TheRestOf(shared) => {
                check::length("the rows that the folds share", *shared, n_rows)
            }
            TrainRows::Listed(train) => {
                match train.iter().chain(&self.test).find(|&&row| row >= n_rows) {
                    Some(row) => Err(Error::setting(
                        "a fold's row",
                        row,
                        format!("a position below {n_rows}"),
                    )),
                    None => Ok(()),
                }
            }
        }
    }
}

/// The folds of one dataset: a slice of [`Fold`]s, with any findings about them.
///
/// It is also a [`Splitter`] that returns itself, so folds of your own go wherever a splitter does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    folds: Vec<Fold>,
    findings: Vec<Finding>,
}

impl Folds {
    /// Folds of your own.
    pub fn new(folds: impl IntoIterator<Item = Fold>) -> Self {
        Self {
            folds: folds.into_iter().collect(),
            findings: Vec::new(),
        }
    }

    /// What the user should know about these folds, such as a class too rare to be in them all.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether each row is tested in exactly one fold, and trained on in all the others.
    pub(crate) fn is_partition(&self, n_rows: usize) -> bool {
        let mut times_tested = vec![0_usize; n_rows];
        for fold in self {
            if fold.train != TrainRows::TheRestOf(n_rows) {
                return false;
            }
            for &row in &fold.test {
                times_tested[row] += 1;
            }
        }
        times_tested.iter().all(|&count| count == 1)
    }

    pub(super) fn with_findings(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        self.findings.extend(findings);
        self
    }
}

impl Deref for Folds {
    type Target = [Fold];

    fn deref(&self) -> &[Fold] {
        &self.folds
    }
}

impl<'a> IntoIterator for &'a Folds {
    type Item = &'a Fold;
    type IntoIter = std::slice::Iter<'a, Fold>;

    fn into_iter(self) -> Self::IntoIter {
        self.folds.iter()
    }
}

impl Splitter for Folds {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        check::at_least("the number of folds", self.len(), 1)?;
        self.iter().try_for_each(|fold| fold.check(data.n_rows()))?;
        Ok(self.clone())
    }
}

/// The folds in which each row is tested once, in `fold_of_row[row]`, and trained on otherwise.
///
/// A fold that got no row is left out.
pub(super) fn partition(
    fold_of_row: &[usize],
    n_folds: usize,
) -> impl Iterator<Item = Fold> + use<> {
    let n_rows = fold_of_row.len();
    let mut tests = vec![Vec::new(); n_folds];
    for (row, &fold) in fold_of_row.iter().enumerate() {
        tests[fold].push(row);
    }
    let filled = tests.into_iter().filter(|test| !test.is_empty());
    filled.map(move |test| Fold {
        train: TrainRows::TheRestOf(n_rows),
        test,
    })
}

/// Refuses fewer than two folds, and more than there are `unit`s to fill them.
pub(super) fn check_count(folds: usize, available: usize, unit: &str) -> Result<()> {
    check::at_least("folds", folds, 2)?;
    if folds > available {
        return Err(Error::TooManyFolds {
            folds,
            unit: unit.into(),
            available,
        });
    }
    Ok(())
}

/// The fold of each of `count` items that are cut into consecutive runs. The first runs are one longer if need be.
pub(super) fn runs(count: usize, n_folds: usize) -> impl Iterator<Item = usize> {
    (0..n_folds).flat_map(move |fold| {
        std::iter::repeat_n(fold, count / n_folds + usize::from(fold < count % n_folds))
    })
}
