//! What the metrics and findings mean, for a reader who is new to them.

use aula_base::FindingCode;

/// What a metric measures, in a line. `None` for those that only repeat accuracy.
pub fn meaning(metric: &str) -> Option<&'static str> {
    Some(match metric {
        "mae" => "The average size of an error, in the target's units. Lower is better.",
        "mse" => "The average squared error. Lower is better.",
        "rmse" => {
            "The typical error in the target's units, with large errors counting more. Lower is better."
        }
        "r2" => {
            "The share of the target's variation that is explained. 1 is perfect; 0 is no better than its mean."
        }
        "accuracy" => "The share of rows predicted right.",
        "balanced_accuracy" => "The share of each class found, averaged over the classes.",
        "precision" => "Of the rows called positive, the share that are.",
        "recall" => "Of the positive rows, the share found.",
        "specificity" => "Of the negative rows, the share called negative.",
        "npv" => "Of the rows called negative, the share that are.",
        "f1" => "Precision and recall in one number: high only when both are.",
        "precision_macro" => {
            "Of the rows given a class, the share that belong to it. Every class counts alike."
        }
        "recall_macro" => "Of a class's rows, the share found. Every class counts alike.",
        "f1_macro" => "Precision and recall in one number, from 0 to 1. Every class counts alike.",
        "precision_weighted" => "Precision, with larger classes counting more.",
        "f1_weighted" => "F1, with larger classes counting more.",
        "geometric_mean" => "Like balanced accuracy, but 0 if any class is never found.",
        "mcc" => "The correlation of prediction and truth. 1 is perfect; 0 is guessing.",
        "kappa" => "Agreement with the truth beyond chance. 1 is perfect; 0 is guessing.",
        "roc_auc" => {
            "How often a row of the class scores above a row outside it. 1 is perfect; 0.5 is guessing."
        }
        "average_precision" => {
            "Precision averaged over all thresholds. 1 is perfect; guessing scores the class's share."
        }
        "log_loss" => {
            "The error of the probabilities, harsh on confident mistakes. Lower is better."
        }
        "brier" => "The squared error of the probabilities. Lower is better.",
        _ => return None,
    })
}

/// How much a finding matters, and its heading.
pub fn heading(code: FindingCode) -> (Seriousness, &'static str) {
    use Seriousness::{Note, Serious, Warning};
    match code {
        FindingCode::TargetLeak => (Serious, "A column may give the answer away"),
        FindingCode::NoBetterThanBaseline => (Serious, "No better than guessing"),
        FindingCode::UngroupedRows => (Serious, "Several rows for each subject"),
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
pub enum Seriousness {
    Serious,
    Warning,
    Note,
}

impl Seriousness {
    /// The word on its badge, and its class in the style sheet.
    pub fn word(self) -> &'static str {
        match self {
            Self::Serious => "serious",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}
