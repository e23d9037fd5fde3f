//! One suite of checks over every learner. Where a check cannot apply, its exemption stands here with the reason.

mod checks;
mod subject;

use aula::prelude::*;
use aula::workflow::{AnyLearner, Preprocessing};
use checks::Check::{self, *};
use subject::Subject;

const ROW_CHECKS: [Check; 2] = [WeightsAreRepeats, RowOrderIsIrrelevant];
const FEATURE_CHECKS: [Check; 3] = [ColumnsMatchByName, MissingCellsAreRefused, BeatsAConstant];
const SPLITS: &str = "it splits the rows into folds, by position";
const SHUFFLES: &str = "it shuffles the rows into batches";
const SAMPLES: &str = "it draws rows at random";
const CONSTANT: &str = "a baseline ignores the features";
const IMPUTES: &str = "it fills missing cells";

macro_rules! contract {
    ($($name:ident: $subject:expr;)*) => {$(
        #[test]
        fn $name() {
            $subject.keeps_the_contract();
        }
    )*};
}

contract! {
    least_squares: Subject::of(LinearRegression::new());
    least_squares_by_descent: Subject::of(LinearRegression::new().gradient_descent(GradientDescent::new(0.3)));
    ridge: Subject::of(Ridge::new().lambda(0.1));
    logistic: Subject::of(LogisticRegression::new());
    unpenalised_logistic: Subject::of(LogisticRegression::new().no_penalty());
    logistic_by_descent: Subject::of(LogisticRegression::new().gradient_descent(GradientDescent::new(2.0))).two_classes_only();
    linear_svm: Subject::of(LinearSvm::new());
    linear_svm_by_descent: Subject::of(LinearSvm::new().gradient_descent(GradientDescent::new(1.0).iterations(300))).two_classes_only();
    mean_baseline: Subject::of(MeanBaseline::new()).exempt_from(FEATURE_CHECKS, CONSTANT);
    majority_baseline: Subject::of(MajorityBaseline::new())
        .exempt_from(FEATURE_CHECKS, CONSTANT)
        .exempt_from([OneClassIsRefused], "one class is a constant too");

    kernel_svm: Subject::of(KernelSvm::new());
    polynomial_kernel_svm: Subject::of(KernelSvm::new().kernel(Kernel::polynomial(3)));
    kernel_ridge: Subject::of(KernelRidge::new());
    neighbours_of_classes: Subject::of(KNeighboursClassifier::new(5));
    neighbours_of_quantities: Subject::of(KNeighboursRegressor::new(5).weight_by_distance(true));
    tree_of_classes: Subject::of(DecisionTreeClassifier::new());
    tree_of_quantities: Subject::of(DecisionTreeRegressor::new());
    forest_of_classes: Subject::of(RandomForestClassifier::new().trees(10));
    forest_of_quantities: Subject::of(RandomForestRegressor::new().trees(10));
    naive_bayes: Subject::of(GaussianNaiveBayes::new());
    nearest_centre: Subject::of(NearestCentre::new(12));
    network_of_classes: Subject::of(MlpClassifier::new().hidden_layers([6]).learning_rate(0.05).max_epochs(40)).exempt_from(ROW_CHECKS, SHUFFLES);
    network_of_quantities: Subject::of(MlpRegressor::new().hidden_layers([6]).learning_rate(0.05).max_epochs(40)).exempt_from(ROW_CHECKS, SHUFFLES);

    scaled_polynomial: Subject::of(Pipeline::new((PolynomialFeatures::new(2), StandardScaler::new()), Ridge::new()));
    selected_columns: Subject::of(Pipeline::new(SelectBest::new(2), LogisticRegression::new()));
    principal_components: Subject::of(Pipeline::new(Pca::new(3), LinearSvm::new()));
    imputed_and_coded: Subject::of(Pipeline::new((Impute::new().median(), OneHot::new()), Ridge::new()))
        .exempt_from([MissingCellsAreRefused], IMPUTES);
    chosen_at_run_time: Subject::of(Pipeline::new(Preprocessing::new(), AnyLearner::from(LogisticRegression::new())))
        .exempt_from([MissingCellsAreRefused], IMPUTES);

    one_vs_rest: Subject::of(OneVsRest::new(LogisticRegression::new()));
    class_weighted: Subject::of(ClassWeighted::balanced(LogisticRegression::new()));
    oversampled: Subject::of(Resampled::oversample(LogisticRegression::new())).exempt_from(ROW_CHECKS, SAMPLES);
    undersampled: Subject::of(Resampled::undersample(LogisticRegression::new())).exempt_from(ROW_CHECKS, SAMPLES);
    grid_search: Subject::of(GridSearch::new([0.1, 10.0], |c| LogisticRegression::new().c(c), Metric::accuracy())).exempt_from(ROW_CHECKS, SPLITS);
    sigmoid_calibration: Subject::of(Calibrated::sigmoid(LinearSvm::new())).exempt_from(ROW_CHECKS, SPLITS);
    isotonic_calibration: Subject::of(Calibrated::isotonic(LinearSvm::new())).exempt_from(ROW_CHECKS, SPLITS);
    tuned_threshold: Subject::of(TunedThreshold::new(LogisticRegression::new(), "middle", ThresholdRule::min_recall(0.9)))
        .two_classes_only()
        .exempt_from(ROW_CHECKS, SPLITS)
        .exempt_from([ScoresAgreeWithClasses], "moving the threshold is its purpose")
        .exempt_from([AbsentClassKeepsItsColumn], "a threshold lies between exactly two classes");
}

#[cfg(feature = "linfa")]
mod linfa {
    use aula::linfa::{Linfa, linear, logistic};

    use super::*;

    fn bridged<L: Learner<Target: subject::Sample> + Clone + 'static>(
        learner: L,
    ) -> Subject<L::Target> {
        Subject::without_saving(learner)
            .exempt_from(
                [WeightsAreRepeats],
                "linfa ignores weights, so the bridge refuses them",
            )
            .exempt_from(
                [SavedModelPredictsTheSame],
                "linfa's models are not part of the model file",
            )
    }

    contract! {
        least_squares: bridged(Linfa::new(linear::LinearRegression::new()));
        logistic: bridged(Linfa::new(logistic::LogisticRegression::new())).two_classes_only();
        softmax: bridged(Linfa::new(logistic::MultiLogisticRegression::new()));
        svm: bridged(Linfa::rbf_svm(1.0, 0.5)).two_classes_only();
    }
}
