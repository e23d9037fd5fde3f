use serde_json::json;

use crate::{Folder, assert_close};

const RISKS: &str = "ill,risk\nyes,0.9\nno,0.6\nyes,0.3\nno,0.2\nno,0.1\n";

#[test]
fn scores_give_classes_at_the_threshold() {
    let folder = Folder::with(RISKS);
    let usual = folder.json("score data.csv --truth ill --score risk");
    assert_eq!(
        usual["confusion"],
        json!({ "classes": ["no", "yes"], "counts": [[2.0, 1.0], [1.0, 1.0]] })
    );
    assert_close(&usual["metrics"]["roc_auc"]["value"], 5.0 / 6.0);
    assert_close(
        &folder.json("score data.csv --truth ill --score risk --threshold 0.3")["metrics"]["recall"]
            ["value"],
        1.0,
    );
    assert!(
        folder
            .text("score data.csv --truth ill --score risk")
            .contains("The positive class is `yes`")
    );
}

#[test]
fn numbers_are_a_quantity_unless_named_as_categories() {
    let folder = Folder::with("grade,guess\n1,1\n2,4\n3,3\n3,3\n");
    assert_close(
        &folder.json("score data.csv --truth grade --prediction guess")["metrics"]["mse"]["value"],
        1.0,
    );
    let classes =
        folder.json("score data.csv --truth grade --prediction guess --categorical GRADE");
    assert_close(&classes["metrics"]["f1_micro"]["value"], 0.75);
    assert_eq!(
        classes["metrics"]["roc_auc"],
        json!({ "value": null, "low": null, "high": null })
    );
}

#[test]
fn options_that_leave_nothing_to_do_are_refused() {
    let folder = Folder::with(RISKS);
    folder.fails(
        "score data.csv --truth ill",
        2,
        &["--prediction", "--score"],
    );
    folder.fails(
        "score data.csv --truth ill --prediction ill --threshold 0.2",
        2,
        &["--threshold"],
    );
    folder.fails(
        "score data.csv --truth ill --prediction risk",
        1,
        &["line 2", "`0.9`", "`risk`", "--score"],
    );
    folder.fails(
        "score data.csv --truth risk --score risk",
        1,
        &["`risk`", "--categorical"],
    );
}
