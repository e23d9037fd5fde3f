//! The model file that a command is given.

use std::path::Path;

use aula::workflow::SavedModel;

use super::reading::{Reading, is_standard_stream};
use crate::failure::Failure;

/// The model at `path`, which is to be applied to the file of `reading`.
pub fn load_model(path: &Path, reading: &Reading) -> Result<SavedModel, Failure> {
    if is_standard_stream(path) && is_standard_stream(&reading.file) {
        return Err(Failure::Usage(
            "MODEL and FILE cannot both be standard input; name a file for one".into(),
        ));
    }
    let loaded = if is_standard_stream(path) {
        SavedModel::read_from(std::io::stdin().lock())
    } else {
        SavedModel::load(path)
    };
    loaded.map_err(|error| match error {
        aula::Error::InvalidModel(cause) => {
            Failure::Refused(format!("cannot load {}: {cause}", path.display()))
        }
        other => other.into(),
    })
}
