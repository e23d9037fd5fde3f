//! The confusion matrix.

use aula_base::Result;
use aula_eval::ConfusionMatrix;
use ndarray::{Array2, Axis};

use crate::layer::{Shape, Tile};
use crate::text::Text;
use crate::{Chart, Colour, number, phrases};

const MOST_CLASSES: usize = 25;
/// With more classes, a cell has room for its count only.
const MOST_WITH_SHARES: usize = 4;
/// With more classes, zeros would drown the counts that matter.
const MOST_WITH_ZEROS: usize = 8;

/// Which way round [`confusion_matrix_with`] draws a matrix. Textbooks differ.
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct MatrixLayout {
    /// The classes to draw before the others.
    leading: Vec<String>,
    predicted_down: bool,
}

impl MatrixLayout {
    /// True classes down the side and predicted ones across, in the matrix's own order.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves a class to the first row and column. For the positive class, that puts the true positives at the top left.
    pub fn first(self, class: impl Into<String>) -> Self {
        self.order([class])
    }

    /// Draws these classes in this order, before any others.
    pub fn order(mut self, classes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.leading = classes.into_iter().map(Into::into).collect();
        self
    }

    /// Puts the predicted classes down the side, and the true ones across.
    pub fn predicted_down(mut self) -> Self {
        self.predicted_down = true;
        self
    }
}

/// True classes down the side and predicted ones across. Each cell is shaded by its share of the true class.
///
/// Past 25 classes, the rarest are drawn as one.
pub fn confusion_matrix(matrix: &ConfusionMatrix) -> Chart {
    confusion_matrix_with(matrix, MatrixLayout::new())
}

/// Like [`confusion_matrix`], in the orientation that you choose.
pub fn confusion_matrix_with(matrix: &ConfusionMatrix, layout: MatrixLayout) -> Chart {
    Chart::try_build(|| {
        let order = class_order(matrix, &layout.leading)?;
        let (names, counts) = merge_rare_classes(matrix, order);
        let side = (320 + 24 * names.len() as u32).max(440);
        let mut chart = Chart::titled(phrases::CONFUSION_MATRIX)
            .axes_named(phrases::PREDICTED_CLASS, phrases::TRUE_CLASS)
            .size(side + 20, side)
            .noted(phrases::SHADED_BY_SHARE)
            .series(Text::EMPTY, Shape::Tiles(cells(&counts, &layout)));
        chart.x.categories = names.clone();
        chart.y.categories = names;
        if layout.predicted_down {
            std::mem::swap(&mut chart.x, &mut chart.y);
        }
        Ok(chart)
    })
}

/// The classes' positions in the matrix, in the order to draw them.
fn class_order(matrix: &ConfusionMatrix, leading: &[String]) -> Result<Vec<usize>> {
    let classes = matrix.classes();
    let mut order: Vec<usize> = (0..classes.len()).collect();
    for name in leading.iter().rev() {
        // This fails for a class that the matrix lacks, and lists those that it has.
        matrix.count(name, name)?;
        order.sort_by_key(|&class| classes[class] != *name);
    }
    Ok(order)
}

/// The names and counts to draw, in this order, with the classes past the commonest 24 as one at the end.
fn merge_rare_classes(matrix: &ConfusionMatrix, mut order: Vec<usize>) -> (Vec<Text>, Array2<f64>) {
    let classes = matrix.classes();
    if classes.len() > MOST_CLASSES {
        let totals = matrix.counts().sum_axis(Axis(1));
        let mut commonest = order.clone();
        commonest.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        commonest.truncate(MOST_CLASSES - 1);
        order.retain(|class| commonest.contains(class));
    }
    let mut names = Vec::new();
    let mut places = vec![order.len(); classes.len()];
    for (place, &class) in order.iter().enumerate() {
        names.push(Text::given(&classes[class]));
        places[class] = place;
    }
    if order.len() < classes.len() {
        names.push(phrases::OTHERS.with([Text::count(classes.len() - order.len())]));
    }
    let mut counts = Array2::zeros((names.len(), names.len()));
    for ((actual, predicted), count) in matrix.counts().indexed_iter() {
        counts[[places[actual], places[predicted]]] += count;
    }
    (names, counts)
}

fn cells(counts: &Array2<f64>, layout: &MatrixLayout) -> Vec<Tile> {
    let around = |position: usize| (position as f64 - 0.49, position as f64 + 0.49);
    let mut cells = Vec::new();
    for ((actual, predicted), &count) in counts.indexed_iter() {
        let share = Some(count / counts.row(actual).sum()).filter(|share| share.is_finite());
        let mut cell = if layout.predicted_down {
            Tile::new(around(actual), around(predicted))
        } else {
            Tile::new(around(predicted), around(actual))
        };
        cell.fill = Some(Colour::Blue.tint(0.04 + 0.96 * share.unwrap_or(0.0)));
        cell.caption = caption(count, share, counts.nrows());
        cells.push(cell);
    }
    cells
}

fn caption(count: f64, share: Option<f64>, n_classes: usize) -> Text {
    if count == 0.0 && n_classes > MOST_WITH_ZEROS {
        return Text::EMPTY;
    }
    let count = Text::Number(number::plain(count));
    match share.filter(|_| n_classes <= MOST_WITH_SHARES) {
        Some(share) => {
            let percent = Text::Number(number::fixed(100.0 * share, 1));
            phrases::COUNT_AND_SHARE.with([count, percent])
        }
        None => count,
    }
}
