//! A study's settings, and the three ways to start one.

use std::sync::Arc;

use aula_base::{Class, Dataset, Error, Labels, Result, Target, TargetView, check};
use aula_eval::ThresholdRule;

use super::classes::Classes;
use super::course;
use super::progress::Listener;
use super::quantities::Quantities;
use super::split::{Rows, TableAudit};
use super::{Family, Progress, StudyResult};

const MOST_FOLDS: usize = 100;

/// The whole evaluation workflow: hold rows out, choose a model by cross-validation, test it once, and diagnose it.
///
/// ```
/// use aula_workflow::{Family, Study};
///
/// let result = Study::new().families([Family::Linear]).run(&aula_data::diabetes())?;
/// assert_eq!(result.chosen, Family::Linear);
/// println!("{}", result.verdict.join(" "));
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Study {
    pub(super) seed: u32,
    pub(super) n_folds: usize,
    pub(super) test_share: f64,
    pub(super) metric: Option<String>,
    pub(super) positive: Option<String>,
    pub(super) threshold: Option<ThresholdRule>,
    pub(super) families: Vec<Family>,
    pub(super) balanced: bool,
    pub(super) reference: Option<f64>,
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
            n_folds: 5,
            test_share: 0.2,
            metric: None,
            positive: None,
            threshold: None,
            families: Vec::new(),
            balanced: false,
            reference: None,
            listener: None,
        }
    }

    /// The seed of every split, sample and resample.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The number of folds, from 2 to 100. Fewer are used if the rows, classes or groups cannot fill them.
    pub fn folds(self, n_folds: usize) -> Self {
        Self { n_folds, ..self }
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

    /// Tries only these kinds of model, and the baseline. An empty list stands for the usual ones.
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
        self.start(data.clone(), None, None)
    }

    /// Runs the study on a split of your own. Nothing in `test` bears on the choice of model or threshold.
    pub fn run_split<T: Target>(
        &self,
        train: &Dataset<T>,
        test: &Dataset<T>,
    ) -> Result<StudyResult> {
        self.start(
            train.clone(),
            Some(test.with_features(train.schema().align(test.features())?)?),
            None,
        )
    }

    /// Runs the study on a file's table, telling the task from the target.
    #[cfg(feature = "files")]
    pub fn run_table(
        &self,
        table: aula_data::Table,
        choice: &aula_data::ColumnChoice,
    ) -> Result<StudyResult> {
        self.check()?;
        let reading = table.layout().to_string();
        let task = table.task(choice)?;
        let target = table
            .column(choice.target_name().unwrap_or_default())?
            .name()
            .to_owned();
        let repeats =
            super::audit::Repeats::find(&super::audit::Records::of_table(&table, &target));
        let audit = |findings| Some(TableAudit { findings, repeats });
        let mut result = if task == aula_data::Task::Regression {
            let extract = table.into_regression(choice)?;
            self.start(extract.data, None, audit(extract.findings))?
        } else {
            let extract = table.into_classification(choice)?;
            self.start(extract.data, None, audit(extract.findings))?
        };
        result.model = result.model.with_target(&target);
        (result.target, result.design.reading) = (Some(target), Some(reading));
        Ok(result)
    }

    fn check(&self) -> Result<()> {
        if !(2..=MOST_FOLDS).contains(&self.n_folds) {
            return Err(Error::setting(
                "folds",
                self.n_folds,
                format!("a number from 2 to {MOST_FOLDS}"),
            ));
        }
        check::finite("the reference", &self.reference)?;
        self.threshold.iter().try_for_each(ThresholdRule::check)
    }

    /// `of_reader` holds the reader's findings, if the rows come from a table and so have been checked already.
    fn start<T: Target>(
        &self,
        data: Dataset<T>,
        test: Option<Dataset<T>>,
        of_reader: Option<TableAudit>,
    ) -> Result<StudyResult> {
        self.check()?;
        let (data, test) = (counted_rows(data)?, test.map(counted_rows).transpose()?);
        let of_test = test.as_ref().map(|test| (test, T::view(test.target())));
        match T::view(data.target()) {
            TargetView::Quantities(values) => {
                let retyped = data.with_target::<f64>(values.clone())?;
                let test = match of_test {
                    Some((test, TargetView::Quantities(values))) => {
                        Some(test.with_target(values.clone())?)
                    }
                    _ => None,
                };
                drop(data);
                course::run(
                    self,
                    Rows {
                        data: retyped,
                        test,
                        of_reader,
                    },
                    Quantities::new,
                )
            }
            TargetView::Classes(labels) => {
                let of_test = match of_test {
                    Some((test, TargetView::Classes(labels))) => Some((test, labels)),
                    _ => None,
                };
                let mut classes = present_classes(labels);
                classes.extend(
                    of_test
                        .iter()
                        .flat_map(|(_, labels)| present_classes(labels)),
                );
                let classes = Labels::sort_names(classes);
                let retyped = data.with_target::<Class>(relabel(labels, &classes)?)?;
                let test = of_test
                    .map(|(test, labels)| test.with_target(relabel(labels, &classes)?))
                    .transpose()?;
                drop(data);
                course::run(
                    self,
                    Rows {
                        data: retyped,
                        test,
                        of_reader,
                    },
                    Classes::new,
                )
            }
        }
    }
}

/// The rows without those of weight 0, which stand for no row at all.
fn counted_rows<T: Target>(data: Dataset<T>) -> Result<Dataset<T>> {
    let rows: Vec<usize> = (0..data.n_rows())
        .filter(|&row| data.weight(row) > 0.0)
        .collect();
    if rows.len() == data.n_rows() {
        Ok(data)
    } else {
        data.select_rows(&rows)
    }
}

fn present_classes(labels: &Labels) -> Vec<String> {
    let mut is_present = vec![false; labels.n_classes()];
    labels
        .codes()
        .iter()
        .for_each(|&code| is_present[code as usize] = true);
    labels
        .classes()
        .iter()
        .zip(is_present)
        .filter(|(_, is_present)| *is_present)
        .map(|(class, _)| class.clone())
        .collect()
}

/// The same labels over `classes`, which must hold every class that has a row.
fn relabel(labels: &Labels, classes: &[String]) -> Result<Labels> {
    let positions: std::collections::HashMap<&str, u32> =
        classes.iter().map(String::as_str).zip(0..).collect();
    let new_codes: Vec<u32> = labels
        .classes()
        .iter()
        .map(|class| positions.get(class.as_str()).copied().unwrap_or(0))
        .collect();
    Labels::from_codes(
        classes,
        labels
            .codes()
            .iter()
            .map(|&code| new_codes[code as usize])
            .collect(),
    )
}
