//! Columns that other columns all but determine.

use aula_base::{FeatureKind, Features, Finding, FindingCode};
use ndarray::{Array1, Array2, Axis};

use super::records::spaced;
use crate::study::wording;

/// A column is collinear when others leave less than this share of its variance: a variance inflation factor over 100.
const LEAST_OWN_VARIANCE: f64 = 0.01;
const MOST_ROWS: usize = 5_000;
const MOST_COLUMNS: usize = 500;

pub(in crate::study) fn collinear(features: &Features) -> Option<Finding> {
    // Sparse columns that share their few rows are alike by chance.
    if features.sparse().is_some() {
        return None;
    }
    let columns = features.schema().columns();
    let numeric: Vec<usize> = (0..columns.len())
        .filter(|&at| columns[at].kind() == FeatureKind::Number)
        .take(MOST_COLUMNS)
        .collect();
    let rows = spaced(features.n_rows(), MOST_ROWS);
    let values = features.values();
    let mut sample = Array2::from_shape_fn((numeric.len(), rows.len()), |(column, row)| {
        values[[rows[row], numeric[column]]]
    });
    for mut cells in sample.axis_iter_mut(Axis(0)) {
        let known = || cells.iter().filter(|cell| cell.is_finite());
        let mean = known().sum::<f64>() / known().count() as f64;
        cells.mapv_inplace(|cell| if cell.is_finite() { cell - mean } else { 0.0 });
        let length = cells.dot(&cells).sqrt();
        cells.mapv_inplace(|cell| if length > 0.0 { cell / length } else { 0.0 });
    }
    // With few rows for each column, some combination fits any column by chance, so only pairs are telling.
    let dependent = dependent_columns(&sample.dot(&sample.t()), rows.len() >= 3 * numeric.len());

    let name = |at: usize| columns[numeric[at]].name();
    let describe = |(column, partners): &(usize, Vec<usize>)| {
        format!(
            "`{}` (from {})",
            name(*column),
            wording::names(&partners.iter().map(|&at| name(at)).collect::<Vec<_>>())
        )
    };
    let message = format!(
        "Other columns explain over 99% of {}. Predictions do not suffer, but such columns share their coefficients \
         and importance in an arbitrary way. Drop the redundant ones before reading either.",
        wording::list(dependent.iter().map(describe))
    );
    let mut involved: Vec<usize> = dependent
        .iter()
        .flat_map(|(column, partners)| partners.iter().chain([column]))
        .copied()
        .collect();
    involved.sort_unstable();
    involved.dedup();
    (!dependent.is_empty()).then(|| {
        Finding::new(FindingCode::Collinear, message).with_columns(involved.into_iter().map(name))
    })
}

/// Each column that earlier ones determine, with the ones that matter to it. This is Gram-Schmidt on correlations.
fn dependent_columns(
    correlations: &Array2<f64>,
    by_combinations: bool,
) -> Vec<(usize, Vec<usize>)> {
    const TELLING_COEFFICIENT: f64 = 0.05;

    let count = correlations.nrows();
    // Orthonormal directions, each as a combination of the columns.
    let mut basis: Vec<Array1<f64>> = Vec::new();
    let mut dependent = Vec::new();
    for column in (0..count).filter(|&column| correlations[[column, column]] > 0.5) {
        let with_others = correlations.row(column);
        if let Some(twin) =
            (0..column).find(|&other| 1.0 - with_others[other].powi(2) < LEAST_OWN_VARIANCE)
        {
            dependent.push((column, vec![twin]));
        } else if by_combinations {
            let mut fitted = Array1::zeros(count);
            basis
                .iter()
                .for_each(|direction| fitted.scaled_add(direction.dot(&with_others), direction));
            let own_variance = 1.0 - fitted.dot(&with_others);
            if own_variance < LEAST_OWN_VARIANCE {
                dependent.push((
                    column,
                    (0..column)
                        .filter(|&other| fitted[other].abs() > TELLING_COEFFICIENT)
                        .collect(),
                ));
            } else {
                fitted[column] = -1.0;
                basis.push(fitted / own_variance.sqrt());
            }
        }
    }
    dependent
}
