//! The Play view: a few points, a model of them, and its charts.
//!
//! | files | job |
//! |---|---|
//! | `address`, `state` | what the page's address asks for |
//! | `scene`, `presets`, `own_file` | the points |
//! | `recipes`, `descent` | the models |
//! | `picture`, `field`, `descent_view`, `validation` | the charts |
//! | `controls`, `code` | the rest of the view |

mod address;
mod code;
mod controls;
mod descent;
mod descent_view;
mod field;
mod own_file;
mod picture;
mod presets;
mod recipes;
mod scene;
mod state;
mod validation;

#[cfg(test)]
mod tests;

use aula::plots::Chart;
use aula::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub use address::Address;
pub use own_file::{Columns, scene_of_table};
pub use scene::MOST_POINTS;
use state::State;

/// Some charts, by name, and what the page says of them.
#[derive(Default)]
struct View {
    charts: Vec<(&'static str, Chart)>,
    notes: Vec<String>,
}

/// The room that the page has for the main chart and for each other one, in pixels.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Widths {
    main: u32,
    other: u32,
}

/// The kinds of file that a chart is saved as.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Svg,
    Png,
}

/// What follows a dragged point at once: the fitted model, and the controls and code that go with it.
pub fn picture(address: &Address, widths: Widths) -> Result<Value> {
    let state = State::of(address)?;
    let (view, descent) = picture::draw(&state);
    let scene = &state.scene;
    Ok(json!({
        "charts": drawn(view.charts, &state, widths)?,
        "notes": view.notes,
        "descent": descent,
        "controls": controls::describe(&state),
        "code": code::program(&state),
        "scene": {
            "kind": scene.kind(),
            "frame": scene.frame,
            "decimals": scene.decimals(),
            "points": scene.written_points(),
            "most": MOST_POINTS,
        },
    }))
}

/// What takes many fits: the scores on points that the model has not seen.
pub fn validation(address: &Address, widths: Widths) -> Result<Value> {
    let state = State::of(address)?;
    let view = validation::draw(&state);
    Ok(json!({ "charts": drawn(view.charts, &state, widths)?, "notes": view.notes }))
}

/// One chart as a file, in Base64.
pub fn chart_file(address: &Address, name: &str, format: Format) -> Result<Value> {
    let state = State::of(address)?;
    let find = |view: View| view.charts.into_iter().find(|(own, _)| *own == name);
    let (_, chart) = find(picture::draw(&state).0)
        .or_else(|| find(validation::draw(&state)))
        .ok_or_else(|| Error::InvalidData(state.words.say("no-such-chart")))?;
    let chart = state.translated(chart);
    let bytes = match format {
        Format::Svg => chart.svg()?.into_bytes(),
        Format::Png => chart.png()?,
    };
    Ok(json!({ "base64": BASE64_STANDARD.encode(bytes) }))
}

fn drawn(charts: Vec<(&str, Chart)>, state: &State, widths: Widths) -> Result<Map<String, Value>> {
    let mut by_name = Map::new();
    for (name, chart) in charts {
        let room = if name == picture::NAME {
            widths.main
        } else {
            widths.other
        };
        let width = room.clamp(320, 1000);
        let height = (width * 4 / 5).max(380);
        let chart = if width < 520 { chart.narrow() } else { chart };
        let chart = state.translated(chart).size(width, height);
        let (svg, area) = chart.inline_svg_with_plot_area()?;
        by_name.insert(name.into(), json!({ "svg": svg, "area": area }));
    }
    Ok(by_name)
}
