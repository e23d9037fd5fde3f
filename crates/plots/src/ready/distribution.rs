//! Histograms.

use aula_base::{Class, Error, Result, Truth, check};

use super::classes::check_class_count;
use super::common::span;
use crate::point::between;
use crate::series::collect;
use crate::text::{Phrase, Text};
use crate::{Chart, Colour, Numbers, number, phrases};

const BINS: usize = 25;

/// A named group's values, each with its weight.
type Group = (String, Vec<(f64, f64)>);

/// A histogram of one score for each true class, as shares of that class, so that a rare class still shows.
pub fn score_distribution<'a>(truth: impl Into<Truth<'a, Class>>, scores: impl Numbers) -> Chart {
    let truth = truth.into();
    let scores = collect(scores);
    Chart::try_build(|| {
        let labels = truth.values();
        truth.check()?;
        check::length("the number of scores", labels.len(), scores.len())?;
        check_class_count(labels)?;
        refuse_nan(&scores)?;
        let mut groups: Vec<Group> = labels
            .classes()
            .iter()
            .map(|name| (name.clone(), Vec::new()))
            .collect();
        for (row, (&score, &class)) in scores.iter().zip(labels.codes()).enumerate() {
            groups[class as usize].1.push((score, truth.weight(row)));
        }
        Ok(overlaid(phrases::SCORES_BY_CLASS, &groups)
            .axes_named(phrases::SCORE, phrases::SHARE_OF_CLASS))
    })
}

/// A histogram of each named group of values, on the same 25 bins, as shares of that group.
///
/// An infinite value goes in the bin at its end, and NaN is an error.
pub fn histograms(groups: impl IntoIterator<Item = (impl Into<String>, impl Numbers)>) -> Chart {
    Chart::try_build(|| {
        let mut weighted: Vec<Group> = Vec::new();
        for (name, values) in groups {
            let values = collect(values);
            refuse_nan(&values)?;
            weighted.push((
                name.into(),
                values.into_iter().map(|value| (value, 1.0)).collect(),
            ));
        }
        Ok(overlaid(phrases::DISTRIBUTION, &weighted)
            .axes_named(phrases::VALUE, phrases::SHARE_OF_GROUP))
    })
}

fn refuse_nan(values: &[f64]) -> Result<()> {
    match values.iter().position(|value| value.is_nan()) {
        Some(row) => Err(Error::NotFinite {
            what: "a histogram's list of values".into(),
            row,
            value: f64::NAN,
        }),
        None => Ok(()),
    }
}

fn overlaid(title: Phrase, groups: &[Group]) -> Chart {
    let (low, high) = range_of_bins(groups);
    let mut chart = Chart::titled(title);
    for (position, (name, values)) in groups.iter().enumerate() {
        let bins = weights_by_bin(values, low, high);
        let total: f64 = bins.iter().sum();
        if total > 0.0 {
            let (x, y) = outline(&bins, low, high);
            let size = Text::Number(number::plain(total));
            chart = chart
                .line("", &x, &y)
                .labelled(phrases::GROUP_SIZE.with([Text::given(name), size]))
                .colour(Colour::nth(position))
                .band("", &x, vec![0.0; x.len()], &y);
        }
    }
    chart
}

fn range_of_bins(groups: &[Group]) -> (f64, f64) {
    let weighted = groups.iter().flat_map(|(_, values)| values);
    let (low, high) = span(weighted.map(|(value, _)| *value)).unwrap_or((0.0, 0.0));
    if low == high {
        let room = low.abs().max(1.0);
        ((low - room).max(f64::MIN), (high + room).min(f64::MAX))
    } else if low >= 0.0 && high <= 1.0 && high - low > 0.5 {
        // Probabilities and rates that fill most of their range get all of it.
        (0.0, 1.0)
    } else {
        (low, high)
    }
}

fn weights_by_bin(values: &[(f64, f64)], low: f64, high: f64) -> [f64; BINS] {
    let mut bins = [0.0; BINS];
    for (value, weight) in values {
        // Halves, because the span of two finite numbers can overflow.
        let share = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
        bins[((share * BINS as f64) as usize).min(BINS - 1)] += weight;
    }
    bins
}

/// The x and y of a histogram's outline, with heights in per cent.
///
/// It leaves out the empty bins at either end, where it would cover the other groups' outlines.
fn outline(bins: &[f64; BINS], low: f64, high: f64) -> (Vec<f64>, Vec<f64>) {
    let total: f64 = bins.iter().sum();
    let first = bins.iter().position(|&weight| weight > 0.0).unwrap_or(0);
    let last = bins.iter().rposition(|&weight| weight > 0.0).unwrap_or(0);
    let edge = |edge: usize| between(low, high, edge as f64 / BINS as f64);
    let x = (first..=last + 1).flat_map(|at| [edge(at); 2]).collect();
    let mut y = vec![0.0];
    for weight in &bins[first..=last] {
        y.extend([100.0 * (weight / total); 2]);
    }
    y.push(0.0);
    (x, y)
}
