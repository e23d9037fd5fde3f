//! Categories as the mean target of their levels.

use aula_base::{
    Column, Error, FeatureKind, Features, Result, Schema, TargetView, TrainingRows, Transform,
    Transformer, Validate, check,
};
use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};

use super::cross_fitting::{CrossFitting, Fold};
use super::output::{check_width, dense_features, positions_of, replace_columns};

const REMEDY: &str = "encode fewer categories, or merge the rare classes";

/// Replaces each category by its level's mean target, shrunk towards the mean of all rows: scikit-learn's
/// `TargetEncoder`. One column then stands for any number of levels.
///
/// A quantity gives `town (mean target)`. Two classes give the second's share, `town (share of yes)`, and more classes
/// a column each. A missing cell is a level of its own, an unseen level gets the mean of all rows, and other columns
/// pass through.
///
/// [`fit_transform`](Transformer::fit_transform), which a pipeline calls, is cross-fitted: each training row is encoded
/// from the other folds. Otherwise a rare level would hand the learner that row's own label. The folds keep a group,
/// or a stretch of time, together.
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct TargetEncoder {
    smoothing: Option<f64>,
    cross_fitting: CrossFitting,
}

impl TargetEncoder {
    /// Five folds, and a level is shrunk more the more its own rows disagree (an empirical Bayes estimate).
    pub fn new() -> Self {
        Self::default()
    }

    /// Shrinks every level as if it had this many more rows, all at the overall mean.
    pub fn smoothing(mut self, rows: f64) -> Self {
        self.smoothing = Some(rows);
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

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<TargetEncoderTransform> {
        if let Some(smoothing) = self.smoothing {
            check::non_negative("smoothing", smoothing)?;
        }
        let outcomes = Outcomes::of(rows)?;
        let features = rows.features();
        let categories = positions_of(features.schema(), &[FeatureKind::Category]);
        let n_slots = categories
            .iter()
            .map(|&at| n_levels(features.schema(), at) + 2);
        check::cells("the levels' means", n_slots.sum(), outcomes.len(), REMEDY)?;

        let all_rows: Vec<usize> = (0..features.n_rows()).collect();
        let mut encodings = vec![Vec::new(); categories.len()];
        for outcome in 0..outcomes.len() {
            let target = outcomes.target(outcome);
            for (encoding, &position) in encodings.iter_mut().zip(&categories) {
                let category = Category::of(features, features.schema(), position);
                encoding.push(self.level_means(rows, &all_rows, &category, target.view()));
            }
        }
        Ok(TargetEncoderTransform {
            schema: features.schema().clone(),
            outcomes: outcomes.names(),
            encodings,
        })
    }

    /// The encoding of each slot of a category, learnt from the `training` rows.
    fn level_means(
        &self,
        rows: &TrainingRows<'_>,
        training: &[usize],
        category: &Category,
        target: ArrayView1<'_, f64>,
    ) -> Vec<f64> {
        // In units of the largest target, no square overflows or underflows.
        let sizes = training.iter().map(|&row| target[row].abs());
        let unit = sizes.fold(f64::MIN_POSITIVE, f64::max);
        let mut overall = RunningMoments::default();
        let mut levels = vec![RunningMoments::default(); category.n_slots];
        for &row in training.iter().filter(|&&row| rows.weight(row) > 0.0) {
            overall.add(target[row] / unit, rows.weight(row));
            levels[category.slots[row]].add(target[row] / unit, rows.weight(row));
        }
        let shrunk = |level: &RunningMoments| {
            let trust = self.trust(level, &overall);
            (trust * level.mean + (1.0 - trust) * overall.mean) * unit
        };
        levels.iter().map(shrunk).collect()
    }

    /// The share of a level's encoding that comes from its own rows.
    fn trust(&self, level: &RunningMoments, overall: &RunningMoments) -> f64 {
        if level.weight == 0.0 || overall.variance() == 0.0 {
            return 0.0;
        }
        let smoothing = self
            .smoothing
            .unwrap_or(level.variance() / overall.variance());
        level.weight / (level.weight + smoothing)
    }

    /// One category's columns for the training rows, each row's learnt from the other folds.
    fn cross_fitted(
        &self,
        rows: &TrainingRows<'_>,
        folds: &[Fold],
        position: usize,
    ) -> Result<Array2<f64>> {
        let features = rows.features();
        let outcomes = Outcomes::of(rows)?;
        let category = Category::of(features, features.schema(), position);
        let mut values = Array2::zeros((features.n_rows(), outcomes.len()));
        for outcome in 0..outcomes.len() {
            let target = outcomes.target(outcome);
            for fold in folds {
                let means = self.level_means(rows, &fold.training, &category, target.view());
                for &row in &fold.held_out {
                    values[[row, outcome]] = means[category.slots[row]];
                }
            }
        }
        Ok(values)
    }
}

impl Transformer for TargetEncoder {
    type Transform = TargetEncoderTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<TargetEncoderTransform> {
        self.fitted(&rows.into())
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(TargetEncoderTransform, Features)> {
        let rows = rows.into();
        let transform = self.fitted(&rows)?;
        let folds = self.cross_fitting.folds(&rows)?;
        let features = transform.replace_categories(rows.features(), |position, _| {
            self.cross_fitted(&rows, &folds, position)
        })?;
        Ok((transform, features))
    }
}

/// The numbers whose means are taken: the quantity, or a 0 and 1 column for each encoded class.
struct Outcomes<'a> {
    target: TargetView<'a>,
}

impl<'a> Outcomes<'a> {
    fn of(rows: &TrainingRows<'a>) -> Result<Self> {
        match rows.target() {
            Some(target) => Ok(Self { target }),
            None => Err(Error::InvalidData(
                "target encoding needs a target; fit `TargetEncoder` to a `Dataset`".into(),
            )),
        }
    }

    /// Of two classes, the first one's share would only mirror the second's.
    fn n_skipped(&self) -> usize {
        match self.target {
            TargetView::Quantities(_) => 0,
            TargetView::Classes(labels) => usize::from(labels.n_classes() == 2),
        }
    }

    fn len(&self) -> usize {
        match self.target {
            TargetView::Quantities(_) => 1,
            TargetView::Classes(labels) => labels.n_classes() - self.n_skipped(),
        }
    }

    fn names(&self) -> Vec<String> {
        match self.target {
            TargetView::Quantities(_) => vec!["mean target".into()],
            TargetView::Classes(labels) => {
                let classes = labels.classes()[self.n_skipped()..].iter();
                classes.map(|class| format!("share of {class}")).collect()
            }
        }
    }

    fn target(&self, outcome: usize) -> Array1<f64> {
        match self.target {
            TargetView::Quantities(values) => values.clone(),
            TargetView::Classes(labels) => {
                let class = (outcome + self.n_skipped()) as u32;
                let codes = labels.codes().iter();
                codes.map(|&code| f64::from(code == class)).collect()
            }
        }
    }
}

/// Each row's slot in a category's encoding: there is one for each training level, then one for a missing cell, and
/// one for any other level.
struct Category {
    slots: Vec<usize>,
    n_slots: usize,
}

impl Category {
    fn of(features: &Features, trained: &Schema, position: usize) -> Self {
        let n_levels = n_levels(trained, position);
        let slot_of = |&cell: &f64| {
            if cell.is_nan() {
                n_levels
            } else if cell as usize >= n_levels {
                n_levels + 1
            } else {
                cell as usize
            }
        };
        Self {
            slots: features.cells_of(position).iter().map(slot_of).collect(),
            n_slots: n_levels + 2,
        }
    }
}

fn n_levels(schema: &Schema, position: usize) -> usize {
    let levels = schema.columns()[position].levels();
    levels.map_or(0, <[String]>::len)
}

/// A weighted mean and variance, updated one value at a time (West's method).
#[derive(Clone, Default)]
struct RunningMoments {
    weight: f64,
    mean: f64,
    squares: f64,
}

impl RunningMoments {
    fn add(&mut self, value: f64, weight: f64) {
        let from_old_mean = value - self.mean;
        self.weight += weight;
        self.mean += from_old_mean * (weight / self.weight);
        self.squares += weight * from_old_mean * (value - self.mean);
    }

    fn variance(&self) -> f64 {
        self.squares / self.weight
    }
}

/// A fitted [`TargetEncoder`]. It encodes new rows from all of the training rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetEncoderTransform {
    schema: Schema,
    /// What each of a category's columns holds, such as "share of yes".
    outcomes: Vec<String>,
    /// By category, then by outcome, then by slot.
    encodings: Vec<Vec<Vec<f64>>>,
}

impl TargetEncoderTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Replaces each category by what `encode` gives for its position and its encoding.
    fn replace_categories(
        &self,
        features: &Features,
        encode: impl Fn(usize, &[Vec<f64>]) -> Result<Array2<f64>>,
    ) -> Result<Features> {
        let width = self.encodings.len() * self.outcomes.len();
        check_width(features, "the target's means", width, REMEDY)?;
        let categories = positions_of(&self.schema, &[FeatureKind::Category]);
        let mut replacements = Vec::new();
        for (position, encoding) in categories.into_iter().zip(&self.encodings) {
            let name = self.schema.columns()[position].name();
            let names = self.outcomes.iter().map(|what| format!("{name} ({what})"));
            let encoded = dense_features(encode(position, encoding)?, names.map(Column::number))?;
            replacements.push((position, encoded));
        }
        replace_columns(features, replacements)
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        self.replace_categories(&features, |position, encoding| {
            let slots = Category::of(&features, &self.schema, position).slots;
            let shape = (slots.len(), encoding.len());
            Ok(Array2::from_shape_fn(shape, |(row, outcome)| {
                encoding[outcome][slots[row]]
            }))
        })
    }
}

impl Transform for TargetEncoderTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for TargetEncoderTransform {
    fn validate(&self) -> Result<()> {
        const PART: &str = "the target encoding";
        let categories = positions_of(&self.schema, &[FeatureKind::Category]);
        check::consistent(self.encodings.len() == categories.len(), PART)?;
        for (encoding, position) in self.encodings.iter().zip(categories) {
            let n_slots = n_levels(&self.schema, position) + 2;
            check::consistent(encoding.len() == self.outcomes.len(), PART)?;
            check::consistent(encoding.iter().all(|means| means.len() == n_slots), PART)?;
        }
        Ok(())
    }
}
