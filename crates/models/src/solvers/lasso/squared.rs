//! The lasso for a quantity. Its loss, half the mean squared error, is a quadratic already.

use aula_base::{Features, Result};
use aula_numeric::simd::dot;
use rayon::prelude::*;

use super::hessian::Hessian;
use super::path::{Loss, Path, steepest_slope};
use super::penalty::ElasticNet;
use super::quadratic::Quadratic;
use super::support::Support;
use crate::design::{Columns, Design, Moments, RowWeights};
use crate::equation::Equation;
use crate::solvers::line_search::Iterate;
use crate::solvers::solution::{Solution, Stopping, not_finite};
use crate::solvers::target::CentredTarget;

/// Up to this many columns of a tall design, the Gram matrix is made once and the rows are not read again.
const WIDEST_GRAM: usize = 2_500;

pub(crate) struct SquaredProblem<'a> {
    design: Design,
    weights: RowWeights<'a>,
    target: CentredTarget,
    /// Where every weight is 0.
    start: Iterate,
}

impl<'a> SquaredProblem<'a> {
    pub fn new(
        features: &Features,
        target: &[f64],
        weights: RowWeights<'a>,
        has_intercept: bool,
    ) -> Result<Self> {
        let design = Design::new(
            features,
            Moments::scaling(features, &weights, has_intercept),
        );
        let target = CentredTarget::new(target, &weights, has_intercept);
        let products = target.mean_product(&design, &weights);
        let start = Iterate {
            point: vec![0.0; design.width()],
            cost: 0.5 * weights.mean_of(target.values.iter().map(|y| y * y)),
            gradient: products.iter().map(|product| -product).collect(),
        };
        if !start.is_finite() {
            return Err(not_finite(features));
        }
        Ok(Self {
            design,
            weights,
            target,
            start,
        })
    }

    /// The least L1 penalty that holds every weight at 0.
    pub fn steepest_slope(&self) -> f64 {
        steepest_slope(&self.start.gradient, self.design.scaling()) * self.target.unit
    }

    /// One solution for each α.
    pub fn solve(
        &self,
        alphas: &[f64],
        l1_ratio: f64,
        stopping: Stopping,
    ) -> Result<Vec<Solution>> {
        let design = &self.design;
        let has_gram = design.width() <= design.n_rows().min(WIDEST_GRAM) && !design.is_wide();
        let columns;
        let hessian = if has_gram {
            Hessian::Whole(design.weighted_gram(&self.weights) / self.weights.total())
        } else {
            columns = Columns::of(design, &self.weights)?;
            Hessian::Squared(&columns)
        };
        let mut loss = SquaredLoss {
            problem: self,
            quadratic: Quadratic::new(&self.start, hessian),
            now: self.start.clone(),
            support: Support::default(),
            is_pure_lasso: l1_ratio == 1.0,
        };
        let path = Path {
            scaling: design.scaling(),
            unit: self.target.unit,
            l1_ratio,
            stopping,
        };
        path.solve(&mut loss, alphas)
    }
}

struct SquaredLoss<'a> {
    problem: &'a SquaredProblem<'a>,
    quadratic: Quadratic<'a>,
    now: Iterate,
    support: Support,
    /// With no L2 penalty, one factor serves the whole path.
    is_pure_lasso: bool,
}

impl SquaredLoss<'_> {
    /// The largest working set for which a factor costs less than the sweeps that it saves.
    fn most_factored(&self) -> usize {
        if self.is_pure_lasso && !self.problem.design.is_wide() {
            WIDEST_GRAM
        } else {
            400
        }
    }
}

impl Loss for SquaredLoss<'_> {
    fn now(&self) -> &Iterate {
        &self.now
    }

    fn improve(&mut self, working: &[usize], penalty: &ElasticNet, goal: f64) {
        if !self.is_pure_lasso {
            self.support = Support::default();
        }
        if working.len() <= self.most_factored() {
            self.support.minimise(&mut self.quadratic, working, penalty);
        } else {
            self.quadratic.descend(working, penalty, goal);
        }

        let start = &self.problem.start;
        let now = &mut self.now;
        let slopes = now.gradient.par_iter_mut().enumerate().with_min_len(1_024);
        slopes.for_each(|(at, slope)| *slope = self.quadratic.slope(at));
        now.point.clone_from(&self.quadratic.point);
        let rise = 0.5 * (dot(&start.gradient, &now.point) + dot(&now.gradient, &now.point));
        now.cost = (start.cost + rise).max(0.0);
    }

    fn share_in_gap(&self, cut: f64) -> f64 {
        cut * cut
    }

    fn equations(&self) -> Vec<Equation> {
        let equation = self.problem.design.scaling().equation(&self.now.point);
        vec![self.problem.target.restore(&equation)]
    }
}
