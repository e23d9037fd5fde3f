//! Naive Bayes: Gaussian for measurements, and multinomial for counts.
//!
//! Every pass visits only the cells that are not 0, so sparse features are never made dense.

mod learner;
mod model;
mod summary;

pub use learner::NaiveBayes;
pub use model::NaiveBayesModel;
