//! A learner's score as a column for another learner.

use aula_base::{
    Column, Dataset, Error, Features, Learner, Model, Predictions, Result, Schema, Target,
    TargetView, TrainingRows, Transform, Transformer, Validate,
};
use ndarray::{Array2, ArrayViewMut1, Axis, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cross_fitting::{CrossFitting, Fold};
use super::output::dense_features;

/// Replaces all of its columns by a learner's score for them. Trees cannot use 50,000 word counts, but they can use
/// what a linear model makes of them.
///
/// A quantity gives one column, the prediction. Two classes give the second's probability, or its score if the model
/// has no probabilities, and more classes a column each.
///
/// [`fit_transform`](Transformer::fit_transform), which a pipeline calls, is cross-fitted: each training row is scored
/// by a model that was fitted on the other folds. Otherwise the next learner would trust the score too much. The folds
/// keep a group, or a stretch of time, together. New rows are scored by a model of all the training rows.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::{ByColumn, LogisticRegression, OutOfFoldScore, RandomForestClassifier, Tfidf};
/// use aula::{FeatureKind, Pipeline};
///
/// let text_score = (Tfidf::words(), OutOfFoldScore::new(LogisticRegression::new()).name("text score"));
/// let learner = Pipeline::new(ByColumn::new(FeatureKind::Text, text_score), RandomForestClassifier::new());
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct OutOfFoldScore<L> {
    learner: L,
    name: String,
    cross_fitting: CrossFitting,
}

impl<L: Learner + PartialEq> OutOfFoldScore<L> {
    /// A column named `score`, cross-fitted on five folds.
    pub fn new(learner: L) -> Self {
        Self {
            learner,
            name: "score".into(),
            cross_fitting: CrossFitting::default(),
        }
    }

    /// The new column's name. With more than two classes, each class's name follows it in brackets.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// The number of folds for cross-fitting.
    pub fn folds(mut self, n_folds: usize) -> Self {
        self.cross_fitting.n_folds = n_folds;
        self
    }

    /// The seed that deals the rows into folds.
    pub fn seed(mut self, seed: u32) -> Self {
        self.cross_fitting.seed = seed;
        self
    }

    fn held_out_scores(&self, data: &Dataset<L::Target>, fold: &Fold) -> Result<Array2<f64>> {
        let model = self.learner.fit(&data.select_rows(&fold.training)?)?;
        let held_out = data.features().select_rows(&fold.held_out)?;
        score_columns(&model.predictions(&held_out)?)
    }
}

impl<L: Learner + PartialEq> Transformer for OutOfFoldScore<L> {
    type Transform = OutOfFoldScoreTransform<L::Model>;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform> {
        let data = rows.into().dataset::<L::Target>()?;
        let names = match L::Target::view(data.target()) {
            TargetView::Classes(labels) if labels.n_classes() != 2 => {
                let name_of = |class| format!("{} ({class})", self.name);
                labels.classes().iter().map(name_of).collect()
            }
            TargetView::Classes(_) | TargetView::Quantities(_) => vec![self.name.clone()],
        };
        Ok(OutOfFoldScoreTransform {
            schema: data.schema().clone(),
            names,
            model: self.learner.fit(&data)?,
        })
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(Self::Transform, Features)> {
        let rows = rows.into();
        let data = rows.dataset::<L::Target>()?;
        let folds = self.cross_fitting.folds(&rows)?;
        let score_fold = |fold| self.held_out_scores(&data, fold);
        let (transform, fold_scores): (_, Vec<_>) = rayon::join(
            || self.fit(rows.clone()),
            || folds.par_iter().map(score_fold).collect(),
        );
        let transform = transform?;
        let mut values = Array2::zeros((data.n_rows(), transform.names.len()));
        for (fold, scores) in folds.iter().zip(fold_scores) {
            for (&row, scores) in fold.held_out.iter().zip(scores?.rows()) {
                values.row_mut(row).assign(&scores);
            }
        }
        let features = transform.named(values)?;
        Ok((transform, features))
    }
}

fn score_columns<T: Target>(predictions: &Predictions<T>) -> Result<Array2<f64>> {
    if let TargetView::Quantities(values) = T::view(predictions.values()) {
        return Ok(values.clone().insert_axis(Axis(1)));
    }
    let Some(scores) = predictions.class_columns() else {
        return Err(Error::Unsupported(
            "this learner gives classes only; give `OutOfFoldScore` one with scores, such as `LogisticRegression`".into(),
        ));
    };
    if scores.ncols() == 2 {
        return Ok(scores.slice(s![.., 1..]).to_owned());
    }
    let mut scores = scores.clone();
    scores.rows_mut().into_iter().for_each(make_finite);
    Ok(scores)
}

/// A class with no training row scores minus infinity, which no learner takes. It gets the row's lowest other score.
fn make_finite(mut scores: ArrayViewMut1<'_, f64>) {
    let finite = scores.iter().copied().filter(|score| score.is_finite());
    let lowest = finite.fold(f64::INFINITY, f64::min);
    scores.mapv_inplace(|score| score.max(lowest));
}

/// A fitted [`OutOfFoldScore`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OutOfFoldScoreTransform<M> {
    schema: Schema,
    /// The names of the columns that it gives.
    names: Vec<String>,
    model: M,
}

impl<M> OutOfFoldScoreTransform<M> {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The model of all the training rows. Its report says whether that fit converged.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The same with its model converted, as to the one type that a model file holds.
    #[doc(hidden)]
    pub fn map<N>(&self, convert: impl FnOnce(&M) -> N) -> OutOfFoldScoreTransform<N> {
        OutOfFoldScoreTransform {
            schema: self.schema.clone(),
            names: self.names.clone(),
            model: convert(&self.model),
        }
    }

    fn named(&self, values: Array2<f64>) -> Result<Features> {
        dense_features(values, self.names.iter().map(Column::number))
    }
}

impl<M: Model> Transform for OutOfFoldScoreTransform<M> {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        let features = self.schema.align(&features.into())?;
        self.named(score_columns(&self.model.predictions(&features)?)?)
    }
}

impl<M: Validate> Validate for OutOfFoldScoreTransform<M> {
    fn validate(&self) -> Result<()> {
        self.model.validate()
    }
}
