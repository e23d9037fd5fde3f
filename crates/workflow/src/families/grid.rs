//! A family's candidates for a search.

use aula_base::wording::brief;
use aula_base::{Result, Target};

use super::options::{ModelOption, Settings, Value};
use crate::AnyLearner;

/// One way in which a family's candidates differ.
#[derive(Debug, Clone)]
pub(crate) struct Axis {
    /// Its name in a report, such as `λ`.
    pub label: &'static str,
    /// The name of the option that it varies.
    pub option: &'static str,
    /// A value beyond which there is nothing to try, such as a leaf of one row.
    pub limit: Option<f64>,
    /// From the simplest model up.
    steps: Vec<Preset>,
}

/// Options that go together, under a name.
#[derive(Debug, Clone, Default)]
pub(crate) struct Preset {
    name: String,
    /// Its place on an axis of numbers.
    value: f64,
    options: Vec<(ModelOption, Value)>,
    has_log_target: bool,
}

impl Preset {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// A fit to the target's log. Its coefficients would be in other units, so it serves only in a blend.
    pub fn log_target() -> Self {
        Self {
            has_log_target: true,
            ..Self::new("log target")
        }
    }

    pub fn with(mut self, option: ModelOption, value: Value) -> Self {
        self.options.push((option, value));
        self
    }

    pub fn number(self, option: ModelOption, number: f64) -> Self {
        self.with(option, Value::Number(number))
    }

    /// Both presets' options, under both names, at the second's value.
    fn and(&self, other: &Self) -> Self {
        let names = [self.name.as_str(), other.name.as_str()];
        let names: Vec<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
        Self {
            name: names.join(", "),
            value: other.value,
            options: [&self.options[..], &other.options].concat(),
            has_log_target: self.has_log_target || other.has_log_target,
        }
    }
}

impl Axis {
    pub fn new(option: ModelOption, label: &'static str, values: &[f64]) -> Self {
        let step = |&value: &f64| Preset {
            value,
            ..Preset::new(format!("{label} = {}", brief(value))).number(option, value)
        };
        Self {
            label,
            option: option.name,
            ..Self::presets(values.iter().map(step))
        }
    }

    /// An option that has one value throughout the search. Reports do not show it.
    pub fn fixed(option: ModelOption, value: f64) -> Self {
        Self::presets([Preset::default().number(option, value)])
    }

    /// Kinds of candidate that have no order. List it before the axis of numbers.
    pub fn presets(presets: impl IntoIterator<Item = Preset>) -> Self {
        Self {
            label: "",
            option: "",
            limit: None,
            steps: presets.into_iter().collect(),
        }
    }

    pub fn limit(self, limit: f64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }
}

/// The candidates of one family: every combination of its axes' steps.
#[derive(Debug, Clone)]
pub(crate) struct Grid<T: Target> {
    /// The last axis of numbers, if there is one.
    pub axis: Option<Axis>,
    /// One for each combination of the other axes.
    pub paths: Vec<Path<T>>,
}

/// Candidates that differ along one axis alone.
#[derive(Debug, Clone)]
pub(crate) struct Path<T: Target> {
    pub is_for_blend_only: bool,
    /// Simplest first.
    pub points: Vec<GridPoint<T>>,
}

/// One candidate.
#[derive(Debug, Clone)]
pub(crate) struct GridPoint<T: Target> {
    /// All that sets it apart, such as `γ = 0.1, C = 3`. It is empty if nothing does.
    pub name: String,
    /// Its value along its path.
    pub value: f64,
    /// Its learner, with the preprocessing inside.
    pub learner: AnyLearner<T>,
}

impl<T: Target> Grid<T> {
    /// The grid of a learner that has nothing to set.
    pub fn single(learner: AnyLearner<T>) -> Self {
        let only = GridPoint {
            name: String::new(),
            value: 0.0,
            learner,
        };
        Self {
            axis: None,
            paths: vec![Path {
                is_for_blend_only: false,
                points: vec![only],
            }],
        }
    }

    pub(super) fn new(
        mut axes: Vec<Axis>,
        settings: &Settings,
        build: impl Fn(&Settings) -> Result<AnyLearner<T>>,
    ) -> Result<Self> {
        let last_of_numbers = axes.iter().rposition(|axis| !axis.label.is_empty());
        let axis = last_of_numbers.map(|position| axes.remove(position));
        let steps = match &axis {
            Some(axis) => axis.steps.clone(),
            None => vec![Preset::default()],
        };
        let mut paths = Vec::new();
        for start in combinations(&axes) {
            let points = steps
                .iter()
                .map(|step| point(start.and(step), settings.clone(), &build));
            paths.push(Path {
                is_for_blend_only: start.has_log_target,
                points: points.collect::<Result<_>>()?,
            });
        }
        Ok(Self { axis, paths })
    }
}

fn point<T: Target>(
    preset: Preset,
    mut settings: Settings,
    build: impl Fn(&Settings) -> Result<AnyLearner<T>>,
) -> Result<GridPoint<T>> {
    for (option, value) in preset.options {
        settings = settings.with(option, value);
    }
    let mut learner = build(&settings)?;
    if preset.has_log_target {
        learner = learner.on_log_target();
    }
    Ok(GridPoint {
        name: preset.name,
        value: preset.value,
        learner,
    })
}

/// Every way to take one step from each axis.
fn combinations(axes: &[Axis]) -> Vec<Preset> {
    let Some((last, earlier)) = axes.split_last() else {
        return vec![Preset::default()];
    };
    let mut all = Vec::new();
    for start in combinations(earlier) {
        all.extend(last.steps.iter().map(|step| start.and(step)));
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
            Axis::new(MIN_LEAF, "leaf", &[9.0, 3.0]),
            Axis::fixed(TREES, 7.0),
        ];
        let grid = Grid::new(axes, &Settings::new(0, 1.0), |settings| {
            assert_eq!(settings.count(TREES), Some(7));
            Ok(MeanBaseline::new().into())
        });
        let names = |path: Path<f64>| path.points.into_iter().map(|point| point.name).collect();
        let paths: Vec<Vec<String>> = grid.unwrap().paths.into_iter().map(names).collect();
        assert_eq!(
            paths,
            [
                ["depth = 1, leaf = 9", "depth = 1, leaf = 3"],
                ["depth = 2, leaf = 9", "depth = 2, leaf = 3"]
            ]
        );
    }
}
