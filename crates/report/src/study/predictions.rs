//! The chosen model's predictions for the test rows.

use aula_eval::{ClassScores, ConfusionMatrix, Estimate, Score};
use aula_workflow::{ClassCurves, ClassDetails, Details, QuantityDetails, StudyResult};
use maud::{Markup, html};

use super::{glossary, parts, slider, text};

const MOST_CLASSES: usize = 50;
const MOST_CLASSES_WITH_CURVES: usize = 10;
/// The metrics that most readers want. The others are a click away.
const MAIN_METRICS: [&str; 11] = [
    "mae",
    "rmse",
    "r2",
    "accuracy",
    "balanced_accuracy",
    "precision",
    "recall",
    "f1",
    "f1_macro",
    "roc_auc",
    "log_loss",
];

pub fn task_name(result: &StudyResult) -> String {
    match &result.details {
        Details::Classes(details) => format!(
            "{} classes",
            text::count(details.confusion.classes().len() as f64)
        ),
        _ => "a quantity".into(),
    }
}

pub fn section(result: &StudyResult) -> Markup {
    html! {
        p {
            "How the chosen model did on the " (text::counted(result.design.test_rows, "test row")) "."
            @if let Details::Classes(ClassDetails { threshold: Some(threshold), .. }) = &result.details {
                " “Positive” means " (text::name(&threshold.positive)) ", and “negative” " (text::name(&threshold.negative)) "."
            }
            " Below each of its scores is a 95% interval."
        }
        (scores(result))
        @match &result.details {
            Details::Classes(details) => (classes(details)),
            Details::Quantities(details) => (quantities(details, result.design.test_rows)),
            _ => {}
        }
    }
}

fn scores(result: &StudyResult) -> Markup {
    let is_chosen = |score: &Score| score.name == result.design.metric;
    let listed = result
        .test
        .scores
        .iter()
        .filter(|score| is_chosen(score) || glossary::meaning(&score.name).is_some());
    let (main, others): (Vec<&Score>, Vec<&Score>) =
        listed.partition(|score| is_chosen(score) || MAIN_METRICS.contains(&score.name.as_str()));
    let row = |score: &Score| {
        vec![
            parts::remarked(
                &text::capitalised(&score.label),
                glossary::meaning(&score.name).unwrap_or_default(),
            ),
            html! { strong { (parts::estimate(&score.estimate)) } },
            result
                .baseline
                .get(&score.name)
                .map_or(parts::plain("–"), |baseline| {
                    parts::estimate(&Estimate::point(baseline.value))
                }),
        ]
    };
    let table = |scores: Vec<&Score>| {
        parts::table(
            &["Metric", "Model", "Baseline"],
            scores.into_iter().map(row),
        )
    };
    html! {
        div.scores {
            @if others.len() > 1 {
                (table(main))
                details { summary { (text::counted(others.len(), "more metric")) } (table(others)) }
            } @else {
                (table([main, others].concat()))
            }
        }
    }
}

fn classes(details: &ClassDetails) -> Markup {
    let matrix = parts::figure(
        aula_plots::confusion_matrix(&details.confusion),
        html! { "Each row is a true class, and each column a predicted one. Right answers lie on the diagonal." },
    );
    html! {
        @if let (Some(threshold), [curves]) = (&details.threshold, &details.curves[..]) {
            div.pair { (matrix) (class_curves(curves)) }
            (slider::section(threshold))
        } @else {
            div.pair { (matrix) div { (class_table(&details.confusion)) } }
            @if !details.curves.is_empty() {
                h3 { "Each class against the rest" }
                @if details.curves.len().min(MOST_CLASSES_WITH_CURVES) < details.confusion.classes().len() {
                    p.quiet { "Only the largest classes that have test rows are drawn." }
                }
            }
            @for (position, curves) in details.curves.iter().take(MOST_CLASSES_WITH_CURVES).enumerate() {
                details open[position == 0] {
                    summary {
                        (text::name(&curves.class)) ": ROC AUC " (text::number(curves.roc.auc))
                        ", average precision " (text::number(curves.precision_recall.average_precision))
                    }
                    div.pair { (class_curves(curves)) }
                }
            }
        }
    }
}

fn class_table(matrix: &ConfusionMatrix) -> Markup {
    let mut lines = matrix.report().classes;
    let n_classes = lines.len();
    if n_classes > MOST_CLASSES {
        lines.sort_by(|first, second| second.support.total_cmp(&first.support));
    }
    let row = |line: &ClassScores| {
        let rates = [line.precision, line.recall].map(|rate| parts::plain(text::percent(rate)));
        [
            text::name(&line.name),
            parts::plain(text::count(line.support)),
        ]
        .into_iter()
        .chain(rates)
        .collect()
    };
    html! {
        (parts::table(&["Class", "Rows", "Precision", "Recall"], lines.iter().take(MOST_CLASSES).map(row)))
        (parts::left_out(n_classes, MOST_CLASSES, "line"))
        p.quiet {
            "Precision: of the rows given this class, the share that belong to it. Recall: of this class's rows, the \
             share found."
            @if lines.iter().any(|line| line.precision.and(line.recall).is_none()) {
                " A share of no rows is undefined."
            }
        }
    }
}

fn class_curves(curves: &ClassCurves) -> Markup {
    let class = text::name(&curves.class);
    html! {
        (parts::figure(aula_plots::roc(&curves.roc), html! {
            "A lower threshold finds more of the " (class) " rows (up), and wrongly flags more of the others (right). \
             The nearer the top left corner, the better."
        }))
        (parts::figure(aula_plots::precision_recall(&curves.precision_recall), html! {
            "The more " (class) " rows are found (right), the fewer of the flagged rows tend to be right (down). The \
             nearer the top right corner, the better."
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

fn quantities(details: &QuantityDetails, test_rows: usize) -> Markup {
    let QuantityDetails {
        actual, predicted, ..
    } = details;
    html! {
        div.pair {
            (parts::figure(aula_plots::predicted_against_actual(actual, predicted).size(440, 440), html! {
                "Each point is a test row. The nearer the diagonal, the better its prediction."
            }))
            (parts::figure(aula_plots::residuals(actual, predicted).size(440, 440), html! {
                "The errors should form an even band around zero. A curve means that the model misses a pattern, and a \
                 funnel that it is less sure of some rows than of others."
            }))
        }
        @if actual.len() < test_rows { p.quiet { "The charts show a random " (text::counted(actual.len(), "test row")) "." } }
    }
}
