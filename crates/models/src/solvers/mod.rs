//! The solvers behind the linear learners. Each works on a design, and answers in the user's units.
//!
//! Start with `descent`, the lecture's method. `logistic_cost` and `softmax_cost` are the costs that `newton` minimises
//! for `likelihood`. `least_squares` and `hinge` solve their own problems.

mod descent;
mod factor;
mod hinge;
mod labelled;
mod lbfgs;
mod least_squares;
mod likelihood;
mod line_search;
mod log_link;
mod logistic_cost;
mod newton;
mod objective;
mod refinement;
mod row_space;
mod separation;
mod softmax_cost;
mod softmax_hessian;
mod solution;

pub(crate) use descent::{DescentProblem, Loss, descend};
pub(crate) use factor::Factor;
pub(crate) use hinge::{hard_margin, soft_margin, tube_regression};
pub(crate) use labelled::LabelledRows;
pub(crate) use least_squares::least_squares;
pub(crate) use likelihood::maximum_likelihood;
pub(crate) use log_link::{LogLinkRows, Noise, RowTerms, log_link_regression};
pub(crate) use objective::Objective;
pub(crate) use row_space::{check_shape, in_smallest_space};
pub(crate) use softmax_cost::{SoftmaxCost, softmax_in_place};
pub(crate) use solution::{Solution, Stopping, not_finite};
