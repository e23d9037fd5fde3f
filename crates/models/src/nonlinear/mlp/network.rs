//! A fully connected network with ReLU between its layers: its outputs, its loss, and the gradient by backpropagation.

use aula_base::{Random, Result, check};
use aula_numeric::algebra::product;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut1, Axis};
use serde::{Deserialize, Serialize};

use crate::nonlinear::guard;

/// outputs = inputs · weights + biases. A gradient has the same shape.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Layer {
    pub weights: Array2<f64>,
    pub biases: Array1<f64>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Loss {
    /// −ln softmax(outputs)[target], where the target is an output's position.
    CrossEntropy,
    /// ½(output − target)².
    HalfSquared,
}

/// The rows of one step. Their weights average 1 over the whole data.
#[derive(Debug, Clone)]
pub(super) struct Batch {
    pub inputs: Array2<f64>,
    pub targets: Vec<f64>,
    pub weights: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    /// Draws the first weights uniformly, in Glorot and Bengio's range. `sizes` runs from the inputs to the outputs.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let layer = |pair: &[usize]| {
            let bound = (6.0 / (pair[0] + pair[1]) as f64).sqrt();
            let mut draw = || 2.0 * bound * random.uniform() - bound;
            let weights = Array2::from_shape_simple_fn((pair[0], pair[1]), &mut draw);
            Layer {
                weights,
                biases: Array1::from_shape_simple_fn(pair[1], &mut draw),
            }
        };
        Self {
            layers: sizes.windows(2).map(layer).collect(),
        }
    }

    /// The units of all the layers.
    pub fn n_units(&self) -> usize {
        self.layers.iter().map(|layer| layer.biases.len()).sum()
    }

    /// The last layer's outputs, before any softmax.
    pub fn outputs(&self, inputs: ArrayView2<'_, f64>) -> Array2<f64> {
        self.activations(inputs).swap_remove(self.layers.len() - 1)
    }

    /// What each layer passes on.
    fn activations(&self, inputs: ArrayView2<'_, f64>) -> Vec<Array2<f64>> {
        let mut activations: Vec<Array2<f64>> = Vec::with_capacity(self.layers.len());
        for (at, layer) in self.layers.iter().enumerate() {
            let below = activations.last().map_or(inputs.view(), |last| last.view());
            let mut outputs = product(below, layer.weights.view());
            outputs += &layer.biases;
            if at + 1 < self.layers.len() {
                outputs.mapv_inplace(relu);
            }
            activations.push(outputs);
        }
        activations
    }

    /// The cost (Σ weight × loss + ½α‖W‖²) / rows, and its gradient.
    pub fn cost_and_gradient(&self, batch: &Batch, loss: Loss, alpha: f64) -> (f64, Vec<Layer>) {
        let per_row = 1.0 / batch.targets.len() as f64;
        let mut activations = self.activations(batch.inputs.view());
        let mut slopes = activations.swap_remove(self.layers.len() - 1);
        let mut cost = 0.0;
        for ((mut row, &target), &weight) in slopes
            .rows_mut()
            .into_iter()
            .zip(&batch.targets)
            .zip(&batch.weights)
        {
            cost += weight * loss.replace_with_slopes(row.view_mut(), target);
            row *= weight * per_row;
        }

        let mut gradient = Vec::with_capacity(self.layers.len());
        for layer in self.layers.iter().rev() {
            let hidden = activations.pop();
            let mut weights = product(hidden.as_ref().unwrap_or(&batch.inputs).t(), slopes.view());
            weights.scaled_add(alpha * per_row, &layer.weights);
            cost += 0.5 * alpha * layer.weights.fold(0.0, |sum, weight| sum + weight * weight);
            gradient.push(Layer {
                weights,
                biases: slopes.sum_axis(Axis(0)),
            });
            if let Some(hidden) = hidden {
                slopes = product(slopes.view(), layer.weights.t());
                slopes.zip_mut_with(&hidden, |slope, &output| {
                    *slope = if output > 0.0 { *slope } else { 0.0 }
                });
            }
        }
        gradient.reverse();
        (cost * per_row, gradient)
    }

    pub fn validate(&self, n_inputs: usize, n_outputs: usize) -> Result<()> {
        let mut width = n_inputs;
        for layer in &self.layers {
            check::consistent(
                !layer.weights.is_empty() && layer.weights.nrows() == width,
                "a layer's shape",
            )?;
            width = layer.weights.ncols();
            guard::stored_numbers(&layer.weights, layer.weights.len(), "a layer's weights")?;
            guard::stored_numbers(&layer.biases, width, "a layer's biases")?;
        }
        check::consistent(
            !self.layers.is_empty() && width == n_outputs,
            "the last layer",
        )
    }
}

impl Loss {
    /// Returns one row's loss, and replaces its outputs by the loss's slopes along them.
    fn replace_with_slopes(self, mut outputs: ArrayViewMut1<'_, f64>, target: f64) -> f64 {
        match self {
            Self::CrossEntropy => {
                let own = outputs[target as usize];
                let log_total = softmax(outputs.view_mut());
                outputs[target as usize] -= 1.0;
                log_total - own
            }
            Self::HalfSquared => {
                outputs[0] -= target;
                0.5 * outputs[0] * outputs[0]
            }
        }
    }
}

/// max(0, z). It keeps a NaN, so that an overflow cannot pass unseen.
fn relu(score: f64) -> f64 {
    if score < 0.0 { 0.0 } else { score }
}

/// Turns scores into probabilities, and returns ln Σ exp(score).
pub(super) fn softmax(mut scores: ArrayViewMut1<'_, f64>) -> f64 {
    let highest = scores.fold(f64::NEG_INFINITY, |highest, &score| highest.max(score));
    scores.mapv_inplace(|score| (score - highest).exp());
    let total = scores.sum();
    scores /= total;
    highest + total.ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parameter(layers: &mut [Layer], at: usize) -> Option<&mut f64> {
        layers
            .iter_mut()
            .flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
            .nth(at)
    }

    #[test]
    fn the_gradient_equals_central_differences() {
        const STEP: f64 = 1e-6;
        for (loss, sizes) in [
            (Loss::CrossEntropy, &[4, 6, 5, 3][..]),
            (Loss::HalfSquared, &[4, 7, 1]),
            (Loss::CrossEntropy, &[4, 3]),
        ] {
            let mut random = Random::new(1);
            let network = Network::new(sizes, &mut random);
            let batch = Batch {
                inputs: Array2::from_shape_simple_fn((9, 4), || random.normal()),
                targets: (0..9).map(|row| f64::from(row % 3)).collect(),
                weights: (0..9).map(|_| 2.0 * random.uniform()).collect(),
            };
            let mut gradient = network.cost_and_gradient(&batch, loss, 0.3).1;
            for at in 0..sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum() {
                let cost_after = |change: f64| {
                    let mut moved = network.clone();
                    *parameter(&mut moved.layers, at).unwrap() += change;
                    moved.cost_and_gradient(&batch, loss, 0.3).0
                };
                let numerical = (cost_after(STEP) - cost_after(-STEP)) / (2.0 * STEP);
                let analytic = *parameter(&mut gradient, at).unwrap();
                assert!(
                    (numerical - analytic).abs() < 1e-8,
                    "{loss:?}, parameter {at}: {numerical} and {analytic}"
                );
            }
        }
    }
}
