//! Building a transform's output, within the cell limit.

use aula_base::{Column, FeatureKind, Features, Result, Schema, check};
use ndarray::Array2;
use rayon::prelude::*;

/// The fewest cells that are worth a thread of their own.
const CELLS_PER_JOB: usize = 1 << 16;

/// Refuses a dense output that is `width` columns wide if it is past the cell limit. Call it before allocating.
///
/// A dense input that is near the limit, or past it, may still double: the limit is there to stop a small table from
/// turning into a huge one.
pub(super) fn check_width(input: &Features, what: &str, width: usize, remedy: &str) -> Result<()> {
    if input.sparse().is_none() && width <= 2 * input.n_columns() {
        return Ok(());
    }
    check::cells(what, input.n_rows(), width, remedy)
}

/// A dense matrix whose rows `fill` writes from the same rows of `features`. The caller has checked the `width`.
pub(super) fn map_rows(
    features: &Features,
    width: usize,
    fill: impl Fn(&[f64], &mut [f64]) + Sync,
) -> Result<Array2<f64>> {
    fill_rows(features, width, &fill)
}

type FillRow<'a> = dyn Fn(&[f64], &mut [f64]) + Sync + 'a;

/// It is not generic, so rayon's code is compiled once and not for each transform.
fn fill_rows(features: &Features, width: usize, fill: &FillRow) -> Result<Array2<f64>> {
    let source = features.try_values()?;
    let mut values = Array2::zeros((source.nrows(), width));
    let cells = values.as_slice_mut().expect("a new array is contiguous");
    cells
        .par_chunks_mut(width.max(1))
        .enumerate()
        .with_min_len(CELLS_PER_JOB.div_ceil(width.max(1)))
        .for_each(|(row, target)| match source.as_slice() {
            Some(all) => fill(&all[row * source.ncols()..][..source.ncols()], target),
            None => fill(&source.row(row).to_vec(), target),
        });
    Ok(values)
}

/// Dense features with these columns.
pub(super) fn dense_features(
    values: Array2<f64>,
    columns: impl IntoIterator<Item = Column>,
) -> Result<Features> {
    Features::new(values).with_schema(Schema::new(columns)?)
}

/// The positions of the columns of these kinds.
pub(super) fn positions_of(schema: &Schema, kinds: &[FeatureKind]) -> Vec<usize> {
    (0..schema.n_columns())
        .filter(|&position| kinds.contains(&schema.columns()[position].kind()))
        .collect()
}

/// Puts each replacement where the column at its position was, and passes the other columns through.
///
/// The positions must ascend.
pub(super) fn replace_columns(
    features: &Features,
    replacements: Vec<(usize, Features)>,
) -> Result<Features> {
    if replacements.is_empty() {
        return Ok(features.clone());
    }
    let mut parts = Vec::new();
    let mut first_unused = 0;
    for (position, replacement) in replacements {
        parts.extend(columns_between(features, first_unused, position)?);
        parts.push(replacement);
        first_unused = position + 1;
    }
    parts.extend(columns_between(
        features,
        first_unused,
        features.n_columns(),
    )?);
    Features::join(&parts)
}

fn columns_between(features: &Features, first: usize, end: usize) -> Result<Option<Features>> {
    let positions: Vec<usize> = (first..end).collect();
    if positions.is_empty() {
        return Ok(None);
    }
    features.select_columns(&positions).map(Some)
}

/// Whether a stored transform's `positions` ascend and are all among the schema's.
pub(super) fn are_positions(positions: &[usize], schema: &Schema) -> bool {
    positions.is_sorted_by(|left, right| left < right)
        && positions.iter().all(|&at| at < schema.n_columns())
}
