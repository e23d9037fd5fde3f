//! Blending, choosing, calibrating, nesting and refitting.

use aula_base::ndarray::{Array1, Array2, array};
use aula_base::{Dataset, Features, Learner, Model, Random};
use aula_data::synthetic::linear_classification;
use aula_eval::Metric;
use aula_models::{NaiveBayes, Ridge};
use aula_workflow::{Effort, Family, SavedModel, Study, StudyResult};

use crate::quick;

/// Two standard normal columns, and a target made from them with a little noise.
fn table(n_rows: usize, seed: u32, target: fn(f64, f64) -> f64) -> Dataset<f64> {
    let mut random = Random::new(seed);
    let values = Array2::from_shape_simple_fn((n_rows, 2), || random.normal());
    let rows = values.rows().into_iter();
    let target: Array1<f64> = rows
        .map(|row| target(row[0], row[1]) + 0.3 * random.normal())
        .collect();
    Dataset::regression(values, target).unwrap()
}

fn mean_score(result: &StudyResult, family: Family) -> f64 {
    let candidate = result.candidates.iter().find(|each| each.family == family);
    candidate.unwrap().estimate.value.unwrap()
}

#[test]
fn a_line_and_a_step_are_best_fitted_by_a_blend_which_saves_and_loads() {
    let data = table(600, 1, |first, second| {
        2.0 * (first + second) + 2.0 * second.signum()
    });
    let families = [Family::Linear, Family::Tree, Family::Blend];
    let result = Study::new()
        .effort(Effort::Quick)
        .families(families)
        .run(&data)
        .unwrap();
    assert_eq!(
        (result.chosen, result.readable.is_some()),
        (Family::Blend, true)
    );
    assert!((result.blend.iter().map(|member| member.share).sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(
        result
            .verdict
            .concat()
            .contains("The best model that you can read")
    );
    let loaded = SavedModel::from_json(result.model.to_json().unwrap()).unwrap();
    let predict = |saved: &SavedModel| saved.model::<f64>().unwrap().predict(&data).unwrap();
    assert_eq!(predict(&loaded), predict(&result.model));
}

#[test]
fn a_steady_gap_counts_even_when_it_is_smaller_than_the_spread_of_the_folds() {
    // A few large targets, which no model can predict, make some folds far harder than others.
    let data = table(800, 2, |first, second| 3.0 * first + first * second);
    let spikes: Array1<f64> = (0..800)
        .map(|row| if row % 270 == 0 { 30.0 } else { 0.0 })
        .collect();
    let data = data.with_target::<f64>(data.target() + spikes).unwrap();
    let study = Study::new().effort(Effort::Quick).folds(5).metric("mse");
    let result = study
        .families([Family::Linear, Family::Degree2])
        .run(&data)
        .unwrap();
    let gap = mean_score(&result, Family::Linear) - mean_score(&result, Family::Degree2);
    assert!(gap < result.chosen_candidate().scores.standard_error().unwrap());
    assert_eq!(result.chosen, Family::Degree2);
}

#[test]
fn a_degree_2_model_is_not_wild_on_an_outlying_row() {
    let data = table(200, 3, |first, second| first * first + first * second);
    let result = Study::new()
        .effort(Effort::Quick)
        .families([Family::Degree2])
        .run(&data)
        .unwrap();
    let model = result.model.model::<f64>().unwrap();
    let predicted = model
        .predict(Features::new(array![[1.0, 1.0], [500.0, 0.0]]))
        .unwrap();
    let largest = data
        .target()
        .fold(0.0, |largest: f64, &value| largest.max(value));
    assert!(
        (predicted[0] - 2.0).abs() < 0.2 && predicted[1] < 1.5 * largest,
        "{predicted}"
    );
    assert!(result.coefficients.is_some());
}

#[test]
fn probabilities_are_calibrated_only_where_that_helps() {
    // Naive Bayes counts each copy of a column as new evidence, and so is far too sure.
    let data = linear_classification(1_000, 2, 4).unwrap();
    let mut random = Random::new(4);
    let copies = Array2::from_shape_fn((1_000, 12), |(row, column)| {
        data.values()[[row, column % 2]] + 0.01 * random.normal()
    });
    let (train, test) = data.with_features(copies).unwrap().split_at(700).unwrap();
    let study = |family| {
        Study::new()
            .families([family])
            .reference(1.0)
            .run_split(&train, &test)
            .unwrap()
    };
    let is_calibrated = |result: &StudyResult| {
        result
            .chosen_candidate()
            .setting
            .clone()
            .unwrap()
            .contains("calibrated")
    };

    let bayes = study(Family::NaiveBayes);
    let raw = NaiveBayes::gaussian()
        .fit(&train)
        .unwrap()
        .predictions(test.features())
        .unwrap();
    let raw_loss = Metric::log_loss().score(&test, &raw).unwrap().unwrap();
    assert!(
        is_calibrated(&bayes)
            && bayes.test.get("log_loss").unwrap().value.unwrap() < 0.8 * raw_loss
    );
    assert!(!is_calibrated(&study(Family::Logistic)));
}

#[test]
fn a_small_table_leads_with_nested_folds_that_test_every_row() {
    let data = table(300, 5, |first, second| first - second);
    let result = quick().effort(Effort::Normal).run(&data).unwrap();
    let nested = result.nested.clone().unwrap();
    assert_eq!(
        (nested.rows, nested.chosen.len(), result.score()),
        (300, 5, nested.score)
    );
    // The noise is all the error that a right model has.
    assert!(nested.score.contains(0.3), "{nested:?}");
    let width = |(low, high): (f64, f64)| high - low;
    assert!(
        width(nested.score.interval().unwrap())
            < width(result.test.get("rmse").unwrap().interval().unwrap())
    );
    assert!(quick().run(&data).unwrap().nested.is_none());

    // The sentence that opens the report is of the same predictions.
    let study = quick().effort(Effort::Normal).metric("mae");
    let result = study.run(&data).unwrap();
    let quality = result.answer.quality.as_ref().unwrap();
    let mut words = quality.split(' ');
    let stated: f64 = words.find_map(|word| word.parse().ok()).unwrap();
    let distance = |estimate: aula_eval::Estimate| (estimate.value.unwrap() - stated).abs();
    assert!(distance(result.score()) < 1e-3, "{quality}");
    assert!(
        distance(result.test.get("mae").unwrap()) > 1e-3,
        "{quality}"
    );
}

#[test]
fn a_refit_learns_from_every_row_and_leaves_the_scores_alone() {
    let data = table(200, 6, |first, second| first + second);
    let [tested, refitted] = [false, true].map(|refit| quick().refit(refit).run(&data).unwrap());
    assert_eq!(tested.test, refitted.test);
    // A fit with an intercept has no mean residual on its own rows, and on those alone.
    let mean_residual = |result: &StudyResult| {
        let predicted = result.model.model::<f64>().unwrap().predict(&data).unwrap();
        (data.target() - predicted).mean().unwrap().abs()
    };
    assert!(mean_residual(&refitted) < 1e-9 && mean_residual(&tested) > 1e-4);
    assert!(
        tested.next_steps.concat().contains("Study::refit")
            && !refitted.next_steps.concat().contains("Study::refit"),
        "{:?}",
        tested.verdict
    );
}

#[test]
fn a_log_target_is_scored_in_the_targets_own_units() {
    let data = table(300, 7, |first, second| 0.6 * (first + second));
    let data = data.with_target::<f64>(data.target().exp()).unwrap();
    let (train, test) = data.split_at(200).unwrap();
    let result = quick()
        .log_target(true)
        .metric("mape")
        .run_split(&train, &test)
        .unwrap();
    let plain = Ridge::new()
        .fit(&train)
        .unwrap()
        .predictions(test.features())
        .unwrap();
    let plain = Metric::mape().score(&test, &plain).unwrap().unwrap();
    // Noise of 0.3 on the log scale is an error of about a quarter.
    let mape = result.score().value.unwrap();
    assert!(
        (0.2..0.35).contains(&mape) && mape < plain / 2.0,
        "{mape} against {plain}"
    );
}

#[test]
fn a_hopeless_family_is_dropped_early_and_the_progress_names_the_leader() {
    let (sender, stages) = std::sync::mpsc::channel();
    let study =
        Study::new().on_progress(move |progress| sender.send(progress.stage.clone()).unwrap());
    let (train, test) = table(400, 8, |first, second| 5.0 * (first + second))
        .split_at(300)
        .unwrap();
    let result = study.run_split(&train, &test).unwrap();
    assert_eq!(result.chosen, Family::Linear);
    assert!(
        result
            .skipped
            .iter()
            .any(|each| each.reason.contains("clearly behind")),
        "{:?}",
        result.skipped
    );
    assert!(
        stages
            .try_iter()
            .any(|stage| stage.contains("best so far: the linear regression"))
    );
}

#[test]
fn a_refit_also_learns_from_rows_that_the_split_left_on_neither_side() {
    // The last ten rows are of the first rows' groups, so they can be neither trained nor tested on.
    let groups: aula_base::Labels = (0..200).map(|row| row / 2 % 95).collect();
    let times = Vec::from_iter((0..200).map(f64::from));
    let data = table(200, 6, |first, second| first + second);
    let data = data.with_groups(groups).unwrap().with_times(times).unwrap();
    let result = quick().refit(true).run(&data).unwrap();
    assert!(result.design.training_rows + result.design.test_rows < 200);
    let predicted = result.model.model::<f64>().unwrap().predict(&data).unwrap();
    assert!((data.target() - predicted).mean().unwrap().abs() < 1e-9);
}
