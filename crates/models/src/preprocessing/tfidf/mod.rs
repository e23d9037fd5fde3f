//! Free text as weighted counts of its words or characters.

mod analyser;
mod corpus;
mod counts;
mod documents;
mod vocabulary;

use std::sync::Arc;

use aula_base::wording::quoted;
use aula_base::{
    Error, FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate,
    check,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::output::{are_positions, positions_of, replace_columns};
use analyser::{Analyser, Unit};
use corpus::Corpus;
use counts::Counts;
use documents::Documents;
use vocabulary::Vocabulary;

/// The most terms that one column may keep.
const MOST_TERMS: usize = 1_000_000;
const LONGEST_NGRAM: usize = 16;

/// Replaces each column of text by a sparse column for each term: scikit-learn's `TfidfVectorizer`.
///
/// A term's weight is its count in the document times ln((1 + rows)/(1 + rows that hold it)) + 1, so rare terms weigh
/// more. Each row is then scaled to a length of 1. Text is put in lower case, a missing cell is an empty document, a
/// term that the training rows lacked is ignored, and other columns pass through. A column may keep a million terms.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Features, Transformer, models::Tfidf};
///
/// let messages = Features::from_texts("sms", ["Win a prize!", "Call me"])?;
/// let (_, weights) = Tfidf::words().fit_transform(messages)?;
/// assert_eq!(weights.schema().names(), ["sms:call", "sms:me", "sms:prize", "sms:win"]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Tfidf {
    analyser: Analyser,
    min_documents: usize,
    max_terms: Option<usize>,
    sublinear: bool,
    takes_categories: bool,
}

impl Tfidf {
    /// The terms are single words, named as in `sms:prize`. A word is two or more letters, digits or underscores, in
    /// any script.
    pub fn words() -> Self {
        Self::of(Unit::Words)
    }

    /// The terms are runs of 3 or 4 characters inside a word that has a space on each side (scikit-learn's `char_wb`),
    /// named as in `sms~priz`. They survive misspellings, and suit scripts that put no spaces between words.
    pub fn characters() -> Self {
        Self::of(Unit::CharactersWithinWords).ngrams(3, 4)
    }

    /// The same as [`characters`](Self::characters), but a run may span several words (scikit-learn's `char`).
    pub fn characters_across_words() -> Self {
        Self::of(Unit::Characters).ngrams(3, 4)
    }

    fn of(unit: Unit) -> Self {
        Self {
            analyser: Analyser {
                unit,
                shortest: 1,
                longest: 1,
            },
            min_documents: 1,
            max_terms: None,
            sublinear: false,
            takes_categories: false,
        }
    }

    /// The fewest and the most words, or characters, in a term: from 1 to 16.
    pub fn ngrams(mut self, shortest: usize, longest: usize) -> Self {
        self.analyser.shortest = shortest;
        self.analyser.longest = longest;
        self
    }

    /// Drops the terms that fewer training rows than this hold.
    pub fn min_documents(mut self, min_documents: usize) -> Self {
        self.min_documents = min_documents;
        self
    }

    /// Keeps only this many of each column's terms, those that occur most often. A tie goes to the first in sorted
    /// order.
    pub fn max_terms(mut self, max_terms: usize) -> Self {
        self.max_terms = Some(max_terms);
        self
    }

    /// Whether a count becomes 1 + ln(count), so that repeating a term adds less and less.
    pub fn sublinear(mut self, sublinear: bool) -> Self {
        self.sublinear = sublinear;
        self
    }

    /// Whether categories are read as text too, as suits levels that are phrases. Each level is read once.
    pub fn categories(mut self, categories: bool) -> Self {
        self.takes_categories = categories;
        self
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<(TfidfTransform, Features)> {
        check_ngrams(self.analyser)?;
        check::at_least("min_documents", self.min_documents, 1)?;
        check::at_least("max_terms", self.max_terms.unwrap_or(1), 1)?;
        let kinds: &[FeatureKind] = if self.takes_categories {
            &[FeatureKind::Text, FeatureKind::Category]
        } else {
            &[FeatureKind::Text]
        };
        let features = rows.features();
        let mut vocabularies = Vec::new();
        let mut replacements = Vec::new();
        for position in positions_of(features.schema(), kinds) {
            let documents = Documents::of(features, position);
            let (vocabulary, counts) = self.learn(rows, position, &documents)?;
            let matrix = vocabulary.weigh(&documents, counts, self.sublinear)?;
            let weights = vocabulary.named(matrix, features.schema(), self.analyser.unit)?;
            replacements.push((position, weights));
            vocabularies.push(Arc::new(vocabulary));
        }
        let transform = TfidfTransform {
            schema: features.schema().clone(),
            analyser: self.analyser,
            sublinear: self.sublinear,
            vocabularies,
        };
        Ok((transform, replace_columns(features, replacements)?))
    }

    /// One column's vocabulary, and the counts of its terms in the training documents.
    fn learn(
        &self,
        rows: &TrainingRows<'_>,
        position: usize,
        documents: &Documents<'_>,
    ) -> Result<(Vocabulary, Vec<Counts>)> {
        let corpus = Corpus::count(rows, documents, self.analyser)?;
        let all_terms = corpus.ids.terms();
        let kept = self.choose_terms(&corpus, &all_terms);
        let name = quoted(rows.features().schema().columns()[position].name());
        if kept.is_empty() {
            return Err(self.no_terms_left(&name, &corpus));
        }
        check::limit(
            &format!("the terms of column {name}"),
            kept.len(),
            MOST_TERMS,
            "keep the commonest with `Tfidf::max_terms`, or drop the rarest with `Tfidf::min_documents`",
        )?;
        let terms = kept.iter().map(|&term| all_terms[term].into()).collect();
        let idf = kept.iter().map(|&term| corpus.idf(term)).collect();
        let vocabulary = Vocabulary::new(position, terms, idf);
        Ok((vocabulary, corpus.into_counts_of(&kept)))
    }

    /// The ids of the terms to keep, in the terms' sorted order.
    fn choose_terms(&self, corpus: &Corpus, terms: &[&str]) -> Vec<usize> {
        let mut kept: Vec<usize> = (0..terms.len())
            .filter(|&term| corpus.document_frequencies[term] >= self.min_documents as f64)
            .collect();
        if let Some(most) = self.max_terms.filter(|&most| most < kept.len()) {
            kept.select_nth_unstable_by(most, |&a, &b| {
                let commoner_first = corpus.occurrences[b].total_cmp(&corpus.occurrences[a]);
                commoner_first.then_with(|| terms[a].cmp(terms[b]))
            });
            kept.truncate(most);
        }
        kept.par_sort_unstable_by_key(|&term| terms[term]);
        kept
    }

    fn no_terms_left(&self, column: &str, corpus: &Corpus) -> Error {
        let has_terms = corpus.document_frequencies.iter().any(|&rows| rows > 0.0);
        let reason = if has_terms {
            format!(
                "none is in {} or more training rows; lower `Tfidf::min_documents`",
                self.min_documents
            )
        } else {
            "its training rows are blank, or hold only single letters and punctuation, or too little for one n-gram; \
             fill them in"
                .into()
        };
        Error::InvalidData(format!(
            "the text column {column} has no words left: {reason}, or leave the column out"
        ))
    }
}

fn check_ngrams(analyser: Analyser) -> Result<()> {
    let Analyser {
        shortest, longest, ..
    } = analyser;
    if 1 <= shortest && shortest <= longest && longest <= LONGEST_NGRAM {
        return Ok(());
    }
    Err(Error::setting(
        "ngrams",
        format!("{shortest} to {longest}"),
        format!("two lengths from 1 to {LONGEST_NGRAM}, the shorter first"),
    ))
}

impl Transformer for Tfidf {
    type Transform = TfidfTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<TfidfTransform> {
        Ok(self.fit_transform(rows)?.0)
    }

    /// Reads each document once, where fitting and then transforming would read it twice.
    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(TfidfTransform, Features)> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`Tfidf`]. It keeps the terms and their weights, and no document.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TfidfTransform {
    schema: Schema,
    analyser: Analyser,
    sublinear: bool,
    vocabularies: Vec<Arc<Vocabulary>>,
}

impl TfidfTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        let mut replacements = Vec::new();
        for vocabulary in &self.vocabularies {
            let documents = Documents::of(&features, vocabulary.position);
            let counts = vocabulary.count(&documents, self.analyser)?;
            let matrix = vocabulary.weigh(&documents, counts, self.sublinear)?;
            let weights = vocabulary.named(matrix, &self.schema, self.analyser.unit)?;
            replacements.push((vocabulary.position, weights));
        }
        replace_columns(&features, replacements)
    }
}

impl Transform for TfidfTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for TfidfTransform {
    fn validate(&self) -> Result<()> {
        check::consistent(check_ngrams(self.analyser).is_ok(), "the n-grams' lengths")?;
        let positions: Vec<usize> = self.vocabularies.iter().map(|one| one.position).collect();
        check::consistent(
            are_positions(&positions, &self.schema),
            "the columns of text",
        )?;
        for vocabulary in &self.vocabularies {
            let kind = self.schema.columns()[vocabulary.position].kind();
            check::consistent(
                matches!(kind, FeatureKind::Text | FeatureKind::Category)
                    && vocabulary.terms.len() <= MOST_TERMS
                    && vocabulary.terms.is_sorted_by(|a, b| a < b)
                    && vocabulary.idf.len() == vocabulary.terms.len()
                    && vocabulary.idf.iter().all(|&idf| idf >= 1.0),
                "a text's vocabulary",
            )?;
        }
        Ok(())
    }
}
