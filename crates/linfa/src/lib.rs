//! Runs [linfa](https://crates.io/crates/linfa)'s learners and datasets inside aula.
//!
//! [`Linfa`] makes a learner of a parameter set from [`linear`], [`logistic`] or [`svm`]. These are linfa's own crates,
//! re-exported in the version that the bridge is built on.
//!
//! ```
//! # mod aula { pub use aula_base::*; pub use aula_eval as eval; pub use aula_data as data; pub use aula_linfa as linfa; }
//! use aula::Learner;
//! use aula::eval::{Metric, cross_validate};
//! use aula::linfa::{Linfa, linear};
//!
//! let data = aula::data::diabetes();
//! let learner = Linfa::new(linear::LinearRegression::new());
//! let scores = cross_validate(&learner, &data, 5, Metric::rmse())?;
//! assert!(scores.mean() < Some(60.0));
//! assert_eq!(learner.fit(&data)?.weights().len(), 10);
//! # Ok::<(), aula::Error>(())
//! ```
//!
//! | in linfa 0.8.1 | through the bridge |
//! |---|---|
//! | logistic regression takes the commoner class as positive | columns and weights follow the sorted classes |
//! | logistic regression stops early on unscaled columns, silently | the report says that it did not converge |
//! | these learners ignore sample weights | weighted data is refused |
//! | `gaussian_kernel(eps)` takes 1/γ | [`Linfa::rbf_svm`] takes γ |
//! | `shrinking(true)` gives wrong models | it is refused |
//! | the SVM allocates n² numbers | more than 20,000 rows are refused |
//! | a linear ν-SVM scales its intercept and not its weights | the weights are rebuilt from the dual coefficients |
//! | ν-regression does not apply ν | it is refused |
//! | `confusion_matrix` can swap precision and recall, and the AUC is wrong on tied scores | only aula's metrics are used |
//!
//! A learner from any other linfa crate runs through [`LinfaClassifier`] or [`LinfaRegressor`]. The bridge's models
//! cannot be saved.

mod bridge;
mod convert;
mod generic;
mod least_squares;
mod logistic_fit;
mod svm_fit;

pub use linfa;
pub use linfa_linear as linear;
pub use linfa_logistic as logistic;
pub use linfa_svm as svm;

pub use bridge::Linfa;
pub use convert::{
    classification_from_linfa, classification_to_linfa, regression_from_linfa, regression_to_linfa,
};
pub use generic::{LinfaClassifier, LinfaClassifierModel, LinfaRegressor, LinfaRegressorModel};
pub use least_squares::LinfaLinearModel;
pub use logistic_fit::{LinfaLogisticModel, LinfaSoftmaxModel};
pub use svm_fit::LinfaSvmModel;
