use crate::Folder;

/// A target that falls as `x` rises.
fn falling() -> Folder {
    let rows: Vec<String> = (0..40)
        .map(|x| format!("{x},{}.5,{}\n", 40 - x, if x < 20 { "yes" } else { "no" }))
        .collect();
    Folder::with(&format!("x,y,class\n{}", rows.concat()))
}

#[test]
fn the_options_of_boosting_reach_the_learner() {
    let folder = falling();
    let error = |options: &str| {
        let fit = folder.json(&format!(
            "fit data.csv --target y --features x --model boosting --trees 60 {options}"
        ));
        fit["training"]["rmse"]["value"].as_f64().unwrap()
    };
    let plain = error("");
    assert!(plain < 1.0 && error("--decreasing x") < 1.0);
    // A prediction that may not fall can only be the mean.
    assert!(error("--increasing x") > 11.0);
    assert!(error("--quantile 0.95") > error("--loss absolute"));
    assert_ne!(error("--loss poisson"), plain);
}

#[test]
fn an_option_for_the_other_kind_of_target_is_refused() {
    falling().fails(
        "fit data.csv --target class --model boosting --loss poisson",
        1,
        &["--loss", "classes"],
    );
}

#[test]
fn a_constraint_is_about_the_positive_class() {
    let folder = falling();
    let accuracy = |options: &str| {
        let fit = folder.json(&format!(
            "fit data.csv --target class --features x --model boosting --trees 5 {options}"
        ));
        assert_eq!(fit["rounds"], 5);
        fit["training"]["accuracy"]["value"].as_f64().unwrap()
    };
    assert_eq!(accuracy("--positive yes --decreasing x"), 1.0);
    assert_eq!(accuracy("--positive no --increasing x"), 1.0);
    assert_eq!(accuracy("--positive no --decreasing x"), 0.5);
}

#[test]
fn a_small_tree_is_printed_as_rules() {
    let folder =
        Folder::with("town,price\nReus,1.5\nReus,2.5\nReus,3.5\nVic,7.1\nVic,8.2\nVic,9.1\n");
    let text = folder.text("fit data.csv --target price --model tree");
    assert!(
        text.contains("if town is not Vic: 2.5") && text.contains("if town is Vic: 8.133\n"),
        "{text}"
    );
    let large = falling().json("fit data.csv --target y --features x --model tree");
    assert!(large["rules"].is_null());
}
