//! Why the command stopped.

pub enum Failure {
    /// The library refused the data or the model file.
    Library(aula::Error),
    /// The command itself refused them.
    Refused(String),
    /// The options make no sense, whatever the data.
    Usage(String),
    /// Whatever was reading the output has had enough, as `head` does.
    ClosedPipe,
    /// A check found drift, which was to count as a failure. The result has been printed.
    Drift,
}

impl From<aula::Error> for Failure {
    fn from(error: aula::Error) -> Self {
        Self::Library(error)
    }
}

/// Refuses the first of these options for classes that was given.
pub fn refuse_for_quantity(target: &str, options: &[(&str, bool)]) -> Result<(), Failure> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Failure::Refused(format!(
            "{option} is for classes, and `{target}` holds a quantity; leave it out, or name the target in --categorical"
        ))),
        None => Ok(()),
    }
}
