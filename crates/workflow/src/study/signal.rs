//! Whether predictions follow the truth more closely than chance explains.

use aula_base::{Class, Dataset, Predictions, Result};

/// Only the largest classes are looked at.
const MOST_CLASSES: usize = 10;

/// Evidence that predictions carry information: a sum that is 0 on average if they carry none, and its variance then.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Signal {
    sum: f64,
    variance: f64,
}

impl Signal {
    /// The rank correlation of predicted and true quantities, on as many rows as there are independent ones.
    pub fn of_quantities(data: &Dataset<f64>, predictions: &Predictions<f64>) -> Self {
        Self::new(
            data,
            rank_correlation(&data.target().to_vec(), &predictions.values().to_vec()),
        )
    }

    /// The rank correlation of each class's scores with being that class, pooled over the classes.
    pub fn of_classes(data: &Dataset<Class>, predictions: &Predictions<Class>) -> Result<Self> {
        let (totals, scores) = (data.class_totals(), predictions.scores()?);
        let mut classes: Vec<usize> = (0..totals.len())
            .filter(|&class| totals[class] > 0.0)
            .collect();
        classes.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        // The last class only mirrors the others.
        classes.truncate(MOST_CLASSES.min(classes.len() - 1));
        let total: f64 = classes.iter().map(|&class| totals[class]).sum();
        let of_class = |&class: &usize| {
            let is_class: Vec<f64> = data
                .target()
                .codes()
                .iter()
                .map(|&code| f64::from(code as usize == class))
                .collect();
            rank_correlation(&is_class, &scores.column(class).to_vec())
                * (totals[class] / total).sqrt()
        };
        Ok(Self::new(data, classes.iter().map(of_class).sum()))
    }

    fn new<T: aula_base::Target>(data: &Dataset<T>, correlation: f64) -> Self {
        let independent = data.groups().map_or(data.n_rows(), |groups| {
            groups
                .codes()
                .iter()
                .collect::<std::collections::HashSet<_>>()
                .len()
        });
        let degrees = independent as f64 - 1.0;
        Self {
            sum: correlation * degrees,
            variance: degrees,
        }
    }

    /// Whether the folds and the test rows together show more than chance does, at the one-sided 1% level.
    ///
    /// Each pair of rows meets twice in cross-validation, once on each side, which doubles the folds' variance.
    pub fn is_real(folds: impl IntoIterator<Item = Self>, test: Self) -> bool {
        const ONE_PERCENT: f64 = 2.326;

        let add = |all: Self, fold: Self| Self {
            sum: all.sum + fold.sum / 2.0,
            variance: all.variance + fold.variance / 2.0,
        };
        let all = folds.into_iter().fold(test, add);
        all.sum > ONE_PERCENT * all.variance.sqrt()
    }
}

/// Whether guessing classes at random can score better by this metric than always guessing the commonest one.
pub(super) fn rewards_guessing(metric: &str) -> bool {
    metric.starts_with("f1")
        || metric.starts_with("precision")
        || matches!(metric, "recall" | "specificity" | "npv" | "geometric_mean")
}

/// Spearman's correlation; 0 if either side is constant.
fn rank_correlation(first: &[f64], second: &[f64]) -> f64 {
    let (first, second) = (ranks(first), ranks(second));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (dot(&first, &first) * dot(&second, &second)).sqrt();
    if scale > 0.0 {
        dot(&first, &second) / scale
    } else {
        0.0
    }
}

/// Each value's rank, centred on 0. Equal values share their mean rank.
pub(super) fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = below as f64 + (tied.len() as f64 - values.len() as f64) / 2.0;
        tied.iter().for_each(|&row| ranks[row] = rank);
        below += tied.len();
    }
    ranks
}
