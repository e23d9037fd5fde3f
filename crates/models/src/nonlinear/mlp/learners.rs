//! The settings of the two perceptrons.

use aula_base::{Class, Dataset, Learner, Result, Target};
use ndarray::{Array1, ArrayView2, Axis};

use super::models::{MlpClassifierModel, MlpRegressorModel, Perceptron};
use super::network::{Batch, Loss};
use super::training::Training;
use crate::nonlinear::guard;
use crate::nonlinear::rows::moments;
use crate::units::unit_of;

/// A multilayer perceptron for classes: ReLU layers, then a softmax, trained by Adam on shuffled mini-batches.
///
/// Each batch's cost is (Σ cross-entropy + ½α‖W‖²) / its rows, as in scikit-learn. The columns are standardised inside,
/// so they need no scaling, and the penalty applies to the weights of the standardised columns. Only the rows' relative
/// weights matter. The report's costs are the mean cost of each epoch.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
/// use aula::models::MlpClassifier;
///
/// let data = Dataset::classification(array![[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]], [0, 0, 1, 1])?;
/// let model = MlpClassifier::new().hidden_layers([16]).learning_rate(0.05).fit(&data)?;
/// assert_eq!(&model.predict(&data)?, data.target());
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct MlpClassifier(Training);

/// A multilayer perceptron for quantities. It is trained as [`MlpClassifier`] is, on half the squared error.
///
/// The target is standardised inside too, so the report's costs are in units of its variance.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::{Array2, array}};
/// use aula::models::MlpRegressor;
///
/// let inputs = Array2::from_shape_fn((41, 1), |(row, _)| row as f64 - 20.0);
/// let data = Dataset::regression(&inputs, inputs.column(0).mapv(f64::abs))?;
/// let model = MlpRegressor::new().learning_rate(0.01).fit(&data)?;
/// assert!((model.predict(array![[-10.0]])?[0] - 10.0).abs() < 1.0);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct MlpRegressor(Training);

macro_rules! perceptron_setters {
    ($($Learner:ident),*) => {$(
        impl $Learner {
            /// One hidden layer of 100 units, and scikit-learn's other defaults.
            pub fn new() -> Self {
                Self::default()
            }

            /// Sets the units of each hidden layer. The limit is 50 million weights in all.
            pub fn hidden_layers(self, units: impl IntoIterator<Item = usize>) -> Self {
                Self(Training { hidden_layers: units.into_iter().collect(), ..self.0 })
            }

            /// Sets the L2 penalty α. The default is 0.0001. The biases are not penalised.
            pub fn alpha(self, alpha: f64) -> Self {
                Self(Training { alpha, ..self.0 })
            }

            /// Sets Adam's step size. The default is 0.001.
            pub fn learning_rate(self, learning_rate: f64) -> Self {
                Self(Training { learning_rate, ..self.0 })
            }

            /// Sets the rows in a mini-batch. The default is 200.
            pub fn batch_size(self, batch_size: usize) -> Self {
                Self(Training { batch_size, ..self.0 })
            }

            /// Sets the most passes over the rows. The default is 200. A fit that reaches it says so in its report.
            pub fn max_epochs(self, max_epochs: usize) -> Self {
                Self(Training { max_epochs, ..self.0 })
            }

            /// Stops once more than ten epochs in a row have each bettered the lowest cost by less than this. The last
            /// such gain is the report's stopping measure. The default is 0.0001.
            pub fn tolerance(self, tolerance: f64) -> Self {
                Self(Training { tolerance, ..self.0 })
            }

            /// Sets the seed of the first weights and of the shuffles. The default is 42.
            pub fn seed(self, seed: u32) -> Self {
                Self(Training { seed, ..self.0 })
            }
        }
    )*};
}

perceptron_setters!(MlpClassifier, MlpRegressor);

impl Learner for MlpClassifier {
    type Target = Class;
    type Model = MlpClassifierModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<MlpClassifierModel> {
        let present = data.present_classes()?;
        let output_of = |row: usize| {
            present.partition_point(|&class| class < data.target().codes()[row] as usize) as f64
        };
        let perceptron = train(&self.0, data, output_of, Loss::CrossEntropy, present.len())?;
        Ok(MlpClassifierModel {
            classes: data.classes().to_vec(),
            output_classes: present,
            perceptron,
        })
    }
}

impl Learner for MlpRegressor {
    type Target = f64;
    type Model = MlpRegressorModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<MlpRegressorModel> {
        let target = data.target();
        let weights: Vec<f64> = (0..data.n_rows()).map(|row| data.weight(row)).collect();
        let (means, deviations) =
            means_and_deviations(target.view().insert_axis(Axis(1)), &weights);
        let target_mean = means[0];
        let target_scale = deviations[0];
        let standardised = |row: usize| (target[row] - target_mean) / divisor(target_scale);
        let perceptron = train(&self.0, data, standardised, Loss::HalfSquared, 1)?;
        Ok(MlpRegressorModel {
            target_mean,
            target_scale,
            perceptron,
        })
    }
}

/// Each column's weighted mean and standard deviation, however large or small its values are.
fn means_and_deviations(
    values: ArrayView2<'_, f64>,
    weights: &[f64],
) -> (Array1<f64>, Array1<f64>) {
    let units = values.map_axis(Axis(0), |column| unit_of(column.iter().copied()));
    let (means, variances) = moments((&values / &units).view(), weights);
    (means * &units, variances.sqrt() * &units)
}

/// A constant column is left as it is.
fn divisor(deviation: f64) -> f64 {
    if deviation > 0.0 { deviation } else { 1.0 }
}

fn train<T: Target>(
    training: &Training,
    data: &Dataset<T>,
    target_of: impl Fn(usize) -> f64,
    loss: Loss,
    n_outputs: usize,
) -> Result<Perceptron> {
    guard::squarable(data.features())?;
    let rows: Vec<usize> = (0..data.n_rows())
        .filter(|&row| data.weight(row) > 0.0)
        .collect();
    let mean_weight = data.total_weight() / rows.len() as f64;
    let weights: Vec<f64> = rows
        .iter()
        .map(|&row| data.weight(row) / mean_weight)
        .collect();
    let values = data.features().select_rows(&rows)?;
    let (means, deviations) = means_and_deviations(values.values(), &weights);
    let scales = deviations.mapv(divisor);
    let inputs = (&values.values() - &means) / &scales;
    let all = Batch {
        inputs,
        targets: rows.into_iter().map(target_of).collect(),
        weights,
    };
    let (layers, report) = training.run(&all, loss, n_outputs)?;
    Ok(Perceptron {
        schema: data.schema().clone(),
        means,
        scales,
        layers,
        report,
    })
}
