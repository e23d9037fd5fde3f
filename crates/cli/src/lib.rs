//! The `aula` command: arguments in, library calls, text out.
//!
//! It is a library only so that the playground can run the same code. Nothing here is a stable API.

mod arguments;
mod command_line;
mod commands;
mod failure;
mod flags;
pub mod in_memory;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
mod json;
mod output;
mod parquet_file;
mod progress;
mod typed;

/// A page gets no signals.
#[cfg(target_family = "wasm")]
mod interrupt {
    pub fn postponed<Output>(work: impl FnOnce() -> Output) -> Output {
        work()
    }
}

use std::process::ExitCode;

use aula::report::terminal::harmless;
use clap::{CommandFactory, FromArgMatches};

use arguments::General;
use command_line::{Arguments, Command};
use failure::Failure;
use flags::Flags;

const REFUSED: u8 = 1;
const WRONG_USAGE: u8 = 2;
const DRIFT: u8 = 3;

/// Runs the process's command line.
pub fn main() -> ExitCode {
    let Arguments { command, general } = parse();
    let (message, status) = match run(command, &general) {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Library(error)) => (general.flags.explain(&error), REFUSED),
        Err(Failure::Refused(message)) => (message, REFUSED),
        Err(Failure::Usage(message)) => (message, WRONG_USAGE),
        Err(Failure::Drift) => ("the new rows have drifted".into(), DRIFT),
    };
    output::tell(&format!("error: {}", harmless(&message)));
    ExitCode::from(status)
}

fn parse() -> Arguments {
    let mut parser = Arguments::command();
    let matches = parser.get_matches_mut();
    arguments_of(&parser, &matches).unwrap_or_else(|error| error.exit())
}

/// The arguments, with a note of the chosen command's flags.
fn arguments_of(
    parser: &clap::Command,
    matches: &clap::ArgMatches,
) -> clap::error::Result<Arguments> {
    let mut arguments = Arguments::from_arg_matches(matches)?;
    let chosen = matches
        .subcommand_name()
        .and_then(|name| parser.find_subcommand(name));
    arguments.general.flags = chosen.map(Flags::of).unwrap_or_default();
    Ok(arguments)
}

fn run(command: Command, general: &General) -> Result<(), Failure> {
    if let Some(threads) = general.threads {
        start_threads(threads)?;
    }
    match command {
        Command::Inspect(options) => commands::inspect::run(&options, general),
        Command::Fit(options) => commands::fit::run(&options, general),
        Command::Predict(options) => commands::predict::run(&options, general),
        Command::Score(options) => commands::score::run(&options, general),
        Command::Check(options) => commands::check::run(&options, general),
        Command::Evaluate(options) => commands::evaluate::run(&options, general),
        Command::Completions { shell } => {
            // Written to memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "aula", &mut script);
            output::print_bytes(&script)
        }
    }
}

fn start_threads(threads: usize) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build_global().map_err(|cause| {
        Failure::Usage(format!(
            "cannot start {threads} threads ({cause}); lower --threads"
        ))
    })
}
