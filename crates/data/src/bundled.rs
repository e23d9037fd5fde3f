//! The four datasets that are compiled in. `datasets/README.md` gives their origins and terms.

use aula_base::{Class, Dataset, Features};
use ndarray::{Array1, Array2};

const WELL_FORMED: &str = "the bundled files are well formed";

/// 1,000 homes: `area_m2`, and whether each has a garage (`yes` or `no`).
///
/// A synthetic reconstruction of the classification lecture's example, which trains on the first 10 rows.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_data as data; }
/// let (train, test) = aula::data::garage().split_at(10)?;
/// assert_eq!((train.n_rows(), test.n_rows()), (10, 990));
/// # Ok::<(), aula::Error>(())
/// ```
pub fn garage() -> Dataset<Class> {
    classification(aula_datasets::GARAGE)
}

/// 1,000 customers: `income_keur`, `age_years`, and whether each buys a vehicle (`yes` or `no`).
///
/// A synthetic reconstruction of the classification lecture's example, which trains on the first 200 rows.
pub fn vehicle() -> Dataset<Class> {
    classification(aula_datasets::VEHICLE)
}

/// 442 diabetes patients: ten unscaled measurements, and the disease's progression a year later.
///
/// From Efron, Hastie, Johnstone and Tibshirani (2004), in scikit-learn's row order.
pub fn diabetes() -> Dataset<f64> {
    let (features, target) = split_off_target(aula_datasets::DIABETES);
    Dataset::regression(
        features,
        target.into_iter().map(number).collect::<Array1<f64>>(),
    )
    .expect(WELL_FORMED)
}

/// 569 breast tumours: thirty measurements of cell nuclei, and the diagnosis (`benign` or `malignant`).
///
/// The Wisconsin Diagnostic data of Wolberg, Street and Mangasarian (<https://doi.org/10.24432/C5DW2B>), under
/// [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/), with its columns renamed and in scikit-learn's row order.
pub fn breast_cancer() -> Dataset<Class> {
    classification(aula_datasets::BREAST_CANCER)
}

fn classification(csv: &str) -> Dataset<Class> {
    let (features, target) = split_off_target(csv);
    Dataset::classification(features, target).expect(WELL_FORMED)
}

/// The bundled files have no quotes or gaps, so they need none of the `files` feature.
fn split_off_target(csv: &str) -> (Features, Vec<&str>) {
    let mut lines = csv
        .lines()
        .map(|line| line.rsplit_once(',').expect(WELL_FORMED));
    let names: Vec<&str> = lines.next().expect(WELL_FORMED).0.split(',').collect();
    let (rows, target): (Vec<&str>, Vec<&str>) = lines.unzip();
    let cells = rows
        .iter()
        .flat_map(|row| row.split(','))
        .map(number)
        .collect();
    let values = Array2::from_shape_vec((rows.len(), names.len()), cells).expect(WELL_FORMED);
    (
        Features::new(values).with_names(names).expect(WELL_FORMED),
        target,
    )
}

fn number(cell: &str) -> f64 {
    cell.parse().expect(WELL_FORMED)
}
