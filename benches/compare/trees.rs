//! aula's side of the boosting and forest tasks. `trees.py` has their data and their peers.

use std::path::Path;
use std::time::Instant;

use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use aula::{Column, Schema};

use crate::timing::{Outcome, Run, read_table};

/// The levels of the first columns of `boosting-categories`.
const LEVELS: [usize; 5] = [3, 8, 20, 50, 100];

/// Runs the task once, if it is one of these.
pub fn run(folder: &Path, kind: &str) -> Option<Outcome<Run>> {
    let boosting = GradientBoostingClassifier::new().trees(200).min_leaf(20);
    Some(match kind {
        "boosting" | "boosting-categories" | "boosting-26-classes" => fit(folder, kind, &boosting),
        "boosting-predict" => predict(folder, kind, &boosting),
        "forest" => fit(folder, kind, &RandomForestClassifier::new()),
        _ => return None,
    })
}

fn fit(folder: &Path, kind: &str, learner: &impl Learner<Target = Class>) -> Outcome<Run> {
    let table = read_table(folder)?;
    let start = Instant::now();
    let model = learner.fit(&dataset(kind, table)?)?;
    let mut run = Run::since(start, Vec::new());
    let test = dataset(kind, read_table(&folder.join("test"))?)?;
    run.answer
        .push(error(kind, &model.probabilities(&test)?, test.target()));
    Ok(run)
}

/// The small part trains the model, and the large one is predicted.
fn predict(folder: &Path, kind: &str, learner: &GradientBoostingClassifier) -> Outcome<Run> {
    let model = learner.fit(&dataset(kind, read_table(&folder.join("test"))?)?)?;
    let (x, y) = read_table(folder)?;
    let start = Instant::now();
    let probabilities = model.probabilities(x)?;
    let mut run = Run::since(start, Vec::new());
    run.answer.push(error(kind, &probabilities, &labels(&y)));
    Ok(run)
}

fn dataset(kind: &str, (x, y): (Array2<f64>, Array1<f64>)) -> Outcome<Dataset<Class>> {
    let column = |position: usize| match LEVELS.get(position) {
        Some(&count) if kind == "boosting-categories" => Column::category(
            position.to_string(),
            (0..count).map(|level| level.to_string()),
        ),
        _ => Column::number(position.to_string()),
    };
    let schema = Schema::new((0..x.ncols()).map(column))?;
    Ok(Dataset::classification(
        Features::new(x).with_schema(schema)?,
        labels(&y),
    )?)
}

fn labels(y: &Array1<f64>) -> Labels {
    Labels::new(y.iter().map(|&class| class as u32))
}

/// The error rate of a forest, or else the log loss.
fn error(kind: &str, probabilities: &Array2<f64>, truth: &Labels) -> f64 {
    let row_error = |(row, &class): (usize, &u32)| match kind {
        "forest" => f64::from(u32::from(probabilities[[row, 1]] > 0.5) != class),
        _ => -probabilities[[row, class as usize]].ln(),
    };
    truth.codes().iter().enumerate().map(row_error).sum::<f64>() / truth.len() as f64
}
