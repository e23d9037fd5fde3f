//! What an address asks for, checked and with its defaults filled in.

use aula::Result;
use aula::plots::Chart;

use super::address::Address;
use super::descent::{self, MOST_STEPS};
use super::presets;
use super::recipes::{CLASSIFIERS, Candidate, REGRESSORS, Summary};
use super::scene::{Kind, Scene};
use crate::words::Words;

/// The value of `data` for points from the user's file.
pub const OWN_DATA: &str = "own";

pub struct State {
    pub words: Words,
    /// A preset's name, or [`OWN_DATA`].
    pub data: &'static str,
    pub scene: Scene,
    pub model: Choice,
    /// `None` while gradient descent is not shown.
    pub stepping: Option<Stepping>,
}

/// The chosen model, with its settings.
pub enum Choice {
    Classifier(Candidate<aula::Class>),
    Regressor(Candidate<f64>),
}

#[derive(Debug, Clone, Copy)]
pub struct Stepping {
    pub rate: f64,
    pub step: usize,
}

impl State {
    pub fn of(address: &Address) -> Result<Self> {
        let wanted = address.text("data");
        let (data, mut scene) = match Scene::from_address(address) {
            Some(scene) if wanted == Some(OWN_DATA) => (OWN_DATA, scene),
            _ => presets::find(wanted)?,
        };
        if let Some(points) = address.text("points") {
            scene.read_points(points);
        }
        let model = match scene.kind() {
            Kind::Curve => Choice::Regressor(Candidate::chosen(REGRESSORS, address)),
            Kind::Plane | Kind::Strip => {
                Choice::Classifier(Candidate::chosen(CLASSIFIERS, address))
            }
        };
        let is_stepping = address.text("descent") == Some("on") && model.summary().loss.is_some();
        let step = address.number("step").unwrap_or(0.0);
        Ok(Self {
            words: Words::of_code(address.text("lang").unwrap_or_default()),
            data,
            scene,
            model,
            stepping: is_stepping.then(|| Stepping {
                rate: descent::RATE.value_in(address),
                step: (step as usize).min(MOST_STEPS),
            }),
        })
    }

    /// A column's or a class's name as the page shows it. The user's own are never translated.
    pub fn shown_name(&self, name: &str) -> String {
        let is_preset = self.data != OWN_DATA;
        let translation = is_preset.then(|| self.words.find(&format!("name-{name}")));
        translation.flatten().unwrap_or_else(|| name.into())
    }

    pub fn translated(&self, chart: Chart) -> Chart {
        let scene = &self.scene;
        let names = scene.axes.iter().chain(&scene.classes);
        chart
            .language(self.words.language)
            .rename(names.map(|name| (name, self.shown_name(name))))
    }
}

impl Choice {
    pub fn summary(&self) -> &'static Summary {
        match self {
            Self::Classifier(candidate) => &candidate.recipe.summary,
            Self::Regressor(candidate) => &candidate.recipe.summary,
        }
    }

    /// One for each of the model's knobs.
    pub fn values(&self) -> &[f64] {
        match self {
            Self::Classifier(candidate) => &candidate.values,
            Self::Regressor(candidate) => &candidate.values,
        }
    }

    pub fn value_of(&self, knob: &str) -> Option<f64> {
        let position = self.summary().knobs.iter().position(|own| own.name == knob);
        position.map(|position| self.values()[position])
    }
}
