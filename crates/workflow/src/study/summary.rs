//! Gathering the stages' results into a [`StudyResult`].

use aula_base::{Finding, FindingCode, Model, Result, Target};
use aula_eval::{OutOfFold, Winner};

use super::audit::{self, Leak};
use super::context::Context;
use super::explain::Explanation;
use super::problem::Problem;
use super::refit::Refitted;
use super::search::{Training, validation_scores};
use super::select::Selection;
use super::signal::{Signal, rewards_guessing};
use super::split::Split;
use super::test::Tested;
use super::{Answer, BlendMember, Design, Family, StudyResult, WithoutLeak, sentences};
use crate::SavedModel;

/// What the stages from `search` to `explain` gave.
pub(super) struct Outcome<T: Target> {
    pub training: Training<T>,
    pub selection: Selection<T>,
    pub refitted: Refitted<T>,
    pub tested: Tested<T>,
    pub explanation: Explanation,
}

impl<T: Target> Outcome<T> {
    /// The result, with its findings, but as yet with no advice.
    pub fn result<P: Problem<Target = T>>(
        &self,
        context: &Context<P>,
        split: &Split<T>,
    ) -> Result<StudyResult> {
        let Self {
            selection,
            refitted,
            tested,
            explanation,
            ..
        } = self;
        let problem = context.problem;
        let mut result = StudyResult {
            task: problem.task(),
            target: split.source.as_ref().map(|source| source.target.clone()),
            design: self.design(context, split),
            answer: Answer::default(),
            verdict: Vec::new(),
            next_steps: Vec::new(),
            findings: self.findings(problem, split),
            chosen: selection.chosen().family,
            candidates: selection.candidates.clone(),
            readable: selection.readable,
            blend: self.blend(),
            skipped: selection.searched.skipped.clone(),
            test: tested.scores.clone(),
            nested: None,
            by: tested.by.clone(),
            baseline: tested.baseline.clone(),
            without_leak: None,
            details: tested.details.clone(),
            learning_curve: Some(explanation.learning_curve.clone()),
            diagnosis: explanation.diagnosis.clone(),
            validation_curve: explanation.validation_curve.clone(),
            coefficients: refitted.model.coefficients(),
            importances: explanation.importances.clone(),
            effects: explanation.effects.clone(),
            worst_rows: tested.worst_rows.clone(),
            model: SavedModel::new(&refitted.model),
            rerun: None,
        };
        // Bias, variance and the grid's edge mean nothing for a model that has learnt nothing.
        if self.has_signal(problem)? && !result.is_worse_than_baseline() {
            result
                .findings
                .extend(sentences::faults(context.study, &result));
            result.findings.extend(explanation.grid_edge.clone());
        } else {
            result.findings.push(sentences::no_gain(&result));
        }
        Ok(result)
    }

    /// The blend's members, the heaviest first.
    fn blend(&self) -> Vec<BlendMember> {
        let mut finalists = self.selection.searched.finalists.iter();
        let Some(blend) = finalists.find(|finalist| finalist.family == Family::Blend) else {
            return Vec::new();
        };
        let weights = || blend.stacking.iter().flat_map(|stacking| &stacking.weights);
        let total: f64 = weights().sum();
        let mut members = Vec::new();
        for (member, weight) in blend.members.iter().zip(weights()) {
            members.push(BlendMember {
                family: member.family,
                setting: member.setting.clone(),
                share: weight / total,
            });
        }
        members.sort_by(|a, b| b.share.total_cmp(&a.share));
        members
    }

    fn design<P: Problem<Target = T>>(&self, context: &Context<P>, split: &Split<T>) -> Design {
        let metric = context.problem.metric();
        let training_rows = split.train.n_rows();
        let test_rows = split.test.n_rows();
        let features = split.train.schema().names();
        let mut notes = [
            &self.training.notes[..],
            &self.refitted.notes,
            &self.explanation.notes,
        ]
        .concat();
        if context.study.log_target {
            notes.push("Each model fitted the log of the target. The scores are in the target's own units.".into());
        }
        if context.study.refit && split.is_given {
            notes.push("The model has all the training rows already, and the given test rows were not added.".into());
        }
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
            effort: context.study.effort,
            is_refitted: context.study.refit && !split.is_given,
            could_refit: !context.study.refit && !split.is_given,
            notes,
            reading: split.source.as_ref().map(|source| source.reading.clone()),
        }
    }

    fn findings<P: Problem<Target = T>>(&self, problem: &P, split: &Split<T>) -> Vec<Finding> {
        let of_fit = self.refitted.model.report().findings().iter();
        let unconverged = of_fit.filter(|finding| finding.code == FindingCode::NotConverged);
        let mut findings = split.findings.clone();
        findings.extend(problem.findings(&split.targets));
        findings.extend_from_slice(&self.tested.findings);
        findings.extend(audit::collinear(split.train.features()));
        findings.extend_from_slice(
            validation_scores(problem.metric(), &self.selection.chosen().folds).findings(),
        );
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
        for (fold, result) in self.training.folds.iter().zip(&chosen.folds) {
            let rows = self.training.targets.select_rows(fold.test())?;
            of_folds.push(problem.signal(&rows, &result.predictions)?);
        }
        Ok(Signal::is_real(of_folds, self.tested.signal))
    }

    /// The columns of which a quantity is an exact linear formula, as a total is of its parts.
    pub fn terms_of_a_formula<P: Problem<Target = T>>(&self, problem: &P) -> Result<Vec<Leak>> {
        let Training {
            data,
            targets,
            folds,
            ..
        } = &self.training;
        let mut finalists = self.selection.searched.finalists.iter();
        let Some(linear) = finalists.find(|finalist| finalist.family == Family::Linear) else {
            return Ok(Vec::new());
        };
        let importances = &self.explanation.importances;
        let strongest = importances.first().map_or(0.0, |first| first.loss);
        let terms: Vec<&str> = importances
            .iter()
            .filter(|importance| importance.loss > 1e-3 * strongest)
            .map(|importance| importance.column.as_str())
            .collect();
        // A formula in every column is a law that the user set out to find.
        if terms.len() == data.n_columns()
            || !problem.is_exact(&OutOfFold::new(targets, folds, &linear.predictions())?)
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
        self.rerun = Some(Box::new(without));
    }
}
