//! The datasets, traits and errors that every aula crate shares.
//!
//! A [`Learner`] holds settings. Fitting it to a [`Dataset`] returns a separate [`Model`], so an unfitted model cannot
//! exist. A [`Transformer`] and its fitted [`Transform`] are the same two halves for preprocessing.

mod atomic;
mod dataset;
mod error;
mod features;
mod finding;
mod labels;
mod learner;
mod pipeline;
mod predictions;
mod random;
mod reading;
mod report;
mod schema;
mod sparse;
mod target;
mod transformer;
mod validate;

pub mod check;
#[doc(hidden)]
pub mod student;
#[doc(hidden)]
pub mod wording;

pub use atomic::write_atomically;
#[doc(hidden)]
pub use atomic::{check_writable, copy_atomically};
pub use dataset::Dataset;
pub use error::{Error, Result};
pub use features::Features;
pub use finding::{Finding, FindingCode};
pub use labels::Labels;
pub use learner::{Classifier, Learner, Model, for_each_group};
pub use ndarray;
pub use pipeline::{Pipeline, PipelineModel};
pub use predictions::Predictions;
pub use random::Random;
#[doc(hidden)]
pub use reading::{Reading, ValueRange};
pub use report::FitReport;
pub use schema::{Column, DateOrder, FeatureKind, Schema, find_name};
pub use sparse::SparseMatrix;
pub use target::{Class, Target, TargetView, Truth};
pub use transformer::{TrainingRows, Transform, Transformer};
pub use validate::Validate;

// ndarray-linalg moves all of ndarray's products to BLAS, so whatever uses ndarray has to link it.
#[cfg(feature = "lapack")]
use openblas_src as _;
