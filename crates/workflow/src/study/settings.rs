//! A study's settings, and the three ways to start one.

use std::sync::Arc;

use aula_base::{Dataset, Error, Learner, Result, Target, check};
use aula_eval::{Metric, ThresholdRule, Top};

use super::audit::Rows;
use super::custom::Custom;
use super::levels::Levels;
use super::progress::Listener;
use super::start::start;
use super::{Family, Progress, StudyResult};
use crate::{AnyLearner, Effort};

const MOST_FOLDS: usize = 100;
/// With more rows, the test rows are enough. With fewer, an outer fold could not choose a model.
const ROWS_FOR_NESTED_FOLDS: std::ops::Range<usize> = 50..3_000;

/// The whole evaluation workflow: hold rows out, choose a model by cross-validation, test it once, and explain it.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_workflow as workflow}; }
/// use aula::workflow::{Family, Study};
///
/// let result = Study::new().families([Family::Linear]).run(&aula::data::diabetes())?;
/// assert_eq!(result.chosen, Family::Linear);
/// println!("{}", result.verdict.join(" "));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Study {
    pub(super) seed: u32,
    n_folds: Option<usize>,
    pub(super) test_share: f64,
    pub(super) metric: Option<String>,
    pub(super) positive: Option<String>,
    pub(super) threshold: Option<ThresholdRule>,
    pub(super) families: Vec<Family>,
    pub(super) balanced: bool,
    pub(super) reference: Option<f64>,
    pub(super) effort: Effort,
    pub(super) refit: bool,
    pub(super) log_target: bool,
    pub(super) top: Option<Top>,
    pub(super) by: Option<String>,
    /// Of a false alarm, and of a miss.
    pub(super) costs: Option<(f64, f64)>,
    pub(super) custom: Custom,
    pub(super) listener: Option<Listener>,
}

impl Default for Study {
    fn default() -> Self {
        Self::new()
    }
}

impl Study {
    /// A study that holds out 20% of the rows and uses five folds, with seed 42.
    pub fn new() -> Self {
        Self {
            seed: 42,
            n_folds: None,
            test_share: 0.2,
            metric: None,
            positive: None,
            threshold: None,
            families: Vec::new(),
            balanced: false,
            reference: None,
            effort: Effort::Normal,
            refit: false,
            log_target: false,
            top: None,
            by: None,
            costs: None,
            custom: Custom::default(),
            listener: None,
        }
    }

    /// The seed of every split, sample and resample.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The number of folds, from 2 to 100: 5 by default, or 3 for a quick effort.
    ///
    /// Fewer are used if the rows, classes or groups cannot fill them.
    pub fn folds(self, n_folds: usize) -> Self {
        Self {
            n_folds: Some(n_folds),
            ..self
        }
    }

    pub(super) fn n_folds(&self) -> usize {
        self.n_folds.unwrap_or(match self.effort {
            Effort::Quick => 3,
            Effort::Normal | Effort::Thorough => 5,
        })
    }

    /// The share of the rows to hold out.
    pub fn test_share(self, test_share: f64) -> Self {
        Self { test_share, ..self }
    }

    /// The name of the metric that chooses the model.
    ///
    /// By default it is RMSE, ROC AUC for two classes (average precision below 10% positives), or macro F1.
    pub fn metric(self, name: impl Into<String>) -> Self {
        Self {
            metric: Some(name.into()),
            ..self
        }
    }

    /// Chooses the model by a metric of your own, in place of a named one. Give it a name that no built-in one has.
    pub fn custom_metric<T: Target>(mut self, metric: Metric<T>) -> Self {
        self.custom.metric = Some(Arc::new(metric));
        self
    }

    /// Tries a learner of your own beside the others, as [`Family::Custom`].
    ///
    /// It is given the columns as they are. If it is chosen, the result's model predicts but cannot be saved.
    pub fn custom_learner<L>(mut self, learner: L) -> Self
    where
        L: Learner<Model: 'static> + Send + 'static,
    {
        self.custom.learner = Some(Arc::new(AnyLearner::custom(learner)));
        self
    }

    /// The positive one of two classes. By default it is yes, true, 1 and their like, or else the rarer class.
    pub fn positive(self, class: impl Into<String>) -> Self {
        Self {
            positive: Some(class.into()),
            ..self
        }
    }

    /// How to choose the threshold between two classes, on out-of-fold probabilities.
    ///
    /// By default it has the best value of the study's metric, if that depends on a threshold and weighs both kinds of
    /// error. Otherwise it has the best balanced accuracy or, below 25% positives, the best F1.
    pub fn threshold(self, rule: ThresholdRule) -> Self {
        Self {
            threshold: Some(rule),
            ..self
        }
    }

    /// Chooses the cheapest threshold for these costs of one error, and gives the cost for each 1,000 test rows.
    pub fn costs(self, false_positive: f64, false_negative: f64) -> Self {
        Self {
            costs: Some((false_positive, false_negative)),
            ..self.threshold(ThresholdRule::costs(false_positive, false_negative))
        }
    }

    /// Also scores the test rows that are likeliest to be positive, as when only so many can be called.
    pub fn top(self, top: Top) -> Self {
        Self {
            top: Some(top),
            ..self
        }
    }

    /// Also scores the test rows within each level of this column: any column of a table, or a dataset's category.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self {
            by: Some(column.into()),
            ..self
        }
    }

    /// How much work to spend on the search.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Whether the result's model is fitted again on all the rows, once it has been tested. Do so for real use.
    ///
    /// Test rows that you gave yourself are never trained on.
    pub fn refit(self, refit: bool) -> Self {
        Self { refit, ..self }
    }

    /// Whether every model fits the log of the target. Predictions and scores stay in the target's own units.
    pub fn log_target(self, log_target: bool) -> Self {
        Self { log_target, ..self }
    }

    /// Tries only these kinds of model, and the baseline. An empty list stands for the usual ones.
    ///
    /// They are blended only if [`Family::Blend`] is among them.
    pub fn families(self, families: impl IntoIterator<Item = Family>) -> Self {
        Self {
            families: families.into_iter().collect(),
            ..self
        }
    }

    /// Whether to give every class the same total weight in training.
    pub fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// The value of the metric that can be reached, for the diagnosis. By default it is the best model's.
    pub fn reference(self, score: f64) -> Self {
        Self {
            reference: Some(score),
            ..self
        }
    }

    /// Calls `listener` as the work goes on, from one thread at a time.
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self {
            listener: Some(Listener(Arc::new(listener))),
            ..self
        }
    }

    /// Runs the study. It holds out the latest rows if the data has times, and whole groups if it has groups.
    pub fn run<T: Target>(&self, data: &Dataset<T>) -> Result<StudyResult> {
        self.start_with(data.clone(), None)
    }

    /// Runs the study on a split of your own. Nothing in `test` bears on the choice of model or threshold.
    pub fn run_split<T: Target>(
        &self,
        train: &Dataset<T>,
        test: &Dataset<T>,
    ) -> Result<StudyResult> {
        let test = test.with_features(train.schema().align(test.features())?)?;
        self.start_with(train.clone(), Some(test))
    }

    fn start_with<T: Target>(
        &self,
        data: Dataset<T>,
        test: Option<Dataset<T>>,
    ) -> Result<StudyResult> {
        let tested = test.as_ref().unwrap_or(&data);
        let levels = self
            .by
            .as_ref()
            .map(|column| Levels::of_feature(tested, column));
        let rows = Rows {
            levels: levels.transpose()?,
            data,
            test,
            of_table: None,
        };
        start(self, rows)
    }

    pub(super) fn blends(&self) -> bool {
        self.families.is_empty() || self.families.contains(&Family::Blend)
    }

    /// Whether a table of so many rows gets nested folds.
    pub(super) fn nests(&self, n_rows: usize) -> bool {
        self.effort > Effort::Quick && ROWS_FOR_NESTED_FOLDS.contains(&n_rows)
    }

    pub(super) fn check(&self) -> Result<()> {
        if !(2..=MOST_FOLDS).contains(&self.n_folds()) {
            return Err(Error::setting(
                "folds",
                self.n_folds(),
                format!("a number from 2 to {MOST_FOLDS}"),
            ));
        }
        check::finite("the reference", &self.reference)?;
        self.threshold.iter().try_for_each(ThresholdRule::check)
    }
}
