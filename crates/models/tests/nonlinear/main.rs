//! The nonlinear learners, against scikit-learn's answers and against what must hold of any fit.

mod bad_input;
mod bundled;
mod clusters;
mod common;
mod extremes;
mod forests;
mod invariance;
mod kernels;
mod neighbours;
mod pca;
mod perceptron;
mod storage;
mod svr;
mod trees;
