//! The training documents of one column, counted, and the choice of their terms.

use aula_base::{Result, TrainingRows};
use rayon::prelude::*;

use super::analyser::Analyser;
use super::counts::{Counts, TermIds};
use super::documents::Documents;

/// Every term of the training documents, and how common each is.
pub(super) struct Corpus {
    pub ids: TermIds,
    /// The counts of each run of documents.
    pub runs: Vec<Counts>,
    /// For each term, the number of rows that hold it.
    pub document_frequencies: Vec<f64>,
    /// For each term, how often it occurs in all.
    pub occurrences: Vec<f64>,
    pub n_rows: f64,
}

impl Corpus {
    pub fn count(
        rows: &TrainingRows<'_>,
        documents: &Documents<'_>,
        analyser: Analyser,
    ) -> Result<Self> {
        let (ids, runs) = count_all_terms(documents, analyser)?;
        let repeats = repeats_of(rows, documents);
        let mut document_frequencies = vec![0.0; ids.len()];
        let mut occurrences = vec![0.0; ids.len()];
        for (counts, repeats) in runs.iter().flat_map(Counts::documents).zip(&repeats) {
            for count in counts {
                document_frequencies[count.term as usize] += repeats;
                occurrences[count.term as usize] += repeats * f64::from(count.count);
            }
        }
        Ok(Self {
            ids,
            runs,
            document_frequencies,
            occurrences,
            n_rows: repeats.iter().sum(),
        })
    }

    /// The smoothed inverse document frequency, as if one more document held every term.
    pub fn idf(&self, term: usize) -> f64 {
        ((1.0 + self.n_rows) / (1.0 + self.document_frequencies[term])).ln() + 1.0
    }

    /// The counts of these terms alone, numbered by their positions in `kept`.
    pub fn into_counts_of(mut self, kept: &[usize]) -> Vec<Counts> {
        let mut new_ids = vec![None; self.ids.len()];
        for (position, &term) in kept.iter().enumerate() {
            new_ids[term] = Some(position as u32);
        }
        let runs = self.runs.par_iter_mut();
        runs.for_each(|counts| counts.renumber(&new_ids));
        self.runs
    }
}

/// Each thread numbers the terms of its own run of documents. Then all take the first run's numbering.
fn count_all_terms(
    documents: &Documents<'_>,
    analyser: Analyser,
) -> Result<(TermIds, Vec<Counts>)> {
    let count_run = |texts: &[&str]| {
        let mut ids = TermIds::default();
        let counts = Counts::of(texts, analyser, |term| ids.get_or_add(term))?;
        Ok((ids, counts))
    };
    let runs = documents.texts.par_chunks(documents.run_length());
    let counted: Vec<(TermIds, Counts)> = runs.map(count_run).collect::<Result<_>>()?;

    let mut all_ids = TermIds::default();
    let mut runs = Vec::new();
    for (ids, mut counts) in counted {
        if runs.is_empty() {
            all_ids = ids;
        } else {
            let terms = ids.terms().into_iter();
            let new_ids: Vec<_> = terms.map(|term| all_ids.get_or_add(term)).collect();
            counts.renumber(&new_ids);
        }
        all_ids.check_size()?;
        runs.push(counts);
    }
    Ok((all_ids, runs))
}

/// The number of rows that hold each document. A row counts as often as its weight says, and once if that is a
/// fraction, so that `min_documents` keeps its meaning under small weights.
fn repeats_of(rows: &TrainingRows<'_>, documents: &Documents<'_>) -> Vec<f64> {
    let mut repeats = vec![0.0; documents.texts.len()];
    for (row, &document) in documents.of_rows.iter().enumerate() {
        if rows.weight(row) > 0.0 {
            repeats[document] += rows.weight(row).max(1.0);
        }
    }
    repeats
}
