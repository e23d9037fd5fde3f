use serde_json::{Value, json};

use crate::{Folder, assert_close, finds, homes};

/// The slope is 8/10. The residuals' squares sum to 3.6, on 3 degrees of freedom.
const FIVE_POINTS: &str = "x,y\n1,1\n2,3\n3,2\n4,5\n5,4\n";

#[test]
fn a_line_has_the_figures_worked_by_hand() {
    let folder = Folder::with(FIVE_POINTS);
    let result = folder.json("fit data.csv --target Y --model linear");
    assert_close(&result["intercept"], 0.6);
    assert_close(&result["coefficients"]["x"], 0.8);
    assert_close(&result["standard_errors"]["x"], (1.2f64 / 10.0).sqrt());
    assert_close(&result["training"]["r2"]["value"], 0.64);
    assert_eq!(
        (&result["target"], &result["converged"]),
        (&json!("y"), &json!(true))
    );
    assert!(result["seconds"]["read"].is_f64() && result["seconds"]["fit"].is_f64());

    let table = folder.text("fit data.csv --target y --model linear");
    let row: Vec<&str> = table
        .lines()
        .find(|line| line.starts_with("x "))
        .unwrap()
        .split_whitespace()
        .collect();
    assert_eq!(
        row,
        ["x", "0.800000", "0.3464", "-0.3024", "1.902", "0.1041"]
    );
}

#[test]
fn the_three_spellings_of_a_penalty_agree() {
    let folder = Folder::with(FIVE_POINTS);
    for penalty in ["--alpha 10", "--lambda 2", "--c 0.05"] {
        let result = folder.json(&format!(
            "fit data.csv --target y --model linear --no-scale {penalty}"
        ));
        assert_close(&result["coefficients"]["x"], 8.0 / (10.0 + 10.0));
        assert_eq!(result.get("p_values"), None);
    }
    // The variance of x is 2, so standardising doubles the penalty.
    assert_close(
        &folder.json("fit data.csv --target y --model linear --alpha 10")["coefficients"]["x"],
        8.0 / 30.0,
    );

    let folder = Folder::with(&homes());
    for model in ["logistic", "svm", "rbf-svm", "mlp --max-iterations 5"] {
        let saved = ["--alpha 10", "--lambda 0.25", "--c 0.05"].map(|penalty| {
            folder
                .text(&format!("fit data.csv --target garage --features area --model {model} {penalty} --save m.json"));
            folder.text("predict m.json data.csv")
        });
        assert!(saved[0] == saved[1] && saved[1] == saved[2], "{model}");
    }
}

#[test]
fn coefficients_favour_the_positive_class() {
    // The odds of being ill are 1 to 3 for non-smokers, and 2 to 1 for smokers.
    let folder = Folder::with(
        "smokes,state\nno,ill\nno,well\nno,well\nno,well\nyes,ill\nyes,ill\nyes,well\n",
    );
    let result = folder.json("fit data.csv --target state --model logistic");
    assert_eq!(result["positive"], "ill");
    assert_close(&result["odds_ratios"]["smokes=yes"], 6.0);
    assert_close(
        &result["standard_errors"]["smokes=yes"],
        (1.0f64 + 1.0 / 3.0 + 0.5 + 1.0).sqrt(),
    );
    assert_close(
        &folder.json("fit data.csv --target state --model logistic --positive well")["intercept"],
        3f64.ln(),
    );
}

#[test]
fn many_classes_are_keyed_by_class_first() {
    let result = Folder::with(&homes())
        .json("fit data.csv --target size --features area,town --model svm --degree 2");
    let keys = |map: &Value| map.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&result["intercept"]), ["large", "medium", "small"]);
    assert_eq!(
        keys(&result["coefficients"]["large"]),
        ["area", "town=Reus", "area^2", "area*town=Reus"]
    );
    assert!(result["support_vectors"].is_u64() && result["training"]["f1_macro"]["value"].is_f64());
}

#[test]
fn missing_cells_are_filled_or_dropped_and_always_reported() {
    let folder = Folder::with("x,y\n1,1\n,9\n3,3\n5,5\n7,\n");
    let (filled, dropped) = (
        folder.json("fit data.csv --target y --model linear"),
        folder.json("fit data.csv --target y --model linear --missing drop"),
    );
    assert_eq!((&filled["rows"], &dropped["rows"]), (&json!(4), &json!(3)));
    assert_close(&filled["intercept"], 1.5);
    assert_close(&dropped["intercept"], 0.0);
    assert!(finds(&filled, "missing_values") && finds(&filled, "skipped_rows"));
}

#[test]
fn a_name_with_a_comma_goes_in_quotes() {
    let folder = Folder::with("\"area, m2\",age,y\n1,5,2\n2,3,4\n4,4,8\n");
    let result = folder.json(r#"fit data.csv --target y --model linear --features '"area, m2"'"#);
    assert_close(&result["coefficients"]["area, m2"], 2.0);
}

#[test]
fn an_option_that_would_be_ignored_is_refused() {
    let folder = Folder::with(&homes());
    for (model, option) in [
        ("linear", "--gamma"),
        ("forest", "--c"),
        ("tree", "--trees"),
        ("linear", "--positive"),
        ("svm", "--hidden"),
    ] {
        folder.fails(
            &format!("fit data.csv --target garage --model {model} {option} 1"),
            2,
            &[option, model],
        );
    }
    folder.fails(
        "fit data.csv --target garage --model svm --c 1 --alpha 1",
        2,
        &["--c", "--alpha"],
    );
    folder.fails(
        "fit data.csv --target garage --model svm --c -1",
        2,
        &["--c", "above 0"],
    );
    folder.fails(
        "fit data.csv --target price --model tree --class-weight balanced",
        1,
        &["--class-weight", "`price`"],
    );
    folder.fails(
        "fit data.csv --target size --model tree --positive small",
        1,
        &["--positive", "3"],
    );
}

#[test]
fn a_model_that_does_not_suit_the_target_points_to_one_that_does() {
    let folder = Folder::with(&homes());
    folder.fails(
        "fit data.csv --target garage --model linear",
        1,
        &["`garage`", "--model logistic"],
    );
    folder.fails(
        "fit data.csv --target price --model logistic",
        1,
        &["`price`", "quantit"],
    );
    folder.fails(
        "fit data.csv --target prize --model linear",
        1,
        &["`prize`", "`price`"],
    );
}

#[test]
fn a_fit_that_stops_early_says_so() {
    let result = Folder::with(&homes())
        .json("fit data.csv --target garage --features area --model logistic --max-iterations 1");
    assert!(
        result["converged"] == false
            && finds(&result, "not_converged")
            && result["p_values"]["area"].is_null()
    );
}

#[test]
fn too_many_terms_are_refused_with_the_option_to_lower() {
    Folder::with(&homes()).fails(
        "fit data.csv --target price --model linear --degree 50",
        1,
        &["limit", "--degree"],
    );
}

#[test]
fn weights_that_stand_for_a_population_are_pointed_out() {
    let fit = |weight: &str| {
        let folder = Folder::with(&format!(
            "x,y,w\n1,1,{weight}\n2,3,2\n3,2,{weight}\n4,5,2\n"
        ));
        folder.json("fit data.csv --target y --quantity --model linear --weights w")
    };
    assert!(finds(&fit("4000"), "large_weights") && finds(&fit("6.5"), "large_weights"));
    assert!(!finds(&fit("6"), "large_weights") && !finds(&fit("0.5"), "large_weights"));
}

#[test]
fn an_odds_ratio_that_overflows_is_not_printed_as_inf() {
    let folder = Folder::with("x,y\n1e-6,a\n2e-6,a\n3e-6,b\n4e-6,a\n5e-6,b\n6e-6,b\n");
    let table = folder.text("fit data.csv --target y --model logistic --positive b");
    assert!(
        table.contains(">1e308") && !table.contains(" inf"),
        "{table}"
    );
}
