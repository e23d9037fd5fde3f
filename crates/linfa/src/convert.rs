//! Datasets, to and from linfa's.

use std::fmt::Display;
use std::hash::Hash;

use aula_base::{Class, Dataset, Labels, Result, Target};
use linfa::DatasetBase;
use linfa::dataset::AsSingleTargets;
use ndarray::{Array1, ArrayBase, Data, Ix1, Ix2};

/// A copy of a linfa dataset whose target is a quantity, with its weights and column names.
pub fn regression_from_linfa<Cells, Targets>(
    data: &DatasetBase<ArrayBase<Cells, Ix2>, Targets>,
) -> Result<Dataset<f64>>
where
    Cells: Data<Elem = f64>,
    Targets: AsSingleTargets<Elem = f64>,
{
    let copy = Dataset::regression(&data.records, data.targets.as_single_targets().to_owned())?;
    with_extras(copy, data.feature_names(), &data.weights)
}

/// A copy of a linfa dataset whose target is a class, with its weights and column names. A class is named as its label
/// prints.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_linfa as linfa; }
/// use aula::ndarray::array;
/// use aula::linfa::{classification_from_linfa, linfa};
///
/// let theirs = linfa::Dataset::new(array![[54.0], [139.0]], array![0_usize, 1]);
/// assert_eq!(classification_from_linfa(&theirs)?.classes(), ["0", "1"]);
/// # Ok::<(), aula::Error>(())
/// ```
pub fn classification_from_linfa<Cells, Targets>(
    data: &DatasetBase<ArrayBase<Cells, Ix2>, Targets>,
) -> Result<Dataset<Class>>
where
    Cells: Data<Elem = f64>,
    Targets: AsSingleTargets<Elem: Display + Eq + Hash>,
{
    let copy = Dataset::classification(
        &data.records,
        Labels::from(data.targets.as_single_targets()),
    )?;
    with_extras(copy, data.feature_names(), &data.weights)
}

/// A copy for linfa, with the column names and the weights, which it keeps as `f32`. It has no place for groups or times.
///
/// Categories and missing cells are refused, since linfa would take them for numbers.
pub fn regression_to_linfa(data: &Dataset<f64>) -> Result<linfa::Dataset<f64, f64, Ix1>> {
    to_linfa(data, data.target().iter().copied().collect())
}

/// As [`regression_to_linfa`], with each row's class name as its label.
pub fn classification_to_linfa(data: &Dataset<Class>) -> Result<linfa::Dataset<f64, String, Ix1>> {
    to_linfa(data, data.target().iter().map(String::from).collect())
}

fn with_extras<T: Target>(
    mut data: Dataset<T>,
    names: &[String],
    weights: &Array1<f32>,
) -> Result<Dataset<T>> {
    if !names.is_empty() {
        data = data.with_names(names)?;
    }
    if weights.is_empty() {
        Ok(data)
    } else {
        data.with_weights(weights.mapv(f64::from))
    }
}

fn to_linfa<T: Target, Label>(
    data: &Dataset<T>,
    targets: Array1<Label>,
) -> Result<linfa::Dataset<f64, Label, Ix1>> {
    data.features().require_numbers()?;
    let mut copy = linfa::Dataset::new(data.values().as_standard_layout().into_owned(), targets);
    if *data.schema() != aula_base::Schema::unnamed(data.n_columns()) {
        copy = copy.with_feature_names(data.schema().names());
    }
    if let Some(weights) = data.weights() {
        copy = copy.with_weights(weights.iter().map(|&weight| weight as f32).collect());
        aula_base::check::weights(&copy.weights.mapv(f64::from), data.n_rows())?;
    }
    Ok(copy)
}
