//! From columns of scores to predictions: which class each column is for, and what its numbers are.

use aula_base::wording::quoted;
use aula_base::{Class, Error, Finding, FindingCode, Labels, Predictions, Result};
use aula_data::positive_class;
use ndarray::{Array1, Array2, Axis};

use super::Scoring;
use super::column_name::ColumnName;
use super::rows::Rows;

/// Probabilities that were rounded for a file may sum to 1 only this closely.
const ROUNDING: f64 = 0.02;

/// What the numbers in the columns of scores are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// From 0 to 1. The reader has already turned a cell such as `12%` into one.
    Probability,
    /// From 0 to 100, with no sign.
    Percent,
    /// Numbers that only rank the rows.
    DecisionValue,
}

impl Scale {
    /// What a score is divided by to give a probability or a decision value.
    pub fn divisor(self) -> f64 {
        match self {
            Self::Percent => 100.0,
            Self::Probability | Self::DecisionValue => 1.0,
        }
    }

    /// The score that favours neither of two classes.
    pub fn middle(self) -> f64 {
        match self {
            Self::Probability => 0.5,
            Self::Percent => 50.0,
            Self::DecisionValue => 0.0,
        }
    }
}

/// The columns of scores, as they were understood.
pub(super) struct Scores {
    /// They favour the class with the highest score.
    pub predictions: Predictions<Class>,
    pub scale: Scale,
    /// The class of the only column, if there is only one.
    pub class: Option<usize>,
    pub findings: Vec<Finding>,
}

impl Scoring {
    /// `truth` has every class, and `positive` is given if there are two.
    pub(super) fn read_scores(
        &self,
        rows: Rows<'_>,
        truth: &Labels,
        positive: Option<usize>,
    ) -> Result<Scores> {
        let mut scores = match (&self.scores[..], positive) {
            ([column], Some(positive)) => self.read_one_column(rows, column, truth, positive)?,
            _ => self.read_a_column_for_each_class(rows, truth.classes())?,
        };
        if scores.scale == Scale::Percent && self.percent.is_none() {
            let message = "the scores lie between 0 and 100, so they were read as per cents, and so is a threshold. \
                           If they are points, say so with `Scoring::percent(false)`";
            scores.findings.push(self.assumption(message));
        }
        Ok(scores)
    }

    fn read_one_column(
        &self,
        rows: Rows<'_>,
        column: &str,
        truth: &Labels,
        positive: usize,
    ) -> Result<Scores> {
        let classes = truth.classes();
        let name = self.name_of(rows, column)?;
        let class = match &self.score_class {
            Some(given) => truth.position(&positive_class(truth, Some(given))?)?,
            None => name.class(classes, Some(positive)).unwrap_or(positive),
        };
        let own = rows.numbers(column)?;
        let scale = self.scale_of(rows, column, &own, name.percent_floor())?;
        let own = own / scale.divisor();
        let decision_values = side_by_side(class, &own, &-&own);
        let predictions = if scale == Scale::DecisionValue {
            Predictions::from_scores(classes, decision_values)?
        } else {
            // The rows are ranked by the column itself, since 1 − p would tie all the smallest probabilities.
            let probabilities = side_by_side(class, &own, &own.mapv(complement));
            Predictions::from_probabilities(classes, probabilities)?.with_scores(decision_values)?
        };
        let mut findings = Vec::new();
        if class != positive && self.score_class.is_none() {
            findings.push(self.assumption(&format!(
                "column {} is named for the class {}, so it was turned round to give the scores of {}, to which any \
                 threshold applies. If it holds those already, name that class with `Scoring::score_class`",
                quoted(column),
                quoted(&classes[class]),
                quoted(&classes[positive]),
            )));
        }
        Ok(Scores {
            predictions,
            scale,
            class: Some(class),
            findings,
        })
    }

    fn scale_of(
        &self,
        rows: Rows<'_>,
        column: &str,
        scores: &Array1<f64>,
        percent_floor: f64,
    ) -> Result<Scale> {
        let first_outside = |top: f64| scores.iter().position(|score| !(0.0..=top).contains(score));
        if self.percent == Some(true) {
            let scale = if rows.has_percent_signs(column)? {
                Scale::Probability
            } else {
                Scale::Percent
            };
            return match first_outside(scale.divisor()) {
                Some(row) => Err(rows.refusal(
                    row,
                    scores[row],
                    column,
                    "a per cent lies from 0 to 100, so correct it",
                )),
                None => Ok(scale),
            };
        }
        if first_outside(1.0).is_none() {
            return Ok(Scale::Probability);
        }
        let looks_like_percent =
            first_outside(100.0).is_none() && first_outside(percent_floor).is_some();
        if self.percent.is_none() && looks_like_percent && !rows.has_percent_signs(column)? {
            return Ok(Scale::Percent);
        }
        Ok(Scale::DecisionValue)
    }

    fn read_a_column_for_each_class(&self, rows: Rows<'_>, classes: &[String]) -> Result<Scores> {
        if self.score_class.is_some() {
            return Err(Error::Unsupported(
                "`Scoring::score_class` is for one column of scores and two classes; leave it out"
                    .into(),
            ));
        }
        let mut scores = Array2::zeros((rows.positions.len(), classes.len()));
        for (class, column) in self
            .columns_by_class(rows, classes)?
            .into_iter()
            .enumerate()
        {
            scores.column_mut(class).assign(&rows.numbers(column)?);
        }
        let totals = scores.sum_axis(Axis(1));
        let are_shares_of = |whole: f64| {
            scores.iter().all(|score| (0.0..=whole).contains(score))
                && totals
                    .iter()
                    .all(|total| (total / whole - 1.0).abs() <= ROUNDING)
        };
        let scale = if are_shares_of(1.0) {
            Scale::Probability
        } else if are_shares_of(100.0) && self.percent != Some(false) {
            Scale::Percent
        } else if self.percent == Some(true) {
            return Err(Error::InvalidData(
                "the per cents of some rows do not add up to 100; correct them, or leave out `Scoring::percent`".into(),
            ));
        } else {
            Scale::DecisionValue
        };
        let predictions = if scale == Scale::DecisionValue {
            Predictions::from_scores(classes, scores)?
        } else {
            Predictions::from_probabilities(classes, scores / totals.insert_axis(Axis(1)))?
        };
        let message = "the two columns of scores were taken as one for each class, since they are named so. If they are \
                       two models', give the second as `Scoring::against`";
        let may_be_two_models = classes.len() == 2 && scale == Scale::DecisionValue;
        Ok(Scores {
            predictions,
            scale,
            class: None,
            findings: Vec::from_iter(may_be_two_models.then(|| self.assumption(message))),
        })
    }

    /// The column of scores of each class in turn.
    pub(super) fn columns_by_class(&self, rows: Rows<'_>, classes: &[String]) -> Result<Vec<&str>> {
        let by_ending: Vec<Option<usize>> = self
            .scores
            .iter()
            .map(|column| class_ending(column, classes))
            .collect();
        let mut by_words = Vec::new();
        for (column, ending) in self.scores.iter().zip(&by_ending) {
            let positive = (classes.len() == 2).then_some(1);
            by_words.push(
                self.name_of(rows, column)?
                    .class(classes, positive)
                    .or(*ending),
            );
        }
        let column_of = |named: &[Option<usize>], class: usize| {
            let at = named.iter().position(|&other| other == Some(class))?;
            Some(self.scores[at].as_str())
        };
        let one_each = |named: &[Option<usize>]| {
            (0..classes.len())
                .map(|class| column_of(named, class))
                .collect()
        };
        let columns: Option<Vec<&str>> = one_each(&by_ending);
        columns
            .or_else(|| one_each(&by_words))
            .filter(|_| self.scores.len() == classes.len())
            .ok_or_else(|| {
                Error::InvalidData(format!(
                    "there are {} classes, so `Scoring::scores` needs one column for each, named for its class, such as \
                     {}; or give `Scoring::prediction` instead",
                    classes.len(),
                    quoted(&format!("probability_{}", classes[0]))
                ))
            })
    }

    /// The name as the file spells it, whose capitals may part its words.
    fn name_of(&self, rows: Rows<'_>, column: &str) -> Result<ColumnName> {
        let truth = rows.table.column(&self.truth)?.name();
        Ok(ColumnName::new(rows.table.column(column)?.name(), truth))
    }

    /// A finding about the columns of scores.
    pub(super) fn assumption(&self, message: &str) -> Finding {
        Finding::new(FindingCode::Assumption, message).with_columns(&self.scores)
    }
}

/// The class with the longest name that the column's name ends in.
fn class_ending(column: &str, classes: &[String]) -> Option<usize> {
    let column = column.trim().to_lowercase();
    (0..classes.len())
        .filter(|&class| column.ends_with(&classes[class].to_lowercase()))
        .max_by_key(|&class| classes[class].len())
}

/// Two columns, of which the one at `class` is `own`.
fn side_by_side(class: usize, own: &Array1<f64>, other: &Array1<f64>) -> Array2<f64> {
    let mut both = Array2::zeros((own.len(), 2));
    both.column_mut(class).assign(own);
    both.column_mut(1 - class).assign(other);
    both
}

/// 1 − p. Where p is a short decimal, so is this: 1 − 0.9 must reach a threshold of 0.1, and in binary it falls short.
fn complement(probability: f64) -> f64 {
    const DECIMALS: f64 = 1e12;

    let exact = 1.0 - probability;
    let rounded = (exact * DECIMALS).round() / DECIMALS;
    let is_rounding = (rounded - exact).abs() <= f64::EPSILON && rounded > 0.0;
    if is_rounding { rounded } else { exact }
}
