//! Working space whose vectors do not straddle cache lines.

use std::ops::{Deref, DerefMut};

use super::LANES;

/// Zeros that start on a 64-byte boundary.
#[derive(Debug)]
pub struct Buffer {
    storage: Vec<f64>,
    start: usize,
}

impl Buffer {
    /// A buffer of `length` zeros.
    pub fn zeros(length: usize) -> Self {
        let mut storage = vec![0.0; length + LANES];
        let start = storage
            .as_ptr()
            .align_offset(LANES * size_of::<f64>())
            .min(LANES);
        storage.truncate(start + length);
        Self { storage, start }
    }
}

impl Deref for Buffer {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.start..]
    }
}
