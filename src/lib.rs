//! Classic machine learning in pure Rust: models, honest evaluation and charts.

pub use aula_base::*;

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
    pub use aula_base::{
        Class, Classifier, Dataset, Features, Labels, Learner, Model, Pipeline, Transform, Transformer,
    };
    pub use aula_eval::*;
    pub use aula_models::*;
    pub use aula_workflow::{AnyModel, Calibrated, Savable, SavedModel};

    pub use crate::data;
    #[cfg(feature = "charts")]
    pub use crate::plots;
}
