//! What the page's menus and sliders offer, and where they stand.

use serde_json::{Value, json};

use super::descent::RATE;
use super::presets::PRESETS;
use super::recipes::{CLASSIFIERS, Knob, REGRESSORS};
use super::state::{Choice, OWN_DATA, State};
use crate::words::Words;

pub fn describe(state: &State) -> Value {
    let words = &state.words;
    let summary = state.model.summary();
    let mut data: Vec<&str> = PRESETS.iter().map(|(name, _)| *name).collect();
    if state.data == OWN_DATA {
        data.push(OWN_DATA);
    }
    let models: Vec<&str> = match state.model {
        Choice::Classifier(_) => CLASSIFIERS
            .iter()
            .map(|recipe| recipe.summary.name)
            .collect(),
        Choice::Regressor(_) => REGRESSORS
            .iter()
            .map(|recipe| recipe.summary.name)
            .collect(),
    };
    let knobs = summary.knobs.iter().zip(state.model.values());
    let classes = state.scene.classes.iter();
    json!({
        "data": menu("data", &data, state.data, words),
        "model": menu("model", &models, summary.name, words),
        "about": words.say(&format!("about-{}", summary.name)),
        "knobs": knobs.map(|(knob, &value)| slider(knob, value, words)).collect::<Value>(),
        "classes": classes.map(|class| state.shown_name(class)).collect::<Value>(),
        "can_descend": summary.loss.is_some(),
        "rate": state.stepping.map(|stepping| slider(&RATE, stepping.rate, words)),
    })
}

fn menu(kind: &str, names: &[&str], chosen: &str, words: &Words) -> Value {
    let option = |name| json!({ "value": name, "label": words.say(&format!("{kind}-{name}")) });
    json!({ "options": names.iter().map(option).collect::<Value>(), "chosen": chosen })
}

fn slider(knob: &Knob, value: f64, words: &Words) -> Value {
    json!({
        "name": knob.name,
        "label": words.say(&format!("knob-{}", knob.name)),
        "stops": knob.stops,
        "position": knob.stops.partition_point(|&stop| stop < value),
        "shown": words.setting(value),
    })
}
