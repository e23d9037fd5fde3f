//! The lasso and the elastic net. They minimise
//!
//! a mean loss + α·(r‖w‖₁ + ½(1 − r)‖w‖²),
//!
//! where the loss is half the squared error (`squared`) or the cross-entropy (`likelihood`), and r is the L1 ratio.
//!
//! Most weights stay at 0. So each round takes a working set of those that are not, or are closest to leaving it, and
//! `quadratic` solves for them alone. The rounds stop on the duality gap, which bounds how far the cost is above its
//! minimum. Along a path, each α starts from the solution for the one before.

mod hessian;
mod likelihood;
mod path;
mod penalty;
mod quadratic;
mod squared;
mod support;

pub(crate) use self::likelihood::LikelihoodProblem;
pub(crate) use self::squared::SquaredProblem;
