//! Every family keeps what its description says.

use aula_base::{Class, Dataset, Features, Learner, Model, Predictions, Result, Target};
use aula_data::synthetic::linear_classification;
use aula_workflow::families::Settings;
use aula_workflow::{AnyLearner, Family, Fitting, SavedModel};
use ndarray::Array1;

/// Fits the family with no option given, and reads its model back from a file.
fn reloaded<T: Target>(family: Family, data: &Dataset<T>) -> SavedModel {
    let learner = family.learner::<T>(&Settings::new(1, data.total_weight()));
    let saved = Fitting::new(learner.unwrap()).run(data).unwrap().model;
    let json = saved.to_json().unwrap();
    let loaded = SavedModel::from_json(&json).unwrap();
    assert_eq!(loaded.to_json().unwrap(), json, "{family}");
    loaded
}

#[test]
fn every_family_fits_its_tasks_and_saves() {
    let classes = linear_classification(40, 2, 3).unwrap();
    let counts: Array1<f64> = (0..40).map(|row| f64::from(1 + row * 7 % 5)).collect();
    let quantities = classes.with_target::<f64>(counts).unwrap();
    for family in Family::built_in() {
        assert_eq!(family.name().parse(), Ok(family));
        if family.suits(false).is_ok() {
            assert_eq!(reloaded(family, &quantities).classes(), None);
        }
        if family.suits(true).is_ok() {
            let saved = reloaded(family, &classes);
            let predictions = saved
                .model::<Class>()
                .unwrap()
                .predictions(classes.features());
            let gives_probabilities = predictions.unwrap().has_probabilities();
            assert_eq!(saved.gives_probabilities(), gives_probabilities, "{family}");
        }
    }
}

#[test]
fn families_that_share_an_options_name_agree_on_what_it_is() {
    let options: Vec<_> = Family::ALL
        .iter()
        .flat_map(|family| family.description().options)
        .collect();
    for option in &options {
        let first = options
            .iter()
            .find(|other| other.name == option.name)
            .unwrap();
        assert_eq!((option.kind, option.help), (first.kind, first.help));
    }
}

/// Predicts each row's first cell.
struct FirstColumn;

impl Learner for FirstColumn {
    type Target = f64;
    type Model = Self;

    fn fit(&self, _: &Dataset<f64>) -> Result<Self> {
        Ok(Self)
    }
}

impl Model for FirstColumn {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        Ok(Predictions::new(features.values().column(0).to_owned()))
    }
}

#[test]
fn a_programs_own_learner_predicts_but_is_not_saved() {
    let data = aula_data::diabetes();
    let saved = Fitting::new(AnyLearner::custom(FirstColumn))
        .run(&data)
        .unwrap()
        .model;
    let predicted = saved.model::<f64>().unwrap().predict(&data).unwrap();
    assert_eq!(predicted, data.values().column(0));
    assert!(
        saved
            .to_json()
            .unwrap_err()
            .to_string()
            .contains("own learner")
    );
}
