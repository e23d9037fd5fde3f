//! What a decision rests on: the top rows, the costs, the levels of a column, and a second model.

use aula_base::wording::{fixed, trimmed};
use aula_eval::{Breakdown, Costs, Estimate, TopRows};

use super::grid::Grid;
use super::metrics::{interval, value};

fn estimates(title: &str, lines: [(&str, Estimate); 3]) -> String {
    let mut grid = Grid::new([title, "value", "95% interval"]).with_words_in([2]);
    for (name, estimate) in lines {
        grid.add([name.into(), value(estimate.value), interval(&estimate)]);
    }
    grid.text()
}

pub(super) fn top(top: &TopRows) -> String {
    estimates(
        &format!(
            "the {} with the highest scores",
            trimmed(&fixed(top.rows, 2))
        ),
        [
            ("precision", top.precision),
            ("recall", top.recall),
            ("lift", top.lift),
        ],
    )
}

pub(super) fn costs(costs: &Costs) -> String {
    estimates(
        "cost of each 1,000 rows",
        [
            ("with the model", costs.model),
            ("doing nothing", costs.calling_nobody),
            ("calling everyone", costs.calling_everyone),
        ],
    )
}

/// Each level with two of its metrics. JSON output has them all.
pub(super) fn breakdown(breakdown: &Breakdown) -> String {
    const PREFERRED: [&str; 6] = ["mae", "rmse", "roc_auc", "recall", "accuracy", "f1_macro"];

    let Some(first) = breakdown.levels.first() else {
        return String::new();
    };
    let score_named = |name: &&str| {
        first
            .metrics
            .scores
            .iter()
            .find(|score| score.name == *name)
    };
    let shown: Vec<_> = PREFERRED.iter().filter_map(score_named).take(2).collect();
    let mut header = vec![breakdown.column.as_str(), "rows"];
    header.extend(
        shown
            .iter()
            .flat_map(|score| [score.label.as_str(), "95% interval"]),
    );
    let mut grid = Grid::new(header).with_words_in([3, 5, 6]);
    for level in &breakdown.levels {
        let mut cells = vec![level.level.clone(), fixed(level.rows as f64, 0)];
        for score in &shown {
            let estimate = level.metrics.get(&score.name).unwrap_or_default();
            cells.extend([value(estimate.value), interval(&estimate)]);
        }
        cells.extend(level.is_worse.then(|| "worse".into()));
        grid.add(cells);
    }
    grid.text()
}

/// The verdict on two models, and each metric of both with their difference.
#[cfg(feature = "files")]
pub(super) fn comparison(
    first_metrics: &aula_eval::Scorecard,
    both: &aula_workflow::ModelComparison,
) -> String {
    use aula_base::wording::quoted;
    use aula_eval::Winner;

    use super::text::{paragraph, sections};

    let better = |winner| match winner {
        Winner::First => Some(both.first.as_str()),
        Winner::Second => Some(both.second.as_str()),
        Winner::CannotTell => None,
    };
    let header = [
        "metric",
        &both.first,
        &both.second,
        "difference",
        "95% interval",
        "better",
    ];
    let mut grid = Grid::new(header).with_words_in([4, 5]);
    let mut verdict = String::new();
    for score in &first_metrics.scores {
        let mut cells = vec![score.label.clone(), value(score.estimate.value)];
        if let Some((_, comparison)) = both
            .differences
            .iter()
            .find(|(name, _)| *name == score.name)
        {
            let second = both.second_metrics.get(&score.name).unwrap_or_default();
            let winner = better(comparison.winner);
            cells.extend([
                value(second.value),
                value(comparison.difference.value),
                interval(&comparison.difference),
                winner.unwrap_or_default().into(),
            ]);
            if score.name == both.metric {
                verdict = match winner {
                    Some(winner) => format!("By {}, {} is better.", score.label, quoted(winner)),
                    None => format!(
                        "By {}, these rows cannot tell which is better.",
                        score.label
                    ),
                };
            }
        }
        grid.add(cells);
    }
    sections([paragraph("", &verdict), grid.text()])
}
