//! Iterative refinement: corrects a least-squares solution from residuals computed in twice the usual precision.

use aula_base::Features;
use aula_numeric::simd::{Compensated, ResidualSums, add_scaled};

use super::factor::Factor;
use crate::design::{Design, RowWeights, Scaling};
use crate::equation::Equation;

const MOST_REFINEMENTS: usize = 10;

pub(super) struct Refinement<'a> {
    pub features: &'a Features,
    pub target: &'a [f64],
    pub weights: &'a RowWeights<'a>,
    pub scaling: &'a Scaling,
    pub penalties: &'a [f64],
    pub factor: &'a Factor,
}

impl Refinement<'_> {
    /// Refines a solution. If many fit equally well, the result is the one with the shortest weights.
    pub fn shortest_solution(&self, rough: Equation) -> Equation {
        let refined = self.refine(rough);
        if self.factor.kept().len() == self.scaling.width() {
            return refined;
        }
        let mut coefficients = self.scaling.coefficients(&refined);
        self.factor.shorten(&mut coefficients, self.scaling);
        self.refine(self.scaling.equation(&coefficients))
    }

    fn refine(&self, mut equation: Equation) -> Equation {
        let mut last_step = f64::INFINITY;
        for round in 0..MOST_REFINEMENTS {
            let step = self.factor.solve(&self.residual(&equation));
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
            let rounding = f64::EPSILON * largest(&self.scaling.coefficients(&equation));
            let has_stalled = round > 2 && size > last_step / 2.0;
            if size * share_left <= rounding || has_stalled {
                break;
            }
            last_step = size;
        }
        equation
    }

    /// XᵀW(y − Xθ) − pθ. The sums use the uncentred cells, since centring would round them.
    fn residual(&self, equation: &Equation) -> Vec<f64> {
        let factors = self.scaling.factors();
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
        let slope = |column: usize| match column.checked_sub(self.scaling.first_feature()) {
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

fn largest(values: &[f64]) -> f64 {
    values.iter().map(|value| value.abs()).fold(0.0, f64::max)
}
