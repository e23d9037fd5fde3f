//! What the two support vector regressions share: a tube of half-width ε around the fit, in which errors cost nothing.
//!
//! Dividing the target, C and ε by one number divides the fit by it too. So the solvers see a target with mean 0 and
//! standard deviation 1, whatever its size.

use aula_base::wording::brief;
use aula_base::{Dataset, Finding, FindingCode, Model, Result, check};

use crate::design::RowWeights;
use crate::units::unit_of;

/// Further than this factor from 1, C is as good as 0 or infinite.
const COST_RANGE: f64 = 1e100;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tube {
    pub epsilon: f64,
    /// Whether C and ε are given in standard deviations of the target.
    pub scales_target: bool,
}

/// A problem in the units of the standardised target.
pub(crate) struct Standardised {
    pub targets: Vec<f64>,
    pub c: f64,
    pub epsilon: f64,
    /// The target's mean.
    pub centre: f64,
    /// The target's standard deviation, or 1 if it is constant.
    pub spread: f64,
    /// A constant that lies within ε of every target, and so is the best fit, if there is one.
    pub constant_fit: Option<f64>,
    scales_target: bool,
}

impl Tube {
    /// scikit-learn's default.
    pub const USUAL: Self = Self {
        epsilon: 0.1,
        scales_target: false,
    };

    pub fn standardise(
        self,
        c: f64,
        targets: &[f64],
        weights: &RowWeights<'_>,
    ) -> Result<Standardised> {
        check::non_negative("epsilon", self.epsilon)?;
        let (centre, deviation) = mean_and_deviation(targets, weights);
        let spread = if deviation > 0.0 { deviation } else { 1.0 };
        let targets: Vec<f64> = targets
            .iter()
            .map(|target| (target - centre) / spread)
            .collect();
        check::finite("the target, less its mean,", &targets)?;

        let with_weight = (0..targets.len()).filter(|&row| weights.of_row(row) > 0.0);
        let values = with_weight.map(|row| targets[row]);
        let lowest = values.clone().fold(0.0, f64::min);
        let highest = values.fold(0.0, f64::max);
        let unit = if self.scales_target { 1.0 } else { spread };
        // A wider tube changes nothing, and would swamp the targets' digits.
        let epsilon = (self.epsilon / unit).min(highest - lowest);
        Ok(Standardised {
            targets,
            c: (c / unit).clamp(1.0 / COST_RANGE, COST_RANGE),
            epsilon,
            centre,
            spread,
            constant_fit: (2.0 * epsilon >= highest - lowest).then_some(lowest.midpoint(highest)),
            scales_target: self.scales_target,
        })
    }
}

impl Standardised {
    /// A finding if the model is nearly constant because C or ε does not suit the target's units.
    pub fn check_units(
        &self,
        learner: &str,
        model: &impl Model<Target = f64>,
        data: &Dataset<f64>,
    ) -> Result<Option<Finding>> {
        const SMALL_C: f64 = 0.1;
        const SMALL_SHARE_OF_SPREAD: f64 = 0.25;
        if self.scales_target {
            return Ok(None);
        }
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let is_flat = || -> Result<bool> {
            let fitted = model.predict(data)?.to_vec();
            let (_, deviation) = mean_and_deviation(&fitted, &weights);
            Ok(deviation < SMALL_SHARE_OF_SPREAD * self.spread)
        };
        let cause_and_remedy = if self.constant_fit.is_some() && self.epsilon > 0.0 {
            format!("ε is so wide that it holds every row; lower `{learner}::epsilon`")
        } else if self.constant_fit.is_none() && self.c < SMALL_C && is_flat()? {
            format!("C is small; raise `{learner}::c`")
        } else {
            return Ok(None);
        };
        let message = format!(
            "the predictions hardly vary: beside the target's standard deviation of {}, {cause_and_remedy}, or measure \
             C and ε in standard deviations with `{learner}::scale_target(true)`",
            brief(self.spread),
        );
        Ok(Some(Finding::new(FindingCode::HighBias, message)))
    }
}

/// The weighted mean and standard deviation, at any magnitude. A constant has a deviation of exactly 0.
fn mean_and_deviation(values: &[f64], weights: &RowWeights<'_>) -> (f64, f64) {
    let unit = unit_of(values.iter().copied());
    let first = (0..values.len()).find(|&row| weights.of_row(row) > 0.0);
    let origin = first.map_or(0.0, |row| values[row] / unit);
    let offsets = values.iter().map(|value| value / unit - origin);
    let mean = weights.mean_of(offsets.clone());
    let variance = weights.mean_of(offsets.map(|offset| (offset - mean).powi(2)));
    (unit * (origin + mean), unit * variance.sqrt())
}

/// The setters of a learner that has the field `tube`.
macro_rules! tube_setters {
    () => {
        /// Sets ε, the largest error that costs nothing. The default is 0.1.
        pub fn epsilon(mut self, epsilon: f64) -> Self {
            self.tube.epsilon = epsilon;
            self
        }

        /// Whether C and ε are measured in standard deviations of the training target, so that one setting suits a
        /// target in any units. By default they are in the target's own units. Predictions are in those either way.
        pub fn scale_target(mut self, scales_target: bool) -> Self {
            self.tube.scales_target = scales_target;
            self
        }
    };
}
pub(crate) use tube_setters;
