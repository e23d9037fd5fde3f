//! `aula predict`

use std::path::PathBuf;

use aula::data::Table;
use aula::report::terminal;
use aula::workflow::{PredictionOptions, SavedModel};
use clap::Args;

use crate::arguments::values::{self, List, items};
use crate::arguments::{General, Given, Reading, is_standard_stream, load_model};
use crate::failure::Failure;
use crate::{json, output, progress};

#[derive(Args)]
pub struct Options {
    /// A model file, from --save or from the library
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    /// Write the result to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Columns to copy beside the predictions, such as an id
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    keep: Vec<List>,
    /// The lowest score that counts as positive [default: the model's own]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    threshold: Option<f64>,
    /// The class that --threshold is for [default: the model's own positive class]
    #[arg(
        long,
        value_name = "LABEL",
        requires = "threshold",
        allow_negative_numbers = true
    )]
    positive: Option<String>,
    /// Add `low` and `high`, which hold this share of the true quantities, such as 0.9
    #[arg(long, value_name = "LEVEL", value_parser = values::level)]
    interval: Option<f64>,
    /// Add the N columns that do most to each prediction, with what each adds
    #[arg(long, value_name = "N", value_parser = values::count::<1, 1_000_000>)]
    reasons: Option<usize>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let out = options
        .out
        .as_deref()
        .filter(|path| !is_standard_stream(path));
    if let Some(path) = out {
        output::check_destination("--out", path, &[&options.model, &options.reading.file])?;
    }
    let model = progress::during("Loading the model", || options.load())?;
    let reader = options.reading.reader().as_trained(model.schema());
    let table = options.reading.read_with(&reader)?;
    let kept = options.kept_columns(&table)?;
    let extras = PredictionOptions::default()
        .given(options.interval, PredictionOptions::interval)
        .given(options.reasons, PredictionOptions::reasons);
    let mut result = progress::during("Predicting", || model.predict_table_with(&table, &extras))?;
    general.flags.rewrite_findings(&mut result.findings);
    if let Some((name, _)) = kept
        .iter()
        .find(|(name, _)| result.column_names().contains(name))
    {
        return Err(Failure::Usage(format!(
            "--keep would give two columns named `{name}`; leave it out"
        )));
    }

    let bytes = if general.json {
        format!("{}\n", json::prediction(&result, &kept)).into_bytes()
    } else {
        output::tell(&terminal::findings(&result.findings));
        result
            .write_csv(Vec::new(), &kept)
            .map_err(|cause| Failure::Refused(cause.to_string()))?
    };
    match out {
        Some(path) => output::save(path, bytes),
        None => output::print_data(&bytes),
    }
}

impl Options {
    /// The name and the cells of each column in `--keep`.
    fn kept_columns(&self, table: &Table) -> aula::Result<Vec<(String, Vec<String>)>> {
        let mut kept = Vec::new();
        for name in items(&self.keep) {
            kept.push((table.column(name)?.name().to_string(), table.text(name)?));
        }
        Ok(kept)
    }

    fn load(&self) -> Result<SavedModel, Failure> {
        let model = load_model(&self.model, &self.reading)?;
        let Some(threshold) = self.threshold else {
            return Ok(model);
        };
        let positive = self.positive.as_deref().or(model.positive());
        let has_two_classes = model.classes().is_some_and(|classes| classes.len() == 2);
        if positive.is_none() && has_two_classes {
            return Err(Failure::Usage(
                "this model names no positive class, so --threshold needs --positive".into(),
            ));
        }
        // Any other model refuses a threshold, whatever the class.
        let positive = positive.unwrap_or_default().to_string();
        Ok(model.with_threshold(&positive, threshold)?)
    }
}
