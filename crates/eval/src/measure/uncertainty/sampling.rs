//! What was sampled, rows or whole groups of them, and how to sample it again.

use aula_base::{Labels, Random};
use ndarray::Array1;
use rayon::prelude::*;

use crate::measure::confidence::Confidence;

/// Each batch of resamples has its own random stream, so the result does not depend on the threads.
const RESAMPLES_PER_STREAM: usize = 50;
/// Below this many steps in all, threads cost more than they save.
const WORK_FOR_THREADS: usize = 1 << 19;

/// Checked settings, with the rows' weights and groups.
#[derive(Clone, Copy)]
pub(super) struct Sampling<'a> {
    pub confidence: Confidence,
    pub seed: u32,
    pub resamples: usize,
    pub n_rows: usize,
    pub weights: Option<&'a Array1<f64>>,
    pub groups: Option<&'a Labels>,
}

/// The standard error of a statistic, and the degrees of freedom with which it was estimated.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spread {
    pub standard_error: f64,
    pub degrees: f64,
}

impl Spread {
    /// For independent rows, whose variance is taken as known.
    pub fn of_rows(variance: f64) -> Self {
        Self {
            standard_error: variance.sqrt(),
            degrees: f64::INFINITY,
        }
    }
}

impl Sampling<'_> {
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }

    /// The rows that count, with their weights.
    pub fn rows(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        (0..self.n_rows)
            .map(|row| (row, self.weight(row)))
            .filter(|(_, weight)| *weight > 0.0)
    }

    /// The weighted sum of a value in each group that has any weight. `None` if the rows are not grouped.
    pub fn group_sums(&self, value: impl Fn(usize) -> f64) -> Option<Vec<f64>> {
        let groups = self.groups?;
        let mut sums = vec![None; groups.n_classes()];
        for (row, weight) in self.rows() {
            *sums[groups.codes()[row] as usize].get_or_insert(0.0) += weight * value(row);
        }
        Some(sums.into_iter().flatten().collect())
    }

    /// The spread of a statistic that each row moves by its `influence`. A group moves it by the sum of its rows'
    /// influences. `None` with a single group.
    pub fn spread(&self, influence: impl Fn(usize) -> f64) -> Option<Spread> {
        let Some(sums) = self.group_sums(&influence) else {
            let variance = self
                .rows()
                .map(|(row, weight)| weight * influence(row) * influence(row))
                .sum();
            return Some(Spread::of_rows(variance));
        };
        let degrees = sums.len() as f64 - 1.0;
        let squares: f64 = sums.iter().map(|sum| sum * sum).sum();
        (degrees > 0.0).then(|| Spread {
            standard_error: (squares * (degrees + 1.0) / degrees).sqrt(),
            degrees,
        })
    }

    /// The result of each resample, in a fixed order. `work` is roughly the number of steps in one.
    pub fn resample<Output: Send>(
        &self,
        work: usize,
        one: impl Fn(&mut Random) -> Output + Sync,
    ) -> Vec<Output> {
        let batch = |stream: usize| {
            let mut random = Random::stream(self.seed, stream);
            let size = RESAMPLES_PER_STREAM.min(self.resamples - stream * RESAMPLES_PER_STREAM);
            (0..size).map(|_| one(&mut random)).collect::<Vec<_>>()
        };
        let streams = 0..self.resamples.div_ceil(RESAMPLES_PER_STREAM);
        if work.saturating_mul(self.resamples) < WORK_FOR_THREADS {
            return streams.flat_map(batch).collect();
        }
        streams.into_par_iter().flat_map_iter(batch).collect()
    }

    /// Puts the units (the groups, or else the rows) that have any weight into at most `most` pools, evenly and at
    /// random. Returns each row's pool, and the number of pools.
    pub fn pools(&self, most: usize) -> (Vec<usize>, usize) {
        let unit_of = |row: usize| {
            self.groups
                .map_or(row, |groups| groups.codes()[row] as usize)
        };
        let mut units: Vec<usize> = self.rows().map(|(row, _)| unit_of(row)).collect();
        units.sort_unstable();
        units.dedup();
        Random::new(self.seed).shuffle(&mut units);
        let mut pool_of_unit = vec![0; self.groups.map_or(self.n_rows, Labels::n_classes)];
        for (place, &unit) in units.iter().enumerate() {
            pool_of_unit[unit] = place % most;
        }
        (
            (0..self.n_rows)
                .map(|row| pool_of_unit[unit_of(row)])
                .collect(),
            units.len().min(most),
        )
    }
}

/// How many times a resample holds something that the sample holds `frequency` times: a Poisson draw.
///
/// Drawing each count alone, in place of n rows together, lets equal rows be drawn at once, whatever their number.
#[derive(Debug, Clone, Copy)]
pub(super) struct PoissonCount {
    frequency: f64,
    chance_of_none: f64,
}

impl PoissonCount {
    /// From here up, a normal draw corrected for skewness is as good, and quicker.
    const NEARLY_NORMAL: f64 = 20.0;

    pub fn new(frequency: f64) -> Self {
        Self {
            frequency,
            chance_of_none: (-frequency).exp(),
        }
    }

    pub fn draw(&self, random: &mut Random) -> f64 {
        if self.frequency >= Self::NEARLY_NORMAL {
            let normal = random.normal();
            return (self.frequency
                + self.frequency.sqrt() * normal
                + (normal * normal - 1.0) / 6.0)
                .round()
                .max(0.0);
        }
        let mut count = 0.0;
        let mut chance = self.chance_of_none;
        let mut left = random.uniform();
        while left >= chance && chance > 0.0 {
            left -= chance;
            count += 1.0;
            chance *= self.frequency / count;
        }
        count
    }
}

/// The value below which `share` of the sorted values lie. There is at least one value.
pub(super) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = (share * (sorted.len() + 1) as f64 - 1.0).clamp(0.0, (sorted.len() - 1) as f64);
    let below = sorted[place.floor() as usize];
    let above = sorted[place.ceil() as usize];
    below + place.fract() * (above - below)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_have_the_mean_variance_and_skewness_of_a_poisson_count() {
        const DRAWS: usize = 100_000;
        for frequency in [0.3, 1.0, 19.0, 20.0, 1e6] {
            let mut random = Random::new(1);
            let repeats = PoissonCount::new(frequency);
            let standard: Vec<f64> = (0..DRAWS)
                .map(|_| (repeats.draw(&mut random) - frequency) / frequency.sqrt())
                .collect();
            let moment =
                |power| standard.iter().map(|value| value.powi(power)).sum::<f64>() / DRAWS as f64;
            assert!(moment(1).abs() < 0.015, "mean at {frequency}");
            assert!((moment(2) - 1.0).abs() < 0.03, "variance at {frequency}");
            assert!(
                (moment(3) - 1.0 / frequency.sqrt()).abs() < 0.1,
                "skewness at {frequency}"
            );
        }
    }
}
