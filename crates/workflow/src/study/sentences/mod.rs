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
