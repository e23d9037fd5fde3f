//! Minimises Σ weight · (y − b − w·x)² + α‖w‖², by the normal equations with iterative refinement.
//!
//! One pass gives the Gram matrix, which serves every α. Where the columns are nearly dependent, further passes compute
//! the residuals in twice the usual precision and correct the solution.

use std::cell::OnceCell;

use aula_base::{Features, FitReport, Result};
use aula_numeric::simd::{Buffer, GramSum, add_scaled};
use ndarray::Array2;

use super::factor::{Factor, GRAM_SUFFICES};
use super::refinement::Refinement;
use super::solution::{Solution, not_finite};
use super::target::target_origin;
use super::wide_least_squares::wide_least_squares;
use crate::design::{Design, RowWeights, Scaling, TILE_ROWS, add_up};
use crate::equation::Equation;

/// Below this sensitivity the first solution has about 12 correct digits.
const ACCURATE_AT_ONCE: f64 = 1e3;
/// An unpenalised fit to fewer cells than this is always refined, since that costs next to nothing.
const FEW_CELLS: usize = 20_000;

/// One solution for each α.
pub(crate) fn least_squares(
    features: &Features,
    target: &[f64],
    weights: &RowWeights<'_>,
    has_intercept: bool,
    alphas: &[f64],
) -> Result<Vec<Solution>> {
    let scaling = Scaling::from_sample(features, weights, has_intercept);
    let design = Design::new(features, scaling.clone());
    if design.is_wide() {
        return wide_least_squares(features, &design, target, weights, alphas);
    }
    let target_centre = target_origin(target, weights, has_intercept);
    let normal = NormalEquations::of(&design, target, target_centre, weights);
    if !normal.is_finite() {
        return Err(not_finite(features));
    }

    let triangle = OnceCell::new();
    let mut solutions = Vec::with_capacity(alphas.len());
    for &alpha in alphas {
        let penalties = scaling.penalties(alpha);
        let mut factor = Factor::from_gram(&normal.gram, &penalties, GRAM_SUFFICES);
        if alpha == 0.0 && has_column_of_rounding_noise(&normal.gram, &scaling, weights.total()) {
            factor = None;
        }
        let factor = factor.unwrap_or_else(|| {
            let triangle = triangle.get_or_init(|| Factor::triangle(&design, weights));
            Factor::from_triangle(triangle, &penalties, &scaling, weights.total())
        });
        let mut equation = normal.solve(&factor, &scaling);
        let has_few_cells = features.n_rows() * features.n_columns() < FEW_CELLS;
        if factor.sensitivity() > ACCURATE_AT_ONCE || (alpha == 0.0 && has_few_cells) {
            let refinement = Refinement {
                features,
                target,
                weights,
                scaling: &scaling,
                penalties: &penalties,
                factor: &factor,
            };
            equation = refinement.shortest_solution(equation);
        }
        let collinearity = factor.collinearity(features.schema(), &scaling);
        solutions.push(Solution {
            equations: vec![equation],
            report: FitReport::new().with_findings(collinearity),
        });
    }
    Ok(solutions)
}

/// XᵀWX·θ = XᵀW(y − centre), before any penalty is added.
#[derive(Clone)]
pub(super) struct NormalEquations {
    pub gram: Array2<f64>,
    right_side: Vec<f64>,
    target_centre: f64,
}

impl NormalEquations {
    /// Both sides, from one pass.
    pub fn of(
        design: &Design,
        target: &[f64],
        target_centre: f64,
        weights: &RowWeights<'_>,
    ) -> Self {
        let parts = design.sweep_squares(
            || (GramSum::new(design.width()), Buffer::zeros(design.stride())),
            |(gram, sums), tile, rows| {
                let weights = weights.of_tile(rows.clone());
                let factors = &mut [0.0; TILE_ROWS][..rows.len()];
                for ((factor, value), weight) in factors.iter_mut().zip(&target[rows]).zip(weights)
                {
                    *factor = weight * (value - target_centre);
                }
                tile.accumulate(factors, sums);
                gram.add(tile, weights);
            },
        );
        let (grams, sums): (Vec<GramSum>, Vec<Buffer>) = parts.into_iter().unzip();
        Self {
            gram: GramSum::total(grams),
            right_side: add_up(&sums, design.width()),
            target_centre,
        }
    }

    /// The equations of both sets of rows, which must have one scaling and one centre.
    pub fn plus(mut self, other: Self) -> Self {
        self.gram += &other.gram;
        add_scaled(&mut self.right_side, 1.0, &other.right_side);
        self
    }

    pub fn is_finite(&self) -> bool {
        self.gram
            .iter()
            .chain(&self.right_side)
            .all(|cell| cell.is_finite())
    }

    /// `factor` is that of the Gram matrix and a penalty.
    pub fn solve(&self, factor: &Factor, scaling: &Scaling) -> Equation {
        let mut coefficients = factor.solve(&self.right_side);
        coefficients[0] += self.target_centre;
        scaling.equation(&coefficients)
    }
}

/// Whether some column varies only in its last few digits. Centred and scaled, it looks like any other.
fn has_column_of_rounding_noise(gram: &Array2<f64>, scaling: &Scaling, total_weight: f64) -> bool {
    let squares = gram.diag().into_iter().skip(scaling.first_feature());
    squares
        .zip(scaling.offsets())
        .any(|(square, offset)| (square / total_weight).sqrt() < 1e-10 * offset.abs())
}
