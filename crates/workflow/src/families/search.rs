//! A family's candidates for a search, and what they cost.

use aula_base::{Result, Schema, Target};

use super::options::{ModelOption, Settings, Value};
use crate::AnyLearner;

/// What a family's candidates and their cost depend on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape {
    /// The training rows.
    pub rows: usize,
    /// The columns once categories are spread out.
    pub width: usize,
    /// The number of classes; 0 for a quantity.
    pub classes: usize,
    /// The levels of a category that get a column each.
    pub max_levels: usize,
}

impl Shape {
    pub fn new(schema: &Schema, rows: usize, classes: usize) -> Self {
        // A level needs a few rows to be learnt from, and on tall tables each costs a tall column.
        let max_levels = (rows / 10).min(5_000_000 / rows).clamp(20, 100);
        let spread = |levels: &[String]| levels.len().min(max_levels);
        let columns = schema.columns().iter();
        let width = columns
            .map(|column| column.levels().map_or(1, spread))
            .sum();
        Self {
            rows,
            width,
            classes,
            max_levels,
        }
    }

    pub fn has_classes(&self) -> bool {
        self.classes > 0
    }

    pub fn cells(&self) -> f64 {
        self.rows as f64 * self.width as f64
    }

    /// The largest rank that the matrix can have.
    pub fn rank(&self) -> f64 {
        self.rows.min(self.width) as f64
    }

    /// How many times slower a model with an equation for each class is than one with a single equation.
    pub fn equations(&self) -> f64 {
        if self.classes > 2 {
            self.classes as f64 + 2.0
        } else {
            1.0
        }
    }
}

/// What it takes to fit a family's candidates once.
///
/// It comes from the table's shape and never from a clock, so one seed gives one result on any machine.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cost {
    /// Rough seconds on two cores, fitted to the `evaluate` benchmark.
    pub seconds: f64,
    /// The cells of the preprocessed matrix.
    pub cells: f64,
}

impl Cost {
    pub fn new(shape: &Shape, nanoseconds: f64) -> Self {
        Self {
            seconds: nanoseconds * 1e-9,
            cells: shape.cells(),
        }
    }
}

/// An option, and the values that a search gives it.
#[derive(Debug, Clone)]
pub(crate) struct Axis {
    option: ModelOption,
    /// Its name in a report, such as `λ`.
    pub label: &'static str,
    /// From the simplest model up.
    pub values: Vec<f64>,
    /// A value beyond which there is nothing to try, such as a leaf of one row.
    pub limit: Option<f64>,
}

impl Axis {
    pub fn new(option: ModelOption, label: &'static str, values: &[f64]) -> Self {
        Self {
            option,
            label,
            values: values.to_vec(),
            limit: None,
        }
    }

    /// An option that has one value throughout the search. Reports do not show it.
    pub fn fixed(option: ModelOption, value: f64) -> Self {
        Self::new(option, option.name, &[value])
    }

    pub fn limit(self, limit: f64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }
}

/// The candidates of one family.
#[derive(Debug, Clone)]
pub(crate) struct Grid<T: Target> {
    /// The options that vary.
    pub axes: Vec<Axis>,
    /// Every combination of their values, simplest first. The last axis changes fastest.
    pub points: Vec<GridPoint<T>>,
}

/// One candidate.
#[derive(Debug, Clone)]
pub(crate) struct GridPoint<T: Target> {
    /// Its value on each axis.
    pub values: Vec<f64>,
    /// Its learner, with the preprocessing inside.
    pub learner: AnyLearner<T>,
}

impl<T: Target> Grid<T> {
    /// The grid of a learner that has nothing to set.
    pub fn single(learner: AnyLearner<T>) -> Self {
        let values = Vec::new();
        Self {
            axes: Vec::new(),
            points: vec![GridPoint { values, learner }],
        }
    }

    pub(super) fn new(
        axes: Vec<Axis>,
        settings: Settings,
        build: impl Fn(&Settings) -> Result<AnyLearner<T>>,
    ) -> Result<Self> {
        let (fixed, axes): (Vec<Axis>, Vec<Axis>) =
            axes.into_iter().partition(|axis| axis.values.len() == 1);
        let fixed_values: Vec<f64> = fixed.iter().map(|axis| axis.values[0]).collect();
        let shared = at_point(settings, &fixed, &fixed_values);
        let mut points = Vec::new();
        for values in combinations(&axes) {
            let learner = build(&at_point(shared.clone(), &axes, &values))?;
            points.push(GridPoint { values, learner });
        }
        Ok(Self { axes, points })
    }
}

/// The settings, with each axis's option at its value.
fn at_point(mut settings: Settings, axes: &[Axis], values: &[f64]) -> Settings {
    for (axis, &value) in axes.iter().zip(values) {
        settings = settings.with(axis.option, Value::Number(value));
    }
    settings
}

/// Every way to take one value from each axis.
fn combinations(axes: &[Axis]) -> Vec<Vec<f64>> {
    let Some((last, earlier)) = axes.split_last() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for start in combinations(earlier) {
        for &value in &last.values {
            all.push([&start[..], &[value]].concat());
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use aula_models::MeanBaseline;

    use super::*;
    use crate::families::options::{MAX_DEPTH, MIN_LEAF, TREES};

    #[test]
    fn a_grid_has_every_combination_and_hides_what_is_fixed() {
        let axes = vec![
            Axis::new(MAX_DEPTH, "depth", &[1.0, 2.0]),
            Axis::fixed(TREES, 7.0),
            Axis::new(MIN_LEAF, "leaf", &[9.0, 3.0]),
        ];
        let grid = Grid::new(axes, Settings::new(0, 1.0), |settings| {
            assert_eq!(settings.count(TREES), Some(7));
            Ok(MeanBaseline::new().into())
        });
        let values: Vec<_> = grid
            .unwrap()
            .points
            .into_iter()
            .map(|point| point.values)
            .collect();
        assert_eq!(values, [[1.0, 9.0], [1.0, 3.0], [2.0, 9.0], [2.0, 3.0]]);
    }
}
