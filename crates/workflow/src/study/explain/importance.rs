//! The columns that the chosen model relies on.

use aula_base::{Dataset, Model, Result};
use aula_eval::{PermutationImportance, sample_rows};

use crate::study::Importance;
use crate::study::audit::ColumnStrength;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::{AnyModel, Family};

/// Importance is measured for this many columns, the strongest alone, on about this many rows each.
pub(super) const MOST_COLUMNS: usize = 100;
const ROWS_SHUFFLED: usize = 4_000;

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
    let most_rows = if family.description().predicts_quickly {
        5 * ROWS_SHUFFLED
    } else {
        ROWS_SHUFFLED
    };
    let test = test.select_rows(&sample_rows(test, most_rows, seed))?;
    let intact = metric.score(&test, &model.predictions(test.features())?)?;
    if family == Family::Baseline || intact.is_none() {
        return Ok(Vec::new());
    }

    let unexplained = |column: usize| strengths[column].unexplained;
    let mut columns: Vec<usize> = (0..test.n_columns()).collect();
    columns.sort_by(|&a, &b| unexplained(a).total_cmp(&unexplained(b)));
    columns.truncate(MOST_COLUMNS);
    let repeats = (ROWS_SHUFFLED / 2 / test.n_rows())
        .clamp(1, 10)
        .min((200 / columns.len()).max(1));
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
