//! Whether two models differ, judged on the same rows or the same folds.

use std::fmt;

use aula_base::student::two_sided_p;
use aula_base::{Class, Error, Labels, Predictions, Result, Target, Truth, check};
use ndarray::{ArrayView1, AsArray};
use serde::Serialize;
use statrs::function::beta::beta_reg;

use super::influence::influences;
use super::of_ranks::Influences;
use super::sampling::{Sampling, Spread};
use super::{Estimate, Intervals};
use crate::measure::MeanSquare;
use crate::measure::confidence::Confidence;
use crate::measure::counts::CountMetric;
use crate::measure::inputs::{Paired, check_rows, total_weight, weighted_mean};
use crate::measure::metrics::RankMetric;
use crate::measure::ranking::{Ranking, ScoredRows};
use crate::measure::standard::Standard;
use crate::{Direction, Metric};

/// With more disagreements than this, the normal approximation to McNemar's exact test is good to four digits.
const MOST_FOR_EXACT_TEST: f64 = 5_000.0;

/// Which of two models a [`Comparison`] finds better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// The first.
    First,
    /// The second.
    Second,
    /// Chance could explain the difference. That does not show the models to be equal: see how wide its interval is.
    CannotTell,
}

/// The result of a paired test of two models. It prints as a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first model's score less the second's.
    pub difference: Estimate,
    /// The chance of a difference this large, either way, between equally good models. `None` if there are too few
    /// rows, groups or folds to test.
    pub p_value: Option<f64>,
    /// The verdict.
    pub winner: Winner,
}

impl Comparison {
    fn new(
        difference: Estimate,
        p_value: Option<f64>,
        direction: Direction,
        confidence: Confidence,
    ) -> Self {
        let winner = match difference
            .value
            .filter(|_| p_value.is_some_and(|p| p < 1.0 - confidence.level()))
        {
            Some(difference) if direction.is_better(difference, 0.0) => Winner::First,
            Some(_) => Winner::Second,
            None => Winner::CannotTell,
        };
        Self {
            difference,
            p_value,
            winner,
        }
    }

    /// A z or t test of a difference with this spread.
    fn from_spread(
        difference: f64,
        spread: Option<Spread>,
        direction: Direction,
        confidence: Confidence,
    ) -> Self {
        let Some(spread) = spread.filter(|spread| spread.standard_error.is_finite()) else {
            return Self::untested(Some(difference));
        };
        let margin = confidence.critical_value(spread.degrees) * spread.standard_error;
        let p_value = if difference == 0.0 {
            1.0
        } else {
            two_sided_p(difference / spread.standard_error, spread.degrees)
        };
        let difference = Estimate::new(difference, difference - margin, difference + margin);
        Self::new(difference, Some(p_value), direction, confidence)
    }

    /// The test of a difference in a score, from how far each row moves that difference.
    fn from_influences(
        difference: f64,
        influence: impl Fn(usize) -> f64,
        sampling: &Sampling,
    ) -> Self {
        // Two models that are each perfect or constant differ with no spread, however few the rows.
        let spread = sampling
            .spread(influence)
            .filter(|spread| spread.standard_error > 0.0 || difference == 0.0);
        Self::from_spread(
            difference,
            spread,
            Direction::HigherIsBetter,
            sampling.confidence,
        )
    }

    /// A difference, if there is one, that these rows cannot test.
    fn untested(difference: Option<f64>) -> Self {
        Self {
            difference: Estimate::point(difference),
            p_value: None,
            winner: Winner::CannotTell,
        }
    }

    /// The one of two tests that finds the weaker evidence. If this one could not be made, there is none.
    fn more_cautious(self, other: Self) -> Self {
        match self.p_value.zip(other.p_value) {
            Some((own, others)) if others > own => other,
            Some(_) | None => self,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.winner {
            Winner::First => "the first is better",
            Winner::Second => "the second is better",
            Winner::CannotTell => "cannot tell which is better",
        };
        write!(
            formatter,
            "{verdict}: difference {:.*}",
            formatter.precision().unwrap_or(3),
            self.difference
        )?;
        match self.p_value {
            Some(p_value) if p_value < 0.001 => formatter.write_str(", p < 0.001"),
            Some(p_value) => write!(formatter, ", p = {p_value:.3}"),
            None => Ok(()),
        }
    }
}

impl Intervals {
    /// Compares two models' predictions for the same rows, by any built-in metric.
    ///
    /// For accuracy this is [`mcnemar`](Self::mcnemar). Otherwise it is a paired t-test on how far each row moves the
    /// two scores, which for a mean loss such as MAE is the usual paired t-test, and for ROC AUC has DeLong's variance.
    pub fn compare<'a, T: Target>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        first: &Predictions<T>,
        second: &Predictions<T>,
        metric: &Metric<T>,
    ) -> Result<Comparison> {
        let truth = truth.into();
        let Some(standard) = metric.standard() else {
            return Err(Error::Unsupported(format!(
                "`{}` is not a built-in metric; compare the two learners on folds, with `corrected_t_test`",
                metric.name()
            )));
        };
        let values = metric
            .score(truth, first)?
            .zip(metric.score(truth, second)?);
        let difference = values.map(|(first, second)| first - second);
        let first = Paired::new(truth, first)?;
        let second = Paired::new(truth, second)?;
        if let (Paired::Classes(first), Paired::Classes(second)) = (&first, &second)
            && standard == Standard::Count(CountMetric::Accuracy)
        {
            let truth = first.truth().with_times(truth.times());
            return self.mcnemar(truth, first.predicted(), second.predicted());
        }
        let first = influences(standard, &first, metric.positive())?;
        let second = influences(standard, &second, metric.positive())?;
        let test = |sampling: &Sampling| {
            let (Some(difference), Some(first), Some(second)) = (difference, &first, &second)
            else {
                return Ok(Comparison::untested(difference));
            };
            Ok(Comparison::from_spread(
                difference,
                paired_spread(first, second, difference, sampling),
                metric.direction(),
                sampling.confidence,
            ))
        };
        self.allowing_for_time(truth, test, Comparison::more_cautious)
    }

    /// Compares the ROC AUCs of two models' scores for the same rows, by DeLong's test.
    pub fn delong<'a, 'b, 'c>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        first: impl AsArray<'b, f64>,
        second: impl AsArray<'c, f64>,
        positive: &str,
    ) -> Result<Comparison> {
        let truth = truth.into();
        let (first_auc, first) = auc_and_influences(truth, first.into(), positive)?;
        let (second_auc, second) = auc_and_influences(truth, second.into(), positive)?;
        let difference = first_auc
            .zip(second_auc)
            .map(|(first, second)| first - second);
        let test = |sampling: &Sampling| {
            let (Some(difference), Some(first), Some(second)) = (difference, &first, &second)
            else {
                return Ok(Comparison::untested(difference));
            };
            let influence = |row: usize| first[row] - second[row];
            Ok(Comparison::from_influences(difference, influence, sampling))
        };
        self.allowing_for_time(truth, test, Comparison::more_cautious)
    }

    /// Compares the accuracies of two models' predicted classes for the same rows, by McNemar's exact test.
    ///
    /// Only the rows that one model gets right and the other wrong bear on it. The difference has Bonett and Price's
    /// interval, which can just leave out 0 when the more cautious test cannot tell. With groups, both come from a t
    /// test on the groups' totals.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
    /// use aula::Labels;
    /// use aula::eval::{Intervals, Winner};
    ///
    /// let truth = Labels::from([1, 1, 1, 0, 0, 0]);
    /// let comparison = Intervals::new().mcnemar(&truth, &truth, &Labels::from([1, 0, 0, 0, 0, 1]))?;
    /// assert_eq!(comparison.difference.value, Some(0.5));
    /// assert_eq!(comparison.winner, Winner::CannotTell);
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn mcnemar<'a>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        first: &Labels,
        second: &Labels,
    ) -> Result<Comparison> {
        let truth = truth.into();
        check_rows(truth, "predictions", first.len())?;
        check_rows(truth, "predictions", second.len())?;
        let lead = |(actual, (first, second)): (&str, (&str, &str))| {
            f64::from(first == actual) - f64::from(second == actual)
        };
        let rows = truth.values().iter().zip(first.iter().zip(second.iter()));
        let leads: Vec<f64> = rows.map(lead).collect();
        let difference = weighted_mean(truth, leads.iter().copied());
        let total = total_weight(truth);
        let test = |sampling: &Sampling| {
            if sampling.groups.is_none() {
                return Ok(exact_mcnemar(&leads, difference, total, sampling));
            }
            let influence = |row: usize| (leads[row] - difference) / total;
            Ok(Comparison::from_influences(difference, influence, sampling))
        };
        self.allowing_for_time(truth, test, Comparison::more_cautious)
    }

    /// Compares two learners' scores on the same folds, by Nadeau and Bengio's corrected resampled t-test.
    ///
    /// Folds share most of their training rows, so a plain t-test finds differences that are not there. The correction
    /// takes the variance of the mean difference as s²(1/folds + `test_to_train`), where `test_to_train` is a fold's
    /// test rows over its training rows: 0.25 for five folds.
    pub fn corrected_t_test(
        &self,
        first: &[f64],
        second: &[f64],
        test_to_train: f64,
        direction: Direction,
    ) -> Result<Comparison> {
        check::length("the number of folds", first.len(), second.len())?;
        let differences: Vec<f64> = first
            .iter()
            .zip(second)
            .map(|(first, second)| first - second)
            .collect();
        let (mean, spread) = corrected_spread(&differences, test_to_train)?;
        Ok(Comparison::from_spread(
            mean,
            spread,
            direction,
            self.confidence()?,
        ))
    }

    /// The mean of the folds' scores, with the interval of the [`corrected_t_test`](Self::corrected_t_test). It is
    /// symmetric, so it can pass the end of a metric's [range](crate::Metric::range).
    pub fn mean_of_folds(&self, scores: &[f64], test_to_train: f64) -> Result<Estimate> {
        let (mean, spread) = corrected_spread(scores, test_to_train)?;
        Ok(
            Comparison::from_spread(mean, spread, Direction::HigherIsBetter, self.confidence()?)
                .difference,
        )
    }

    /// The mean of independent values, such as the results of separate simulations, with Student's t interval.
    pub fn mean(&self, values: &[f64]) -> Result<Estimate> {
        // Independent values share no rows, so the correction for folds vanishes.
        self.mean_of_folds(values, 0.0)
    }
}

/// The spread of a `difference`, from how far each row moves the two scores. `None` if the rows cannot show it.
fn paired_spread(
    first: &[f64],
    second: &[f64],
    difference: f64,
    sampling: &Sampling,
) -> Option<Spread> {
    let gap = |row: usize| first[row] - second[row];
    let count: f64 = sampling.rows().map(|(_, weight)| weight).sum();
    let weighted_gaps = sampling.rows().map(|(row, weight)| weight * gap(row));
    let mean = weighted_gaps.sum::<f64>() / count;
    // Measuring in the largest gap keeps the squares in range.
    let sizes = sampling.rows().map(|(row, _)| gap(row).abs());
    let unit = sizes.fold(f64::MIN_POSITIVE, f64::max);
    let mut spread = sampling.spread(|row| (gap(row) - mean) / unit)?;
    spread.standard_error *= unit;
    if sampling.groups.is_none() {
        spread.degrees = count - 1.0;
        spread.standard_error *= (count / spread.degrees).sqrt();
    }
    let shows_spread = spread.standard_error > 0.0 || difference == 0.0;
    (spread.degrees >= 1.0 && shows_spread).then_some(spread)
}

/// The ROC AUC, and how far each row moves it.
fn auc_and_influences(
    truth: Truth<Class>,
    scores: ArrayView1<f64>,
    positive: &str,
) -> Result<(Option<f64>, Option<Vec<f64>>)> {
    let ranking = Ranking::new(truth, scores, positive)?;
    let auc = ranking.roc_auc();
    let Some(influences) = auc.and_then(|auc| Influences::new(RankMetric::RocAuc, &ranking, auc))
    else {
        return Ok((auc, None));
    };
    let rows = ScoredRows {
        truth,
        scores: scores.view(),
        positive: truth.values().position(positive)?,
    };
    let by_row = rows.places().into_iter().map(|place| influences.at(place));
    Ok((auc, Some(by_row.collect())))
}

/// McNemar's test on independent rows. A row's lead is 1 if the first model alone is right, and −1 if the second is.
fn exact_mcnemar(leads: &[f64], difference: f64, total: f64, sampling: &Sampling) -> Comparison {
    let weight_with = |lead: f64| -> f64 {
        let rows = sampling.rows().filter(|&(row, _)| leads[row] == lead);
        rows.map(|(_, weight)| weight).sum()
    };
    let wins = weight_with(1.0);
    let losses = weight_with(-1.0);
    // Bonett and Price's interval adds one win and one loss.
    let centre = (wins - losses) / (total + 2.0);
    let disagreement = (wins + losses + 2.0) / (total + 2.0);
    let standard_error = ((disagreement - centre * centre) / (total + 2.0)).sqrt();
    let margin = sampling.confidence.z() * standard_error;
    let interval = ((centre - margin).max(-1.0), (centre + margin).min(1.0));
    Comparison::new(
        Estimate::around(difference, Some(interval)),
        Some(sign_test(wins, losses)),
        Direction::HigherIsBetter,
        sampling.confidence,
    )
}

/// The scores' mean, and its spread by Nadeau and Bengio's correction.
fn corrected_spread(scores: &[f64], test_to_train: f64) -> Result<(f64, Option<Spread>)> {
    check::non_negative("test_to_train", test_to_train)?;
    check::finite("the score", scores)?;
    if scores.is_empty() {
        return Err(Error::InvalidData(
            "there are no scores to average; give at least one".into(),
        ));
    }
    let count = scores.len() as f64;
    let degrees = count - 1.0;
    let mean = scores.iter().sum::<f64>() / count;
    let deviations = MeanSquare::new(&scores.iter().map(|score| score - mean).collect());
    let standard_deviation = deviations.root() * (count / degrees).sqrt();
    let spread = Spread {
        standard_error: standard_deviation * (1.0 / count + test_to_train).sqrt(),
        degrees,
    };
    Ok((mean, (degrees > 0.0).then_some(spread)))
}

/// The chance that a fair coin splits at least this unevenly.
fn sign_test(wins: f64, losses: f64) -> f64 {
    let fewer = wins.min(losses);
    let more = wins.max(losses);
    if more - fewer <= 1.0 {
        1.0
    } else if fewer + more > MOST_FOR_EXACT_TEST {
        two_sided_p((more - fewer - 1.0) / (fewer + more).sqrt(), f64::INFINITY)
    } else {
        2.0 * beta_reg(more, fewer + 1.0, 0.5)
    }
}
