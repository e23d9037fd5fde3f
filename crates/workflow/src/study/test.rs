//! The sixth stage: scoring the held-out rows, once.

use aula_base::{Dataset, Finding, Model, Predictions, Result, Target};
use aula_eval::{Breakdown, Intervals, Scorecard};

use super::context::Context;
use super::levels::Levels;
use super::problem::Problem;
use super::refit::Refitted;
use super::signal::Signal;
use super::{Details, WorstRow};

pub(super) struct Tested<T: Target> {
    pub predictions: Predictions<T>,
    pub of_baseline: Predictions<T>,
    pub scores: Scorecard,
    pub baseline: Scorecard,
    pub details: Details,
    pub by: Option<Breakdown>,
    pub worst_rows: Vec<WorstRow>,
    pub findings: Vec<Finding>,
    /// How closely the predictions follow the truth.
    pub signal: Signal,
}

pub(super) fn test<P: Problem>(
    context: &Context<P>,
    refitted: &Refitted<P::Target>,
    rows: &Dataset<P::Target>,
    levels: Option<&Levels>,
) -> Result<Tested<P::Target>> {
    const STAGE: &str = "scoring the test rows";

    let problem = context.problem;
    context.advance(0.0, STAGE);
    let intervals = intervals(context.study.seed, rows);
    let predictions = refitted.model.predictions(rows.features())?;
    let of_baseline = refitted.baseline.predictions(rows.features())?;
    let scores = scorecard(problem, &intervals, rows, &predictions)?;
    let breakdown = |levels: &Levels| {
        let judge = context.study.metric.is_some().then(|| problem.metric());
        let positive = problem.positive();
        intervals.breakdown(
            rows,
            &predictions,
            positive,
            &levels.column,
            &levels.of(rows),
            judge,
        )
    };
    let by = levels.map(breakdown).transpose()?;

    let mut findings = scores.findings.clone();
    findings.extend(problem.outlying_errors(rows, &predictions));
    findings.extend(by.iter().flat_map(|by| by.findings.clone()));
    let tested = Tested {
        scores,
        baseline: scorecard(problem, &intervals, rows, &of_baseline)?,
        details: problem.details(rows, &predictions, refitted.threshold.clone(), &intervals)?,
        by,
        worst_rows: problem.worst_rows(rows, &predictions)?,
        findings,
        signal: problem.signal(rows, &predictions)?,
        predictions,
        of_baseline,
    };
    context.advance(1.0, STAGE);
    Ok(tested)
}

pub(super) fn intervals<T: Target>(seed: u32, rows: &Dataset<T>) -> Intervals {
    Intervals::new().seed(seed).groups(rows.groups())
}

/// The usual metrics, and the study's own if it is not among them.
pub(super) fn scorecard<P: Problem>(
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
