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

    /// Assigns the groups at random instead, in equal numbers.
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

/// Gives each group in turn to the fold that has the fewest rows so far.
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
        let shares = vec![1.0 / self.n_folds as f64; self.n_folds];
        let (groups, fold_of_group) = fill_evenly(data, &shares, self.seed)?;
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

    let mut parts = Parts::new(data, shares);
    let mut part_of_group = Vec::with_capacity(groups.len());
    for (placed, rows) in groups.iter().enumerate() {
        part_of_group.push(parts.place(rows, groups.len() - placed));
    }
    Ok((groups, part_of_group))
}

/// Parts that are being filled with whole groups.
struct Parts<'a> {
    /// The share of the rows that each part should get.
    shares: &'a [f64],
    class_of_row: Vec<usize>,
    class_sizes: Vec<f64>,
    /// How many rows each part holds so far.
    sizes: Vec<f64>,
    /// The same, by class.
    held: Vec<Vec<f64>>,
    /// How many rows of each class the group that is being placed has.
    in_group: Vec<f64>,
}

impl<'a> Parts<'a> {
    fn new<T: Target>(data: &Dataset<T>, shares: &'a [f64]) -> Self {
        let classes = strata(data, shares.len());
        let mut class_of_row = vec![0; data.n_rows()];
        for (class, rows) in classes.iter().enumerate() {
            for &row in rows {
                class_of_row[row] = class;
            }
        }
        Self {
            shares,
            class_of_row,
            class_sizes: classes.iter().map(|rows| rows.len() as f64).collect(),
            sizes: vec![0.0; shares.len()],
            held: vec![vec![0.0; classes.len()]; shares.len()],
            in_group: vec![0.0; classes.len()],
        }
    }

    /// Puts a group in the part that suits it best, and returns that part. `groups_left` counts this group too.
    fn place(&mut self, rows: &[usize], groups_left: usize) -> usize {
        for &row in rows {
            self.in_group[self.class_of_row[row]] += 1.0;
        }
        let part = self.best_part(rows, groups_left);
        for &row in rows {
            let class = self.class_of_row[row];
            self.held[part][class] += 1.0;
            self.in_group[class] = 0.0;
        }
        self.sizes[part] += rows.len() as f64;
        part
    }

    /// The part in which the group adds the least imbalance. A tie goes to the part that is furthest from its share.
    fn best_part(&self, rows: &[usize], groups_left: usize) -> usize {
        let is_empty = |part: &usize| self.sizes[*part] == 0.0;
        let all = 0..self.shares.len();
        let must_fill_empty = groups_left <= all.clone().filter(is_empty).count();
        let fullness = |part: usize| self.sizes[part] / self.shares[part];
        let (part, _) = all
            .filter(|part| !must_fill_empty || is_empty(part))
            .map(|part| (part, self.added_imbalance(part, rows)))
            .min_by(|(first, added), (second, other)| {
                added
                    .total_cmp(other)
                    .then(fullness(*first).total_cmp(&fullness(*second)))
            })
            .expect("some part is open");
        part
    }

    /// The rise in Σ (fraction of a class held)² / share. That sum is least when each part has its share of each class.
    fn added_imbalance(&self, part: usize, rows: &[usize]) -> f64 {
        let rise_for = |&row: &usize| {
            let class = self.class_of_row[row];
            (2.0 * self.held[part][class] + self.in_group[class]) / self.class_sizes[class].powi(2)
        };
        rows.iter().map(rise_for).sum::<f64>() / self.shares[part]
    }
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
        for &row in rows {
            fold_of_row[row] = fold;
        }
    }
    Folds::new(partition(&fold_of_row, n_folds)).with_findings(rare_classes(data, n_folds))
}
