//! The whole workflow, on small tables whose right verdict is known.

mod answers;
mod baseline;
mod custom;
mod findings;
mod honesty;
mod odd_tables;
#[cfg(feature = "files")]
mod repeats;
mod selection;

use aula_base::ndarray::{Array1, Axis, concatenate};
use aula_base::{Dataset, Target};
use aula_workflow::{Effort, Family, Study};

/// A study of the linear models alone, with no nested folds, for tests that are not about the choice of model.
fn quick() -> Study {
    Study::new()
        .effort(Effort::Quick)
        .folds(5)
        .families([Family::Linear, Family::Logistic])
}

fn with_column<T: Target>(
    data: &Dataset<T>,
    name: &str,
    cells: impl IntoIterator<Item = f64>,
) -> Dataset<T> {
    let cells = Array1::from_iter(cells).insert_axis(Axis(1));
    let wider = data
        .with_features(concatenate![Axis(1), data.values(), cells])
        .unwrap();
    wider
        .with_names(data.schema().names().into_iter().chain([name]))
        .unwrap()
}
