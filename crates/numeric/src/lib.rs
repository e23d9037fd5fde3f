//! aula's SIMD kernels and dense algebra.
//!
//! This crate is internal: its API may change in any release. It stands apart so that it can be fully optimised even in
//! a debug build. It knows nothing of datasets or errors, and its callers check sizes.

pub mod algebra;
pub mod distance;
pub mod simd;
pub mod smo;
