//! aula's side of the comparison with its peers. `run.py` beside this file drives it: `compare FOLDER KIND C [linfa]`.

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Instant;

use aula::linfa::{Linfa, logistic};
use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use rayon::prelude::*;
use serde_json::json;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, kind, c, peer @ ..] = &arguments[..] else {
        println!("To compare aula with its peers, run `python3 benches/compare/run.py`.");
        return Ok(());
    };
    let (folder, c) = (Path::new(folder), c.parse()?);
    if kind == "roc-chart" {
        println!("{}", json!({ "answer": [roc_chart(folder)?] }));
        return Ok(());
    }
    let (mut seconds, mut answer, began) = (Vec::new(), Vec::new(), Instant::now());
    while seconds.len() < 3 || (seconds.len() < 7 && began.elapsed().as_secs() < 2) {
        // Read afresh, so that nothing learnt about the arrays in one run helps the next.
        let (cells, y) = (
            read_numbers(&folder.join("x.bin"))?,
            Array1::from(read_numbers(&folder.join("y.bin"))?),
        );
        let x = Array2::from_shape_vec((y.len(), cells.len() / y.len()), cells)?;
        let classes: Vec<bool> = y.iter().map(|&class| class == 1.0).collect();

        let start = Instant::now();
        let features = Features::new(x);
        answer = match kind.as_str() {
            "least-squares" | "ridge" | "ridge-grid" => {
                regress(kind, &Dataset::regression(&features, y)?)?
            }
            "read" => vec![
                features
                    .values()
                    .as_slice()
                    .ok_or("not contiguous")?
                    .par_chunks(1 << 16)
                    .map(sum)
                    .sum(),
            ],
            "auc" => Vec::from_iter(metrics::roc_auc(
                &Labels::from(classes),
                features.values().column(0),
                "true",
            )?),
            _ => classify(
                kind,
                c,
                !peer.is_empty(),
                &Dataset::classification(&features, classes)?,
            )?,
        };
        seconds.push(start.elapsed().as_secs_f64());
    }
    println!("{}", json!({ "seconds": seconds, "answer": answer }));
    Ok(())
}

fn sum(cells: &[f64]) -> f64 {
    aula::ndarray::aview1(cells).sum()
}

fn read_numbers(path: &Path) -> Outcome<Vec<f64>> {
    let file = File::open(path)?;
    let mut numbers = vec![0.0; file.metadata()?.len() as usize / 8];
    let (mut reader, mut bytes) = (BufReader::with_capacity(1 << 18, file), [0; 8]);
    for number in &mut numbers {
        reader.read_exact(&mut bytes)?;
        *number = f64::from_ne_bytes(bytes);
    }
    Ok(numbers)
}

fn flat(equation: &Equation) -> Vec<f64> {
    [&[equation.intercept()], equation.weights()].concat()
}

fn regress(kind: &str, data: &Dataset<f64>) -> Outcome<Vec<f64>> {
    Ok(match kind {
        "least-squares" => flat(LinearRegression::new().fit(data)?.equation()),
        "ridge" => flat(Ridge::new().fit(data)?.equation()),
        _ => {
            let search = GridSearch::new(
                log_space(1e-3, 1e4, 50),
                |alpha| Ridge::new().alpha(alpha),
                Metric::mse(),
            );
            Vec::from_iter(
                search
                    .folds(KFold::new(5))
                    .fit(data)?
                    .chosen_scores()
                    .mean(),
            )
        }
    })
}

fn classify(kind: &str, c: f64, with_linfa: bool, data: &Dataset<Class>) -> Outcome<Vec<f64>> {
    Ok(match kind {
        "logistic" => flat(LogisticRegression::new().c(c).fit(data)?.equations()[0].1),
        "hinge" => flat(LinearSvm::new().c(c).fit(data)?.equations()[0].1),
        "rbf" => {
            let model = KernelSvm::new().c(c).gamma(0.05).fit(data)?;
            let machine = &model.machines()[0];
            let rows = machine
                .support()
                .iter()
                .map(|&vector| model.support_rows()[vector] as f64);
            rows.chain(machine.dual_coefficients().iter().copied())
                .collect()
        }
        _ if with_linfa => least_error(data, |c| {
            Linfa::new(logistic::LogisticRegression::new().alpha(1.0 / c))
        })?,
        _ => least_error(data, |c| LogisticRegression::new().c(c))?,
    })
}

/// The cross-validated error rate of the best of 20 values of C.
fn least_error<L: Learner<Target = Class>>(
    data: &Dataset<Class>,
    learner: impl Fn(f64) -> L,
) -> Outcome<Vec<f64>> {
    let pipeline = |c| Pipeline::new(StandardScaler::new(), learner(c));
    let search = GridSearch::new(log_space(1e-3, 1e3, 20), pipeline, Metric::accuracy())
        .folds(StratifiedKFold::new(5));
    Ok(vec![
        1.0 - search.fit(data)?.chosen_scores().mean().ok_or("no score")?,
    ])
}

fn roc_chart(folder: &Path) -> Outcome<Option<f64>> {
    let (train, test) = stratified_split(&data::breast_cancer(), 0.2, 42)?;
    let model = Pipeline::new(StandardScaler::new(), LogisticRegression::new()).fit(&train)?;
    let scores = model.score_of(&test, "malignant")?;
    plots::roc(&RocCurve::new(&test, &scores, "malignant")?).save(folder.join("aula.png"))?;
    Ok(metrics::roc_auc(&test, &scores, "malignant")?)
}
