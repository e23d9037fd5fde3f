//! SIMD kernels and dense algebra, internal to aula.

pub mod distance;
