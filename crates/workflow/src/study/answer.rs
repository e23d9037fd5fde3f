//! What a reader of a study needs first.

use serde::Serialize;

/// Whether to use the model, how good it is, and what drives it. The first of the next steps completes it.
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The decision, for programs.
    pub recommendation: Recommendation,
    /// The same in a sentence.
    pub decision: String,
    /// How good the model is, in the reader's units. Under a suspected leak, it is the model without the column.
    pub quality: Option<String>,
    /// The columns that matter most, with their directions, in a sentence.
    pub drivers: Option<String>,
    /// The setting to run again with, if that takes the first of the next steps.
    pub next_setting: Option<String>,
}

/// Whether a study's model can be used. The first of these that holds is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Recommendation {
    /// A column seems to give the target away.
    SuspectedLeak,
    /// No model clearly beats a constant guess.
    NoSignal,
    /// Rows of one subject were on both sides of the split.
    UngroupedRows,
    /// Too few rows were scored to say how good the model is.
    #[default]
    TooLittleEvidence,
    /// The model clearly beats a constant guess, and nothing casts doubt on that.
    Usable,
}
