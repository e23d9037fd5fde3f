//! The parts of a result that describe the chosen model and its predictions.

use aula_eval::{
    CalibrationCurve, ConfusionMatrix, Costs, EffectCurve, GainsCurve, PrecisionRecallCurve,
    RocCurve, ThresholdCurve, TopRows, ValidationCurve,
};
use ndarray::Array1;

use super::Family;

/// The chosen model's predictions, in the form that suits the task.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a study has only one")]
pub enum Details {
    /// For two classes or more.
    Classes(ClassDetails),
    /// For a quantity.
    Quantities(QuantityDetails),
}

/// A classifier's results.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ClassDetails {
    /// The confusion matrix on the test rows.
    pub confusion: ConfusionMatrix,
    /// Curves on the test rows: the positive class's or, with more classes, each of the largest against the rest.
    pub curves: Vec<ClassCurves>,
    /// With two classes, the threshold.
    pub threshold: Option<ThresholdDetails>,
    /// With two classes, the share of the positives among the likeliest test rows, thinned.
    pub gains: Option<GainsCurve>,
    /// The scores of the [top rows](super::Study::top), if they were asked for.
    pub top: Option<TopRows>,
    /// What the errors cost, if their [costs](super::Study::costs) were given.
    pub costs: Option<Costs>,
}

/// One class against the rest, on the test rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ClassCurves {
    /// The class.
    pub class: String,
    /// The ROC curve, thinned, with its band.
    pub roc: RocCurve,
    /// The precision-recall curve, thinned, with its band.
    pub precision_recall: PrecisionRecallCurve,
    /// The calibration curve, if the model gives probabilities.
    pub calibration: Option<CalibrationCurve>,
}

/// The threshold between two classes, and what other thresholds would do.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ThresholdDetails {
    /// The positive class.
    pub positive: String,
    /// The other class.
    pub negative: String,
    /// The lowest score that counts as positive.
    pub value: f64,
    /// Whether scores are probabilities, and not decision values.
    pub is_probability: bool,
    /// Whether the user said how to choose it.
    pub is_users_rule: bool,
    /// How the threshold was chosen, in a sentence.
    pub reason: String,
    /// The out-of-fold counts at a few hundred rising thresholds, one of which is [`value`](Self::value).
    pub steps: Vec<(f64, aula_eval::Rates)>,
    /// The out-of-fold rates against the threshold, thinned, for a chart.
    pub curve: ThresholdCurve,
}

/// A regressor's results on the test rows or, past 2,000 of them, on an even sample.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct QuantityDetails {
    /// The true values.
    pub actual: Array1<f64>,
    /// The predictions.
    pub predicted: Array1<f64>,
}

/// A validation curve, with what it varies.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SettingCurve {
    /// The kind of model.
    pub family: Family,
    /// The setting's name, such as `λ`.
    pub setting: String,
    /// The value that was chosen.
    pub chosen: f64,
    /// The scores at each value.
    pub curve: ValidationCurve,
}

/// How much the model relies on one column.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Importance {
    /// The column.
    pub column: String,
    /// How much worse the study's metric gets, on average, when the column's cells are shuffled.
    pub loss: f64,
}

/// A test row that the model got badly wrong.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WorstRow {
    /// The row's line in the file, or else its position in the dataset.
    pub line: usize,
    /// The true class or quantity.
    pub actual: String,
    /// The predicted one.
    pub predicted: String,
    /// For a quantity, actual − predicted.
    pub error: Option<f64>,
    /// For a class, the probability that the model gave the true one, if it gives probabilities.
    pub probability: Option<f64>,
}

/// In which direction the columns move the prediction.
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct Effects {
    /// The class whose probability the curves follow: the positive one, or else the commonest.
    pub class: Option<String>,
    /// The few columns that matter most, most first.
    pub columns: Vec<String>,
    /// A curve for each of those but free text.
    pub curves: Vec<EffectCurve>,
    /// For each equation and term of the coefficients, how far one standard deviation of the term moves the score.
    pub term_sizes: Vec<Vec<f64>>,
}
