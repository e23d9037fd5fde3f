//! `fit` for those who read coefficients, and the options of the models for counts, amounts and words.

use crate::{Folder, assert_close, finds, homes};

/// The normal distribution's 97.5% point.
const Z: f64 = 1.959963984540054;
/// 3 claims in 30 years of older drivers, and 4 in 10 years of young ones.
const CLAIMS: &str = "driver,years,claims\nold,10,2\nold,20,1\nyoung,4,0\nyoung,6,4\n";
const POISSON: &str = "fit data.csv --target claims --model poisson --exposure years";

#[test]
fn a_rate_ratio_has_the_figures_worked_by_hand() {
    let folder = Folder::with(CLAIMS);
    let result = folder.json(&format!("{POISSON} --features driver --save m.json"));
    let error = f64::sqrt(1.0 / 3.0 + 1.0 / 4.0);
    assert_close(&result["ratios"]["driver=young"], 4.0);
    assert_close(&result["standard_errors"]["driver=young"], error);
    let interval = &result["ratio_intervals"]["driver=young"];
    assert_close(&interval["high"], 4.0 * (Z * error).exp());
    assert_eq!(result["exposure"], "years");
    assert!(result["coefficients"].get("years").is_none());
    // The means are 1, 2, 1.6 and 2.4.
    let deviance = 2.0 * (2f64.ln() + 4.0 * f64::ln(4.0 / 2.4)) / 4.0;
    assert_close(&result["training"]["poisson_deviance"]["value"], deviance);
    assert!(folder.text(POISSON).contains("rate ratio"));

    // In each group the sandwich is the sum of squared errors over the squared total.
    let robust = folder.json(&format!("{POISSON} --robust"));
    let error = f64::sqrt(2.0 / 9.0 + 2.0 * 1.6 * 1.6 / 16.0);
    assert_close(&robust["standard_errors"]["driver=young"], error);

    folder.write("new.csv", "years,driver\n5,young\n");
    assert_close(&folder.json("predict m.json new.csv")["prediction"][0], 2.0);
    folder.write("new.csv", "driver\nyoung\n");
    folder.fails("predict m.json new.csv", 1, &["`years`"]);
}

#[test]
fn an_exposure_is_neither_scaled_nor_filled_in() {
    let folder = Folder::with(CLAIMS);
    // So strong a penalty leaves the overall rate, 7 claims in 40 years.
    let result = folder.json(&format!("{POISSON} --alpha 1e12"));
    assert_close(&result["ratios"]["intercept"], 7.0 / 40.0);
    for (row, words) in [
        ("old,,1", "`years`"),
        ("old,0,1", "`years`"),
        ("old,3,-1", "negative"),
    ] {
        folder.write("data.csv", &format!("{CLAIMS}{row}\n"));
        folder.fails(POISSON, 1, &[words]);
    }
}

#[test]
fn counts_that_vary_too_much_point_to_robust_errors() {
    let folder = Folder::with("x,y\n1,0\n2,40\n3,1\n4,55\n5,0\n6,38\n");
    let line = "fit data.csv --target y --model poisson";
    assert!(folder.text(line).contains("--robust"));
    assert!(!finds(
        &folder.json(&format!("{line} --robust")),
        "narrow_interval"
    ));
    folder.write("data.csv", "x,y\n1,3\n2,5\n3,2\n4,6\n5,4\n6,7\n");
    assert!(!finds(&folder.json(line), "narrow_interval"));
}

#[test]
fn a_reference_level_and_an_interaction_give_each_groups_line() {
    // The lines are 1 + 2x for `<=9`, and 4 + 5x for `=big`.
    let folder =
        Folder::with("x,size,y\n0,<=9,1\n1,<=9,3\n3,<=9,7\n0,=big,4\n1,=big,9\n2,=big,14\n");
    let line = "fit data.csv --target y --model linear --interaction x*size";
    let result = folder.json(&format!("{line} --reference-level size==big"));
    assert_close(&result["intercept"], 4.0);
    assert_close(&result["coefficients"]["size=<=9"], -3.0);
    assert_close(&result["coefficients"]["x*size=<=9"], -3.0);
    folder.fails(&format!("{line} --reference-level size=huge"), 1, &["huge"]);
    folder.fails(
        &format!("{line} --reference-level x=1"),
        1,
        &["not a category"],
    );
    folder.fails(&format!("{line} --reference-level size"), 2, &["rank=4"]);
}

#[test]
fn the_csv_holds_odds_ratios_with_their_intervals() {
    // The odds of being ill are 1 to 3 for non-smokers, and 2 to 1 for smokers.
    let folder = Folder::with(
        "@smokes,state\nno,ill\nno,well\nno,well\nno,well\nyes,ill\nyes,ill\nyes,well\n",
    );
    let result = folder.json("fit data.csv --target state --model logistic --coefficients c.csv");
    let low = 6.0 * f64::exp(-Z * f64::sqrt(1.0 + 1.0 / 3.0 + 0.5 + 1.0));
    assert_close(&result["odds_ratio_intervals"]["@smokes=yes"]["low"], low);
    let csv = folder.read("c.csv");
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        rows[0].join(" "),
        "class term coefficient standard_error low high p_value odds_ratio odds_ratio_low odds_ratio_high"
    );
    assert_eq!(
        (rows.len(), &rows[2][..2]),
        (3, &["ill", "'@smokes=yes"][..])
    );
    assert_close(&rows[2][8].parse().unwrap(), low);
}

#[test]
fn a_log_target_has_the_coefficients_of_the_log_and_predicts_in_the_files_units() {
    // In units of ln 2, the logs are 1, 3, 2, 5 and 4: a slope of 0.8, with these residuals.
    let residuals = [-0.4, 0.8, -1.0, 1.2, -0.6];
    let folder = Folder::with("x,y\n1,2\n2,8\n3,4\n4,32\n5,16\n");
    let line = "fit data.csv --target y --model linear --log-target --save m.json";
    let result = folder.json(line);
    assert_close(&result["ratios"]["x"], 0.8f64.exp2());
    assert_close(&result["standard_errors"]["x"], 2f64.ln() * 0.12f64.sqrt());
    let smearing = residuals.map(f64::exp2).iter().sum::<f64>() / 5.0;
    assert_close(
        &folder.json("predict m.json data.csv")["prediction"][2],
        8.0 * smearing,
    );
    folder.write("data.csv", "x,y\n1,2\n2,0\n3,4\n");
    folder.fails(line, 1, &["0 or less", "log"]);
}

#[test]
fn options_that_do_not_suit_the_fit_are_refused() {
    let folder = Folder::with(&homes());
    for (options, status, words) in [
        ("price --model linear --exposure area", 2, "poisson, gamma"),
        ("price --model gamma --log-target", 2, "already"),
        ("garage --model tree --log-target", 1, "--log-target"),
        ("price --model linear --alpha 1 --robust", 1, "--robust"),
        (
            "price --model tree --coefficients c.csv",
            2,
            "no coefficients",
        ),
        (
            "price --model linear --coefficients m --save m",
            2,
            "overwrite",
        ),
        ("garage --model svm --epsilon 1", 1, "--epsilon"),
        ("price --model svm --no-intercept", 1, "--no-intercept"),
        (
            "garage --model naive-bayes --gaussian --pseudo-count 1",
            2,
            "--pseudo-count",
        ),
    ] {
        folder.fails(
            &format!("fit data.csv --target {options}"),
            status,
            &[words],
        );
    }
}

#[test]
fn an_svm_takes_a_few_whole_numbers_as_classes_unless_told_otherwise() {
    let folder = Folder::with("x,stars\n1,1\n2,1\n3,2\n4,2\n5,3\n6,3\n");
    let fit = |options: &str| {
        folder.json(&format!(
            "fit data.csv --target stars --model svm {options}"
        ))
    };
    assert!(fit("")["task"] == "multiclass" && finds(&fit(""), "assumption"));
    assert_eq!(fit("--quantity")["task"], "regression");
    // The flattest line within 0.5 of (2, 1) and (5, 3).
    assert_close(
        &fit("--epsilon 0.5 --c 100")["coefficients"]["x"],
        1.0 / 3.0,
    );
}

#[test]
fn naive_bayes_takes_words_as_counts_and_a_price_as_a_measurement() {
    let row = |row: usize| {
        let (words, kind) = [("win free cash prize", "spam"), ("see you at lunch", "ham")][row % 2];
        format!(
            "{words} {},{},{kind}\n",
            ["today", "soon", "now"][row % 3],
            900 + row * 37 % 200
        )
    };
    let folder = Folder::with(&format!(
        "note,price,kind\n{}",
        (0..30).map(row).collect::<String>()
    ));
    let result =
        folder.json("fit data.csv --target kind --text note --model naive-bayes --save m.json");
    let findings = result["findings"].to_string();
    assert!(
        findings.contains("multinomial") && !findings.contains("`price`"),
        "{findings}"
    );
    folder.write("new.csv", "note,price\nfree prize,1000\nlunch,1000\n");
    let predicted = folder.json("predict m.json new.csv");
    assert_eq!(predicted["prediction"], serde_json::json!(["spam", "ham"]));
}

#[test]
fn no_table_prints_a_negative_zero_or_endless_digits() {
    for scale in ["e-170", "e0", "e40"] {
        let rows = [(1, 2), (2, 1), (3, 1), (4, 2)].map(|(x, y)| format!("{x},{y}{scale}\n"));
        let folder = Folder::with(&format!("x,y\n{}", rows.concat()));
        for model in ["linear --robust", "gamma", "linear --log-target"] {
            let table = folder.text(&format!(
                "fit data.csv --target y --quantity --model {model}"
            ));
            for word in table.split_whitespace() {
                let is_negative_zero = word.starts_with('-') && word.parse() == Ok(0.0);
                assert!(
                    !is_negative_zero && word != "inf" && word.len() < 20,
                    "{table}"
                );
            }
        }
    }
}
