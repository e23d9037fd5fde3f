//! Single splits into training and test rows.

use aula_base::{Dataset, Error, Random, Result, Target};

use super::group::{fill_evenly, groups};
use super::strata::strata;
use super::{DEFAULT_SEED, Fold, Folds, Splitter, time};

/// Splits the rows at random into training and test rows, exactly as scikit-learn's `train_test_split` does.
///
/// `test_share` of the rows, rounded up, are tested. It ignores any groups and times; [`Holdout`] honours them.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::{Dataset, ndarray::Array2};
///
/// let data = Dataset::regression(Array2::zeros((5, 1)), vec![0.0, 1.0, 2.0, 3.0, 4.0])?;
/// let (train, test) = aula::eval::train_test_split(&data, 0.4, 42)?;
/// assert_eq!((train.target().to_vec(), test.target().to_vec()), (vec![2.0, 0.0, 3.0], vec![1.0, 4.0]));
/// # Ok::<(), aula::Error>(())
/// ```
pub fn train_test_split<T: Target>(
    data: &Dataset<T>,
    test_share: f64,
    seed: u32,
) -> Result<(Dataset<T>, Dataset<T>)> {
    let n_test = test_count(test_share, data.n_rows(), "rows")?;
    let mut test = Random::new(seed).permutation(data.n_rows());
    let train = test.split_off(n_test);
    Fold::listed(train, test).datasets(data)
}

/// A random split that keeps the classes' shares, exactly as scikit-learn's `train_test_split(stratify=y)` does.
///
/// A class with a single row, which scikit-learn refuses, goes to the training side. When the target is a quantity, up
/// to ten quantile bins stand in for the classes.
pub fn stratified_split<T: Target>(
    data: &Dataset<T>,
    test_share: f64,
    seed: u32,
) -> Result<(Dataset<T>, Dataset<T>)> {
    let n_test = test_count(test_share, data.n_rows(), "rows")?;
    stratified(data, n_test, seed)?.datasets(data)
}

/// Tests on `test_share` of the groups, drawn at random, exactly as scikit-learn's `GroupShuffleSplit` does.
pub fn group_split<T: Target>(
    data: &Dataset<T>,
    test_share: f64,
    seed: u32,
) -> Result<(Dataset<T>, Dataset<T>)> {
    let mut groups = groups(data)?;
    let n_test = test_count(test_share, groups.len(), "groups")?;
    Random::new(seed).shuffle(&mut groups);
    let test = sorted_rows(&groups[..n_test]);
    let train = sorted_rows(&groups[n_test..]);
    Fold::listed(train, test).datasets(data)
}

/// Tests on the latest `test_share` of the rows, by the rules of [`TimeSeriesFolds`](super::TimeSeriesFolds).
pub fn time_split<T: Target>(
    data: &Dataset<T>,
    test_share: f64,
) -> Result<(Dataset<T>, Dataset<T>)> {
    let n_test = test_count(test_share, data.n_rows(), "rows")?;
    time::latest(data, n_test)?.datasets(data)
}

/// Splits the rows three ways, as [`Holdout`] does: to train on, to choose with, and to test the choice once.
///
/// Both shares are of the whole dataset.
pub fn train_validation_test_split<T: Target>(
    data: &Dataset<T>,
    validation_share: f64,
    test_share: f64,
    seed: u32,
) -> Result<(Dataset<T>, Dataset<T>, Dataset<T>)> {
    let n_validation = test_count(validation_share, data.n_rows(), "rows")?;
    let n_test = test_count(test_share, data.n_rows(), "rows")?;
    let (rest, test) = holdout_fold(data, n_test, seed)?.datasets(data)?;
    if n_validation >= rest.n_rows() {
        let shares = validation_share + test_share;
        return Err(Error::setting(
            "validation_share + test_share",
            shares,
            "a sum that leaves rows to train on",
        ));
    }
    let (train, validation) = holdout_fold(&rest, n_validation, seed)?.datasets(&rest)?;
    Ok((train, validation, test))
}

/// The single fold that suits the data: the latest rows if it has times, whole groups if it has groups, and otherwise a
/// [`stratified_split`].
///
/// Give it to a search or a tuned threshold to choose on validation rows instead of by cross-validation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Holdout {
    test_share: f64,
    seed: u32,
}

impl Holdout {
    /// Holds out this share of the rows.
    pub fn new(test_share: f64) -> Self {
        Self {
            test_share,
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

impl Splitter for Holdout {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        let n_test = test_count(self.test_share, data.n_rows(), "rows")?;
        Ok(Folds::new([holdout_fold(data, n_test, self.seed)?]))
    }
}

fn holdout_fold<T: Target>(data: &Dataset<T>, n_test: usize, seed: u32) -> Result<Fold> {
    if data.times().is_some() {
        time::latest(data, n_test)
    } else if data.groups().is_some() {
        whole_groups(data, n_test, seed)
    } else {
        stratified(data, n_test, seed)
    }
}

/// Tests on whole groups that hold about `n_test` rows.
fn whole_groups<T: Target>(data: &Dataset<T>, n_test: usize, seed: u32) -> Result<Fold> {
    let test_share = n_test as f64 / data.n_rows() as f64;
    let (groups, parts) = fill_evenly(data, &[1.0 - test_share, test_share], Some(seed))?;
    if groups.len() < 2 {
        return Err(Error::InvalidData(
            "every row is in one group, so none can be held out; give more groups".into(),
        ));
    }
    let rows_of_part = |wanted: usize| {
        let members = (0..groups.len()).filter(|&group| parts[group] == wanted);
        sorted_rows(members.map(|group| &groups[group]))
    };
    Ok(Fold::listed(rows_of_part(0), rows_of_part(1)))
}

fn test_count(share: f64, count: usize, unit: &str) -> Result<usize> {
    if !(share > 0.0 && share < 1.0) {
        return Err(Error::setting(
            "the share to hold out",
            share,
            "a number between 0 and 1, such as 0.2",
        ));
    }
    let n_test = (share * count as f64).ceil() as usize;
    if n_test >= count {
        return Err(Error::InvalidData(format!(
            "holding out {share} of {count} {unit} leaves none to train on; hold out less, or give more {unit}"
        )));
    }
    Ok(n_test)
}

fn sorted_rows<'a>(groups: impl IntoIterator<Item = &'a Vec<usize>>) -> Vec<usize> {
    let mut rows: Vec<usize> = groups.into_iter().flatten().copied().collect();
    rows.sort_unstable();
    rows
}

fn stratified<T: Target>(data: &Dataset<T>, n_test: usize, seed: u32) -> Result<Fold> {
    let (alone, mut strata): (Vec<_>, Vec<_>) = strata(data, data.n_rows().div_ceil(n_test))
        .into_iter()
        .partition(|rows| rows.len() == 1);
    let sizes: Vec<usize> = strata.iter().map(Vec::len).collect();
    let Some(n_train) = sizes.iter().sum::<usize>().checked_sub(n_test) else {
        return Err(Error::InvalidData(format!(
            "{} of the {} rows are alone in their class, so the split cannot be stratified; merge rare classes, or \
             treat the target as a quantity",
            alone.len(),
            data.n_rows()
        )));
    };
    let mut random = Random::new(seed);
    let trained = apportion(&sizes, n_train, &mut random);
    // The test side takes what is left. scikit-learn apportions that too, which uses up random numbers, and so must we
    // to pick the same rows.
    let left: Vec<usize> = sizes
        .iter()
        .zip(&trained)
        .map(|(size, trained)| size - trained)
        .collect();
    apportion(&left, n_test, &mut random);

    let mut train = alone.concat();
    let mut test = Vec::with_capacity(n_test);
    for (rows, count) in strata.iter_mut().zip(trained) {
        random.shuffle(rows);
        train.extend(&rows[..count]);
        test.extend(&rows[count..]);
    }
    random.shuffle(&mut train);
    random.shuffle(&mut test);
    Ok(Fold::listed(train, test))
}

/// Shares `places` in proportion to `sizes` by the largest remainders, with ties drawn by lot.
fn apportion(sizes: &[usize], places: usize, random: &mut Random) -> Vec<usize> {
    let total = sizes.iter().sum::<usize>() as f64;
    let quotas: Vec<f64> = sizes
        .iter()
        .map(|&size| size as f64 / total * places as f64)
        .collect();
    let mut counts: Vec<usize> = quotas.iter().map(|&quota| quota as usize).collect();
    let mut unfilled = places - counts.iter().sum::<usize>();

    let mut by_remainder: Vec<usize> = (0..sizes.len()).collect();
    by_remainder.sort_by(|&a, &b| quotas[b].fract().total_cmp(&quotas[a].fract()));
    for tied in by_remainder.chunk_by_mut(|&a, &b| quotas[a].fract() == quotas[b].fract()) {
        if unfilled == 0 {
            break;
        }
        random.shuffle(tied);
        let winners = &tied[..unfilled.min(tied.len())];
        for &winner in winners {
            counts[winner] += 1;
        }
        unfilled -= winners.len();
    }
    counts
}
