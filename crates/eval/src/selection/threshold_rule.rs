//! What makes one threshold better than another.

use aula_base::{Class, Error, Labels, Predictions, Result, Target, Truth, check, find_name};
use ndarray::Array1;
use rayon::prelude::*;

use crate::{Metric, Needs};

/// How to choose a threshold, in the user's terms.
///
/// A chosen threshold lies midway between two neighbouring scores. Where several are equally good, the highest wins.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::{Labels, ndarray::array};
/// use aula::eval::ThresholdRule;
///
/// let truth = Labels::from(["yes", "no", "yes", "no"]);
/// let scores = array![0.9, 0.7, 0.5, 0.1];
/// assert_eq!(ThresholdRule::min_recall(1.0).choose(&truth, &scores, "yes")?, 0.3);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct ThresholdRule(Rule);

#[derive(Debug, Clone, PartialEq)]
enum Rule {
    Best(Metric<Class>),
    MinRecall(f64),
    MinPrecision(f64),
    Costs {
        false_positive: f64,
        false_negative: f64,
    },
    Fixed(f64),
}

/// A threshold, and the weight of each class at or above it.
#[derive(Debug, Clone, Copy)]
struct Cut {
    threshold: f64,
    true_positives: f64,
    false_positives: f64,
}

impl ThresholdRule {
    /// The threshold with the best value of a metric of predicted classes, such as F1.
    pub fn best(metric: Metric<Class>) -> Self {
        Self(Rule::Best(metric))
    }

    /// The threshold with the fewest false alarms that finds at least this share of the positives.
    pub fn min_recall(recall: f64) -> Self {
        Self(Rule::MinRecall(recall))
    }

    /// The threshold that finds the most positives with at least this precision. It is an error if none reaches it.
    pub fn min_precision(precision: f64) -> Self {
        Self(Rule::MinPrecision(precision))
    }

    /// The threshold with the lowest total cost, given the cost of one error of each kind.
    pub fn costs(false_positive: f64, false_negative: f64) -> Self {
        Self(Rule::Costs {
            false_positive,
            false_negative,
        })
    }

    /// This very threshold.
    pub fn fixed(threshold: f64) -> Self {
        Self(Rule::Fixed(threshold))
    }

    /// The scores that a threshold applies to: the positive class's probabilities, or else its decision values.
    pub fn scores(predictions: &Predictions<Class>, positive: &str) -> Result<Array1<f64>> {
        if predictions.has_probabilities() {
            predictions.probability_of(positive)
        } else {
            predictions.score_of(positive)
        }
    }

    /// Predicts the class `positive` for each row whose [score](Self::scores) reaches `threshold`, and the other class
    /// for the rest. The scores and probabilities stay as they are.
    pub fn apply(
        predictions: Predictions<Class>,
        positive: &str,
        threshold: f64,
    ) -> Result<Predictions<Class>> {
        Self::fixed(threshold).check()?;
        let positive_code = positive_of_two(predictions.classes(), positive)? as u32;
        let negative_code = 1 - positive_code;
        let code_of = |&score: &f64| {
            if score >= threshold {
                positive_code
            } else {
                negative_code
            }
        };
        let scores = Self::scores(&predictions, positive)?;
        predictions.with_codes(scores.iter().map(code_of).collect())
    }

    /// Refuses a share outside 0 to 1, a negative cost, or a threshold that is not finite.
    pub fn check(&self) -> Result<()> {
        match self.0 {
            Rule::MinRecall(recall) => check_share("min_recall", recall),
            Rule::MinPrecision(precision) => check_share("min_precision", precision),
            Rule::Costs {
                false_positive,
                false_negative,
            } => {
                check::non_negative("the cost of a false positive", false_positive)?;
                check::non_negative("the cost of a false negative", false_negative)?;
                check::positive("the sum of the two costs", false_positive + false_negative)
            }
            Rule::Fixed(value) if !value.is_finite() => {
                Err(Error::setting("threshold", value, "a finite number"))
            }
            Rule::Best(_) | Rule::Fixed(_) => Ok(()),
        }
    }

    pub(super) fn fixed_value(&self) -> Option<f64> {
        if let Rule::Fixed(threshold) = self.0 {
            Some(threshold)
        } else {
            None
        }
    }

    /// Chooses the threshold on these scores, which should come from rows that the model did not train on.
    pub fn choose<'a>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        scores: &Array1<f64>,
        positive: &str,
    ) -> Result<f64> {
        self.check()?;
        let truth = truth.into();
        let positive = positive_of_two(truth.values().classes(), positive)? as u32;
        let cuts = cuts(truth, scores, positive)?;
        let all = cuts[cuts.len() - 1];
        let losses: Vec<Option<f64>> = match &self.0 {
            Rule::Fixed(threshold) => return Ok(*threshold),
            Rule::Best(metric) => metric_losses(metric, truth, &cuts, positive)?,
            Rule::MinRecall(recall) => {
                let finds_enough = |cut: &Cut| cut.true_positives / all.true_positives >= *recall;
                cuts.iter()
                    .map(|cut| finds_enough(cut).then_some(cut.false_positives))
                    .collect()
            }
            Rule::MinPrecision(precision) => cuts
                .iter()
                .map(|cut| (cut.precision() >= *precision).then_some(-cut.true_positives))
                .collect(),
            Rule::Costs {
                false_positive,
                false_negative,
            } => {
                let missed = |cut: &Cut| all.true_positives - cut.true_positives;
                cuts.iter()
                    .map(|cut| {
                        Some(false_positive * cut.false_positives + false_negative * missed(cut))
                    })
                    .collect()
            }
        };
        let allowed = cuts
            .iter()
            .zip(losses)
            .filter_map(|(cut, loss)| Some((cut.threshold, loss?)));
        allowed
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(threshold, _)| threshold)
            .ok_or_else(|| self.unmet(&cuts))
    }

    fn unmet(&self, cuts: &[Cut]) -> Error {
        Error::InvalidData(match self.0 {
            Rule::MinPrecision(precision) => {
                let highest = cuts.iter().map(Cut::precision).fold(0.0, f64::max);
                format!(
                    "no threshold reaches a precision of {precision}; the highest is {highest:.3}, so ask for less"
                )
            }
            _ => "the metric is undefined at every threshold; choose by another metric".into(),
        })
    }
}

/// Completes the sentence "The threshold is …".
impl std::fmt::Display for ThresholdRule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.0 {
            Rule::Best(metric) => write!(formatter, "the one with the best {metric}"),
            Rule::MinRecall(recall) => {
                write!(
                    formatter,
                    "the one with the fewest false alarms at a recall of {recall} or more"
                )
            }
            Rule::MinPrecision(precision) => {
                write!(
                    formatter,
                    "the one with the best recall at a precision of {precision} or more"
                )
            }
            Rule::Costs {
                false_positive,
                false_negative,
            } => {
                write!(
                    formatter,
                    "the cheapest when a false alarm costs {false_positive} and a miss {false_negative}"
                )
            }
            Rule::Fixed(threshold) => write!(formatter, "fixed at {threshold}"),
        }
    }
}

impl Cut {
    /// NaN when nothing is flagged.
    fn precision(&self) -> f64 {
        self.true_positives / (self.true_positives + self.false_positives)
    }
}

/// The thresholds worth trying, highest first, from flagging nothing to flagging everything.
///
/// One is left out if its neighbour has more hits and no more false alarms, or fewer false alarms and as many hits.
fn cuts(truth: Truth<Class>, scores: &Array1<f64>, positive: u32) -> Result<Vec<Cut>> {
    truth.check()?;
    check::length("the number of scores", truth.n_rows(), scores.len())?;
    if let Some(row) = scores.iter().position(|score| score.is_nan()) {
        return Err(Error::NotFinite {
            what: "the scores".into(),
            row,
            value: f64::NAN,
        });
    }
    // Clamped so that every threshold is finite, and can be saved.
    let finite = |row: usize| (scores[row].clamp(f64::MIN, f64::MAX.next_down()), row);
    let mut ranked: Vec<(f64, usize)> = (0..scores.len())
        .filter(|&row| truth.weight(row) > 0.0)
        .map(finite)
        .collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    let mut cut = Cut {
        threshold: ranked[0].0.next_up(),
        true_positives: 0.0,
        false_positives: 0.0,
    };
    let mut all = vec![cut];
    for (place, &(score, row)) in ranked.iter().enumerate() {
        if truth.values().codes()[row] == positive {
            cut.true_positives += truth.weight(row);
        } else {
            cut.false_positives += truth.weight(row);
        }
        cut.threshold = match ranked.get(place + 1) {
            Some(&(next, _)) if next == score => continue,
            Some(&(next, _)) => f64::midpoint(score, next).max(next.next_up()),
            None => score,
        };
        all.push(cut);
    }
    if cut.true_positives == 0.0 || cut.false_positives == 0.0 {
        let class = truth.values().get(ranked[0].1).unwrap_or_default().into();
        return Err(Error::OneClass { class });
    }
    let is_corner = |at: usize| {
        at == 0
            || at == all.len() - 1
            || (all[at].true_positives > all[at - 1].true_positives
                && all[at + 1].false_positives > all[at].false_positives)
    };
    Ok((0..all.len())
        .filter(|&at| is_corner(at))
        .map(|at| all[at])
        .collect())
}

/// The metric at each cut, with its sign set so that lower is better.
///
/// Weights are frequencies, so four weighted rows, one for each cell of the confusion matrix, stand for them all.
fn metric_losses(
    metric: &Metric<Class>,
    truth: Truth<Class>,
    cuts: &[Cut],
    positive: u32,
) -> Result<Vec<Option<f64>>> {
    const CUTS_PER_JOB: usize = 1024;

    let classes = truth.values().classes();
    let negative = 1 - positive;
    let all = cuts[cuts.len() - 1];
    let actual = Labels::from_codes(classes, vec![positive, positive, negative, negative])?;
    let predicted = Predictions::new(Labels::from_codes(
        classes,
        vec![positive, negative, positive, negative],
    )?);
    let sign = -metric.direction().sign();
    if metric.needs() == Needs::Unknown {
        check_honours_weights(metric, &actual, &predicted)?;
    }
    let loss = |cut: &Cut| {
        let false_negatives = all.true_positives - cut.true_positives;
        let true_negatives = all.false_positives - cut.false_positives;
        let cells = Array1::from(vec![
            cut.true_positives,
            false_negatives,
            cut.false_positives,
            true_negatives,
        ]);
        let score = metric.score(Truth::new(&actual, Some(&cells)), &predicted).map_err(|error| match error {
            Error::Unsupported(_) => Error::Unsupported(format!(
                "`{}` is the same at every threshold; choose by a metric of predicted classes, such as F1",
                metric.name()
            )),
            other => other,
        })?;
        Ok(score
            .filter(|score| score.is_finite())
            .map(|score| sign * score))
    };
    cuts.par_iter()
        .with_min_len(CUTS_PER_JOB)
        .map(loss)
        .collect()
}

/// Refuses a user's metric that tells weighted rows from repeated ones, as four rows then cannot stand for all.
fn check_honours_weights(
    metric: &Metric<Class>,
    actual: &Labels,
    predicted: &Predictions<Class>,
) -> Result<()> {
    let weights = Array1::from(vec![4.0, 1.0, 2.0, 3.0]);
    let rows = [0, 0, 0, 0, 1, 2, 2, 3, 3, 3];
    let weighted = metric.score((actual, &weights), predicted)?;
    let repeated = metric.score(
        &Class::select(actual, &rows),
        &predicted.select_rows(&rows)?,
    )?;
    match weighted.zip(repeated) {
        Some((weighted, repeated)) if (weighted - repeated).abs() > 1e-9 * repeated.abs() => {
            Err(Error::Unsupported(format!(
                "`{}` ignores the rows' weights, which the search for a threshold relies on; multiply by `Truth::weight`",
                metric.name()
            )))
        }
        _ => Ok(()),
    }
}

/// The position of `positive`, which must be one of exactly two classes.
pub(super) fn positive_of_two(classes: &[String], positive: &str) -> Result<usize> {
    match classes {
        [only] => Err(Error::OneClass {
            class: only.clone(),
        }),
        [_, _] => find_name("class", positive, classes),
        _ => Err(Error::NotBinary {
            what: "a threshold".into(),
            found: classes.len(),
            remedy: "merge the other classes into one, or use `ClassWeighted`".into(),
        }),
    }
}

pub(super) fn check_share(name: &str, value: f64) -> Result<()> {
    if value > 0.0 && value <= 1.0 {
        return Ok(());
    }
    Err(Error::setting(
        name,
        value,
        "a number above 0, and at most 1",
    ))
}
