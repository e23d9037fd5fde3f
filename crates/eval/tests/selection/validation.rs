use aula_base::{Dataset, FindingCode, Learner, Model};
use aula_eval::*;
use serde_json::Value;

use crate::learners::{Line, Spy, column, of_classes};

pub fn fixture<V: serde::de::DeserializeOwned>(name: &str) -> V {
    let all: Value = serde_json::from_str(include_str!("../fixtures/validation.json")).unwrap();
    serde_json::from_value(all[name].clone()).unwrap()
}

fn line_data() -> Dataset<f64> {
    Dataset::regression(column(&fixture::<Vec<f64>>("x")), fixture::<Vec<f64>>("y")).unwrap()
}

fn folds() -> KFold {
    KFold::new(5).shuffle(7)
}

#[track_caller]
fn assert_close<'a>(found: impl IntoIterator<Item = &'a f64>, expected: &[f64]) {
    let found: Vec<f64> = found.into_iter().copied().collect();
    let close = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 1e-12);
    assert!(close, "{found:?} is not {expected:?}");
}

#[test]
fn fold_scores_and_predictions_match_scikit_learn() {
    let scores = cross_validate_metrics(
        &Line(1.0),
        &line_data(),
        folds(),
        &[Metric::r2(), Metric::rmse()],
    )
    .unwrap();
    assert_close(
        scores[0].scores().iter().flatten(),
        &fixture::<Vec<f64>>("r2"),
    );
    assert_close(
        scores[1].scores().iter().flatten(),
        &fixture::<Vec<Vec<f64>>>("validation_rmse")[4],
    );
    let held_out = out_of_fold(&Line(1.0), &line_data(), folds()).unwrap();
    assert_close(
        held_out.predictions.values(),
        &fixture::<Vec<f64>>("out_of_fold"),
    );
}

#[test]
fn curves_and_searches_match_scikit_learn() {
    let alphas = log_space(0.01, 1000.0, 11);
    assert_close(&alphas, &fixture::<Vec<f64>>("alphas"));
    let curve =
        validation_curve(alphas.clone(), Line, &line_data(), folds(), Metric::rmse()).unwrap();
    for (side, name) in [
        (&curve.training, "training_rmse"),
        (&curve.validation, "validation_rmse"),
    ] {
        assert_close(
            side.iter().flat_map(FoldScores::scores).flatten(),
            &fixture::<Vec<Vec<f64>>>(name).concat(),
        );
    }
    let search = GridSearch::new(alphas, Line, Metric::rmse()).folds(folds());
    let model = search.fit(&line_data()).unwrap();
    assert_eq!(
        (model.chosen(), curve.best()),
        (fixture("best"), Some(fixture("best")))
    );
    assert_eq!(model.scores(), curve.validation);

    let nested = cross_validate(&search, &line_data(), KFold::new(4), Metric::rmse()).unwrap();
    assert_close(
        nested.scores().iter().flatten(),
        &fixture::<Vec<f64>>("nested_rmse"),
    );
}

#[test]
fn the_one_standard_error_rule_takes_the_simplest_close_candidate() {
    // The best has mean 2 and standard error 1 / √3 = 0.577.
    let candidates = [[2.6; 3], [2.5; 3], [1.0, 2.0, 3.0], [2.1; 3]]
        .map(|scores| FoldScores::new(&Metric::rmse(), scores));
    let leaderboard = Leaderboard::new(&candidates).unwrap();
    assert_eq!(
        (leaderboard.best(), leaderboard.within_one_standard_error()),
        (2, vec![1, 2, 3])
    );

    let search =
        || GridSearch::new(log_space(0.01, 1000.0, 11), Line, Metric::rmse()).folds(folds());
    let chosen = |simplest| {
        search()
            .one_standard_error(simplest)
            .fit(&line_data())
            .unwrap()
            .chosen()
    };
    assert!(chosen(Simplest::First) == 0 && chosen(Simplest::Last) > fixture("best"));
}

#[test]
fn a_best_setting_at_the_edge_is_reported() {
    let has_edge = |alphas: &[f64]| {
        let search = GridSearch::new(alphas.to_vec(), Line, Metric::rmse()).folds(folds());
        search
            .fit(&line_data())
            .unwrap()
            .report()
            .has(FindingCode::GridEdge)
    };
    assert!(has_edge(&[100.0, 1000.0, 10_000.0]));
    assert!(
        !has_edge(&[0.0, 1000.0, 10_000.0]),
        "nothing lies below no penalty"
    );
    assert!(!has_edge(&fixture::<Vec<f64>>("alphas")));
}

#[test]
fn an_undefined_fold_is_never_averaged_in() {
    let data = of_classes(["no", "no", "no", "no", "no", "yes", "yes", "no", "no"]);
    let scores = cross_validate(
        &&Spy::default(),
        &data,
        KFold::new(3),
        Metric::roc_auc("yes"),
    )
    .unwrap();
    assert_eq!(scores.scores(), [None, Some(1.0), Some(0.0)]);
    assert_eq!(
        (scores.mean(), scores.sd(), scores.defined().mean()),
        (None, None, Some(0.5))
    );
    let codes: Vec<FindingCode> = scores
        .findings()
        .iter()
        .map(|finding| finding.code)
        .collect();
    assert_eq!(
        codes,
        [FindingCode::UndefinedMetric, FindingCode::RareClass]
    );
}

#[test]
fn a_candidate_cannot_win_by_skipping_a_fold() {
    let scores = |scores: [Option<f64>; 3]| FoldScores::new(&Metric::r2(), scores);
    let skips = scores([None, None, Some(0.9)]);
    let honest = scores([None, Some(0.1), Some(0.3)]);
    assert_eq!(Leaderboard::new([&skips, &honest]).unwrap().best(), 1);
    assert!(Leaderboard::new([&scores([None; 3])]).is_err());
}

#[test]
fn groups_and_weights_reach_nested_splits() {
    let data = of_classes((0..120).map(|row| row % 2).collect::<Vec<_>>())
        .with_groups((0..120).map(|row| row / 4).collect::<Vec<_>>())
        .and_then(|data| data.with_weights((1..=120).map(f64::from).collect::<Vec<_>>()))
        .unwrap();
    let spy = Spy::default();
    cross_validate(
        &GridSearch::among([&spy], Metric::accuracy()),
        &data,
        3,
        Metric::accuracy(),
    )
    .unwrap();
    let fits = spy.0.into_inner().unwrap();
    assert_eq!(fits.len(), 3 * 6);
    for fit in fits {
        let rows = crate::learners::origins(&fit);
        assert!(
            rows.chunks(4)
                .all(|group| group[0] % 4 == 0 && group[3] == group[0] + 3)
        );
        assert!(
            rows.iter()
                .enumerate()
                .all(|(at, &row)| fit.weight(at) == row as f64 + 1.0)
        );
    }
}

#[test]
fn time_ordered_predictions_skip_the_first_block() {
    let held_out = out_of_fold(&Line(1.0), &line_data(), TimeSeriesFolds::new(3)).unwrap();
    assert_eq!(held_out.rows, (10..40).collect::<Vec<_>>());
    assert_eq!(held_out.data.target()[0], line_data().target()[10]);
}

#[test]
fn a_learning_curve_ends_at_the_cross_validated_score() {
    let curve = learning_curve(&Line(1.0), &line_data(), folds(), Metric::rmse()).unwrap();
    assert_eq!(curve.sizes, [3, 6, 10, 13, 16, 21, 26, 32]);
    assert_close(
        curve.training[7].scores().iter().flatten(),
        &fixture::<Vec<Vec<f64>>>("training_rmse")[4],
    );
    assert_close(
        curve.validation[7].scores().iter().flatten(),
        &fixture::<Vec<Vec<f64>>>("validation_rmse")[4],
    );
    assert!(learning_curve_at(&Line(1.0), &line_data(), folds(), Metric::rmse(), &[33]).is_err());
}

#[test]
fn empty_and_broken_grids_are_refused() {
    for alphas in [vec![], log_space(0.0, 1.0, 3)] {
        assert!(
            GridSearch::new(alphas, Line, Metric::rmse())
                .fit(&line_data())
                .is_err()
        );
    }
}

/// Predicts a constant, and says by that constant how it was fitted: 1 across the folds at once, or else 0.
struct SharesFolds;

struct Constant(f64);

impl Model for Constant {
    type Target = f64;

    fn predictions(
        &self,
        features: &aula_base::Features,
    ) -> aula_base::Result<aula_base::Predictions<f64>> {
        Ok(aula_base::Predictions::new(
            vec![self.0; features.n_rows()].into(),
        ))
    }
}

impl Learner for SharesFolds {
    type Target = f64;
    type Model = Constant;

    fn fit(&self, _: &Dataset<f64>) -> aula_base::Result<Constant> {
        Ok(Constant(0.0))
    }

    fn fit_folds(
        _: &[&Self],
        _: &Dataset<f64>,
        parts: &[Dataset<f64>],
    ) -> Option<Vec<Vec<Constant>>> {
        Some(parts.iter().map(|_| vec![Constant(1.0)]).collect())
    }
}

#[test]
fn a_search_shares_work_only_across_folds_that_test_each_row_once() {
    let target = vec![2.0, 2.0, 5.0, 5.0, 9.0, 9.0];
    let data = Dataset::regression(aula_base::ndarray::Array2::zeros((6, 1)), target).unwrap();
    let errors = |folds: Folds| {
        let search = GridSearch::among([SharesFolds], Metric::mae()).folds(folds);
        search.fit(&data).unwrap().chosen_scores().clone()
    };
    let partition = KFold::new(3).split(&data).unwrap();
    assert_eq!(errors(partition).scores(), [1.0, 4.0, 8.0].map(Some));
    let in_time = TimeSeriesFolds::new(2).split(&data).unwrap();
    assert_eq!(errors(in_time).scores(), [5.0, 9.0].map(Some));
    let repeated = KFold::new(3).shuffle(1).repeats(2).split(&data).unwrap();
    assert!((errors(repeated).mean().unwrap() - 16.0 / 3.0).abs() < 1e-12);
}
