//! How well each column predicts the target alone, and whether that is too well.
//!
//! Each row is predicted from its few nearest neighbours in one column, itself left out. That follows any shape, treats
//! a missing cell as a value of its own, and gives a column of ids no credit.

use std::ops::Range;

use aula_base::{Dataset, FeatureKind, Finding, FindingCode, Labels, Random, Target, TargetView};
use rayon::prelude::*;

use super::records::{audited_columns, bits};
use crate::study::signal::ranks;
use crate::study::wording;

const MOST_ROWS: usize = 20_000;
const NEIGHBOURS_EACH_SIDE: usize = 3;

/// A column is suspect when it alone leaves at most this share of a constant prediction's wrong classes.
const FEW_ERRORS: f64 = 0.04;
/// The same for a column with a few dominant values. Honest measurements overlap, so such a tidy match is rarer.
const FEW_ERRORS_OF_A_FLAG: f64 = 0.12;
/// A column is suspect when it alone leaves at most this share of a quantity's variance.
const LITTLE_VARIANCE: f64 = 0.025;
/// Below this many rows or errors to remove, an honest column is often perfect by luck.
const LEAST_EVIDENCE: usize = 15;

/// What one column tells about the target.
pub(in crate::study) struct ColumnStrength {
    /// The share of a constant prediction's squared error that the column leaves.
    pub unexplained: f64,
    /// If the column seems to give the target away, the evidence, as a clause that follows its name.
    pub leak: Option<String>,
}

/// A column that seems to give the target away.
pub(in crate::study) struct Leak {
    pub column: usize,
    pub name: String,
    /// A clause that follows its name.
    pub evidence: String,
}

pub(in crate::study) fn single_column_leaks<T: Target>(
    data: &Dataset<T>,
    strengths: &[ColumnStrength],
    findings: &[Finding],
) -> Vec<Leak> {
    let mut leaks = Vec::new();
    for (column, name) in data.schema().names().into_iter().enumerate() {
        // A subject's name gives its rows' target away, and has a finding of its own.
        let names_subjects = |finding: &Finding| {
            finding.code == FindingCode::UngroupedRows && finding.columns == [name]
        };
        if let Some(evidence) = &strengths[column].leak
            && !findings.iter().any(names_subjects)
        {
            leaks.push(Leak {
                column,
                name: name.into(),
                evidence: evidence.clone(),
            });
        }
    }
    leaks
}

pub(in crate::study) fn column_strengths<T: Target>(
    data: &Dataset<T>,
    seed: u32,
) -> Vec<ColumnStrength> {
    // Shuffled, so that rows with equal cells are in no telling order.
    let mut rows = Random::new(seed).permutation(data.n_rows());
    rows.retain(|&row| data.weight(row) > 0.0);
    rows.truncate(MOST_ROWS);
    let target = T::select(data.target(), &rows);
    let is_audited = audited_columns(data.features());
    let quantities = match T::view(&target) {
        TargetView::Quantities(values) => vec![values.to_vec(), ranks(&values.to_vec())],
        TargetView::Classes(_) => Vec::new(),
    };
    let of_column = |column: usize| {
        if !is_audited[column] {
            return ColumnStrength {
                unexplained: f64::INFINITY,
                leak: None,
            };
        }
        let kind = data.schema().columns()[column].kind();
        let all_cells = data.features().cells_of(column);
        let cells: Vec<f64> = rows.iter().map(|&row| all_cells[row]).collect();
        let line = Line::new(
            &cells,
            matches!(kind, FeatureKind::Number | FeatureKind::Date),
        );
        let mut strength = match T::view(&target) {
            TargetView::Classes(labels) => line.against_classes(labels),
            TargetView::Quantities(_) => line.against_quantities(&quantities),
        };
        // The only feature is there because it is expected to predict.
        strength.leak.take_if(|_| data.n_columns() == 1);
        // A smooth series is well predicted by the days around it, which is no leak.
        strength
            .leak
            .take_if(|_| kind == FeatureKind::Date && !quantities.is_empty());
        strength
    };
    (0..data.n_columns())
        .into_par_iter()
        .map(of_column)
        .collect()
}

/// Rows in the order of one column.
struct Line {
    order: Vec<usize>,
    /// Each run of equal cells, as places in `order`, with the places of its neighbourhood.
    runs: Vec<(Range<usize>, Range<usize>)>,
}

impl Line {
    fn new(cells: &[f64], is_ordered: bool) -> Self {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by(|&a, &b| {
            cells[a]
                .partial_cmp(&cells[b])
                .unwrap_or_else(|| cells[a].is_nan().cmp(&cells[b].is_nan()))
        });
        let known = cells.iter().filter(|cell| !cell.is_nan()).count();
        let (mut runs, mut start) = (Vec::new(), 0);
        for same in order.chunk_by(|&a, &b| bits(cells[a]) == bits(cells[b])) {
            let end = start + same.len();
            let stands_alone = !is_ordered || start >= known || same.len() > NEIGHBOURS_EACH_SIDE;
            let around =
                start.saturating_sub(NEIGHBOURS_EACH_SIDE)..known.min(end + NEIGHBOURS_EACH_SIDE);
            runs.push((start..end, if stands_alone { start..end } else { around }));
            start = end;
        }
        Self { order, runs }
    }

    /// Takes the quantity as it is and as ranks, since a long tail hides a close match from one or the other.
    fn against_quantities(&self, versions: &[Vec<f64>]) -> ColumnStrength {
        let unexplained = versions
            .iter()
            .map(|values| self.unexplained_variance(values))
            .fold(f64::INFINITY, f64::min);
        let is_suspect = unexplained <= LITTLE_VARIANCE && self.order.len() >= LEAST_EVIDENCE;
        let evidence = || {
            format!(
                "alone explains {} of the target's variation",
                wording::percent((1.0 - unexplained).min(0.999))
            )
        };
        ColumnStrength {
            unexplained,
            leak: is_suspect.then(evidence),
        }
    }

    fn unexplained_variance(&self, values: &[f64]) -> f64 {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let mut squares = 0.0;
        for (run, around) in &self.runs {
            let sum: f64 = self.order[around.clone()]
                .iter()
                .map(|&row| values[row])
                .sum();
            for &row in &self.order[run.clone()] {
                let predicted = if around.len() > 1 {
                    (sum - values[row]) / (around.len() - 1) as f64
                } else {
                    mean
                };
                squares += (values[row] - predicted).powi(2);
            }
        }
        squares
            / values
                .iter()
                .map(|value| (value - mean).powi(2))
                .sum::<f64>()
    }

    fn against_classes(&self, labels: &Labels) -> ColumnStrength {
        let (n_rows, class_of) = (labels.len(), |row: usize| labels.codes()[row] as usize);
        let mut totals = vec![0; labels.n_classes()];
        (0..n_rows).for_each(|row| totals[class_of(row)] += 1);
        let most = totals.iter().copied().max().unwrap_or(0);

        let (mut errors, mut disagreement) = (0, 0.0);
        let mut votes = vec![0usize; labels.n_classes()];
        for (run, around) in &self.runs {
            let neighbours = &self.order[around.clone()];
            neighbours.iter().for_each(|&row| votes[class_of(row)] += 1);
            let top = neighbours
                .iter()
                .map(|&row| votes[class_of(row)])
                .max()
                .unwrap_or(0);
            for &row in &self.order[run.clone()] {
                let (votes, top, voters) = if neighbours.len() > 1 {
                    (&votes, top, neighbours.len())
                } else {
                    (&totals, most, n_rows)
                };
                errors += usize::from(votes[class_of(row)] < top || votes[class_of(row)] == 1);
                disagreement += (voters - votes[class_of(row)]) as f64 / (voters - 1).max(1) as f64;
            }
            neighbours.iter().for_each(|&row| votes[class_of(row)] = 0);
        }
        let by_chance: f64 = totals
            .iter()
            .map(|&total| (total * (n_rows - total)) as f64 / n_rows as f64)
            .sum();
        let leak = self
            .gives_classes_away(errors, n_rows - most)
            .or_else(|| self.marks_one_class(labels, &totals));
        ColumnStrength {
            unexplained: disagreement / by_chance,
            leak,
        }
    }

    fn gives_classes_away(&self, errors: usize, constant_errors: usize) -> Option<String> {
        let n_rows = self.order.len();
        let is_flag = self.longest_run().len() * 4 >= n_rows;
        let allowed = if is_flag {
            FEW_ERRORS_OF_A_FLAG
        } else {
            FEW_ERRORS
        } * constant_errors as f64;
        let is_suspect =
            constant_errors >= LEAST_EVIDENCE && (errors == 0 || (errors + 1) as f64 <= allowed);
        let right = |errors: usize| wording::percent(1.0 - errors as f64 / n_rows as f64);
        is_suspect.then(|| {
            format!(
                "alone gets {} of the rows right, where a constant guess gets {}",
                right(errors),
                right(constant_errors)
            )
        })
    }

    /// Finds a column that is filled in only after the outcome, such as a refund, even if not every such row has one.
    fn marks_one_class(&self, labels: &Labels, totals: &[usize]) -> Option<String> {
        let usual = self.longest_run();
        let others: Vec<usize> = [&self.order[..usual.start], &self.order[usual.end..]].concat();
        let class = (0..totals.len())
            .min_by_key(|&class| totals[class])
            .filter(|_| totals.len() == 2)?;
        let of_class = |class: usize| {
            others
                .iter()
                .filter(|&&row| labels.codes()[row] as usize == class)
                .count()
        };
        let class = if 2 * of_class(class) >= others.len() {
            class
        } else {
            1 - class
        };
        let (hits, exceptions_by_chance) = (
            of_class(class),
            others.len() * totals[1 - class] / labels.len(),
        );
        let is_suspect = 100 * hits >= 99 * others.len()
            && 2 * hits >= totals[class]
            && exceptions_by_chance >= 2 * LEAST_EVIDENCE;
        is_suspect.then(|| {
            let share = wording::percent(hits as f64 / others.len() as f64);
            format!(
                "leaves its usual value in {}, and {share} of them are `{}`",
                wording::rows(others.len()),
                labels.classes()[class]
            )
        })
    }

    fn longest_run(&self) -> Range<usize> {
        self.runs
            .iter()
            .map(|(run, _)| run.clone())
            .max_by_key(Range::len)
            .unwrap_or_default()
    }
}
