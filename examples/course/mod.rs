//! The lessons, for the `all_lectures` example and for the test of their figures.
//!
//! Their order is in `text/course/outline.txt`.

// Three of the examples each declare the module `shared`, so that each also builds alone.
#![allow(clippy::duplicate_mod)]

use aula::Result;
use aula::plots::Language;
use aula::report::{Course, Example};
use rayon::prelude::*;

/// Declares the examples beside this folder as modules, and lists them. Their own `main` goes unused here.
macro_rules! examples {
    ($($name:ident in $path:literal,)*) => {
        $(
            #[expect(dead_code)]
            #[path = $path]
            mod $name;
        )*

        pub fn examples() -> Vec<Example> {
            vec![$($name::example()),*]
        }
    };
}

examples! {
    garage_logistic in "../garage_logistic.rs",
    garage_svm in "../garage_svm.rs",
    vehicle_svm in "../vehicle_svm.rs",
    vehicle_approaches in "../vehicle_approaches.rs",
    segmentation_pca in "../segmentation_pca.rs",
    data_leakage in "../data_leakage.rs",
    diabetes_regression in "../diabetes_regression.rs",
    mlp_kfold in "../mlp_kfold.rs",
    confusion_basics in "../confusion_basics.rs",
    breast_cancer_roc in "../breast_cancer_roc.rs",
    fraud_imbalance in "../fraud_imbalance.rs",
    flowers_multiclass in "../flowers_multiclass.rs",
    bias_variance in "../bias_variance.rs",
    lasso_ridge in "../lasso_ridge.rs",
    trees_boosting in "../trees_boosting.rs",
}

pub fn course(language: Language) -> Result<Course> {
    let lesson = |example: &Example| example.lesson(&["--language", language.code()]);
    let lessons = examples().par_iter().map(lesson).collect::<Result<_>>()?;
    Course::from_outline(env!("CARGO_MANIFEST_DIR"), language, lessons)
}
