//! What every stage knows. It holds no rows.

use super::Study;
use super::problem::Problem;
use super::progress::Tracker;

pub(super) struct Context<'a, P: Problem> {
    pub study: &'a Study,
    pub problem: &'a P,
    tracker: &'a Tracker<'a>,
    /// The share of the whole study's work that is done in this context.
    share: f64,
    /// The name of the larger step that these stages are part of, which is then shown in their place.
    step: Option<&'static str>,
}

impl<'a, P: Problem> Context<'a, P> {
    pub fn new(study: &'a Study, problem: &'a P, tracker: &'a Tracker<'a>) -> Self {
        Self {
            study,
            problem,
            tracker,
            share: 1.0,
            step: None,
        }
    }

    /// The context of a step that is `share` of this one's work.
    pub fn part(&self, share: f64) -> Self {
        Self {
            share: self.share * share,
            ..*self
        }
    }

    /// The same context, reporting all its stages as `step`.
    pub fn within(self, step: &'static str) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    /// Reports `stage`, once a further `share` of this context's work is done.
    pub fn advance(&self, share: f64, stage: &str) {
        self.tracker
            .advance(self.share * share, self.step.unwrap_or(stage));
    }
}
