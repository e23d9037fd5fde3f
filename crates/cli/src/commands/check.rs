//! `aula check`

use std::path::PathBuf;

use aula::report::terminal;
use clap::Args;

use crate::arguments::{General, Reading, load_model};
use crate::failure::Failure;
use crate::{json, output, progress};

#[derive(Args)]
pub struct Options {
    /// A model file, from --save or from the library
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    /// Exit with status 3 if a column has drifted or the scores are clearly worse
    #[arg(long)]
    fail_on_drift: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let load = || load_model(&options.model, &options.reading);
    let model = progress::during("Loading the model", load)?;
    let reader = options.reading.reader().as_trained(model.schema());
    let table = options.reading.read_with(&reader)?;
    let mut report = progress::during("Checking", || model.check_table(&table))?;
    general.flags.rewrite_findings(&mut report.findings);
    let printed = if general.json {
        output::print_json(&json::drift(&report))
    } else {
        output::print(&terminal::drift(&report))
    };
    match printed {
        // A closed pipe must not hide the alarm.
        Ok(()) | Err(Failure::ClosedPipe) if options.fail_on_drift && report.has_drift() => {
            Err(Failure::Drift)
        }
        other => other,
    }
}
