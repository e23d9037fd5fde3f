//! The model file. Every later release must read every version of it, so nothing here can be renamed or removed.
//!
//! Version 2 packs its trees into a string. Trees can read either form, so one struct reads both versions.

use std::sync::Arc;

use aula_base::{
    Class, Column, Error, FeatureKind, Features, Model, Result, Schema, Validate, check,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::SavedModel;
use super::layout::ListsOnOneLine;
use crate::modelling::any::{Chain, Estimator, Threshold};
use crate::modelling::summary::TrainingSummary;
use crate::{AnyModel, AnyTransform};

const FORMAT: &str = "aula model";
const FORMAT_VERSION: u64 = 2;

/// What every version of the format holds. It is read first, so that a newer file is not taken for a damaged one.
#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    format_version: Option<u64>,
    written_by: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    format: String,
    format_version: u64,
    written_by: String,
    // `deserialize_with` makes these keys required: a file that has lost its threshold must not pass for a whole one.
    #[serde(deserialize_with = "Option::deserialize")]
    target: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    classes: Option<Vec<String>>,
    #[serde(deserialize_with = "Option::deserialize")]
    positive: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    threshold: Option<f64>,
    columns: Vec<Column>,
    preprocessing: AnyTransform,
    model: Arc<Estimator>,
    #[serde(default, skip_serializing_if = "TrainingSummary::is_empty")]
    training: TrainingSummary,
}

pub(super) fn write(saved: &SavedModel) -> serde_json::Result<Vec<u8>> {
    let file = Version1 {
        format: FORMAT.into(),
        format_version: FORMAT_VERSION,
        written_by: format!("aula {}", env!("CARGO_PKG_VERSION")),
        target: saved.target.clone(),
        classes: saved.classes().map(<[String]>::to_vec),
        positive: saved.positive.clone(),
        threshold: saved.threshold(),
        columns: saved.schema().columns().to_vec(),
        preprocessing: saved.chain.preprocessing.clone(),
        model: saved.chain.model.clone(),
        training: saved.summary.clone(),
    };
    let mut bytes = Vec::new();
    file.serialize(&mut serde_json::Serializer::with_formatter(
        &mut bytes,
        ListsOnOneLine::default(),
    ))?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub(super) fn read(bytes: &[u8]) -> Result<SavedModel> {
    let heading = serde_json::from_slice::<Heading>(bytes).map_err(|cause| {
        let names_the_format =
            String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).contains(FORMAT);
        if names_the_format {
            damaged(&cause)
        } else {
            not_a_model()
        }
    })?;
    if heading.format.as_deref() != Some(FORMAT) {
        return Err(not_a_model());
    }
    let writer = heading
        .written_by
        .unwrap_or_else(|| "a later release".into());
    if let Some(version) = heading
        .format_version
        .filter(|&version| version > FORMAT_VERSION)
    {
        return Err(Error::InvalidModel(format!(
            "it is in format version {version}, from {writer}, and this release reads up to version {FORMAT_VERSION}; \
             upgrade aula"
        )));
    }
    check::consistent(
        heading.format_version.is_some_and(|version| version >= 1),
        "the format version",
    )?;
    serde_json::from_slice::<Version1>(bytes)
        .map_err(|cause| damaged(&cause))?
        .into_model()
}

impl Version1 {
    fn into_model(self) -> Result<SavedModel> {
        let threshold = self.threshold.map(|value| Threshold {
            positive: self.positive.clone().unwrap_or_default(),
            value,
        });
        let chain = Chain {
            preprocessing: self.preprocessing,
            model: self.model,
            threshold,
        };
        chain.validate()?;
        check::consistent(
            chain.schema().columns() == self.columns,
            "the columns differ from the model's own",
        )?;
        let classes = chain.model.classes();
        check::consistent(
            classes == self.classes.as_deref(),
            "the classes differ from the model's own",
        )?;
        let is_one_of_two =
            |name| classes.is_some_and(|classes| classes.len() == 2 && classes.contains(name));
        check::consistent(
            self.positive.as_ref().is_none_or(is_one_of_two),
            "the positive class",
        )?;
        check::consistent(
            steps_join(&chain),
            "a step does not take the columns that the one before it gives",
        )?;
        self.training.validate(chain.schema())?;
        Ok(SavedModel {
            target: self.target,
            positive: self.positive,
            chain,
            summary: self.training,
        })
    }
}

/// Sends a row of zeros through the chain, where each step matches what it is given to its own columns.
fn steps_join(chain: &Chain) -> bool {
    let Ok(zeros) = row_of_zeros(chain.schema()) else {
        return false;
    };
    let outcome = match chain.model.classes() {
        Some(_) => AnyModel::<Class>::from_chain(chain.clone())
            .predictions(&zeros)
            .map(drop),
        None => AnyModel::<f64>::from_chain(chain.clone())
            .predictions(&zeros)
            .map(drop),
    };
    // Zeros may lie far from the training rows, so a complaint about the values themselves proves nothing.
    !matches!(
        outcome,
        Err(Error::UnknownName { .. }
            | Error::LengthMismatch { .. }
            | Error::CategoryColumn { .. }
            | Error::InvalidModel(_))
    )
}

/// A text needs a document to point to, and a category can stand for one.
fn row_of_zeros(schema: &Schema) -> Result<Features> {
    let zeros = Features::new(Array2::zeros((1, schema.n_columns())));
    let is_text = |column: &Column| column.kind() == FeatureKind::Text;
    if !schema.columns().iter().any(is_text) {
        return Ok(zeros);
    }
    let stand_in = |column: &Column| match column.kind() {
        FeatureKind::Text | FeatureKind::Category => Column::category(column.name(), [""]),
        _ => column.clone(),
    };
    zeros.with_schema(Schema::new(schema.columns().iter().map(stand_in))?)
}

fn not_a_model() -> Error {
    Error::InvalidModel(
        "it is not a model file of aula; give a file that a model was saved to".into(),
    )
}

fn damaged(cause: &serde_json::Error) -> Error {
    // A later release may add a kind of model or of step, and keep the format's version.
    if let Some((unknown, _)) = cause
        .to_string()
        .strip_prefix("unknown variant ")
        .and_then(|rest| rest.split_once(", expected"))
    {
        return Error::InvalidModel(format!(
            "it holds {unknown}, which this release does not know; upgrade aula or, if the file is damaged, restore it"
        ));
    }
    let what = if cause.is_eof() {
        format!("it ends early, at line {}", cause.line())
    } else {
        cause.to_string()
    };
    Error::InvalidModel(format!(
        "it is damaged ({what}); restore it from a copy, or fit and save it again"
    ))
}
