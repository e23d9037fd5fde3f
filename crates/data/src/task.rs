//! The kinds of problem.

/// The kind of problem that a target poses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// The target is a quantity.
    Regression,
    /// The target has two classes.
    Binary,
    /// The target has more than two classes.
    Multiclass,
}
