//! The options of every command.

use clap::Args;

use super::values;
use crate::flags::Flags;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct General {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// The seed of every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 42)]
    pub seed: u32,
    /// How many threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = values::count::<1, 1024>)]
    pub threads: Option<usize>,
    /// The flags that the running command may advise.
    #[arg(skip)]
    pub flags: Flags,
}
