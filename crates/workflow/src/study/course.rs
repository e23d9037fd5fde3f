//! A study's steps, in order.

use aula_base::{Dataset, Finding, FindingCode, Learner, Model, Predictions, Result, Target};
use aula_eval::{Fold, Intervals, OutOfFold, Winner};

use super::audit::{self, ColumnStrength};
use super::contest::{Contest, Standings};
use super::explain::{MOST_COLUMNS_SHUFFLED, validation_curve};
use super::problem::Problem;
use super::progress::Tracker;
use super::signal::{Signal, rewards_guessing};
use super::split::{Rows, Split, without_columns};
use super::{Design, Family, Study, StudyResult, WithoutLeak, verdict};
use crate::SavedModel;

pub(super) fn run<P: Problem>(
    study: &Study,
    rows: Rows<P::Target>,
    problem_of: impl Fn(&Study, &Dataset<P::Target>) -> Result<P>,
) -> Result<StudyResult> {
    let tracker = Tracker::new(study.listener.as_ref());
    tracker.advance(0.0, "checking the data");
    let split = Split::new(study, rows)?;
    let problem = problem_of(study, &split.train)?;
    let strengths = audit::column_strengths(&split.train, study.seed);
    let mut leaks: Vec<(usize, String)> = strengths
        .iter()
        .enumerate()
        .filter_map(|(column, strength)| Some((column, strength.leak.clone()?)))
        .collect();
    // A subject's name gives its rows' target away, and has a finding of its own.
    let subjects = split
        .findings
        .iter()
        .find(|finding| finding.code == FindingCode::UngroupedRows);
    let names = split.train.schema().names();
    leaks.retain(|(column, _)| subjects.is_none_or(|finding| finding.columns != [names[*column]]));
    tracker.advance(0.05, "checking the data");

    let contest = Contest::new(study, &problem, split.train.clone())?;
    let contest_share = if leaks.is_empty() { 0.7 } else { 0.35 };
    let standings = contest.run(&tracker, contest_share)?;
    let mut result = test_and_explain(&contest, &standings, &split, &strengths, &tracker)?;

    if leaks.is_empty() {
        leaks = terms_of_a_formula(&contest, &standings, &result)?;
    }
    if !leaks.is_empty() {
        let columns: Vec<usize> = leaks.iter().map(|(column, _)| *column).collect();
        let without = without_leak(
            &contest,
            &split.test,
            &columns,
            &tracker,
            0.7 - contest_share,
        )?;
        result.findings.push(verdict::leak(
            &without.columns,
            leaks.iter().map(|(_, evidence)| evidence.as_str()),
        ));
        result.without_leak = Some(without);
    }
    verdict::conclude(&mut result);
    tracker.advance(1.0, "done");
    Ok(result)
}

/// Refits the chosen model, scores the test rows, and gathers everything but the leaks and the verdict.
fn test_and_explain<P: Problem>(
    contest: &Contest<P>,
    standings: &Standings<P::Target>,
    split: &Split<P::Target>,
    strengths: &[ColumnStrength],
    tracker: &Tracker,
) -> Result<StudyResult> {
    let (problem, winner, test) = (contest.problem, standings.winner(), &split.test);
    tracker.advance(0.0, &format!("refitting the {}", winner.family));
    let (model, threshold) = contest.refit(winner)?;

    tracker.advance(0.05, "scoring the test rows");
    let intervals = intervals(contest.study, test);
    let predictions = model.predictions(test.features())?;
    let of_baseline = standings.trials[0]
        .setting()
        .contender
        .fit(&contest.train)?
        .predictions(test.features())?;
    let scorecard = intervals.scorecard(test, &predictions, problem.positive())?;
    let baseline = intervals.scorecard(test, &of_baseline, problem.positive())?;
    let details = problem.details(test, &predictions, threshold, &intervals)?;

    tracker.advance(0.05, "drawing the learning curve");
    let mut notes = [contest.notes.clone(), contest.sampling_notes(standings)].concat();
    let learning_curve = contest.learning_curve(winner, tracker, 0.1)?;
    let diagnosis = contest.diagnose(standings, &learning_curve, tracker, &mut notes);

    tracker.advance(0.0, "weighing the columns");
    let importances = contest.importances(&model, winner.family, test, strengths)?;
    if !importances.is_empty() && test.n_columns() > MOST_COLUMNS_SHUFFLED {
        notes.push(format!("Importance was measured for the {MOST_COLUMNS_SHUFFLED} columns that predict best alone."));
    }
    let mut result = StudyResult {
        task: problem.task(),
        target: None,
        design: design(contest, split, notes),
        verdict: Vec::new(),
        next_steps: Vec::new(),
        findings: [
            split.findings.clone(),
            problem.findings(&split.targets),
            scorecard.findings.clone(),
        ]
        .concat(),
        chosen: winner.family,
        candidates: contest.candidates(standings)?,
        skipped: standings.skipped.clone(),
        test: scorecard,
        baseline,
        without_leak: None,
        details,
        learning_curve: Some(learning_curve),
        diagnosis,
        validation_curve: validation_curve(standings),
        coefficients: model.coefficients(),
        importances,
        worst_rows: problem.worst_rows(test, &predictions)?,
        model: SavedModel::new(&model),
    };
    result
        .findings
        .extend(audit::collinear(contest.train.features()));
    let of_folds = winner.setting().validation.findings();
    let of_fit = model
        .report()
        .findings()
        .iter()
        .filter(|finding| finding.code == FindingCode::NotConverged);
    result
        .findings
        .extend(of_folds.iter().chain(of_fit).cloned());
    let has_gain = beats_baseline(contest, standings, &result, test, &predictions)?;
    result
        .findings
        .extend(model_findings(&result, has_gain, winner.grid_edge()));
    Ok(result)
}

fn intervals<T: Target>(study: &Study, test: &Dataset<T>) -> Intervals {
    Intervals::new().seed(study.seed).groups(test.groups())
}

fn design<P: Problem>(
    contest: &Contest<P>,
    split: &Split<P::Target>,
    notes: Vec<String>,
) -> Design {
    let (metric, training_rows, test_rows) = (
        contest.problem.metric(),
        split.train.n_rows(),
        split.test.n_rows(),
    );
    Design {
        rows: split.targets.n_rows().max(training_rows + test_rows),
        training_rows,
        test_rows,
        features: split
            .train
            .schema()
            .names()
            .into_iter()
            .map(Into::into)
            .collect(),
        split: split.description.clone(),
        folds: contest.folds.len(),
        metric: metric.name().into(),
        metric_label: metric.label().into(),
        higher_is_better: metric.direction().sign() > 0.0,
        seed: contest.study.seed,
        notes,
        reading: None,
    }
}

/// Bias, variance and the grid's edge mean nothing for a model that has learnt nothing.
fn model_findings(
    result: &StudyResult,
    has_gain: bool,
    grid_edge: Option<Finding>,
) -> Vec<Finding> {
    if !has_gain {
        return vec![verdict::no_gain(result)];
    }
    result
        .diagnosis
        .iter()
        .flat_map(|diagnosis| diagnosis.findings())
        .chain(grid_edge)
        .collect()
}

/// Whether the chosen model's lead over the baseline is more than luck.
///
/// Being the best of many on the folds is not enough. Either the paired test across folds must confirm it, or the
/// predictions must follow the truth over the folds and the test rows together. And the test rows must not contradict it.
/// The paired test proves nothing by a metric that [rewards guessing](rewards_guessing).
fn beats_baseline<P: Problem>(
    contest: &Contest<P>,
    standings: &Standings<P::Target>,
    result: &StudyResult,
    test: &Dataset<P::Target>,
    predictions: &Predictions<P::Target>,
) -> Result<bool> {
    if result.chosen == Family::Baseline || verdict::is_worse_than_baseline(result) {
        return Ok(false);
    }
    let of_baseline = result.candidates[0].against_chosen.as_ref();
    let is_confirmed = of_baseline.is_some_and(|comparison| comparison.winner == Winner::Second);
    if is_confirmed && !rewards_guessing(&result.design.metric) {
        return Ok(true);
    }
    let of_fold = |(fold, predictions): (&Fold, _)| {
        contest
            .problem
            .signal(&contest.train.select_rows(fold.test())?, predictions)
    };
    let of_folds = contest
        .folds
        .iter()
        .zip(&standings.winner().predictions)
        .map(of_fold)
        .collect::<Result<Vec<_>>>()?;
    Ok(Signal::is_real(
        of_folds,
        contest.problem.signal(test, predictions)?,
    ))
}

/// The columns of which a quantity is an exact linear formula, as a total is of its parts.
fn terms_of_a_formula<P: Problem>(
    contest: &Contest<P>,
    standings: &Standings<P::Target>,
    result: &StudyResult,
) -> Result<Vec<(usize, String)>> {
    let (winner, schema) = (standings.winner(), contest.train.schema());
    let strongest = result
        .importances
        .first()
        .map_or(0.0, |importance| importance.loss);
    let terms = result
        .importances
        .iter()
        .filter(|importance| importance.loss > 1e-3 * strongest);
    let names: Vec<&str> = terms.map(|importance| importance.column.as_str()).collect();
    // A formula in every column is a law that the user set out to find.
    if winner.family != Family::Linear || names.len() == schema.n_columns() {
        return Ok(Vec::new());
    }
    if !contest.problem.is_exact(&OutOfFold::new(
        &contest.train,
        &contest.folds,
        &winner.predictions,
    )?) {
        return Ok(Vec::new());
    }
    let evidence = "is part of an exact formula for the target";
    names
        .into_iter()
        .map(|name| Ok((schema.position(name)?, evidence.into())))
        .collect()
}

/// Chooses and tests a model again without the suspect columns. It is `share` of the work.
fn without_leak<P: Problem>(
    contest: &Contest<P>,
    test: &Dataset<P::Target>,
    columns: &[usize],
    tracker: &Tracker,
    share: f64,
) -> Result<WithoutLeak> {
    let names = columns
        .iter()
        .map(|&column| test.schema().columns()[column].name().to_owned())
        .collect();
    let (train, test) = (
        without_columns(&contest.train, columns)?,
        without_columns(test, columns)?,
    );
    let again = Contest::new(contest.study, contest.problem, train)?;
    let standings = again.run(tracker, share)?;
    let predictions = again
        .refit(standings.winner())?
        .0
        .predictions(test.features())?;
    let score =
        intervals(contest.study, &test).estimate(&test, &predictions, contest.problem.metric())?;
    Ok(WithoutLeak {
        columns: names,
        chosen: standings.winner().family,
        score,
    })
}
