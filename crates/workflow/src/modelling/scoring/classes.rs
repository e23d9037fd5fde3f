//! From columns of classes and scores to predictions over one list of classes.

use aula_base::{Class, Error, Finding, FindingCode, Labels, Predictions, Result, Truth};
use aula_data::{Task, positive_class};
use aula_eval::{ConfusionMatrix, ThresholdRule};
use ndarray::{Array2, Axis};

use super::{Rows, Scoring, ScoringResult};

/// Probabilities that were rounded for a file may sum to 1 only this closely.
const ROUNDING: f64 = 0.02;

/// Pairs of classes, so that a truth which holds only one of them still has its opposite.
const OPPOSITES: [[&str; 2]; 8] = [
    ["0", "1"],
    ["-1", "1"],
    ["no", "yes"],
    ["No", "Yes"],
    ["NO", "YES"],
    ["false", "true"],
    ["False", "True"],
    ["FALSE", "TRUE"],
];

impl Scoring {
    pub(super) fn of_classes(&self, rows: Rows<'_>) -> Result<ScoringResult> {
        let truth = rows.table.labels(&self.truth, rows.positions)?;
        let predicted = self
            .prediction
            .as_ref()
            .map(|column| predicted_classes(rows, column, &truth))
            .transpose()?;
        let classes = self.every_class(&truth, predicted.as_ref());
        let findings = predicted
            .iter()
            .filter_map(|predicted| self.never_true(&truth, predicted))
            .collect();
        let truth = over(&classes, &truth)?;
        let positive = self.positive_of(&truth)?;

        let mut threshold = None;
        let predictions = match predicted {
            Some(predicted) if self.scores.is_empty() => {
                Predictions::new(over(&classes, &predicted)?)
            }
            Some(predicted) => self
                .read_scores(rows, &classes, positive.as_deref())?
                .with_codes(over(&classes, &predicted)?.codes().to_vec())?,
            None => {
                let scored = self.read_scores(rows, &classes, positive.as_deref())?;
                let usual = if scored.has_probabilities() { 0.5 } else { 0.0 };
                // Two columns of decision values are compared with each other, and so have no usual threshold.
                let has_usual =
                    positive.is_some() && (self.scores.len() == 1 || scored.has_probabilities());
                threshold = self.threshold.or(has_usual.then_some(usual));
                match positive.clone().zip(threshold) {
                    Some((positive, value)) => ThresholdRule::apply(scored, &positive, value)?,
                    None => scored,
                }
            }
        };
        let weights = self.weights_of(rows)?;
        Ok(ScoringResult {
            task: if positive.is_some() {
                Task::Binary
            } else {
                Task::Multiclass
            },
            threshold,
            confusion: Some(ConfusionMatrix::new(
                Truth::new(&truth, weights.as_ref()),
                predictions.values(),
            )?),
            findings,
            ..self.measure(rows, &truth, &predictions, positive)?
        })
    }

    /// The classes of the truth and of the predictions, made up to two if there is only one.
    fn every_class(&self, truth: &Labels, predicted: Option<&Labels>) -> Vec<String> {
        let mut classes =
            Labels::sort_names([truth.classes(), predicted.map_or(&[], Labels::classes)].concat());
        if let [only] = &classes[..] {
            let named = self
                .positive
                .clone()
                .filter(|name| positive_class(truth, Some(name)).is_err());
            let pair = OPPOSITES.iter().find(|pair| pair.contains(&only.as_str()));
            let opposite = pair.map(|pair| pair[usize::from(pair[0] == only)].to_string());
            classes.push(named.or(opposite).unwrap_or_else(|| format!("not {only}")));
        }
        Labels::sort_names(classes)
    }

    fn positive_of(&self, truth: &Labels) -> Result<Option<String>> {
        match truth.n_classes() {
            2 => positive_class(truth, self.positive.as_deref()).map(Some),
            _ if self.positive.is_none() && self.threshold.is_none() => Ok(None),
            found => {
                let what = if self.positive.is_some() {
                    "--positive"
                } else {
                    "--threshold"
                }
                .into();
                Err(Error::NotBinary {
                    what,
                    found,
                    remedy: "leave it out".into(),
                })
            }
        }
    }

    fn never_true(&self, truth: &Labels, predicted: &Labels) -> Option<Finding> {
        let mut strangers = predicted
            .classes()
            .iter()
            .filter(|class| !truth.classes().contains(class));
        let (first, others) = (strangers.next()?, strangers.count());
        let others = if others > 0 {
            format!(" and {others} more")
        } else {
            String::new()
        };
        let message = format!(
            "`{first}`{others} is predicted but never true; if it is a misspelt class, correct it"
        );
        Some(Finding::new(FindingCode::Assumption, message).with_columns(self.prediction.clone()))
    }

    /// Predictions that favour the highest score.
    fn read_scores(
        &self,
        rows: Rows<'_>,
        classes: &[String],
        positive: Option<&str>,
    ) -> Result<Predictions<Class>> {
        let is_probability = |score: &f64| (0.0..=1.0).contains(score);
        let shape = (rows.positions.len(), classes.len());
        let (scores, are_probabilities) =
            if let ([column], Some(positive)) = (&self.scores[..], positive) {
                let own = rows.numbers(column)?;
                let are_probabilities = own.iter().all(is_probability);
                let total = if are_probabilities { 1.0 } else { 0.0 };
                let score = |(row, class): (usize, usize)| {
                    if classes[class] == positive {
                        own[row]
                    } else {
                        total - own[row]
                    }
                };
                (Array2::from_shape_fn(shape, score), are_probabilities)
            } else {
                let columns = classes
                    .iter()
                    .map(|class| rows.numbers(self.column_of(class, classes)?));
                let columns = columns.collect::<Result<Vec<_>>>()?;
                let scores = Array2::from_shape_fn(shape, |(row, class)| columns[class][row]);
                let totals = scores.sum_axis(Axis(1));
                match scores.iter().all(is_probability)
                    && totals.iter().all(|total| (total - 1.0).abs() <= ROUNDING)
                {
                    true => (scores / totals.insert_axis(Axis(1)), true),
                    false => (scores, false),
                }
            };
        if are_probabilities {
            Predictions::from_probabilities(classes, scores)
        } else {
            Predictions::from_scores(classes, scores)
        }
    }

    /// The one column whose name ends in `class`, and in no longer class's name.
    fn column_of(&self, class: &str, classes: &[String]) -> Result<&str> {
        let class_of = |column: &str| {
            let column = column.trim().to_lowercase();
            classes
                .iter()
                .filter(|class| column.ends_with(&class.to_lowercase()))
                .max_by_key(|class| class.len())
        };
        let own: Vec<&String> = self
            .scores
            .iter()
            .filter(|column| class_of(column).is_some_and(|own| own == class))
            .collect();
        match own[..] {
            [column] if self.scores.len() == classes.len() => Ok(column),
            _ => Err(Error::InvalidData(format!(
                "there are {} classes, so --score needs one column for each, with a name that ends in the class, such as \
                 `probability_{class}`; or give --prediction instead",
                classes.len()
            ))),
        }
    }
}

/// A column of predicted classes, spelt as the truth spells them.
fn predicted_classes(rows: Rows<'_>, column: &str, truth: &Labels) -> Result<Labels> {
    const NOT_CLASSES: &str =
        "for probabilities or scores give --score instead, and for a quantity add --quantity";

    // Fractions among whole-numbered classes are scores in the wrong place. They are caught before they are counted.
    let is_fraction = |value: &f64| {
        value.fract() != 0.0
            && !truth
                .classes()
                .iter()
                .any(|class| class.parse() == Ok(*value))
    };
    let numbers = rows.numbers(column).unwrap_or_default();
    if let Some(row) = numbers.iter().position(is_fraction) {
        return Err(rows.refusal(
            row,
            numbers[row],
            column,
            &format!("that is not a class, so {NOT_CLASSES}"),
        ));
    }
    let labels = rows.table.labels(column, rows.positions)?;
    let known: Vec<Option<String>> = labels
        .classes()
        .iter()
        .map(|name| positive_class(truth, Some(name)).ok())
        .collect();
    if truth.n_classes() > 1 && known.iter().all(Option::is_none) {
        let (first, second) = (&truth.classes()[0], &truth.classes()[1]);
        let remedy = format!(
            "no prediction is a class of the truth, such as `{first}` or `{second}`, so recode them; {NOT_CLASSES}"
        );
        return Err(rows.refusal(0, labels.get(0).unwrap_or_default(), column, &remedy));
    }
    let names: Vec<&String> = known
        .iter()
        .zip(labels.classes())
        .map(|(known, own)| known.as_ref().unwrap_or(own))
        .collect();
    Labels::from_codes(&names, labels.codes().to_vec())
}

/// The same labels over `classes`, which hold theirs and maybe more.
fn over(classes: &[String], labels: &Labels) -> Result<Labels> {
    Labels::from_codes(
        &[labels.classes(), classes].concat(),
        labels.codes().to_vec(),
    )
}
