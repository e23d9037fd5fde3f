//! A learner chosen at run time.

use std::marker::PhantomData;
use std::mem::discriminant;

use aula_base::{Class, Dataset, Learner, Result, Target, for_each_group};
use aula_models::*;

use super::{AnyModel, Chain, retype, wrong_target};

/// Any one of aula's learners, so that learners of different types can share a list or a search.
///
/// Candidates of the same kind still share their work in [`fit_each`](Learner::fit_each).
///
/// ```
/// use aula_base::Learner;
/// use aula_eval::{GridSearch, Metric};
/// use aula_models::{MeanBaseline, Ridge};
/// use aula_workflow::AnyLearner;
///
/// let candidates: [AnyLearner<f64>; 2] = [MeanBaseline::new().into(), Ridge::new().into()];
/// let search = GridSearch::among(candidates, Metric::rmse()).fit(&aula_data::diabetes())?;
/// assert_eq!(search.chosen(), 1);
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct AnyLearner<T: Target> {
    kind: Kind,
    target: PhantomData<T>,
}

macro_rules! learners {
    ($($Learner:ident: $Target:ty,)*) => {
        #[derive(Debug, Clone, PartialEq)]
        enum Kind {
            $($Learner($Learner),)*
        }

        $(impl From<$Learner> for AnyLearner<$Target> {
            fn from(learner: $Learner) -> Self {
                Self { kind: Kind::$Learner(learner), target: PhantomData }
            }
        })*

        /// Fits one or more learners of the same kind.
        fn fit_alike<T: Target>(alike: &[&AnyLearner<T>], data: &Dataset<T>) -> Result<Vec<Result<Chain>>> {
            match alike[0].kind {
                $(Kind::$Learner(_) => {
                    let learners: Vec<&$Learner> = alike
                        .iter()
                        .filter_map(|any| if let Kind::$Learner(learner) = &any.kind { Some(learner) } else { None })
                        .collect();
                    let data: Dataset<$Target> = retype(data.clone()).ok_or_else(wrong_target)?;
                    let models = match learners[..] {
                        [only] => vec![only.fit(&data)],
                        _ => $Learner::fit_each(&learners, &data),
                    };
                    Ok(models.into_iter().map(|model| model.map(Chain::new)).collect())
                })*
            }
        }
    };
}

learners! {
    MeanBaseline: f64,
    LinearRegression: f64,
    Ridge: f64,
    KernelRidge: f64,
    KNeighboursRegressor: f64,
    DecisionTreeRegressor: f64,
    RandomForestRegressor: f64,
    MlpRegressor: f64,
    MajorityBaseline: Class,
    LogisticRegression: Class,
    LinearSvm: Class,
    KernelSvm: Class,
    KNeighboursClassifier: Class,
    NearestCentre: Class,
    DecisionTreeClassifier: Class,
    RandomForestClassifier: Class,
    MlpClassifier: Class,
}

/// A learner has a setting if applying it changes nothing.
impl<T: Target> AnyLearner<T> {
    /// Whether it is least squares or logistic regression with no penalty.
    pub(crate) fn is_unpenalised(&self) -> bool {
        match &self.kind {
            Kind::LinearRegression(_) => true,
            Kind::Ridge(ridge) => {
                [ridge.clone().lambda(0.0), ridge.clone().alpha(0.0)].contains(ridge)
            }
            Kind::LogisticRegression(logistic) => {
                [logistic.clone().lambda(0.0), logistic.clone().alpha(0.0)].contains(logistic)
            }
            _ => false,
        }
    }

    pub(crate) fn has_intercept(&self) -> bool {
        match &self.kind {
            Kind::Ridge(ridge) => ridge.clone().intercept(true) == *ridge,
            Kind::LogisticRegression(logistic) => logistic.clone().intercept(true) == *logistic,
            Kind::LinearSvm(svm) => svm.clone().intercept(true) == *svm,
            _ => true,
        }
    }

    /// Whether its predictions change with the columns' units. A perceptron standardises them itself.
    pub(crate) fn depends_on_units(&self) -> bool {
        match self.kind {
            Kind::Ridge(_) | Kind::LogisticRegression(_) => !self.is_unpenalised(),
            Kind::LinearSvm(_) | Kind::KernelSvm(_) | Kind::KernelRidge(_) => true,
            Kind::KNeighboursClassifier(_)
            | Kind::KNeighboursRegressor(_)
            | Kind::NearestCentre(_) => true,
            _ => false,
        }
    }
}

impl<T: Target> Learner for AnyLearner<T> {
    type Target = T;
    type Model = AnyModel<T>;

    fn fit(&self, data: &Dataset<T>) -> Result<AnyModel<T>> {
        Self::fit_each(&[self], data).remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<T>) -> Vec<Result<AnyModel<T>>> {
        let same_kind = |a: &Self, b: &Self| discriminant(&a.kind) == discriminant(&b.kind);
        let chains = for_each_group(candidates, same_kind, |alike| fit_alike(alike, data));
        chains
            .into_iter()
            .map(|chain| chain.map(AnyModel::from_chain))
            .collect()
    }
}
