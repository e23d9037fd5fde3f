//! The models on offer. Each is one expression, which is both run and shown as code, so the two cannot differ.

use aula::prelude::*;
use aula::{FitReport, Predictions, Result, Target};

use super::address::Address;
use super::descent::Loss;

/// A setting that a slider moves.
pub struct Knob {
    pub name: &'static str,
    /// The slider's positions, rising. An address may give any value between the ends.
    pub stops: &'static [f64],
    pub default: f64,
    pub is_whole: bool,
}

impl Knob {
    pub const fn real(name: &'static str, default: f64, stops: &'static [f64]) -> Self {
        Self {
            name,
            stops,
            default,
            is_whole: false,
        }
    }

    const fn whole(name: &'static str, default: f64, stops: &'static [f64]) -> Self {
        Self {
            is_whole: true,
            ..Self::real(name, default, stops)
        }
    }

    pub fn value_in(&self, address: &Address) -> f64 {
        let value = address.number(self.name).unwrap_or(self.default);
        let value = value.clamp(self.stops[0], self.stops[self.stops.len() - 1]);
        if self.is_whole { value.round() } else { value }
    }
}

#[rustfmt::skip]
mod knobs {
    use super::Knob;

    pub const LAMBDA: Knob = Knob::real("lambda", 0.01, &[0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0]);
    pub const RIDGE: Knob = Knob::real("lambda", 0.0, &[0.0, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0]);
    pub const GAMMA: Knob = Knob::real("gamma", 1.0, &[0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0]);
    pub const C: Knob = Knob::real("c", 1.0, &[0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0]);
    pub const K: Knob = Knob::whole("k", 5.0, &[1.0, 3.0, 5.0, 7.0, 11.0, 15.0, 21.0, 31.0, 51.0]);
    pub const DEPTH: Knob = Knob::whole("depth", 4.0, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 14.0]);
    pub const MIN_LEAF: Knob = Knob::whole("min_leaf", 1.0, &[1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    pub const TREES: Knob = Knob::whole("trees", 30.0, &[1.0, 3.0, 10.0, 30.0, 100.0, 200.0]);
    pub const SHRINKAGE: Knob = Knob::real("shrinkage", 0.1, &[0.01, 0.03, 0.1, 0.3, 1.0]);
    pub const LEAVES: Knob = Knob::whole("leaves", 4.0, &[2.0, 3.0, 4.0, 8.0, 16.0]);
    pub const DEGREE: Knob = Knob::whole("degree", 3.0, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 12.0, 15.0]);
}

/// What the page needs to know of a model, whatever it predicts.
pub struct Summary {
    pub name: &'static str,
    /// The validation curve varies the first.
    pub knobs: &'static [Knob],
    /// The learner in Rust, with a variable for each knob.
    pub code: &'static str,
    /// For a model that gradient descent can fit.
    pub loss: Option<Loss>,
}

pub struct Recipe<T: Target> {
    pub summary: Summary,
    fit: fn(&[f64], &Dataset<T>) -> Result<Fitted<T>>,
}

/// `name, [variable: type = knob, …], learner, loss, the function that finds its support vectors`.
macro_rules! recipe {
    ($name:literal, $knobs:tt, $learner:expr) => {
        recipe!($name, $knobs, $learner, None, |_, _| Ok(None))
    };
    ($name:literal, [$($variable:ident: $type:ty = $knob:ident),*], $learner:expr, $loss:expr, $support:expr) => {
        Recipe {
            summary: Summary {
                name: $name,
                knobs: &[$(knobs::$knob),*],
                code: stringify!($learner),
                loss: $loss,
            },
            fit: |values, data| {
                let mut values = values.iter().copied();
                $(let $variable = values.next().unwrap_or(knobs::$knob.default) as $type;)*
                Fitted::with_support($learner.fit(data)?, data, $support)
            },
        }
    };
}

/// The first of each list is the default.
pub const CLASSIFIERS: &[Recipe<Class>] = &[
    recipe!("logistic", [lambda: f64 = LAMBDA],
        LogisticRegression::new().lambda(lambda),
        Some(Loss::Logistic), |_, _| Ok(None)),
    recipe!("linear-svm", [lambda: f64 = LAMBDA],
        LinearSvm::new().lambda(lambda),
        Some(Loss::Hinge), |model, data| model.support_rows(data).map(Some)),
    recipe!("rbf-svm", [gamma: f64 = GAMMA, c: f64 = C],
        KernelSvm::new().gamma(gamma).c(c),
        None, |model, _| Ok(Some(model.support_rows().to_vec()))),
    recipe!("neighbours", [k: usize = K],
        KNeighboursClassifier::new(k)),
    recipe!("tree", [depth: usize = DEPTH, min_leaf: usize = MIN_LEAF],
        DecisionTreeClassifier::new().max_depth(depth).min_leaf(min_leaf)),
    recipe!("forest", [depth: usize = DEPTH, trees: usize = TREES],
        RandomForestClassifier::new().max_depth(depth).trees(trees)),
    recipe!("boosting", [trees: usize = TREES, shrinkage: f64 = SHRINKAGE, leaves: usize = LEAVES],
        GradientBoostingClassifier::new().trees(trees).learning_rate(shrinkage).leaves(leaves).min_leaf(3)),
];

pub const REGRESSORS: &[Recipe<f64>] = &[
    recipe!("polynomial", [degree: usize = DEGREE, lambda: f64 = RIDGE],
        Pipeline::new(PolynomialFeatures::new(degree), Ridge::new().lambda(lambda)),
        Some(Loss::Squared), |_, _| Ok(None)),
    recipe!("neighbours", [k: usize = K],
        KNeighboursRegressor::new(k)),
    recipe!("tree", [depth: usize = DEPTH, min_leaf: usize = MIN_LEAF],
        DecisionTreeRegressor::new().max_depth(depth).min_leaf(min_leaf)),
    recipe!("forest", [depth: usize = DEPTH, trees: usize = TREES],
        RandomForestRegressor::new().max_depth(depth).trees(trees)),
    recipe!("boosting", [trees: usize = TREES, shrinkage: f64 = SHRINKAGE, leaves: usize = LEAVES],
        GradientBoostingRegressor::new().trees(trees).learning_rate(shrinkage).leaves(leaves).min_leaf(3)),
];

/// A recipe with a value for each of its knobs.
#[derive(Clone)]
pub struct Candidate<T: Target> {
    pub recipe: &'static Recipe<T>,
    pub values: Vec<f64>,
}

/// A model behind the scaler that standardises its features.
pub type Scaled<T> = aula::PipelineModel<StandardScalerTransform, Fitted<T>>;

impl<T: Target> Candidate<T> {
    pub fn chosen(recipes: &'static [Recipe<T>], address: &Address) -> Self {
        let is_wanted = |recipe: &&Recipe<T>| Some(recipe.summary.name) == address.text("model");
        let recipe = recipes.iter().find(is_wanted).unwrap_or(&recipes[0]);
        let knobs = recipe.summary.knobs.iter();
        Self {
            recipe,
            values: knobs.map(|knob| knob.value_in(address)).collect(),
        }
    }

    /// The learner on standardised features, so that one set of stops suits any units.
    pub fn scaled(&self) -> Pipeline<StandardScaler, Self> {
        Pipeline::new(StandardScaler::new(), self.clone())
    }

    pub fn with_first_value(&self, value: f64) -> Self {
        let mut other = self.clone();
        other.values[0] = value;
        other
    }
}

impl<T: Target> Learner for Candidate<T> {
    type Target = T;
    type Model = Fitted<T>;

    fn fit(&self, data: &Dataset<T>) -> Result<Fitted<T>> {
        (self.recipe.fit)(&self.values, data)
    }
}

/// Any fitted model.
pub struct Fitted<T: Target> {
    model: Box<dyn Model<Target = T>>,
    /// The positions of an SVM's support vectors.
    pub support: Option<Vec<usize>>,
}

impl<T: Target> Fitted<T> {
    pub fn new(model: impl Model<Target = T> + 'static, support: Option<Vec<usize>>) -> Self {
        Self {
            model: Box::new(model),
            support,
        }
    }

    fn with_support<M: Model<Target = T> + 'static>(
        model: M,
        data: &Dataset<T>,
        support: impl FnOnce(&M, &Dataset<T>) -> Result<Option<Vec<usize>>>,
    ) -> Result<Self> {
        let support = support(&model, data)?;
        Ok(Self::new(model, support))
    }
}

impl<T: Target> Model for Fitted<T> {
    type Target = T;

    fn predictions(&self, features: &Features) -> Result<Predictions<T>> {
        self.model.predictions(features)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }
}
