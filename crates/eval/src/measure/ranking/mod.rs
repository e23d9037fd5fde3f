//! Rows in order of falling score. They are sorted once, for every ranking metric, curve and interval.

mod buffer;
mod radix;
mod run;
mod sort;

use aula_base::{Class, Error, Result, Truth};
use ndarray::ArrayView1;
use rayon::iter::Either;
use rayon::prelude::*;

use super::counts::Rates;
use super::inputs::check_rows;
use run::{NO_KEY, Run};
use sort::{Sorted, key_of, score_of};

/// The rows that share one score, and the totals of the rows down to and including them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    key: u64,
    pub positives: f64,
    pub negatives: f64,
    pub true_positives: f64,
    pub false_positives: f64,
}

impl Step {
    pub fn score(&self) -> f64 {
        score_of(self.key)
    }

    pub fn precision(&self) -> f64 {
        self.true_positives / (self.true_positives + self.false_positives)
    }

    /// The positive weight that outscores these rows, ties counting half.
    pub fn positives_above(&self) -> f64 {
        self.true_positives - self.positives / 2.0
    }

    /// The negative weight that outscores these rows, ties counting half.
    pub fn negatives_above(&self) -> f64 {
        self.false_positives - self.negatives / 2.0
    }
}

/// The rows of weight above 0, in buckets of falling score.
pub(crate) struct Ranking {
    rows: Rows,
    /// The positive and negative weight before each bucket, and lastly in all.
    before: Vec<[f64; 2]>,
}

enum Rows {
    Plain(Sorted<1>),
    Weighted(Sorted<2>),
}

impl Ranking {
    pub fn new(truth: Truth<Class>, scores: ArrayView1<f64>, positive: &str) -> Result<Self> {
        check_rows(truth, "scores", scores.len())?;
        Self::of_class(truth, scores, truth.values().position(positive)?)
    }

    /// The caller has checked the truth, and that there is a score for each row.
    pub fn of_class(truth: Truth<Class>, scores: ArrayView1<f64>, positive: usize) -> Result<Self> {
        let scores = scores.as_standard_layout();
        let scores = scores.as_slice().expect("a standard layout is contiguous");
        let classes = truth.values().codes();
        let positive = positive as u32;
        let rows = match truth.weights() {
            None => Sorted::new(classes, scores, positive, |_, key| Some([key])).map(Rows::Plain),
            Some(weights) => {
                let entry =
                    |row: usize, key| (weights[row] > 0.0).then(|| [key, weights[row].to_bits()]);
                Sorted::new(classes, scores, positive, entry).map(Rows::Weighted)
            }
        };
        let Some(rows) = rows else {
            let row = scores
                .iter()
                .position(|score| score.is_nan())
                .unwrap_or_default();
            return Err(Error::NotFinite {
                what: "the score".into(),
                row,
                value: f64::NAN,
            });
        };
        let before = match &rows {
            Rows::Plain(sorted) => running_totals(sorted.buckets()),
            Rows::Weighted(sorted) => running_totals(sorted.buckets()),
        };
        Ok(Self { rows, before })
    }

    pub fn positives(&self) -> f64 {
        self.before[self.before.len() - 1][0]
    }

    pub fn negatives(&self) -> f64 {
        self.before[self.before.len() - 1][1]
    }

    /// Every distinct score, from the highest down.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        match &self.rows {
            Rows::Plain(sorted) => Either::Left(
                sorted
                    .buckets()
                    .zip(&self.before)
                    .flat_map(merge::<1, false>),
            ),
            Rows::Weighted(sorted) => Either::Right(
                sorted
                    .buckets()
                    .zip(&self.before)
                    .flat_map(merge::<2, false>),
            ),
        }
    }

    /// The counts when a score at or above the step's counts as positive.
    pub fn rates_at(&self, step: &Step) -> Rates {
        Rates {
            true_positives: step.true_positives,
            false_positives: step.false_positives,
            false_negatives: self.positives() - step.true_positives,
            true_negatives: self.negatives() - step.false_positives,
        }
    }

    pub fn roc_auc(&self) -> Option<f64> {
        let positives = self.positives();
        let negatives = self.negatives();
        if positives == 0.0 || negatives == 0.0 {
            return None;
        }
        // Scaling by a power of two keeps whole counts exact, and the products of extreme weights in range.
        let unit = (-positives.log2().round().max(-1000.0)).exp2();
        let ordered_pairs =
            self.sum(|step| (step.positives * unit) * (negatives - step.negatives_above()));
        Some((ordered_pairs / (positives * unit * negatives)).clamp(0.0, 1.0))
    }

    pub fn average_precision(&self) -> Option<f64> {
        let positives = self.positives();
        (positives > 0.0)
            .then(|| (self.sum(|step| step.positives * step.precision()) / positives).min(1.0))
    }

    /// Sums a term over the steps that hold a positive row.
    fn sum(&self, term: impl Fn(&Step) -> f64 + Sync) -> f64 {
        match &self.rows {
            Rows::Plain(sorted) => sum_over(sorted.buckets().zip(&self.before).collect(), term),
            Rows::Weighted(sorted) => sum_over(sorted.buckets().zip(&self.before).collect(), term),
        }
    }
}

/// A bucket's positive and negative runs, and the weight of each class before it.
type Bucket<'a, const WORDS: usize> = ([Run<'a, WORDS>; 2], &'a [f64; 2]);

fn running_totals<'a, const WORDS: usize>(
    buckets: impl Iterator<Item = [Run<'a, WORDS>; 2]>,
) -> Vec<[f64; 2]> {
    let mut totals = vec![[0.0; 2]];
    for (index, [positives, negatives]) in buckets.enumerate() {
        totals.push([
            totals[index][0] + positives.total_weight(),
            totals[index][1] + negatives.total_weight(),
        ]);
    }
    totals
}

/// The buckets depend on the data alone, so any number of threads gives one sum.
fn sum_over<const WORDS: usize>(
    buckets: Vec<Bucket<WORDS>>,
    term: impl Fn(&Step) -> f64 + Sync,
) -> f64 {
    let of_bucket = |bucket| merge::<WORDS, true>(bucket).fold(0.0, |sum, step| sum + term(&step));
    match buckets.len() {
        1 => buckets.into_iter().map(of_bucket).sum(),
        _ => buckets
            .into_par_iter()
            .map(of_bucket)
            .collect::<Vec<f64>>()
            .iter()
            .sum(),
    }
}

/// A bucket's steps. Leaving out those with no positive row is much quicker.
fn merge<const WORDS: usize, const POSITIVE_ONLY: bool>(
    bucket: Bucket<WORDS>,
) -> impl Iterator<Item = Step> {
    let ([mut positive, mut negative], &[positives_before, negatives_before]) = bucket;
    std::iter::from_fn(move || {
        let key = positive.first_key().min(if POSITIVE_ONLY {
            NO_KEY
        } else {
            negative.first_key()
        });
        if key == NO_KEY {
            return None;
        }
        if POSITIVE_ONLY {
            negative.skip_to(key);
        }
        Some(Step {
            key,
            positives: positive.take(key),
            negatives: negative.take(key),
            true_positives: positives_before + positive.passed,
            false_positives: negatives_before + negative.passed,
        })
    })
}

/// The positive class and the scores that a [`Ranking`] is made from, for work that goes row by row.
#[derive(Clone, Copy)]
pub(crate) struct ScoredRows<'a> {
    pub truth: Truth<'a, Class>,
    pub scores: ArrayView1<'a, f64>,
    pub positive: usize,
}

impl ScoredRows<'_> {
    /// Each row's place among the steps' rows: twice its step's position, plus 1 if it is negative. A row of weight 0
    /// gets place 0. A ranking forgets its rows to stay small, and sorting them beats a search for each.
    pub fn places(&self) -> Vec<usize> {
        let keyed = self
            .scores
            .iter()
            .enumerate()
            .map(|(row, &score)| (key_of(score), row));
        let mut keyed: Vec<(u64, usize)> = keyed
            .filter(|&(_, row)| self.truth.weight(row) > 0.0)
            .collect();
        keyed.par_sort_unstable_by_key(|&(key, _)| key);
        let classes = self.truth.values().codes();
        let mut places = vec![0; classes.len()];
        for (step, tied) in keyed
            .chunk_by(|first, second| first.0 == second.0)
            .enumerate()
        {
            for &(_, row) in tied {
                places[row] = 2 * step + usize::from(classes[row] as usize != self.positive);
            }
        }
        places
    }
}
