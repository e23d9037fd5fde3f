//! Points from the user's own table.

use aula::data::{ColumnChoice, Table, Task};
use aula::{Error, Labels, Random, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::scene::{MOST_CLASSES, MOST_POINTS, Scene};
use super::state::OWN_DATA;
use crate::words::Words;

/// The columns for the two axes. With no `class`, the vertical one is the target.
#[derive(Debug, Deserialize)]
pub struct Columns {
    x: String,
    y: String,
    class: Option<String>,
}

/// The address of a scene of these columns, and a note on the rows that it holds.
pub fn scene_of_table(table: &Table, columns: &Columns, words: &Words) -> Result<Value> {
    let Columns { x, y, class } = columns;
    let names: Vec<&String> = [x, y].into_iter().chain(class).collect();
    let mut rows = table.complete_rows(&names)?.data;
    if rows.len() > MOST_POINTS {
        Random::new(42).shuffle(&mut rows);
        rows.truncate(MOST_POINTS);
        rows.sort_unstable();
    }
    let numbers = |name| Ok::<_, Error>(table.numbers(name, &rows)?.to_vec());
    let labels = |name| few_classes(table.labels(name, &rows)?, name, words);
    let axes = [x.as_str(), y.as_str()];
    let scene = match class {
        Some(class) => Scene::plane(axes, &numbers(x)?, &numbers(y)?, &labels(class)?),
        None if table.task(&ColumnChoice::new().target(y))? == Task::Regression => {
            Scene::curve(axes, &numbers(x)?, &numbers(y)?)
        }
        None => Scene::strip(axes, &numbers(x)?, &labels(y)?),
    };
    if !scene.is_drawable() {
        return Err(Error::InvalidData(words.say("own-not-drawable")));
    }
    let mut address = scene.to_address();
    address.set("data", OWN_DATA);
    let slots = [
        ("shown", words.count(rows.len())),
        ("rows", words.count(table.n_rows())),
    ];
    Ok(json!({ "address": address, "note": words.fill("own-rows", &slots) }))
}

fn few_classes(labels: Labels, column: &str, words: &Words) -> Result<Labels> {
    if (2..=MOST_CLASSES).contains(&labels.n_classes()) {
        return Ok(labels);
    }
    let slots = [
        ("column", column.into()),
        ("count", words.count(labels.n_classes())),
        ("most", words.count(MOST_CLASSES)),
    ];
    Err(Error::InvalidData(words.fill("own-class-count", &slots)))
}
