//! Checks of settings and inputs, so that every learner and metric words its errors alike.

use crate::{Error, Result};

/// The most cells in a dense matrix that aula makes from a smaller one, as by coding categories. They take 1 GB.
pub const CELL_LIMIT: usize = 125_000_000;

/// Refuses an input whose size differs from the expected one.
pub fn length(what: &str, expected: usize, found: usize) -> Result<()> {
    if expected == found {
        Ok(())
    } else {
        Err(Error::LengthMismatch {
            what: what.into(),
            expected,
            found,
        })
    }
}

/// Refuses NaN and infinite values.
pub fn finite<'a>(what: &str, values: impl IntoIterator<Item = &'a f64>) -> Result<()> {
    match values
        .into_iter()
        .enumerate()
        .find(|(_, value)| !value.is_finite())
    {
        Some((row, &value)) => Err(Error::NotFinite {
            what: what.into(),
            row,
            value,
        }),
        None => Ok(()),
    }
}

/// The same as [`finite`], and several times quicker on a long array.
pub fn finite_array(what: &str, values: ndarray::ArrayView1<f64>) -> Result<()> {
    // A sum has no early exit, so it is vectorised. It is finite only if every term is.
    if values.sum().is_finite() {
        return Ok(());
    }
    finite(what, values)
}

/// Refuses weights that are not one finite, non-negative number for each row, or that are all 0.
pub fn weights(weights: &ndarray::Array1<f64>, n_rows: usize) -> Result<()> {
    length("the number of weights", n_rows, weights.len())?;
    finite("the weights", weights)?;
    if let Some((row, weight)) = weights
        .iter()
        .enumerate()
        .find(|(_, weight)| **weight < 0.0)
    {
        return Err(Error::setting(
            &format!("weights[{row}]"),
            weight,
            "0 or more: a weight counts repeats of a row",
        ));
    }
    match weights.sum() {
        0.0 => Err(Error::NoRows),
        f64::INFINITY => Err(Error::InvalidData(
            "the weights' sum overflows; divide them by a constant".into(),
        )),
        _ => Ok(()),
    }
}

/// Refuses a setting that is not a finite number above 0.
pub fn positive(name: &str, value: f64) -> Result<()> {
    if value.is_finite() && value > 0.0 {
        Ok(())
    } else {
        Err(Error::setting(name, value, "a finite number above 0"))
    }
}

/// Refuses a setting that is negative or not finite.
pub fn non_negative(name: &str, value: f64) -> Result<()> {
    if value.is_finite() && value >= 0.0 {
        Ok(())
    } else {
        Err(Error::setting(name, value, "a finite number, 0 or more"))
    }
}

/// Refuses a count below its minimum.
pub fn at_least(name: &str, value: usize, minimum: usize) -> Result<()> {
    if value >= minimum {
        Ok(())
    } else {
        Err(Error::setting(name, value, format!("{minimum} or more")))
    }
}

/// Refuses a size past its limit. Call it before allocating.
pub fn limit(what: &str, found: usize, limit: usize, remedy: &str) -> Result<()> {
    if found <= limit {
        return Ok(());
    }
    Err(Error::TooLarge {
        what: what.into(),
        found: found as u64,
        limit: limit as u64,
        remedy: remedy.into(),
    })
}

/// Refuses a dense matrix of more than [`CELL_LIMIT`] cells. Call it before allocating.
pub fn cells(what: &str, n_rows: usize, n_columns: usize, remedy: &str) -> Result<()> {
    let what = format!("the cells of {what} ({n_rows} rows by {n_columns} columns)");
    limit(&what, n_rows.saturating_mul(n_columns), CELL_LIMIT, remedy)
}

/// Refuses a stored model in which `part` does not fit the rest. See [`Validate`](crate::Validate).
pub fn consistent(holds: bool, part: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Error::InvalidModel(format!(
        "it is damaged ({part}); restore it from a copy, or fit and save it again"
    )))
}

/// Refuses a stored classifier unless its classes are sorted, and `trained` gives the positions of two or more in order.
pub fn trained_classes(classes: &[String], trained: &[usize]) -> Result<()> {
    let are_positions = trained.len() >= 2
        && trained.is_sorted_by(|a, b| a < b)
        && trained[trained.len() - 1] < classes.len();
    consistent(
        are_positions && crate::Labels::sort_names(classes.to_vec()) == classes,
        "the classes",
    )
}

/// Refuses a position that is not below `count`.
pub(crate) fn positions(kind: &str, positions: &[usize], count: usize) -> Result<()> {
    match positions.iter().find(|&&position| position >= count) {
        Some(position) => Err(Error::setting(
            kind,
            position,
            format!("a position below {count}"),
        )),
        None => Ok(()),
    }
}
