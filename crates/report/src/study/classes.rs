//! Which classes the model finds, and which it takes for one another.

use aula_eval::{ClassScores, ConfusionMatrix};
use aula_plots::{Chart, MatrixLayout};
use aula_workflow::{ClassCurves, ClassDetails, ThresholdDetails};
use maud::{Markup, html};

use super::labels::ShortLabels;
use super::{StudyPage, decide, parts, slider, text};

/// With more classes, a list of the commonest confusions is easier to read than the matrix.
const MOST_IN_A_MATRIX: usize = 10;
const MOST_CONFUSIONS: usize = 10;
const MOST_CLASSES: usize = 50;
const MOST_CLASSES_WITH_CURVES: usize = 10;

/// What the totals of a confusion matrix add up.
#[derive(Clone, Copy, PartialEq)]
pub enum Totals {
    Rows,
    Weights,
}

impl Totals {
    fn heading(self) -> &'static str {
        match self {
            Self::Rows => "Rows",
            Self::Weights => "Weight",
        }
    }
}

pub fn part(page: &StudyPage, details: &ClassDetails) -> Markup {
    let totals = if details.confusion.total() == page.result.design.test_rows as f64 {
        Totals::Rows
    } else {
        Totals::Weights
    };
    match &details.threshold {
        Some(threshold) => two_classes(page, details, threshold, totals),
        None => many_classes(details, totals),
    }
}

fn two_classes(
    page: &StudyPage,
    details: &ClassDetails,
    threshold: &ThresholdDetails,
    totals: Totals,
) -> Markup {
    // The positive class comes first, as in the slider's matrix.
    let layout = MatrixLayout::new().first(&threshold.positive);
    let labels = ShortLabels::of(details.confusion.classes());
    let matrix = aula_plots::confusion_matrix_with(&details.confusion, layout);
    html! {
        div.pair {
            (matrix_figure(matrix.rename(labels.pairs()), totals))
            @if let Some(gains) = &details.gains { (decide::gains(gains, details, &threshold.positive)) }
        }
        @if let Some(curves) = details.curves.first() {
            (parts::folded("ROC, precision-recall and calibration curves", class_curves(curves)))
        }
        @if let Some(top) = &details.top { (decide::top(top, &threshold.positive, totals)) }
        @if let Some(costs) = &details.costs { (decide::costs(costs, totals)) }
        (slider::part(page, threshold, totals))
    }
}

fn many_classes(details: &ClassDetails, totals: Totals) -> Markup {
    let matrix = &details.confusion;
    let labels = ShortLabels::of(matrix.classes());
    html! {
        @if matrix.classes().len() <= MOST_IN_A_MATRIX {
            div.pair {
                (matrix_figure(aula_plots::confusion_matrix(matrix).rename(labels.pairs()), totals))
                div { (class_table(matrix, totals)) }
            }
        } @else {
            (confusions(matrix, totals))
            (parts::folded("Precision and recall of each class", html! { div.listing { (class_table(matrix, totals)) } }))
        }
        @if !details.curves.is_empty() {
            (parts::folded("Curves of each class against the rest", curves_by_class(details)))
        }
    }
}

fn matrix_figure(chart: Chart, totals: Totals) -> Markup {
    let reading = html! {
        "True classes go down the side, and predicted ones across. Right answers lie on the diagonal."
        @if totals == Totals::Weights { " Each number is a sum of weights." }
    };
    parts::figure(chart, reading)
}

/// The pairs of classes that are most often taken for each other.
fn confusions(matrix: &ConfusionMatrix, totals: Totals) -> Markup {
    let counts = matrix.counts();
    let mut mistakes: Vec<((usize, usize), &f64)> = counts
        .indexed_iter()
        .filter(|&((actual, predicted), &count)| actual != predicted && count > 0.0)
        .collect();
    if mistakes.is_empty() {
        return html! {};
    }
    mistakes.sort_by(|first, second| second.1.total_cmp(first.1));
    let name = |class: usize| text::name(&matrix.classes()[class]);
    let row = |&((actual, predicted), &count): &((usize, usize), &f64)| {
        let share = count / counts.row(actual).sum();
        vec![
            html! { (name(actual)) small { "taken for " (name(predicted)) } },
            parts::plain(text::total(count)),
            parts::plain(text::percent(Some(share))),
        ]
    };
    let headings = ["True class", totals.heading(), "Share of it"];
    html! {
        h3 { "The commonest confusions" }
        div.listing { (parts::table(&headings, mistakes.iter().take(MOST_CONFUSIONS).map(row))) }
        (parts::left_out(mistakes.len(), MOST_CONFUSIONS, "pair"))
    }
}

fn class_table(matrix: &ConfusionMatrix, totals: Totals) -> Markup {
    let mut lines = matrix.report().classes;
    if lines.len() > MOST_CLASSES {
        lines.sort_by(|first, second| second.support.total_cmp(&first.support));
    }
    let row = |line: &ClassScores| {
        vec![
            text::name(&line.name),
            parts::plain(text::total(line.support)),
            parts::plain(text::percent(line.precision)),
            parts::plain(text::percent(line.recall)),
        ]
    };
    let headings = ["Class", totals.heading(), "Precision", "Recall"];
    html! {
        (parts::table(&headings, lines.iter().take(MOST_CLASSES).map(row)))
        (parts::left_out(lines.len(), MOST_CLASSES, "line"))
        p.quiet {
            "Precision: of the rows given this class, the share that belong to it. Recall: of this class's rows, the \
             share found."
            @if lines.iter().any(|line| line.precision.and(line.recall).is_none()) {
                " A share of no rows is undefined."
            }
        }
    }
}

fn curves_by_class(details: &ClassDetails) -> Markup {
    let n_drawn = details.curves.len().min(MOST_CLASSES_WITH_CURVES);
    html! {
        @if n_drawn < details.confusion.classes().len() {
            p.quiet { "Only the largest classes that have test rows are drawn." }
        }
        @for curves in &details.curves[..n_drawn] {
            details.of-class {
                summary {
                    (text::name(&curves.class)) ": ROC AUC " (text::number(curves.roc.auc))
                    ", average precision " (text::number(curves.precision_recall.average_precision))
                }
                (class_curves(curves))
            }
        }
    }
}

fn class_curves(curves: &ClassCurves) -> Markup {
    let class = text::name(&curves.class);
    html! {
        div.pair {
            (parts::figure(aula_plots::roc(&curves.roc), html! {
                "A lower threshold finds more of the " (class) " rows (up), and wrongly flags more of the others \
                 (right). The nearer the top left corner, the better."
            }))
            (parts::figure(aula_plots::precision_recall(&curves.precision_recall), html! {
                "The more " (class) " rows are found (right), the fewer of the flagged rows tend to be right (down). \
                 The nearer the top right corner, the better."
            }))
            @if let Some(calibration) = &curves.calibration {
                (parts::figure(aula_plots::calibration(calibration), html! {
                    "Of the rows given a 70% chance of " (class) ", about 70% should be so. Where the bars cross the \
                     diagonal, the probabilities can be taken at their word."
                }))
            } @else {
                p.quiet { "This model gives scores, not probabilities, so there is no calibration to check." }
            }
        }
    }
}
