//! Transformers that prepare columns for a learner.

mod impute;
mod one_hot;
mod polynomial;
mod scaler;
mod select;

use aula_base::{Error, Features, Result, Schema, TrainingRows, check};
use ndarray::Array2;
use rayon::prelude::*;

pub use impute::{Impute, ImputeTransform};
pub use one_hot::{OneHot, OneHotTransform};
pub use polynomial::{PolynomialFeatures, PolynomialFeaturesTransform};
pub use scaler::{StandardScaler, StandardScalerTransform};
pub use select::{SelectBest, SelectBestTransform};

use crate::design::RowWeights;

/// The most cells that a transform may add up to: 8 GB.
const MOST_CELLS: usize = 1_000_000_000;

/// New features with these columns. `fill` writes each row from the same row of `features`.
fn map_rows(
    features: &Features,
    schema: Schema,
    fill: impl Fn(&[f64], &mut [f64]) + Sync,
) -> Result<Features> {
    const CELLS_PER_JOB: usize = 1 << 16;
    let (source, width) = (features.values(), schema.n_columns());
    let limit = MOST_CELLS.max(source.len());
    check::limit(
        "the cells after preprocessing",
        source.nrows().saturating_mul(width),
        limit,
        "use fewer columns or levels, or a lower degree",
    )?;
    let mut values = Array2::zeros((source.nrows(), width));
    let rows = values
        .as_slice_mut()
        .expect("a new array is contiguous")
        .par_chunks_mut(width.max(1));
    rows.enumerate()
        .with_min_len(CELLS_PER_JOB.div_ceil(width.max(1)))
        .for_each(|(row, target)| match source.as_slice() {
            Some(all) => fill(&all[row * source.ncols()..][..source.ncols()], target),
            None => fill(&source.row(row).to_vec(), target),
        });
    Features::new(values).with_schema(schema)
}

fn weights_of<'a>(rows: &TrainingRows<'a>) -> Result<RowWeights<'a>> {
    match rows.features().n_rows() {
        0 => Err(Error::NoRows),
        n_rows => Ok(RowWeights::new(rows.weights(), n_rows)),
    }
}

/// The total weight of each level of a column of categories.
fn level_totals(rows: &TrainingRows<'_>, column: usize, n_levels: usize) -> Vec<f64> {
    let mut totals = vec![0.0; n_levels];
    for (row, code) in rows
        .features()
        .values()
        .column(column)
        .iter()
        .enumerate()
        .filter(|(_, code)| !code.is_nan())
    {
        totals[*code as usize] += rows.weight(row);
    }
    totals
}
