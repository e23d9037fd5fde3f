//! Each weight against the penalty.

use aula_base::check;

use crate::series::collect;
use crate::{Chart, Colour, Numbers, phrases};

/// As many as there are colours to tell apart.
const MOST_NAMED: usize = 7;
const MOST_LINES: usize = 200;

/// A line for each column's weight against the penalty, on a logarithmic axis: the path of a lasso or of ridge.
///
/// `weights` holds a list for each penalty, in the order of `names`. The seven columns whose weights grow largest are
/// named, and the others are grey. Past 200 columns, the largest 200 are drawn.
pub fn coefficient_path(
    penalties: impl Numbers,
    weights: impl IntoIterator<Item = impl Numbers>,
    names: impl IntoIterator<Item = impl Into<String>>,
) -> Chart {
    let names = names.into_iter().map(Into::into).collect();
    draw(
        &collect(penalties),
        weights.into_iter().map(collect).collect(),
        names,
    )
}

fn draw(penalties: &[f64], weights: Vec<Vec<f64>>, names: Vec<String>) -> Chart {
    Chart::try_build(|| {
        check::length(
            "the number of lists of weights",
            penalties.len(),
            weights.len(),
        )?;
        for list in &weights {
            check::length("the number of weights", names.len(), list.len())?;
        }
        let mut points: Vec<(f64, Vec<f64>)> = penalties.iter().copied().zip(weights).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let x = || points.iter().map(|(penalty, _)| *penalty);
        let y = |column: usize| points.iter().map(move |(_, weights)| weights[column]);

        let size_of = |column: usize| y(column).map(f64::abs).fold(0.0, f64::max);
        let sizes: Vec<f64> = (0..names.len()).map(size_of).collect();
        let mut columns: Vec<usize> = (0..names.len()).collect();
        columns.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
        columns.truncate(MOST_LINES);
        let (named, others) = columns.split_at(columns.len().min(MOST_NAMED));

        let mut chart = Chart::titled(phrases::COEFFICIENT_PATH)
            .axes_named(phrases::PENALTY, phrases::WEIGHT)
            .log_x()
            .noting_cut(phrases::THE_LARGEST, columns.len(), names.len());
        for &column in others {
            chart = chart.line("", x(), y(column)).colour(Colour::Grey).thin();
        }
        // In the columns' own order, two paths that name the same columns give each the same colour.
        let mut named = named.to_vec();
        named.sort_unstable();
        for column in named {
            chart = chart.line(names[column].as_str(), x(), y(column));
        }
        Ok(chart)
    })
}
