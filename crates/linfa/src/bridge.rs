//! The wrapper, and what every bridged fit does first and last.

use std::fmt::Display;

use aula_base::{Class, Dataset, Error, Predictions, Result, Target, check};
use ndarray::{Array1, Array2, ArrayView2};

/// One of linfa's parameter sets as a [`Learner`](aula_base::Learner).
///
/// | parameters | target | model |
/// |---|---|---|
/// | `linear::LinearRegression::new()` | a quantity | [`LinfaLinearModel`](crate::LinfaLinearModel) |
/// | `logistic::LogisticRegression::new()` | two classes | [`LinfaLogisticModel`](crate::LinfaLogisticModel) |
/// | `logistic::MultiLogisticRegression::new()` | classes | [`LinfaSoftmaxModel`](crate::LinfaSoftmaxModel) |
/// | `svm::Svm::<f64, bool>::params()` | two classes | [`LinfaSvmModel`](crate::LinfaSvmModel) |
/// | `svm::Svm::<f64, f64>::params().c_svr(c, None)` | a quantity | [`LinfaSvmModel`](crate::LinfaSvmModel) |
///
/// The logistic `alpha` is 1/C. The SVM's positive class is the second in sorted order.
#[derive(Debug, Clone, PartialEq)]
pub struct Linfa<Params>(pub(crate) Params);

impl<Params> Linfa<Params> {
    /// Wraps a parameter set.
    pub fn new(params: Params) -> Self {
        Self(params)
    }
}

/// The features as linfa takes them, unless they or the weights would give it trouble.
pub(crate) fn records<T: Target>(data: &Dataset<T>) -> Result<Array2<f64>> {
    // Past this, squares overflow, and a line search on NaN need not end.
    const LARGEST_VALUE: f64 = 1e100;
    if data
        .weights()
        .is_some_and(|weights| weights.iter().any(|&weight| weight != 1.0))
    {
        return Err(Error::Unsupported(
            "linfa's learners ignore sample weights; drop the weights, or use aula's own learner"
                .into(),
        ));
    }
    check::at_least("the number of columns", data.n_columns(), 1)?;
    data.features().require_numbers()?;
    if let Some(((_, column), value)) = data
        .values()
        .indexed_iter()
        .find(|(_, value)| value.abs() > LARGEST_VALUE)
    {
        let name = data.schema().columns()[column].name();
        return Err(Error::InvalidData(format!(
            "column `{name}` holds {value:e}, too large for linfa; rescale it"
        )));
    }
    Ok(data.values().as_standard_layout().into_owned())
}

/// The two classes that have rows. `remedy` says what to use for more.
pub(crate) fn two_classes(data: &Dataset<Class>, what: &str, remedy: &str) -> Result<[usize; 2]> {
    let too_many = |found: Vec<usize>| Error::NotBinary {
        what: what.into(),
        found: found.len(),
        remedy: remedy.into(),
    };
    data.present_classes()?.try_into().map_err(too_many)
}

/// Whether each row is of this class.
pub(crate) fn is_class(data: &Dataset<Class>, class: usize) -> Array1<bool> {
    data.target()
        .codes()
        .iter()
        .map(|&code| code as usize == class)
        .collect()
}

pub(crate) fn failed(cause: impl Display) -> Error {
    Error::InvalidData(format!(
        "linfa could not fit ({cause}); check its settings, and scale the columns"
    ))
}

/// Refuses a fit whose numbers are not all finite.
pub(crate) fn require_finite<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> Result<()> {
    if numbers.into_iter().all(|number| number.is_finite()) {
        Ok(())
    } else {
        Err(failed("its answer is not finite"))
    }
}

/// Gives each of the `present` classes its column, and the others `absent`.
pub(crate) fn spread(
    columns: ArrayView2<'_, f64>,
    present: &[usize],
    n_classes: usize,
    absent: f64,
) -> Array2<f64> {
    let mut all = Array2::from_elem((columns.nrows(), n_classes), absent);
    for (&class, column) in present.iter().zip(columns.columns()) {
        all.column_mut(class).assign(&column);
    }
    all
}

/// The two columns −f and f.
pub(crate) fn opposed(decisions: &Array1<f64>) -> Array2<f64> {
    Array2::from_shape_fn((decisions.len(), 2), |(row, side)| {
        if side == 0 {
            -decisions[row]
        } else {
            decisions[row]
        }
    })
}

pub(crate) fn quantities(values: Array1<f64>) -> Result<Predictions<f64>> {
    check::finite("the prediction", &values)?;
    Ok(Predictions::new(values))
}
