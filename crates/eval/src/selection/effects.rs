//! How a model's prediction moves with one column.

use aula_base::wording::quoted;
use aula_base::{
    Dataset, Error, FeatureKind, Model, Predictions, Random, Result, Target, TargetView,
};
use ndarray::Array1;
use serde::Serialize;

use super::split::DEFAULT_SEED;

const MOST_ROWS: usize = 300;
const MOST_POINTS: usize = 20;
/// A move against the trend counts once it passes this share of the curve's whole range.
const NOTABLE: f64 = 0.25;

/// The mean prediction when one column is set to each of several values in every row: its partial dependence.
///
/// It describes the model, not the world. Where columns go together, setting one alone makes rows that never occur.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EffectCurve {
    /// The column's name.
    pub column: String,
    /// The cell at each point: up to 20 quantiles of a number or a date, or the codes of the 20 commonest levels.
    pub values: Vec<f64>,
    /// For a category, the level at each point.
    pub levels: Option<Vec<String>>,
    /// The mean prediction at each point: a quantity, or a class's probability, or else its score.
    pub means: Vec<f64>,
    /// The curve's shape.
    pub trend: Trend,
}

/// The shape of an [`EffectCurve`]. A move of under a quarter of the curve's range is ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trend {
    /// The prediction rises with the column.
    Rises,
    /// It falls.
    Falls,
    /// It rises, and then falls.
    Peaks,
    /// It falls, and then rises.
    Dips,
    /// It turns more than once.
    Mixed,
    /// It does not move.
    Flat,
    /// The column is a category, whose levels have no order: see the highest and the lowest.
    ByLevel,
}

impl EffectCurve {
    /// The curve of `column`, averaged over at most 300 rows of `data`. A model of classes needs the `class` to follow.
    pub fn new<T: Target>(
        model: &dyn Model<Target = T>,
        data: &Dataset<T>,
        column: &str,
        class: Option<&str>,
    ) -> Result<Self> {
        let position = data.schema().position(column)?;
        let column = &data.schema().columns()[position];
        let cells = data.features().cells_of(position).to_vec();
        let mut rows: Vec<usize> = (0..data.n_rows()).collect();
        rows.retain(|&row| data.weight(row) > 0.0);
        let points = rows_at_points(&cells, &rows, column.levels().is_some());
        if points.is_empty() || column.kind() == FeatureKind::Text {
            return Err(Error::Unsupported(format!(
                "column {} is empty or holds free text, so it has no effect curve; choose another",
                quoted(column.name())
            )));
        }

        Random::new(DEFAULT_SEED).shuffle(&mut rows);
        rows.truncate(MOST_ROWS);
        let weights: Array1<f64> = rows.iter().map(|&row| data.weight(row)).collect();
        let mut means = Vec::new();
        for &point in &points {
            // The row that holds the point's value goes last, lends that cell to the others, and is not counted.
            let with_point = data
                .features()
                .select_rows(&[&rows[..], &[point]].concat())?;
            let last = vec![rows.len(); rows.len() + 1];
            let changed = with_point.with_columns_from_rows(&[position], &last)?;
            let outputs = outputs(&model.predictions(&changed)?, class)?;
            let weighted = outputs
                .iter()
                .zip(&weights)
                .map(|(output, weight)| output * weight);
            means.push(weighted.sum::<f64>() / weights.sum());
        }

        let values: Vec<f64> = points.iter().map(|&row| cells[row]).collect();
        let names = |all: &[String]| {
            values
                .iter()
                .map(|&code| all[code as usize].clone())
                .collect()
        };
        let levels: Option<Vec<String>> = column.levels().map(names);
        Ok(Self {
            column: column.name().into(),
            trend: trend(&means, levels.is_some()),
            values,
            levels,
            means,
        })
    }

    /// The position of the point with the highest mean.
    pub fn highest(&self) -> usize {
        position_of_highest(self.means.iter().copied())
    }

    /// The position of the point with the lowest mean.
    pub fn lowest(&self) -> usize {
        position_of_highest(self.means.iter().map(|mean| -mean))
    }
}

fn position_of_highest(values: impl Iterator<Item = f64>) -> usize {
    let highest = values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    highest.map_or(0, |(position, _)| position)
}

/// For each point of the curve, one of `rows` whose cell has its value.
fn rows_at_points(cells: &[f64], rows: &[usize], is_category: bool) -> Vec<usize> {
    let mut sorted = rows.to_vec();
    sorted.retain(|&row| !cells[row].is_nan());
    sorted.sort_by(|&a, &b| cells[a].total_cmp(&cells[b]));
    let mut runs: Vec<&[usize]> = sorted.chunk_by(|&a, &b| cells[a] == cells[b]).collect();
    if is_category {
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        runs.truncate(MOST_POINTS);
    }
    if runs.len() <= MOST_POINTS {
        return runs.iter().map(|run| run[0]).collect();
    }
    // The middle of each twentieth leaves out the extremes, where the model has seen little.
    let middle = |part: usize| sorted[(2 * part + 1) * sorted.len() / (2 * MOST_POINTS)];
    let mut points: Vec<usize> = (0..MOST_POINTS).map(middle).collect();
    points.dedup_by(|a, b| cells[*a] == cells[*b]);
    if points.len() == 1 {
        // Nearly every row has one value, so the others are spaced by their distinct values.
        let spaced = |part: usize| runs[part * (runs.len() - 1) / (MOST_POINTS - 1)][0];
        return (0..MOST_POINTS).map(spaced).collect();
    }
    points
}

fn outputs<T: Target>(predictions: &Predictions<T>, class: Option<&str>) -> Result<Array1<f64>> {
    match (T::view(predictions.values()), predictions.class_columns().zip(class)) {
        (TargetView::Quantities(values), _) => Ok(values.clone()),
        (TargetView::Classes(labels), Some((columns, class))) => {
            Ok(columns.column(labels.position(class)?).to_owned())
        }
        (TargetView::Classes(_), None) => Err(Error::Unsupported(
            "an effect curve follows one class's score; name the class, and use a model that gives scores".into(),
        )),
    }
}

fn trend(means: &[f64], is_category: bool) -> Trend {
    let highest = means.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let lowest = means.iter().copied().fold(f64::INFINITY, f64::min);
    let range = highest - lowest;
    if range <= 1e-12 * highest.abs() {
        return Trend::Flat;
    }
    if is_category {
        return Trend::ByLevel;
    }
    match moves(means, NOTABLE * range)[..] {
        [Trend::Rises] => Trend::Rises,
        [Trend::Falls] => Trend::Falls,
        [Trend::Rises, Trend::Falls] => Trend::Peaks,
        [Trend::Falls, Trend::Rises] => Trend::Dips,
        _ => Trend::Mixed,
    }
}

/// The rises and falls of more than `least`, in order.
fn moves(means: &[f64], least: f64) -> Vec<Trend> {
    let mut moves = Vec::new();
    let mut top = means[0];
    let mut bottom = means[0];
    for &mean in means {
        top = top.max(mean);
        bottom = bottom.min(mean);
        if mean - bottom > least && moves.last() != Some(&Trend::Rises) {
            moves.push(Trend::Rises);
            top = mean;
        } else if top - mean > least && moves.last() != Some(&Trend::Falls) {
            moves.push(Trend::Falls);
            bottom = mean;
        }
    }
    moves
}
