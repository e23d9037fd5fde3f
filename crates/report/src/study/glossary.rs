//! What the metrics mean, for a reader who is new to them.

/// What a metric measures, in a line. `None` for those that only repeat accuracy.
pub fn meaning(metric: &str) -> Option<&'static str> {
    Some(match metric {
        "mae" => "The average size of an error, in the target's units. Lower is better.",
        "mse" => "The average squared error. Lower is better.",
        "rmse" => {
            "The typical error in the target's units, with large errors counting more. Lower is better."
        }
        "mape" => "The average size of an error, as a share of the true value. Lower is better.",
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
