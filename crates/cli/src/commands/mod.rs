//! One module a command: its options, and the library calls that they lead to.

pub mod evaluate;
pub mod fit;
pub mod inspect;
pub mod predict;
pub mod score;

mod learners;

use aula::data::Table;

use crate::arguments::Reading;
use crate::failure::Failure;
use crate::progress;

fn read(reading: &Reading) -> aula::Result<Table> {
    progress::during("Reading the file", || reading.table())
}

/// Refuses the first of these options for classes that was given.
fn refuse_for_quantity(target: &str, options: &[(&str, bool)]) -> Result<(), Failure> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Failure::Refused(format!(
            "{option} is for classes, and `{target}` holds a quantity; leave it out, or name the target in --categorical"
        ))),
        None => Ok(()),
    }
}
