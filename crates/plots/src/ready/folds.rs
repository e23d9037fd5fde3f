//! Which rows do what, as a diagram.

use aula_eval::Folds;

use crate::layer::{Shape, Tile};
use crate::text::Text;
use crate::{Chart, Colour, phrases, theme};

const MOST_FOLDS: usize = 20;
/// The most stripes across the diagram. With more rows, evenly spaced ones stand for their neighbours.
const MOST_STRIPES: usize = 600;

/// One band for each fold, showing which rows it trains on and which it holds out. Past 20 folds, the first 20.
pub fn folds(folds: &Folds) -> Chart {
    let shown = &folds[..folds.len().min(MOST_FOLDS)];
    let training: Vec<Vec<usize>> = shown.iter().map(|fold| fold.train()).collect();
    let held_out: Vec<Vec<usize>> = shown.iter().map(|fold| fold.test().to_vec()).collect();
    let last_row = training
        .iter()
        .chain(&held_out)
        .flatten()
        .max()
        .unwrap_or(&0);
    let stride = last_row / MOST_STRIPES + 1;
    let training = stripes(training, stride);
    let held_out = stripes(held_out, stride);
    Chart::titled(phrases::FOLDS)
        .axes_named(phrases::ROW, Text::EMPTY)
        .rows_named(
            (1..=shown.len())
                .map(|fold| phrases::FOLD_NUMBER.with([Text::count(fold)]))
                .collect(),
            32,
        )
        .noting_cut(phrases::THE_FIRST, shown.len(), folds.len())
        .layer(
            phrases::TRAINING.into(),
            Shape::Tiles(training),
            Colour::Sky,
        )
        .layer(
            phrases::VALIDATION.into(),
            Shape::Tiles(held_out),
            Colour::Orange,
        )
}

/// A stripe for each run of neighbouring rows in each fold, looking at every `stride`th row only.
fn stripes(rows_by_fold: Vec<Vec<usize>>, stride: usize) -> Vec<Tile> {
    let mut stripes = Vec::new();
    for (fold, mut rows) in rows_by_fold.into_iter().enumerate() {
        rows.retain(|row| row % stride == 0);
        rows.sort_unstable();
        let band = (fold as f64 - 0.36, fold as f64 + 0.36);
        for run in rows.chunk_by(|row, next| next - row <= stride) {
            let end = run[run.len() - 1] as f64 + stride as f64;
            stripes.push(Tile::new((run[0] as f64, end), band));
        }
    }
    stripes
}

/// One bar cut into named parts, such as training, validation and test, by their numbers of rows.
pub fn split<'a>(parts: impl IntoIterator<Item = (&'a str, usize)>) -> Chart {
    let mut chart = Chart::titled(phrases::SPLIT)
        .axes_named(phrases::ROWS, Text::EMPTY)
        .y_categories([""])
        .size(theme::WIDE.0, 220);
    let mut start = 0.0;
    for (name, rows) in parts {
        let end = start + rows as f64;
        let tile = Tile {
            caption: Text::count(rows),
            ..Tile::new((start, end), (-0.4, 0.4))
        };
        chart = chart.series(Text::given(name), Shape::Tiles(vec![tile]));
        start = end;
    }
    chart
}
