//! Minimises Σ weight · (y − b − w·x)² + α‖w‖², by the normal equations with iterative refinement.
//!
//! One pass gives the Gram matrix, which serves every α. Where the columns are nearly dependent, further passes compute
//! the residuals in twice the usual precision and correct the solution.

use std::cell::OnceCell;

use aula_base::{Features, FitReport, Result};
use aula_numeric::simd::{Buffer, Compensated, GramSum, ResidualSums, add_scaled};
use ndarray::Array2;

use super::{Factor, Solution, not_finite};
use crate::Equation;
use crate::design::{Design, RowWeights, Scaling, TILE_ROWS, add_up};

/// Below this sensitivity the first solution has about 12 correct digits.
const ACCURATE_AT_ONCE: f64 = 1e3;
/// Below this one the Gram matrix is accurate enough to refine with, and no column is dependent.
pub(super) const GRAM_SUFFICES: f64 = 1e9;
/// An unpenalised fit to fewer cells than this is always refined, since that costs next to nothing.
const FEW_CELLS: usize = 20_000;
const MOST_REFINEMENTS: usize = 10;

/// One solution for each α.
pub(crate) fn least_squares(
    features: &Features,
    target: &[f64],
    weights: &RowWeights<'_>,
    has_intercept: bool,
    alphas: &[f64],
) -> Result<Vec<Solution>> {
    let design = Design::new(
        features,
        Scaling::from_sample(features.values(), weights, has_intercept),
    );
    let scaling = design.scaling();
    let target_centre = if has_intercept {
        target[weights.spread_sample(target.len(), 1)[0]]
    } else {
        0.0
    };
    let (gram, right_side) = normal_equations(&design, target, target_centre, weights);
    if !gram.iter().chain(&right_side).all(|cell| cell.is_finite()) {
        return Err(not_finite(features));
    }

    let triangle = OnceCell::new();
    let solve = |&alpha: &f64| {
        let penalties = scaling.penalties(alpha);
        let factor = Factor::from_gram(&gram, &penalties, GRAM_SUFFICES)
            .filter(|_| {
                alpha > 0.0 || !has_column_of_rounding_noise(&gram, scaling, weights.total())
            })
            .unwrap_or_else(|| {
                let triangle = triangle.get_or_init(|| Factor::triangle(&design, weights));
                Factor::from_triangle(triangle, &penalties, scaling, weights.total())
            });
        let mut coefficients = factor.solve(&right_side);
        coefficients[0] += target_centre;
        let mut equation = scaling.equation(&coefficients);
        if factor.sensitivity() > ACCURATE_AT_ONCE
            || (alpha == 0.0 && features.values().len() < FEW_CELLS)
        {
            let problem = Refinement {
                features,
                target,
                weights,
                scaling,
                penalties: &penalties,
                factor: &factor,
            };
            equation = problem.refine(equation);
            if factor.kept().len() < design.width() {
                let mut coefficients = scaling.coefficients(&equation);
                factor.shorten(&mut coefficients, scaling);
                equation = problem.refine(scaling.equation(&coefficients));
            }
        }
        let report =
            FitReport::new().with_findings(factor.collinearity(features.schema(), scaling));
        Solution {
            equations: vec![equation],
            report,
        }
    };
    Ok(alphas.iter().map(solve).collect())
}

/// XᵀWX and XᵀW(y − centre), in one pass.
fn normal_equations(
    design: &Design,
    target: &[f64],
    centre: f64,
    weights: &RowWeights<'_>,
) -> (Array2<f64>, Vec<f64>) {
    let parts = design.sweep_squares(
        || (GramSum::new(design.width()), Buffer::zeros(design.stride())),
        |(gram, sums), tile, rows| {
            let weights = weights.of_tile(rows.clone());
            let factors = &mut [0.0; TILE_ROWS][..rows.len()];
            for ((factor, value), weight) in factors.iter_mut().zip(&target[rows]).zip(weights) {
                *factor = weight * (value - centre);
            }
            tile.accumulate(factors, sums);
            gram.add(tile, weights);
        },
    );
    let (grams, sums): (Vec<GramSum>, Vec<Buffer>) = parts.into_iter().unzip();
    (GramSum::total(grams), add_up(&sums, design.width()))
}

/// Whether some column varies only in its last few digits. Centred and scaled, it looks like any other.
fn has_column_of_rounding_noise(gram: &Array2<f64>, scaling: &Scaling, total_weight: f64) -> bool {
    let squares = gram.diag().into_iter().skip(scaling.first_feature());
    let levels = scaling
        .centres()
        .iter()
        .zip(scaling.factors())
        .map(|(centre, factor)| (centre * factor).abs());
    squares
        .zip(levels)
        .any(|(square, level)| (square / total_weight).sqrt() < 1e-10 * level)
}

struct Refinement<'a> {
    features: &'a Features,
    target: &'a [f64],
    weights: &'a RowWeights<'a>,
    scaling: &'a Scaling,
    penalties: &'a [f64],
    factor: &'a Factor,
}

impl Refinement<'_> {
    fn refine(&self, mut equation: Equation) -> Equation {
        let largest = |values: &[f64]| {
            values
                .iter()
                .fold(0.0, |largest: f64, value| largest.max(value.abs()))
        };
        let mut last_step = f64::INFINITY;
        for round in 0..MOST_REFINEMENTS {
            let step = self.factor.solve(&self.downhill(&equation));
            if !step.iter().all(|value| value.is_finite()) {
                break;
            }
            let change = self.scaling.equation(&step);
            let mut weights = equation.weights().to_vec();
            add_scaled(&mut weights, 1.0, change.weights());
            equation = Equation::new(equation.intercept() + change.intercept(), weights);

            // Each step gains the digits that the factor has, so this one's size bounds the error left.
            let share_left = (1e2 * f64::EPSILON * self.factor.sensitivity()).min(0.1);
            let size = largest(&step);
            if size * share_left <= f64::EPSILON * largest(&self.scaling.coefficients(&equation))
                || (round > 2 && size > last_step / 2.0)
            {
                break;
            }
            last_step = size;
        }
        equation
    }

    /// XᵀW(y − Xθ) − pθ. The sums use the uncentred cells, since centring would round them.
    fn downhill(&self, equation: &Equation) -> Vec<f64> {
        let (factors, first_feature) = (self.scaling.factors(), self.scaling.first_feature());
        let uncentred = Scaling::new(
            vec![0.0; factors.len()],
            factors.to_vec(),
            self.scaling.has_intercept(),
        );
        let design = Design::new(self.features, uncentred);
        let coefficients = design.padded(&design.scaling().coefficients(equation));
        let parts = design.sweep(
            || ResidualSums::new(design.stride()),
            |sums, tile, rows| {
                sums.add(
                    tile,
                    &coefficients,
                    &self.target[rows.clone()],
                    self.weights.of_tile(rows),
                )
            },
        );
        let sum_of = |column: usize| {
            parts.iter().fold(Compensated::default(), |sum, part| {
                sum.plus(part.column(column))
            })
        };
        let residual_sum = sum_of(0);
        let slope = |column: usize| match column.checked_sub(first_feature) {
            None => residual_sum.value(),
            Some(feature) => {
                let centring =
                    residual_sum.times(-self.scaling.centres()[feature] * factors[feature]);
                sum_of(column).plus(centring).value()
                    - self.penalties[column] * coefficients[column]
            }
        };
        (0..design.width()).map(slope).collect()
    }
}
