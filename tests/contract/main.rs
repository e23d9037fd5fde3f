//! One suite of checks over every learner. Where a check cannot apply, its exemption stands here with the reason.

mod checks;
mod subject;
mod transformers;

use aula::prelude::*;
use aula::workflow::{AnyLearner, Blend, Preprocessing};
use checks::Check::{self, *};
use subject::Subject;

const ROW_CHECKS: [Check; 2] = [WeightsAreRepeats, RowOrderIsIrrelevant];
const FEATURE_CHECKS: [Check; 3] = [ColumnsMatchByName, MissingCellsAreRefused, BeatsAConstant];
const SPLITS: &str = "it splits the rows into folds, by position";
const SHUFFLES: &str = "it shuffles the rows into batches";
const SAMPLES: &str = "it draws rows at random";
const CONSTANT: &str = "a baseline ignores the features";
const IMPUTES: &str = "it fills missing cells";
const TAKES_MISSING_CELLS: &str = "it learns which way missing cells go";
const NO_SETTINGS: &str = "it has no settings, so all its candidates are the same";

fn logistic_with(c: f64) -> LogisticRegression {
    LogisticRegression::new().c(c)
}

fn svm_with(c: f64) -> LinearSvm {
    LinearSvm::new().c(c)
}

fn descent(learning_rate: f64) -> GradientDescent {
    GradientDescent::new(learning_rate).iterations(60)
}

macro_rules! contract {
    ($($name:ident: $subject:expr;)*) => {$(
        #[test]
        fn $name() {
            $subject.keeps_the_contract();
        }
    )*};
}

contract! {
    least_squares: Subject::pair(LinearRegression::new(), LinearRegression::new().intercept(false));
    least_squares_by_descent: Subject::pair(
        LinearRegression::new().gradient_descent(descent(0.3)),
        LinearRegression::new().gradient_descent(descent(0.001)),
    );
    ridge: Subject::pair(Ridge::new().lambda(0.1), Ridge::new().alpha(90.0));
    logistic: Subject::pair(LogisticRegression::new(), logistic_with(0.01));
    unpenalised_logistic: Subject::pair(LogisticRegression::new().no_penalty(), LogisticRegression::new());
    logistic_by_descent: Subject::pair(
        LogisticRegression::new().gradient_descent(descent(2.0)),
        logistic_with(0.1).gradient_descent(descent(2.0)),
    )
    .two_classes_only();
    lasso: Subject::pair(Lasso::new().alpha(0.05), Lasso::new().alpha_share(0.5));
    elastic_net: Subject::pair(Lasso::new().alpha(0.05).l1_ratio(0.5), Lasso::new().alpha(0.05));
    logistic_lasso: Subject::pair(LogisticLasso::new(), LogisticLasso::new().alpha(0.1));
    linear_svm: Subject::pair(LinearSvm::new(), svm_with(0.01));
    linear_svm_by_descent: Subject::pair(LinearSvm::new().gradient_descent(descent(1.0)), LinearSvm::new())
        .two_classes_only();
    linear_svr: Subject::pair(LinearSvr::new(), LinearSvr::new().c(0.01)).parallel_from(17_000);
    poisson: Subject::pair(PoissonRegression::new(), PoissonRegression::new().alpha(1.0)).with_positive_targets();
    gamma: Subject::pair(GammaRegression::new().lambda(0.01), GammaRegression::new()).with_positive_targets();
    mean_baseline: Subject::of(MeanBaseline::new())
        .exempt_from(FEATURE_CHECKS, CONSTANT)
        .exempt_from([SharedFitEqualsOwnFit], NO_SETTINGS);
    majority_baseline: Subject::of(MajorityBaseline::new())
        .exempt_from(FEATURE_CHECKS, CONSTANT)
        .exempt_from([SharedFitEqualsOwnFit], NO_SETTINGS)
        .exempt_from([OneClassIsRefused], "one class is a constant too");

    kernel_svm: Subject::pair(KernelSvm::new(), KernelSvm::new().c(0.1)).parallel_from(1_500);
    polynomial_kernel_svm: Subject::pair(KernelSvm::new().kernel(Kernel::polynomial(3)), KernelSvm::new())
        .parallel_from(1_500);
    kernel_svr: Subject::pair(KernelSvr::new(), KernelSvr::new().c(0.1).scale_target(true)).parallel_from(1_500);
    kernel_ridge: Subject::pair(KernelRidge::new(), KernelRidge::new().alpha(30.0)).parallel_from(600);
    neighbours_of_classes: Subject::pair(KNeighboursClassifier::new(5), KNeighboursClassifier::new(9))
        .parallel_from(3_000);
    neighbours_of_quantities: Subject::pair(
        KNeighboursRegressor::new(5).weight_by_distance(true),
        KNeighboursRegressor::new(5),
    )
    .parallel_from(3_000);
    tree_of_classes: Subject::pair(DecisionTreeClassifier::new(), DecisionTreeClassifier::new().max_depth(2));
    tree_of_quantities: Subject::pair(DecisionTreeRegressor::new(), DecisionTreeRegressor::new().max_depth(2));
    forest_of_classes: Subject::pair(RandomForestClassifier::new().trees(10), RandomForestClassifier::new().trees(3))
        .parallel_from(1_500);
    forest_of_quantities: Subject::pair(RandomForestRegressor::new().trees(10), RandomForestRegressor::new().trees(3))
        .parallel_from(1_500);
    naive_bayes: Subject::pair(NaiveBayes::new(), NaiveBayes::gaussian().smoothing(0.5));
    extra_trees_of_classes: Subject::pair(ExtraTreesClassifier::new().trees(10), ExtraTreesClassifier::new().trees(3))
        .parallel_from(1_500);
    extra_trees_of_quantities: Subject::pair(ExtraTreesRegressor::new().trees(10), ExtraTreesRegressor::new().trees(3))
        .parallel_from(1_500);
    boosting_of_classes: Subject::pair(
        GradientBoostingClassifier::new().trees(20),
        GradientBoostingClassifier::new().trees(3),
    )
    .parallel_from(9_000)
    .exempt_from([MissingCellsAreRefused], TAKES_MISSING_CELLS);
    boosting_of_quantities: Subject::pair(
        GradientBoostingRegressor::new().trees(20),
        GradientBoostingRegressor::new().trees(3),
    )
    .parallel_from(9_000)
    .exempt_from([MissingCellsAreRefused], TAKES_MISSING_CELLS);
    boosting_that_stops_early: Subject::pair(
        GradientBoostingClassifier::new().max_trees(20).leaves(4),
        GradientBoostingClassifier::new().max_trees(3),
    )
    .parallel_from(12_000)
    .exempt_from(ROW_CHECKS, "it holds out rows at random")
    .exempt_from([MissingCellsAreRefused], TAKES_MISSING_CELLS);
    multinomial_naive_bayes: Subject::pair(NaiveBayes::multinomial(), NaiveBayes::multinomial().pseudo_count(50.0))
        .with_positive_cells();
    nearest_centre: Subject::pair(NearestCentre::new(12), NearestCentre::new(4));
    network_of_classes: Subject::pair(
        MlpClassifier::new().hidden_layers([6]).learning_rate(0.05).max_epochs(40),
        MlpClassifier::new().hidden_layers([2]).max_epochs(2),
    )
    .parallel_from(600)
    .exempt_from(ROW_CHECKS, SHUFFLES);
    network_of_quantities: Subject::pair(
        MlpRegressor::new().hidden_layers([6]).learning_rate(0.05).max_epochs(40),
        MlpRegressor::new().hidden_layers([2]).max_epochs(2),
    )
    .parallel_from(600)
    .exempt_from(ROW_CHECKS, SHUFFLES);

    scaled_polynomial: Subject::pair(
        Pipeline::new((PolynomialFeatures::new(2), StandardScaler::new()), Ridge::new()),
        Pipeline::new((PolynomialFeatures::new(3), StandardScaler::new()), Ridge::new()),
    );
    selected_columns: Subject::pair(
        Pipeline::new(SelectBest::new(2), LogisticRegression::new()),
        Pipeline::new(SelectBest::new(1), LogisticRegression::new()),
    );
    principal_components: Subject::pair(
        Pipeline::new(Pca::new(3), LinearSvm::new()),
        Pipeline::new(Pca::new(3), svm_with(0.01)),
    );
    imputed_and_coded: Subject::pair(
        Pipeline::new((Impute::new().median(), OneHot::new()), Ridge::new()),
        Pipeline::new((Impute::new().median(), OneHot::new()), Ridge::new().alpha(90.0)),
    )
    .exempt_from([MissingCellsAreRefused], IMPUTES);
    chosen_at_run_time: Subject::pair(
        Pipeline::new(Preprocessing::new(), AnyLearner::from(LogisticRegression::new())),
        Pipeline::new(Preprocessing::new(), AnyLearner::from(logistic_with(0.01))),
    )
    .exempt_from([MissingCellsAreRefused], IMPUTES);

    blend_of_classes: Subject::pair(
        Blend::new([logistic_with(1.0).into(), KNeighboursClassifier::new(5).into()]),
        Blend::new([logistic_with(0.01).into()]),
    )
    .parallel_from(1_500)
    .exempt_from(ROW_CHECKS, SPLITS)
    .exempt_from([MissingCellsAreRefused], IMPUTES);
    blend_of_quantities: Subject::pair(
        Blend::new([Ridge::new().into(), KNeighboursRegressor::new(5).into()]),
        Blend::new([Ridge::new().alpha(90.0).into()]),
    )
    .parallel_from(1_500)
    .exempt_from(ROW_CHECKS, SPLITS)
    .exempt_from([MissingCellsAreRefused], IMPUTES);
    one_vs_rest: Subject::pair(OneVsRest::new(logistic_with(1.0)), OneVsRest::new(logistic_with(0.01)));
    class_weighted: Subject::pair(
        ClassWeighted::balanced(logistic_with(1.0)),
        ClassWeighted::balanced(logistic_with(0.01)),
    );
    oversampled: Subject::pair(Resampled::oversample(logistic_with(1.0)), Resampled::oversample(logistic_with(0.01)))
        .exempt_from(ROW_CHECKS, SAMPLES);
    undersampled: Subject::pair(Resampled::undersample(logistic_with(1.0)), Resampled::oversample(logistic_with(0.01)))
        .exempt_from(ROW_CHECKS, SAMPLES);
    grid_search: Subject::pair(
        GridSearch::new([0.1, 10.0], logistic_with, Metric::accuracy()),
        GridSearch::new([0.001, 0.01], logistic_with, Metric::accuracy()),
    )
    .exempt_from(ROW_CHECKS, SPLITS);
    sigmoid_calibration: Subject::pair(Calibrated::sigmoid(svm_with(1.0)), Calibrated::sigmoid(svm_with(0.01)))
        .parallel_from(1_500)
        .exempt_from(ROW_CHECKS, SPLITS);
    isotonic_calibration: Subject::pair(Calibrated::isotonic(svm_with(1.0)), Calibrated::sigmoid(svm_with(1.0)))
        .parallel_from(1_500)
        .exempt_from(ROW_CHECKS, SPLITS);
    tuned_threshold: Subject::pair(
        TunedThreshold::new(logistic_with(1.0), "middle", ThresholdRule::min_recall(0.9)),
        TunedThreshold::new(logistic_with(0.01), "middle", ThresholdRule::min_recall(0.5)),
    )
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
        Subject::without_saving(learner.clone(), learner)
            .exempt_from(
                [SharedFitEqualsOwnFit],
                "the bridge fits each candidate alone",
            )
            .parallel_from(600)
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
