//! Gradient descent on the scene's points, by the library's own solver, stopped at one step.

use aula::prelude::*;
use aula::workflow::families::Given;
use aula::{Error, FitReport, Result};

use super::picture::require_enough_points;
use super::recipes::{Fitted, Knob, Scaled};
use super::state::{State, Stepping};

/// For the hinge, the solver may halve the rate after this many steps, and the page's formula would no longer hold.
pub const MOST_STEPS: usize = 100;

#[rustfmt::skip]
pub const RATE: Knob = Knob::real("rate", 0.3, &[0.01, 0.03, 0.1, 0.3, 0.5, 0.9, 1.0, 1.1, 3.0, 10.0, 30.0, 100.0, 300.0]);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
    Squared,
    Logistic,
    Hinge,
}

/// How the descent has gone so far.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Start,
    Falling,
    Arrived,
    /// A recent step has failed to lower the cost.
    Overshooting,
    /// The cost is above its starting value.
    Diverging,
}

/// The intercept, then the weights.
pub type Theta = Vec<f64>;

pub struct Descent {
    pub loss: Loss,
    pub lambda: f64,
    pub rate: f64,
    /// The step that is shown.
    pub step: usize,
    /// Every step's point, those after `step` too.
    pub path: Vec<Theta>,
    pub costs: Vec<f64>,
    pub minimum: Theta,
    scaler: StandardScalerTransform,
    /// The standardised features.
    features: Features,
    /// The quantity, or −1 and 1 for the two classes.
    target: Vec<f64>,
}

impl Descent {
    /// `None` if the page does not ask for it.
    pub fn of(state: &State) -> Result<Option<Self>> {
        let (Some(Stepping { rate, step }), Some(loss)) =
            (state.stepping, state.model.summary().loss)
        else {
            return Ok(None);
        };
        require_enough_points(state)?;
        if let Some(complaint) = obstacle(state) {
            return Err(Error::InvalidData(state.words.say(complaint)));
        }
        let scene = &state.scene;
        let lambda = state.model.value_of("lambda").unwrap_or(0.0);
        let (scaler, features) = StandardScaler::new().fit_transform(&scene.regression()?)?;
        let solve = |descent| solve(state, loss, lambda, &features, descent);
        let minimum = solve(None)?.end;
        // A cost that overflows is an error, so a runaway descent is shown only as far as it stays finite.
        let steps = |count| {
            Some(
                GradientDescent::new(rate)
                    .iterations(count)
                    .tolerance(0.0)
                    .standardise(false),
            )
        };
        let run = solve(steps(MOST_STEPS)).or_else(|_| solve(steps(MOST_STEPS / 5)))?;
        let target = scene.points.iter().map(|point| match loss {
            Loss::Squared => point.y,
            Loss::Logistic | Loss::Hinge => 2.0 * point.class as f64 - 1.0,
        });
        Ok(Some(Self {
            loss,
            lambda,
            rate,
            step: step.min(run.path.len() - 1),
            path: run.path,
            costs: run.costs,
            minimum,
            scaler,
            target: target.collect(),
            features,
        }))
    }

    pub fn theta(&self) -> &[f64] {
        &self.path[self.step]
    }

    /// J(θ): the mean loss + λ‖w‖².
    pub fn cost_at(&self, theta: &[f64]) -> f64 {
        let weights = &theta[1..];
        let cells = self.features.values();
        let mut total = 0.0;
        for (row, &target) in self.target.iter().enumerate() {
            let mut score = theta[0];
            for (column, weight) in weights.iter().enumerate() {
                score += weight * cells[[row, column]];
            }
            total += match self.loss {
                Loss::Squared => losses::squared(target, score),
                Loss::Logistic => losses::logistic(target * score),
                Loss::Hinge => losses::hinge(target * score),
            };
        }
        let squared_norm: f64 = weights.iter().map(|weight| weight * weight).sum();
        total / self.target.len() as f64 + self.lambda * squared_norm
    }

    pub fn verdict(&self) -> Verdict {
        const RECENT_STEPS: usize = 10;
        let costs = &self.costs[..=self.step];
        let lowest = self.cost_at(&self.minimum);
        let slack = (costs[0] - lowest).abs() / 1000.0;
        if self.step == 0 {
            Verdict::Start
        } else if costs[self.step] > costs[0] + slack {
            Verdict::Diverging
        } else if costs[self.step] <= lowest + slack {
            Verdict::Arrived
        } else if costs
            .windows(2)
            .rev()
            .take(RECENT_STEPS)
            .any(|pair| pair[1] > pair[0] - slack * 1e-9)
        {
            Verdict::Overshooting
        } else {
            Verdict::Falling
        }
    }

    /// The classifier at the step that is shown.
    pub fn classifier(&self, data: &Dataset<Class>) -> Result<Scaled<Class>> {
        let classes = [0, 1].map(|class| data.classes()[class].as_str());
        let intercept = self.theta()[0];
        let weights = self.theta()[1..].to_vec();
        let fitted = if self.loss == Loss::Hinge {
            let model = LinearSvmModel::from_weights(intercept, weights, classes)?;
            let support = model.support_rows(&data.with_features(&self.features)?)?;
            Fitted::new(model, Some(support))
        } else {
            Fitted::new(
                LogisticModel::from_weights(intercept, weights, classes)?,
                None,
            )
        };
        Ok(Scaled::new(self.scaler.clone(), fitted))
    }

    /// The line at the step that is shown.
    pub fn regressor(&self) -> Result<Scaled<f64>> {
        let model = LinearModel::from_weights(self.theta()[0], self.theta()[1..].to_vec())?;
        Ok(Scaled::new(self.scaler.clone(), Fitted::new(model, None)))
    }
}

/// The message that says why this model has too many parameters for the descent to be drawn, if it has.
pub fn obstacle(state: &State) -> Option<&'static str> {
    if state.scene.classes.len() > 2 {
        Some("descent-needs-two-classes")
    } else if state
        .model
        .value_of("degree")
        .is_some_and(|degree| degree > 1.0)
    {
        Some("descent-needs-a-line")
    } else {
        None
    }
}

struct Run {
    end: Theta,
    path: Vec<Theta>,
    costs: Vec<f64>,
}

impl Run {
    fn new(end: &Equation, path: &[Equation], report: &FitReport) -> Self {
        let theta = |equation: &Equation| [&[equation.intercept()], equation.weights()].concat();
        Self {
            end: theta(end),
            path: path.iter().map(theta).collect(),
            costs: report.costs().to_vec(),
        }
    }
}

/// Fits by gradient descent, or with `None` by the learner's own fast solver.
fn solve(
    state: &State,
    loss: Loss,
    lambda: f64,
    features: &Features,
    descent: Option<GradientDescent>,
) -> Result<Run> {
    let scene = &state.scene;
    Ok(match loss {
        Loss::Squared => {
            let learner = Ridge::new().lambda(lambda);
            let learner = learner.given(descent, Ridge::gradient_descent);
            let model = learner.fit(&scene.regression()?.with_features(features)?)?;
            Run::new(model.equation(), model.path(), model.report())
        }
        Loss::Logistic => {
            let learner = LogisticRegression::new().lambda(lambda);
            let learner = learner.given(descent, LogisticRegression::gradient_descent);
            let model = learner.fit(&scene.classification()?.with_features(features)?)?;
            Run::new(model.equations()[0].1, model.path(), model.report())
        }
        Loss::Hinge => {
            let learner = LinearSvm::new().lambda(lambda);
            let learner = learner.given(descent, LinearSvm::gradient_descent);
            let model = learner.fit(&scene.classification()?.with_features(features)?)?;
            Run::new(model.equations()[0].1, model.path(), model.report())
        }
    })
}
