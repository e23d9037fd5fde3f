use aula::data::{ColumnChoice, Reader};
use aula::prelude::*;
use aula::workflow::{Calibrated, Savable};
use serde_json::json;

use crate::{Folder, assert_close, finds, homes};

#[test]
fn every_model_predicts_its_training_rows_as_fit_scored_them() {
    let folder = Folder::with(&homes());
    let either = [
        "knn",
        "tree --max-depth 2",
        "forest --trees 5",
        "extra-trees --trees 5",
        "boosting --trees 5 --leaves 4 --learning-rate 0.5",
        "mlp --hidden 4 --max-iterations 20",
    ];
    let quantities = [
        "linear",
        "linear --log-target",
        "poisson",
        "gamma --alpha 0.1",
        "svm",
        "rbf-svm --scale-target",
    ]
    .iter()
    .chain(&either)
    .map(|model| ("price", model, "rmse"));
    let classifiers = || {
        ["logistic --c 1", "svm", "rbf-svm", "naive-bayes"]
            .iter()
            .chain(&either)
    };
    let classes = ["garage", "size"]
        .into_iter()
        .flat_map(|target| classifiers().map(move |model| (target, model, "kappa")));
    for (target, model, metric) in quantities.chain(classes) {
        let fitted = folder.json(&format!(
            "fit data.csv --target {target} --features area,town --model {model} --save m.json"
        ));
        assert_eq!(
            folder.text(&format!(
                "predict m.json data.csv --keep {target} --out p.csv"
            )),
            ""
        );
        let scored = folder.json(&format!(
            "score p.csv --truth {target} --prediction prediction"
        ));
        assert_close(
            &scored["metrics"][metric]["value"],
            fitted["training"][metric]["value"].as_f64().unwrap(),
        );
    }
}

fn with_tree() -> Folder {
    let folder = Folder::with("rank,area,sold\n1,50,=no\n1,60,=no\n2,50,yes\n2,60,yes\n");
    folder.text("fit data.csv --target sold --categorical rank --model tree --save m.json");
    folder
}

#[test]
fn columns_match_by_name_and_text_stays_text() {
    let folder = with_tree();
    folder.write(
        "new.csv",
        "AREA,id,note,rank\n55,007,@SUM(A1),2\n55,008,,1\n",
    );
    let expected = "id,note,prediction,probability_=no,probability_yes\n007,'@SUM(A1),yes,0,1\n008,,'=no,1,0\n";
    assert_eq!(
        folder.text("predict m.json new.csv --keep id,note"),
        expected
    );
    assert_eq!(
        folder.json("predict m.json new.csv")["prediction"],
        json!(["yes", "=no"])
    );
}

#[test]
fn new_categories_and_gaps_are_reported_beside_the_csv() {
    let folder = with_tree();
    folder.write("new.csv", "rank,area\n3,50\n1,\n");
    let result = folder.json("predict m.json new.csv");
    assert!(
        result["rows"] == 2
            && finds(&result, "unseen_category")
            && finds(&result, "missing_values")
    );
    let output = folder.run("predict m.json new.csv");
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 3);
    assert!(String::from_utf8(output.stderr).unwrap().contains("`rank`"));
}

#[test]
fn the_threshold_is_saved_and_can_be_overridden() {
    let folder = Folder::with(&homes());
    folder.text(
        "fit data.csv --target garage --features area --model logistic --threshold 0 --save m.json",
    );
    let count_yes = |options: &str| {
        folder
            .text(&format!("predict m.json data.csv {options}"))
            .matches("\nyes")
            .count()
    };
    assert_eq!((count_yes(""), count_yes("--threshold 1")), (40, 0));
    folder.fails(
        "predict m.json data.csv --threshold 50",
        1,
        &["--threshold", "0 to 1"],
    );
}

#[test]
fn a_pipeline_tuned_in_rust_predicts_the_same_at_the_command() {
    let folder = Folder::with(&homes());
    let choice = ColumnChoice::new()
        .target("garage")
        .features(["town", "area"]);
    let data = Reader::new()
        .read_bytes(homes())
        .unwrap()
        .into_classification(&choice)
        .unwrap()
        .data;
    let pipeline = |c| {
        Pipeline::new(
            (OneHot::new(), StandardScaler::new()),
            Calibrated::sigmoid(LinearSvm::new().c(c)),
        )
    };
    let search = GridSearch::new([0.1, 10.0], pipeline, Metric::roc_auc("yes"));
    let model = TunedThreshold::new(search, "yes", ThresholdRule::min_recall(0.95))
        .fit(&data)
        .unwrap();
    model.save(folder.0.path().join("m.json")).unwrap();

    let result = folder.json("predict m.json data.csv");
    assert_eq!(
        result["prediction"],
        json!(model.predict(&data).unwrap().iter().collect::<Vec<_>>())
    );
    assert_eq!(
        result["probability"]["yes"],
        json!(model.probability_of(&data, "yes").unwrap().to_vec())
    );
}

#[test]
fn a_bad_model_or_an_absent_column_is_refused() {
    let folder = with_tree();
    folder.write("cut.json", &folder.read("m.json")[..300]);
    folder.write("new.csv", "rank,are\n1,50\n");
    folder.fails("predict cut.json data.csv", 1, &["cut.json", "damaged"]);
    folder.fails(
        "predict data.csv m.json",
        1,
        &["data.csv", "not a model file"],
    );
    folder.fails("predict m.json new.csv", 1, &["`area`", "`are`"]);
}

#[test]
fn a_long_file_is_predicted_in_blocks_with_one_header_and_each_finding_once() {
    let folder = Folder::with("g,y\na,1\nb,3\na,1\nb,3\n");
    folder.text("fit data.csv --target y --quantity --model tree --save model.json");
    let rows = format!("g\nz\n{}z\nb\n", "a\n".repeat(140_000));
    folder.write("long.csv", &rows);
    let output = folder.run("predict model.json long.csv");
    let lines: Vec<&str> = str::from_utf8(&output.stdout).unwrap().lines().collect();
    assert_eq!(
        (lines.len(), lines[0], lines[140_003]),
        (140_004, "prediction", "3")
    );
    let told = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (told.matches("`z`").count(), told.matches("further").count()),
        (1, 1)
    );

    let strict = folder.run("predict model.json long.csv --strict");
    let told = String::from_utf8(strict.stderr).unwrap();
    assert!(
        strict.stdout.is_empty() && told.contains("`z`") && told.contains("--strict"),
        "{told}"
    );
}

#[test]
fn parquet_goes_in_and_comes_out() {
    let folder = Folder::with("");
    let homes = include_bytes!("homes.parquet");
    std::fs::write(folder.0.path().join("homes"), homes).unwrap();
    let parsed =
        |line: &str| serde_json::from_str::<serde_json::Value>(&folder.text(line)).unwrap();
    let table = parsed("inspect homes --json");
    let columns = table["columns"].as_array().unwrap();
    let kinds: Vec<&str> = columns
        .iter()
        .map(|column| column["kind"].as_str().unwrap())
        .collect();
    assert_eq!(
        kinds,
        ["category", "number", "number", "date", "date", "date"]
    );
    assert_eq!(columns[0]["levels"][1], "Vic, \"old\"");
    assert_eq!(columns[1]["mean"], (1.234 - 80.0) / 2.0);

    folder.text("fit homes --target rooms --features seen --model tree --save model.json");
    folder.text("predict model.json homes --keep town --out new.parquet");
    let written = parsed("inspect new.parquet --json");
    assert_eq!(written["layout"]["format"], "parquet");
    assert_eq!(written["columns"][0]["levels"], columns[0]["levels"]);
    assert_eq!(written["columns"][1]["mean"], 3.0);

    std::fs::write(folder.0.path().join("short"), &homes[..200]).unwrap();
    assert_eq!(folder.run("inspect short").status.code(), Some(1));
    folder.fails("inspect homes --sheet 2", 1, &["not a workbook", "--sheet"]);
}
