//! The thirteen lessons in teaching order, for the `all_lectures` example and for the test of their figures.

use aula::Result;
use aula::report::Course;

/// Declares the examples beside this folder as modules. Their own `main` goes unused here.
macro_rules! examples {
    ($($name:ident in $path:literal,)*) => {$(
        #[expect(dead_code)]
        #[path = $path]
        mod $name;
    )*};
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
}

pub fn course() -> Result<Course> {
    Ok(Course::new("Two lectures on machine learning, recomputed")
        .part(
            "Classification, after Joaquín Luque's slides",
            [
                garage_logistic::lesson()?,
                garage_svm::lesson()?,
                vehicle_svm::lesson()?,
                vehicle_approaches::lesson()?,
                segmentation_pca::lesson()?,
            ],
        )
        .part(
            "Model evaluation, after the page “Avaluació de models”",
            [
                data_leakage::lesson()?,
                diabetes_regression::lesson()?,
                mlp_kfold::lesson()?,
                confusion_basics::lesson()?,
                breast_cancer_roc::lesson()?,
                fraud_imbalance::lesson()?,
                flowers_multiclass::lesson()?,
                bias_variance::lesson()?,
            ],
        ))
}
