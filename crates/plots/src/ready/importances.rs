//! Named values as bars.

use crate::layer::{Shape, Tile};
use crate::text::Text;
use crate::{Chart, phrases};

const MOST_BARS: usize = 20;

/// A bar for each named value, such as a weight or an importance, the largest in size first. Past 20, the largest 20.
///
/// `measure` names the axis.
pub fn importances(
    measure: impl Into<String>,
    values: impl IntoIterator<Item = (impl Into<String>, f64)>,
) -> Chart {
    let mut values: Vec<(String, f64)> = values
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect();
    let all = values.len();
    values.sort_by(|a, b| b.1.abs().max(0.0).total_cmp(&a.1.abs().max(0.0)));
    values.truncate(MOST_BARS);
    let bar = |(row, &(_, value)): (usize, &(String, f64))| {
        Tile::new((0.0, value), (row as f64 - 0.35, row as f64 + 0.35))
    };
    let bars = values.iter().enumerate().map(bar).collect();
    Chart::titled(phrases::IMPORTANCES)
        .x_label(measure)
        .noting_cut(phrases::THE_LARGEST, values.len(), all)
        .rows_named(
            values
                .into_iter()
                .map(|(name, _)| Text::Given(name))
                .collect(),
            26,
        )
        .series(Text::EMPTY, Shape::Tiles(bars))
}
