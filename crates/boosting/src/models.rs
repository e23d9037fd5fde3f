//! Fitted boosted trees.

use aula_base::ndarray::{Array2, Axis};
use aula_base::{
    Class, Error, Features, FitReport, Model, Predictions, Result, Schema, Validate, check,
    find_name, for_each_group,
};
use serde::{Deserialize, Serialize};

use crate::loss::Loss;
use crate::predictor::Predictor;
use crate::shap::{ContributionScale, Contributions};

/// What [`GradientBoostingClassifier`](crate::GradientBoostingClassifier) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GradientBoostingClassifierModel {
    pub(crate) schema: Schema,
    pub(crate) classes: Vec<String>,
    /// The positions of the classes that had training rows.
    pub(crate) trained: Vec<usize>,
    pub(crate) predictor: Predictor,
}

/// What [`GradientBoostingRegressor`](crate::GradientBoostingRegressor) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GradientBoostingRegressorModel {
    pub(crate) schema: Schema,
    pub(crate) predictor: Predictor,
}

macro_rules! of_both_models {
    ($($Model:ident: $Target:ty),*) => {$(
        impl $Model {
            /// The columns that it was fitted to.
            pub fn schema(&self) -> &Schema {
                &self.schema
            }

            /// The number of rounds that it keeps. After early stopping, that is the best round.
            pub fn n_rounds(&self) -> usize {
                self.predictor.rounds.len()
            }

            /// The loss on the held-out rows after each round that was tried; empty if none were held out. The
            /// report's costs are the same loss on the training rows, and its stopping measure is the lowest of these.
            pub fn validation_losses(&self) -> &[f64] {
                &self.predictor.validation_losses
            }

            /// Each column's share of the splits' gains on the training rows; all 0 if nothing was split. It favours
            /// columns with many distinct values.
            pub fn importances(&self) -> Vec<f64> {
                self.predictor.importances(self.schema.n_columns())
            }

            /// The model as it was after its first rounds. After 0 it is a constant.
            #[must_use]
            pub fn truncated(&self, n_rounds: usize) -> Self {
                let mut model = self.clone();
                model.predictor.truncate(n_rounds);
                model
            }
        }

        impl Model for $Model {
            type Target = $Target;

            fn predictions(&self, features: &Features) -> Result<Predictions<$Target>> {
                Self::predictions_each(&[self], features).swap_remove(0)
            }

            fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<$Target>>> {
                let share_bins = |a: &Self, b: &Self| a.predictor.shares_bins_with(&b.predictor);
                for_each_group(models, share_bins, |group| {
                    let first = group[0];
                    let predictors: Vec<&Predictor> = group.iter().map(|model| &model.predictor).collect();
                    let finish = |scores: &[f64], row: &mut [f64]| first.write_results(scores, row);
                    let results = Predictor::predict_each(&predictors, &first.schema, features, first.width(), &finish)?;
                    Ok(results.into_iter().map(|results| first.to_predictions(results)).collect())
                })
            }

            fn report(&self) -> &FitReport {
                &self.predictor.report
            }
        }
    )*};
}

of_both_models!(
    GradientBoostingClassifierModel: Class,
    GradientBoostingRegressorModel: f64
);

impl GradientBoostingClassifierModel {
    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each column's SHAP value for one class: in log-odds for two classes, and in that class's score for more.
    pub fn contributions(
        &self,
        features: impl Into<Features>,
        class: &str,
    ) -> Result<Contributions> {
        let position = find_name("class", class, &self.classes)?;
        let Ok(trained) = self.trained.binary_search(&position) else {
            return Err(Error::Unsupported(format!(
                "class `{class}` had no training rows, so its probability is always 0; explain another class"
            )));
        };
        let (output, sign, scale) = match (self.trained.len(), trained) {
            (2, 0) => (0, -1.0, ContributionScale::LogOdds),
            (2, _) => (0, 1.0, ContributionScale::LogOdds),
            _ => (trained, 1.0, ContributionScale::Logarithm),
        };
        self.predictor
            .contributions(&self.schema, &features.into(), output, sign, scale)
    }

    /// A row of results holds each class's score, and then each one's probability.
    fn width(&self) -> usize {
        2 * self.classes.len()
    }

    fn to_predictions(&self, results: Array2<f64>) -> Result<Predictions<Class>> {
        let (scores, probabilities) = results.view().split_at(Axis(1), self.classes.len());
        Predictions::from_scores(&self.classes, scores.to_owned())?
            .with_probabilities(probabilities.to_owned())
    }

    /// As in logistic regression, a score is the class's log-odds if there are two, and else its term of the softmax.
    fn write_results(&self, outputs: &[f64], results: &mut [f64]) {
        let (scores, probabilities) = results.split_at_mut(self.classes.len());
        let (trained_scores, terms) = match *outputs {
            [log_odds] => (&[-log_odds, log_odds][..], &[0.0, log_odds][..]),
            _ => (outputs, outputs),
        };
        let highest = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        scores.fill(f64::NEG_INFINITY);
        for (position, &class) in self.trained.iter().enumerate() {
            scores[class] = trained_scores[position];
            probabilities[class] = (terms[position] - highest).exp();
        }
        let total: f64 = probabilities.iter().sum();
        for probability in probabilities {
            *probability /= total;
        }
    }
}

impl Validate for GradientBoostingClassifierModel {
    fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.trained)?;
        check::consistent(
            self.predictor.loss == Loss::of_classes(self.trained.len()),
            "the loss",
        )?;
        self.predictor.validate(&self.schema)
    }
}

impl GradientBoostingRegressorModel {
    /// Each column's SHAP value: in the target's unit, or under the Poisson loss in its logarithm.
    pub fn contributions(&self, features: impl Into<Features>) -> Result<Contributions> {
        let features = features.into();
        let explain = |factor, scale| {
            self.predictor
                .contributions(&self.schema, &features, 0, factor, scale)
        };
        if self.predictor.loss != Loss::Poisson {
            return explain(self.predictor.unit, ContributionScale::Prediction);
        }
        let mut contributions = explain(1.0, ContributionScale::Logarithm)?;
        contributions.base += self.predictor.unit.ln();
        Ok(contributions)
    }

    fn width(&self) -> usize {
        1
    }

    fn to_predictions(&self, results: Array2<f64>) -> Result<Predictions<f64>> {
        let values = results.index_axis_move(Axis(1), 0);
        check::finite("the prediction", &values)?;
        Ok(Predictions::new(values))
    }

    fn write_results(&self, scores: &[f64], prediction: &mut [f64]) {
        let Predictor { loss, unit, .. } = self.predictor;
        let scaled = if loss == Loss::Poisson {
            scores[0].exp()
        } else {
            scores[0]
        };
        prediction[0] = unit * scaled;
    }
}

impl Validate for GradientBoostingRegressorModel {
    fn validate(&self) -> Result<()> {
        let is_for_classes = matches!(self.predictor.loss, Loss::Logistic | Loss::Softmax(_));
        check::consistent(!is_for_classes, "the loss")?;
        self.predictor.validate(&self.schema)
    }
}
