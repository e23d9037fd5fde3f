//! The solvers behind the linear learners. Each works on a design, and answers in the user's units.
//!
//! Start with `descent`, the lecture's method. `logistic_cost` and `softmax_cost` are the costs that `newton` minimises
//! for `likelihood`. `least_squares`, `hinge` and `lasso` solve their own problems. Where a sparse design is too wide for
//! a square matrix, `conjugate_gradient` takes the place of a factorisation.

mod conjugate_gradient;
mod descent;
mod factor;
mod hinge;
mod labelled;
mod lasso;
mod lbfgs;
mod least_squares;
mod likelihood;
mod line_search;
mod log_link;
mod logistic_cost;
mod newton;
mod objective;
mod refinement;
mod ridge_folds;
mod row_space;
mod separation;
mod softmax_cost;
mod softmax_hessian;
mod solution;
mod target;
mod wide_least_squares;

pub(crate) use descent::{DescentProblem, Loss, descend};
pub(crate) use factor::Factor;
pub(crate) use hinge::{hard_margin, soft_margin, tube_regression};
pub(crate) use labelled::LabelledRows;
pub(crate) use lasso::{LikelihoodProblem, SquaredProblem};
pub(crate) use least_squares::least_squares;
pub(crate) use likelihood::maximum_likelihood;
pub(crate) use log_link::{LogLinkRows, Noise, RowTerms, log_link_regression};
pub(crate) use objective::Objective;
pub(crate) use ridge_folds::ridge_by_fold;
pub(crate) use row_space::{check_columns, check_shape, dense_for, in_smallest_space};
pub(crate) use softmax_cost::SoftmaxCost;
pub(crate) use softmax_hessian::softmax_in_place;
pub(crate) use solution::{Solution, Stopping, not_finite};
