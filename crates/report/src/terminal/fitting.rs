//! What `aula fit` prints.

use aula_workflow::{ClassTerms, Coefficients, FittingResult, Term};

use super::grid::Grid;
use super::metrics;
use super::text::{brief, counted, findings, harmless, paragraph, sections, significant};

/// With more classes than this, each gets a table of its own.
const MOST_SIDE_BY_SIDE: usize = 8;
/// Of more terms than this, as a text gives, only the largest few are shown.
const MOST_TERMS: usize = 1_000;
const LARGEST_FEW: usize = 40;

/// A fit's coefficients, training scores and findings. `model` is its kind, as in "Logistic regression".
pub fn fitting(model: &str, result: &FittingResult) -> String {
    let coefficients = result.coefficients.as_ref();
    sections([
        paragraph("", &heading(model, result)),
        coefficients.map(coefficient_tables).unwrap_or_default(),
        result.rules.as_deref().map(rule_lines).unwrap_or_default(),
        metrics::values("training scores", &result.training),
        findings(&result.findings),
    ])
}

fn heading(model: &str, result: &FittingResult) -> String {
    let saved = &result.model;
    let target = match (saved.target(), result.log_target) {
        (Some(name), false) => format!(" for `{name}`"),
        (Some(name), true) => format!(" for the log of `{name}`"),
        (None, false) => String::new(),
        (None, true) => " for the log of the target".into(),
    };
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
    if let Some(count) = result.rounds {
        heading += &format!(" It has {} of trees.", counted(count, "round"));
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
    if let Some(exposure) = result
        .coefficients
        .as_ref()
        .and_then(|all| all.exposure.as_ref())
    {
        heading += &format!(" Predictions are in proportion to `{exposure}`.");
    }
    if let Some(dispersion) = result.dispersion {
        heading += &format!(" The dispersion is {}.", significant(dispersion, 4));
    }
    if result.is_robust {
        heading += " The standard errors are robust.";
    }
    if result.log_target {
        heading += " Predictions and scores are in the target's own units.";
    }
    heading
}

/// A copy with only the terms that are largest in some equation, the largest first.
fn largest_terms(coefficients: &Coefficients) -> Coefficients {
    let size = |position: usize| {
        let of_classes = coefficients.equations.iter();
        let sizes = of_classes.map(|equation| equation.terms[position].value.abs());
        sizes.fold(0.0, f64::max)
    };
    let mut positions: Vec<usize> = (0..coefficients.equations[0].terms.len()).collect();
    positions.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    positions.truncate(LARGEST_FEW);
    let mut few = coefficients.clone();
    for equation in &mut few.equations {
        equation.terms = positions
            .iter()
            .map(|&at| equation.terms[at].clone())
            .collect();
    }
    few
}

fn rule_lines(rules: &str) -> String {
    rules.lines().map(harmless).collect::<Vec<_>>().join("\n")
}

fn coefficient_tables(coefficients: &Coefficients) -> String {
    let n_terms = coefficients
        .equations
        .first()
        .map_or(0, |first| first.terms.len());
    if n_terms > MOST_TERMS {
        let note = format!(
            "These are the {LARGEST_FEW} largest of {}. `aula fit --coefficients FILE` writes them all.",
            counted(n_terms, "term")
        );
        let tables = coefficient_tables(&largest_terms(coefficients));
        return format!("{tables}\n{}", paragraph("", &note));
    }
    let has_inference = coefficients.has_standard_errors();
    let ratio = match (coefficients.are_log_odds, coefficients.are_log_ratios) {
        (true, _) => Some("odds ratio"),
        (false, true) if coefficients.exposure.is_some() => Some("rate ratio"),
        (false, true) => Some("ratio"),
        (false, false) => None,
    };
    let mut text = match &coefficients.equations[..] {
        [equation] => one_equation("term", equation, has_inference, ratio),
        equations if has_inference || equations.len() > MOST_SIDE_BY_SIDE => {
            sections(equations.iter().map(|equation| {
                let title = format!("class {}", equation.class.as_deref().unwrap_or_default());
                one_equation(&title, equation, has_inference, None)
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

/// `ratio` is the name of a coefficient's exponential, if that means something.
fn one_equation(
    title: &str,
    equation: &ClassTerms,
    has_inference: bool,
    ratio: Option<&str>,
) -> String {
    let mut header = vec![title, "coefficient"];
    if has_inference {
        header.extend(["std. error", "95% low", "95% high", "p-value"]);
    }
    header.extend(ratio);
    let has_ratio_intervals = has_inference && ratio.is_some();
    if has_ratio_intervals {
        header.extend(["95% low", "95% high"]);
    }
    let mut grid = Grid::new(header);
    for term in terms(equation) {
        let mut row = vec![term.name.clone(), significant(term.value, 6)];
        if has_inference {
            row.extend(inference_cells(term));
        }
        if ratio.is_some() {
            row.push(significant(term.ratio(), 5));
        }
        if has_ratio_intervals {
            let (low, high) = term.ratio_interval().unzip();
            row.extend([low, high].map(|end| end.map_or("-".into(), |end| significant(end, 5))));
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
