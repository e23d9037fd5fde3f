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
