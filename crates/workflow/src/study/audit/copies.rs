//! Rows that are copies of others.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use aula_base::{Dataset, Finding, FindingCode, Labels, Target};
use rayon::prelude::*;

use super::records::{Records, bits, spaced};
use crate::study::wording;

/// Repeats are natural once chance alone would make this share of the rows copies.
const NATURAL_SHARE: f64 = 0.25;

/// Repeats are natural, too, among fewer distinct rows than this, if each comes several times.
const FEW_DISTINCT_ROWS: usize = 30;

/// The repeated rows of a table whose columns have too many values for repeats to be natural.
pub(in crate::study) struct Copies {
    /// Each record's origin, and the group that keeps it with its copies.
    groups: Vec<(usize, usize)>,
    /// Present when there are clearly more copies than chance explains.
    pub finding: Option<Finding>,
}

impl Copies {
    pub fn find(records: &Records, fingerprints: &Fingerprints) -> Option<Self> {
        let n_rows = records.n_rows();
        let firsts = first_alike(&fingerprints.with_target);
        let first_copy = (0..n_rows).find(|&row| firsts[row] != row)?;
        let n_distinct = count_distinct(&firsts);
        let chance_share = share_of_chance_copies(records);
        let has_few_kinds = n_distinct < FEW_DISTINCT_ROWS && 3 * n_distinct <= n_rows;
        if chance_share > NATURAL_SHARE || has_few_kinds {
            return None;
        }

        let n_copies = n_rows - n_distinct;
        let is_telling = is_beyond_chance(n_copies, chance_share * n_rows as f64);
        if !is_telling && !records.id_names().is_empty() {
            // Their ids differ, so these are different people or things that happen to match.
            return None;
        }
        let example = [first_copy, firsts[first_copy]].map(|row| records.origins[row]);
        let finding = is_telling.then(|| copies_finding(records, n_copies, example));

        // Parting rows that differ only in their target would set the test rows against the training rows.
        let by_features = first_alike(&fingerprints.without_target);
        let groups = if 2 * count_distinct(&by_features) >= n_distinct {
            by_features
        } else {
            firsts
        };
        let groups = records.origins.iter().copied().zip(groups).collect();
        Some(Self { groups, finding })
    }

    /// Groups for `data`, whose rows are the records' or some of them, in the same order.
    pub fn groups<T: Target>(&self, data: &Dataset<T>) -> Labels {
        let mut records = self.groups.iter();
        let group_of = |row| {
            records
                .find(|(origin, _)| *origin == data.origin(row))
                .map(|(_, group)| *group)
        };
        Labels::new((0..data.n_rows()).filter_map(group_of))
    }
}

/// Whether a count is over three times what chance gives on average, and far out in chance's own spread.
fn is_beyond_chance(count: usize, expected: f64) -> bool {
    // A Chernoff bound on the Poisson tail.
    let count = count as f64;
    let log_chance = count - expected - count * (count / expected).ln();
    count > 3.0 * expected && log_chance < 0.01_f64.ln()
}

fn copies_finding(records: &Records, n_copies: usize, [copy, original]: [usize; 2]) -> Finding {
    let ids = records.id_names();
    let ending = |plural: &'static str, singular| if n_copies == 1 { singular } else { plural };
    let likeness = if ids.is_empty() {
        format!("{} an earlier row exactly", ending("repeat", "repeats"))
    } else {
        let verb = ending("match", "matches");
        format!("{verb} an earlier row in all but {}", wording::names(&ids))
    };
    let remedy = if ids.is_empty() {
        "If they are there by mistake, remove them."
    } else {
        "They may be different cases; if they are one case entered twice, remove them."
    };
    let message = format!(
        "{} ({}) {likeness}, as line {copy} does line {original}. A model tested on copies of its training rows \
         looks better than it is, so such rows were kept together in every split. {remedy}",
        wording::rows(n_copies),
        wording::percent(n_copies as f64 / records.n_rows() as f64),
    );
    Finding::new(FindingCode::DuplicateRows, message)
}

/// Warns of a given split whose test rows repeat training rows.
pub(in crate::study) fn shared_rows(train: &Records, test: &Records) -> Option<Finding> {
    let trained: HashSet<u64> = Fingerprints::new(train).with_target.into_iter().collect();
    let tested = Fingerprints::new(test).with_target;
    let n_shared = tested.iter().filter(|row| trained.contains(row)).count();
    let share = n_shared as f64 / test.n_rows() as f64;
    let message = format!(
        "{} of the test rows match a training row in every feature and in the target, so the test score may be \
         flattering. Remove the copies, or let the study make the split.",
        wording::percent(share)
    );
    // A test row can match any training row, which is twice as many as come before the average training row.
    let expected = || 2.0 * share_of_chance_copies(train) * test.n_rows() as f64;
    let is_telling = n_shared > 0 && is_beyond_chance(n_shared, expected());
    is_telling.then(|| Finding::new(FindingCode::DuplicateRows, message))
}

/// A hash of each row, less its ids.
///
/// Among a million rows, two different ones share a hash once in 30 million tables, and are then only kept together.
pub(in crate::study) struct Fingerprints {
    without_target: Vec<u64>,
    with_target: Vec<u64>,
}

impl Fingerprints {
    pub fn new(records: &Records) -> Self {
        let columns = records.descriptive_columns();
        let (without_target, with_target) = (0..records.n_rows())
            .into_par_iter()
            .with_min_len(4096)
            .map(|row| hash_row(records, row, &columns))
            .unzip();
        Self {
            without_target,
            with_target,
        }
    }

    /// The rows that repeat no earlier one.
    pub fn distinct_rows(&self) -> Vec<usize> {
        let firsts = first_alike(&self.with_target);
        (0..firsts.len())
            .filter(|&row| firsts[row] == row)
            .collect()
    }
}

/// The row's hash without its target, and with it.
fn hash_row(records: &Records, row: usize, columns: &[usize]) -> (u64, u64) {
    let mut hasher = DefaultHasher::new();
    for &column in columns {
        hasher.write_u64(bits(records.cell(row, column)));
    }
    let without_target = hasher.finish();
    hasher.write_u64(bits(records.cell(row, records.target)));
    (without_target, hasher.finish())
}

/// For each row, the first row with its fingerprint.
fn first_alike(fingerprints: &[u64]) -> Vec<usize> {
    let mut firsts = HashMap::with_capacity(fingerprints.len());
    fingerprints
        .iter()
        .enumerate()
        .map(|(row, fingerprint)| *firsts.entry(fingerprint).or_insert(row))
        .collect()
}

fn count_distinct(firsts: &[usize]) -> usize {
    (0..firsts.len()).filter(|&row| firsts[row] == row).count()
}

/// The share of rows that would repeat an earlier one if each column's cells were drawn independently.
fn share_of_chance_copies(records: &Records) -> f64 {
    let rows = spaced(records.n_rows(), 20_000);
    let columns = records.descriptive_columns().into_iter();
    let chance_of_a_match: f64 = columns
        .chain([records.target])
        .map(|column| chance_of_equal_cells(records, &rows, column))
        .product();
    let twins_of_a_row = records.n_rows() as f64 * chance_of_a_match;
    if twins_of_a_row < 1e-6 {
        twins_of_a_row / 2.0
    } else {
        1.0 + (-twins_of_a_row).exp_m1() / twins_of_a_row
    }
}

/// The share of the pairs of these rows that are equal in one column.
fn chance_of_equal_cells(records: &Records, rows: &[usize], column: usize) -> f64 {
    let pairs = |count: usize| (count * (count - 1)) as f64;
    let mut cells: Vec<u64> = rows
        .iter()
        .map(|&row| bits(records.cell(row, column)))
        .collect();
    cells.sort_unstable();
    let equal_pairs: f64 = cells
        .chunk_by(PartialEq::eq)
        .map(|same| pairs(same.len()))
        .sum();
    equal_pairs / pairs(rows.len()).max(1.0)
}
