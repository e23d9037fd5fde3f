//! Ids, constants and missing cells in a dataset. A table's reader has found its own already.

use std::collections::HashSet;

use aula_base::{Dataset, FeatureKind, Features, Finding, FindingCode, Result, Target};

use super::records::{audited_columns, bits};
use crate::study::wording;

/// Fewer rows than this may all differ by chance.
const FEWEST_ROWS_OF_AN_ID: usize = 20;

/// The columns that identify rows, and findings about those and about constant columns.
pub(in crate::study) fn useless_columns(features: &Features) -> (Vec<usize>, Vec<Finding>) {
    let columns = features.schema().columns();
    let is_audited = audited_columns(features);
    let audited = || (0..columns.len()).filter(|&column| is_audited[column]);
    let is_id = |&at: &usize| {
        let mut seen = HashSet::new();
        let could_be = match columns[at].levels() {
            Some(_) => features.n_rows() >= FEWEST_ROWS_OF_AN_ID,
            None => {
                columns[at].kind() == FeatureKind::Number
                    && aula_data::names_an_id(columns[at].name())
            }
        };
        could_be
            && features
                .cells_of(at)
                .iter()
                .all(|&cell| cell.is_nan() || seen.insert(bits(cell)))
            && 2 * seen.len() > features.n_rows()
    };
    let is_constant = |&at: &usize| {
        let cells = features.cells_of(at);
        cells.iter().all(|&cell| bits(cell) == bits(cells[0]))
    };
    let ids: Vec<usize> = audited().filter(is_id).collect();
    let constants: Vec<usize> = audited().filter(is_constant).collect();
    let findings = [
        about(features, &ids, FindingCode::IdColumn, |names| {
            format!(
                "Every row has its own value of {names}, as with an id, so it was left out. Rename or recode it if it is a measurement."
            )
        }),
        about(features, &constants, FindingCode::ConstantColumn, |names| {
            format!(
                "Every row has the same value of {names}, so it tells nothing. You can drop it."
            )
        }),
    ];
    (ids, findings.into_iter().flatten().collect())
}

pub(in crate::study) fn missing_cells(features: &Features) -> Option<Finding> {
    if features.is_finite() {
        return None;
    }
    let mut counts = vec![0_usize; features.n_columns()];
    if let Some(matrix) = features.sparse() {
        for (&column, cell) in matrix.columns().iter().zip(matrix.values()) {
            counts[column as usize] += usize::from(cell.is_nan());
        }
    } else {
        for ((_, column), cell) in features.values().indexed_iter() {
            counts[column] += usize::from(cell.is_nan());
        }
    }
    let columns: Vec<usize> = (0..counts.len()).filter(|&at| counts[at] > 0).collect();
    about(features, &columns, FindingCode::MissingValues, |names| {
        format!(
            "Cells are missing from {names}, {} in all. Boosting takes them as they are, and other models fill them in \
             from the training rows of each fold.",
            wording::count(counts.iter().sum())
        )
    })
}

fn about(
    features: &Features,
    columns: &[usize],
    code: FindingCode,
    message: impl Fn(String) -> String,
) -> Option<Finding> {
    let names: Vec<&str> = columns
        .iter()
        .map(|&at| features.schema().columns()[at].name())
        .collect();
    (!names.is_empty())
        .then(|| Finding::new(code, message(wording::names(&names))).with_columns(names))
}

pub(in crate::study) fn without_columns<T: Target>(
    data: &Dataset<T>,
    dropped: &[usize],
) -> Result<Dataset<T>> {
    if dropped.is_empty() {
        return Ok(data.clone());
    }
    let kept: Vec<usize> = (0..data.n_columns())
        .filter(|column| !dropped.contains(column))
        .collect();
    data.with_features(data.features().select_columns(&kept)?)
}
