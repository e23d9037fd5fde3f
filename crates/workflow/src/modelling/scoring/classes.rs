//! From columns of classes and scores to predictions over one list of classes.

use aula_base::wording::{listed_names, quoted};
use aula_base::{Class, Error, Finding, FindingCode, Labels, Predictions, Result, Truth};
use aula_data::{Task, positive_class};
use aula_eval::{ConfusionMatrix, Metric, ThresholdRule};

use super::rows::Rows;
use super::run::Scored;
use super::scores::{Scale, Scores};
use super::{Scoring, ScoringResult};

/// Pairs of classes, so that a truth which holds only one of them still has its opposite.
const OPPOSITES: [[&str; 2]; 9] = [
    ["0", "1"],
    ["-1", "1"],
    ["no", "yes"],
    ["No", "Yes"],
    ["NO", "YES"],
    ["false", "true"],
    ["False", "True"],
    ["FALSE", "TRUE"],
    ["-ve", "+ve"],
];

const NOT_CLASSES: &str = "for probabilities or scores give `Scoring::scores` instead, and for a quantity add \
                           `Scoring::as_classes(false)`";

/// The predicted classes, with any scores, and how they were arrived at.
struct Predicted {
    predictions: Predictions<Class>,
    threshold: Option<f64>,
    findings: Vec<Finding>,
}

impl Scoring {
    pub(super) fn of_classes(&self, rows: Rows<'_>) -> Result<ScoringResult> {
        let found = rows.classes(&self.truth)?;
        let given = self
            .prediction
            .as_ref()
            .map(|column| self.predicted_classes(rows, column, &found))
            .transpose()?;
        let truth = over(&self.every_class(&found, given.as_ref()), &found)?;
        let positive = self.positive_of(&truth)?;
        let predicted = self.predict(rows, &truth, given.as_ref(), positive.as_deref())?;

        let rival = self
            .rival()
            .map(|rival| rival.predict_as_rival(rows, &truth, positive.as_deref()));
        let rival = rival.transpose()?;

        let design = self.design(rows)?;
        let scored = Scored {
            truth: design.truth(&truth),
            predictions: &predicted.predictions,
            rival: rival.as_ref().map(|rival| &rival.predictions),
            positive: positive.as_deref(),
            metric_named: &|name| Metric::classification(name, positive.as_deref()),
        };
        let mut result = self.measure(rows, &design.intervals, scored)?;
        result.task = Task::Multiclass;
        result.threshold = predicted.threshold;
        let classes = predicted.predictions.values();
        result.confusion = Some(ConfusionMatrix::new(scored.truth, classes)?);
        if let Some(positive) = scored.positive {
            result.task = Task::Binary;
            let top = |top| {
                let scores = predicted.predictions.score_of(positive)?;
                design.intervals.top(scored.truth, &scores, positive, top)
            };
            let costs = |(false_positive, false_negative)| {
                design.intervals.costs(
                    scored.truth,
                    classes,
                    positive,
                    false_positive,
                    false_negative,
                )
            };
            result.top = self.top.map(top).transpose()?;
            result.costs = self.costs.map(costs).transpose()?;
        }
        result
            .findings
            .extend(given.and_then(|given| self.never_true(&found, &given)));
        result.findings.extend(predicted.findings);
        result
            .findings
            .extend(rival.into_iter().flat_map(|rival| rival.findings));
        Ok(result)
    }

    /// A second model's predictions. It may predict a class that neither the truth nor the first model has.
    fn predict_as_rival(
        &self,
        rows: Rows<'_>,
        truth: &Labels,
        positive: Option<&str>,
    ) -> Result<Predicted> {
        let Some(column) = &self.prediction else {
            return self.predict(rows, truth, None, positive);
        };
        let given = self.predicted_classes(rows, column, truth)?;
        Ok(Predicted {
            predictions: Predictions::new(over(truth.classes(), &given)?),
            threshold: None,
            findings: Vec::from_iter(self.never_true(truth, &given)),
        })
    }

    /// The classes that are `given`, or else those that the scores favour.
    fn predict(
        &self,
        rows: Rows<'_>,
        truth: &Labels,
        given: Option<&Labels>,
        positive: Option<&str>,
    ) -> Result<Predicted> {
        let given = given
            .map(|given| over(truth.classes(), given))
            .transpose()?;
        if self.scores.is_empty()
            && let Some(given) = given
        {
            return Ok(Predicted {
                predictions: Predictions::new(given),
                threshold: None,
                findings: Vec::new(),
            });
        }
        let position = positive.map(|class| truth.position(class)).transpose()?;
        let mut scores = self.read_scores(rows, truth, position)?;
        scores
            .findings
            .extend(self.backwards(rows, truth, &scores)?);
        match (given, positive) {
            (Some(given), _) => Ok(Predicted {
                predictions: scores.predictions.with_codes(given.codes().to_vec())?,
                threshold: None,
                findings: scores.findings,
            }),
            (None, Some(positive)) if self.takes_a_threshold(&scores) => {
                self.apply_threshold(rows, scores, positive)
            }
            (None, _) => Ok(Predicted {
                predictions: scores.predictions,
                threshold: None,
                findings: scores.findings,
            }),
        }
    }

    /// Two columns of decision values are compared with each other, and so have no usual threshold.
    fn takes_a_threshold(&self, scores: &Scores) -> bool {
        self.threshold.is_some() || self.scores.len() == 1 || scores.scale != Scale::DecisionValue
    }

    fn apply_threshold(&self, rows: Rows<'_>, scores: Scores, positive: &str) -> Result<Predicted> {
        let mut threshold = self.threshold.unwrap_or(scores.scale.middle());
        // Beside cells such as `12%`, a threshold of 30 can only mean 30%.
        if scores.scale == Scale::Probability
            && threshold > 1.0
            && rows.has_percent_signs(&self.scores[0])?
        {
            threshold /= 100.0;
        }
        let predictions = ThresholdRule::apply(
            scores.predictions,
            positive,
            threshold / scores.scale.divisor(),
        )?;

        let mut findings = scores.findings;
        let codes = predictions.values().codes();
        let is_one_sided = codes.iter().all(|&code| code == codes[0]);
        if is_one_sided && self.threshold.is_none() && scores.scale == Scale::DecisionValue {
            findings.push(self.assumption(
                "the scores are not probabilities, and all lie on one side of the usual threshold, 0, so only ROC AUC and \
                 average precision say anything of them. Give a cut-off with `Scoring::threshold`, or read per cents \
                 with `Scoring::percent(true)`",
            ));
        }
        Ok(Predicted {
            predictions,
            threshold: Some(threshold),
            findings,
        })
    }

    /// The finding that the only column of scores ranks its class below the other.
    fn backwards(
        &self,
        rows: Rows<'_>,
        truth: &Labels,
        scores: &Scores,
    ) -> Result<Option<Finding>> {
        let Some(class) = scores.class.filter(|_| self.score_class.is_none()) else {
            return Ok(None);
        };
        let own = &truth.classes()[class];
        let weights = self.weights_of(rows)?;
        let auc =
            Metric::roc_auc(own).score(Truth::new(truth, weights.as_ref()), &scores.predictions)?;
        let message = format!(
            "column {} was taken as the score of {}, but its higher values go with {}. If it is that class's score, name \
             the class with `Scoring::score_class`",
            quoted(&self.scores[0]),
            quoted(own),
            quoted(&truth.classes()[1 - class]),
        );
        Ok(auc
            .filter(|&auc| auc < 0.5)
            .map(|_| self.assumption(&message)))
    }

    /// The classes of the truth and of the predictions, made up to two if there is only one.
    pub(super) fn every_class(&self, truth: &Labels, predicted: Option<&Labels>) -> Vec<String> {
        let mut classes =
            Labels::sort_names([truth.classes(), predicted.map_or(&[], Labels::classes)].concat());
        if let [only] = &classes[..] {
            let named = [&self.positive, &self.score_class]
                .into_iter()
                .flatten()
                .find(|name| positive_class(truth, Some(name)).is_err());
            let pair = OPPOSITES.iter().find(|pair| pair.contains(&only.as_str()));
            let opposite = pair.map(|pair| pair[usize::from(pair[0] == only)].to_string());
            classes.push(
                named
                    .cloned()
                    .or(opposite)
                    .unwrap_or_else(|| format!("not {only}")),
            );
        }
        Labels::sort_names(classes)
    }

    fn positive_of(&self, truth: &Labels) -> Result<Option<String>> {
        if truth.n_classes() == 2 {
            return positive_class(truth, self.positive.as_deref()).map(Some);
        }
        let what = match (&self.positive, self.threshold) {
            (None, None) if self.top.is_some() => "`Scoring::top`",
            (None, None) if self.costs.is_some() => "a cost for each kind of error",
            (None, None) => return Ok(None),
            (Some(_), _) => "`Scoring::positive`",
            (None, Some(_)) => "`Scoring::threshold`",
        };
        Err(Error::NotBinary {
            what: what.into(),
            found: truth.n_classes(),
            remedy: "leave it out".into(),
        })
    }

    fn never_true(&self, truth: &Labels, predicted: &Labels) -> Option<Finding> {
        let is_unknown = |class: &&String| !truth.classes().contains(class);
        let unknown: Vec<&String> = predicted.classes().iter().filter(is_unknown).collect();
        let verb = match unknown.len() {
            0 => return None,
            1 => "is",
            _ => "are",
        };
        let message = format!(
            "{} {verb} predicted but never true; correct any misspelt class",
            listed_names(&unknown)
        );
        Some(Finding::new(FindingCode::Assumption, message).with_columns(self.prediction.clone()))
    }

    /// A column of predicted classes, spelt as the truth spells them.
    fn predicted_classes(&self, rows: Rows<'_>, column: &str, truth: &Labels) -> Result<Labels> {
        let true_values = class_values(rows, &self.truth, truth);
        refuse_scores_as_classes(rows, column, truth, &true_values)?;
        let labels = rows.classes(column)?;
        let values = class_values(rows, column, &labels);
        let in_truth = |(name, value): (&String, &Option<f64>)| {
            let same_value = true_values
                .iter()
                .position(|other| value.is_some() && other == value);
            let by_value = same_value.map(|class| truth.classes()[class].clone());
            positive_class(truth, Some(name)).ok().or(by_value)
        };
        let known: Vec<Option<String>> =
            labels.classes().iter().zip(&values).map(in_truth).collect();
        if let [first, second, ..] = truth.classes()
            && known.iter().all(Option::is_none)
        {
            let remedy = format!(
                "no prediction is a class of the truth, such as {} or {}, so recode them; {NOT_CLASSES}",
                quoted(first),
                quoted(second)
            );
            return Err(rows.refusal(0, labels.get(0).unwrap_or_default(), column, &remedy));
        }
        let pairs = known.iter().zip(labels.classes());
        let names: Vec<&String> = pairs
            .map(|(known, own)| known.as_ref().unwrap_or(own))
            .collect();
        Labels::from_codes(&names, labels.codes().to_vec())
    }
}

/// Each class's number, if it is one: 0.1 for `10%`.
fn class_values(rows: Rows<'_>, column: &str, labels: &Labels) -> Vec<Option<f64>> {
    let mut values: Vec<Option<f64>> = labels
        .classes()
        .iter()
        .map(|name| name.parse().ok())
        .collect();
    for (&code, value) in labels
        .codes()
        .iter()
        .zip(rows.numbers(column).unwrap_or_default())
    {
        values[code as usize] = Some(value);
    }
    values
}

/// Refuses a fraction that is not one of the truth's classes: it is a score in the wrong place. This comes before the
/// column is read as classes, of which it would have too many.
fn refuse_scores_as_classes(
    rows: Rows<'_>,
    column: &str,
    truth: &Labels,
    true_values: &[Option<f64>],
) -> Result<()> {
    let numbers = rows.numbers(column).unwrap_or_default();
    let is_unknown =
        |&row: &usize| numbers[row].fract() != 0.0 && !true_values.contains(&Some(numbers[row]));
    let mut suspects = (0..numbers.len()).filter(is_unknown).peekable();
    if suspects.peek().is_none() {
        return Ok(());
    }
    // A truth such as `10%` and `full` has no numbers, but it may still spell the same class.
    let cells = rows.table.text(column)?;
    let cell = |row: usize| &cells[rows.positions[row]];
    match suspects.find(|&row| !truth.classes().contains(cell(row))) {
        Some(row) => Err(rows.refusal(
            row,
            cell(row),
            column,
            &format!("that is not a class, so {NOT_CLASSES}"),
        )),
        None => Ok(()),
    }
}

/// The same labels over `classes`, which hold theirs and maybe more.
fn over(classes: &[String], labels: &Labels) -> Result<Labels> {
    Labels::from_codes(
        &[labels.classes(), classes].concat(),
        labels.codes().to_vec(),
    )
}
