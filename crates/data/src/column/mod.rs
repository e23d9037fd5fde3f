//! What each parsed column holds, and what the user should know about it.

mod categories;
pub(crate) mod dates;
pub(crate) mod numbers;
pub(crate) mod strings;
mod table_column;

pub(crate) use table_column::NumberStyle;
pub use table_column::{ColumnKind, TableColumn};
