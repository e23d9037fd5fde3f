//! Householder reflections.

use crate::simd::{add_scaled, dot};

/// The reflection I − v·vᵀ that moves all of some vector's length into its first cell.
pub(super) struct Reflection {
    /// v, of length √2, or 0 if there is nothing to move.
    pub normal: Vec<f64>,
    /// The vector's first cell afterwards.
    pub image: f64,
}

impl Reflection {
    pub fn new(vector: &[f64]) -> Self {
        const NEGLIGIBLE: f64 = 1e-140;

        let length = dot(vector, vector).sqrt().copysign(vector[0]);
        if length.abs() < NEGLIGIBLE {
            return Self {
                normal: vec![0.0; vector.len()],
                image: 0.0,
            };
        }
        let mut normal = vector.to_vec();
        normal[0] += length;
        let scale = (length * normal[0]).sqrt();
        for cell in &mut normal {
            *cell /= scale;
        }
        Self {
            normal,
            image: -length,
        }
    }

    /// Reflects the end of `row`, as many cells as the reflection has.
    pub fn apply(&self, row: &mut [f64]) {
        let start = row.len() - self.normal.len();
        let end = &mut row[start..];
        add_scaled(end, -dot(end, &self.normal), &self.normal);
    }
}
