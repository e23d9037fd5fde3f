//! Tables of metrics.

use aula_eval::{Estimate, Scorecard};

use super::grid::Grid;
use super::text::{significant, ungrouped};

/// A metric's value: four decimals for the usual sizes, or else four significant digits.
pub(super) fn value(value: Option<f64>) -> String {
    match value {
        None => "undefined".into(),
        // A score that is 0 but for rounding is often a little below it.
        Some(value) if (-0.001..=0.0).contains(&value) => ungrouped(value, 4),
        Some(value) if (0.001..10.0).contains(&value.abs()) => ungrouped(value, 4),
        Some(value) => significant(value, 4),
    }
}

pub(super) fn interval(estimate: &Estimate) -> String {
    estimate
        .interval()
        .map(|(low, high)| format!("{} to {}", value(Some(low)), value(Some(high))))
        .unwrap_or_default()
}

/// Values without intervals, in two columns if there are many.
pub(super) fn values(title: &str, card: &Scorecard) -> String {
    const MOST_IN_ONE_COLUMN: usize = 4;

    let count = card.scores.len();
    let n_rows = if count > MOST_IN_ONE_COLUMN {
        count.div_ceil(2)
    } else {
        count
    };
    let (left, right) = card.scores.split_at(n_rows);
    let mut grid = Grid::new([title]).with_words_in([2]);
    for (row, first) in left.iter().enumerate() {
        let mut cells = vec![first.label.clone(), value(first.estimate.value)];
        if let Some(second) = right.get(row) {
            cells.extend([format!("  {}", second.label), value(second.estimate.value)]);
        }
        grid.add(cells);
    }
    grid.text()
}

/// What `aula score` prints: the confusion matrix, and each metric with its interval.
#[cfg(feature = "files")]
pub fn scoring(result: &aula_workflow::ScoringResult) -> String {
    use super::decisions::{breakdown, comparison, costs, top};
    use super::text::{brief, counted, findings, paragraph, sections};

    let mut heading = format!(
        "Predictions of `{}` on {}.",
        result.target,
        counted(result.rows, "row")
    );
    if let Some(positive) = &result.positive {
        let from = result
            .threshold
            .map(|threshold| format!(", predicted from a score of {} up", brief(threshold)));
        heading += &format!(
            " The positive class is `{positive}`{}.",
            from.unwrap_or_default()
        );
    }
    let mut grid = Grid::new(["metric", "value", "95% interval"]).with_words_in([2]);
    for score in &result.metrics.scores {
        grid.add([
            score.label.clone(),
            value(score.estimate.value),
            interval(&score.estimate),
        ]);
    }
    let matrix = result.confusion.as_ref().map(confusion).unwrap_or_default();
    sections([
        paragraph("", &heading),
        matrix,
        result
            .comparison
            .as_ref()
            .map_or_else(|| grid.text(), |both| comparison(&result.metrics, both)),
        result.top.as_ref().map(top).unwrap_or_default(),
        result.costs.as_ref().map(costs).unwrap_or_default(),
        result.by.as_ref().map(breakdown).unwrap_or_default(),
        findings(&result.findings),
    ])
}

/// The matrix, if it is small enough to read.
#[cfg(feature = "files")]
fn confusion(matrix: &aula_eval::ConfusionMatrix) -> String {
    use super::text::{brief, shortened};
    const MOST_CLASSES: usize = 12;
    const WIDEST_NAME: usize = 16;

    if matrix.classes().len() > MOST_CLASSES {
        return String::new();
    }
    let names = matrix
        .classes()
        .iter()
        .map(|class| shortened(class, WIDEST_NAME));
    let mut grid = Grid::new(["true \\ predicted".into()].into_iter().chain(names));
    for (class, counts) in matrix.classes().iter().zip(matrix.counts().rows()) {
        grid.add(
            [class.clone()]
                .into_iter()
                .chain(counts.iter().map(|&count| brief(count))),
        );
    }
    grid.text()
}
