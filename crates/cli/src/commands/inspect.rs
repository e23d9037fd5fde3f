//! `aula inspect`

use aula::report::terminal;
use clap::Args;

use crate::arguments::{General, Reading};
use crate::failure::Failure;
use crate::{json, output};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let table = options.reading.table()?;
    let mut findings = table.findings();
    general.flags.rewrite_findings(&mut findings);
    if general.json {
        output::print_json(&json::table(&table, &findings))
    } else {
        output::print(&terminal::inspection(&table, &findings))
    }
}
