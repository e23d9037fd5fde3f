//! Dot products and scaled sums of plain slices.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{LANES, level};

/// Σ aᵢbᵢ, over two slices of one length.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    dispatch!(level(), simd => dot_with(simd, a, b))
}

/// Adds `factor` times `source` to `target`, which has the same length.
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    assert_eq!(target.len(), source.len());
    dispatch!(level(), simd => add_scaled_with(simd, target, factor, source));
}

/// Turns each pair (a, b) of two slices into (cosine·a − sine·b, sine·a + cosine·b).
pub fn rotate(first: &mut [f64], second: &mut [f64], cosine: f64, sine: f64) {
    assert_eq!(first.len(), second.len());
    dispatch!(level(), _simd => {
        for (a, b) in first.iter_mut().zip(second) {
            (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
        }
    });
}

#[inline(always)]
pub(super) fn dot_with<S: Simd>(simd: S, a: &[f64], b: &[f64]) -> f64 {
    let (a_vectors, a_rest) = a.as_chunks::<LANES>();
    let (b_vectors, b_rest) = b.as_chunks::<LANES>();
    let (a_fours, a_singles) = a_vectors.as_chunks::<4>();
    let (b_fours, b_singles) = b_vectors.as_chunks::<4>();
    // Four running sums, so that no addition waits for the one before it.
    let mut sums = [f64x8::splat(simd, 0.0); 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        for at in 0..4 {
            sums[at] = f64x8::load_array(simd, a[at]).mul_add(b[at], sums[at]);
        }
    }
    for (&a, &b) in a_singles.iter().zip(b_singles) {
        sums[0] = f64x8::load_array(simd, a).mul_add(b, sums[0]);
    }
    let mut total = ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum();
    for (a, b) in a_rest.iter().zip(b_rest) {
        total += a * b;
    }
    total
}

#[inline(always)]
pub(super) fn add_scaled_with<S: Simd>(simd: S, target: &mut [f64], factor: f64, source: &[f64]) {
    let (target_vectors, target_rest) = target.as_chunks_mut::<LANES>();
    let (source_vectors, source_rest) = source.as_chunks::<LANES>();
    for (target, &source) in target_vectors.iter_mut().zip(source_vectors) {
        f64x8::load_array(simd, source)
            .mul_add(factor, *target)
            .store_array(target);
    }
    for (target, source) in target_rest.iter_mut().zip(source_rest) {
        *target += factor * source;
    }
}

/// Loads up to [`LANES`] numbers, and fills the other lanes with 0.
#[inline(always)]
pub(super) fn load_padded<S: Simd>(simd: S, values: &[f64]) -> f64x8<S> {
    if values.len() == LANES {
        return f64x8::from_slice(simd, values);
    }
    let mut lanes = [0.0; LANES];
    lanes[..values.len()].copy_from_slice(values);
    f64x8::load_array(simd, lanes)
}

/// Stores as many lanes as `target` has room for.
#[inline(always)]
pub(super) fn store_leading<S: Simd>(vector: f64x8<S>, target: &mut [f64]) {
    if target.len() == LANES {
        vector.store_slice(target);
    } else {
        target.copy_from_slice(&vector.to_array()[..target.len()]);
    }
}
