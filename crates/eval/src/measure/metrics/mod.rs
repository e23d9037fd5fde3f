//! The metrics, as functions of the truth and the predictions.
//!
//! The truth is a `&Dataset`, whose weights then count, bare `&Labels` or `&Array1<f64>`, or a pair
//! `(&values, &weights)`. Numbers may be an array, a view, a vector or a slice. Bad input is an error, and a metric
//! that has no value on these rows is `None`. To pass a metric to cross-validation or a search, or to give it an
//! interval, use [`Metric`](crate::Metric).
//!
//! ```
//! # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
//! use aula::Labels;
//! use aula::eval::metrics;
//!
//! let truth = Labels::from(["no", "no", "yes", "yes"]);
//! assert_eq!(metrics::roc_auc(&truth, &[0.1, 0.4, 0.35, 0.8], "yes")?, Some(0.75));
//! assert_eq!(metrics::precision(&truth, &Labels::from(["no"; 4]), "yes")?, None);
//! # Ok::<(), aula::Error>(())
//! ```

mod classes;
mod deviance;
mod probabilities;
mod quantities;
mod scores;

pub use classes::*;
pub(super) use deviance::Deviance;
pub use deviance::{gamma_deviance, poisson_deviance};
pub(super) use probabilities::{ProbabilityLoss, probability_losses};
pub use probabilities::{brier, brier_multiclass, log_loss, log_loss_multiclass};
pub(super) use quantities::{deviations, mse_if_in_range};
pub use quantities::{mae, mape, mse, r2, rmse};
pub(super) use scores::{RankMetric, class_rankings};
pub use scores::{average_precision, average_precision_multiclass, roc_auc, roc_auc_multiclass};
