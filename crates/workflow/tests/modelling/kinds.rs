//! A small model of every kind that a model file can hold.

use aula_base::{
    Class, Column, Dataset, DateOrder, Features, Labels, Learner, Model, Pipeline, Random, Schema,
    TargetView,
};
use aula_base::{Predictions, Result, Target};
use aula_eval::{ClassWeighted, GridSearch, Metric, ThresholdRule, TunedThreshold};
use aula_models::*;
use aula_workflow::{Blend, Calibrated, Preprocessing, Savable, SavedModel};
use ndarray::{Array1, Array2, array};
use serde::{Deserialize, Serialize};

/// All that a model says about some rows, in a form that compares exactly.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub classes: Vec<String>,
    pub numbers: Vec<f64>,
}

impl Answers {
    pub fn of(saved: &SavedModel, features: &Features) -> Result<Self> {
        match saved.classes() {
            Some(_) => saved
                .model::<Class>()?
                .predictions(features)
                .map(Self::from),
            None => saved.model::<f64>()?.predictions(features).map(Self::from),
        }
    }
}

impl From<Predictions<f64>> for Answers {
    fn from(predictions: Predictions<f64>) -> Self {
        Self {
            classes: Vec::new(),
            numbers: predictions.values().to_vec(),
        }
    }
}

impl From<Predictions<Class>> for Answers {
    fn from(predictions: Predictions<Class>) -> Self {
        let numbers = [predictions.scores(), predictions.probabilities()]
            .into_iter()
            .flatten()
            .flatten()
            .copied();
        Self {
            classes: predictions.values().iter().map(String::from).collect(),
            numbers: numbers.collect(),
        }
    }
}

pub struct Kind {
    pub name: &'static str,
    pub saved: SavedModel,
    /// What the typed model said about [`new_rows`].
    pub answers: Answers,
}

fn with_schema(values: Array2<f64>, towns: &[&str]) -> Features {
    let columns = [
        Column::number("area"),
        Column::number("age"),
        Column::category("town", towns.iter().copied()),
    ];
    Features::new(values)
        .with_schema(Schema::new(columns).unwrap())
        .unwrap()
}

/// Rows with a missing number, a missing category and a town that training never saw.
pub fn new_rows() -> Features {
    let values = array![
        [55.5, 3.0, 0.0],
        [120.0, f64::NAN, 1.0],
        [90.0, 41.0, f64::NAN],
        [149.0, 12.0, 3.0]
    ];
    with_dates_and_notes(with_schema(values, &["Girona", "Lleida", "Reus", "Vic"]))
}

fn with_dates_and_notes(features: Features) -> Features {
    let n_rows = features.n_rows();
    let days = Array2::from_shape_fn((n_rows, 1), |(row, _)| 19_000.0 + 37.25 * row as f64);
    let schema = Schema::new([Column::date("sold", DateOrder::DayFirst)]).unwrap();
    let dates = Features::new(days).with_schema(schema).unwrap();
    let note = |row| {
        format!(
            "{} flat, {} floor",
            ["sunny", "dark", "new"][row % 3],
            ["top", "low"][row % 2]
        )
    };
    let notes = Features::from_texts("note", (0..n_rows).map(note)).unwrap();
    Features::join(&[features, dates, notes]).unwrap()
}

/// The kinds that hold other models, and the steps that take dates and texts.
fn composed_kinds(prices: &Dataset<f64>, classes: &Dataset<Class>) -> Vec<Kind> {
    let features = with_dates_and_notes(prices.features().clone());
    let prices = prices.with_features(features.clone()).unwrap();
    let classes = classes.with_features(features).unwrap();
    let by_column = ByColumn::new("note", Tfidf::words())
        .and("sold", DateParts::cycles())
        .and("town", TargetEncoder::new())
        .and("area", Splines::new())
        .and(
            "age",
            (MissingIndicator::new(), Impute::new(), RobustScaler::new()),
        );
    let trees = GradientBoostingRegressor::new().trees(3).leaves(4);
    let trees_of_classes = GradientBoostingClassifier::new().trees(3).leaves(4);
    vec![
        typed("by_column", Pipeline::new(by_column, Ridge::new()), &prices),
        typed("log_target", usual(LogTarget::new(Ridge::new())), &prices),
        typed(
            "quantity_score",
            Pipeline::new(Preprocessing::native(), trees.clone()),
            &prices,
        ),
        typed(
            "class_score",
            Pipeline::new(Preprocessing::native(), trees_of_classes.clone()),
            &classes,
        ),
        typed(
            "blend_regressor",
            Blend::new([Ridge::new().into(), trees.into()]),
            &prices,
        ),
        typed(
            "blend_classifier",
            Blend::new([LogisticRegression::new().into(), trees_of_classes.into()]),
            &classes,
        ),
    ]
}

fn homes() -> (Dataset<f64>, Dataset<Class>, Dataset<Class>) {
    let mut random = Random::new(5);
    let mut values = Array2::from_shape_fn((24, 3), |(row, column)| match column {
        0 => 40.0 + random.below(110) as f64,
        1 => random.below(60) as f64,
        _ => (row % 3) as f64,
    });
    let prices: Array1<f64> = values
        .dot(&array![2.0, -1.0, 15.0])
        .mapv(|price| price + random.below(80) as f64);
    values[[4, 1]] = f64::NAN;
    let features = with_schema(values, &["Girona", "Lleida", "Reus"]);
    let mut ranked = prices.to_vec();
    ranked.sort_by(f64::total_cmp);
    let classes = |names: &[&str]| {
        let rank = |price: &f64| ranked.partition_point(|other| other < price);
        Dataset::classification(
            &features,
            Labels::new(
                prices
                    .iter()
                    .map(|price| names[rank(price) * names.len() / 24]),
            ),
        )
    };
    let (two, three) = (
        classes(&["no", "yes"]).unwrap(),
        classes(&["cheap", "fair", "dear"]).unwrap(),
    );
    (Dataset::regression(&features, prices).unwrap(), two, three)
}

fn typed<L: Learner<Model: Savable>>(
    name: &'static str,
    learner: L,
    data: &Dataset<L::Target>,
) -> Kind
where
    Answers: From<Predictions<L::Target>>,
{
    let model = learner.fit(data).unwrap();
    let is_quantity = matches!(L::Target::view(data.target()), TargetView::Quantities(_));
    let saved = SavedModel::new(&model).with_target(if is_quantity { "price" } else { "class" });
    Kind {
        name,
        saved,
        answers: model.predictions(&new_rows()).unwrap().into(),
    }
}

fn usual<L: Learner>(learner: L) -> Pipeline<Preprocessing, L> {
    Pipeline::new(Preprocessing::new(), learner)
}

pub fn every_kind() -> Vec<Kind> {
    let (prices, two, three) = homes();
    let every_step = (
        Impute::new().median(),
        OneHot::new(),
        PolynomialFeatures::new(2),
        StandardScaler::new(),
        SelectBest::new(4),
    );
    let search = GridSearch::new(
        [0.1, 10.0],
        |c| usual(LogisticRegression::new().c(c)),
        Metric::accuracy(),
    );
    let mut kinds = vec![
        typed("mean_baseline", MeanBaseline::new(), &prices),
        typed(
            "linear",
            Pipeline::new(Preprocessing::new().scale(false), LinearRegression::new()),
            &prices,
        ),
        typed(
            "every_step",
            Pipeline::new(every_step, Pipeline::new(Pca::new(2), Ridge::new())),
            &prices,
        ),
        typed(
            "kernel_ridge",
            usual(
                KernelRidge::new()
                    .kernel(Kernel::polynomial(2))
                    .intercept(true),
            ),
            &prices,
        ),
        typed(
            "knn_regressor",
            usual(KNeighboursRegressor::new(3).weight_by_distance(true)),
            &prices,
        ),
        typed(
            "tree_regressor",
            usual(DecisionTreeRegressor::new().max_depth(3)),
            &prices,
        ),
        typed(
            "forest_regressor",
            usual(RandomForestRegressor::new().trees(2).max_depth(2)),
            &prices,
        ),
        typed(
            "mlp_regressor",
            usual(MlpRegressor::new().hidden_layers([3]).max_epochs(5)),
            &prices,
        ),
        typed(
            "kernel_svr",
            usual(KernelSvr::new().scale_target(true)),
            &prices,
        ),
        typed(
            "log_linear",
            Pipeline::new(
                Preprocessing::new().pass_through("area"),
                PoissonRegression::new().exposure("area"),
            ),
            &prices,
        ),
        typed("majority_baseline", MajorityBaseline::new(), &three),
        typed(
            "logistic",
            ClassWeighted::balanced(usual(LogisticRegression::new())),
            &three,
        ),
        typed("linear_svm", usual(LinearSvm::new()), &two),
        typed("kernel_svm", usual(KernelSvm::new()), &three),
        typed("knn_classifier", usual(KNeighboursClassifier::new(3)), &two),
        typed("naive_bayes", usual(NaiveBayes::new()), &three),
        typed("nearest_centre", usual(NearestCentre::new(3)), &two),
        typed(
            "tree_classifier",
            usual(DecisionTreeClassifier::new().max_depth(3)),
            &three,
        ),
        typed(
            "forest_classifier",
            usual(RandomForestClassifier::new().trees(2).max_depth(2)),
            &two,
        ),
        typed(
            "extra_trees_regressor",
            usual(ExtraTreesRegressor::new().trees(2).max_depth(3)),
            &prices,
        ),
        typed(
            "extra_trees_classifier",
            usual(ExtraTreesClassifier::new().trees(2).max_depth(3)),
            &three,
        ),
        typed(
            "boosting_regressor",
            GradientBoostingRegressor::new().trees(3).leaves(6),
            &prices,
        ),
        typed(
            "boosting_classifier",
            GradientBoostingClassifier::new().trees(2).leaves(4),
            &three,
        ),
        typed(
            "mlp_classifier",
            usual(MlpClassifier::new().hidden_layers([3]).max_epochs(5)),
            &three,
        ),
        typed(
            "one_vs_rest",
            OneVsRest::new(usual(LogisticRegression::new())),
            &three,
        ),
        typed(
            "calibrated_sigmoid",
            Calibrated::sigmoid(usual(KernelSvm::new().kernel(Kernel::Linear))),
            &two,
        ),
        typed(
            "calibrated_isotonic",
            usual(Calibrated::isotonic(LinearSvm::new())),
            &three,
        ),
        typed(
            "tuned_threshold",
            TunedThreshold::new(search, "NO", ThresholdRule::min_recall(1.0)),
            &two,
        ),
    ];
    kinds.extend(composed_kinds(&prices, &three));
    kinds
}
