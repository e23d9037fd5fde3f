use serde_json::{Value, json};

use crate::{Folder, assert_close, finds};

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

/// Scores a table whose five rows are those of `RISKS`, under other names and with other scores.
fn score(header: [&str; 2], [yes, no]: [&str; 2], scores: [&str; 5], options: &str) -> Value {
    let [truth, column] = header;
    let rows = [yes, no, yes, no, no].into_iter().zip(scores);
    let rows: String = rows
        .map(|(class, score)| format!("{class},{score}\n"))
        .collect();
    Folder::with(&format!("{truth},{column}\n{rows}")).json(&format!(
        "score data.csv --truth {truth} '--score={column}' {options}"
    ))
}

const OF_YES: [&str; 5] = ["0.9", "0.6", "0.3", "0.2", "0.1"];
const OF_NO: [&str; 5] = ["0.1", "0.4", "0.7", "0.8", "0.9"];

#[track_caller]
fn assert_is_risks(result: &Value, case: &str) {
    // Five of the six pairs are in order, and the squared errors are 0.01, 0.36, 0.49, 0.04 and 0.01.
    for (metric, expected) in [("roc_auc", 5.0 / 6.0), ("brier", 0.182), ("recall", 0.5)] {
        let found = result["metrics"][metric]["value"].as_f64();
        assert!(
            found.is_some_and(|found| (found - expected).abs() < 1e-12),
            "{case}: {metric} is {found:?}"
        );
    }
}

#[test]
fn a_column_named_for_the_other_class_is_turned_round() {
    let cases: [(_, &[&str]); 8] = [
        (
            ["yes", "no"],
            &[
                ".pred_no",
                "P(no)",
                "probNo",
                "no",
                "No_prob",
                "pno",
                "prob_not_ill",
                "xgb_no",
                "p_0",
            ],
        ),
        (
            ["1", "0"],
            &[
                "p0",
                "proba_0.0",
                "P(y=0)",
                "prob-0",
                "prob_class_0",
                "prob_negative",
                "p_non_ill",
                "X0",
            ],
        ),
        (["1", "-1"], &["p-1", "probability_-1"]),
        (
            ["bad", "good"],
            &["probability_good", "Good score", "probgood", "p_not_bad"],
        ),
        (["spam", "not spam"], &["prob_not_spam", "probNotSpam"]),
        (["+ve", "-ve"], &["probability_-ve"]),
        ([">50K", "<=50K"], &["prob_<=50K"]),
        (["10%", "0%"], &["probability_0%"]),
    ];
    for (classes, columns) in cases {
        for column in columns {
            let result = score(["ill", column], classes, OF_NO, "");
            assert_is_risks(&result, column);
            assert!(finds(&result, "assumption"), "{column}");
        }
    }
}

#[test]
fn a_name_that_only_looks_like_a_class_changes_nothing() {
    let cases: [(_, _, &[&str]); 5] = [
        (
            "ill",
            ["yes", "no"],
            &["casino", "score_no_age", "probability_yes", "p_yes_or_no"],
        ),
        ("no_show", ["yes", "no"], &["prob_no_show", "no_show_risk"]),
        (
            "ill",
            ["1", "0"],
            &["model_0", "score_0_to_1", "0", "prob_10", "p1"],
        ),
        ("ill", ["e", "p"], &["p", "p_hat"]),
        ("ill", ["blue", "red"], &["pred"]),
    ];
    for (truth, classes, columns) in cases {
        for column in columns {
            assert_is_risks(&score([truth, column], classes, OF_YES, ""), column);
        }
    }
}

#[test]
fn scores_that_run_backwards_are_reported_and_their_class_can_be_named() {
    let credit =
        |column, scores, options| score(["loan", column], ["bad", "good"], scores, options);
    let backwards = credit("rating", OF_NO, "");
    assert_close(&backwards["metrics"]["roc_auc"]["value"], 1.0 / 6.0);
    assert!(
        backwards["findings"]
            .to_string()
            .contains("higher values go with `good`")
    );
    assert_is_risks(&credit("rating", OF_NO, "--score-class good"), "named");
    assert_is_risks(
        &credit("good_model", OF_YES, "--score-class bad"),
        "overruled",
    );
    // The last row's 1 − 0.9 reaches the threshold.
    let lowest = credit("p_good", OF_NO, "--threshold 0.1");
    assert_close(&lowest["metrics"]["specificity"]["value"], 0.0);
}

#[test]
fn per_cents_are_probabilities_with_or_without_their_sign() {
    let signed = ["90%", "60%", "30%", "20%", "10%"];
    let bare = ["90", "60", "30", "20", "10"];
    let run = |column, scores, options| score(["ill", column], ["yes", "no"], scores, options);
    for scores in [signed, bare] {
        assert_is_risks(&run("score", scores, ""), scores[0]);
        assert_is_risks(&run("score", scores, "--percent"), scores[0]);
        assert_close(
            &run("score", scores, "--threshold 30")["metrics"]["recall"]["value"],
            1.0,
        );
    }
    assert_is_risks(&run("pct_no", ["10", "40", "70", "80", "90"], ""), "of no");
    assert_eq!(
        run("score", bare, "--percent=false")["metrics"]["brier"]["value"],
        Value::Null
    );

    let small = ["9", "6", "3", "2", "1"];
    assert_close(&run("probability", small, "")["threshold"], 50.0);
    let rating = run("stars", small, "");
    assert_eq!(rating["metrics"]["brier"]["value"], Value::Null);
    assert!(
        rating["findings"]
            .to_string()
            .contains("one side of the usual threshold")
    );
}

#[test]
fn a_column_for_each_class_may_hold_per_cents_under_any_spelling() {
    let folder =
        Folder::with("kind,P(2),P(0),P(1)\n0,10,70,20\n1,30,10,60\n2,50,25,25\n2,20,20,60\n");
    let result = folder.json("score data.csv --truth kind --score 'P(2),P(0),P(1)'");
    assert_close(
        &result["metrics"]["log_loss"]["value"],
        -(0.7f64 * 0.6 * 0.5 * 0.2).ln() / 4.0,
    );
}

#[test]
fn classes_may_look_like_numbers_or_formulas() {
    for (truth, predicted) in [
        (["10%", "20%"], ["10%", "20%"]),
        (["10%", "20%"], ["0.1", "0.2"]),
        (["10%", "0"], ["10%", "0"]),
        (["10%", "full"], ["10%", "full"]),
        (["$1.50", "$2.50"], ["$1.50", "$2.50"]),
        (["+ve", "-ve"], ["'+ve", "'-ve"]),
        (["'+ve", "'-ve"], ["+ve", "-ve"]),
    ] {
        let row =
            |(actual, guess): (usize, usize)| format!("{},{}\n", truth[actual], predicted[guess]);
        let rows = [(0, 0), (0, 0), (1, 1), (1, 0)].map(row).concat();
        let result = Folder::with(&format!("y,guess\n{rows}"))
            .json("score data.csv --truth y --prediction guess");
        assert_close(&result["metrics"]["accuracy"]["value"], 0.75);
    }
    let result = score(["test", "p"], ["-ve", "+ve"], OF_YES, "--positive -ve");
    assert_is_risks(&result, "-ve");
}

#[test]
fn times_widen_the_intervals_of_errors_that_come_in_runs() {
    let row = |day: usize| format!("{day},{},{}\n", day % 7, day % 7 + (day / 10 * 7) % 5);
    let folder = Folder::with(&format!(
        "day,y,guess\n{}",
        (0..100).map(row).collect::<String>()
    ));
    let highest = |options| {
        let result = folder.json(&format!(
            "score data.csv --truth y --prediction guess {options}"
        ));
        result["metrics"]["mae"]["high"].as_f64().unwrap()
    };
    // The mean error is 2.
    assert!(highest("--time day") - 2.0 > 2.0 * (highest("") - 2.0));
}

#[test]
fn weights_that_add_up_to_a_population_are_reported() {
    let folder = Folder::with("y,guess,repeats,people\n1,2,1,5300.5\n2,2,3,1200\n4,3,2,870\n");
    let run = |weights| {
        folder.json(&format!(
            "score data.csv --truth y --prediction guess --weights {weights}"
        ))
    };
    assert!(finds(&run("people"), "large_weights"));
    assert!(!finds(&run("repeats"), "large_weights"));
}

#[test]
fn a_deviance_is_given_when_it_is_asked_for() {
    let folder = Folder::with("claims,expected,linear\n0,0.5,-1\n1,1,1\n2,1,2\n");
    let run = |options| {
        folder.json(&format!(
            "score data.csv --truth claims --prediction {options}"
        ))
    };
    assert_eq!(run("expected")["metrics"].get("poisson_deviance"), None);
    // The rows cost 1, 0 and 2(2 ln 2 − 1).
    let asked = run("expected --metric poisson_deviance");
    assert_close(
        &asked["metrics"]["poisson_deviance"]["value"],
        (4.0 * 2f64.ln() - 1.0) / 3.0,
    );
    assert!(finds(
        &run("linear --metric poisson_deviance"),
        "undefined_metric"
    ));
}
