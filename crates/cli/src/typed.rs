//! The running command as it was typed, so that a result can say how to repeat it or to vary it.

use std::fmt;

/// The arguments, each quoted for a shell.
pub struct TypedCommand(Vec<String>);

impl TypedCommand {
    pub fn of_this_run() -> Self {
        let arguments = std::env::args_os().skip(1);
        Self::new(arguments.map(|argument| argument.to_string_lossy().into_owned()))
    }

    pub fn new(arguments: impl Iterator<Item = String>) -> Self {
        let arguments = arguments.map(|argument| {
            let quoted = shlex::try_quote(&argument).unwrap_or(argument.as_str().into());
            quoted.into_owned()
        });
        Self(arguments.collect())
    }

    /// The same command with more `options`, which are already quoted.
    pub fn with_options(&self, options: &str) -> String {
        let mut arguments = self.0.clone();
        // Whatever follows `--` is a file's name.
        let end = arguments.iter().position(|argument| argument == "--");
        arguments.insert(end.unwrap_or(arguments.len()), options.into());
        Self(arguments).to_string()
    }
}

impl fmt::Display for TypedCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "aula {}", self.0.join(" "))
    }
}
