//! The confusion matrix.

use aula_eval::ConfusionMatrix;
use ndarray::Array2;

use crate::layer::{Shape, Tile};
use crate::{Chart, Colour, number};

const MOST_CLASSES: usize = 25;
/// With more classes, a cell has room for its count only.
const MOST_WITH_SHARES: usize = 4;
/// With more classes, zeros would drown the counts that matter.
const MOST_WITH_ZEROS: usize = 8;

/// True classes down the side and predicted ones across. Each cell is shaded by its share of the true class.
///
/// Past 25 classes, the rarest are drawn as one.
pub fn confusion_matrix(matrix: &ConfusionMatrix) -> Chart {
    let (names, counts) = fold_rare_classes(matrix);
    let mut tiles = Vec::new();
    for ((actual, predicted), &count) in counts.indexed_iter() {
        let share = Some(count / counts.row(actual).sum()).filter(|share| share.is_finite());
        let mut caption = if count == 0.0 && names.len() > MOST_WITH_ZEROS {
            String::new()
        } else {
            number::plain(count)
        };
        if let Some(share) = share.filter(|_| names.len() <= MOST_WITH_SHARES) {
            caption += &format!("\n({:.1}%)", 100.0 * share);
        }
        let around = |position: usize| (position as f64 - 0.49, position as f64 + 0.49);
        let fill = Some(Colour::Blue.tint(0.04 + 0.96 * share.unwrap_or(0.0)));
        tiles.push(Tile {
            fill,
            caption,
            ..Tile::new(around(predicted), around(actual))
        });
    }
    let side = (320 + 24 * names.len() as u32).max(440);
    Chart::new("Confusion matrix")
        .axes("Predicted class", "True class")
        .x_categories(&names)
        .y_categories(&names)
        .size(side + 20, side)
        .note("Shaded by the share of the true class.")
        .series(String::new(), Shape::Tiles(tiles))
}

fn fold_rare_classes(matrix: &ConfusionMatrix) -> (Vec<String>, Array2<f64>) {
    let (classes, counts) = (matrix.classes(), matrix.counts());
    if classes.len() <= MOST_CLASSES {
        return (classes.to_vec(), counts.clone());
    }
    let totals = counts.sum_axis(ndarray::Axis(1));
    let mut kept: Vec<usize> = (0..classes.len()).collect();
    kept.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    kept.truncate(MOST_CLASSES - 1);
    kept.sort_unstable();
    let places: Vec<usize> = (0..classes.len())
        .map(|class| kept.binary_search(&class).unwrap_or(kept.len()))
        .collect();
    let mut folded = Array2::zeros((MOST_CLASSES, MOST_CLASSES));
    for ((actual, predicted), count) in counts.indexed_iter() {
        folded[[places[actual], places[predicted]]] += count;
    }
    let others = format!("{} others", classes.len() - kept.len());
    (
        kept.iter()
            .map(|&class| classes[class].clone())
            .chain([others])
            .collect(),
        folded,
    )
}
