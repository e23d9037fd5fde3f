//! How often a small table's nested interval holds the true score: `cargo bench --bench nested`.
//!
//! The true score is that of the refitted model on 5,000 new rows. An argument sets the number of tables of each kind.

use aula::data::synthetic::{linear_classification, linear_regression, nonlinear_classification};
use aula::eval::Metric;
use aula::workflow::Study;
use aula::{Dataset, Model, Result, Target};
use rayon::prelude::*;

const ROWS: usize = 300;
const NEW_ROWS: usize = 5_000;

/// How one table's two estimates fared.
struct Outcome {
    is_covered: bool,
    nested_error: f64,
    test_error: f64,
}

/// `None` if the study found no signal, and so gave no nested estimate.
fn outcome<T: Target>(rows: &Dataset<T>, metric: &Metric<T>) -> Result<Option<Outcome>> {
    let (table, new_rows) = rows.split_at(ROWS)?;
    let result = Study::new().metric(metric.name()).refit(true).run(&table)?;
    let predictions = result
        .model
        .model::<T>()?
        .predictions(new_rows.features())?;
    let truth = metric.score(&new_rows, &predictions)?;
    let compare = || {
        let nested = result.nested.as_ref()?.score;
        Some(Outcome {
            is_covered: nested.contains(truth?),
            nested_error: nested.value? - truth?,
            test_error: result.test.get(metric.name())?.value? - truth?,
        })
    };
    Ok(compare())
}

fn measure<T: Target>(
    name: &str,
    generate: fn(usize, usize, u32) -> Result<Dataset<T>>,
    metric: &Metric<T>,
    n_tables: u32,
) -> Result<()> {
    let of_seed = |seed| outcome(&generate(ROWS + NEW_ROWS, 5, seed)?, metric);
    let outcomes: Vec<_> = (0..n_tables)
        .into_par_iter()
        .map(of_seed)
        .collect::<Result<_>>()?;
    let outcomes: Vec<Outcome> = outcomes.into_iter().flatten().collect();
    let mean =
        |part: fn(&Outcome) -> f64| outcomes.iter().map(part).sum::<f64>() / outcomes.len() as f64;
    println!(
        "| {name}, {metric} | {} | {:.0}% | {:.3} | {:.3} |",
        outcomes.len(),
        100.0 * mean(|each| f64::from(each.is_covered)),
        mean(|each| each.nested_error.powi(2)).sqrt(),
        mean(|each| each.test_error.powi(2)).sqrt(),
    );
    Ok(())
}

fn main() -> Result<()> {
    let given = std::env::args().find_map(|argument| argument.parse().ok());
    let n_tables: u32 = given.unwrap_or(100);
    println!(
        "| table of {ROWS} rows | tables | covered | RMS error, nested | RMS error, test rows |"
    );
    println!("|---|---|---|---|---|");
    let auc = Metric::roc_auc("yes");
    measure("linear classes", linear_classification, &auc, n_tables)?;
    measure("curved classes", nonlinear_classification, &auc, n_tables)?;
    measure(
        "a linear quantity",
        linear_regression,
        &Metric::rmse(),
        n_tables,
    )
}
