//! `aula predict`

use std::fmt::Display;
use std::io::Seek;
use std::path::PathBuf;

use aula::Finding;
use aula::data::Table;
use aula::report::terminal;
use aula::workflow::{PredictionOptions, PredictionResult, SavedModel};
use clap::Args;
use tempfile::SpooledTempFile;

use crate::arguments::values::{self, List, items};
use crate::arguments::{General, Given, Reading, is_standard_stream, load_model};
use crate::failure::Failure;
use crate::parquet_file::{self, ParquetWriter};
use crate::{json, output, progress};

/// Past this size, the result waits in a temporary file.
const MOST_BYTES_HELD: usize = 8 << 20;

#[derive(Args)]
pub struct Options {
    /// A model file, from --save or from the library
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    /// Write the result to this file instead of standard output; a name that ends in .parquet gives Parquet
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
    /// Refuse a category's level that training never saw
    #[arg(long)]
    strict: bool,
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
    if general.json && out.is_some_and(parquet_file::is_wanted) {
        return Err(Failure::Usage(
            "--out names a Parquet file, and --json writes JSON; choose one".into(),
        ));
    }
    let model = progress::during("Loading the model", || options.load())?;
    let reader = options.reading.reader().as_trained(model.schema());

    // JSON lists each column whole, so it cannot be written a block at a time.
    if general.json {
        let mut block = options.predict(&model, &options.reading.read_with(&reader)?)?;
        general.flags.rewrite_findings(&mut block.result.findings);
        let text = format!("{}\n", json::prediction(&block.result, &block.kept));
        return output::deliver(out, &mut text.as_bytes());
    }

    // The rows wait here, so that a bad line further down leaves no half of a result.
    let mut rows = SpooledTempFile::new(MOST_BYTES_HELD);
    let mut findings = Vec::new();
    let blocks = options.reading.blocks_with(&reader)?.map(|table| {
        let mut block = options.predict(&model, &table?)?;
        merge_findings(&mut findings, std::mem::take(&mut block.result.findings));
        Ok(block)
    });
    if out.is_some_and(parquet_file::is_wanted) {
        write_parquet(blocks, &mut rows)?;
    } else {
        write_csv(blocks, &mut rows)?;
    }
    general.flags.rewrite_findings(&mut findings);
    output::tell(&terminal::findings(&findings));
    rows.rewind().map_err(cannot_keep)?;
    output::deliver(out, &mut rows)
}

fn write_csv(
    blocks: impl Iterator<Item = Result<Block, Failure>>,
    output: &mut SpooledTempFile,
) -> Result<(), Failure> {
    for (position, block) in blocks.enumerate() {
        let Block { result, kept } = block?;
        let written = match position {
            0 => result.write_csv(&mut *output, &kept),
            _ => result.write_csv_rows(&mut *output, &kept),
        };
        written.map_err(cannot_keep)?;
    }
    Ok(())
}

fn write_parquet(
    mut blocks: impl Iterator<Item = Result<Block, Failure>>,
    output: &mut SpooledTempFile,
) -> Result<(), Failure> {
    let first = blocks.next().expect("a file with no rows is refused")?;
    let mut writer = ParquetWriter::new(output, &first.result, &first.kept).map_err(cannot_keep)?;
    for block in [Ok(first)].into_iter().chain(blocks) {
        let Block { result, kept } = block?;
        writer.write(&result, &kept).map_err(cannot_keep)?;
    }
    writer.finish().map_err(cannot_keep)
}

fn cannot_keep(cause: impl Display) -> Failure {
    Failure::Refused(format!(
        "cannot keep the predictions in a temporary file: {cause}; set TMPDIR to a folder with room"
    ))
}

/// Adds a block's findings. One that an earlier block had too is told once.
fn merge_findings(all: &mut Vec<Finding>, later: Vec<Finding>) {
    const AGAIN: &str = " The same is found further down the file, and is not counted here.";
    // Findings that name no column differ in their wording alone.
    let opening = |finding: &Finding| -> String {
        let letters = finding
            .message
            .chars()
            .filter(|letter| letter.is_alphabetic());
        letters
            .take(if finding.columns.is_empty() { 10 } else { 0 })
            .collect()
    };
    let n_earlier = all.len();
    for new in later {
        let is_same = |old: &&mut Finding| {
            old.code == new.code && old.columns == new.columns && opening(old) == opening(&new)
        };
        match all[..n_earlier].iter_mut().find(is_same) {
            Some(old) if old.message.ends_with(AGAIN) => {}
            Some(old) => old.message += AGAIN,
            None => all.push(new),
        }
    }
}

/// The predictions for some rows, and the name and cells of each column in `--keep`.
struct Block {
    result: PredictionResult,
    kept: Vec<(String, Vec<String>)>,
}

impl Options {
    fn predict(&self, model: &SavedModel, table: &Table) -> Result<Block, Failure> {
        let mut kept = Vec::new();
        for name in items(&self.keep) {
            kept.push((table.column(name)?.name().to_string(), table.text(name)?));
        }
        let options = PredictionOptions::default()
            .given(self.interval, PredictionOptions::interval)
            .given(self.reasons, PredictionOptions::reasons)
            .strict(self.strict);
        let result = progress::during("Predicting", || model.predict_table_with(table, &options))?;
        let added = result.column_names();
        if let Some((name, _)) = kept.iter().find(|(name, _)| added.contains(name)) {
            return Err(Failure::Usage(format!(
                "--keep would give two columns named `{name}`; leave it out"
            )));
        }
        Ok(Block { result, kept })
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
