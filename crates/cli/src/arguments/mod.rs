//! The options that several commands share.

mod columns;
mod general;
mod model;
mod model_file;
mod model_options;
mod reading;
mod terms;
pub mod values;

pub use aula::workflow::families::Given;
pub use columns::Columns;
pub use general::General;
pub use model::{ClassWeight, Model, family_parser};
pub use model_file::load_model;
pub use reading::{Reading, is_standard_stream, read_file};
pub use terms::Terms;
