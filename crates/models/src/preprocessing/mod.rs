//! Transformers that prepare columns for a learner.

mod impute;
mod one_hot;
mod output;
mod polynomial;
mod scaler;
mod select;
mod statistics;

pub use impute::{Impute, ImputeTransform};
pub use one_hot::{OneHot, OneHotTransform};
pub use polynomial::{PolynomialFeatures, PolynomialFeaturesTransform};
pub use scaler::{StandardScaler, StandardScalerTransform};
pub use select::{SelectBest, SelectBestTransform};
