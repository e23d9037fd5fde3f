//! Tests of the bundled datasets, the generators and the file reader.

mod generators;
