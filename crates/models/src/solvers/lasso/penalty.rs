//! The elastic net's penalty, Σ l1·|θ| + ½·l2·θ², and what it asks of a minimum.

use crate::design::Scaling;
use crate::solvers::line_search::Iterate;

/// Two strengths for each coefficient of a design. Both are 0 for an intercept.
pub(super) struct ElasticNet {
    pub l1: Vec<f64>,
    pub l2: Vec<f64>,
}

impl ElasticNet {
    /// The penalty `of_sizes`·‖w‖₁ + ½·`of_squares`·‖w‖² in the columns' own units, for `length` coefficients.
    pub fn new(scaling: &Scaling, of_sizes: f64, of_squares: f64, length: usize) -> Self {
        // A penalty this large holds its weight at 0 already, and a larger one could overflow.
        const LARGEST: f64 = 1e200;
        let mut l1 = vec![0.0; scaling.first_feature()];
        l1.extend(
            scaling
                .factors()
                .iter()
                .map(|factor| (of_sizes * factor).min(LARGEST)),
        );
        let n_equations = length / scaling.width();
        Self {
            l1: l1.repeat(n_equations),
            l2: scaling.penalties(of_squares).repeat(n_equations),
        }
    }

    pub fn cost(&self, point: &[f64]) -> f64 {
        let terms = point.iter().enumerate().filter(|(_, value)| **value != 0.0);
        terms.map(|(at, &value)| self.change(at, 0.0, value)).sum()
    }

    /// How much one coefficient's penalty rises when it moves.
    pub fn change(&self, at: usize, from: f64, to: f64) -> f64 {
        self.l1[at] * (to.abs() - from.abs()) + 0.5 * self.l2[at] * (to - from) * (to + from)
    }

    /// Whether a coefficient sits on the corner that an L1 penalty has at 0.
    #[inline]
    pub fn holds_at_zero(&self, at: usize, value: f64) -> bool {
        value == 0.0 && self.l1[at] > 0.0
    }

    /// The slope of the whole cost for a coefficient that is off the corner, given that of the loss.
    #[inline]
    pub fn total_slope(&self, at: usize, value: f64, slope: f64) -> f64 {
        slope + self.l2[at] * value + self.l1[at].copysign(value)
    }

    /// How steeply the cost falls if this coefficient moves. It is below 0 for one that the corner holds firmly.
    #[inline]
    pub fn violation(&self, at: usize, value: f64, slope: f64) -> f64 {
        if value == 0.0 {
            slope.abs() - self.l1[at]
        } else {
            self.total_slope(at, value, slope).abs()
        }
    }

    /// The best value of one coefficient, where the loss has this slope and curvature: soft thresholding.
    #[inline]
    pub fn best_value(&self, at: usize, value: f64, slope: f64, curvature: f64) -> f64 {
        let pull = curvature * value - slope;
        let excess = pull.abs() - self.l1[at];
        if excess <= 0.0 {
            return 0.0;
        }
        let best = excess.copysign(pull) / (curvature + self.l2[at]);
        if best.is_finite() { best } else { value }
    }

    /// A bound on how far the cost is above its minimum.
    ///
    /// The rows' slopes solve the dual problem once they are cut so far that no coefficient's slope exceeds its L1
    /// penalty. The L2 penalty counts as part of the loss.
    pub fn duality_gap(&self, now: &Iterate, share_in_gap: impl Fn(f64) -> f64) -> f64 {
        let rounding = rounding_of_slopes(&now.point);
        let slope_of = |at: usize| now.gradient[at] + self.l2[at] * now.point[at];
        let mut kept: f64 = 1.0;
        for (at, &l1) in self.l1.iter().enumerate() {
            let steepness = slope_of(at).abs() - rounding;
            if l1 > 0.0 && steepness * kept > l1 {
                kept = l1 / steepness;
            }
        }

        let mut smooth_cost = now.cost;
        let mut gap = 0.0;
        for (at, &value) in now.point.iter().enumerate() {
            if self.holds_at_zero(at, value) {
                continue;
            }
            smooth_cost += 0.5 * self.l2[at] * value * value;
            gap += if self.l1[at] > 0.0 {
                ((self.l1[at] - rounding) * value.abs() + kept * slope_of(at) * value).max(0.0)
            } else {
                // No cut brings this slope to 0. It adds what a move as long as the coefficient could gain.
                (slope_of(at).abs() - rounding).max(0.0) * (1.0 + value.abs())
            };
        }
        gap + share_in_gap(1.0 - kept) * smooth_cost
    }
}

/// A slope this small may be rounding alone. The design's columns and the target are about 1 in size.
pub(super) fn rounding_of_slopes(point: &[f64]) -> f64 {
    let largest = point.iter().map(|value| value.abs()).fold(0.0, f64::max);
    8.0 * f64::EPSILON * (1.0 + largest)
}
