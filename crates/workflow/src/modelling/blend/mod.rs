//! Blending: a weighted sum of several models, with the weights fitted to their out-of-fold predictions.

mod contributions;
mod model;
mod newton;
mod stacking;

use aula_base::{Dataset, Learner, Result, Target, check};
use aula_eval::{AutoFolds, Splitter, out_of_fold};

pub(crate) use model::BlendModel;
pub(crate) use stacking::Stacking;

use crate::{AnyLearner, AnyModel};

/// A weighted sum of several learners' predictions, which is usually better than any one of them.
///
/// The weights are never negative, and are fitted to predictions from five folds that respect groups and times. For
/// classes the sum is of log-probabilities, or of an SVM's scores, so the result is calibrated. A quantity is a weighted mean, and stays near
/// the range of the training targets, however wild one member is on an outlying row. A member that adds little is
/// left out.
///
/// Each member gets the preprocessing that suits it, so a blend takes categories, texts and missing cells as they are.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
/// use aula::models::{KNeighboursRegressor, Ridge};
/// use aula::workflow::Blend;
/// use aula::{Learner, Model};
///
/// let data = aula::data::diabetes();
/// let blend = Blend::new([Ridge::new().into(), KNeighboursRegressor::new(20).into()]);
/// assert_eq!(blend.fit(&data)?.predict(&data)?.len(), data.n_rows());
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Blend<T: Target> {
    members: Vec<AnyLearner<T>>,
    folds: AutoFolds,
}

impl<T: Target> Blend<T> {
    /// A blend of one or more learners.
    pub fn new(members: impl IntoIterator<Item = AnyLearner<T>>) -> Self {
        Self {
            members: members.into_iter().map(AnyLearner::prepared).collect(),
            folds: AutoFolds::default(),
        }
    }

    /// The seed of the folds: 42 by default.
    pub fn seed(self, seed: u32) -> Self {
        Self {
            folds: self.folds.seed(seed),
            ..self
        }
    }
}

impl<T: Target> Learner for Blend<T> {
    type Target = T;
    type Model = AnyModel<T>;

    fn fit(&self, data: &Dataset<T>) -> Result<AnyModel<T>> {
        check::at_least("the number of members", self.members.len(), 1)?;
        let folds = self.folds.split(data)?;
        let mut held_out = Vec::new();
        for member in &self.members {
            held_out.push(out_of_fold(member, data, &folds)?);
        }
        let predictions: Vec<_> = held_out.iter().map(|each| &each.predictions).collect();
        let (kept, stacking) = Stacking::fit(&held_out[0].data, &predictions)?;
        let models = kept.iter().map(|&member| self.members[member].fit(data));
        Ok(stacking.into_model(models.collect::<Result<_>>()?))
    }
}
