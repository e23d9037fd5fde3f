//! The model file.

mod format;
mod layout;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use aula_base::{Error, Result, Schema, Target, Validate, check, find_name, write_atomically};
use aula_eval::ThresholdRule;

use super::any::{Chain, Threshold};
use super::summary::TrainingSummary;
use crate::{AnyModel, Coefficients, Savable};

/// The largest model file, in bytes.
const LARGEST_FILE: usize = 2 << 30;

/// What a model file holds: a model of either kind of target with its preprocessing, and the names around it.
///
/// The file is JSON with a format version, and a loaded model predicts bit for bit as the saved one did. To save or
/// load a model alone, [`Savable::save`] and [`AnyModel::load`] are shorter.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
/// use aula::{Class, Learner, Model};
/// use aula::models::LogisticRegression;
/// use aula::workflow::SavedModel;
///
/// let data = aula::data::synthetic::linear_classification(100, 2, 42)?;
/// let model = LogisticRegression::new().fit(&data)?;
/// let json = SavedModel::new(&model).with_target("churn").with_threshold("yes", 0.0)?.to_json()?;
///
/// let saved = SavedModel::from_json(json)?;
/// assert_eq!(saved.target(), Some("churn"));
/// assert!(saved.model::<Class>()?.predict(&data)?.iter().all(|class| class == "yes"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SavedModel {
    target: Option<String>,
    positive: Option<String>,
    chain: Chain,
    pub(super) summary: TrainingSummary,
}

impl SavedModel {
    /// Takes a copy of `model`, with its positive class and threshold if it was tuned for one.
    pub fn new(model: &(impl Savable + ?Sized)) -> Self {
        let chain = model.to_any().chain().clone();
        Self {
            target: None,
            positive: chain
                .threshold
                .as_ref()
                .map(|threshold| threshold.positive.clone()),
            chain,
            summary: TrainingSummary::default(),
        }
    }

    /// Records the name of the column that the model predicts.
    #[must_use]
    pub fn with_target(mut self, name: impl Into<String>) -> Self {
        self.target = Some(name.into());
        self
    }

    /// Records which of two classes is positive. Predictions stay as they were.
    pub fn with_positive(mut self, class: &str) -> Result<Self> {
        let positive = self.one_of_two(class)?;
        if let Some(threshold) = self
            .chain
            .threshold
            .as_ref()
            .filter(|threshold| threshold.positive != positive)
        {
            let tuned_for = &threshold.positive;
            return Err(Error::Unsupported(format!(
                "the model's threshold is for class `{tuned_for}`; give a threshold for `{positive}` too"
            )));
        }
        self.positive = Some(positive);
        Ok(self)
    }

    /// Predicts `positive` from this probability up or, if the model gives none, from this decision value.
    pub fn with_threshold(mut self, positive: &str, threshold: f64) -> Result<Self> {
        ThresholdRule::fixed(threshold).check()?;
        let positive = self.one_of_two(positive)?;
        // A tuned threshold that flags nothing lies just above the highest probability.
        if self.gives_probabilities() && !(0.0..=1f64.next_up()).contains(&threshold) {
            return Err(Error::setting(
                "threshold",
                threshold,
                "a probability, from 0 to 1",
            ));
        }
        self.chain.threshold = Some(Threshold {
            positive: positive.clone(),
            value: threshold,
        });
        self.positive = Some(positive);
        Ok(self)
    }

    fn one_of_two(&self, class: &str) -> Result<String> {
        let predicted = match self.classes() {
            Some(classes @ [_, _]) => {
                return Ok(classes[find_name("class", class, classes)?].clone());
            }
            Some(classes) => format!("{} classes", classes.len()),
            None => "a quantity".into(),
        };
        Err(Error::Unsupported(format!(
            "a positive class and a threshold are for two classes, and this model predicts {predicted}; leave them out"
        )))
    }

    /// Reads a model file of at most 2 GiB. A damaged file, or one from a later release, is an [`Error::InvalidModel`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let refused = |cause| Error::io("read", path, &cause);
        let file = File::open(path).map_err(refused)?;
        check_size(usize::try_from(file.metadata().map_err(refused)?.len()).unwrap_or(usize::MAX))?;
        Self::from_json(read_within_limit(file).map_err(refused)?)
    }

    /// Reads a model file from a stream, such as standard input.
    pub fn read_from(input: impl Read) -> Result<Self> {
        Self::from_json(
            read_within_limit(input)
                .map_err(|cause| Error::io("read", Path::new("the model"), &cause))?,
        )
    }

    /// Reads the text of a model file.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        check_size(json.as_ref().len())?;
        format::read(json.as_ref())
    }

    /// Writes the model file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, self.to_json()?)
    }

    /// The text of the model file.
    pub fn to_json(&self) -> Result<String> {
        let refused = |cause: &dyn std::fmt::Display| {
            Error::InvalidData(format!(
                "the model cannot be saved, as it would not load again: {cause}"
            ))
        };
        self.chain.validate().map_err(|cause| refused(&cause))?;
        let bytes = format::write(self).map_err(|cause| refused(&cause))?;
        // JSON has no infinity, and would hold `null` instead. Better to say so now than when the model is needed.
        Self::from_json(&bytes).map_err(|cause| refused(&cause))?;
        String::from_utf8(bytes).map_err(|cause| refused(&cause))
    }

    /// The model, as one of quantities (`f64`) or of [`Class`](aula_base::Class). The wrong kind is an error.
    pub fn model<T: Target>(&self) -> Result<AnyModel<T>> {
        if self.chain.predicts::<T>() {
            return Ok(AnyModel::from_chain(self.chain.clone()));
        }
        let message = if self.classes().is_some() {
            "this model predicts classes; take it as an `AnyModel<Class>`"
        } else {
            "this model predicts a quantity; take it as an `AnyModel<f64>`"
        };
        Err(Error::Unsupported(message.into()))
    }

    /// The columns that the model takes.
    pub fn schema(&self) -> &Schema {
        self.chain.schema()
    }

    /// The name of the column that it predicts, if that was recorded.
    pub fn target(&self) -> Option<&str> {
        self.target.as_deref()
    }

    /// The classes' names in sorted order, or `None` if it predicts a quantity.
    pub fn classes(&self) -> Option<&[String]> {
        self.chain.model.classes()
    }

    /// The positive one of two classes, if that was recorded.
    pub fn positive(&self) -> Option<&str> {
        self.positive.as_deref()
    }

    /// The lowest score that counts as positive. Without one, the class with the highest score is predicted.
    pub fn threshold(&self) -> Option<f64> {
        self.chain
            .threshold
            .as_ref()
            .map(|threshold| threshold.value)
    }

    /// Whether the model gives probabilities, so that its threshold is one too.
    pub fn gives_probabilities(&self) -> bool {
        self.chain.model.gives_probabilities()
    }

    /// As [`AnyModel::coefficients`]. With two classes, they favour the positive one.
    pub fn coefficients(&self) -> Option<Coefficients> {
        Some(self.chain.coefficients()?.favouring(self.positive()))
    }

    pub(super) fn chain(&self) -> &Chain {
        &self.chain
    }
}

fn check_size(bytes: usize) -> Result<()> {
    check::limit(
        "the bytes in a model file",
        bytes,
        LARGEST_FILE,
        "use fewer or shallower trees, or fewer rows",
    )
}

/// Reads no more than it takes to see that the limit is passed, since a pipe does not tell its length beforehand.
fn read_within_limit(input: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
        .take(LARGEST_FILE as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
