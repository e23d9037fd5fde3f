//! The tasks of the linear models, on dense and sparse matrices, and of the TF-IDF that feeds them.

use std::path::Path;
use std::time::Instant;

use aula::SparseMatrix;
use aula::prelude::*;

use crate::timing::{Outcome, Run, classes_of, read_numbers, read_table};

/// `None` if the task is not one of these.
pub fn run(folder: &Path, kind: &str, c: f64) -> Option<Outcome<Run>> {
    Some(match kind {
        "least-squares" | "ridge" | "ridge-grid" => regress(folder, kind),
        "lasso-path" => lasso_path(folder),
        "logistic" | "hinge" => classify_dense(folder, kind, c),
        "sparse-logistic" | "sparse-hinge" => classify_sparse(folder, kind, c),
        "tfidf" => tfidf(folder),
        _ => return None,
    })
}

fn flat(equation: &Equation) -> Vec<f64> {
    [&[equation.intercept()], equation.weights()].concat()
}

fn regress(folder: &Path, kind: &str) -> Outcome<Run> {
    let (x, y) = read_table(folder)?;
    let start = Instant::now();
    let data = Dataset::regression(x, y)?;
    let answer = match kind {
        "least-squares" => flat(LinearRegression::new().fit(&data)?.equation()),
        "ridge" => flat(Ridge::new().fit(&data)?.equation()),
        _ => {
            let ridge = |alpha| Ridge::new().alpha(alpha);
            let search = GridSearch::new(log_space(1e-3, 1e4, 50), ridge, Metric::mse());
            let model = search.folds(KFold::new(5)).fit(&data)?;
            Vec::from_iter(model.chosen_scores().mean())
        }
    };
    Ok(Run::since(start, answer))
}

fn lasso_path(folder: &Path) -> Outcome<Run> {
    let (x, y) = read_table(folder)?;
    let alphas = read_numbers(&folder.join("alphas.bin"))?;
    let start = Instant::now();
    let data = Dataset::regression(x, y)?;
    let models = Lasso::new().path(&data, &alphas)?;
    let answer = models.iter().flat_map(|model| flat(model.equation()));
    Ok(Run::since(start, answer.collect()))
}

fn classify(kind: &str, c: f64, data: &Dataset<Class>) -> Outcome<Vec<f64>> {
    Ok(if kind.ends_with("hinge") {
        flat(LinearSvm::new().c(c).fit(data)?.equations()[0].1)
    } else {
        flat(LogisticRegression::new().c(c).fit(data)?.equations()[0].1)
    })
}

fn classify_dense(folder: &Path, kind: &str, c: f64) -> Outcome<Run> {
    let (x, y) = read_table(folder)?;
    let classes = classes_of(&y);
    let start = Instant::now();
    let data = Dataset::classification(x, classes)?;
    Ok(Run::since(start, classify(kind, c, &data)?))
}

fn classify_sparse(folder: &Path, kind: &str, c: f64) -> Outcome<Run> {
    let row_starts = read_numbers(&folder.join("row_starts.bin"))?;
    let row_starts: Vec<usize> = row_starts.into_iter().map(|start| start as usize).collect();
    let columns = read_numbers(&folder.join("columns.bin"))?;
    let columns: Vec<u32> = columns.into_iter().map(|column| column as u32).collect();
    let n_columns = columns.iter().max().map_or(0, |&last| last as usize + 1);
    let values = read_numbers(&folder.join("x.bin"))?;
    let classes = classes_of(&read_numbers(&folder.join("y.bin"))?);

    let start = Instant::now();
    let matrix = SparseMatrix::new(n_columns, row_starts, columns, values)?;
    let data = Dataset::classification(matrix, classes)?;
    Ok(Run::since(start, classify(kind, c, &data)?))
}

/// Learns a vocabulary from the lines of `texts.txt`, and weighs them.
fn tfidf(folder: &Path) -> Outcome<Run> {
    let file = std::fs::read_to_string(folder.join("texts.txt"))?;
    let texts: Vec<String> = file.lines().map(String::from).collect();

    let start = Instant::now();
    let features = Features::from_texts("text", texts)?;
    let (_fitted, weights) = Tfidf::words().fit_transform(&features)?;
    let mut run = Run::since(start, Vec::new());
    run.answer
        .push(fingerprint(weights.sparse().ok_or("not sparse")?));
    Ok(run)
}

/// A sum that changes if any cell moves or changes. `peers.py` computes the same.
fn fingerprint(matrix: &SparseMatrix) -> f64 {
    let mut sum = 0.0;
    for row in 0..matrix.n_rows() {
        for (column, value) in matrix.cells(row) {
            sum += value * (1 + (31 * row + 17 * column) % 101) as f64;
        }
    }
    sum
}
