use serde_json::json;

use crate::{Folder, finds, homes};

#[test]
fn a_study_writes_its_report_and_a_model_that_predicts() {
    let folder = Folder::with(&homes());
    let result = folder
        .json("evaluate data.csv --target price --drop size,garage --model linear --out 'my study' --save m.json");
    assert_eq!(
        (&result["task"], &result["chosen"], &result["rows"]),
        (&json!("regression"), &json!("linear"), &json!(40))
    );
    assert_eq!(
        (
            &result["candidates"][0]["name"],
            &result["candidates"][1]["name"]
        ),
        (&json!("baseline"), &json!("linear"))
    );
    assert!(
        result["test"]["rmse"]["high"].as_f64().unwrap()
            < result["baseline"]["rmse"]["value"].as_f64().unwrap()
    );
    assert!(finds(&result, "id_column"));
    assert!(
        folder
            .read("my study/report.html")
            .contains("aula evaluate data.csv --target price")
    );

    folder.write("new.csv", "area,town\n100,Reus\n");
    assert!(
        (folder.json("predict m.json new.csv")["prediction"][0]
            .as_f64()
            .unwrap()
            - 250.0)
            .abs()
            < 6.0
    );
}

#[test]
fn the_summary_fits_one_screen() {
    let folder = Folder::with(&homes());
    for target in ["price", "garage", "size"] {
        let summary = folder.text(&format!("evaluate data.csv --target {target}"));
        assert!(
            summary.lines().count() <= 40
                && summary.lines().all(|line| line.chars().count() <= 100),
            "{summary}"
        );
        assert!(summary.contains("<- chosen") && summary.contains("report.html"));
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let folder = Folder::with(&homes());
    let with_threads = |count: usize| {
        folder.json(&format!(
            "evaluate data.csv --target garage --threads {count}"
        ))
    };
    assert_eq!(with_threads(1), with_threads(3));
}

#[test]
fn a_dearer_miss_lowers_the_threshold() {
    let folder = Folder::with(&homes());
    let threshold = |costs: &str| {
        let result = folder.json(&format!(
            "evaluate data.csv --target garage --features area --model logistic {costs}"
        ));
        result["threshold"].as_f64().unwrap()
    };
    assert!(threshold("--cost-fn 100") < threshold("--cost-fp 100"));
}

#[test]
fn options_that_do_not_suit_the_target_are_refused() {
    let folder = Folder::with(&homes());
    folder.fails(
        "evaluate data.csv --target price --min-recall 0.9",
        1,
        &["--min-recall", "`price`"],
    );
    folder.fails(
        "evaluate data.csv --target size --cost-fn 5",
        1,
        &["--cost-fn", "`size`"],
    );
    folder.fails("evaluate data.csv --target price --metric f1", 1, &["f1"]);
    folder.fails(
        "evaluate data.csv --target garage --min-recall 90",
        2,
        &["--min-recall", "0.9"],
    );
    folder.fails(
        "evaluate data.csv --target garage --min-recall 0.9 --cost-fp 2",
        2,
        &["--cost-fp"],
    );
    folder.fails(
        "evaluate data.csv --target garage --metric aucc",
        2,
        &["--metric", "roc_auc"],
    );
}
