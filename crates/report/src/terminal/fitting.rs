//! What `aula fit` prints.

use aula_workflow::{ClassTerms, Coefficients, FittingResult, Term};

use super::grid::Grid;
use super::metrics;
use super::text::{brief, counted, findings, paragraph, sections, significant};

/// With more classes than this, each gets a table of its own.
const MOST_SIDE_BY_SIDE: usize = 8;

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
    let rows = counted(result.rows, "row");
    let columns = counted(saved.schema().n_columns(), "column");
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
        let deviation = significant(deviation, 4);
        let degrees = brief(degrees);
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
        equations if has_inference || equations.len() > MOST_SIDE_BY_SIDE => {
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
    let mut header = vec![title, "coefficient"];
    if has_inference {
        header.extend(["std. error", "95% low", "95% high", "p-value"]);
    }
    if are_log_odds {
        header.push("odds ratio");
    }
    let mut grid = Grid::new(header);
    for term in terms(equation) {
        let mut row = vec![term.name.clone(), significant(term.value, 6)];
        if has_inference {
            row.extend(inference_cells(term));
        }
        if are_log_odds {
            row.push(significant(term.odds_ratio(), 5));
        }
        grid.add(row);
    }
    grid.text()
}

/// A term that the rows do not determine has dashes here.
fn inference_cells(term: &Term) -> [String; 4] {
    let number = |value: f64| significant(value, 4);
    let (low, high) = term.interval.unzip();
    let cells = [
        term.standard_error.map(number),
        low.map(number),
        high.map(number),
        term.p_value.map(p_value),
    ];
    cells.map(|cell| cell.unwrap_or_else(|| "-".into()))
}

/// One column of coefficients for each class.
fn side_by_side(equations: &[ClassTerms]) -> String {
    let mut header = vec!["term"];
    let mut rows: Vec<Vec<String>> = terms(&equations[0])
        .map(|term| vec![term.name.clone()])
        .collect();
    for equation in equations {
        header.push(equation.class.as_deref().unwrap_or_default());
        for (row, term) in rows.iter_mut().zip(terms(equation)) {
            row.push(significant(term.value, 6));
        }
    }
    let mut grid = Grid::new(header);
    for row in rows {
        grid.add(row);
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
