//! The bundled datasets, generators and file reader of aula.
//!
//! - [`garage`], [`vehicle`], [`diabetes`] and [`breast_cancer`] are compiled in.
//! - [`synthetic`] makes seeded datasets of any size.
//! - With the `files` feature, a `Reader` turns a CSV file, a workbook or a LIBSVM file into a `Table`, and a
//!   `ColumnChoice` turns that into a dataset.

mod bundled;
mod ids;
#[doc(hidden)]
pub mod levels;
mod positive;
pub mod synthetic;
mod task;

pub use bundled::{breast_cancer, diabetes, garage, vehicle};
pub use ids::names_an_id;
pub use positive::positive_class;
pub use task::Task;

// Each of these uses only those before it: cell, text, parse, column, table, reader.
#[cfg(feature = "files")]
mod cell;
#[cfg(feature = "files")]
mod column;
#[cfg(feature = "files")]
pub mod limits;
#[cfg(feature = "files")]
mod parse;
#[cfg(feature = "files")]
mod reader;
#[cfg(feature = "files")]
mod table;
#[cfg(feature = "files")]
mod text;
#[cfg(feature = "files")]
mod wording;
#[cfg(feature = "files")]
mod writer;

#[cfg(feature = "files")]
pub use {
    aula_base::DateOrder,
    column::{ColumnKind, TableColumn},
    reader::{Blocks, Reader},
    table::{ColumnChoice, ColumnUse, Extract, Format, Layout, Missing, Table},
    writer::CsvWriter,
};
