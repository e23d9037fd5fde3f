//! Why the command stopped, in its own terms.

use std::process::ExitCode;

use aula::Error;
use aula::report::terminal::harmless;

use crate::output;

pub enum Failure {
    /// The data or the model file cannot be used.
    Refused(String),
    /// The options make no sense, whatever the data.
    Usage(String),
    /// Whatever was reading the output has had enough, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Refused(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        output::tell(&format!("error: {}", harmless(&message)));
        ExitCode::from(status)
    }
}

/// The library's remedies name its own types and settings. Here they become options.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(match error {
            Error::NoRows => {
                "there are no rows to work on; `aula inspect` shows how the file is read".into()
            }
            Error::TooManyFolds {
                folds,
                unit,
                available,
            } => {
                format!(
                    "{folds} folds need at least {folds} {unit}, and there are {available}; lower --folds"
                )
            }
            Error::InvalidSetting {
                name,
                value,
                expected,
            } if option_for(&name).is_some() => {
                format!(
                    "{} is {value}; set it to {expected}",
                    option_for(&name).unwrap_or_default()
                )
            }
            Error::NotBinary {
                what,
                found,
                remedy,
            } if option_for(&what).is_some() => {
                format!(
                    "{} is for two classes, and the data has {found}; {remedy}",
                    option_for(&what).unwrap_or_default()
                )
            }
            other => other
                .to_string()
                .replace("use a lower degree", "lower --degree"),
        })
    }
}

fn option_for(setting: &str) -> Option<&'static str> {
    Some(match setting {
        "lambda" => "--lambda",
        "c" | "C" => "--c",
        "alpha" => "--alpha",
        "gamma" => "--gamma",
        "degree" => "--degree",
        "k" => "--neighbours",
        "threshold" | "a threshold" => "--threshold",
        "a positive class" => "--positive",
        "folds" | "n_folds" => "--folds",
        _ => return None,
    })
}
