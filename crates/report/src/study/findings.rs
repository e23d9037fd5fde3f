//! What the checks found, with the lesser notes folded away.

use aula_base::{Finding, FindingCode};
use aula_workflow::StudyResult;
use maud::{Markup, html};

use super::{parts, text};

const MOST_FINDINGS: usize = 40;

/// Any suspected leak, and then the findings of the study without it, whose scores are the ones shown.
///
/// A remedy that is also the next step is said only there.
pub(crate) fn honest_findings(result: &StudyResult) -> Vec<Finding> {
    let mut findings = result.findings.clone();
    if result.without_leak.is_some() {
        findings.retain(|finding| finding.code == FindingCode::TargetLeak);
        findings.extend_from_slice(&result.honest().findings);
    }
    if let Some(step) = result.next_steps.first() {
        for finding in &mut findings {
            if let Some(evidence) = finding.message.strip_suffix(&format!(" {step}")) {
                finding.message = evidence.into();
            }
        }
    }
    findings
}

pub fn section(result: &StudyResult) -> Markup {
    let findings = honest_findings(result);
    let is_note = |finding: &&Finding| heading(finding.code).0 == Seriousness::Note;
    let (notes, warnings): (Vec<&Finding>, Vec<&Finding>) = findings.iter().partition(is_note);
    html! {
        @if findings.is_empty() {
            p {
                "Nothing to report. The checks found no column that gives the answer away, no identifiers, repeated \
                 rows or missing cells, and no fault in the fit."
            }
        } @else if warnings.is_empty() {
            p { "The checks found nothing serious." }
        }
        (list(&warnings))
        @if !notes.is_empty() { (parts::folded(&text::counted(notes.len(), "note"), list(&notes))) }
    }
}

fn list(findings: &[&Finding]) -> Markup {
    html! {
        @for finding in findings.iter().take(MOST_FINDINGS) {
            @let (seriousness, heading) = heading(finding.code);
            div.finding.(seriousness.word()) {
                h3 { span.badge { (seriousness.word()) } " " (heading) }
                p { (text::prose(&finding.message)) }
            }
        }
        (parts::left_out(findings.len(), MOST_FINDINGS, "finding"))
    }
}

/// How much a finding matters, and its heading.
fn heading(code: FindingCode) -> (Seriousness, &'static str) {
    use Seriousness::{Note, Serious, Warning};
    match code {
        FindingCode::TargetLeak => (Serious, "A column may give the answer away"),
        FindingCode::NoBetterThanBaseline => (Serious, "No better than guessing"),
        FindingCode::UngroupedRows => (Serious, "Several rows for each subject"),
        FindingCode::WeakGroup => (Warning, "A group on which it does worse"),
        FindingCode::OutlyingErrors => (Warning, "A few rows make most of the error"),
        FindingCode::OutOfRange => (Warning, "Values far outside those of training"),
        FindingCode::Drift => (Warning, "Rows unlike those of training"),
        FindingCode::SkewedTarget => (Note, "A target with a long tail"),
        FindingCode::Assumption => (Note, "A guess about how to read the file"),
        FindingCode::MissingCode => (Warning, "A number that may mean “missing”"),
        FindingCode::LargeWeights => (Warning, "Weights that add up to a population"),
        FindingCode::NarrowInterval => (Note, "An interval that may be too narrow"),
        FindingCode::UnreadableCell => (Warning, "A cell that could not be read"),
        FindingCode::IdColumn => (Warning, "A column of identifiers"),
        FindingCode::DuplicateRows => (Warning, "Repeated rows"),
        FindingCode::Imbalance => (Warning, "Unequal classes"),
        FindingCode::RareClass => (Warning, "A class with few rows"),
        FindingCode::MissingValues => (Warning, "Missing cells"),
        FindingCode::Collinear => (Warning, "Columns that repeat one another"),
        FindingCode::HighBias => (Warning, "The model is too simple"),
        FindingCode::HighVariance => (Warning, "The model fits noise"),
        FindingCode::NotConverged => (Warning, "A fit did not finish"),
        FindingCode::Separation => (Warning, "The classes separate perfectly"),
        FindingCode::GridEdge => (Note, "The best setting may lie beyond those tried"),
        FindingCode::SkippedRows => (Note, "Rows left out"),
        FindingCode::ConstantColumn => (Note, "A column that never changes"),
        FindingCode::UnusedColumn => (Note, "A column left out"),
        FindingCode::UnseenCategory => (Note, "A new category"),
        FindingCode::UndefinedMetric => (Note, "A metric without a value"),
        _ => (Note, "About the data"),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Seriousness {
    Serious,
    Warning,
    Note,
}

impl Seriousness {
    /// The word on its badge, and its class in the style sheet.
    fn word(self) -> &'static str {
        match self {
            Self::Serious => "serious",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}
