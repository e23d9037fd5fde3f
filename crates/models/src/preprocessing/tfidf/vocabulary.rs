//! One column's terms with their weights, and the matrix that they give.

use std::sync::OnceLock;

use aula_base::{Column, Features, Result, Schema, SparseMatrix};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::analyser::{Analyser, Unit};
use super::counts::{Count, Counts, TermIds, check_stored_cells};
use super::documents::Documents;

/// The terms that were kept for one column of text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Vocabulary {
    /// The position of the column.
    pub position: usize,
    /// In sorted order, which is that of the output's columns.
    pub terms: Vec<String>,
    /// Each term's inverse document frequency.
    pub idf: Vec<f64>,
    /// Made on first use, and kept because predicting one row should not cost a pass over the terms.
    #[serde(skip)]
    ids: OnceLock<TermIds>,
    #[serde(skip)]
    output_schema: OnceLock<Result<Schema>>,
}

impl PartialEq for Vocabulary {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.terms == other.terms && self.idf == other.idf
    }
}

impl Vocabulary {
    pub fn new(position: usize, terms: Vec<String>, idf: Vec<f64>) -> Self {
        Self {
            position,
            terms,
            idf,
            ids: OnceLock::new(),
            output_schema: OnceLock::new(),
        }
    }

    /// Counts the known terms in runs of documents.
    pub fn count(&self, documents: &Documents<'_>, analyser: Analyser) -> Result<Vec<Counts>> {
        let ids = self.ids.get_or_init(|| {
            let mut ids = TermIds::default();
            for term in &self.terms {
                ids.get_or_add(term);
            }
            ids
        });
        let runs = documents.texts.par_chunks(documents.run_length());
        runs.map(|texts| Counts::of(texts, analyser, |term| ids.get(term)))
            .collect()
    }

    /// The TF-IDF of each row, from the counts of its document.
    pub fn weigh(
        &self,
        documents: &Documents<'_>,
        mut runs: Vec<Counts>,
        sublinear: bool,
    ) -> Result<SparseMatrix> {
        runs.par_iter_mut().for_each(Counts::sort);
        let counts: Vec<&[Count]> = runs.iter().flat_map(Counts::documents).collect();
        let mut row_starts = Vec::with_capacity(documents.of_rows.len() + 1);
        let mut n_stored = 0;
        row_starts.push(0);
        for &document in &documents.of_rows {
            n_stored += counts[document].len();
            row_starts.push(n_stored);
        }
        check_stored_cells(n_stored)?;

        let rows = || documents.of_rows.iter().map(|&document| counts[document]);
        let list_columns = || {
            let mut columns = Vec::with_capacity(n_stored);
            rows().for_each(|row| columns.extend(row.iter().map(|count| count.term)));
            columns
        };
        let list_values = || {
            let mut values = Vec::with_capacity(n_stored);
            rows().for_each(|row| self.append_weights(row, sublinear, &mut values));
            values
        };
        let (columns, values) = rayon::join(list_columns, list_values);
        SparseMatrix::new(self.terms.len(), row_starts, columns, values)
    }

    /// Appends one document's weights, scaled to a length of 1.
    fn append_weights(&self, counts: &[Count], sublinear: bool, values: &mut Vec<f64>) {
        let weight_of = |count: &Count| {
            let frequency = if sublinear && count.count > 1 {
                1.0 + f64::from(count.count).ln()
            } else {
                f64::from(count.count)
            };
            frequency * self.idf[count.term as usize]
        };
        let start = values.len();
        values.extend(counts.iter().map(weight_of));
        let weights = &mut values[start..];
        let squares: f64 = weights.iter().map(|weight| weight * weight).sum();
        let length = squares.sqrt();
        for weight in weights {
            *weight /= length;
        }
    }

    /// Names the matrix's columns after the column of text and its terms.
    pub fn named(&self, matrix: SparseMatrix, source: &Schema, unit: Unit) -> Result<Features> {
        // Words and characters get different marks, so that both can be taken from one column.
        let mark = match unit {
            Unit::Words => ":",
            Unit::CharactersWithinWords | Unit::Characters => "~",
        };
        let name = source.columns()[self.position].name();
        let column_of = |term: &String| Column::number([name, mark, term].concat());
        let schema = self
            .output_schema
            .get_or_init(|| Schema::new(self.terms.iter().map(column_of)));
        Features::from_sparse(matrix, schema.clone()?)
    }
}
