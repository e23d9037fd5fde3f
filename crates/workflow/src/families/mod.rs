//! Every family of models, each described once, in a file of its own.
//!
//! The command's options, help and refusals, the study and the model file all read these descriptions. To add a family,
//! copy `naive_bayes.rs` and give it a line in the list below. Apart from [`Family`], nothing here is stable API.

#[macro_use]
mod macros;

mod description;
mod family;
mod grid;
mod library_only;
mod model_file;
mod options;
mod search;

mod baseline;
mod blend;
mod boosting;
mod custom;
mod degree_2;
mod extra_trees;
mod forest;
mod gamma;
mod knn;
mod lasso;
mod linear;
mod linear_svm;
mod logistic;
mod mlp;
mod naive_bayes;
mod poisson;
mod rbf_svm;
mod tree;

pub use description::{Description, Priority};
pub(crate) use grid::{Axis, Grid, GridPoint};
pub use options::{Given, ModelOption, Settings, Value, ValueKind};
pub use search::Effort;
pub(crate) use search::{Shape, has_long_tail};

// From the simplest family up. A number never changes, since programs can see it with `as`; take the next free one.
families! {
    /// The mean, or the commonest class. It is always tried.
    Baseline = 0 in baseline,
    /// Ridge regression, along its path of λ.
    Linear = 1 in linear,
    /// Logistic or softmax regression, along its path of λ.
    Logistic = 2 in logistic,
    /// The lasso, along its path of α. It is tried only when asked for.
    Lasso = 12 in lasso,
    /// Poisson regression, at several λ. It is tried only when asked for.
    Poisson = 14 in poisson,
    /// Gamma regression, at several λ. It is tried only when asked for.
    Gamma = 15 in gamma,
    /// Naive Bayes, at several smoothings. It is tried only when asked for.
    NaiveBayes = 11 in naive_bayes,
    /// The linear SVM, at several λ.
    LinearSvm = 3 in linear_svm,
    /// Ridge or logistic regression on the columns, their squares and their products.
    Degree2 = 4 in degree_2,
    /// A decision tree, at several depths. It is tried only when asked for.
    Tree = 5 in tree,
    /// The nearest neighbours, at several k. It is tried only when asked for.
    Knn = 6 in knn,
    /// The SVM with an RBF kernel, at several C.
    RbfSvm = 7 in rbf_svm,
    /// A random forest, at several sizes of leaf.
    Forest = 8 in forest,
    /// Extremely randomised trees, at several sizes of leaf.
    ExtraTrees = 21 in extra_trees,
    /// Gradient-boosted trees, at several numbers of rounds.
    Boosting = 20 in boosting,
    /// A network with one hidden layer. It is tried only when asked for.
    Mlp = 9 in mlp,
    /// A learner of a program's own.
    Custom = 10 in custom,
    /// A weighted sum of other families' best candidates.
    Blend = 30 in blend,
}
