//! The two halves of learning: settings, and the model that fitting them gives.

use ndarray::{Array1, Array2};

use crate::{Class, Dataset, Features, FitReport, Predictions, Result, Target};

/// Settings for fitting a model. A learner never changes; each fit returns a new [`Model`].
///
/// A learner of your own needs [`fit`](Self::fit), and its model [`Model::predictions`]. It then works in pipelines,
/// cross-validation and searches.
pub trait Learner: Sync + Sized {
    /// What it learns to predict: `f64` or [`Class`].
    type Target: Target;
    /// The model that it gives.
    type Model: Model<Target = Self::Target>;

    /// Fits a model to `data`.
    fn fit(&self, data: &Dataset<Self::Target>) -> Result<Self::Model>;

    /// Fits each candidate to the same data, and returns the results in their order.
    ///
    /// By default each is fitted alone. Ridge shares one pass over the data, logistic regression starts each fit from
    /// the last, and wrappers forward to the learner inside.
    fn fit_each(candidates: &[&Self], data: &Dataset<Self::Target>) -> Vec<Result<Self::Model>> {
        candidates
            .iter()
            .map(|candidate| candidate.fit(data))
            .collect()
    }

    /// For each of `parts`, which together are the rows of `data`, every candidate fitted to all the other parts.
    ///
    /// This is how a search shares work across its folds. `None`, the default, means that the learner has no quicker way
    /// than a fit for each fold. A pipeline must not forward it, since each fold fits its own preprocessing.
    #[doc(hidden)]
    fn fit_folds(
        _candidates: &[&Self],
        _data: &Dataset<Self::Target>,
        _parts: &[Dataset<Self::Target>],
    ) -> Option<Vec<Vec<Self::Model>>> {
        None
    }
}

/// A fitted model.
pub trait Model: Send + Sync {
    /// What it predicts: `f64` or [`Class`].
    type Target: Target;

    /// Everything that the model says about these rows: values, and any scores and probabilities.
    fn predictions(&self, features: &Features) -> Result<Predictions<Self::Target>>;

    /// How the fit went.
    fn report(&self) -> &FitReport {
        static NOTHING_TO_REPORT: FitReport = FitReport::new();
        &NOTHING_TO_REPORT
    }

    /// The predicted quantity or class of each row of a dataset, features or a bare array.
    fn predict(&self, features: impl Into<Features>) -> Result<<Self::Target as Target>::Values>
    where
        Self: Sized,
    {
        Ok(self.predictions(&features.into())?.into_values())
    }

    /// The predictions of several models for the same rows, in their order.
    ///
    /// By default each predicts alone. Linear models share one pass over the rows, and pipelines equal preprocessing.
    fn predictions_each(
        models: &[&Self],
        features: &Features,
    ) -> Vec<Result<Predictions<Self::Target>>>
    where
        Self: Sized,
    {
        models
            .iter()
            .map(|model| model.predictions(features))
            .collect()
    }
}

/// The scores and probabilities of any model of classes. See [`Predictions`] for their layout.
pub trait Classifier: Model<Target = Class> + Sized {
    /// A score for each row and class: decision values if the model has them, or else its probabilities.
    fn scores(&self, features: impl Into<Features>) -> Result<Array2<f64>> {
        self.predictions(&features.into())?.scores().cloned()
    }

    /// A probability for each row and class.
    fn probabilities(&self, features: impl Into<Features>) -> Result<Array2<f64>> {
        self.predictions(&features.into())?.probabilities().cloned()
    }

    /// Each row's score for one class.
    fn score_of(&self, features: impl Into<Features>, class: &str) -> Result<Array1<f64>> {
        self.predictions(&features.into())?.score_of(class)
    }

    /// Each row's probability of one class.
    fn probability_of(&self, features: impl Into<Features>, class: &str) -> Result<Array1<f64>> {
        self.predictions(&features.into())?.probability_of(class)
    }
}

impl<M: Model<Target = Class>> Classifier for M {}

/// Runs `work` once for each group of items that are `alike`, and returns its results in the items' order.
///
/// This is how a [`Learner::fit_each`] shares work among the candidates that can share it. `work` returns one result
/// for each member of its group, or one error that then stands for them all.
pub fn for_each_group<'a, Item, Output>(
    items: &[&'a Item],
    alike: impl Fn(&Item, &Item) -> bool,
    mut work: impl FnMut(&[&'a Item]) -> Result<Vec<Result<Output>>>,
) -> Vec<Result<Output>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (position, item) in items.iter().enumerate() {
        match groups.iter_mut().find(|group| alike(items[group[0]], item)) {
            Some(group) => group.push(position),
            None => groups.push(vec![position]),
        }
    }
    let mut results: Vec<(usize, Result<Output>)> = Vec::with_capacity(items.len());
    for group in groups {
        let members: Vec<&Item> = group.iter().map(|&position| items[position]).collect();
        match work(&members) {
            Ok(outputs) => results.extend(group.into_iter().zip(outputs)),
            Err(error) => results.extend(
                group
                    .into_iter()
                    .map(|position| (position, Err(error.clone()))),
            ),
        }
    }
    results.sort_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}
