//! Classic machine learning in pure Rust: models, honest evaluation and charts.
//!
//! ```
//! use aula::prelude::*;
//!
//! let (train, test) = stratified_split(&data::breast_cancer(), 0.2, 42)?;
//! let model = Pipeline::new(StandardScaler::new(), LogisticRegression::new()).fit(&train)?;
//! let auc = metrics::roc_auc(&test, &model.score_of(&test, "malignant")?, "malignant")?;
//! assert!(auc > Some(0.99));
//! # Ok::<(), aula::Error>(())
//! ```
//!
//! # The ideas
//!
//! - A [`Dataset`] holds the features and the target, with any weights, groups and times. Make one from your own arrays
//!   with [`Dataset::regression`] or [`Dataset::classification`].
//! - A [`Learner`] holds settings. Fitting returns a separate [`Model`], so an unfitted model cannot exist.
//! - A [`Pipeline`], a [search](eval::GridSearch), a [tuned threshold](eval::TunedThreshold) and a
//!   [calibration](workflow::Calibrated) are learners too. Whatever they learn, they learn inside each fold.
//! - Classes go by name. A metric of two classes is told the positive one.
//! - A metric that is undefined is `None`. Bad input is an [`Error`] that names the remedy. A fit that did not converge
//!   says so in its [report](Model::report).
//! - One seed gives one result, at any thread count.
//!
//! # Where things are
//!
//! | module | holds | feature |
//! |---|---|---|
//! | [`models`] | learners and transformers | |
//! | [`eval`] | metrics, intervals, splits, searches and diagnosis | |
//! | [`workflow`] | calibration, saved models, and the whole study behind `aula evaluate` | |
//! | [`data`] | bundled and synthetic datasets, and the reader for CSV files and workbooks | `files`, for the reader |
//! | `plots` | charts, as SVG and PNG | `charts` |
//! | `report` | HTML pages and terminal tables | `charts` |
//! | `linfa` | linfa's learners and datasets, inside aula | `linfa` |
//!
//! Those three features are on by default. A fourth, `lapack`, moves dense factorisations to the system's OpenBLAS.

pub use aula_base::{
    Class, Classifier, Column, Dataset, DateOrder, Error, FeatureKind, Features, Finding,
    FindingCode, FitReport, Labels, Learner, Model, Pipeline, PipelineModel, Predictions, Random,
    Result, Schema, SparseMatrix, Target, TargetView, TrainingRows, Transform, Transformer, Truth,
    Validate, ndarray, write_atomically,
};

#[doc(inline)]
pub use aula_data as data;
#[doc(inline)]
pub use aula_eval as eval;
#[cfg(feature = "linfa")]
#[doc(inline)]
pub use aula_linfa as linfa;
#[doc(inline)]
pub use aula_models as models;
#[cfg(feature = "charts")]
#[doc(inline)]
pub use aula_plots as plots;
#[cfg(feature = "charts")]
#[doc(inline)]
pub use aula_report as report;
#[doc(inline)]
pub use aula_workflow as workflow;

/// What most programs need: `use aula::prelude::*;`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::data;
    #[doc(no_inline)]
    pub use crate::eval::*;
    #[doc(no_inline)]
    pub use crate::models::*;
    #[cfg(feature = "charts")]
    #[doc(no_inline)]
    pub use crate::plots;
    #[doc(no_inline)]
    pub use crate::workflow::{AnyModel, Calibrated, Savable, SavedModel};
    #[doc(no_inline)]
    pub use crate::{
        Class, Classifier, Dataset, Features, Labels, Learner, Model, Pipeline, Transform,
        Transformer,
    };
}

/// Runs the manual's Rust snippets as doc tests.
#[cfg(all(doctest, feature = "charts", feature = "files", feature = "linfa"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        boosting: "../docs/boosting.md",
        charts: "../docs/charts.md",
        decisions: "../docs/decisions.md",
        evaluate: "../docs/evaluate.md",
        selection: "../docs/selection.md",
        guide: "../docs/guide.md",
        input_files: "../docs/input-files.md",
        lectures: "../docs/lectures.md",
        metrics: "../docs/metrics.md",
        model_file: "../docs/model-file.md",
        preprocessing: "../docs/preprocessing.md",
        uncertainty: "../docs/uncertainty.md",
    }
}
