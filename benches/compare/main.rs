//! aula's side of the comparison with its peers. `run.py` beside this file drives it: `compare FOLDER KIND C [linfa]`.

mod linear;
mod timing;
mod trees;

use std::path::Path;
use std::time::Instant;

use aula::linfa::{Linfa, logistic};
use aula::ndarray::{Axis, aview1};
use aula::prelude::*;
use rayon::prelude::*;
use serde_json::json;
use timing::{Outcome, Run, classes_of, read_table, repeat};

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, kind, c, peer @ ..] = &arguments[..] else {
        println!("To compare aula with its peers, run `python3 benches/compare/run.py`.");
        return Ok(());
    };
    let folder = Path::new(folder);
    let c = c.parse()?;
    if kind == "roc-chart" {
        println!("{}", json!({ "answer": [roc_chart(folder)?] }));
        return Ok(());
    }
    repeat(|| {
        linear::run(folder, kind, c)
            .or_else(|| trees::run(folder, kind))
            .unwrap_or_else(|| other_task(folder, kind, c, !peer.is_empty()))
    })
}

fn other_task(folder: &Path, kind: &str, c: f64, with_linfa: bool) -> Outcome<Run> {
    let (x, y) = read_table(folder)?;
    let classes = classes_of(&y);

    let start = Instant::now();
    let features = Features::new(x);
    let answer = match kind {
        "read" => {
            let cells = features.values().to_slice().ok_or("not contiguous")?;
            vec![
                cells
                    .par_chunks(1 << 16)
                    .map(|part| aview1(part).sum())
                    .sum(),
            ]
        }
        "auc" => {
            let scores = features.values().index_axis_move(Axis(1), 0);
            Vec::from_iter(metrics::roc_auc(&Labels::from(classes), scores, "true")?)
        }
        _ => {
            let data = Dataset::classification(&features, classes)?;
            classify(kind, c, with_linfa, &data)?
        }
    };
    Ok(Run::since(start, answer))
}

fn classify(kind: &str, c: f64, with_linfa: bool, data: &Dataset<Class>) -> Outcome<Vec<f64>> {
    Ok(match kind {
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
