//! Ridge regression for every fold of a cross-validation, from one pass over the rows.
//!
//! The normal equations are sums over rows. So each part's are found once, and a fold adds up those of the other parts.

use aula_base::Dataset;
use rayon::prelude::*;

use super::factor::Factor;
use super::least_squares::NormalEquations;
use super::target::target_origin;
use crate::design::{Design, RowWeights, Scaling, is_wide};
use crate::equation::Equation;

/// Up to this sensitivity a solution has about ten correct digits without refinement.
const MOST_SENSITIVITY: f64 = 1e5;
/// The most cells in the parts' Gram matrices together: 200 MB.
const MOST_CELLS: usize = 25_000_000;

/// For each part, the equation for each of its `alphas`, fitted to all the other parts.
///
/// `None` where a fit of each fold alone would be quicker or more accurate, or would have something to report.
pub(crate) fn ridge_by_fold(
    parts: &[Dataset<f64>],
    alphas: &[Vec<f64>],
    has_intercept: bool,
) -> Option<Vec<Vec<Equation>>> {
    let first = parts.first()?;
    let n_rows: usize = parts.iter().map(Dataset::n_rows).sum();
    let is_tall = |part: &Dataset<f64>| n_rows - part.n_rows() > first.n_columns();
    if is_wide(first.features())
        || !parts.iter().all(is_tall)
        || parts.len() * first.n_columns().pow(2) > MOST_CELLS
        || alphas.iter().flatten().any(|&alpha| alpha == 0.0)
    {
        return None;
    }

    // Any scaling gives the same solution, so one part's tells a fold nothing about its test rows.
    let weights = RowWeights::new(first.weights(), first.n_rows());
    let scaling = Scaling::from_sample(first.features(), &weights, has_intercept);
    let origin = target_origin(&first.target().to_vec(), &weights, has_intercept);
    let equations_of = |part: &Dataset<f64>| {
        let design = Design::new(part.features(), scaling.clone());
        let weights = RowWeights::new(part.weights(), part.n_rows());
        NormalEquations::of(&design, &part.target().to_vec(), origin, &weights)
    };
    let of_parts: Vec<NormalEquations> = parts.iter().map(equations_of).collect();
    if !of_parts.iter().all(NormalEquations::is_finite) {
        return None;
    }

    let solve_fold = |fold: usize| {
        let others = of_parts[..fold].iter().chain(&of_parts[fold + 1..]);
        let normal = others.cloned().reduce(NormalEquations::plus)?;
        let solve = |&alpha: &f64| {
            let penalties = scaling.penalties(alpha);
            let factor = Factor::from_gram(&normal.gram, &penalties, MOST_SENSITIVITY)?;
            Some(normal.solve(&factor, &scaling))
        };
        alphas[fold].iter().map(solve).collect()
    };
    (0..parts.len()).into_par_iter().map(solve_fold).collect()
}
