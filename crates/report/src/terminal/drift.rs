//! What `aula check` prints.

use aula_base::wording::{count, percent};
use aula_eval::Scorecard;
use aula_workflow::DriftReport;

use super::grid::Grid;
use super::metrics::{interval, value};
use super::text::{counted, findings, paragraph, sections, ungrouped};

/// The columns that drifted, the most important first, and any scores beside those in training.
pub fn drift(report: &DriftReport) -> String {
    let drifted: Vec<_> = report
        .columns
        .iter()
        .filter(|column| column.drifted)
        .collect();
    let rows = counted(report.rows, "row");
    let columns = counted(report.columns.len(), "column");
    let mut parts = Vec::new();
    if drifted.is_empty() {
        parts.push(paragraph(
            "",
            &format!("In {rows}, none of the model's {columns} has drifted."),
        ));
    } else {
        let heading = format!(
            "In {rows}, there is drift in {} of the model's {columns}.",
            count(drifted.len())
        );
        let mut grid = Grid::new(["column", "shift", "reliance", "change"]).with_words_in([3]);
        for column in drifted {
            grid.add([
                column.name.clone(),
                ungrouped(column.shift, 2),
                percent(column.reliance),
                column.change.clone().unwrap_or_default(),
            ]);
        }
        parts.extend([paragraph("", &heading), grid.text()]);
    }
    parts.extend(report.metrics.as_ref().map(|card| scores(card, report)));
    parts.push(findings(&report.findings));
    sections(parts)
}

fn scores(card: &Scorecard, report: &DriftReport) -> String {
    let header = [
        "metric",
        "now",
        "95% interval",
        "in training",
        "95% interval",
    ];
    let mut grid = Grid::new(header).with_words_in([2, 4]);
    for score in &card.scores {
        let mut cells = vec![
            score.label.clone(),
            value(score.estimate.value),
            interval(&score.estimate),
        ];
        if let Some((_, then)) = report
            .training_metrics
            .iter()
            .find(|(name, _)| *name == score.name)
        {
            cells.extend([value(then.value), interval(then)]);
        }
        grid.add(cells);
    }
    grid.text()
}
