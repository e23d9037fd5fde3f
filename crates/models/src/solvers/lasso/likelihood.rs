//! The lasso for classes, by the proximal Newton method.
//!
//! Each round replaces the cross-entropy by its quadratic at the current point, minimises that with the penalty, and
//! goes as far towards the answer as lowers the true cost.

use aula_base::{Features, Result};
use aula_numeric::simd::dot;

use super::hessian::{Hessian, LEAST_CURVATURE};
use super::path::{Loss, Path, steepest_slope};
use super::penalty::ElasticNet;
use super::quadratic::Quadratic;
use super::support::Support;
use crate::design::{Columns, Design, Moments, RowWeights};
use crate::equation::Equation;
use crate::hypotheses::logistic;
use crate::limits::check_scores;
use crate::solvers::labelled::LabelledRows;
use crate::solvers::likelihood::{cost_of, equations};
use crate::solvers::line_search::Iterate;
use crate::solvers::objective::Likelihood;
use crate::solvers::softmax_hessian::SoftmaxHessian;
use crate::solvers::solution::{Solution, Stopping, not_finite};

/// Up to this many coefficients on a tall design, each round stores the whole Hessian and solves with it exactly.
const LARGEST_WHOLE_HESSIAN: usize = 500;

pub(crate) struct LikelihoodProblem<'a> {
    rows: LabelledRows<'a>,
    /// The best point where every weight is 0.
    start: Iterate,
}

impl<'a> LikelihoodProblem<'a> {
    pub fn new(
        features: &Features,
        classes: &'a [u32],
        n_classes: usize,
        weights: RowWeights<'a>,
        has_intercept: bool,
    ) -> Result<Self> {
        check_scores(features.n_rows(), n_classes)?;
        let scaling = Moments::scaling(features, &weights, has_intercept);
        let rows = LabelledRows {
            design: Design::new(features, scaling).packed_if_small(),
            classes: classes.into(),
            n_classes,
            weights,
        };
        let start = {
            let loss = cross_entropy(&rows);
            Iterate::at(loss.constant_fit(), &*loss)
        };
        if !start.is_finite() {
            return Err(not_finite(features));
        }
        Ok(Self { rows, start })
    }

    /// The least L1 penalty that holds every weight at 0.
    pub fn steepest_slope(&self) -> f64 {
        steepest_slope(&self.start.gradient, self.rows.design.scaling())
    }

    /// One solution for each α.
    pub fn solve(
        &self,
        alphas: &[f64],
        l1_ratio: f64,
        stopping: Stopping,
    ) -> Result<Vec<Solution>> {
        let rows = &self.rows;
        let is_small = self.start.point.len() <= LARGEST_WHOLE_HESSIAN;
        let columns = if is_small {
            None
        } else {
            Some(Columns::of(&rows.design, &rows.weights)?)
        };
        let mut loss = LikelihoodLoss {
            rows,
            cross_entropy: cross_entropy(rows),
            columns,
            now: self.start.clone(),
        };
        let path = Path {
            scaling: rows.design.scaling(),
            unit: 1.0,
            l1_ratio,
            stopping,
        };
        path.solve(&mut loss, alphas)
    }
}

fn cross_entropy<'a>(rows: &'a LabelledRows<'a>) -> Box<dyn Likelihood + 'a> {
    cost_of(rows, vec![0.0; rows.design.width()])
}

struct LikelihoodLoss<'a> {
    rows: &'a LabelledRows<'a>,
    cross_entropy: Box<dyn Likelihood + 'a>,
    /// `None` where the whole Hessian is stored.
    columns: Option<Columns>,
    now: Iterate,
}

impl LikelihoodLoss<'_> {
    fn hessian(&self) -> Hessian<'_> {
        let rows = self.rows;
        if rows.n_classes > 2 {
            let hessian = SoftmaxHessian::at(rows, &self.now.point);
            return match &self.columns {
                Some(columns) => Hessian::Softmax(columns, hessian.probabilities),
                None => Hessian::Whole(hessian.whole()),
            };
        }
        let mut curvatures = rows.design.times(&self.now.point);
        for cell in &mut curvatures {
            let rarer = logistic(-cell.abs());
            *cell = (rarer * (1.0 - rarer)).max(LEAST_CURVATURE);
        }
        match &self.columns {
            Some(columns) => Hessian::Logistic(columns, curvatures),
            None => Hessian::Whole(rows.design.gram(|_, tile_rows, factors| {
                for (factor, row) in factors.iter_mut().zip(tile_rows) {
                    *factor = rows.weights.share_of(row) * curvatures[row];
                }
            })),
        }
    }

    /// Halves the move to `aim` until the cost falls enough (Armijo's rule). The whole move keeps the aim's zeros.
    fn move_towards(&mut self, mut aim: Vec<f64>, working: &[usize], penalty: &ElasticNet) {
        const MOST_TRIALS: usize = 60;
        let now = &self.now;
        for _ in 0..MOST_TRIALS {
            let change_of = |&at: &usize| penalty.change(at, now.point[at], aim[at]);
            let penalty_rise: f64 = working.iter().map(change_of).sum();
            let step: Vec<f64> = aim
                .iter()
                .zip(&now.point)
                .map(|(to, from)| to - from)
                .collect();
            let promised_rise = dot(&now.gradient, &step) + penalty_rise;

            let trial = Iterate::at(aim.clone(), &*self.cross_entropy);
            let rise = trial.cost - now.cost + penalty_rise;
            // A convex cost that still slopes down has fallen, even if rounding hides the fall.
            let has_fallen = rise <= 1e-4 * promised_rise + 64.0 * f64::EPSILON * now.cost
                || dot(&trial.gradient, &step) + penalty_rise < 0.0;
            if trial.is_finite() && has_fallen {
                self.now = trial;
                return;
            }
            for &at in working {
                aim[at] = 0.5 * (aim[at] + now.point[at]);
            }
        }
    }
}

impl Loss for LikelihoodLoss<'_> {
    fn now(&self) -> &Iterate {
        &self.now
    }

    fn improve(&mut self, working: &[usize], penalty: &ElasticNet, goal: f64) {
        let mut quadratic = Quadratic::new(&self.now, self.hessian());
        if self.columns.is_none() {
            Support::default().minimise(&mut quadratic, working, penalty);
        } else {
            quadratic.descend(working, penalty, goal);
        }
        self.move_towards(quadratic.point, working, penalty);
    }

    /// The cut slopes stand for probabilities that far from the model's towards the truth, and a divergence is convex.
    fn share_in_gap(&self, cut: f64) -> f64 {
        cut
    }

    /// Adding one number to every class's intercept changes no probability, so they are made to sum to 0.
    fn equations(&self) -> Vec<Equation> {
        let equations = equations(self.rows, &self.now.point);
        if equations.len() == 1 {
            return equations;
        }
        let mean = equations.iter().map(Equation::intercept).sum::<f64>() / equations.len() as f64;
        let centred =
            |one: &Equation| Equation::new(one.intercept() - mean, one.weights().to_vec());
        equations.iter().map(centred).collect()
    }
}
