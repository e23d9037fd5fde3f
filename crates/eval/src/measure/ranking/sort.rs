//! A parallel radix partition of the scores into buckets that fit the cache, each then sorted alone.
//!
//! Scores become whole-number keys. The keys' leading bits index a table of buckets, drawn from a sample so that the
//! buckets fill evenly whatever the scores' distribution. A bucket keeps its positive and its negative rows in two
//! runs, so that a row needs no more than its key.

use std::ops::Range;

use bytemuck::Pod;
use rayon::prelude::*;

use super::buffer::Buffer;
use super::radix;
use super::run::Run;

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
const SIGN: u64 = 1 << 63;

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
pub struct Sorted<const WORDS: usize> {
    rows: Buffer<[u64; WORDS]>,
    run_starts: Vec<usize>,
}

impl<const WORDS: usize> Sorted<WORDS>
where
    [u64; WORDS]: Pod,
{
    /// `entry` makes a row of a [`Run`] from its position and its key, or leaves it out. `None` if a score is NaN.
    pub fn new(
        classes: &[u32],
        scores: &[f64],
        positive: u32,
        entry: impl Fn(usize, u64) -> Option<[u64; WORDS]> + Sync,
    ) -> Option<Self> {
        let (rows, run_starts) = Rows {
            scores,
            classes,
            positive,
            buckets: BucketTable::new(scores),
        }
        .sorted(entry)?;
        Some(Self { rows, run_starts })
    }

    /// Each bucket's positive and negative runs.
    pub fn buckets(&self) -> impl Iterator<Item = [Run<'_, WORDS>; 2]> {
        let bucket =
            |starts: &[usize]| [0, 1].map(|run| Run::new(&self.rows[starts[run]..starts[run + 1]]));
        self.run_starts.windows(3).step_by(2).map(bucket)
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
            return Self {
                lowest: 0,
                shift: 0,
                buckets: vec![0],
                n_buckets: 1,
            };
        }
        let n_buckets = (scores.len() / ROWS_PER_BUCKET).min(MOST_BUCKETS);
        let stride = scores.len() / (n_buckets * SAMPLES_PER_BUCKET);
        let mut sample: Vec<u64> = scores
            .iter()
            .step_by(stride)
            .map(|&score| key_of(score))
            .collect();
        sample.sort_unstable();
        // Outliers would stretch the table, so they share the first and last buckets.
        let lowest = sample[SAMPLES_PER_BUCKET / 2];
        let highest = sample[sample.len() - SAMPLES_PER_BUCKET / 2];
        let shift = (u64::BITS - (highest - lowest).leading_zeros()).saturating_sub(TABLE_BITS);
        let mut below = 0;
        let bucket_of_cell = |cell: u64| {
            while sample[below] < lowest + (cell << shift) {
                below += 1;
            }
            (below * n_buckets / sample.len()) as u16
        };
        Self {
            lowest,
            shift,
            buckets: (0..=(highest - lowest) >> shift)
                .map(bucket_of_cell)
                .collect(),
            n_buckets,
        }
    }

    #[inline]
    fn bucket_of(&self, key: u64) -> usize {
        let cell =
            (key.saturating_sub(self.lowest) >> self.shift).min(self.buckets.len() as u64 - 1);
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
    fn sorted<const WORDS: usize>(
        &self,
        entry: impl Fn(usize, u64) -> Option<[u64; WORDS]> + Sync,
    ) -> Option<(Buffer<[u64; WORDS]>, Vec<usize>)>
    where
        [u64; WORDS]: Pod,
    {
        let n_rows = self.scores.len();
        let n_runs = 2 * self.buckets.n_buckets;
        let n_chunks = if self.buckets.n_buckets == 1 {
            1
        } else {
            CHUNKS
        };
        let chunk = |index: usize| index * n_rows / n_chunks..(index + 1) * n_rows / n_chunks;

        let counts = self.each((0..n_chunks).collect(), |index| {
            let mut counts = vec![0; n_runs];
            let valid = self.visit(chunk(index), |row, key, run| {
                counts[run] += usize::from(entry(row, key).is_some())
            });
            valid.then_some(counts)
        });
        let counts: Vec<Vec<usize>> = counts.into_iter().collect::<Option<_>>()?;
        let mut run_starts = vec![0];
        for run in 0..n_runs {
            run_starts
                .push(run_starts[run] + counts.iter().map(|counts| counts[run]).sum::<usize>());
        }

        // Each chunk owns a slice of every run, so the threads scatter without sharing anything.
        let mut entries = Buffer::zeroed(run_starts[n_runs]);
        let mut places: Vec<_> = (0..n_chunks)
            .map(|index| (chunk(index), Vec::with_capacity(n_runs)))
            .collect();
        let lengths = (0..n_runs).flat_map(|run| counts.iter().map(move |counts| counts[run]));
        for (index, slice) in split(&mut entries, lengths).enumerate() {
            places[index % n_chunks].1.push(slice.iter_mut());
        }
        self.each(places, |(rows, mut places)| {
            self.visit(rows, |row, key, run| {
                if let Some(entry) = entry(row, key) {
                    *places[run].next().expect("each row was counted") = entry;
                }
            })
        });

        let runs = split(
            &mut entries,
            run_starts.windows(2).map(|run| run[1] - run[0]),
        )
        .collect();
        self.each(runs, |run| {
            if run.len() < LONG_RUN {
                radix::sort(run, |entry| entry[0])
            } else {
                run.par_sort_unstable()
            }
        });
        Some((entries, run_starts))
    }

    /// Gives `visit` each row with its key and its run. Returns whether every score was a number.
    #[inline]
    fn visit(&self, rows: Range<usize>, mut visit: impl FnMut(usize, u64, usize)) -> bool {
        let mut valid = true;
        for ((row, &score), &class) in rows
            .clone()
            .zip(&self.scores[rows.clone()])
            .zip(&self.classes[rows])
        {
            let key = key_of(score);
            valid &= !score.is_nan();
            visit(
                row,
                key,
                2 * self.buckets.bucket_of(key) + usize::from(class != self.positive),
            );
        }
        valid
    }

    /// Does the jobs, in parallel if the rows are many.
    fn each<Job: Send, Output: Send>(
        &self,
        jobs: Vec<Job>,
        work: impl Fn(Job) -> Output + Sync + Send,
    ) -> Vec<Output> {
        match self.buckets.n_buckets {
            1 => jobs.into_iter().map(work).collect(),
            _ => jobs.into_par_iter().map(work).collect(),
        }
    }
}

fn split<Entry>(
    mut rest: &mut [Entry],
    lengths: impl Iterator<Item = usize>,
) -> impl Iterator<Item = &mut [Entry]> {
    lengths.map(move |length| {
        rest.split_off_mut(..length)
            .expect("the lengths add up to the whole")
    })
}
