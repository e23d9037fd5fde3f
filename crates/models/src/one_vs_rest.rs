//! Many classes from a learner of two.

use aula_base::{
    Class, Dataset, Features, FitReport, Labels, Learner, Model, Predictions, Result, Validate,
    check,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::limits::check_scores;

/// The classes of each two-class problem, in sorted order.
const SIDES: [&str; 2] = ["rest", "this"];

/// Fits one model for each class against all the others, and predicts the class whose model scores highest.
///
/// Each model sees the classes `rest` and `this`. If they give probabilities, those of `this` are scaled to sum to 1.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
/// use aula::models::{LogisticRegression, OneVsRest};
///
/// let data = Dataset::classification(array![[0.0, 0.0], [5.0, 0.0], [0.0, 5.0]], ["daisy", "rose", "tulip"])?;
/// let model = OneVsRest::new(LogisticRegression::new()).fit(&data)?;
/// assert_eq!(model.predict(array![[6.0, 1.0]])?.get(0), Some("rose"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct OneVsRest<L> {
    learner: L,
}

impl<L: Learner<Target = Class>> OneVsRest<L> {
    /// Wraps a learner whose models give scores or probabilities.
    pub fn new(learner: L) -> Self {
        Self { learner }
    }
}

impl<L: Learner<Target = Class>> Learner for OneVsRest<L> {
    type Target = Class;
    type Model = OneVsRestModel<L::Model>;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        Self::fit_each(&[self], data).swap_remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<Self::Model>> {
        let learners: Vec<&L> = candidates
            .iter()
            .map(|candidate| &candidate.learner)
            .collect();
        match fit_against_rest(&learners, data) {
            Ok(models) => models,
            Err(error) => candidates.iter().map(|_| Err(error.clone())).collect(),
        }
    }
}

/// One result for each learner. They share their work within each class.
fn fit_against_rest<L: Learner<Target = Class>>(
    learners: &[&L],
    data: &Dataset<Class>,
) -> Result<Vec<Result<OneVsRestModel<L::Model>>>> {
    let trained_classes = data.present_classes()?;
    let mut by_learner: Vec<Vec<Result<L::Model>>> = learners.iter().map(|_| Vec::new()).collect();
    for &class in &trained_classes {
        let codes = data.target().codes().iter();
        let sides = codes
            .map(|&code| u32::from(code as usize == class))
            .collect();
        let two_classes = data.with_target(Labels::from_codes(&SIDES, sides)?)?;
        for (fits, fit) in by_learner
            .iter_mut()
            .zip(L::fit_each(learners, &two_classes))
        {
            fits.push(fit);
        }
    }
    let assemble = |fits: Vec<Result<L::Model>>| {
        let models: Vec<L::Model> = fits.into_iter().collect::<Result<_>>()?;
        let findings = models
            .iter()
            .flat_map(|model| model.report().findings().to_vec());
        Ok(OneVsRestModel {
            classes: data.classes().to_vec(),
            trained_classes: trained_classes.clone(),
            report: FitReport::new().with_findings(findings),
            models,
        })
    };
    Ok(by_learner.into_iter().map(assemble).collect())
}

/// The model of [`OneVsRest`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OneVsRestModel<M> {
    classes: Vec<String>,
    trained_classes: Vec<usize>,
    models: Vec<M>,
    report: FitReport,
}

impl<M> OneVsRestModel<M> {
    /// The classes, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each class that had training rows, with its model.
    pub fn models(&self) -> Vec<(&str, &M)> {
        self.trained_classes
            .iter()
            .map(|&class| self.classes[class].as_str())
            .zip(&self.models)
            .collect()
    }

    /// The same classes, with each model converted.
    pub fn map<N>(&self, convert: impl FnMut(&M) -> N) -> OneVsRestModel<N> {
        OneVsRestModel {
            classes: self.classes.clone(),
            trained_classes: self.trained_classes.clone(),
            models: self.models.iter().map(convert).collect(),
            report: self.report.clone(),
        }
    }
}

impl<M: Model<Target = Class>> Model for OneVsRestModel<M> {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let shape = (features.n_rows(), self.classes.len());
        let mut scores = Array2::from_elem(shape, f64::NEG_INFINITY);
        let mut probabilities = Array2::zeros(shape);
        let mut has_probabilities = true;
        let models: Vec<&M> = self.models.iter().collect();
        for (&class, predictions) in self
            .trained_classes
            .iter()
            .zip(M::predictions_each(&models, features))
        {
            let predictions = predictions?;
            scores
                .column_mut(class)
                .assign(&predictions.score_of(SIDES[1])?);
            has_probabilities &= predictions.has_probabilities();
            if has_probabilities {
                probabilities
                    .column_mut(class)
                    .assign(&predictions.probability_of(SIDES[1])?);
            }
        }
        let predictions = Predictions::from_scores(&self.classes, scores)?;
        if !has_probabilities {
            return Ok(predictions);
        }
        for mut row in probabilities.rows_mut() {
            if row.sum() == 0.0 {
                for &class in &self.trained_classes {
                    row[class] = 1.0;
                }
            }
            row /= row.sum();
        }
        predictions.with_probabilities(probabilities)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl<M: Validate> Validate for OneVsRestModel<M> {
    fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.trained_classes)?;
        check::consistent(
            self.models.len() == self.trained_classes.len(),
            "the number of models",
        )?;
        self.models.validate()
    }
}
