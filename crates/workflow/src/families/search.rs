//! What a family's candidates depend on, and what they cost.

use aula_base::{Dataset, FeatureKind, Target, TargetView};
use aula_data::levels::are_many;
use serde::Serialize;

pub(crate) use super::grid::{Axis, Preset};

/// Roughly the columns that a date becomes.
const PARTS_OF_A_DATE: usize = 5;
/// Roughly the words and n-grams that each letter of a text gives.
const TERMS_PER_LETTER: f64 = 2.0;

/// How much work a study spends on its search. The work follows from the table's shape, and never from a clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effort {
    /// A linear model, one kind of boosting, and their blend. There are no nested folds.
    Quick,
    /// Every usual family, and their blend.
    #[default]
    Normal,
    /// The same, with slower learning, more trees, and five times the rows on a large table.
    Thorough,
}

/// What a family's candidates and their cost depend on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape {
    /// The training rows.
    pub rows: usize,
    /// The columns as they are given.
    pub columns: usize,
    /// The columns of a dense matrix, once categories are spread out.
    pub width: usize,
    /// The cells in each row of a sparse matrix, if the features are sparse, or hold text or many levels.
    pub stored_per_row: Option<usize>,
    /// The number of classes; 0 for a quantity.
    pub classes: usize,
    /// Whether the target is a quantity that is never negative and has a long tail, as counts and prices do.
    pub is_skewed: bool,
    /// Whether a blend could use a fit to the target's log.
    pub tries_log_target: bool,
    pub effort: Effort,
}

impl Shape {
    pub fn new<T: Target>(data: &Dataset<T>, effort: Effort) -> Self {
        let (classes, is_skewed) = match T::view(data.target()) {
            TargetView::Classes(labels) => (labels.n_classes(), false),
            TargetView::Quantities(values) => (0, has_long_tail(&values.to_vec())),
        };
        let summary_columns = if classes > 2 { classes } else { 1 };
        let mut width = 0;
        let mut letters = 0.0;
        for (position, column) in data.schema().columns().iter().enumerate() {
            let texts = data.features().texts(position).unwrap_or_default();
            width += match column.kind() {
                FeatureKind::Category if !are_many(texts) => texts.len(),
                FeatureKind::Category | FeatureKind::Text => summary_columns,
                FeatureKind::Date => PARTS_OF_A_DATE,
                _ => 1,
            };
            // A linear model takes the terms of a text, and a sparse column for each of many levels.
            if column.kind() == FeatureKind::Text || column.levels().is_some_and(are_many) {
                letters +=
                    texts.iter().map(String::len).sum::<usize>() as f64 / texts.len().max(1) as f64;
            }
        }
        let stored_per_row = match data.features().sparse() {
            Some(matrix) => Some(matrix.n_stored().div_ceil(data.n_rows()).max(1)),
            None => (letters > 0.0).then(|| width + (TERMS_PER_LETTER * letters) as usize),
        };
        Self {
            rows: data.n_rows(),
            columns: data.n_columns(),
            width,
            stored_per_row,
            classes,
            is_skewed,
            tries_log_target: false,
            effort,
        }
    }

    /// The shape as a learner of sparse features sees it: only the stored cells cost anything.
    pub fn sparse(&self) -> Self {
        Self {
            width: self.stored_per_row.unwrap_or(self.width),
            ..*self
        }
    }

    pub fn has_classes(&self) -> bool {
        self.classes > 0
    }

    pub fn cells(&self) -> f64 {
        self.rows as f64 * self.width as f64
    }

    /// The largest rank that the matrix can have.
    pub fn rank(&self) -> f64 {
        self.rows.min(self.width) as f64
    }

    /// How many times slower a model with an equation for each class is than one with a single equation.
    pub fn equations(&self) -> f64 {
        if self.classes > 2 {
            self.classes as f64 + 2.0
        } else {
            1.0
        }
    }
}

/// Whether no value is negative, and the skewness is over 1.
pub(crate) fn has_long_tail(values: &[f64]) -> bool {
    let largest = values.iter().copied().fold(0.0, f64::max);
    if largest == 0.0 || values.iter().any(|&value| value < 0.0) {
        return false;
    }
    // Dividing by the largest keeps the cubes within range.
    let count = values.len() as f64;
    let mean = values.iter().map(|value| value / largest).sum::<f64>() / count;
    let moment = |power: i32| {
        let deviations = values.iter().map(|value| value / largest - mean);
        deviations
            .map(|deviation| deviation.powi(power))
            .sum::<f64>()
            / count
    };
    moment(3) > moment(2).powf(1.5)
}

/// What it takes to fit a family's candidates once.
///
/// It comes from the table's shape and never from a clock, so one seed gives one result on any machine.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cost {
    /// Rough seconds on two cores, fitted to the `evaluate` benchmark.
    pub seconds: f64,
    /// The cells of the preprocessed matrix.
    pub cells: f64,
}

impl Cost {
    pub fn new(shape: &Shape, nanoseconds: f64) -> Self {
        Self {
            seconds: nanoseconds * 1e-9,
            cells: shape.cells(),
        }
    }
}
