//! From a dataset to fitted trees: checks the rows, bins them once for all candidates, and settles the number of rounds.

use std::sync::Arc;

use aula_base::{
    Dataset, Error, Finding, FindingCode, FitReport, Result, Schema, Target, TargetView, check,
    for_each_group,
};

use crate::binning::{Binning, Table, checked_values};
use crate::blocks::Block;
use crate::boosting::{History, Problem, boost};
use crate::coding::TargetCoding;
use crate::predictor::Predictor;
use crate::settings::Settings;
use crate::stopping::{best_round, hold_out};

/// The rounds to run when too few rows can be held out to choose their number.
const ROUNDS_WITHOUT_VALIDATION: usize = 100;
/// The most scores, one for each row and class, that a fit keeps: 1.6 GB with their derivatives.
const MOST_SCORES: usize = 100_000_000;
/// The largest weight stays within this factor of 1, so that products of weights neither overflow nor vanish.
const WEIGHT_RANGE: f64 = 1e40;

/// Fits each candidate. Those with the same bins and loss share the binned rows.
pub(crate) fn fit_each<T: Target>(
    candidates: &[&Settings],
    data: &Dataset<T>,
) -> Vec<Result<Predictor>> {
    let share_bins = |a: &Settings, b: &Settings| {
        let hold_out_alike =
            a.trees.is_some() == b.trees.is_some() && (a.trees.is_some() || a.seed == b.seed);
        a.bins == b.bins
            && a.loss == b.loss
            && hold_out_alike
            && a.check().is_ok()
            && b.check().is_ok()
    };
    for_each_group(candidates, share_bins, |group| {
        group[0].check()?;
        if group[0].trees.is_some() {
            let all_rows = Prepared::new(group[0], data, weighted_rows(data))?;
            return Ok(for_each_group(
                group,
                Settings::differs_only_in_trees,
                |stages| all_rows.fit_stages(stages),
            ));
        }
        let trials = fit_on_a_part(group, data)?;
        let all_rows = Prepared::new(group[0], data, weighted_rows(data))?;
        let fit = |(number, settings): (usize, &&Settings)| match &trials {
            Some(trials) => {
                all_rows.refit(settings, trials[number].as_ref().map_err(Error::clone)?)
            }
            None => all_rows.fit_without_validation(settings),
        };
        Ok(group.iter().enumerate().map(fit).collect())
    })
}

/// Fits to `training`, and keeps the rounds up to the one that did best on `validation`.
pub(crate) fn fit_with_validation<T: Target>(
    settings: &Settings,
    training: &Dataset<T>,
    validation: &Dataset<T>,
) -> Result<Predictor> {
    settings.check()?;
    let mut prepared = Prepared::new(settings, training, weighted_rows(training))?;
    prepared.add_validation(validation, weighted_rows(validation))?;
    if prepared.problem.validation.is_empty() {
        return Err(Error::InvalidData(
            "no validation row is of a class that the training rows have; give validation rows like the training rows".into(),
        ));
    }
    prepared.fit(settings, settings.trees.unwrap_or(settings.max_trees))
}

/// Fits each candidate with early stopping on rows that are held out for it, if enough can be.
fn fit_on_a_part<T: Target>(
    group: &[&Settings],
    data: &Dataset<T>,
) -> Result<Option<Vec<Result<Predictor>>>> {
    let Some(parts) = hold_out(data, &weighted_rows(data), group[0].seed) else {
        return Ok(None);
    };
    let is_learnable = TargetCoding::of(data, &parts.training, group[0].loss).is_ok();
    if !is_learnable {
        return Ok(None);
    }
    let mut prepared = Prepared::new(group[0], data, parts.training)?;
    prepared.add_validation(data, parts.validation)?;
    let trials = group
        .iter()
        .map(|settings| prepared.fit(settings, settings.max_trees));
    Ok((!prepared.problem.validation.is_empty()).then(|| trials.collect()))
}

fn weighted_rows<T: Target>(data: &Dataset<T>) -> Vec<usize> {
    (0..data.n_rows())
        .filter(|&row| data.weight(row) > 0.0)
        .collect()
}

/// A problem, with what it takes to turn its fits into models.
struct Prepared {
    schema: Schema,
    coding: TargetCoding,
    total_weight: f64,
    problem: Problem,
}

impl Prepared {
    fn new<T: Target>(settings: &Settings, data: &Dataset<T>, rows: Vec<usize>) -> Result<Self> {
        if data.n_columns() == 0 {
            return Err(Error::InvalidData(
                "there are no feature columns; give at least one".into(),
            ));
        }
        let coding = TargetCoding::of(data, &rows, settings.loss)?;
        let targets = coding.encode(T::view(data.target()), &rows)?.targets;
        let table = Table {
            schema: data.schema(),
            values: checked_values(data.features())?,
            weights: rows.iter().map(|&row| data.weight(row)).collect(),
            rows,
        };
        Self::from_table(&table, coding, &targets, settings.bins)
    }

    fn from_table(
        table: &Table<'_>,
        coding: TargetCoding,
        targets: &[f64],
        max_bins: usize,
    ) -> Result<Self> {
        check_weights(&table.weights)?;
        let n_scores = targets.len().saturating_mul(coding.loss.n_outputs());
        check::limit(
            "the rows of boosting, times the classes",
            n_scores,
            MOST_SCORES,
            "fit a sample",
        )?;
        let binning = Binning::fit(table, max_bins);
        Ok(Self {
            schema: table.schema.clone(),
            total_weight: table.weights.iter().sum(),
            problem: Problem {
                initial_scores: coding.loss.initial_scores(targets, &table.weights),
                training: Block::all(&binning, table, targets),
                validation: Vec::new(),
                binning: Arc::new(binning),
            },
            coding,
        })
    }

    fn add_validation<T: Target>(&mut self, data: &Dataset<T>, rows: Vec<usize>) -> Result<()> {
        let aligned = self.schema.align(data.features())?;
        let target: TargetView<'_> = T::view(data.target());
        let coded = self.coding.encode(target, &rows)?;
        if coded.rows.is_empty() {
            return Ok(());
        }
        let table = Table {
            schema: &self.schema,
            values: checked_values(&aligned)?,
            weights: coded.rows.iter().map(|&row| data.weight(row)).collect(),
            rows: coded.rows,
        };
        check_weights(&table.weights)?;
        self.problem.validation = Block::all(&self.problem.binning, &table, &coded.targets);
        Ok(())
    }

    fn run(&self, settings: &Settings, n_rounds: usize) -> Result<History> {
        let plan = settings.plan(
            &self.schema,
            &self.problem.binning,
            self.coding.loss,
            self.total_weight,
            n_rounds,
        )?;
        Ok(boost(&self.problem, &plan))
    }

    /// Fits candidates that differ only in their number of trees, by running the longest.
    fn fit_stages(&self, stages: &[&Settings]) -> Result<Vec<Result<Predictor>>> {
        let n_rounds = |settings: &&Settings| settings.trees.unwrap_or(0);
        let history = self.run(stages[0], stages.iter().map(n_rounds).max().unwrap_or(0))?;
        let stage =
            |settings: &&Settings| self.predictor(history.first(n_rounds(settings)), settings);
        Ok(stages.iter().map(stage).collect())
    }

    /// Runs `n_rounds` rounds. With validation rows it may stop sooner, and keeps the rounds up to their best.
    fn fit(&self, settings: &Settings, n_rounds: usize) -> Result<Predictor> {
        let mut predictor = self.predictor(self.run(settings, n_rounds)?, settings)?;
        if settings.trees.is_none() && !predictor.validation_losses.is_empty() {
            predictor.truncate(best_round(&predictor.validation_losses));
        }
        Ok(predictor)
    }

    /// Runs as many rounds as were best in a trial on part of the rows, and keeps what that trial found.
    fn refit(&self, settings: &Settings, trial: &Predictor) -> Result<Predictor> {
        let mut predictor = self.fit(settings, trial.rounds.len())?;
        let unfinished = trial
            .report
            .findings()
            .iter()
            .filter(|finding| finding.code == FindingCode::NotConverged);
        predictor.report = predictor
            .report
            .with_findings(unfinished.cloned())
            .with_stopping_measure(trial.report.stopping_measure().unwrap_or(f64::NAN));
        predictor.validation_losses = trial.validation_losses.clone();
        Ok(predictor)
    }

    fn fit_without_validation(&self, settings: &Settings) -> Result<Predictor> {
        let n_rounds = ROUNDS_WITHOUT_VALIDATION.min(settings.max_trees);
        let mut predictor = self.fit(settings, n_rounds)?;
        let message = format!(
            "there are too few rows, groups or times to hold some out for early stopping, so boosting ran {n_rounds} rounds; choose their number with `GradientBoosting::trees`"
        );
        predictor.report = predictor
            .report
            .with_findings([Finding::new(FindingCode::Assumption, message)]);
        Ok(predictor)
    }

    fn predictor(&self, history: History, settings: &Settings) -> Result<Predictor> {
        if !history.training_losses.iter().all(|loss| loss.is_finite()) {
            return Err(Error::InvalidData(
                "the loss of boosting overflowed; lower `GradientBoosting::learning_rate`".into(),
            ));
        }
        let TargetCoding { loss, unit, .. } = self.coding;
        let reported =
            |losses: &[f64]| Vec::from_iter(losses.iter().map(|&mean| loss.reported(mean, unit)));
        let validation_losses = reported(&history.validation_losses);
        let report = FitReport::new()
            .with_costs(reported(&history.training_losses))
            .with_stopping_measure(validation_losses.iter().copied().fold(f64::NAN, f64::min))
            .with_findings(findings(&history, settings));
        Ok(Predictor {
            loss,
            unit,
            initial_scores: self.problem.initial_scores.clone(),
            binning: self.problem.binning.clone(),
            rounds: history.rounds,
            validation_losses,
            report,
        })
    }
}

fn findings(history: &History, settings: &Settings) -> Vec<Finding> {
    let mut findings = Vec::new();
    if settings.trees.is_none() && !history.validation_losses.is_empty() && !history.stopped_early {
        let message = format!(
            "boosting reached its limit of {} rounds before the held-out loss stopped falling; raise `GradientBoosting::learning_rate`, or set `GradientBoosting::trees`",
            history.rounds.len()
        );
        findings.push(Finding::new(FindingCode::NotConverged, message));
    }
    if history
        .rounds
        .iter()
        .flat_map(|round| round.iter())
        .all(|tree| tree.splits.is_empty())
    {
        let message = "no tree could be split, so the model predicts a constant; if the columns and the target do vary, lower `GradientBoosting::min_leaf`";
        findings.push(Finding::new(FindingCode::HighBias, message));
    }
    findings
}

fn check_weights(weights: &[f64]) -> Result<()> {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    if (1.0 / WEIGHT_RANGE..=WEIGHT_RANGE).contains(&largest) {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "the largest weight is {largest:e}; a weight counts repeats of a row, so rescale the weights to near 1"
    )))
}
