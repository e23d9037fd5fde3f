//! Bands on curves: at each place, Wilson's interval on as many trials as give the height its bootstrap variance.
//!
//! The ranking is cut once into a few hundred stretches, and a resample redraws the stretches' counts without sorting
//! again. Percentiles of the resamples would shrink to nothing wherever the curve touches 0 or 1.

use aula_base::Random;

use super::sampling::{PoissonCount, Sampling};
use crate::Band;
use crate::measure::confidence::wilson;
use crate::measure::ranking::{Ranking, ScoredRows};

const PLACES: usize = 100;
/// A stretch ends once it holds this share of either class…
const SHARE_OF_CLASS: f64 = 0.005;
/// …or its negative rows are this share of all the rows so far, since precision depends on the very first ones.
const SHARE_OF_ROWS_SO_FAR: f64 = 0.05;
/// A variance needs fewer resamples than a percentile does.
const MOST_RESAMPLES: usize = 500;
/// More groups than this are pooled at random. The pools are independent too, and give the same variance.
const MOST_POOLS: usize = 250;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Curve {
    Roc,
    PrecisionRecall,
}

/// The positive and the negative weight of each stretch, from the highest scores down.
type Stretches = Vec<[f64; 2]>;

/// `None` with a single group.
pub(super) fn band(
    curve: Curve,
    ranking: &Ranking,
    rows: ScoredRows,
    sampling: &Sampling,
) -> Option<Band> {
    let (stretches, stretch_of_step) = cut(ranking);
    let sampling = Sampling {
        resamples: sampling.resamples.min(MOST_RESAMPLES),
        ..*sampling
    };
    let pools = pooled_groups(&stretch_of_step, rows, &sampling);
    let degrees = pools
        .as_ref()
        .map_or(f64::INFINITY, |pools| pools.len() as f64 - 1.0);
    if degrees < 1.0 {
        return None;
    }
    let critical_value = sampling.confidence.critical_value(degrees);
    let resampled = match &pools {
        Some(pools) => resample_pools(curve, pools, &sampling),
        None => resample_rows(curve, &stretches, &sampling),
    };

    let mut points = Vec::new();
    if curve == Curve::Roc {
        points.push((0.0, 0.0, 0.0));
    }
    for (index, (place, height)) in places().zip(curve.heights(&stretches)?).enumerate() {
        let rows_behind = match curve {
            Curve::Roc => ranking.positives(),
            Curve::PrecisionRecall => ranking.positives() * (place / height),
        };
        // A height that never varies has NaN effective trials, which `min` passes over.
        let trials = rows_behind.min(effective_trials(&resampled, index));
        let is_last_corner = curve == Curve::Roc && place == 1.0;
        let (low, high) = if is_last_corner {
            (1.0, 1.0)
        } else {
            wilson(height, trials, critical_value)
        };
        points.push((place, low, high));
    }
    let (x, low, high) = points.into_iter().collect();
    Some(Band {
        x,
        low,
        high,
        level: sampling.confidence.level(),
    })
}

/// The curve's heights in each resample of independent rows that has a curve.
fn resample_rows(curve: Curve, stretches: &Stretches, sampling: &Sampling) -> Vec<Vec<f64>> {
    let counts: Vec<[PoissonCount; 2]> = stretches
        .iter()
        .map(|stretch| stretch.map(PoissonCount::new))
        .collect();
    let heights = |random: &mut Random| {
        let drawn = counts
            .iter()
            .map(|pair| pair.map(|count| count.draw(random)));
        curve.heights(&drawn.collect())
    };
    let resampled = sampling.resample(2 * stretches.len(), heights);
    resampled.into_iter().flatten().collect()
}

/// The same for resamples of whole pools of groups.
fn resample_pools(curve: Curve, pools: &[Stretches], sampling: &Sampling) -> Vec<Vec<f64>> {
    let heights = |random: &mut Random| curve.heights(&redraw_pools(pools, random));
    let resampled = sampling.resample(pools.len() * pools[0].len(), heights);
    resampled.into_iter().flatten().collect()
}

/// The number of trials whose share would vary as much as the resampled heights at one place do.
fn effective_trials(resampled: &[Vec<f64>], place: usize) -> f64 {
    let count = resampled.len() as f64;
    let heights = resampled.iter().map(|heights| heights[place]);
    let mean = heights.clone().sum::<f64>() / count;
    let variance = heights.map(|height| (height - mean).powi(2)).sum::<f64>() / count;
    mean * (1.0 - mean) / variance
}

/// The first band, stretched at each place to hold the second.
pub(super) fn wider_band(first: Option<Band>, second: Option<Band>) -> Option<Band> {
    let mut band = first?;
    if let Some(second) = second {
        for (low, other) in band.low.iter_mut().zip(second.low) {
            *low = low.min(other);
        }
        for (high, other) in band.high.iter_mut().zip(second.high) {
            *high = high.max(other);
        }
    }
    Some(band)
}

fn places() -> impl Iterator<Item = f64> {
    (1..=PLACES).map(|place| place as f64 / PLACES as f64)
}

impl Curve {
    /// The curve's height at each place. `None` if a class that it needs has no row.
    fn heights(self, stretches: &Stretches) -> Option<Vec<f64>> {
        let along = if self == Self::Roc { 1 } else { 0 };
        let totals = stretches.iter().fold([0.0; 2], |sum, stretch| {
            [sum[0] + stretch[0], sum[1] + stretch[1]]
        });
        if totals[0] == 0.0 || totals[along] == 0.0 {
            return None;
        }
        let mut reached = stretches[0];
        let mut next = 1;
        let height = |place: f64| {
            let goal = place * totals[along];
            while reached[along] < goal && next < stretches.len() {
                reached = [
                    reached[0] + stretches[next][0],
                    reached[1] + stretches[next][1],
                ];
                next += 1;
            }
            let [positives, negatives] = reached;
            let [last_positives, last_negatives] = stretches[next - 1];
            match self {
                Self::Roc => ((positives - last_positives * (negatives - goal) / last_negatives)
                    / totals[0])
                    .max(0.0),
                Self::PrecisionRecall => positives / (positives + negatives),
            }
        };
        Some(places().map(height).collect())
    }
}

/// The stretches, and the one that each step falls in.
fn cut(ranking: &Ranking) -> (Stretches, Vec<usize>) {
    let mut stretches = Stretches::new();
    let mut stretch_of_step = Vec::new();
    let mut full = true;
    for step in ranking.steps() {
        if full {
            stretches.push([0.0; 2]);
        }
        let last = stretches.len() - 1;
        stretch_of_step.push(last);
        let [positives, negatives] = &mut stretches[last];
        *positives += step.positives;
        *negatives += step.negatives;
        full = *positives >= SHARE_OF_CLASS * ranking.positives()
            || *negatives > SHARE_OF_CLASS * ranking.negatives()
            || *negatives >= SHARE_OF_ROWS_SO_FAR * (step.true_positives + step.false_positives);
    }
    (stretches, stretch_of_step)
}

/// The stretches' counts in each pool of groups. `None` if the rows are not grouped.
fn pooled_groups(
    stretch_of_step: &[usize],
    rows: ScoredRows,
    sampling: &Sampling,
) -> Option<Vec<Stretches>> {
    sampling.groups?;
    let (pool_of, n_pools) = sampling.pools(MOST_POOLS);
    let places = rows.places();
    let mut pools = vec![vec![[0.0; 2]; stretch_of_step.last()? + 1]; n_pools];
    for (row, weight) in sampling.rows() {
        pools[pool_of[row]][stretch_of_step[places[row] / 2]][places[row] % 2] += weight;
    }
    Some(pools)
}

fn redraw_pools(pools: &[Stretches], random: &mut Random) -> Stretches {
    let mut stretches = vec![[0.0; 2]; pools[0].len()];
    for _ in pools {
        let drawn = pools[random.below(pools.len())].as_flattened();
        for (sum, weight) in stretches.as_flattened_mut().iter_mut().zip(drawn) {
            *sum += weight;
        }
    }
    stretches
}
