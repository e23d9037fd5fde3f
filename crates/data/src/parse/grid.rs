//! The matrix that parsing fills, and what was seen on the way.

use aula_base::Finding;
use rayon::prelude::*;

use super::dictionary::Dictionary;
use super::number_stats::NumberStats;
use super::total_label::Label;
use crate::cell::Decimal;
use crate::wording::{Lines, assumption, counted};

/// How to read a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Skip,
    Numbers {
        decimal: Decimal,
        dash_is_zero: bool,
    },
    Strings,
}

/// What was seen of a column. Its cells in the matrix are numbers, or positions in its dictionary.
#[derive(Debug)]
pub(crate) enum ColumnStats {
    Numbers(NumberStats),
    Strings(Dictionary),
}

impl ColumnStats {
    pub fn numbers(&self) -> Option<&NumberStats> {
        match self {
            Self::Numbers(stats) => Some(stats),
            Self::Strings(_) => None,
        }
    }
}

/// The columns that were read, with NaN for an empty cell.
#[derive(Debug)]
pub(crate) struct Grid {
    /// Row after row.
    pub values: Vec<f64>,
    pub lines: Vec<usize>,
    pub(crate) columns: Vec<ColumnStats>,
    pub(crate) remarks: Remarks,
}

impl Grid {
    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.values
            .iter()
            .skip(column)
            .step_by(self.columns.len())
            .copied()
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns.len()..][..self.columns.len()]
    }

    /// The dictionary of a column that was read as strings.
    pub fn dictionary(&self, column: usize) -> Option<&Dictionary> {
        if let ColumnStats::Strings(dictionary) = &self.columns[column] {
            Some(dictionary)
        } else {
            None
        }
    }
}

/// The rows that were not ordinary.
#[derive(Debug, Default)]
pub(crate) struct Remarks {
    pub empty: Lines,
    pub comments: Lines,
    pub headers: Lines,
    pub short: Lines,
    /// Those with words after their last cell.
    pub annotated: Lines,
    /// The rows that are labelled as totals.
    pub labels: Vec<Label>,
}

impl Remarks {
    pub fn append(&mut self, later: Self, first_row: usize) {
        self.empty.append(later.empty);
        self.comments.append(later.comments);
        self.headers.append(later.headers);
        self.short.append(later.short);
        self.annotated.append(later.annotated);
        self.labels
            .extend(later.labels.into_iter().map(|label| Label {
                row: first_row + label.row,
                ..label
            }));
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let short = format!(
            "{} ({}) had too few cells, and the last ones were taken as missing; if others are meant, add their separators",
            counted(self.short.count, "row"),
            self.short
        );
        let annotated = format!(
            "the words after the last column were left out as a remark ({})",
            self.annotated
        );
        let all = [
            self.empty.report("empty row", ""),
            self.comments.report(
                "comment",
                "; if a row that starts with # is data, give `Reader::keep_all_rows`",
            ),
            self.headers.report("repeat", " of the header"),
            (self.short.count > 0).then(|| assumption(short)),
            (self.annotated.count > 0).then(|| assumption(annotated)),
        ];
        all.into_iter().flatten()
    }
}

/// In each given column, replaces a code by its entry in that column's list.
pub(crate) fn recode(values: &mut [f64], width: usize, new_codes: &[(usize, Vec<f64>)]) {
    if new_codes.is_empty() {
        return;
    }
    values
        .par_chunks_mut(width)
        .with_min_len(4096)
        .for_each(|row| {
            for (column, codes) in new_codes {
                if !row[*column].is_nan() {
                    row[*column] = codes[row[*column] as usize];
                }
            }
        });
}
