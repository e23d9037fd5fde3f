//! A whole Rust program that fits the model on the page to the points on the page.

use super::descent::{Loss, obstacle};
use super::scene::{Kind, Point, Scene};
use super::state::{State, Stepping};

pub fn program(state: &State) -> String {
    let scene = &state.scene;
    let (constructor, target_type, score) = match scene.kind() {
        Kind::Curve => ("regression", "f64", RMSE),
        Kind::Plane | Kind::Strip => ("classification", "&str", ERROR_RATE),
    };
    let settings = settings(state);
    let learner = learner(state);
    let n_features = scene.n_features();
    let n_points = scene.points.len();
    let points: String = scene.points.iter().map(|point| row(scene, point)).collect();
    format!(
        "\
use aula::ndarray::Array2;
use aula::prelude::*;

fn main() -> aula::Result<()> {{
    let features = Array2::from(POINTS.map(|(features, _)| features).to_vec());
    let target = POINTS.map(|(_, target)| target).to_vec();
    let data = Dataset::{constructor}(features, target)?;

{settings}    let learner = {learner};
    let model = Pipeline::new(StandardScaler::new(), learner).fit(&data)?;

    let predicted = model.predict(&data)?;
    {score}
    Ok(())
}}

const POINTS: [([f64; {n_features}], {target_type}); {n_points}] = [
{points}];
"
    )
}

const RMSE: &str = r#"println!("training RMSE: {}", metrics::rmse(&data, &predicted)?);"#;
const ERROR_RATE: &str = r#"let accuracy = ConfusionMatrix::new(&data, &predicted)?.accuracy();
    println!("training error: {}", 1.0 - accuracy);"#;

/// The descent that the page is showing, if any.
fn stepping(state: &State) -> Option<Stepping> {
    state.stepping.filter(|_| obstacle(state).is_none())
}

fn settings(state: &State) -> String {
    let mut lines = String::new();
    for (knob, value) in state.model.summary().knobs.iter().zip(state.model.values()) {
        lines += &if knob.is_whole {
            format!("    let {} = {value};\n", knob.name)
        } else {
            format!("    let {} = {value:?};\n", knob.name)
        };
    }
    if let Some(Stepping { rate, step }) = stepping(state) {
        lines += &format!(
            "    let descent = GradientDescent::new({rate:?}).iterations({step}).standardise(false);\n"
        );
        if state.model.summary().loss == Some(Loss::Hinge) {
            lines += "    // An SVM keeps the best step so far. Its `path()` holds them all.\n";
        }
    }
    lines
}

fn learner(state: &State) -> String {
    // `stringify!` breaks a long expression into lines.
    let words: Vec<&str> = state.model.summary().code.split_whitespace().collect();
    let code = words.join(" ");
    match stepping(state) {
        Some(_) => code.replace(
            ".lambda(lambda)",
            ".lambda(lambda).gradient_descent(descent)",
        ),
        None => code,
    }
}

fn row(scene: &Scene, &Point { x, y, class }: &Point) -> String {
    match scene.kind() {
        Kind::Plane => format!("    ([{x:?}, {y:?}], {:?}),\n", scene.classes[class]),
        Kind::Strip => format!("    ([{x:?}], {:?}),\n", scene.classes[class]),
        Kind::Curve => format!("    ([{x:?}], {y:?}),\n"),
    }
}
