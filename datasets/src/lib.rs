//! The CSV files that aula bundles.
