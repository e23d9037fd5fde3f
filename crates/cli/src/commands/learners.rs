//! From `--model` and its options to a learner.

use aula::Class;
use aula::data::Task;
use aula::models::*;
use aula::workflow::AnyLearner;
use clap::{Args, ValueEnum};

use crate::arguments::{Given, values};
use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ModelName {
    /// Least squares, or ridge with a penalty, for a quantity
    Linear,
    /// Logistic regression, or softmax past two classes
    Logistic,
    /// A linear support vector machine, for classes
    Svm,
    /// A support vector machine with a curved boundary, for classes
    RbfSvm,
    /// The nearest rows' vote or mean
    Knn,
    /// One decision tree
    Tree,
    /// A random forest
    Forest,
    /// A small neural network
    Mlp,
}

use ModelName::*;

impl ModelName {
    pub fn name(self) -> String {
        self.to_possible_value()
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ClassWeight {
    Balanced,
}

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct Settings {
    /// The kind of model
    #[arg(long, value_name = "NAME")]
    pub model: ModelName,
    /// The penalty, as λ in mean loss + λ‖w‖² [default: none for linear and logistic; C = 1 for SVMs]
    #[arg(long, value_name = "X", value_parser = values::non_negative, allow_negative_numbers = true, group = "penalty")]
    lambda: Option<f64>,
    /// The penalty, as C = 1/(2nλ) for n rows; larger is weaker
    #[arg(long, value_name = "X", value_parser = values::positive, allow_negative_numbers = true, group = "penalty")]
    c: Option<f64>,
    /// The penalty, as α = nλ
    #[arg(long, value_name = "X", value_parser = values::non_negative, allow_negative_numbers = true, group = "penalty")]
    alpha: Option<f64>,
    /// Add the columns' powers and products up to this degree
    #[arg(long, value_name = "N", value_parser = values::count::<1, 50>, default_value_t = 1)]
    pub degree: usize,
    /// Fit no intercept (linear, logistic, svm)
    #[arg(long)]
    no_intercept: bool,
    /// Take the columns as they are, not standardised; coefficients are in the file's units either way
    #[arg(long)]
    pub no_scale: bool,
    /// Weight the rows so that each class counts the same
    #[arg(long, value_name = "HOW")]
    pub class_weight: Option<ClassWeight>,
    /// The lowest score that counts as positive [default: a probability of 0.5, or 0 for SVMs]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    pub threshold: Option<f64>,
    /// γ in the kernel exp(−γ‖x − z‖²) (rbf-svm) [default: 1/(columns × variance)]
    #[arg(long, value_name = "X", value_parser = values::positive, allow_negative_numbers = true)]
    gamma: Option<f64>,
    /// How many rows vote (knn) [default: 5]
    #[arg(long, visible_alias = "k", alias = "neighbors", value_name = "N", value_parser = values::count::<1, 1_000_000>)]
    neighbours: Option<usize>,
    /// The most splits from root to leaf (tree, forest) [default: no limit]
    #[arg(long, value_name = "N", value_parser = values::count::<1, 1_000_000>)]
    max_depth: Option<usize>,
    /// The fewest rows in a leaf (tree, forest) [default: 1]
    #[arg(long, value_name = "N", value_parser = values::count::<1, 1_000_000_000>)]
    min_leaf: Option<usize>,
    /// How many trees (forest) [default: 100]
    #[arg(long, value_name = "N", value_parser = values::count::<1, 10_000>)]
    trees: Option<usize>,
    /// The units in each hidden layer (mlp) [default: 100]
    #[arg(long, value_name = "A,B", value_parser = values::count::<1, 100_000>, value_delimiter = ',')]
    hidden: Option<Vec<usize>>,
    /// The solver's most iterations (logistic, svm, rbf-svm), or epochs (mlp)
    #[arg(long, value_name = "N", value_parser = values::count::<1, 1_000_000_000>)]
    max_iterations: Option<usize>,
}

/// The setters that several learners share by name, though not by a trait.
macro_rules! with_settings {
    (linear $learner:expr, $settings:expr) => {
        $learner
            .intercept(!$settings.no_intercept)
            .given($settings.lambda, |learner, lambda| learner.lambda(lambda))
            .given($settings.c, |learner, c| learner.c(c))
            .given($settings.alpha, |learner, alpha| learner.alpha(alpha))
    };
    (trees $learner:expr, $settings:expr, $seed:expr) => {
        $learner
            .seed($seed)
            .given($settings.max_depth, |learner, depth| {
                learner.max_depth(depth)
            })
            .given($settings.min_leaf, |learner, rows| learner.min_leaf(rows))
    };
    (network $learner:expr, $settings:expr, $seed:expr, $n:expr) => {
        $learner
            .seed($seed)
            .given($settings.penalty_as_alpha($n), |learner, alpha| {
                learner.alpha(alpha)
            })
            .given($settings.hidden.clone(), |learner, units| {
                learner.hidden_layers(units)
            })
            .given($settings.max_iterations, |learner, epochs| {
                learner.max_epochs(epochs)
            })
    };
}

impl Settings {
    /// Refuses an option that the model would ignore.
    pub fn check(&self, names_positive: bool) -> Result<(), Failure> {
        const PENALISED: &[ModelName] = &[Linear, Logistic, Svm, RbfSvm, Mlp];
        const CLASSIFIERS: &[ModelName] = &[Logistic, Svm, RbfSvm, Knn, Tree, Forest, Mlp];
        let options: [(&str, bool, &[ModelName]); 15] = [
            ("--lambda", self.lambda.is_some(), PENALISED),
            ("--c", self.c.is_some(), PENALISED),
            ("--alpha", self.alpha.is_some(), PENALISED),
            (
                "--no-intercept",
                self.no_intercept,
                &[Linear, Logistic, Svm],
            ),
            // Trees never scale, so they honour it; a network always does.
            (
                "--no-scale",
                self.no_scale,
                &[Linear, Logistic, Svm, RbfSvm, Knn, Tree, Forest],
            ),
            ("--class-weight", self.class_weight.is_some(), CLASSIFIERS),
            ("--positive", names_positive, CLASSIFIERS),
            ("--threshold", self.threshold.is_some(), CLASSIFIERS),
            ("--gamma", self.gamma.is_some(), &[RbfSvm]),
            ("--neighbours", self.neighbours.is_some(), &[Knn]),
            ("--max-depth", self.max_depth.is_some(), &[Tree, Forest]),
            ("--min-leaf", self.min_leaf.is_some(), &[Tree, Forest]),
            ("--trees", self.trees.is_some(), &[Forest]),
            ("--hidden", self.hidden.is_some(), &[Mlp]),
            (
                "--max-iterations",
                self.max_iterations.is_some(),
                &[Logistic, Svm, RbfSvm, Mlp],
            ),
        ];
        if let Some((option, _, models)) = options
            .iter()
            .find(|(_, given, models)| *given && !models.contains(&self.model))
        {
            let models: Vec<String> = models.iter().map(|model| model.name()).collect();
            return Err(Failure::Usage(format!(
                "{option} does not apply to --model {}; it is for {}",
                self.model.name(),
                models.join(", ")
            )));
        }
        if self.model == RbfSvm && self.penalty_as_alpha(1.0) == Some(0.0) {
            return Err(Failure::Usage(
                "--model rbf-svm needs a penalty above 0; for a weak one, try --c 1000".into(),
            ));
        }
        Ok(())
    }

    /// The penalty in whichever spelling it came, as α, for rows of total weight `n`.
    fn penalty_as_alpha(&self, n: f64) -> Option<f64> {
        self.alpha
            .or(self.lambda.map(|lambda| n * lambda))
            .or(self.c.map(|c| 0.5 / c))
    }

    /// The model's kind, to start a sentence.
    pub fn title(&self, task: Task) -> &'static str {
        let is_penalised = self.penalty_as_alpha(1.0).is_some_and(|alpha| alpha > 0.0);
        match (self.model, is_penalised, task == Task::Multiclass) {
            (Linear, false, _) => "Linear regression",
            (Linear, true, _) => "Ridge regression",
            (Logistic, false, false) => "Logistic regression",
            (Logistic, true, false) => "Penalised logistic regression",
            (Logistic, false, true) => "Softmax regression",
            (Logistic, true, true) => "Penalised softmax regression",
            (Svm, ..) => "A linear SVM",
            (RbfSvm, ..) => "An RBF SVM",
            (Knn, ..) => "A nearest-neighbour model",
            (Tree, ..) => "A decision tree",
            (Forest, ..) => "A random forest",
            (Mlp, ..) => "A neural network",
        }
    }

    /// Whether the model can only predict classes, only a quantity, or either.
    pub fn predicts_classes(&self) -> Option<bool> {
        match self.model {
            Linear => Some(false),
            Logistic | Svm | RbfSvm => Some(true),
            Knn | Tree | Forest | Mlp => None,
        }
    }

    pub fn regressor(&self, seed: u32, n: f64) -> AnyLearner<f64> {
        match self.model {
            Knn => KNeighboursRegressor::new(self.neighbours.unwrap_or(5)).into(),
            Tree => with_settings!(trees DecisionTreeRegressor::new(), self, seed).into(),
            Forest => with_settings!(trees RandomForestRegressor::new(), self, seed)
                .given(self.trees, RandomForestRegressor::trees)
                .into(),
            Mlp => with_settings!(network MlpRegressor::new(), self, seed, n).into(),
            _ => with_settings!(linear Ridge::new().lambda(0.0), self).into(),
        }
    }

    pub fn classifier(&self, seed: u32, n: f64) -> AnyLearner<Class> {
        match self.model {
            Svm => with_settings!(linear LinearSvm::new(), self)
                .given(self.max_iterations, LinearSvm::max_iterations)
                .into(),
            RbfSvm => KernelSvm::new()
                .given(self.c.or(self.alpha.map(|alpha| 0.5 / alpha)), KernelSvm::c)
                .given(self.lambda, KernelSvm::lambda)
                .given(self.gamma, KernelSvm::gamma)
                .given(self.max_iterations, KernelSvm::max_iterations)
                .into(),
            Knn => KNeighboursClassifier::new(self.neighbours.unwrap_or(5)).into(),
            Tree => with_settings!(trees DecisionTreeClassifier::new(), self, seed).into(),
            Forest => with_settings!(trees RandomForestClassifier::new(), self, seed)
                .given(self.trees, RandomForestClassifier::trees)
                .into(),
            Mlp => with_settings!(network MlpClassifier::new(), self, seed, n).into(),
            _ => with_settings!(linear LogisticRegression::new().no_penalty(), self)
                .given(self.max_iterations, LogisticRegression::max_iterations)
                .into(),
        }
    }
}
