//! What `aula fit` prints.

use aula_workflow::{ClassTerms, Coefficients, FittingResult, Term};

use super::grid::Grid;
use super::metrics;
use super::text::{brief, counted, findings, paragraph, sections, significant};

/// A fit's coefficients, training scores and findings. `model` is its kind, as in "Logistic regression".
pub fn fitting(model: &str, result: &FittingResult) -> String {
    let coefficients = result.coefficients.as_ref();
    sections([
        paragraph("", &heading(model, result)),
        coefficients.map(coefficient_tables).unwrap_or_default(),
        metrics::values("training scores", &result.training),
        findings(&result.findings),
    ])
}

fn heading(model: &str, result: &FittingResult) -> String {
    let saved = &result.model;
    let target = saved
        .target()
        .map(|name| format!(" for `{name}`"))
        .unwrap_or_default();
    let (rows, columns) = (
        counted(result.rows, "row"),
        counted(saved.schema().n_columns(), "column"),
    );
    let mut heading = format!("{model}{target}, from {rows} and {columns}.");
    if let Some((positive, threshold)) = saved.positive().zip(saved.threshold()) {
        let score = if saved.gives_probabilities() {
            "probability"
        } else {
            "score"
        };
        heading += &format!(
            " The positive class is `{positive}`, predicted from a {score} of {} up.",
            brief(threshold)
        );
    }
    if let Some(count) = result.support_vectors {
        heading += &format!(" It has {}.", counted(count, "support vector"));
    }
    if let Some((deviation, degrees)) = result.residual_deviation {
        let (deviation, degrees) = (significant(deviation, 4), brief(degrees));
        heading += &format!(
            " The residual standard error is {deviation}, on {degrees} degrees of freedom."
        );
    }
    heading
}

fn coefficient_tables(coefficients: &Coefficients) -> String {
    let has_inference = coefficients
        .equations
        .iter()
        .flat_map(terms)
        .any(|term| term.standard_error.is_some());
    let mut text = match &coefficients.equations[..] {
        [equation] => one_equation("term", equation, has_inference, coefficients.are_log_odds),
        equations if has_inference || equations.len() > 8 => {
            sections(equations.iter().map(|equation| {
                let title = format!("class {}", equation.class.as_deref().unwrap_or_default());
                one_equation(&title, equation, has_inference, false)
            }))
        }
        equations => side_by_side(equations),
    };
    if !coefficients.references.is_empty() {
        text += &format!(
            "\n{}",
            paragraph("Reference levels: ", &coefficients.references.join(", "))
        );
    }
    text
}

fn terms(equation: &ClassTerms) -> impl Iterator<Item = &Term> {
    [&equation.intercept].into_iter().chain(&equation.terms)
}

fn one_equation(
    title: &str,
    equation: &ClassTerms,
    has_inference: bool,
    are_log_odds: bool,
) -> String {
    type Cell = fn(&Term) -> Option<String>;
    let columns: [(&str, bool, Cell); 7] = [
        (title, true, |term| Some(term.name.clone())),
        ("coefficient", true, |term| Some(significant(term.value, 6))),
        ("std. error", has_inference, |term| {
            Some(significant(term.standard_error?, 4))
        }),
        ("95% low", has_inference, |term| {
            Some(significant(term.interval?.0, 4))
        }),
        ("95% high", has_inference, |term| {
            Some(significant(term.interval?.1, 4))
        }),
        ("p-value", has_inference, |term| term.p_value.map(p_value)),
        ("odds ratio", are_log_odds, |term| {
            Some(significant(term.odds_ratio(), 5))
        }),
    ];
    let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
    let mut grid = Grid::new(shown().map(|(name, ..)| name));
    for term in terms(equation) {
        grid.add(shown().map(|(.., cell)| cell(term).unwrap_or_else(|| "-".into())));
    }
    grid.text()
}

fn side_by_side(equations: &[ClassTerms]) -> String {
    let classes = equations
        .iter()
        .map(|equation| equation.class.as_deref().unwrap_or_default());
    let mut grid = Grid::new(["term"].into_iter().chain(classes));
    let by_class: Vec<Vec<&Term>> = equations
        .iter()
        .map(|equation| terms(equation).collect())
        .collect();
    for (row, term) in by_class[0].iter().enumerate() {
        grid.add(
            [term.name.clone()].into_iter().chain(
                by_class
                    .iter()
                    .map(|terms| significant(terms[row].value, 6)),
            ),
        );
    }
    grid.text()
}

fn p_value(value: f64) -> String {
    if value < 0.0001 {
        "<0.0001".into()
    } else {
        format!("{value:.4}")
    }
}
