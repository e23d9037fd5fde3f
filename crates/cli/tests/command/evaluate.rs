use serde_json::json;

use crate::{Folder, assert_close, finds, homes};

const PRICE: &str = "evaluate data.csv --target price --features area,town --model linear";
const GARAGE: &str = "evaluate data.csv --target garage --features area --model logistic";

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
        assert!(
            summary.starts_with("You can use") || summary.starts_with("Do not"),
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
    folder.fails(&format!("{PRICE} --top 10%"), 1, &["--top", "`price`"]);
    folder.fails(&format!("{GARAGE} --log-target"), 1, &["--log-target"]);
    folder.fails(&format!("{GARAGE} --top 0"), 2, &["--top", "10%"]);
    folder.fails(&format!("{GARAGE} --by twon"), 1, &["twon"]);
    folder.fails(
        &format!("{GARAGE} --threshold 0.5 --min-recall 0.9"),
        2,
        &["--threshold"],
    );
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

/// Enough homes to judge a model by, and with enough noise that no column seems to give the price away.
fn many_homes() -> String {
    let row = |home: usize| {
        let area = 40 + (home * 37) % 211;
        let price = 20 + 2 * area + 30 * (home % 2) + (home * 71) % 131;
        format!("{area},{},{price}\n", ["Girona", "Reus"][home % 2])
    };
    format!("area,town,price\n{}", (0..200).map(row).collect::<String>())
}

#[test]
fn the_next_step_is_a_command_that_runs() {
    let folder = Folder::with(&many_homes());
    let result = folder.json(PRICE);
    assert_eq!(result["answer"]["recommendation"], "usable");
    assert_eq!(result["nested"]["rows"], 200);
    assert_eq!(result["refit"], false);

    let summary = folder.text("evaluate --target price --model linear -- data.csv");
    let next = "evaluate --target price --model linear --refit --save model.json -- data.csv";
    assert!(summary.contains(&format!("  aula {next}\n")), "{summary}");
    assert!(
        folder
            .read("report.html")
            .contains("model.json -- data.csv")
    );
    assert!(!folder.text(next).contains("--refit"));
    assert_eq!(folder.json("predict model.json data.csv")["rows"], 200);
}

#[test]
fn a_refit_changes_the_model_and_not_its_scores() {
    let folder = Folder::with(&homes());
    let tested = folder.json(&format!("{PRICE} --effort quick --save tested.json"));
    let refitted = folder.json(&format!(
        "{PRICE} --effort quick --save refitted.json --refit"
    ));
    assert_eq!(refitted["refit"], true);
    assert_eq!(refitted["effort"], "quick");
    assert_eq!(tested["test"], refitted["test"]);
    assert_ne!(
        folder.json("predict tested.json data.csv")["prediction"],
        folder.json("predict refitted.json data.csv")["prediction"]
    );
}

#[test]
fn a_test_file_is_scored_as_predict_and_score_would() {
    let folder = Folder::with(&homes());
    folder.write(
        "test.csv",
        "price,town,area\n260,Reus,100\n110,Girona,50\n190,Girona,80\n",
    );
    let result = folder.json(&format!(
        "{PRICE} --test test.csv --log-target --save m.json"
    ));
    assert_eq!(result["training_rows"], 40);
    assert_eq!(result["test_rows"], 3);
    folder.text("predict m.json test.csv --keep price --out predicted.csv");
    let scored =
        folder.json("score predicted.csv --truth price --prediction prediction --quantity");
    let mape = scored["metrics"]["mape"]["value"].as_f64().unwrap();
    assert_close(&result["test"]["mape"]["value"], mape);

    folder.fails(&format!("{PRICE} --test ./data.csv"), 2, &["--test"]);
    folder.fails(
        &format!("{PRICE} --test test.csv --save test.csv"),
        2,
        &["overwrite"],
    );
}

#[test]
fn the_top_rows_costs_and_levels_are_of_the_test_rows() {
    let folder = Folder::with(&homes());
    let result = folder.json(&format!(
        "{GARAGE} --top 50% --by town --cost-fn 3 --threshold 0"
    ));
    assert_eq!(result["top"]["rows"], 4);
    let rows_in = |town: &str| result["by"][town]["rows"].as_u64().unwrap_or(0);
    assert_eq!(rows_in("Girona") + rows_in("Reus"), 8);
    // A threshold of 0 calls every row positive, whatever the costs would choose.
    assert_eq!(result["threshold"], 0.0);
    assert!(result["costs"]["model"]["value"].is_number());
    assert_eq!(
        result["costs"]["model"],
        result["costs"]["calling_everyone"]
    );
}
