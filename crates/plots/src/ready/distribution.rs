//! Histograms.

use aula_base::{Class, Error, Result, Truth, check};

use super::classes::check_class_count;
use super::span;
use crate::series::collect;
use crate::surface::between;
use crate::text::{Phrase, Text};
use crate::{Chart, Colour, Numbers, number, phrases};

const BINS: usize = 25;

/// A named group's values, each with its weight.
type Group = (String, Vec<(f64, f64)>);

/// A histogram of one score for each true class, as shares of that class, so that a rare class still shows.
pub fn score_distribution<'a>(truth: impl Into<Truth<'a, Class>>, scores: impl Numbers) -> Chart {
    let (truth, scores) = (truth.into(), collect(scores));
    Chart::attempt(|| {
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
    Chart::attempt(|| {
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
    let not_finite = |row| {
        Err(Error::NotFinite {
            what: "a histogram's list of values".into(),
            row,
            value: f64::NAN,
        })
    };
    values
        .iter()
        .position(|value| value.is_nan())
        .map_or(Ok(()), not_finite)
}

fn overlaid(title: Phrase, groups: &[Group]) -> Chart {
    let values = groups
        .iter()
        .flat_map(|(_, values)| values)
        .map(|(value, _)| *value);
    let (low, high) = match span(values).unwrap_or((0.0, 0.0)) {
        (low, high) if low == high => (
            (low - low.abs().max(1.0)).max(f64::MIN),
            (high + high.abs().max(1.0)).min(f64::MAX),
        ),
        // Probabilities and rates that fill most of their range get all of it.
        (low, high) if low >= 0.0 && high <= 1.0 && high - low > 0.5 => (0.0, 1.0),
        ends => ends,
    };
    let mut chart = Chart::titled(title);
    for (position, (name, values)) in groups.iter().enumerate() {
        let mut bins = [0.0; BINS];
        for (value, weight) in values {
            let share = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
            bins[((share * BINS as f64) as usize).min(BINS - 1)] += weight;
        }
        let total: f64 = bins.iter().sum();
        if total > 0.0 {
            // The outline leaves out the empty bins at either end, where it would cover the other groups'.
            let first = bins.iter().position(|&weight| weight > 0.0).unwrap_or(0);
            let last = bins.iter().rposition(|&weight| weight > 0.0).unwrap_or(0);
            let edges: Vec<f64> = (first..=last + 1)
                .flat_map(|edge| [between(low, high, edge as f64 / BINS as f64); 2])
                .collect();
            let tops = bins[first..=last]
                .iter()
                .flat_map(|weight| [100.0 * (weight / total); 2]);
            let outline: Vec<f64> = [0.0].into_iter().chain(tops).chain([0.0]).collect();
            chart = chart
                .line("", &edges, &outline)
                .labelled(
                    phrases::GROUP_SIZE
                        .with([Text::given(name), Text::Number(number::plain(total))]),
                )
                .colour(Colour::nth(position))
                .band("", &edges, vec![0.0; edges.len()], &outline);
        }
    }
    chart
}
