//! The conclusion and the advice, in plain words. They are all made here, so that they cannot contradict each other.

mod answer;
mod findings;
mod steps;
mod verdict;

pub(super) use findings::{faults, leak, no_gain};

use super::advise::Advice;
use super::{Recommendation, StudyResult};

/// Orders the findings, and writes the answer, the verdict and the next steps.
pub(super) fn write(result: &mut StudyResult, advice: &Advice) {
    findings::sort(&mut result.findings);
    result.next_steps = advice
        .steps
        .iter()
        .map(|step| steps::sentence(step, result))
        .collect();
    result.verdict = verdict::verdict(result);
    result.answer = answer::answer(result, advice);

    let remedy = match (&result.diagnosis, advice.recommendation) {
        (Some(diagnosis), Recommendation::Usable) => {
            steps::remedy(result.chosen, diagnosis.verdict)
        }
        _ => result.next_steps[0].clone(),
    };
    if let Some(diagnosis) = &mut result.diagnosis {
        diagnosis.remedy = remedy;
    }
}

impl StudyResult {
    /// Rewrites every sentence that may name a setting, here and in the [honest](Self::honest) study.
    ///
    /// That is how a program with options of its own, such as the command, names those instead.
    pub fn reword(&mut self, reword: &dyn Fn(&str) -> String) {
        let sentences = self
            .verdict
            .iter_mut()
            .chain(&mut self.next_steps)
            .chain(&mut self.answer.next_setting)
            .chain(&mut self.design.notes)
            .chain(self.findings.iter_mut().map(|each| &mut each.message))
            .chain(self.skipped.iter_mut().map(|each| &mut each.reason))
            .chain(self.diagnosis.iter_mut().map(|each| &mut each.remedy));
        for sentence in sentences {
            *sentence = reword(sentence);
        }
        if let Some(rerun) = &mut self.rerun {
            rerun.reword(reword);
        }
    }
}
