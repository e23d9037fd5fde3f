//! The settings of trees and forests.

use aula_base::{Class, Dataset, Error, Learner, Result, Target, check};

use super::criterion::{ClassImpurity, SquaredError};
use super::ensemble::{Ensemble, Plan};
use super::grow::Bounds;
use super::leaf::Shares;
use super::models::{
    DecisionTreeClassifierModel, DecisionTreeRegressorModel, ExtraTreesClassifierModel,
    ExtraTreesRegressorModel, RandomForestClassifierModel, RandomForestRegressorModel,
};
use super::scale::TargetScale;
use crate::nonlinear::rows::DistinctRows;

const MOST_ROWS: usize = 100_000_000;
const MOST_TREES: usize = 100_000;

/// How mixed the classes of a node are, from their shares p.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Impurity {
    /// 1 − Σp².
    #[default]
    Gini,
    /// −Σ p ln p.
    Entropy,
}

/// How many columns, drawn at random, each split chooses among. It is never fewer than one.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum MaxFeatures {
    /// Every column.
    All,
    /// The square root of their number, rounded down.
    Sqrt,
    /// This share of them, rounded down: above 0 and at most 1.
    Fraction(f64),
    /// This many, or all if there are fewer.
    Count(usize),
}

impl MaxFeatures {
    fn of(self, n_columns: usize) -> Result<usize> {
        let count = match self {
            Self::All => n_columns,
            Self::Sqrt => n_columns.isqrt(),
            Self::Fraction(share) if share > 0.0 && share <= 1.0 => {
                (share * n_columns as f64) as usize
            }
            Self::Fraction(share) => {
                return Err(Error::setting(
                    "max_features",
                    share,
                    "a share above 0 and at most 1",
                ));
            }
            Self::Count(count) => {
                check::at_least("max_features", count, 1).map(|()| count.min(n_columns))?
            }
        };
        Ok(count.max(1))
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Settings {
    n_trees: usize,
    bootstrap: bool,
    random_cuts: bool,
    max_features: MaxFeatures,
    max_depth: Option<usize>,
    min_leaf: Option<usize>,
    impurity: Impurity,
    seed: u32,
}

impl Settings {
    const TREE: Self = Self {
        n_trees: 1,
        bootstrap: false,
        random_cuts: false,
        max_features: MaxFeatures::All,
        max_depth: None,
        min_leaf: None,
        impurity: Impurity::Gini,
        seed: 42,
    };
    const FOREST: Self = Self {
        n_trees: 100,
        bootstrap: true,
        ..Self::TREE
    };
    const EXTRA_TREES: Self = Self {
        n_trees: 100,
        random_cuts: true,
        ..Self::TREE
    };

    fn plan<T: Target>(&self, data: &Dataset<T>) -> Result<Plan> {
        check::limit(
            "the rows of a tree",
            data.n_rows(),
            MOST_ROWS,
            "fit a sample",
        )?;
        check::at_least("trees", self.n_trees, 1)?;
        check::limit(
            "the trees of a forest",
            self.n_trees,
            MOST_TREES,
            "use fewer",
        )?;
        check::at_least("max_depth", self.max_depth.unwrap_or(1), 1)?;
        check::at_least("min_leaf", self.min_leaf.unwrap_or(1), 1)?;
        let bounds = Bounds {
            max_depth: self.max_depth.unwrap_or(usize::MAX),
            // Fractional weights that should add up to the minimum may round to just below it.
            min_leaf_weight: self.min_leaf.unwrap_or(0) as f64 * (1.0 - 1e-9),
            columns_per_split: self.max_features.of(data.n_columns())?,
        };
        Ok(Plan {
            n_trees: self.n_trees,
            bootstrap: self.bootstrap,
            random_cuts: self.random_cuts,
            seed: self.seed,
            bounds,
        })
    }

    fn grow_for_classes(&self, data: &Dataset<Class>) -> Result<Ensemble<Shares>> {
        let plan = self.plan(data)?;
        let n_present = data.present_classes()?.len();
        let n_classes = data.classes().len();
        let rows = DistinctRows::of(data)?;
        Ok(match self.impurity {
            Impurity::Gini if n_present == 2 => {
                Ensemble::grow(&rows, SquaredError::default(), plan)
            }
            Impurity::Gini => Ensemble::grow(&rows, ClassImpurity::<false>::new(n_classes), plan),
            Impurity::Entropy => Ensemble::grow(&rows, ClassImpurity::<true>::new(n_classes), plan),
        })
    }

    fn grow_for_quantities(&self, data: &Dataset<f64>) -> Result<Ensemble<f64>> {
        let plan = self.plan(data)?;
        let scale = TargetScale::of(data);
        let rows = DistinctRows::of(&scale.apply(data)?)?;
        let mut ensemble = Ensemble::grow(&rows, SquaredError::default(), plan);
        for mean in ensemble.trees.iter_mut().flat_map(|tree| &mut tree.leaves) {
            *mean = scale.undo(*mean);
        }
        Ok(ensemble)
    }
}

/// A decision tree for classes (CART). Each split is the cut of one column that lowers the [`Impurity`] most, and a
/// leaf's probabilities are its classes' shares.
///
/// It grows until its leaves are pure, which overfits: limit it with `max_depth` or `min_leaf`. The columns need no
/// scaling. The model prints as rules.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::DecisionTreeClassifier;
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let data = Dataset::classification(array![[60.0], [90.0], [110.0]], ["no", "no", "yes"])?.with_names(["area"])?;
/// let model = DecisionTreeClassifier::new().max_depth(3).fit(&data)?;
/// assert_eq!(model.to_string(), "if area <= 100: no\nif area > 100: yes\n");
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct DecisionTreeClassifier(Settings);

/// A decision tree for quantities (CART). Each split is the cut of one column that lowers the squared error most, and a
/// leaf predicts its rows' mean.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::DecisionTreeRegressor;
/// use aula::{Dataset, Learner, Model, ndarray::array};
///
/// let data = Dataset::regression(array![[1.0], [2.0], [3.0]], array![10.0, 12.0, 50.0])?;
/// let model = DecisionTreeRegressor::new().max_depth(1).fit(&data)?;
/// assert_eq!(model.predict(&data)?, array![11.0, 11.0, 50.0]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct DecisionTreeRegressor(Settings);

/// The mean probabilities of many [decision trees](DecisionTreeClassifier), each grown on a bootstrap sample and
/// choosing each split among a few random columns.
///
/// A sample draws rows in proportion to their weights, once for each unit of weight, but from 1 to 16 times the rows.
/// A split tries up to 255 cuts of a column, spread over its node's own values. Without the bootstrap, it tries them all.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::RandomForestClassifier;
/// use aula::{Dataset, Learner, Model, ndarray::Array2};
///
/// let areas = Array2::from_shape_fn((40, 1), |(row, _)| 5.0 * row as f64);
/// let data = Dataset::classification(&areas, areas.column(0).mapv(|area| area > 100.0))?;
/// let model = RandomForestClassifier::new().trees(50).fit(&data)?;
/// assert_eq!(model.predict(&data)?.get(30), Some("true"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct RandomForestClassifier(Settings);

/// The mean of many [decision trees](DecisionTreeRegressor), each grown on a bootstrap sample that is drawn as in
/// [`RandomForestClassifier`].
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::RandomForestRegressor;
/// use aula::{Dataset, Learner, Model, ndarray::Array2};
///
/// let inputs = Array2::from_shape_fn((100, 1), |(row, _)| row as f64 / 10.0);
/// let data = Dataset::regression(&inputs, inputs.column(0).mapv(f64::sin))?;
/// let predicted = RandomForestRegressor::new().fit(&data)?.predict(&data)?;
/// assert!((predicted[15] - 1.5_f64.sin()).abs() < 0.05);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct RandomForestRegressor(Settings);

/// Extremely randomised trees for classes (Geurts, Ernst and Wehenkel, 2006): a forest whose trees get all the rows, and
/// whose splits take the best of one random cut from each of a few columns.
///
/// Its boundary is smoother than a [random forest](RandomForestClassifier)'s.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct ExtraTreesClassifier(Settings);

/// Extremely randomised trees for quantities, grown as in [`ExtraTreesClassifier`].
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct ExtraTreesRegressor(Settings);

macro_rules! tree_setters {
    ($($Learner:ident, $about:literal, $defaults:expr;)*) => {$(
        impl Default for $Learner {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $Learner {
            #[doc = $about]
            pub fn new() -> Self {
                Self($defaults)
            }

            /// Sets the most splits between the root and a leaf. By default there is no limit.
            pub fn max_depth(self, max_depth: usize) -> Self {
                Self(Settings { max_depth: Some(max_depth), ..self.0 })
            }

            /// Sets the fewest rows in a leaf, counted by weight. By default there is no minimum.
            pub fn min_leaf(self, min_leaf: usize) -> Self {
                Self(Settings { min_leaf: Some(min_leaf), ..self.0 })
            }

            /// Sets how many columns each split chooses among.
            pub fn max_features(self, max_features: MaxFeatures) -> Self {
                Self(Settings { max_features, ..self.0 })
            }

            /// Sets the seed, which draws any samples and settles ties between columns. The default is 42.
            pub fn seed(self, seed: u32) -> Self {
                Self(Settings { seed, ..self.0 })
            }
        }
    )*};
}

tree_setters! {
    DecisionTreeClassifier, "A fully grown tree, by the Gini impurity.", Settings::TREE;
    DecisionTreeRegressor, "A fully grown tree.", Settings::TREE;
    RandomForestClassifier, "100 fully grown trees, whose splits each look at the square root of the columns.",
        Settings { max_features: MaxFeatures::Sqrt, ..Settings::FOREST };
    RandomForestRegressor, "100 fully grown trees, whose splits each look at every column.", Settings::FOREST;
    ExtraTreesClassifier, "100 fully grown trees, whose splits each look at the square root of the columns.",
        Settings { max_features: MaxFeatures::Sqrt, ..Settings::EXTRA_TREES };
    ExtraTreesRegressor, "100 fully grown trees, whose splits each look at every column.", Settings::EXTRA_TREES;
}

macro_rules! forest_setters {
    ($($Learner:ident),*) => {$(
        impl $Learner {
            /// Sets the number of trees, at most 100,000.
            pub fn trees(self, n_trees: usize) -> Self {
                Self(Settings { n_trees, ..self.0 })
            }

            /// Sets whether each tree gets a bootstrap sample, as in a random forest by default, or all the rows.
            pub fn bootstrap(self, bootstrap: bool) -> Self {
                Self(Settings { bootstrap, ..self.0 })
            }
        }
    )*};
}

forest_setters!(
    RandomForestClassifier,
    RandomForestRegressor,
    ExtraTreesClassifier,
    ExtraTreesRegressor
);

macro_rules! classifiers {
    ($($Learner:ident => $Model:ident),*) => {$(
        impl $Learner {
            /// Sets the impurity that splits lower.
            pub fn impurity(self, impurity: Impurity) -> Self {
                Self(Settings { impurity, ..self.0 })
            }
        }

        impl Learner for $Learner {
            type Target = Class;
            type Model = $Model;

            fn fit(&self, data: &Dataset<Class>) -> Result<$Model> {
                let ensemble = self.0.grow_for_classes(data)?;
                Ok($Model { schema: data.schema().clone(), classes: data.classes().to_vec(), ensemble })
            }
        }
    )*};
}

classifiers!(DecisionTreeClassifier => DecisionTreeClassifierModel, RandomForestClassifier => RandomForestClassifierModel);
classifiers!(ExtraTreesClassifier => ExtraTreesClassifierModel);

macro_rules! regressors {
    ($($Learner:ident => $Model:ident),*) => {$(
        impl Learner for $Learner {
            type Target = f64;
            type Model = $Model;

            fn fit(&self, data: &Dataset<f64>) -> Result<$Model> {
                Ok($Model { schema: data.schema().clone(), ensemble: self.0.grow_for_quantities(data)? })
            }
        }
    )*};
}

regressors!(DecisionTreeRegressor => DecisionTreeRegressorModel, RandomForestRegressor => RandomForestRegressorModel);
regressors!(ExtraTreesRegressor => ExtraTreesRegressorModel);
