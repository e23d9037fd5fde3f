//! Adam (Kingma and Ba, 2015): each parameter steps by its mean gradient over its root mean square gradient.

use ndarray::{Array, Dimension, Zip};

use super::network::Layer;

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const SOFTENING: f64 = 1e-8;
/// The weights into a unit that never fires decay for ever. Below this they are set to 0, since subnormal numbers are
/// slow.
const NEGLIGIBLE: f64 = 1e-100;

pub(super) struct Adam {
    learning_rate: f64,
    steps: f64,
    means: Vec<Layer>,
    squares: Vec<Layer>,
}

impl Adam {
    pub fn new(learning_rate: f64, layers: &[Layer]) -> Self {
        let zeros = |layer: &Layer| Layer {
            weights: &layer.weights * 0.0,
            biases: &layer.biases * 0.0,
        };
        let means: Vec<Layer> = layers.iter().map(zeros).collect();
        Self {
            learning_rate,
            steps: 0.0,
            squares: means.clone(),
            means,
        }
    }

    pub fn step(&mut self, layers: &mut [Layer], gradient: &[Layer]) {
        self.steps += 1.0;
        // Both averages start at 0, and this corrects for it.
        let rate = self.learning_rate * (1.0 - SQUARE_DECAY.powf(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powf(self.steps));
        let averages = self.means.iter_mut().zip(&mut self.squares);
        for ((layer, gradient), (means, squares)) in layers.iter_mut().zip(gradient).zip(averages) {
            update(
                &mut layer.weights,
                &gradient.weights,
                &mut means.weights,
                &mut squares.weights,
                rate,
            );
            update(
                &mut layer.biases,
                &gradient.biases,
                &mut means.biases,
                &mut squares.biases,
                rate,
            );
        }
    }
}

fn update<D: Dimension>(
    values: &mut Array<f64, D>,
    gradient: &Array<f64, D>,
    means: &mut Array<f64, D>,
    squares: &mut Array<f64, D>,
    rate: f64,
) {
    let flush = |value: f64| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
    Zip::from(values)
        .and(gradient)
        .and(means)
        .and(squares)
        .for_each(|value, &slope, mean, square| {
            *mean = flush(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope);
            *square = flush(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope);
            *value = flush(*value - rate * *mean / (square.sqrt() + SOFTENING));
        });
}
