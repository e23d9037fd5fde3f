//! Gathering the stages' results into a [`StudyResult`].

use aula_base::{Finding, FindingCode, Model, Result, Target};
use aula_eval::{OutOfFold, Winner};

use super::audit::{self, Leak};
use super::context::Context;
use super::explain::Explanation;
use super::problem::Problem;
use super::refit::Refitted;
use super::search::Training;
use super::select::Selection;
use super::signal::{Signal, rewards_guessing};
use super::split::Split;
use super::test::Tested;
use super::{Design, Family, StudyResult, WithoutLeak, sentences};
use crate::SavedModel;

/// What the stages from `search` to `explain` gave.
pub(super) struct Outcome<T: Target> {
    pub training: Training<T>,
    pub selection: Selection<T>,
    pub refitted: Refitted<T>,
    pub tested: Tested,
    pub explanation: Explanation,
}

impl<T: Target> Outcome<T> {
    /// The result, with its findings, but as yet with no advice.
    pub fn into_result<P: Problem<Target = T>>(
        self,
        context: &Context<P>,
        split: &Split<T>,
    ) -> Result<StudyResult> {
        let problem = context.problem;
        let design = self.design(context, split);
        let findings = self.findings(problem, split);
        let has_signal = self.has_signal(problem)?;
        let grid_edge = self.selection.chosen().grid_edge();
        let mut result = StudyResult {
            task: problem.task(),
            target: None,
            design,
            verdict: Vec::new(),
            next_steps: Vec::new(),
            findings,
            chosen: self.selection.chosen().family,
            candidates: self.selection.candidates,
            skipped: self.selection.skipped,
            test: self.tested.scores,
            baseline: self.tested.baseline,
            without_leak: None,
            details: self.tested.details,
            learning_curve: Some(self.explanation.learning_curve),
            diagnosis: self.explanation.diagnosis,
            validation_curve: self.explanation.validation_curve,
            coefficients: self.refitted.model.coefficients(),
            importances: self.explanation.importances,
            worst_rows: self.tested.worst_rows,
            model: SavedModel::new(&self.refitted.model),
        };
        // Bias, variance and the grid's edge mean nothing for a model that has learnt nothing.
        if has_signal && !result.is_worse_than_baseline() {
            let of_fit = result.diagnosis.iter().flat_map(|each| each.findings());
            result.findings.extend(of_fit.chain(grid_edge));
        } else {
            result.findings.push(sentences::no_gain(&result));
        }
        Ok(result)
    }

    fn design<P: Problem<Target = T>>(&self, context: &Context<P>, split: &Split<T>) -> Design {
        let metric = context.problem.metric();
        let training_rows = split.train.n_rows();
        let test_rows = split.test.n_rows();
        let features = split.train.schema().names();
        let notes = [
            &self.training.notes[..],
            &self.refitted.notes,
            &self.explanation.notes,
        ];
        Design {
            rows: split.targets.n_rows().max(training_rows + test_rows),
            training_rows,
            test_rows,
            features: features.into_iter().map(String::from).collect(),
            split: split.description.clone(),
            folds: self.training.folds.len(),
            metric: metric.name().into(),
            metric_label: metric.label().into(),
            higher_is_better: metric.direction().sign() > 0.0,
            seed: context.study.seed,
            notes: notes.concat(),
            reading: None,
        }
    }

    fn findings<P: Problem<Target = T>>(&self, problem: &P, split: &Split<T>) -> Vec<Finding> {
        let of_fit = self.refitted.model.report().findings().iter();
        let unconverged = of_fit.filter(|finding| finding.code == FindingCode::NotConverged);
        let mut findings = split.findings.clone();
        findings.extend(problem.findings(&split.targets));
        findings.extend_from_slice(&self.tested.scores.findings);
        findings.extend(audit::collinear(split.train.features()));
        findings.extend_from_slice(self.selection.chosen().best().validation.findings());
        findings.extend(unconverged.cloned());
        findings
    }

    /// Whether the chosen model's lead over the baseline is more than luck.
    ///
    /// Being the best of many on the folds is not enough. Either the paired test across folds must confirm it, or the
    /// predictions must follow the truth over the folds and the test rows together. The paired test proves nothing by
    /// a metric that [rewards guessing](rewards_guessing).
    fn has_signal<P: Problem<Target = T>>(&self, problem: &P) -> Result<bool> {
        let chosen = self.selection.chosen();
        if chosen.family == Family::Baseline {
            return Ok(false);
        }
        let is_confirmed = self.selection.candidates[0]
            .against_chosen
            .is_some_and(|comparison| comparison.winner == Winner::Second);
        if is_confirmed && !rewards_guessing(problem.metric().name()) {
            return Ok(true);
        }
        let mut of_folds = Vec::new();
        for (fold, predictions) in self.training.folds.iter().zip(&chosen.predictions) {
            let rows = self.training.data.select_rows(fold.test())?;
            of_folds.push(problem.signal(&rows, predictions)?);
        }
        Ok(Signal::is_real(of_folds, self.tested.signal))
    }

    /// The columns of which a quantity is an exact linear formula, as a total is of its parts.
    pub fn terms_of_a_formula<P: Problem<Target = T>>(&self, problem: &P) -> Result<Vec<Leak>> {
        let Training { data, folds, .. } = &self.training;
        let chosen = self.selection.chosen();
        let importances = &self.explanation.importances;
        let strongest = importances.first().map_or(0.0, |first| first.loss);
        let terms: Vec<&str> = importances
            .iter()
            .filter(|importance| importance.loss > 1e-3 * strongest)
            .map(|importance| importance.column.as_str())
            .collect();
        // A formula in every column is a law that the user set out to find.
        if chosen.family != Family::Linear
            || terms.len() == data.n_columns()
            || !problem.is_exact(&OutOfFold::new(data, folds, &chosen.predictions)?)
        {
            return Ok(Vec::new());
        }
        let leak = |name: &str| {
            Ok(Leak {
                column: data.schema().position(name)?,
                name: name.into(),
                evidence: "is part of an exact formula for the target".into(),
            })
        };
        terms.into_iter().map(leak).collect()
    }
}

impl StudyResult {
    /// Adds the suspected leaks, with the study that was run `without` them.
    pub(super) fn record_leaks(&mut self, leaks: &[Leak], without: StudyResult) {
        self.findings.push(sentences::leak(leaks));
        self.without_leak = Some(WithoutLeak {
            columns: leaks.iter().map(|leak| leak.name.clone()).collect(),
            chosen: without.chosen,
            score: without.test_scores().0,
        });
    }
}
