//! Standard errors, tests and intervals for the coefficients of an unpenalised fit.

mod least_squares;
mod likelihood;
mod table;
mod wald;

pub(crate) use least_squares::of_least_squares;
pub(crate) use likelihood::of_likelihood;
pub use table::{Coefficient, EquationInference, Inference};
