//! A learner under test, with its type erased so that each check is compiled once.

use aula::ndarray::Array2;
use aula::prelude::*;
use aula::{Predictions, Random, Result, Target};

use crate::checks::{self, Check, Checks};

type Fit<T, Output> = Box<dyn Fn(&Dataset<T>) -> Result<Output> + Sync>;
type FitAndPredict<T> = Box<dyn Fn(&Dataset<T>, &Features) -> Result<BothWays<T>> + Sync>;

const N_ROWS: usize = 150;
/// A linear model's passes split this many rows of three columns into two blocks.
const ROWS_FOR_TWO_BLOCKS: usize = 33_000;

/// The predictions of several learners, when they were fitted together and when each was fitted alone.
pub struct BothWays<T: Target> {
    pub together: Vec<Predictions<T>>,
    pub alone: Vec<Predictions<T>>,
}

fn fit_both_ways<L: Learner>(
    learners: &[&L],
    data: &Dataset<L::Target>,
    features: &Features,
) -> Result<BothWays<L::Target>> {
    let models: Vec<L::Model> = L::fit_each(learners, data)
        .into_iter()
        .collect::<Result<_>>()?;
    let together = L::Model::predictions_each(&models.iter().collect::<Vec<_>>(), features);
    let alone = learners
        .iter()
        .map(|learner| learner.fit(data)?.predictions(features));
    Ok(BothWays {
        together: together.into_iter().collect::<Result<_>>()?,
        alone: alone.collect::<Result<_>>()?,
    })
}

pub trait Sample: Target {
    /// Makes a target from a noisy score. `n_classes` is ignored for a quantity.
    fn dataset(features: Features, scores: Vec<f64>, n_classes: usize) -> Result<Dataset<Self>>;
    /// Every number in some predictions.
    fn numbers(predictions: &Predictions<Self>) -> Vec<f64>;
    fn checks() -> Checks<Self>;
}

impl Sample for f64 {
    fn dataset(features: Features, scores: Vec<f64>, _: usize) -> Result<Dataset<f64>> {
        Dataset::regression(features, scores)
    }

    fn numbers(predictions: &Predictions<f64>) -> Vec<f64> {
        predictions.values().to_vec()
    }

    fn checks() -> Checks<f64> {
        checks::for_any_target()
    }
}

impl Sample for Class {
    fn dataset(features: Features, scores: Vec<f64>, n_classes: usize) -> Result<Dataset<Class>> {
        let class = |score: f64| {
            ["low", "middle", "top"]
                [(score / 1.5 + n_classes as f64 / 2.0).clamp(0.0, n_classes as f64 - 1.0) as usize]
        };
        Dataset::classification(features, scores.into_iter().map(class).collect::<Labels>())
    }

    fn numbers(predictions: &Predictions<Class>) -> Vec<f64> {
        let matrices = [predictions.scores(), predictions.probabilities()]
            .into_iter()
            .flatten()
            .flatten()
            .copied();
        predictions
            .values()
            .codes()
            .iter()
            .map(|&code| f64::from(code))
            .chain(matrices)
            .collect()
    }

    fn checks() -> Checks<Class> {
        [checks::for_any_target(), checks::for_classes()].concat()
    }
}

/// Changes the sample's cells and scores, for a learner that cannot take any number.
#[derive(Clone, Copy)]
struct Domain {
    cell: fn(f64) -> f64,
    score: fn(f64) -> f64,
}

const ANY_NUMBER: Domain = Domain {
    cell: |cell| cell,
    score: |score| score,
};

fn sample<T: Sample>(seed: u32, n_rows: usize, n_classes: usize, domain: Domain) -> Dataset<T> {
    let mut random = Random::new(seed);
    let values = Array2::from_shape_simple_fn((n_rows, 3), || random.normal());
    let scores = values
        .rows()
        .into_iter()
        .map(|row| 1.5 * row[0] - row[1] + 0.5 * random.normal())
        .map(domain.score)
        .collect();
    let features = Features::new(values.mapv(domain.cell));
    T::dataset(
        features.with_names(["a", "b", "c"]).unwrap(),
        scores,
        n_classes,
    )
    .unwrap()
}

pub struct Subject<T: Sample> {
    pub data: Dataset<T>,
    pub new_rows: Dataset<T>,
    pub fit: Fit<T, Box<dyn Model<Target = T>>>,
    pub fit_with_other: FitAndPredict<T>,
    pub fit_and_reload: Option<Fit<T, AnyModel<T>>>,
    n_classes: usize,
    n_parallel_rows: usize,
    domain: Domain,
    class_counts: &'static [usize],
    exemptions: Vec<Check>,
}

impl<T: Sample> Subject<T> {
    /// A learner with no setting to vary. It needs an exemption from the check of shared fits.
    pub fn of<L: Learner<Target = T, Model: Savable> + Clone + 'static>(learner: L) -> Self {
        Self::pair(learner.clone(), learner)
    }

    /// `learner` is under test. `other` has different settings, and is fitted together with it as in a search.
    pub fn pair<L: Learner<Target = T, Model: Savable> + Clone + 'static>(
        learner: L,
        other: L,
    ) -> Self {
        let subject = Self::without_saving(learner.clone(), other);
        let reload = move |data: &Dataset<T>| {
            SavedModel::from_json(SavedModel::new(&learner.fit(data)?).to_json()?)?.model()
        };
        Self {
            fit_and_reload: Some(Box::new(reload)),
            ..subject
        }
    }

    pub fn without_saving<L: Learner<Target = T> + Clone + 'static>(learner: L, other: L) -> Self {
        let own = learner.clone();
        let fit_with_other = move |data: &Dataset<T>, features: &Features| {
            fit_both_ways(&[&own, &other], data, features)
        };
        Self {
            data: sample(0, N_ROWS, 2, ANY_NUMBER),
            new_rows: sample(1, N_ROWS, 2, ANY_NUMBER),
            fit: Box::new(move |data| Ok(Box::new(learner.fit(data)?))),
            fit_with_other: Box::new(fit_with_other),
            fit_and_reload: None,
            n_classes: 2,
            n_parallel_rows: ROWS_FOR_TWO_BLOCKS,
            domain: ANY_NUMBER,
            class_counts: &[2, 3],
            exemptions: Vec::new(),
        }
    }

    /// For a learner that does more work a row than a linear one, and so uses several threads on fewer rows.
    pub fn parallel_from(self, n_parallel_rows: usize) -> Self {
        Self {
            n_parallel_rows,
            ..self
        }
    }

    /// Enough rows for a fit to be shared among threads.
    pub fn parallel_data(&self) -> Dataset<T> {
        sample(2, self.n_parallel_rows, self.n_classes, self.domain)
    }

    pub fn with_positive_targets(mut self) -> Self {
        self.domain.score = |score| (score / 3.0).exp();
        self
    }

    pub fn with_positive_cells(mut self) -> Self {
        self.domain.cell = f64::exp;
        self
    }

    pub fn two_classes_only(self) -> Self {
        Self {
            class_counts: &[2],
            ..self
        }
    }

    /// Skips checks that cannot apply. The reason is for the reader.
    pub fn exempt_from(mut self, checks: impl IntoIterator<Item = Check>, _reason: &str) -> Self {
        self.exemptions.extend(checks);
        self
    }

    #[track_caller]
    pub fn keeps_the_contract(mut self) {
        let mut failures = Vec::new();
        for &n_classes in self.class_counts {
            self.n_classes = n_classes;
            self.data = sample(0, N_ROWS, n_classes, self.domain);
            self.new_rows = sample(1, N_ROWS, n_classes, self.domain);
            for (check, run) in T::checks() {
                if !self.exemptions.contains(&check)
                    && let Err(why) = run(&self)
                {
                    failures.push(format!("{check:?} ({n_classes} classes): {why}"));
                }
            }
        }
        assert!(failures.is_empty(), "{failures:#?}");
    }
}
