//! The ready-made charts.

use aula_base::{Class, Dataset, Features, Labels, Model, Predictions, Result};
use aula_eval::*;
use aula_plots as plots;
use ndarray::{Array2, array};

use crate::picture::{BLUE, Picture, assert_says, texts};

const SCORES: [f64; 4] = [0.1, 0.4, 0.35, 0.8];

fn truth() -> Labels {
    Labels::from(["no", "no", "yes", "yes"])
}

/// Says `yes` where the first feature is above 1, with that excess as its decision value.
struct RightOfOne;

impl Model for RightOfOne {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let values = features.values();
        let scores = Array2::from_shape_fn((values.nrows(), 2), |(row, class)| {
            (values[[row, 0]] - 1.0) * [-1.0, 1.0][class]
        });
        Predictions::from_scores(truth().classes(), scores)
    }
}

fn corners() -> Dataset<Class> {
    Dataset::classification(
        array![[0.0, 0.0], [0.0, 1.0], [4.0, 0.0], [4.0, 1.0]],
        truth(),
    )
    .unwrap()
}

#[test]
fn curves_give_their_areas() {
    // Three of the four pairs are in order, and the precisions at the two positives are 1 and 2/3.
    assert_says(
        &plots::roc(&RocCurve::new(&truth(), &SCORES, "yes").unwrap()),
        &["AUC 0.750", "False positive rate"],
    );
    let curve = PrecisionRecallCurve::new(&truth(), &SCORES, "yes").unwrap();
    assert_says(
        &plots::precision_recall(&curve),
        &["AP 0.833", "Chance: 50% are positive"],
    );
}

#[test]
fn gains_lie_between_chance_and_a_perfect_ranking() {
    assert_says(
        &plots::gains(&GainsCurve::new(&truth(), &SCORES, "yes").unwrap()),
        &["This model", "A perfect ranking", "Chance"],
    );
}

#[test]
fn a_perfect_class_is_darkest_in_its_own_row_and_column() {
    let matrix =
        ConfusionMatrix::from_counts(&["a", "b"], array![[0.0, 1200.0], [1.0, 3.0]]).unwrap();
    let chart = plots::confusion_matrix(&matrix);
    assert_says(&chart, &["1,200", "(100.0%)", "(25.0%)", "True class"]);
    let picture = Picture::of(&chart);
    let darkest = picture.places_of(BLUE);
    assert!(darkest.len() > 10_000);
    assert!(
        darkest
            .iter()
            .all(|&(x, y)| x > picture.width / 2 && y < picture.height / 2)
    );
}

#[test]
fn rare_classes_are_drawn_as_one() {
    let labels = Labels::new(0..300);
    assert_says(
        &plots::confusion_matrix(&ConfusionMatrix::new(&labels, &labels).unwrap()),
        &["276 others", "276"],
    );
}

#[test]
fn regions_meet_at_the_boundary() {
    let picture = Picture::of(&plots::decision_regions(&RightOfOne, &corners()));
    let area = |colour| picture.places_of(colour).len() as f64;
    // The axis runs from −0.2 to 4.2.
    assert!((area([212, 231, 242]) / area([248, 228, 212]) - 1.2 / 3.2).abs() < 0.01);
    assert_says(
        &plots::margins(&RightOfOne, &corners()).ring_rows("Ringed", &corners(), &[0]),
        &["Margins", "Ringed"],
    );
}

#[test]
fn a_plane_refuses_what_it_cannot_show() {
    let message = |chart: plots::Chart| chart.svg().unwrap_err().to_string();
    let three = corners().with_features(Array2::zeros((4, 3))).unwrap();
    assert!(message(plots::decision_regions(&RightOfOne, &three)).contains("the data has 3"));
    assert!(
        message(plots::probability_surface(&RightOfOne, &corners(), "yes"))
            .contains("no probabilities")
    );
    assert!(message(plots::classes(&corners()).ring_rows("", &corners(), &[4])).contains("row"));
}

#[test]
fn infinite_and_tied_scores_are_drawn() {
    for scores in [[f64::NEG_INFINITY, 0.4, 0.35, f64::INFINITY], [7.0; 4]] {
        assert_says(
            &plots::score_distribution(&truth(), scores),
            &["yes (n = 2)"],
        );
        assert_says(
            &plots::rates_by_threshold(&ThresholdCurve::new(&truth(), &scores, "yes").unwrap()),
            &["Recall"],
        );
    }
    assert!(
        plots::score_distribution(&truth(), [f64::NAN; 4])
            .svg()
            .is_err()
    );
}

#[test]
fn fold_scores_show_their_mean_or_say_why_not() {
    assert_says(
        &plots::scores_by_fold(&FoldScores::new(&Metric::rmse(), [1.0, 3.0])),
        &["Mean, 2.00", "3.00"],
    );
    let partly = FoldScores::new(&Metric::rmse(), [Some(1.0), None]);
    assert_says(
        &plots::scores_by_fold(&partly),
        &["Undefined on 1 of the 2 folds."],
    );
}

#[test]
fn a_validation_curve_marks_its_best_value() {
    let scores = |error: f64| FoldScores::new(&Metric::rmse(), [error, error + 0.5]);
    let points = [(0.01, 3.0), (1.0, 2.0), (100.0, 4.0)]
        .map(|(value, error)| (value, scores(1.0), scores(error)));
    assert_says(
        &plots::validation_curve(&ValidationCurve::new(points).unwrap(), "λ"),
        &["Best, 1", "0.1", "λ (log scale)", "RMSE"],
    );
}

#[test]
fn held_out_rows_take_their_share_of_the_folds_diagram() {
    let data = Dataset::regression(Array2::zeros((100_000, 1)), vec![0.0; 100_000]).unwrap();
    let picture = Picture::of(&plots::folds(&KFold::new(4).split(&data).unwrap()));
    let ratio = picture.places_of([86, 180, 233]).len() as f64
        / picture.places_of([213, 94, 0]).len() as f64;
    assert!((ratio - 3.0).abs() < 0.1, "{ratio}");
}

#[test]
fn lists_keep_undefined_rows_and_say_when_they_are_cut() {
    let estimates = [
        ("first", Estimate::new(0.8, 0.7, 0.9)),
        ("second", Estimate::point(None)),
    ];
    assert_says(
        &plots::intervals("AUC", estimates),
        &["0.800", "second (undefined)"],
    );
    let chart = plots::importances(
        "Weight",
        (0..50).map(|number| (format!("x{number}"), -f64::from(number))),
    );
    assert_says(&chart, &["x49", "x30", "The largest 20 of 50."]);
    assert!(!texts(&chart).contains(&"x29".into()));
}

#[test]
fn predictions_must_match_the_truth_in_number() {
    let truth = array![1.0, 2.0];
    assert!(plots::residuals(&truth, [1.0]).svg().is_err());
    assert!(
        plots::predicted_against_actual(&truth, [1.0; 3])
            .svg()
            .is_err()
    );
    assert_says(&plots::residuals(&truth, [1.0, 2.0]), &["No error"]);
}

/// Says `yes` above a gently sloping line, and gives no scores to interpolate.
struct AboveASlope;

impl Model for AboveASlope {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let codes = features
            .values()
            .rows()
            .into_iter()
            .map(|row| u32::from(row[1] > 0.5 + 0.01 * row[0]))
            .collect();
        Ok(Predictions::new(Labels::from_codes(
            truth().classes(),
            codes,
        )?))
    }
}

#[test]
fn a_sloping_boundary_is_no_staircase() {
    let picture = Picture::of(&plots::decision_regions(&AboveASlope, &corners()));
    let edge = |x: usize| {
        (0..picture.height)
            .rfind(|&y| picture.pixel(x, y) == [248, 228, 212])
            .unwrap()
    };
    // A step of the grid is over four dots high.
    assert!((400..1100).all(|x| edge(x).abs_diff(edge(x + 8)) <= 1));
    assert!(edge(400) > edge(1100) + 10);
}

#[test]
fn a_path_names_the_columns_whose_weights_grow_largest() {
    let names = || (0..9).map(|column| format!("column {column}"));
    let weights = [[0.0; 9], [1.0, -9.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 0.5]];
    let chart = plots::coefficient_path([1.0, 0.01], weights, names());
    let svg = chart.svg().unwrap();
    assert!(svg.contains("column 1") && svg.contains("column 2"));
    assert!(!svg.contains("column 0") && !svg.contains("column 8"));
    // The legend, and so the colours, follow the columns' order.
    assert!(svg.rfind("column 2") < svg.rfind("column 7"));
    assert!(
        plots::coefficient_path([1.0], weights, names())
            .svg()
            .is_err()
    );
}
