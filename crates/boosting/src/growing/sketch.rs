//! Lets many classes share one tree, by splitting on a few random mixtures of their gradients.
//!
//! A split's gain depends on the squared length of a sum of gradients, and a random projection keeps lengths on average.
//! So a histogram costs the same for 100 classes as for six.

use fearless_simd::dispatch;

use super::quantising::Derivatives;
use super::sums::{WIDE, n_gradients};
use crate::blocks::ScoredBlock;
use crate::draws::Draws;
use crate::simd::level;

/// One block's mixed gradients, and the classes' mean Hessian.
pub(crate) struct Sketch {
    gradients: Vec<Vec<f32>>,
    hessians: Vec<f32>,
}

impl Sketch {
    /// Every block must get the same `draws`. Classes that are few enough keep a lane each.
    pub fn of(scored: &ScoredBlock<'_>, mut draws: Draws) -> Self {
        let n_classes = scored.outputs.len();
        let n_lanes = n_gradients(WIDE);
        let zeros = vec![0.0; scored.block.n_rows()];
        let mut gradients = vec![zeros.clone(); n_classes.min(n_lanes)];
        let mut hessians = zeros;
        let size = (n_lanes as f32).sqrt().recip();
        for (class, output) in scored.outputs.iter().enumerate() {
            add_multiple(&mut hessians, 1.0 / n_classes as f32, &output.hessians);
            if n_classes <= n_lanes {
                gradients[class].copy_from_slice(&output.gradients);
                continue;
            }
            for mixture in &mut gradients {
                add_multiple(mixture, size * draws.bell(), &output.gradients);
            }
        }
        Self {
            gradients,
            hessians,
        }
    }

    pub fn derivatives<'a>(&'a self, weights: &'a [f64]) -> Derivatives<'a> {
        Derivatives {
            weights,
            hessians: &self.hessians,
            gradients: self.gradients.iter().map(Vec::as_slice).collect(),
        }
    }
}

fn add_multiple(sums: &mut [f32], factor: f32, values: &[f32]) {
    dispatch!(level(), _ => {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += factor * value;
        }
    });
}
