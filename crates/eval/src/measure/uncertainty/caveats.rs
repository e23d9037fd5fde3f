//! Signs, in the rows themselves, that an interval holds the truth less often than its level says.
//!
//! `benches/coverage` measures how often an interval misses with no such warning.

use std::collections::HashSet;

use aula_base::wording::{counted, quoted};
use aula_base::{Finding, FindingCode, Truth};
use ndarray::Array1;

use super::blocks::{FEWEST_TIMES, Timeline};
use super::sampling::Sampling;
use crate::measure::MeanSquare;
use crate::measure::inputs::{Paired, PairedClasses, total_weight, weighted_mean};

/// A class with fewer rows than this has too few for the intervals' approximations.
const FEW_ROWS: f64 = 10.0;
/// A rare class, one with under `RARE` of an even share of the rows, needs this many.
const FEW_ROWS_IF_RARE: f64 = 50.0;
const RARE: f64 = 0.25;

/// Normal errors pass this many standard errors of their kurtosis one time in twenty.
const HEAVY_KURTOSIS: f64 = 1.645;
/// With less skewness than this in the MSE itself, there are rows enough for heavy tails not to matter.
const MOST_SKEWNESS: f64 = 0.15;

/// Each block of time is cut into this many parts, to see whether the losses stay alike for as long as a part lasts.
const PARTS_PER_BLOCK: usize = 4;
const MOST_CORRELATION: f64 = 0.4;

/// A finding for each reason to think these rows' intervals too narrow.
pub(super) fn caveats(
    paired: &Paired,
    times: Option<&Array1<f64>>,
    sampling: &Sampling,
) -> Vec<Finding> {
    let of_target = match paired {
        Paired::Quantities(truth, predicted) => heavy_tails(*truth, predicted),
        Paired::Classes(paired) => rare_class(paired, sampling),
    };
    let of_times =
        times.and_then(|times| short_span(paired, &Timeline::new(times, sampling), sampling));
    let messages = of_target.into_iter().chain(of_times);
    messages
        .map(|message| Finding::new(FindingCode::NarrowInterval, message))
        .collect()
}

fn rare_class(paired: &PairedClasses, sampling: &Sampling) -> Option<String> {
    let actual = paired.truth().values();
    let mut sizes = vec![0.0; actual.n_classes()];
    let mut seen = HashSet::new();
    for (row, weight) in sampling.rows() {
        let class = actual.codes()[row] as usize;
        sizes[class] += match sampling.groups {
            Some(groups) => f64::from(seen.insert((class, groups.codes()[row]))),
            None => weight,
        };
    }
    let present: Vec<usize> = (0..sizes.len())
        .filter(|&class| sizes[class] > 0.0)
        .collect();
    if let ([only], 2) = (&present[..], sizes.len()) {
        return Some(format!(
            "The intervals may be too narrow, because no row is of class {}. To trust them, test on at least \
             {FEW_ROWS_IF_RARE} such rows",
            quoted(&actual.classes()[1 - *only])
        ));
    }
    let even_share = sizes.iter().sum::<f64>() / present.len() as f64;
    let rarest = present
        .into_iter()
        .min_by(|&a, &b| sizes[a].total_cmp(&sizes[b]))?;
    let size = sizes[rarest];
    let needed = if size < RARE * even_share {
        FEW_ROWS_IF_RARE
    } else {
        FEW_ROWS
    };
    let unit = if sampling.groups.is_some() {
        "group"
    } else {
        "row"
    };
    (size < needed).then(|| {
        format!(
            "The intervals may be too narrow, because class {} occurs in only {}. To trust them, test on at least \
             {needed}",
            quoted(&actual.classes()[rarest]),
            counted(size.ceil() as usize, unit),
        )
    })
}

/// With heavy tails, most samples lack the largest errors, and no resampling of the others can bring those in.
fn heavy_tails(truth: Truth<f64>, predicted: &Array1<f64>) -> Option<String> {
    let errors = truth.values() - predicted;
    let rmse = MeanSquare::weighted(truth, errors.iter().copied()).root();
    let moment = |power: i32| {
        let deviations = errors.iter().map(|error| (error / rmse).powi(2) - 1.0);
        weighted_mean(truth, deviations.map(|deviation| deviation.powi(power)))
    };
    let n_rows = total_weight(truth);
    let variance_of_squares = moment(2);
    // The squares of standard normal errors have a variance of 2.
    let excess_kurtosis = variance_of_squares - 2.0;
    let is_heavy = excess_kurtosis > HEAVY_KURTOSIS * (24.0 / n_rows).sqrt();
    let skewness_of_mse = moment(3) / variance_of_squares.powf(1.5) / n_rows.sqrt();
    (is_heavy && skewness_of_mse > MOST_SKEWNESS).then(|| {
        "The intervals of MSE, RMSE and R² may be too narrow, because a few errors are far larger than the rest, and \
         other rows may hold larger ones. MAE's interval is safer"
            .into()
    })
}

fn short_span(paired: &Paired, timeline: &Timeline, sampling: &Sampling) -> Option<String> {
    if timeline.n_times() < FEWEST_TIMES {
        return Some(format!(
            "The intervals may be too narrow, because these rows have only {}, too few to show how the scores change \
             over time. To trust them, test on at least {FEWEST_TIMES}",
            counted(timeline.n_times(), "distinct time")
        ));
    }
    let n_parts = (PARTS_PER_BLOCK * timeline.n_blocks()).min(timeline.n_times());
    let part_of_row: Vec<usize> = timeline.cut(n_parts).collect();
    let mut losses = Array1::<f64>::zeros(n_parts);
    let mut weights = Array1::<f64>::zeros(n_parts);
    for (row, weight) in sampling.rows() {
        losses[part_of_row[row]] += weight * loss(paired, row);
        weights[part_of_row[row]] += weight;
    }
    (autocorrelation(&(losses / weights)) > MOST_CORRELATION).then(|| {
        "The intervals may be too narrow, because the errors drift, or stay alike for much of the time that these rows \
         span. To trust them, test on a longer period"
            .into()
    })
}

/// The absolute error, or 1 for a wrong class.
fn loss(paired: &Paired, row: usize) -> f64 {
    match paired {
        Paired::Quantities(truth, predicted) => (truth.values()[row] - predicted[row]).abs(),
        Paired::Classes(paired) => {
            f64::from(paired.truth().values().codes()[row] != paired.predicted().codes()[row])
        }
    }
}

/// The correlation of each value with the next. It is NaN if they are all equal.
fn autocorrelation(values: &Array1<f64>) -> f64 {
    let count = values.len() as f64;
    let deviations = values - values.sum() / count;
    let standard = &deviations / MeanSquare::new(&deviations).root();
    let neighbours = standard.iter().zip(standard.iter().skip(1));
    neighbours.map(|(value, next)| value * next).sum::<f64>() / count
}
