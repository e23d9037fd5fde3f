//! The sixth stage: scoring the held-out rows, once.

use aula_base::{Dataset, Model, Predictions, Result, Target};
use aula_eval::{Intervals, Scorecard};

use super::context::Context;
use super::problem::Problem;
use super::refit::Refitted;
use super::signal::Signal;
use super::{Details, WorstRow};

pub(super) struct Tested {
    pub scores: Scorecard,
    pub baseline: Scorecard,
    pub details: Details,
    pub worst_rows: Vec<WorstRow>,
    /// How closely the predictions follow the truth.
    pub signal: Signal,
}

pub(super) fn test<P: Problem>(
    context: &Context<P>,
    refitted: &Refitted<P::Target>,
    rows: &Dataset<P::Target>,
) -> Result<Tested> {
    const STAGE: &str = "scoring the test rows";

    let problem = context.problem;
    context.advance(0.0, STAGE);
    let intervals = intervals(context.study.seed, rows);
    let predictions = refitted.model.predictions(rows.features())?;
    let of_baseline = refitted.baseline.predictions(rows.features())?;
    let tested = Tested {
        scores: scorecard(problem, &intervals, rows, &predictions)?,
        baseline: scorecard(problem, &intervals, rows, &of_baseline)?,
        details: problem.details(rows, &predictions, refitted.threshold.clone(), &intervals)?,
        worst_rows: problem.worst_rows(rows, &predictions)?,
        signal: problem.signal(rows, &predictions)?,
    };
    context.advance(1.0, STAGE);
    Ok(tested)
}

pub(super) fn intervals<T: Target>(seed: u32, rows: &Dataset<T>) -> Intervals {
    Intervals::new().seed(seed).groups(rows.groups())
}

/// The usual metrics, and the study's own if it is not among them.
fn scorecard<P: Problem>(
    problem: &P,
    intervals: &Intervals,
    rows: &Dataset<P::Target>,
    predictions: &Predictions<P::Target>,
) -> Result<Scorecard> {
    let metric = problem.metric();
    let mut card = intervals.scorecard(rows, predictions, problem.positive())?;
    if card.get(metric.name()).is_none() {
        card.push(metric, intervals.estimate(rows, predictions, metric)?);
    }
    Ok(card)
}
