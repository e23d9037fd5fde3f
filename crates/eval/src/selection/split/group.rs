//! Folds that keep each group of rows on one side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use aula_base::{Dataset, Error, Random, Result, Target};

use super::folds::{check_count, partition, runs};
use super::strata::{rare_classes, rows_by_code, strata};
use super::{Folds, Splitter};

/// K folds that never part a group, such as one patient's visits. They hold the same rows as scikit-learn's
/// `GroupKFold`.
///
/// The groups come from [`Dataset::with_groups`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GroupKFold {
    n_folds: usize,
    seed: Option<u32>,
}

impl GroupKFold {
    /// This many folds, with as nearly equal numbers of rows as the groups allow.
    pub fn new(n_folds: usize) -> Self {
        Self {
            n_folds,
            seed: None,
        }
    }

    /// Deals the groups at random instead, in equal numbers.
    #[must_use]
    pub fn shuffle(mut self, seed: u32) -> Self {
        self.seed = Some(seed);
        self
    }
}

impl Splitter for GroupKFold {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        let mut groups = groups(data)?;
        check_count(self.n_folds, groups.len(), "groups")?;
        let fold_of_group: Vec<usize> = if let Some(seed) = self.seed {
            Random::new(seed).shuffle(&mut groups);
            runs(groups.len(), self.n_folds).collect()
        } else {
            groups.sort_by_key(Vec::len);
            groups.reverse();
            each_to_the_lightest(&groups, self.n_folds)
        };
        Ok(folds_of_groups(data, &groups, &fold_of_group, self.n_folds))
    }
}

fn each_to_the_lightest(groups: &[Vec<usize>], n_folds: usize) -> Vec<usize> {
    let mut loads: BinaryHeap<Reverse<(usize, usize)>> =
        (0..n_folds).map(|fold| Reverse((0, fold))).collect();
    let place = |rows: &Vec<usize>| {
        let Reverse((load, fold)) = loads.pop().expect("there are at least two folds");
        loads.push(Reverse((load + rows.len(), fold)));
        fold
    };
    groups.iter().map(place).collect()
}

/// K folds that never part a group, and keep the classes' shares as nearly as the groups allow.
///
/// Groups are placed largest first, each in the fold that has the smallest part of its classes so far. That serves the
/// same end as scikit-learn's `StratifiedGroupKFold`, but does not pick the same rows. When the target is a quantity,
/// up to ten quantile bins stand in for the classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StratifiedGroupKFold {
    n_folds: usize,
    seed: Option<u32>,
}

impl StratifiedGroupKFold {
    /// This many folds.
    pub fn new(n_folds: usize) -> Self {
        Self {
            n_folds,
            seed: None,
        }
    }

    /// Places groups of equal size in a random order.
    #[must_use]
    pub fn shuffle(mut self, seed: u32) -> Self {
        self.seed = Some(seed);
        self
    }
}

impl Splitter for StratifiedGroupKFold {
    fn split<T: Target>(&self, data: &Dataset<T>) -> Result<Folds> {
        check_count(self.n_folds, groups(data)?.len(), "groups")?;
        let (groups, fold_of_group) = fill_evenly(
            data,
            &vec![1.0 / self.n_folds as f64; self.n_folds],
            self.seed,
        )?;
        Ok(folds_of_groups(data, &groups, &fold_of_group, self.n_folds))
    }
}

/// Shares whole groups out among parts, so that each part gets about its share of each class.
///
/// Returns the groups' rows, and each group's part. No part stays empty if there are enough groups.
pub(super) fn fill_evenly<T: Target>(
    data: &Dataset<T>,
    shares: &[f64],
    seed: Option<u32>,
) -> Result<(Vec<Vec<usize>>, Vec<usize>)> {
    let mut groups = groups(data)?;
    if let Some(seed) = seed {
        Random::new(seed).shuffle(&mut groups);
    }
    groups.sort_by_key(|rows| Reverse(rows.len()));

    let strata = strata(data, shares.len());
    let mut stratum_of_row = vec![0; data.n_rows()];
    for (stratum, rows) in strata.iter().enumerate() {
        rows.iter().for_each(|&row| stratum_of_row[row] = stratum);
    }
    let mut held = vec![vec![0.0; strata.len()]; shares.len()];
    let mut in_group = vec![0.0; strata.len()];
    let mut sizes = vec![0.0; shares.len()];
    let mut parts = Vec::with_capacity(groups.len());
    for (placed, rows) in groups.iter().enumerate() {
        rows.iter()
            .for_each(|&row| in_group[stratum_of_row[row]] += 1.0);
        // The rise in Σ (part of a class held)² / share, a sum that is least when each part has its share of each class.
        let crowding = |part: usize| {
            let rise = |class: usize| {
                (2.0 * held[part][class] + in_group[class]) / (strata[class].len() as f64).powi(2)
            };
            (
                rows.iter()
                    .map(|&row| rise(stratum_of_row[row]))
                    .sum::<f64>()
                    / shares[part],
                sizes[part] / shares[part],
            )
        };
        let must_fill_empty =
            groups.len() - placed <= sizes.iter().filter(|&&size| size == 0.0).count();
        let open = (0..shares.len()).filter(|&part| !must_fill_empty || sizes[part] == 0.0);
        let (_, part) = open
            .map(|part| (crowding(part), part))
            .min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .expect("some part is open");
        for &row in rows {
            held[part][stratum_of_row[row]] += std::mem::take(&mut in_group[stratum_of_row[row]]);
        }
        sizes[part] += rows.len() as f64;
        parts.push(part);
    }
    Ok((groups, parts))
}

/// The rows of each group that has any, in the groups' sorted order.
pub(super) fn groups<T: Target>(data: &Dataset<T>) -> Result<Vec<Vec<usize>>> {
    let groups = data.groups().ok_or_else(|| {
        Error::InvalidData(
            "a split by group needs each row's group; give them with `Dataset::with_groups`".into(),
        )
    })?;
    Ok(rows_by_code(groups.codes(), groups.n_classes()))
}

fn folds_of_groups<T: Target>(
    data: &Dataset<T>,
    groups: &[Vec<usize>],
    folds: &[usize],
    n_folds: usize,
) -> Folds {
    let mut fold_of_row = vec![0; data.n_rows()];
    for (rows, &fold) in groups.iter().zip(folds) {
        rows.iter().for_each(|&row| fold_of_row[row] = fold);
    }
    Folds::new(partition(&fold_of_row, n_folds)).with_findings(rare_classes(data, n_folds))
}
