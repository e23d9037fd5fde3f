//! Standard errors, tests and intervals for the coefficients of an unpenalised fit.

mod least_squares;
mod likelihood;
mod log_link;
mod sandwich;
mod table;
mod wald;

pub(crate) use least_squares::of_least_squares;
pub(crate) use likelihood::of_likelihood;
pub(crate) use log_link::{LogLinkFit, of_log_link};
pub(crate) use sandwich::Errors;
pub use table::{Coefficient, EquationInference, Inference};
