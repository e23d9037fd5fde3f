//! The columns that the chosen model relies on.

use aula_base::{Dataset, Model, Result};
use aula_eval::{PermutationImportance, sample_rows};

use crate::study::Importance;
use crate::study::audit::ColumnStrength;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::{AnyModel, Family};

/// Importance is measured for this many columns, the strongest alone.
pub(super) const MOST_COLUMNS: usize = 100;
/// A slow model predicts about this many rows over all the columns and repeats.
const ROWS_PREDICTED: usize = 20_000;
const FEWEST_ROWS: usize = 500;
const MOST_ROWS: usize = 20_000;
/// Fewer test rows than this are shuffled several times.
const ROWS_ENOUGH: usize = 2_000;

/// What the test score loses when each column is shuffled in turn, most first.
pub(super) fn importances<P: Problem>(
    context: &Context<P>,
    family: Family,
    model: &AnyModel<P::Target>,
    test: &Dataset<P::Target>,
    strengths: &[ColumnStrength],
) -> Result<Vec<Importance>> {
    let metric = context.problem.metric();
    let seed = context.study.seed;
    let n_columns = test.n_columns().clamp(1, MOST_COLUMNS);
    let rows_for_each = if family.description().predicts_quickly {
        40 * ROWS_PREDICTED
    } else {
        ROWS_PREDICTED
    } / n_columns;
    let most_rows = rows_for_each.clamp(FEWEST_ROWS, MOST_ROWS);
    let test = test.select_rows(&sample_rows(test, most_rows, seed))?;
    let intact = metric.score(&test, &model.predictions(test.features())?)?;
    if family == Family::Baseline || intact.is_none() {
        return Ok(Vec::new());
    }

    let unexplained = |column: usize| strengths[column].unexplained;
    let mut columns: Vec<usize> = (0..test.n_columns()).collect();
    columns.sort_by(|&a, &b| unexplained(a).total_cmp(&unexplained(b)));
    columns.truncate(MOST_COLUMNS);
    let repeats = (rows_for_each.min(ROWS_ENOUGH) / test.n_rows()).clamp(1, 10);
    let measured = PermutationImportance::new(metric.clone())
        .repeats(repeats)
        .seed(seed)
        .columns(columns)
        .run(model, &test)?;
    let defined = measured.into_iter().filter_map(|each| {
        Some(Importance {
            column: each.column,
            loss: each.loss?,
        })
    });
    Ok(defined.collect())
}
