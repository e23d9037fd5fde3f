//! The `aula` command: arguments in, library calls, text out.

mod arguments;
mod commands;
mod failure;
mod json;
mod output;
mod progress;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use failure::Failure;

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(Arguments { command, general }: Arguments) -> Result<(), Failure> {
    if let Some(threads) = general.threads {
        let started = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global();
        started.map_err(|cause| {
            Failure::Usage(format!(
                "cannot start {threads} threads ({cause}); lower --threads"
            ))
        })?;
    }
    match command {
        Command::Inspect(options) => commands::inspect::run(&options, &general),
        Command::Fit(options) => commands::fit::run(&options, &general),
        Command::Predict(options) => commands::predict::run(&options, &general),
        Command::Score(options) => commands::score::run(&options, &general),
        Command::Evaluate(options) => commands::evaluate::run(&options, &general),
        Command::Completions { shell } => {
            // Written to memory first, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "aula", &mut script);
            output::print_bytes(&script)
        }
    }
}
