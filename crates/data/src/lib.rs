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

// From the bottom up: what one cell means, how text splits into cells, a file's table, and what is taken from it.
#[cfg(feature = "files")]
mod cell;
#[cfg(feature = "files")]
pub mod limits;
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
    reader::{Format, Layout, Reader},
    table::{ColumnChoice, ColumnKind, ColumnUse, Extract, Missing, Table, TableColumn},
    writer::CsvWriter,
};
