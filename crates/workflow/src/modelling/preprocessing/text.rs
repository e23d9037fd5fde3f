//! One column of text or phrases, as terms or as a score.

use std::collections::HashMap;

use aula_base::{
    Dataset, Error, FeatureKind, Features, Learner, PipelineModel, Result, Target, TargetView,
    TrainingRows,
};
use aula_models::{
    ByColumn, LogisticRegression, MajorityBaseline, MeanBaseline, OutOfFoldScore, Ridge, Tfidf,
};
use ndarray::Array1;

use crate::modelling::any::fit_savable;
use crate::{AnyModel, AnyTransform, Savable};

/// The most words, and the most runs of characters, that one column keeps.
const MOST_TERMS: usize = 50_000;

/// A study cross-fits within each of its own folds, so these are fewer than the usual five.
const N_FOLDS: usize = 3;

/// The TF-IDF of a text's words and characters, or of the characters in a category's levels.
pub(super) fn fit_terms(rows: TrainingRows<'_>) -> Result<(AnyTransform, Features)> {
    let usual = |terms: Tfidf| terms.sublinear(true).max_terms(MOST_TERMS);
    // A term that only one row holds says nothing about any other.
    let recurring = |terms: Tfidf| usual(terms).min_documents(2);
    // Single characters matter in free text, where a currency sign or a digit can be the whole signal.
    let short_runs = || Tfidf::characters().ngrams(1, 3).categories(true);

    let fitted = if rows.features().schema().columns()[0].kind() == FeatureKind::Text {
        let words = (FeatureKind::Text, recurring(Tfidf::words()));
        let characters = (FeatureKind::Text, recurring(short_runs()));
        fit_savable(&ByColumn::from_iter([words, characters]), rows.clone())
    } else {
        let characters = Tfidf::characters().categories(true);
        fit_savable(&recurring(characters), rows.clone())
    };
    match fitted {
        // No word recurs, as in a few rows, or in a script that puts no spaces between words.
        Err(Error::InvalidData(_)) => fit_savable(&usual(short_runs()), rows),
        other => other,
    }
}

/// What a linear model makes of those terms, under the name `COLUMN (score)`.
pub(super) fn fit_score(rows: TrainingRows<'_>) -> Result<(AnyTransform, Features)> {
    // The penalties suit rows of TF-IDF, whose length is near 1. A score needs no more than a rough fit.
    if matches!(rows.target(), Some(TargetView::Classes(_))) {
        let linear = LogisticRegression::new().c(4.0).tolerance(1e-4);
        cross_fit(linear, MajorityBaseline::new(), rows)
    } else {
        cross_fit(Ridge::new().alpha(2.0), MeanBaseline::new(), rows)
    }
}

fn cross_fit<L, C>(
    linear: L,
    constant: C,
    rows: TrainingRows<'_>,
) -> Result<(AnyTransform, Features)>
where
    L: Learner<Model: Savable> + PartialEq,
    C: Learner<Target = L::Target, Model: Savable> + PartialEq,
{
    let name = format!("{} (score)", rows.features().schema().columns()[0].name());
    let score = OutOfFoldScore::new(TextLearner { linear, constant });
    fit_savable(&score.name(name).folds(N_FOLDS), rows)
}

/// A linear model of a column's terms, or a constant if the rows have only blanks or only one class.
#[derive(PartialEq)]
struct TextLearner<L, C> {
    linear: L,
    constant: C,
}

impl<L, C> Learner for TextLearner<L, C>
where
    L: Learner<Model: Savable>,
    C: Learner<Target = L::Target, Model: Savable>,
{
    type Target = L::Target;
    type Model = AnyModel<L::Target>;

    fn fit(&self, data: &Dataset<L::Target>) -> Result<Self::Model> {
        let constant = || Ok(self.constant.fit(data)?.to_any());
        let distinct = merge_equal_rows(data)?;
        let (transform, terms) = match fit_terms((&distinct).into()) {
            Err(Error::InvalidData(_)) => return constant(),
            other => other?,
        };
        match self.linear.fit(&distinct.with_features(terms)?) {
            Err(Error::OneClass { .. }) => constant(),
            model => Ok(PipelineModel::new(transform, model?).to_any()),
        }
    }
}

/// One weighted row for each text and class, or for each text with its mean quantity.
///
/// The linear model is the same, and a category's levels are far fewer than its rows.
fn merge_equal_rows<T: Target>(data: &Dataset<T>) -> Result<Dataset<T>> {
    let cells = data.features().cells_of(0);
    let mut positions = HashMap::new();
    let mut first_rows = Vec::new();
    let mut weights = Vec::new();
    let mut means = Vec::new();
    for row in (0..data.n_rows()).filter(|&row| data.weight(row) > 0.0) {
        let (class, quantity) = match T::view(data.target()) {
            TargetView::Classes(labels) => (labels.codes()[row], 0.0),
            TargetView::Quantities(values) => (0, values[row]),
        };
        let key = (cells[row].to_bits(), class);
        let at = *positions.entry(key).or_insert(first_rows.len());
        if at == first_rows.len() {
            first_rows.push(row);
            weights.push(0.0_f64);
            means.push(0.0_f64);
        }
        weights[at] += data.weight(row);
        means[at] += (quantity - means[at]) * (data.weight(row) / weights[at]);
    }
    let merged = data.select_rows(&first_rows)?.with_weights(weights)?;
    match T::from_view(TargetView::Quantities(&Array1::from(means))) {
        Some(means) => merged.with_target(means.clone()),
        None => Ok(merged),
    }
}
