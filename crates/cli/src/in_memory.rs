//! `aula evaluate` with no files and no terminal, as the playground runs it. Each error is the command's own message.

use aula::data::Table;
use aula::report::terminal;
use aula::workflow::Progress;
use clap::CommandFactory;
use serde_json::Value;

use crate::arguments::General;
use crate::command_line::{Arguments, Command};
use crate::commands::evaluate;
use crate::failure::Failure;
use crate::json;
use crate::typed::TypedCommand;

/// A parsed command line.
pub struct Invocation {
    options: evaluate::Options,
    general: General,
    typed: TypedCommand,
}

/// What the command would write and print.
pub struct Evaluation {
    /// The contents of report.html.
    pub report: String,
    /// The contents of the model file.
    pub model: String,
    /// What `--json` prints.
    pub json: Value,
}

impl Invocation {
    /// `aula evaluate FILE --target TARGET`, and further `options` as they would be typed in a shell.
    pub fn new(file: &str, target: &str, options: &str) -> Result<Self, String> {
        let options = shlex::split(options).ok_or("a quote in the options is never closed")?;
        // A leading dash would make a name look like an option.
        let folder = if file.starts_with('-') { "./" } else { "" };
        let mut words = vec!["aula".into(), "evaluate".into()];
        words.extend([format!("{folder}{file}"), format!("--target={target}")]);
        words.extend(options);
        let mut parser = Arguments::command();
        let arguments = (parser.try_get_matches_from_mut(&words))
            .and_then(|matches| crate::arguments_of(&parser, &matches))
            .map_err(|error| error.to_string())?;
        let Command::Evaluate(options) = arguments.command else {
            unreachable!("the line starts with `aula evaluate`");
        };
        if options.has_test_file() {
            return Err("--test names a second file, which a page cannot open; leave it out, or use the command".into());
        }
        Ok(Self {
            options,
            general: arguments.general,
            typed: TypedCommand::new(words.into_iter().skip(1)),
        })
    }

    /// Reads the file's contents.
    pub fn table(&self, contents: Vec<u8>) -> Result<Table, String> {
        let table = self.options.reading.reader().read_bytes(contents);
        table.map_err(|error| self.explain(&error))
    }

    /// What `aula inspect` prints.
    pub fn inspection(&self, table: &Table) -> String {
        let mut findings = table.findings();
        self.general.flags.rewrite_findings(&mut findings);
        terminal::inspection(table, &findings)
    }

    /// Runs the study.
    pub fn evaluate(
        &self,
        table: Table,
        on_progress: impl Fn(&Progress) + Send + Sync + 'static,
    ) -> Result<Evaluation, String> {
        let result = self.options.run_study(table, &self.general, on_progress);
        let result = result.map_err(|failure| match failure {
            Failure::Library(error) => self.explain(&error),
            Failure::Refused(message) | Failure::Usage(message) => message,
            _ => unreachable!("a study prints nothing"),
        })?;
        let next_command = self.options.next_command(&result, &self.typed);
        Ok(Evaluation {
            report: self.options.page(&result, &self.typed),
            model: (result.model.to_json()).map_err(|error| self.explain(&error))?,
            json: json::study(&result, next_command.as_deref(), "report.html".as_ref()),
        })
    }

    /// An error of the library, in the command's terms.
    pub fn explain(&self, error: &aula::Error) -> String {
        self.general.flags.explain(error)
    }
}
