//! In which direction the columns move the prediction.

use std::collections::HashMap;

use aula_base::{Dataset, FeatureKind, Features, Result, Target, Transform};
use aula_eval::{EffectCurve, sample_rows};

use crate::study::problem::Problem;
use crate::study::refit::Refitted;
use crate::study::{Effects, Importance};

const MOST_CURVES: usize = 4;
/// A column with less than this share of the first one's importance gets no curve.
const LEAST_SHARE: f64 = 0.05;
const ROWS_FOR_SPREADS: usize = 2_000;

pub(super) fn effects<P: Problem>(
    problem: &P,
    train: &Dataset<P::Target>,
    refitted: &Refitted<P::Target>,
    importances: &[Importance],
) -> Result<Effects> {
    let class = problem.followed_class(train);
    let least = LEAST_SHARE * importances.first().map_or(0.0, |first| first.loss);
    let telling = importances.iter().filter(|each| each.loss > least.max(0.0));
    let columns: Vec<String> = telling
        .take(MOST_CURVES)
        .map(|each| each.column.clone())
        .collect();
    let mut curves = Vec::new();
    for name in &columns {
        let column = &train.schema().columns()[train.schema().position(name)?];
        if column.kind() != FeatureKind::Text {
            curves.push(EffectCurve::new(
                &refitted.model,
                train,
                name,
                class.as_deref(),
            )?);
        }
    }
    Ok(Effects {
        class,
        columns,
        curves,
        term_sizes: term_sizes(train, refitted)?,
    })
}

/// How much one standard deviation of each term moves each equation's score, in the order of the coefficients.
fn term_sizes<T: Target>(train: &Dataset<T>, refitted: &Refitted<T>) -> Result<Vec<Vec<f64>>> {
    let chain = refitted.members[0].chain();
    let (Some(shown), Some(fitted)) = (refitted.model.coefficients(), chain.model.coefficients())
    else {
        return Ok(Vec::new());
    };
    // A coefficient times its term's spread is the same in any units, so the model's own terms will do.
    let sample = train
        .features()
        .select_rows(&sample_rows(train, ROWS_FOR_SPREADS, 0))?;
    let terms = chain.preprocessing.transform(sample)?;
    let names = terms.schema().names();
    let spreads: HashMap<&str, f64> = names.into_iter().zip(spreads(&terms)).collect();
    let mut sizes = Vec::new();
    for (shown, fitted) in shown.equations.iter().zip(&fitted.equations) {
        let size_of = |term: &crate::Term| {
            let spread = spreads.get(term.name.as_str()).copied().unwrap_or(0.0);
            (term.name.clone(), term.value.abs() * spread)
        };
        let by_name: HashMap<String, f64> = fitted.terms.iter().map(size_of).collect();
        let in_order = shown
            .terms
            .iter()
            .map(|term| by_name.get(&term.name).copied());
        sizes.push(in_order.map(Option::unwrap_or_default).collect());
    }
    Ok(sizes)
}

/// Each column's standard deviation.
fn spreads(terms: &Features) -> Vec<f64> {
    let Some(matrix) = terms.sparse() else {
        return (0..terms.n_columns())
            .map(|column| terms.cells_of(column).std(0.0))
            .collect();
    };
    let n_rows = terms.n_rows() as f64;
    let mut means = vec![0.0; terms.n_columns()];
    let mut mean_squares = vec![0.0; terms.n_columns()];
    for (&column, &value) in matrix.columns().iter().zip(matrix.values()) {
        means[column as usize] += value / n_rows;
        mean_squares[column as usize] += value * value / n_rows;
    }
    let spread = |(mean, mean_square): (f64, f64)| (mean_square - mean * mean).max(0.0).sqrt();
    means.into_iter().zip(mean_squares).map(spread).collect()
}
