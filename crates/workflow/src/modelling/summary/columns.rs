//! Where each column's training values lay, and how much the model relies on it.

use aula_base::{
    Column, Dataset, FeatureKind, Features, Model, Random, Result, Schema, Target, TargetView,
};
use serde::{Deserialize, Serialize};

use crate::AnyModel;

pub(crate) const MOST_COLUMNS: usize = 2_000;
/// A number's cuts are its values at these shares of the way up.
const CUTS: [f64; 13] = [
    0.0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98, 1.0,
];
/// Reliance is measured with about this many predictions in all.
const PREDICTIONS: usize = 20_000;
const SEED: u32 = 42;

/// A summary of each of a model's columns. Each row counts once, whatever its weight, as a new file's rows will.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ColumnSummaries {
    /// The mean size of a group, or 1. The rows of one group say little more than one row does.
    pub rows_per_group: f64,
    pub columns: Vec<ColumnSummary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ColumnSummary {
    /// This column's share of the change in the predictions when each column is shuffled in turn.
    pub reliance: f64,
    /// Some quantiles of a number, or of the length of a text. Other columns have none.
    pub cuts: Vec<f64>,
    pub counts: Counts,
}

/// How some rows' cells fall among a column's bins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// A category has a bin for each level, and a last one for any other. Other columns have a bin below the first cut,
    /// one at it, one between it and the next, and so on.
    pub bins: Vec<f64>,
    pub missing: f64,
    /// The mean of a number, a date or a text's length.
    pub mean: Option<f64>,
}

impl ColumnSummaries {
    /// `data` is aligned to the model's columns.
    pub fn new<T: Target>(model: &AnyModel<T>, data: &Dataset<T>) -> Result<Self> {
        let reliances = reliances(model, data.features())?;
        let mut columns = Vec::new();
        for (position, column) in model.schema().columns().iter().enumerate() {
            let cells = cells(data.features(), position);
            let has_cuts = matches!(column.kind(), FeatureKind::Number | FeatureKind::Text);
            let cuts = if has_cuts { cuts(&cells) } else { Vec::new() };
            columns.push(ColumnSummary {
                reliance: reliances[position],
                counts: Counts::new(column, &cuts, &cells),
                cuts,
            });
        }
        let n_groups = data.groups().map_or(data.n_rows(), |groups| {
            let mut codes = groups.codes().to_vec();
            codes.sort_unstable();
            codes.dedup();
            codes.len()
        });
        Ok(Self {
            rows_per_group: data.n_rows() as f64 / n_groups as f64,
            columns,
        })
    }

    /// Whether the sizes agree with these columns.
    pub fn fit(&self, schema: &Schema) -> bool {
        let fits = |(summary, column): (&ColumnSummary, &Column)| {
            let counts = &summary.counts;
            summary.cuts.is_sorted()
                && counts.bins.len() == n_bins(column, &summary.cuts)
                && counts.bins.iter().all(|&count| count >= 0.0)
                && counts.missing >= 0.0
        };
        self.rows_per_group >= 1.0
            && self.columns.len() == schema.n_columns()
            && self.columns.iter().zip(schema.columns()).all(fits)
    }
}

impl ColumnSummary {
    /// A typical row's cell: the mean of a number or a date, the commonest level, or no text.
    pub fn typical(&self, column: &Column) -> f64 {
        if let Some(levels) = column.levels() {
            let bins = &self.counts.bins;
            let codes = (0..levels.len()).rev();
            let commonest = codes.max_by(|&a, &b| bins[a].total_cmp(&bins[b]));
            return commonest.map_or(f64::NAN, |code| code as f64);
        }
        let mean = self
            .counts
            .mean
            .filter(|_| column.kind() != FeatureKind::Text);
        mean.unwrap_or(f64::NAN)
    }

    /// The counts of new rows in the same bins. The features are aligned, and `column` is the model's at `position`.
    pub fn count(&self, column: &Column, features: &Features, position: usize) -> Counts {
        Counts::new(column, &self.cuts, &cells(features, position))
    }
}

impl Counts {
    fn new(column: &Column, cuts: &[f64], cells: &[f64]) -> Self {
        let present: Vec<f64> = cells
            .iter()
            .copied()
            .filter(|cell| cell.is_finite())
            .collect();
        let mut bins = vec![0.0; n_bins(column, cuts)];
        for &cell in &present {
            let bin = match column.levels() {
                Some(levels) => levels.len().min(cell as usize),
                None => {
                    let below = cuts.partition_point(|&cut| cut < cell);
                    2 * below + usize::from(cuts.get(below) == Some(&cell))
                }
            };
            bins[bin] += 1.0;
        }
        // Dividing first keeps the sum in range.
        let mean = present.iter().map(|cell| cell / present.len() as f64).sum();
        Self {
            bins,
            missing: (cells.len() - present.len()) as f64,
            mean: (column.levels().is_none() && !present.is_empty()).then_some(mean),
        }
    }

    pub fn present(&self) -> f64 {
        self.bins.iter().sum()
    }
}

fn n_bins(column: &Column, cuts: &[f64]) -> usize {
    column.levels().map_or(2 * cuts.len(), <[String]>::len) + 1
}

/// A column's cells, with each text replaced by its length.
fn cells(features: &Features, position: usize) -> Vec<f64> {
    let mut cells = features.cells_of(position).to_vec();
    let is_text = features.schema().columns()[position].kind() == FeatureKind::Text;
    if let Some(texts) = features.texts(position).filter(|_| is_text) {
        for cell in cells.iter_mut().filter(|cell| !cell.is_nan()) {
            *cell = texts[*cell as usize].chars().count() as f64;
        }
    }
    cells
}

fn cuts(cells: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<f64> = cells
        .iter()
        .copied()
        .filter(|cell| cell.is_finite())
        .collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else {
        return Vec::new();
    };
    let mut cuts = CUTS
        .map(|share| sorted[(share * last as f64).round() as usize])
        .to_vec();
    cuts.dedup();
    cuts
}

/// Each column's share of the mean change in the predictions, when one column is shuffled at a time.
fn reliances<T: Target>(model: &AnyModel<T>, features: &Features) -> Result<Vec<f64>> {
    let mut random = Random::new(SEED);
    let mut rows = random.permutation(features.n_rows());
    rows.truncate((PREDICTIONS / features.n_columns().max(1)).clamp(20, 500));
    let sample = features.select_rows(&rows)?;
    let outputs = |features: &Features| -> Result<Vec<f64>> {
        let predictions = model.predictions(features)?;
        Ok(match T::view(predictions.values()) {
            TargetView::Quantities(values) => values.to_vec(),
            TargetView::Classes(_) => predictions
                .class_columns()
                .into_iter()
                .flatten()
                .copied()
                .collect(),
        })
    };
    let intact = outputs(&sample)?;
    let order = random.permutation(rows.len());
    let mut changes: Vec<f64> = Vec::new();
    for column in 0..features.n_columns() {
        let shuffled = outputs(&sample.with_columns_from_rows(&[column], &order)?)?;
        let moves = shuffled
            .iter()
            .zip(&intact)
            .map(|(after, before)| (after - before).abs());
        changes.push(moves.filter(|size| size.is_finite()).sum());
    }
    let total: f64 = changes.iter().sum();
    let share = |change: &f64| {
        if total.is_normal() {
            change / total
        } else {
            0.0
        }
    };
    Ok(changes.iter().map(share).collect())
}
