//! Parquet, in and out. It lives in the command, so that a program that uses the library need not build it.

mod read;
mod write;

pub use read::as_csv;
pub use write::{ParquetWriter, is_wanted};
