//! How many rows each kind of model can afford.
//!
//! Costs come from the table's shape and never from a clock, so one seed gives one result on any machine. They are rough
//! seconds on two cores, fitted to `cargo bench --bench evaluate`.

use aula_base::Schema;

use super::Family;

/// One fold's preprocessed matrix has at most this many cells: 400 MB.
const MOST_CELLS: f64 = 5e7;

/// What the cost of a fit depends on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    /// The training rows.
    rows: usize,
    /// The columns once categories are spread out.
    width: usize,
    /// The number of classes; 0 for a quantity.
    classes: usize,
    /// The levels of a category that get a column each.
    pub max_levels: usize,
}

impl Shape {
    pub fn new(schema: &Schema, rows: usize, classes: usize) -> Self {
        // A level needs a few rows to be learnt from, and on tall tables each costs a tall column.
        let max_levels = (rows / 10).min(5_000_000 / rows).clamp(20, 100);
        let spread = |levels: &[String]| levels.len().min(max_levels);
        let width = schema
            .columns()
            .iter()
            .map(|column| column.levels().map_or(1, spread))
            .sum();
        Self {
            rows,
            width,
            classes,
            max_levels,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The most rows that one fold of `family` may train on, or `None` if that is too few to be worth trying.
    ///
    /// A family that the user named gets ten times the usual time.
    pub fn affordable_rows(&self, family: Family, is_named: bool) -> Option<usize> {
        const FEWEST_ROWS: usize = 1_000;

        // Two seconds for each family's five folds up to 10,000 rows, and thirteen at a million.
        let is_main = matches!(family, Family::Linear | Family::Logistic);
        let patience = if is_named {
            10.0
        } else if is_main {
            3.0
        } else {
            1.0
        };
        // With many classes the linear models are slow too, which leaves less for each.
        let usual_seconds = if self.classes > 2 { 0.28 } else { 0.4 };
        let seconds = patience * usual_seconds * (self.rows as f64 / 8_000.0).powf(0.4).max(1.0);
        let fits = |rows: usize| {
            rows as f64 * self.columns(family) <= MOST_CELLS
                && self.seconds(family, rows as f64) <= seconds
        };
        let in_a_fold = self.rows - self.rows / 5;
        if family == Family::Baseline || fits(in_a_fold) {
            return Some(self.rows);
        }
        let fewest = FEWEST_ROWS.max(self.rows / 100).min(in_a_fold);
        let shrinking = std::iter::successors(Some(in_a_fold), |rows| Some(rows * 9 / 10));
        let affordable = shrinking
            .map(round_down)
            .take_while(|&rows| rows >= fewest)
            .find(|&rows| fits(rows));
        affordable.or((is_main || (is_named && family != Family::Degree2)).then_some(fewest))
    }

    fn columns(&self, family: Family) -> f64 {
        let width = self.width as f64;
        if family == Family::Degree2 {
            width * (width + 3.0) / 2.0
        } else {
            width
        }
    }

    /// The time to fit one fold's whole grid.
    fn seconds(&self, family: Family, rows: f64) -> f64 {
        let (columns, classes) = (self.columns(family), self.classes as f64);
        let outputs = if self.classes > 2 { classes + 2.0 } else { 1.0 };
        let (cells, rank) = (rows * columns, columns.min(rows));
        let nanoseconds = match family {
            Family::Baseline => 0.0,
            Family::Linear | Family::Degree2 if self.classes == 0 => {
                cells * (15.0 + 0.03 * rank) + 0.2 * rank.powi(3)
            }
            Family::Linear | Family::Logistic | Family::Degree2 => {
                outputs * cells * (60.0 + 0.4 * rank.min(1_000.0))
            }
            Family::LinearSvm => outputs * cells * (150.0 + 1.0 * rank.min(1_000.0)),
            Family::Tree => cells * rows.log2() * 20.0,
            Family::Knn => rows * rows.min(25_000.0) * (5.0 + 0.2 * columns),
            Family::RbfSvm => {
                rows * rows * (16.0 + 0.3 * columns) * if self.classes > 2 { 1.5 } else { 1.0 }
            }
            Family::Forest => {
                let tried = forest_columns(self.width, self.classes > 0) as f64;
                rows * rows.log2() * (2.0 + tried) * 600.0 * (1.0 + classes / 20.0)
            }
            Family::Mlp => rows * (columns + outputs + 20.0) * 6_000.0,
        };
        nanoseconds * 1e-9
    }
}

/// The columns that each of a forest's splits chooses among: Breiman's √p for classes and p/3 for quantities.
pub(super) fn forest_columns(width: usize, has_classes: bool) -> usize {
    if has_classes {
        width.isqrt().max(1)
    } else {
        (width / 3).clamp(2, 3 * width.isqrt().max(1))
    }
}

/// Keeps two significant digits.
fn round_down(rows: usize) -> usize {
    let unit = 10usize.pow(rows.max(10).ilog10() - 1);
    rows / unit * unit
}
