//! Predicting and scoring the rows of a file.

use aula_base::{Dataset, FindingCode, Learner};
use aula_data::{Reader, Table, Task};
use aula_models::{LinearRegression, LogisticModel};
use aula_workflow::{Predicted, SavedModel, Scoring, ScoringResult};
use ndarray::array;
use serde_json::json;

use crate::assert_close;

fn table(text: &str) -> Table {
    Reader::new().read_bytes(text).unwrap()
}

fn metric(result: &ScoringResult, name: &str) -> f64 {
    result.metrics.get(name).unwrap().value.unwrap()
}

#[test]
fn a_model_of_a_bare_array_takes_columns_by_position() {
    let saved =
        SavedModel::new(&LogisticModel::from_weights(0.0, [1.0, -1.0], ["=a", "b"]).unwrap());
    let result = saved.predict_table(&table("width,height\n3,3\n")).unwrap();
    let csv = result
        .write_csv(Vec::new(), &[("id".into(), vec!["@x".into()])])
        .unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap(),
        "id,prediction,probability_=a,probability_b\n'@x,b,0.5,0.5\n"
    );
    assert!(matches!(result.predicted, Predicted::Classes(_)));
}

#[test]
fn a_gap_that_the_model_cannot_fill_is_named_by_its_line() {
    let data = Dataset::regression(array![[1.0], [2.0]], array![1.0, 2.0])
        .unwrap()
        .with_names(["area"])
        .unwrap();
    let saved = SavedModel::new(&LinearRegression::new().fit(&data).unwrap());
    let message = saved
        .predict_table(&table("town,area\nVic,3\nReus,\nOlot,4\n"))
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("line 3 has no value in column `area`"),
        "{message}"
    );
}

#[test]
fn the_usual_threshold_depends_on_the_scores_range() {
    let rows = table("y,chance,margin\n1,0.5,0\n0,0.4,0.4\n1,0.2,-3\n0,0.1,-1\n");
    let chances = Scoring::new("y").scores(["chance"]).run(&rows).unwrap();
    assert_eq!(
        (chances.threshold, metric(&chances, "precision")),
        (Some(0.5), 1.0)
    );
    assert_close(
        metric(&chances, "brier"),
        (0.25 + 0.16 + 0.64 + 0.01) / 4.0,
        1e-12,
    );

    let margins = Scoring::new("y").scores(["margin"]).run(&rows).unwrap();
    assert_eq!(
        (
            margins.threshold,
            metric(&margins, "precision"),
            margins.metrics.get("brier")
        ),
        (Some(0.0), 0.5, None)
    );
}

#[test]
fn a_score_belongs_to_the_positive_class_even_if_it_sorts_first() {
    let result = Scoring::new("y")
        .scores(["s"])
        .run(&table("y,s\nill,0.5\nwell,0.2\nwell,0.1\n"))
        .unwrap();
    assert_eq!(result.positive.as_deref(), Some("ill"));
    assert_eq!(
        (metric(&result, "roc_auc"), metric(&result, "accuracy")),
        (1.0, 1.0)
    );
}

#[test]
fn predictions_may_spell_a_class_another_way() {
    for text in [
        "y,p\nyes,YES\nno,No\nno,YES\nno,No\n",
        "y,p\n+1,1.0\n-1,-1.0\n-1,1.0\n-1,-1.0\n",
    ] {
        let result = Scoring::new("y").prediction("p").run(&table(text)).unwrap();
        assert_eq!(
            (
                result.task,
                metric(&result, "accuracy"),
                metric(&result, "precision")
            ),
            (Task::Binary, 0.75, 0.5)
        );
    }
}

#[test]
fn predictions_that_are_not_classes_are_refused_by_line() {
    for (text, words) in [
        ("y,p\n1,1\n0,0.3\n", "line 3 has `0.3`"),
        ("y,p\nyes,1\nno,0\n", "line 2 has `1`"),
    ] {
        let message = Scoring::new("y")
            .prediction("p")
            .run(&table(text))
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_truth_of_one_class_leaves_ranking_undefined() {
    let result = Scoring::new("y")
        .scores(["s"])
        .run(&table("y,s\n0,0.1\n0,0.7\n"))
        .unwrap();
    assert_eq!(
        (result.positive.as_deref(), metric(&result, "specificity")),
        (Some("1"), 0.5)
    );
    assert!(
        result
            .findings
            .iter()
            .any(|finding| finding.code == FindingCode::UndefinedMetric)
    );
}

#[test]
fn each_class_may_have_a_column_of_probabilities_in_any_order() {
    let rows = table(
        "y,p_cat,p_bobcat,p_dog\ncat,0.5,0.25,0.25\nbobcat,0.25,0.5,0.25\ndog,0.5,0.25,0.25\n",
    );
    let result = Scoring::new("y")
        .scores(["p_dog", "p_cat", "p_bobcat"])
        .run(&rows)
        .unwrap();
    assert_close(metric(&result, "accuracy"), 2.0 / 3.0, 1e-12);
    assert_close(metric(&result, "log_loss"), 16f64.ln() / 3.0, 1e-12);
    assert!(Scoring::new("y").scores(["p_dog"]).run(&rows).is_err());
}

#[test]
fn weights_count_as_repeats_and_incomplete_rows_are_reported() {
    let result = Scoring::new("y")
        .prediction("p")
        .weights("w")
        .run(&table("y,p,w\n1,2,3\n2,,1\n3,8,1\n4,4,4\n"))
        .unwrap();
    assert_eq!(
        (result.task, result.rows, metric(&result, "mae")),
        (Task::Regression, 3, 1.0)
    );
    assert_eq!(result.findings[0].code, FindingCode::SkippedRows);
}

#[test]
fn a_record_is_read_like_a_row_and_strict_mode_refuses_a_new_level() {
    let training = table("area,town,y\n1,Vic,3\n2,Reus,15\n3,Vic,7\n2,Vic,5\n");
    let data = training.into_regression(&aula_data::ColumnChoice::new().target("y"));
    let fitting = aula_workflow::Fitting::new(LinearRegression::new());
    let saved = fitting.run(&data.unwrap().data).unwrap().model;
    let predict = |record: serde_json::Value, is_strict: bool| {
        let options = aula_workflow::PredictionOptions::default().strict(is_strict);
        match saved
            .predict_record(&record, &options)
            .map(|result| result.predicted)
        {
            Ok(Predicted::Quantities(values)) => Ok(values[0]),
            other => Err(other.unwrap_err().to_string()),
        }
    };
    // The rows lie on 1 + 2 × area, with 10 more in Reus. The mean area is 2, and a quarter of the rows are in Reus.
    let home = json!({"town": "Reus", "area": 1.125, "tags": ["a\t\"b\""]});
    assert_close(predict(home, true).unwrap(), 13.25, 1e-12);
    assert_close(
        predict(json!({"area": null, "town": null}), true).unwrap(),
        5.0,
        1e-12,
    );
    let elsewhere = json!({"area": 2, "town": "Olot"});
    assert_close(predict(elsewhere.clone(), false).unwrap(), 7.5, 1e-12);
    assert!(predict(elsewhere, true).unwrap_err().contains("`Olot`"));
    assert!(
        predict(json!({"area": 2}), false)
            .unwrap_err()
            .contains("`town`")
    );
    assert!(
        predict(json!([2, "Vic"]), false)
            .unwrap_err()
            .contains("named fields")
    );
}
