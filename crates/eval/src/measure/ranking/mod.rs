//! Rows in order of falling score. They are sorted once, for every ranking metric, curve and interval.

mod sort;

use aula_base::{Class, Error, Result, Truth};
use ndarray::ArrayView1;
use rayon::prelude::*;

use super::counts::Rates;
use super::inputs::check_rows;
pub(super) use sort::key_of;
use sort::{Sorted, score_of};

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

    pub fn key(&self) -> u64 {
        self.key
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
        (0..self.sorted.n_buckets()).flat_map(|bucket| self.steps_in(bucket))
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
        let ordered_pairs = self.sum(|step| step.negatives * (step.positives_above() * unit));
        Some((ordered_pairs / (positives * unit * negatives)).min(1.0))
    }

    pub fn average_precision(&self) -> Option<f64> {
        let positives = self.positives();
        (positives > 0.0).then(|| (self.sum(|step| step.positives * step.precision()) / positives).min(1.0))
    }

    /// Sums a term over the steps. The buckets depend on the data alone, so any number of threads gives one result.
    fn sum(&self, term: impl Fn(&Step) -> f64 + Sync) -> f64 {
        let of_bucket = |bucket| self.steps_in(bucket).fold(0.0, |sum, step| sum + term(&step));
        match self.sorted.n_buckets() {
            1 => of_bucket(0),
            many => (0..many).into_par_iter().map(of_bucket).collect::<Vec<f64>>().iter().sum(),
        }
    }

    /// Merges a bucket's positive and negative rows.
    fn steps_in(&self, bucket: usize) -> impl Iterator<Item = Step> {
        let (mut positive_rows, mut negative_rows) = self.sorted.bucket(bucket);
        let before = self.before[bucket];
        // Adding in the same order as `Sorted::weight` makes the last step's totals equal the whole, to the last bit.
        let mut so_far = (0.0, 0.0);
        std::iter::from_fn(move || {
            let key = self.sorted.first_key(&positive_rows).min(self.sorted.first_key(&negative_rows));
            if key == sort::NO_KEY {
                return None;
            }
            let positives = self.sorted.take(&mut positive_rows, key, &mut so_far.0);
            let negatives = self.sorted.take(&mut negative_rows, key, &mut so_far.1);
            let (true_positives, false_positives) = (before.0 + so_far.0, before.1 + so_far.1);
            Some(Step { key, positives, negatives, true_positives, false_positives })
        })
    }
}
