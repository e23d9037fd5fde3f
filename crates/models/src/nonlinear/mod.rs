//! Learners whose boundary or curve is not a straight line, and the two that need no target.

mod clusters;
mod guard;
mod kernel;
mod kernel_ridge;
mod mlp;
mod neighbours;
mod pca;
mod rows;
mod svm;
mod tree;

pub use clusters::{KMeans, KMeansModel, NearestCentre, NearestCentreModel};
pub use kernel::Kernel;
pub use kernel_ridge::{KernelRidge, KernelRidgeModel};
pub use mlp::{MlpClassifier, MlpClassifierModel, MlpRegressor, MlpRegressorModel};
pub use neighbours::{
    KNeighboursClassifier, KNeighboursClassifierModel, KNeighboursRegressor,
    KNeighboursRegressorModel,
};
pub use pca::{Pca, PcaTransform};
pub use svm::{KernelSvm, KernelSvmModel, KernelSvr, KernelSvrModel, PairwiseSvm};
pub use tree::*;
