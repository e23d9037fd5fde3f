//! How long a whole `Study` takes, stage by stage: `cargo bench --bench evaluate`.
//!
//! Arguments replace the usual tables: `-- binary:1000000:50 regression:5000:200 classes:20000:16`.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use aula::data::synthetic::{linear_regression, nonlinear_classification};
use aula::prelude::*;
use aula::workflow::Study;
use aula::{Error, Result, Target};

const USUAL_TABLES: [&str; 6] = [
    "binary:10000:20",
    "regression:10000:20",
    "classes:10000:20",
    "binary:200:5000",
    "binary:1000000:50",
    "regression:1000000:50",
];

/// A quantity that bends and interacts, so that the slower models have something to win.
fn curved(rows: usize, columns: usize) -> Result<Dataset<f64>> {
    let data = linear_regression(rows, columns, 42)?;
    let (first, second) = (
        data.values().column(0).to_owned(),
        data.values().column(columns - 1).to_owned(),
    );
    data.with_target(
        data.target() + 3.0 * (2.0 * &first).sin() + 2.0 * first.abs() * second.signum(),
    )
}

fn time<T: Target>(table: &str, data: &Dataset<T>) -> Result<()> {
    let stages = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&stages);
    let study = Study::new().on_progress(move |progress| {
        record
            .lock()
            .unwrap()
            .push((progress.stage.clone(), Instant::now()))
    });
    let start = Instant::now();
    let result = study.run(data)?;
    println!(
        "{table}: {:.1} s, chose the {}",
        start.elapsed().as_secs_f64(),
        result.chosen
    );

    let mut stages = stages.lock().unwrap();
    stages.dedup_by(|next, first| next.0 == first.0);
    for pair in stages.windows(2) {
        println!(
            "  {:6.2} s  {}",
            (pair[1].1 - pair[0].1).as_secs_f64(),
            pair[0].0
        );
    }
    result
        .design
        .notes
        .iter()
        .for_each(|note| println!("  {note}"));
    Ok(())
}

fn main() -> Result<()> {
    let given: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let tables = if given.is_empty() {
        USUAL_TABLES.map(String::from).to_vec()
    } else {
        given
    };
    for table in &tables {
        let misspelt = || {
            Error::setting(
                "a table",
                table,
                "binary, regression or classes, then :rows:columns",
            )
        };
        let [task, rows, columns] = table.split(':').collect::<Vec<_>>()[..] else {
            return Err(misspelt());
        };
        let (rows, columns) = rows
            .parse()
            .ok()
            .zip(columns.parse().ok())
            .ok_or_else(misspelt)?;
        match task {
            "binary" => time(table, &nonlinear_classification(rows, columns, 42)?)?,
            "regression" => time(table, &curved(rows, columns)?)?,
            "classes" => {
                let data = curved(rows, columns)?;
                let bands = data
                    .target()
                    .iter()
                    .map(|value| (value / 2.0).floor().clamp(-3.0, 2.0) as i32);
                time(table, &data.with_target::<Class>(bands.collect())?)?;
            }
            _ => return Err(misspelt()),
        }
    }
    Ok(())
}
