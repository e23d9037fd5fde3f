//! The options that give each column its role.

use aula::data::{ColumnChoice, Missing};
use aula::workflow::families::Given;
use clap::{Args, ValueEnum};

use super::values::{self, List, items};

#[derive(Args)]
#[command(next_help_heading = "Columns")]
pub struct Columns {
    /// The column to predict
    #[arg(long, value_name = "COL")]
    pub target: String,
    /// The target is a quantity, though its numbers look like codes of classes
    #[arg(long)]
    pub quantity: bool,
    /// The columns to predict from [default: all but ids and constants]
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    features: Vec<List>,
    /// Columns to leave out
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    drop: Vec<List>,
    /// Columns whose numbers are codes of categories; the target may be one
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    categorical: Vec<List>,
    /// Columns to read as free text, for their words and spelling
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    text: Vec<List>,
    /// A column that says how many times each row counts
    #[arg(long, value_name = "COL")]
    weights: Option<String>,
    /// Fill in missing cells, or drop their rows; a row with no target is always dropped
    #[arg(long, value_name = "HOW", default_value = "impute")]
    missing: MissingCells,
    /// The positive one of two classes [default: yes, true, 1 and their like, or else the rarer]
    #[arg(long, value_name = "LABEL", allow_negative_numbers = true)]
    pub positive: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MissingCells {
    Impute,
    Drop,
}

impl Columns {
    pub fn choice(&self) -> ColumnChoice {
        ColumnChoice::new()
            .target(&self.target)
            .quantity(self.quantity)
            .features(items(&self.features))
            .drop(items(&self.drop))
            .categorical(items(&self.categorical))
            .text(items(&self.text))
            .given(self.weights.as_deref(), ColumnChoice::weights)
            .missing(match self.missing {
                MissingCells::Impute => Missing::Impute,
                MissingCells::Drop => Missing::Drop,
            })
    }
}
