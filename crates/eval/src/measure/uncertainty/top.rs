//! How good the rows with the highest scores are, when there is a budget for only so many.
//!
//! Each interval is Wilson's, on the number of trials that gives the delta method's variance. That variance allows for
//! the cut-off moving from sample to sample.

use std::fmt;
use std::str::FromStr;

use aula_base::wording::{brief, counted, quoted};
use aula_base::{Class, Error, Result, Truth};
use ndarray::{ArrayView1, AsArray};
use serde::Serialize;

use super::sampling::Sampling;
use super::{Estimate, Intervals};
use crate::GainsCurve;
use crate::measure::confidence::wilson;
use crate::measure::ranking::Ranking;

/// How many of the rows with the highest scores to take. It parses from `10%` or `500`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Top {
    /// This share of the rows, above 0 and at most 1. Without weights it is rounded to whole rows, one at least.
    Share(f64),
    /// This many rows, or all if there are fewer.
    Rows(usize),
}

impl Top {
    fn check(self) -> Result<Self> {
        match self {
            Self::Share(share) if share > 0.0 && share <= 1.0 => Ok(self),
            Self::Rows(rows) if rows > 0 => Ok(self),
            Self::Share(_) | Self::Rows(_) => Err(not_a_top(self)),
        }
    }

    fn rows_of(self, total: f64, has_weights: bool) -> f64 {
        match self {
            Self::Share(share) if has_weights => share * total,
            Self::Share(share) => (share * total).round().max(1.0),
            Self::Rows(rows) => total.min(rows as f64),
        }
    }
}

fn not_a_top(value: impl fmt::Display) -> Error {
    let expected = "a share of the rows, such as 10%, or a whole number of them, such as 500";
    Error::setting("top", value, expected)
}

impl FromStr for Top {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let share = |percent: f64| Self::Share(percent / 100.0);
        let top = match text.trim().strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok().map(share),
            None => text.trim().parse().ok().map(Self::Rows),
        };
        top.ok_or_else(|| not_a_top(quoted(text)))?.check()
    }
}

impl fmt::Display for Top {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Share(share) => write!(formatter, "{}%", brief(100.0 * share)),
            Self::Rows(rows) => formatter.write_str(&counted(rows, "row")),
        }
    }
}

/// What the rows with the highest scores hold. [`Intervals::top`] makes one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TopRows {
    /// How many rows were taken or, if they have weights, how much weight.
    pub rows: f64,
    /// The share of them that is positive.
    pub precision: Estimate,
    /// The share of all the positives that is among them. Undefined when no row is positive.
    pub recall: Estimate,
    /// How many times as many positives they hold as rows taken at random would. Undefined likewise.
    pub lift: Estimate,
}

impl Intervals {
    /// The precision, recall and lift of the rows with the highest scores. Rows that tie share the last places.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
    /// use aula::eval::{Intervals, Top};
    ///
    /// let truth = aula::Labels::from(["yes", "no", "yes", "no", "no"]);
    /// let top = Intervals::new().top(&truth, &[0.9, 0.7, 0.6, 0.2, 0.1], "yes", Top::Rows(2))?;
    /// assert_eq!(top.precision.value, Some(0.5));
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn top<'a, 'b>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
        top: Top,
    ) -> Result<TopRows> {
        let truth = truth.into();
        let scores: ArrayView1<f64> = scores.into();
        let cut = Cut::new(truth, scores, positive, top.check()?)?;
        let is_positive = truth.values().indicator(positive)?;
        let estimate = |share: f64, of: Whole| {
            let of_row =
                |row: usize| cut.influence(of, is_positive[row], cut.part_taken(scores[row]));
            let measure = |sampling: &Sampling| Ok(cut.estimate(share, of, of_row, sampling));
            self.allowing_for_time(truth, measure, Estimate::widened_to)
        };
        let precision = estimate(cut.found / cut.rows, Whole::Taken)?;
        let recall = if cut.positives > 0.0 {
            estimate(cut.found / cut.positives, Whole::Positives)?
        } else {
            Estimate::default()
        };
        let over_chance = |recall: Option<f64>| Some(recall? * cut.total / cut.rows);
        Ok(TopRows {
            rows: cut.rows,
            precision,
            recall,
            lift: Estimate {
                value: over_chance(recall.value),
                low: over_chance(recall.low),
                high: over_chance(recall.high),
            },
        })
    }
}

/// What the positives that were found are a share of.
#[derive(Clone, Copy)]
enum Whole {
    Taken,
    Positives,
}

/// The place where the ranking is cut. Every count is a total of weights.
struct Cut {
    total: f64,
    positives: f64,
    /// The rows that are taken, and the positives among them.
    rows: f64,
    found: f64,
    /// The lowest score that is taken, and the part that is taken of each row that has it.
    score: f64,
    part_of_ties: f64,
    /// The share of positives among the rows near the cut.
    rate_nearby: f64,
}

impl Cut {
    fn new(truth: Truth<Class>, scores: ArrayView1<f64>, positive: &str, top: Top) -> Result<Self> {
        let ranking = Ranking::new(truth, scores, positive)?;
        let positives = ranking.positives();
        let total = positives + ranking.negatives();
        let rows = top.rows_of(total, truth.weights().is_some());
        let mut cut = Self {
            total,
            positives,
            rows,
            found: 0.0,
            score: f64::INFINITY,
            part_of_ties: 0.0,
            rate_nearby: 0.0,
        };
        for step in ranking.steps() {
            let surplus = step.true_positives + step.false_positives - rows;
            let part_left = surplus.max(0.0) / (step.positives + step.negatives);
            cut.found = (step.true_positives - part_left * step.positives).clamp(0.0, rows);
            cut.score = step.score();
            cut.part_of_ties = 1.0 - part_left;
            if surplus >= 0.0 {
                break;
            }
        }
        if positives > 0.0 {
            let curve = GainsCurve::new(truth, scores, positive)?;
            // The window grows more slowly than the rows, so that it narrows on the cut.
            let reach = rows.min(total - rows).powf(2.0 / 3.0).max(1.0);
            let start = (rows - reach).max(0.0);
            let end = (rows + reach).min(total);
            let found_nearby = positives * (curve.at(end / total) - curve.at(start / total));
            cut.rate_nearby = (found_nearby + 0.5) / (end - start + 1.0);
        }
        Ok(cut)
    }

    fn part_taken(&self, score: f64) -> f64 {
        if score == self.score {
            self.part_of_ties
        } else {
            f64::from(score > self.score)
        }
    }

    fn size_of(&self, whole: Whole) -> f64 {
        match whole {
            Whole::Taken => self.rows,
            Whole::Positives => self.positives,
        }
    }

    /// How far one more row moves the share. A row that is taken pushes one out at the cut, and any row adds a little
    /// to the budget.
    fn influence(&self, whole: Whole, is_positive: f64, part_taken: f64) -> f64 {
        let budget = self.rows / self.total;
        let more_found = part_taken * (is_positive - self.rate_nearby) + budget * self.rate_nearby;
        let more_whole = match whole {
            Whole::Taken => budget,
            Whole::Positives => is_positive,
        };
        let size = self.size_of(whole);
        (more_found - self.found / size * more_whole) / size
    }

    fn estimate(
        &self,
        share: f64,
        whole: Whole,
        influence: impl Fn(usize) -> f64,
        sampling: &Sampling,
    ) -> Estimate {
        let Some(spread) = sampling.spread(influence) else {
            return Estimate::point(share);
        };
        // Half a row of each kind is lent to the top, so that a top with no mistake does not look certain.
        let lent = [0.0, 1.0].map(|is_positive| self.influence(whole, is_positive, 1.0).powi(2));
        let variance = spread.standard_error.powi(2) + (lent[0] + lent[1]) / 2.0;
        let trials = if share > 0.0 && share < 1.0 {
            share * (1.0 - share) / variance
        } else {
            self.size_of(whole).min(spread.degrees + 1.0)
        };
        let critical_value = sampling.confidence.critical_value(spread.degrees);
        Estimate::around(share, Some(wilson(share, trials, critical_value)))
    }
}
