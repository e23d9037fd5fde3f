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
    let table = super::read(&options.reading)?;
    if general.json {
        output::print_json(&json::table(&table))
    } else {
        output::print(&terminal::table(&table))
    }
}
