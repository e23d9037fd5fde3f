//! Datasets, schemas, labels, the random stream and whole-file writes.

mod datasets;
mod files;
mod schemas;
mod sparse;
mod texts;
