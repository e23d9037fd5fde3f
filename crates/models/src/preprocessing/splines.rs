//! Cubic B-splines, with which a linear model fits a smooth curve.

use aula_base::{
    Column, FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate,
    check,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::output::{are_positions, check_width, dense_features, positions_of, replace_columns};
use super::statistics::{SortedCells, refuse_infinite, weights_of};

const DEGREE: usize = 3;
const MOST_KNOTS: usize = 1_000;

/// Replaces each column of numbers or dates by overlapping smooth bumps, named `age (spline 1)` and so on.
///
/// A weighted sum of the bumps is a curve that bends where the data does, without a polynomial's wild swings. Beyond
/// the training range it stays level. These are scikit-learn's `SplineTransformer(include_bias=False)`: k knots give
/// k + 1 columns. A column with no more distinct values than knots passes through, and a missing cell stays missing.
#[derive(Debug, Clone, PartialEq)]
pub struct Splines {
    n_knots: usize,
    at_quantiles: bool,
}

impl Splines {
    /// Five knots, evenly spaced from the smallest training value to the largest.
    pub fn new() -> Self {
        Self {
            n_knots: 5,
            at_quantiles: false,
        }
    }

    /// The number of knots, from 2 to 1,000. More knots allow more bends.
    #[must_use]
    pub fn knots(mut self, n_knots: usize) -> Self {
        self.n_knots = n_knots;
        self
    }

    /// Whether the knots have equal numbers of rows between them, as suits a skewed column. Knots that coincide count
    /// once.
    #[must_use]
    pub fn at_quantiles(mut self, at_quantiles: bool) -> Self {
        self.at_quantiles = at_quantiles;
        self
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<SplinesTransform> {
        check::at_least("knots", self.n_knots, 2)?;
        check::limit("the knots", self.n_knots, MOST_KNOTS, "use fewer")?;
        weights_of(rows)?;
        // Splines are dense, so sparse features that are too large for that are refused before the work.
        rows.features().try_values()?;
        let schema = rows.features().schema();
        let mut positions = Vec::new();
        let mut knots = Vec::new();
        for position in positions_of(schema, &[FeatureKind::Number, FeatureKind::Date]) {
            if let Some(cells) = SortedCells::of(rows, position)?
                && cells.n_distinct() > self.n_knots
            {
                positions.push(position);
                knots.push(self.place_knots(&cells));
            }
        }
        Ok(SplinesTransform {
            schema: schema.clone(),
            positions,
            knots,
        })
    }

    fn place_knots(&self, cells: &SortedCells) -> Vec<f64> {
        let smallest = cells.quantile(0.0);
        let largest = cells.quantile(1.0);
        let mut knots = vec![smallest];
        for step in 1..self.n_knots - 1 {
            let share = step as f64 / (self.n_knots - 1) as f64;
            let knot = if self.at_quantiles {
                cells.quantile(share)
            } else {
                smallest + share * (largest - smallest)
            };
            if knots[knots.len() - 1] < knot && knot < largest {
                knots.push(knot);
            }
        }
        knots.push(largest);
        knots
    }
}

impl Default for Splines {
    fn default() -> Self {
        Self::new()
    }
}

impl Transformer for Splines {
    type Transform = SplinesTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<SplinesTransform> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`Splines`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SplinesTransform {
    schema: Schema,
    /// The positions of the columns that are replaced.
    positions: Vec<usize>,
    /// The knots of each of those columns, in ascending order.
    knots: Vec<Vec<f64>>,
}

impl SplinesTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        check_width(
            &features,
            "the splines",
            self.knots.iter().map(|knots| n_splines(knots)).sum(),
            "use fewer knots, or choose fewer columns",
        )?;
        let mut replacements = Vec::new();
        for (&position, knots) in self.positions.iter().zip(&self.knots) {
            replacements.push((position, expand(&features, position, knots)?));
        }
        replace_columns(&features, replacements)
    }
}

/// The splines add up to 1, so the last is left out: a model's intercept stands in for it.
fn n_splines(knots: &[f64]) -> usize {
    knots.len() + DEGREE - 2
}

fn expand(features: &Features, position: usize, knots: &[f64]) -> Result<Features> {
    let width = n_splines(knots);
    let padded = with_outer_knots(knots);
    let last = knots.len() - 1;
    let mut values = Array2::zeros((features.n_rows(), width));
    for (row, &cell) in features.cells_of(position).iter().enumerate() {
        refuse_infinite(features, position, row, cell)?;
        if cell.is_nan() {
            values.row_mut(row).fill(f64::NAN);
            continue;
        }
        let x = cell.clamp(knots[0], knots[last]);
        let interval = knots[1..last].partition_point(|&knot| knot <= x);
        let heights = heights_at(x, &padded[interval..]);
        for (spline, height) in (interval..width).zip(heights) {
            values[[row, spline]] = height;
        }
    }
    let name = features.schema().columns()[position].name();
    let names = (1..=width).map(|number| format!("{name} (spline {number})"));
    dense_features(values, names.map(Column::number))
}

/// The splines at the edges need knots beyond the data, which repeat the first and the last spacing.
fn with_outer_knots(knots: &[f64]) -> Vec<f64> {
    let last = knots.len() - 1;
    let before = |steps: usize| knots[0] - steps as f64 * (knots[1] - knots[0]);
    let after = |steps: usize| knots[last] + steps as f64 * (knots[last] - knots[last - 1]);
    let mut padded: Vec<f64> = (1..=DEGREE).rev().map(before).collect();
    padded.extend_from_slice(knots);
    padded.extend((1..=DEGREE).map(after));
    padded
}

/// The four splines that are not 0 at `x`, which lies between `knots[3]` and `knots[4]`.
///
/// This is the Cox–de Boor recursion: each spline of one degree shares its height between two of the next.
fn heights_at(x: f64, knots: &[f64]) -> [f64; DEGREE + 1] {
    let mut heights = [0.0; DEGREE + 1];
    heights[DEGREE] = 1.0;
    for degree in 1..=DEGREE {
        for spline in DEGREE + 1 - degree..=DEGREE {
            let rise = (x - knots[spline]) / (knots[spline + degree] - knots[spline]);
            heights[spline - 1] += (1.0 - rise) * heights[spline];
            heights[spline] *= rise;
        }
    }
    heights
}

impl Transform for SplinesTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for SplinesTransform {
    fn validate(&self) -> Result<()> {
        let are_knots = |knots: &Vec<f64>| knots.len() >= 2 && knots.is_sorted_by(|a, b| a < b);
        check::consistent(
            are_positions(&self.positions, &self.schema)
                && self.knots.len() == self.positions.len()
                && self.knots.iter().all(are_knots),
            "the splines' knots",
        )
    }
}
