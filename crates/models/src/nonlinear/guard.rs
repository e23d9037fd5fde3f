//! The checks of inputs, outputs and stored parts that the nonlinear learners share.

use aula_base::wording::quoted;
use aula_base::{Error, Features, Predictions, Result, Schema, check};
use ndarray::{Array1, Array2, ArrayView2};

/// Below this size, weighted sums of squares cannot overflow.
pub(super) const LARGEST_VALUE: f64 = 1e100;

/// Above this size, the squares of differences do not vanish.
const SMALLEST_VALUE: f64 = 1e-130;

/// Refuses anything but one or more columns of finite numbers.
pub(super) fn numbers(features: &Features) -> Result<()> {
    if features.n_columns() == 0 {
        return Err(Error::InvalidData(
            "there are no feature columns; give at least one".into(),
        ));
    }
    features.require_numbers()
}

/// Refuses what [`numbers`] does, and numbers too large to square.
pub(super) fn squarable(features: &Features) -> Result<()> {
    numbers(features)?;
    let values = features.values();
    if !values.fold(false, |any, value| any | (value.abs() > LARGEST_VALUE)) {
        return Ok(());
    }
    for ((row, column), &value) in values.indexed_iter() {
        if value.abs() > LARGEST_VALUE {
            let name = features.schema().columns()[column].name();
            return Err(Error::InvalidData(format!(
                "column {} holds {value:e} in row {row}, counting from 0, which is too large to square; rescale it to \
                 below {LARGEST_VALUE:e}",
                quoted(name)
            )));
        }
    }
    Ok(())
}

/// Refuses what [`squarable`] does, and training rows so small that every distance between them would come out as 0.
pub(super) fn measurable(features: &Features) -> Result<()> {
    squarable(features)?;
    let values = features.values();
    let has_ordinary_value = values.iter().any(|value| value.abs() >= SMALLEST_VALUE);
    if has_ordinary_value || values.iter().all(|&value| value == 0.0) {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "every feature is below {SMALLEST_VALUE:e}, which is too small to square; put `StandardScaler` first in a pipeline"
    )))
}

/// New rows in the fitted column order and in standard layout, checked as by [`squarable`].
pub(super) fn queries(schema: &Schema, features: &Features) -> Result<Array2<f64>> {
    let aligned = schema.align(features)?;
    squarable(&aligned)?;
    Ok(aligned.values().as_standard_layout().into_owned())
}

/// Predicted quantities, unless one has overflowed.
pub(super) fn quantities(values: impl Into<Array1<f64>>) -> Result<Predictions<f64>> {
    let values = values.into();
    check::finite("the prediction", &values)?;
    Ok(Predictions::new(values))
}

/// Refuses a stored matrix that lacks rows, does not have the schema's columns, or could not be squared.
pub(super) fn stored_rows(rows: ArrayView2<'_, f64>, schema: &Schema, part: &str) -> Result<()> {
    let has_shape = !rows.is_empty() && rows.ncols() == schema.n_columns();
    let is_squarable = rows.iter().all(|value| value.abs() <= LARGEST_VALUE);
    check::consistent(has_shape && is_squarable, part)
}

/// Refuses a stored list that does not hold `count` finite numbers.
pub(super) fn stored_numbers<'a>(
    values: impl IntoIterator<Item = &'a f64>,
    count: usize,
    part: &str,
) -> Result<()> {
    let finite = values
        .into_iter()
        .try_fold(0, |seen, value| value.is_finite().then_some(seen + 1));
    check::consistent(finite == Some(count), part)
}

/// Refuses stored class names that are fewer than two, repeated or out of order.
pub(super) fn stored_classes(classes: &[String]) -> Result<()> {
    check::consistent(
        classes.len() >= 2 && aula_base::Labels::sort_names(classes.to_vec()) == classes,
        "the classes",
    )
}
