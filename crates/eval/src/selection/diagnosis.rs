//! Telling underfitting from overfitting.

use std::fmt;

use aula_base::{Error, Finding, FindingCode, Result};
use serde::{Deserialize, Serialize};

use super::fold_scores::decimals_for;
use super::{FoldScores, LearningCurve};

/// What keeps a model from the score that can be reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Neither bias nor variance is large.
    GoodFit,
    /// It falls short even on its training rows: underfitting.
    HighBias,
    /// It does much better on its training rows than on new ones: overfitting.
    HighVariance,
    /// It has both faults.
    Both,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::GoodFit => "good fit",
            Self::HighBias => "high bias",
            Self::HighVariance => "high variance",
            Self::Both => "high bias and high variance",
        })
    }
}

/// The score that can be reached on a problem.
///
/// It converts from a number, such as a known noise floor or people's score, and from the [`FoldScores`] of the best
/// flexible model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reference {
    score: Option<f64>,
    is_given: bool,
}

impl From<f64> for Reference {
    fn from(score: f64) -> Self {
        Self {
            score: score.is_finite().then_some(score),
            is_given: true,
        }
    }
}

impl From<&FoldScores> for Reference {
    fn from(scores: &FoldScores) -> Self {
        Self {
            score: scores.defined().mean(),
            is_given: false,
        }
    }
}

/// Whether a model underfits or overfits, with the evidence and the remedy.
///
/// Bias is how far the training score falls short of the reference. Variance is how far the validation score falls
/// short of the training score. Either is high when it is past the [`tolerance`](Self::tolerance) and the folds' spread
/// does not explain it. A gap alone is no fault: a forest recalls its training rows, and may still be as good as can be.
/// So variance also needs a validation score that is short of the reference, or still improving; and it is not named
/// when the bias is four times as large.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The conclusion.
    pub verdict: Verdict,
    /// Whether more rows should improve the validation score.
    pub more_rows_help: bool,
    /// The metric's name.
    pub metric: String,
    /// The mean training score at the largest size.
    pub training: f64,
    /// The mean validation score at the largest size.
    pub validation: f64,
    /// The score that can be reached.
    pub reference: f64,
    /// The mean score of a constant prediction.
    pub baseline: f64,
    /// The smallest difference that matters.
    ///
    /// It is 15% of the way from the baseline to the reference, kept between 5% and 25% of the reference's error, and
    /// never under 2% of that way. For a metric where higher is better, the error is the distance from 1.
    pub tolerance: f64,
    /// The reasoning, one sentence a step.
    pub evidence: Vec<String>,
    /// What to do about it.
    pub remedy: String,
}

/// The differences that the verdict rests on, each signed so that more is worse.
struct Gaps {
    bias: f64,
    variance: f64,
    /// What the validation score lost when it had only `earlier_size` rows; `None` for a curve of one point.
    recent_gain: Option<(usize, f64)>,
    /// Whether the gap between training and validation shows in most folds, and is not one fold's accident.
    is_gap_usual: bool,
    is_gain_steady: bool,
    /// The standard error of the validation score.
    noise: f64,
}

impl Diagnosis {
    /// Diagnoses a model from its learning curve, the scores of a constant prediction, and the reachable score.
    ///
    /// Undefined folds are left out, and the evidence says so.
    pub fn new(
        curve: &LearningCurve,
        baseline: &FoldScores,
        reference: impl Into<Reference>,
    ) -> Result<Self> {
        let reference = reference.into();
        let metric = curve.metric.clone();
        if baseline.metric() != metric {
            return Err(Error::setting(
                "the baseline's metric",
                baseline.metric(),
                format!("`{metric}`, as the curve's"),
            ));
        }
        let undefined = |part: &str| {
            Error::InvalidData(format!(
                "the {part} {metric} has no value; use another metric"
            ))
        };
        let last_mean = |side: &[FoldScores]| side.last()?.defined().mean();
        let mut diagnosis = Self {
            verdict: Verdict::GoodFit,
            more_rows_help: false,
            training: last_mean(&curve.training).ok_or_else(|| undefined("training"))?,
            validation: last_mean(&curve.validation).ok_or_else(|| undefined("validation"))?,
            reference: reference.score.ok_or_else(|| undefined("reference"))?,
            baseline: baseline
                .defined()
                .mean()
                .ok_or_else(|| undefined("baseline"))?,
            metric: metric.clone(),
            tolerance: 0.0,
            evidence: Vec::new(),
            remedy: String::new(),
        };
        diagnosis.tolerance = diagnosis.smallest_difference(baseline);

        let gaps = diagnosis.gaps(curve, baseline);
        diagnosis.judge(&gaps, reference);
        diagnosis.evidence = diagnosis.explain(&gaps, reference, baseline);
        if curve
            .validation
            .last()
            .is_some_and(|scores| scores.mean().is_none())
        {
            diagnosis
                .evidence
                .push("Folds where the metric is undefined were left out.".into());
        }
        Ok(diagnosis)
    }

    /// The verdict as findings: none for a good fit.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |code, title, step: usize, remedy| {
            Finding::new(
                code,
                format!(
                    "{title} {} {remedy}",
                    self.evidence.get(step).map_or("", String::as_str)
                ),
            )
        };
        let bias = finding(
            FindingCode::HighBias,
            "The model is too simple for the data (high bias).",
            0,
            FOR_BIAS,
        );
        let variance = finding(
            FindingCode::HighVariance,
            "The model overfits (high variance).",
            1,
            FOR_VARIANCE,
        );
        match self.verdict {
            Verdict::GoodFit => Vec::new(),
            Verdict::HighBias => vec![bias],
            Verdict::HighVariance => vec![variance],
            Verdict::Both => vec![bias, variance],
        }
    }

    /// The [`tolerance`](Self::tolerance).
    fn smallest_difference(&self, direction: &FoldScores) -> f64 {
        let possible_gain = direction.loss(self.baseline - self.reference).max(0.0);
        let error = if direction.higher_is_better() {
            1.0 - self.reference
        } else {
            self.reference
        };
        let error = error.max(0.0);
        (0.15 * possible_gain)
            .clamp(0.05 * error, 0.25 * error)
            .max(0.02 * possible_gain)
    }

    fn gaps(&self, curve: &LearningCurve, direction: &FoldScores) -> Gaps {
        let training = &curve.training[curve.training.len() - 1];
        let validation = &curve.validation[curve.validation.len() - 1];
        let by_fold = |worse: &FoldScores, better: &FoldScores| -> Vec<f64> {
            worse
                .scores()
                .iter()
                .zip(better.scores())
                .filter_map(|(a, b)| Some(direction.loss((*a)? - (*b)?)))
                .collect()
        };
        let share_above = |gaps: &[f64], floor: f64| {
            gaps.iter().filter(|&&gap| gap > floor).count() as f64 / gaps.len() as f64
        };

        let half = curve.sizes.last().map_or(0, |size| size / 2);
        let earlier = curve
            .sizes
            .iter()
            .zip(&curve.validation)
            .rev()
            .skip(1)
            .min_by_key(|(size, _)| size.abs_diff(half));
        let gains = earlier
            .map(|(&size, scores)| (size, by_fold(scores, validation)))
            .filter(|(_, gains)| !gains.is_empty());
        Gaps {
            bias: direction.loss(self.training - self.reference),
            variance: direction.loss(self.validation - self.training),
            recent_gain: gains
                .as_ref()
                .map(|(size, gains)| (*size, gains.iter().sum::<f64>() / gains.len() as f64)),
            is_gap_usual: share_above(&by_fold(validation, training), 0.0) > 0.5,
            is_gain_steady: gains.is_some_and(|(_, gains)| share_above(&gains, 0.0) > 0.5),
            noise: validation.defined().standard_error().unwrap_or(0.0),
        }
    }

    fn judge(&mut self, gaps: &Gaps, reference: Reference) {
        // A given reference describes all possible rows, from which this sample differs by chance. Another model's
        // score comes from the same rows, and shares their luck.
        let luck = if reference.is_given {
            2.0 * gaps.noise.min(self.tolerance)
        } else {
            0.0
        };
        let has_bias = gaps.bias > self.tolerance.max(luck);
        let gain = gaps.recent_gain.map_or(0.0, |(_, gain)| gain);
        let is_improving = gaps.is_gain_steady && gain > self.tolerance / 2.0;
        let is_short = gaps.bias + gaps.variance > self.tolerance;
        // A model that has barely learnt anything has a gap too, but closing it would mend little of the shortfall.
        let is_gap_large = gaps.variance > self.tolerance.max(gaps.bias / 4.0);
        let has_variance = is_gap_large && gaps.is_gap_usual && (is_short || is_improving);

        // More rows can at best close the gap to the training score, which is little use when the fault is bias.
        let has_room = !has_bias && gaps.variance > self.tolerance / 2.0;
        self.more_rows_help = if has_variance {
            gain >= 0.0
        } else {
            has_room && is_improving
        };
        let (verdict, remedy) = match (has_bias, has_variance) {
            (false, false) => (Verdict::GoodFit, FOR_GOOD_FIT),
            (true, false) => (Verdict::HighBias, FOR_BIAS),
            (false, true) => (Verdict::HighVariance, FOR_VARIANCE),
            (true, true) => (Verdict::Both, FOR_BOTH),
        };
        self.verdict = verdict;
        self.remedy = remedy.into();
    }

    fn explain(&self, gaps: &Gaps, reference: Reference, direction: &FoldScores) -> Vec<String> {
        let Self {
            metric,
            training,
            validation,
            reference: reachable,
            baseline,
            tolerance,
            ..
        } = self;
        let decimals = decimals_for(validation.abs().max(reachable.abs()).max(*tolerance));
        let against = |gap: f64| {
            let size = format!("{:.decimals$}", gap.abs());
            let size = if size.parse() == Ok(0.0) { "no" } else { &size };
            format!("{size} {}", if gap > 0.0 { "worse" } else { "better" })
        };
        let source = if reference.is_given {
            "the reference,"
        } else {
            "the best validation score,"
        };
        let mut evidence = vec![
            format!(
                "Its training {metric} is {training:.decimals$}: {} than {source} {reachable:.decimals$}.",
                against(gaps.bias)
            ),
            format!(
                "Its validation {metric} is {validation:.decimals$} (standard error {:.decimals$}): {} than in training.",
                gaps.noise,
                against(gaps.variance)
            ),
            format!(
                "That is {} than a constant prediction's {baseline:.decimals$}. Differences under {tolerance:.decimals$} \
                 are taken as small.",
                against(direction.loss(validation - baseline))
            ),
        ];
        if let Some((size, gain)) = gaps.recent_gain {
            let size = aula_base::wording::count(size);
            let outlook = if self.more_rows_help {
                "More rows should help"
            } else {
                "More rows are unlikely to help much"
            };
            evidence.push(format!(
                "With only {size} rows to train on, it was {}. {outlook}.",
                against(gain)
            ));
        }
        evidence
    }
}

const FOR_GOOD_FIT: &str =
    "Keep this model. To do better, look for features that carry new information.";
const FOR_BIAS: &str = "Add features, raise the degree, lower the penalty or use a more flexible model; more rows alone will not help.";
const FOR_VARIANCE: &str = "Collect more rows, use fewer features, or raise the penalty.";
const FOR_BOTH: &str = "Change the features or the kind of model: drop those that only add noise, add ones that carry the missing pattern, and collect more rows.";

impl fmt::Display for Diagnosis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Diagnosis: {}. {} {}",
            self.verdict,
            self.evidence.join(" "),
            self.remedy
        )
    }
}
