//! From a score to a decision: the top rows, groups, comparisons, intervals, reasons and drift.

use serde_json::{Value, json};

use crate::{Folder, assert_close, finds, homes};

const RISKS: &str =
    "ill,risk,p_no,ward\nyes,0.9,0.9,a\nno,0.6,0.2,a\nyes,0.3,0.1,\nno,0.2,0.8,b\nno,0.1,0.7,b\n";

#[test]
fn score_gives_the_top_rows_the_costs_and_each_level() {
    let folder = Folder::with(RISKS);
    let line = "score data.csv --truth ill --score risk --top 40% --cost-fn 10 --by ward";
    let result = folder.json(line);
    assert_eq!(result["top"]["rows"], json!(2));
    assert_close(&result["top"]["lift"]["value"], 0.5 / 0.4);
    // One false alarm and one miss in five rows.
    assert_close(&result["costs"]["model"]["value"], 2_200.0);
    assert_eq!(result["by"]["(blank)"]["rows"], json!(1));
    assert_close(&result["by"]["a"]["metrics"]["accuracy"]["value"], 0.5);
    let text = folder.text(line);
    assert!(
        ["highest scores", "doing nothing", "(blank)"]
            .iter()
            .all(|words| text.contains(words))
    );

    folder.fails(
        "score data.csv --truth ill --score risk --top 0.1",
        2,
        &["10%"],
    );
    folder.fails(
        "score data.csv --truth risk --prediction p_no --cost-fn 2",
        1,
        &["two classes"],
    );
}

#[test]
fn a_number_with_many_values_is_broken_down_by_quartile() {
    let rows: String = (0..40)
        .map(|age| format!("{age},0,{}\n", age / 30))
        .collect();
    let result = Folder::with(&format!("age,y,guess\n{rows}"))
        .json("score data.csv --truth y --prediction guess --quantity --by age");
    assert_close(
        &result["by"]["Q4: 30 to 39"]["metrics"]["mae"]["value"],
        1.0,
    );
    assert!(finds(&result, "weak_group"));
}

#[test]
fn two_columns_are_two_models() {
    let folder = Folder::with(RISKS);
    // The second column is turned round, and then has three of the six pairs in order.
    for columns in ["risk,p_no", "risk --score p_no", "risk --against p_no"] {
        let result = folder.json(&format!("score data.csv --truth ill --score {columns}"));
        assert_close(
            &result["comparison"]["difference"]["value"],
            5.0 / 6.0 - 0.5,
        );
    }
    folder.write(
        "prices.csv",
        "y,new,old,\"a,b\"\n1,2,3,1\n2,2,5,2\n4,3,8,4\n",
    );
    let line = "score prices.csv --truth y --prediction";
    let result = folder.json(&format!("{line} new,old"));
    assert_close(
        &result["comparison"]["differences"]["mae"]["value"],
        2.0 / 3.0 - 3.0,
    );
    assert!(
        folder
            .text(&format!("{line} new --prediction old"))
            .contains("By RMSE")
    );
    assert_eq!(folder.json(&format!("{line} a,b")).get("comparison"), None);
    folder.fails(&format!("{line} new,old,y"), 2, &["two columns"]);
}

fn with_model() -> Folder {
    let folder = Folder::with(&homes());
    folder.text("fit data.csv --target price --features area,town --model linear --save m.json");
    folder
}

#[test]
fn predict_gives_intervals_and_reasons() {
    let folder = with_model();
    let line = "predict m.json data.csv --interval 0.9 --reasons 1";
    let result = folder.json(line);
    let first = |key: &str| result[key][0].as_f64().unwrap();
    // The prices are within 6 of the line.
    assert!((3.0..9.0).contains(&(first("prediction") - first("low"))));
    assert!((3.0..9.0).contains(&(first("high") - first("prediction"))));
    let reason = &result["reasons"][0][0];
    assert_eq!(
        (&reason["column"], &reason["value"]),
        (&json!("area"), &json!(40.0))
    );
    let others = first("reasons_base") + first("reasons_rest");
    assert_close(&reason["contribution"], first("prediction") - others);

    let csv = folder.text(line);
    let header = "prediction,low,high,base_prediction,reason_1,reason_1_value,reason_1_contribution,other_contributions";
    assert_eq!(csv.lines().next(), Some(header));
    assert!(csv.lines().all(|line| line.split(',').count() == 8));
    folder.fails("predict m.json data.csv --interval 90", 2, &["0.9"]);
}

#[test]
fn check_fails_on_drift_only_when_asked_to() {
    let folder = with_model();
    let same = folder.json("check m.json data.csv --fail-on-drift");
    assert_eq!(same["drift"], json!(false));
    assert!(
        same["metrics"]["mae"]["value"].as_f64()
            < same["training_metrics"]["mae"]["value"].as_f64()
    );

    folder.write("moved.csv", &homes().replace("Reus", "Lleida"));
    let moved = folder.json("check m.json moved.csv");
    assert_eq!(moved["findings"][0]["columns"], json!(["town"]));
    let output = folder.run("check m.json moved.csv --fail-on-drift");
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).contains("there is drift in 1 of"));

    // The columns are as they were, and the prices are not.
    folder.write(
        "swapped.csv",
        &homes()
            .replace("Reus", "?")
            .replace("Girona", "Reus")
            .replace('?', "Girona"),
    );
    let swapped = folder.json("check m.json swapped.csv");
    assert_eq!(swapped["findings"][0]["columns"], json!(["price"]));
}

#[test]
fn a_model_without_a_summary_says_so_and_still_gives_reasons() {
    let folder = with_model();
    let mut file: Value = serde_json::from_str(&folder.read("m.json")).unwrap();
    file.as_object_mut().unwrap().remove("training").unwrap();
    folder.write("m.json", &file.to_string());
    folder.fails("check m.json data.csv", 1, &["no summary", "save it again"]);
    folder.fails(
        "predict m.json data.csv --interval 0.9",
        1,
        &["no held-out errors"],
    );
    assert_eq!(
        folder.json("predict m.json data.csv --reasons 2")["reasons"][0][0]["column"],
        "area"
    );
}
