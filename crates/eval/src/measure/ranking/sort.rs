//! A parallel radix partition of the scores into buckets that fit the cache, each then sorted alone.
//!
//! Scores become whole-number keys. The keys' leading bits index a table of buckets, drawn from a sample so that the
//! buckets fill evenly whatever the scores' distribution. A bucket keeps its positive and its negative rows in two
//! runs, so that a row needs no more than its key.

use std::ops::Range;

use aula_base::{Class, Truth};
use rayon::prelude::*;

use super::radix;

/// Fewer rows than this are sorted as one bucket, on one thread.
const FEWEST_TO_PARTITION: usize = 1 << 16;
const ROWS_PER_BUCKET: usize = 1 << 13;
/// With more, the scattering pass would write to more places at once than the cache holds.
const MOST_BUCKETS: usize = 1 << 8;
const SAMPLES_PER_BUCKET: usize = 32;
const TABLE_BITS: u32 = 16;
const CHUNKS: usize = 16;
/// A run this long holds up the other threads, so they help to sort it.
const LONG_RUN: usize = 1 << 19;
const WINDOW: usize = 8;
const SIGN: u64 = 1 << 63;

/// Above the key of every score.
pub const NO_KEY: u64 = u64::MAX;

/// A whole number that rises as the score falls. Adding 0 makes −0 and 0 one score.
#[inline]
pub fn key_of(score: f64) -> u64 {
    flip_if_positive((score + 0.0).to_bits())
}

pub fn score_of(key: u64) -> f64 {
    f64::from_bits(flip_if_positive(key))
}

#[inline]
fn flip_if_positive(bits: u64) -> u64 {
    if bits & SIGN == 0 { bits ^ !SIGN } else { bits }
}

/// Runs of rising keys: the first bucket's positive rows, its negative rows, the second bucket's positive rows…
pub struct Sorted {
    keys: Vec<u64>,
    weights: Option<Vec<f64>>,
    run_starts: Vec<usize>,
}

impl Sorted {
    /// `None` if a score is NaN.
    pub fn new(truth: Truth<Class>, scores: &[f64], positive: u32) -> Option<Self> {
        let rows = Rows { scores, classes: truth.values().codes(), positive, buckets: BucketTable::new(scores) };
        let Some(weights) = truth.weights() else {
            let (keys, run_starts) = rows.sorted(|_| true, |_, key| key, |&key| key)?;
            return Some(Self { keys, weights: None, run_starts });
        };
        let (pairs, run_starts) =
            rows.sorted(|row| weights[row] > 0.0, |row, key| (key, weights[row].to_bits()), |pair| pair.0)?;
        let (keys, weights) = pairs.into_iter().map(|(key, weight)| (key, f64::from_bits(weight))).unzip();
        Some(Self { keys, weights: Some(weights), run_starts })
    }

    pub fn n_buckets(&self) -> usize {
        self.run_starts.len() / 2
    }

    /// A bucket's positive and negative runs.
    pub fn bucket(&self, bucket: usize) -> (Range<usize>, Range<usize>) {
        let starts = &self.run_starts[2 * bucket..];
        (starts[0]..starts[1], starts[1]..starts[2])
    }

    pub fn weight(&self, run: Range<usize>) -> f64 {
        match &self.weights {
            Some(weights) => weights[run].iter().fold(0.0, |sum, weight| sum + weight),
            None => run.len() as f64,
        }
    }

    #[inline]
    pub fn first_key(&self, run: &Range<usize>) -> u64 {
        if run.is_empty() { NO_KEY } else { self.keys[run.start] }
    }

    /// Removes the rows with this key from the front of a run, adds them to `total`, and returns their weight.
    #[inline]
    pub fn take(&self, run: &mut Range<usize>, key: u64, total: &mut f64) -> f64 {
        let mut taken = 0.0;
        while self.first_key(run) == key {
            let weight = self.weights.as_ref().map_or(1.0, |weights| weights[run.start]);
            taken += weight;
            *total += weight;
            run.start += 1;
        }
        taken
    }

    /// Removes the rows with a lower key from the front of a run, and adds them to `total`.
    #[inline]
    pub fn skip_to(&self, run: &mut Range<usize>, key: u64, total: &mut f64) {
        let start = run.start;
        // Counting within a window spares a branch on each row, which the processor would often guess wrong.
        loop {
            let keys = &self.keys[run.clone()];
            let lower = match keys.first_chunk::<WINDOW>() {
                Some(window) => window.iter().map(|&other| usize::from(other < key)).sum(),
                None => keys.partition_point(|&other| other < key),
            };
            run.start += lower;
            if lower < WINDOW {
                break;
            }
        }
        match &self.weights {
            Some(weights) => weights[start..run.start].iter().for_each(|weight| *total += weight),
            None => *total += (run.start - start) as f64,
        }
    }
}

/// Gives a key its bucket. A larger key never gets an earlier bucket.
struct BucketTable {
    lowest: u64,
    shift: u32,
    buckets: Vec<u16>,
    n_buckets: usize,
}

impl BucketTable {
    fn new(scores: &[f64]) -> Self {
        if scores.len() < FEWEST_TO_PARTITION {
            return Self { lowest: 0, shift: 0, buckets: vec![0], n_buckets: 1 };
        }
        let n_buckets = (scores.len() / ROWS_PER_BUCKET).min(MOST_BUCKETS);
        let stride = scores.len() / (n_buckets * SAMPLES_PER_BUCKET);
        let mut sample: Vec<u64> = scores.iter().step_by(stride).map(|&score| key_of(score)).collect();
        sample.sort_unstable();
        // Outliers would stretch the table, so they share the first and last buckets.
        let (lowest, highest) = (sample[SAMPLES_PER_BUCKET / 2], sample[sample.len() - SAMPLES_PER_BUCKET / 2]);
        let shift = (u64::BITS - (highest - lowest).leading_zeros()).saturating_sub(TABLE_BITS);
        let mut below = 0;
        let bucket_of_cell = |cell: u64| {
            while sample[below] < lowest + (cell << shift) {
                below += 1;
            }
            (below * n_buckets / sample.len()) as u16
        };
        Self { lowest, shift, buckets: (0..=(highest - lowest) >> shift).map(bucket_of_cell).collect(), n_buckets }
    }

    #[inline]
    fn bucket_of(&self, key: u64) -> usize {
        let cell = (key.saturating_sub(self.lowest) >> self.shift).min(self.buckets.len() as u64 - 1);
        usize::from(self.buckets[cell as usize])
    }
}

struct Rows<'a> {
    scores: &'a [f64],
    classes: &'a [u32],
    positive: u32,
    buckets: BucketTable,
}

impl Rows<'_> {
    /// An entry for each row that is kept, in sorted runs, and where each run starts. `None` if a score is NaN.
    fn sorted<Entry: Ord + Copy + Default + Send>(
        &self,
        keep: impl Fn(usize) -> bool + Sync,
        entry: impl Fn(usize, u64) -> Entry + Sync,
        key: impl Fn(&Entry) -> u64 + Sync,
    ) -> Option<(Vec<Entry>, Vec<usize>)> {
        let (n_rows, n_runs) = (self.scores.len(), 2 * self.buckets.n_buckets);
        let n_chunks = if self.buckets.n_buckets == 1 { 1 } else { CHUNKS };
        let chunk = |index: usize| index * n_rows / n_chunks..(index + 1) * n_rows / n_chunks;

        let counts = self.each((0..n_chunks).collect(), |index| {
            let mut counts = vec![0; n_runs];
            let valid = self.visit(chunk(index), |row, _, run| counts[run] += usize::from(keep(row)));
            valid.then_some(counts)
        });
        let counts: Vec<Vec<usize>> = counts.into_iter().collect::<Option<_>>()?;
        let mut run_starts = vec![0];
        for run in 0..n_runs {
            run_starts.push(run_starts[run] + counts.iter().map(|counts| counts[run]).sum::<usize>());
        }

        // Each chunk owns a slice of every run, so the threads scatter without sharing anything.
        let mut entries = vec![Entry::default(); run_starts[n_runs]];
        let mut places: Vec<_> = (0..n_chunks).map(|index| (chunk(index), Vec::with_capacity(n_runs))).collect();
        let lengths = (0..n_runs).flat_map(|run| counts.iter().map(move |counts| counts[run]));
        for (index, slice) in split(&mut entries, lengths).enumerate() {
            places[index % n_chunks].1.push(slice.iter_mut());
        }
        self.each(places, |(rows, mut places)| {
            self.visit(rows, |row, key, run| {
                if keep(row) {
                    *places[run].next().expect("each row was counted") = entry(row, key);
                }
            })
        });

        let runs = split(&mut entries, run_starts.windows(2).map(|run| run[1] - run[0])).collect();
        self.each(runs, |run| if run.len() < LONG_RUN { radix::sort(run, &key) } else { run.par_sort_unstable() });
        Some((entries, run_starts))
    }

    /// Gives `visit` each row with its key and its run. Returns whether every score was a number.
    #[inline]
    fn visit(&self, rows: Range<usize>, mut visit: impl FnMut(usize, u64, usize)) -> bool {
        let mut valid = true;
        for ((row, &score), &class) in rows.clone().zip(&self.scores[rows.clone()]).zip(&self.classes[rows]) {
            let key = key_of(score);
            valid &= !score.is_nan();
            visit(row, key, 2 * self.buckets.bucket_of(key) + usize::from(class != self.positive));
        }
        valid
    }

    /// Does the jobs, in parallel if the rows are many.
    fn each<Job: Send, Output: Send>(&self, jobs: Vec<Job>, work: impl Fn(Job) -> Output + Sync + Send) -> Vec<Output> {
        match self.buckets.n_buckets {
            1 => jobs.into_iter().map(work).collect(),
            _ => jobs.into_par_iter().map(work).collect(),
        }
    }
}

fn split<Entry>(mut rest: &mut [Entry], lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = &mut [Entry]> {
    lengths.map(move |length| rest.split_off_mut(..length).expect("the lengths add up to the whole"))
}
