//! Classic machine learning in pure Rust.
