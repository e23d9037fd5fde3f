//! The options that several commands share.

mod columns;
mod general;
mod reading;
pub mod values;

pub use columns::Columns;
pub use general::General;
pub use reading::{Reading, is_standard_stream};
pub use values::Given;
