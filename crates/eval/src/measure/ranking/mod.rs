//! Rows in order of falling score. They are sorted once, for every ranking metric, curve and interval.

mod radix;
mod sort;

use aula_base::{Class, Error, Result, Truth};
use ndarray::ArrayView1;
use rayon::prelude::*;

use super::counts::Rates;
use super::inputs::check_rows;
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
    sorted: Sorted,
    /// The positive and negative weight before each bucket, and lastly in all.
    before: Vec<(f64, f64)>,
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
        let Some(sorted) = Sorted::new(truth, scores, positive as u32) else {
            let row = scores.iter().position(|score| score.is_nan()).unwrap_or_default();
            return Err(Error::NotFinite { what: "the score".into(), row, value: f64::NAN });
        };
        let mut before = vec![(0.0, 0.0)];
        for bucket in 0..sorted.n_buckets() {
            let (positives, negatives) = sorted.bucket(bucket);
            before.push((before[bucket].0 + sorted.weight(positives), before[bucket].1 + sorted.weight(negatives)));
        }
        Ok(Self { sorted, before })
    }

    pub fn positives(&self) -> f64 {
        self.before[self.sorted.n_buckets()].0
    }

    pub fn negatives(&self) -> f64 {
        self.before[self.sorted.n_buckets()].1
    }

    /// Every distinct score, from the highest down.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        (0..self.sorted.n_buckets()).flat_map(|bucket| self.steps_in::<false>(bucket))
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
        let (positives, negatives) = (self.positives(), self.negatives());
        if positives == 0.0 || negatives == 0.0 {
            return None;
        }
        // Scaling by a power of two keeps whole counts exact, and the products of extreme weights in range.
        let unit = (-positives.log2().round().max(-1000.0)).exp2();
        let ordered_pairs = self.sum(|step| (step.positives * unit) * (negatives - step.negatives_above()));
        Some((ordered_pairs / (positives * unit * negatives)).clamp(0.0, 1.0))
    }

    pub fn average_precision(&self) -> Option<f64> {
        let positives = self.positives();
        (positives > 0.0).then(|| (self.sum(|step| step.positives * step.precision()) / positives).min(1.0))
    }

    /// Sums a term over the steps that hold a positive row. The buckets depend on the data alone, so any number of
    /// threads gives one result.
    fn sum(&self, term: impl Fn(&Step) -> f64 + Sync) -> f64 {
        let of_bucket = |bucket| self.steps_in::<true>(bucket).fold(0.0, |sum, step| sum + term(&step));
        match self.sorted.n_buckets() {
            1 => of_bucket(0),
            many => (0..many).into_par_iter().map(of_bucket).collect::<Vec<f64>>().iter().sum(),
        }
    }

    /// Merges a bucket's positive and negative rows. It is quicker when it leaves out the steps with no positive row.
    fn steps_in<const POSITIVE_ONLY: bool>(&self, bucket: usize) -> impl Iterator<Item = Step> {
        let (mut positive_rows, mut negative_rows) = self.sorted.bucket(bucket);
        let before = self.before[bucket];
        // Adding in the same order as `Sorted::weight` makes the last step's totals equal the whole, to the last bit.
        let mut so_far = (0.0, 0.0);
        std::iter::from_fn(move || {
            let next_negative = if POSITIVE_ONLY { sort::NO_KEY } else { self.sorted.first_key(&negative_rows) };
            let key = self.sorted.first_key(&positive_rows).min(next_negative);
            if key == sort::NO_KEY {
                return None;
            }
            if POSITIVE_ONLY {
                self.sorted.skip_to(&mut negative_rows, key, &mut so_far.1);
            }
            let positives = self.sorted.take(&mut positive_rows, key, &mut so_far.0);
            let negatives = self.sorted.take(&mut negative_rows, key, &mut so_far.1);
            let (true_positives, false_positives) = (before.0 + so_far.0, before.1 + so_far.1);
            Some(Step { key, positives, negatives, true_positives, false_positives })
        })
    }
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
        let keyed = self.scores.iter().enumerate().map(|(row, &score)| (key_of(score), row));
        let mut keyed: Vec<(u64, usize)> = keyed.filter(|&(_, row)| self.truth.weight(row) > 0.0).collect();
        keyed.par_sort_unstable_by_key(|&(key, _)| key);
        let classes = self.truth.values().codes();
        let mut places = vec![0; classes.len()];
        for (step, tied) in keyed.chunk_by(|first, second| first.0 == second.0).enumerate() {
            tied.iter()
                .for_each(|&(_, row)| places[row] = 2 * step + usize::from(classes[row] as usize != self.positive));
        }
        places
    }
}
