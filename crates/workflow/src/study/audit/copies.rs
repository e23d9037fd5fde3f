//! Rows that are copies of others.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use aula_base::{Dataset, Finding, FindingCode, Labels, Target, TargetView};
use rayon::prelude::*;

use super::{bits, spaced};
use crate::study::words;

/// Repeats are natural once chance alone would make this share of the rows copies.
const NATURAL_SHARE: f64 = 0.25;

/// Repeats are natural, too, among fewer distinct rows than this, if each comes several times.
const FEW_DISTINCT_ROWS: usize = 30;

/// The repeated rows of a dataset whose columns have too many values for repeats to be natural.
pub(in crate::study) struct Copies {
    /// Groups that keep the copies together.
    pub groups: Labels,
    /// Present when there are clearly more copies than chance explains.
    pub finding: Option<Finding>,
}

impl Copies {
    pub fn find<T: Target>(data: &Dataset<T>) -> Option<Self> {
        let (of_features, of_rows) = fingerprints(data);
        let firsts = first_alike(&of_rows);
        let (n_rows, distinct) = (data.n_rows(), count_distinct(&firsts));
        let copy = (0..n_rows).find(|&row| firsts[row] != row)?;
        let by_chance = share_of_chance_copies(data);
        if by_chance > NATURAL_SHARE || (distinct < FEW_DISTINCT_ROWS && 3 * distinct <= n_rows) {
            return None;
        }
        let share = (n_rows - distinct) as f64 / n_rows as f64;
        let message = format!(
            "{} ({}) {} an earlier row exactly, as line {} does line {}. A model tested on copies of its training rows \
             looks better than it is, so each row was kept on one side of every split with its copies. If they are \
             there by mistake, remove them.",
            words::rows(n_rows - distinct),
            words::percent(share),
            if n_rows - distinct == 1 {
                "repeats"
            } else {
                "repeat"
            },
            data.origin(copy),
            data.origin(firsts[copy]),
        );
        // Parting rows that differ only in their target would set the test rows against the training rows.
        let by_features = first_alike(&of_features);
        let groups = if 2 * count_distinct(&by_features) >= distinct {
            by_features
        } else {
            firsts
        };
        let finding =
            (share > 3.0 * by_chance).then(|| Finding::new(FindingCode::DuplicateRows, message));
        Some(Self {
            groups: Labels::new(groups),
            finding,
        })
    }
}

/// Warns of a given split whose test rows repeat training rows.
pub(in crate::study) fn shared_rows<T: Target>(
    train: &Dataset<T>,
    test: &Dataset<T>,
) -> Option<Finding> {
    let trained: HashSet<u64> = fingerprints(train).1.into_iter().collect();
    let shared = fingerprints(test)
        .1
        .iter()
        .filter(|row| trained.contains(row))
        .count();
    let share = shared as f64 / test.n_rows() as f64;
    let message = format!(
        "{} of the test rows are exact copies of training rows, so the test score is flattering. Remove the copies, or \
         let the study make the split.",
        words::percent(share)
    );
    let is_unnatural = || share > 6.0 * share_of_chance_copies(train);
    (shared > 0 && is_unnatural()).then(|| Finding::new(FindingCode::DuplicateRows, message))
}

/// A hash of each row without its target, and one with it. Rows of different groups or times are not copies.
///
/// Among a million rows, two different ones share a hash once in 30 million tables, and are then only kept together.
fn fingerprints<T: Target>(data: &Dataset<T>) -> (Vec<u64>, Vec<u64>) {
    let values = data.values();
    let of_row = |row: usize| {
        let mut hasher = DefaultHasher::new();
        values
            .row(row)
            .iter()
            .for_each(|&cell| hasher.write_u64(bits(cell)));
        hasher.write(
            data.groups()
                .and_then(|groups| groups.get(row))
                .unwrap_or_default()
                .as_bytes(),
        );
        hasher.write_u64(data.times().map_or(0, |times| bits(times[row])));
        let without_target = hasher.finish();
        hasher.write_u64(target_bits(data, row));
        (without_target, hasher.finish())
    };
    (0..data.n_rows())
        .into_par_iter()
        .with_min_len(4096)
        .map(of_row)
        .unzip()
}

fn target_bits<T: Target>(data: &Dataset<T>, row: usize) -> u64 {
    match T::view(data.target()) {
        TargetView::Quantities(values) => bits(values[row]),
        TargetView::Classes(labels) => labels.codes()[row].into(),
    }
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
    firsts
        .iter()
        .enumerate()
        .filter(|(row, first)| row == *first)
        .count()
}

/// The share of rows that would repeat an earlier one if each column's cells were drawn independently.
fn share_of_chance_copies<T: Target>(data: &Dataset<T>) -> f64 {
    let (rows, values) = (spaced(data.n_rows(), 20_000), data.values());
    let chance_of_a_match = |cell_of: &dyn Fn(usize) -> u64| {
        let mut cells: Vec<u64> = rows.iter().map(|&row| cell_of(row)).collect();
        cells.sort_unstable();
        let pairs = |count: usize| (count * (count - 1)) as f64;
        cells
            .chunk_by(PartialEq::eq)
            .map(|same| pairs(same.len()))
            .sum::<f64>()
            / pairs(rows.len()).max(1.0)
    };
    let of_columns =
        (0..data.n_columns()).map(|column| chance_of_a_match(&|row| bits(values[[row, column]])));
    let twins = data.n_rows() as f64
        * of_columns.product::<f64>()
        * chance_of_a_match(&|row| target_bits(data, row));
    if twins < 1e-6 {
        twins / 2.0
    } else {
        1.0 + (-twins).exp_m1() / twins
    }
}
