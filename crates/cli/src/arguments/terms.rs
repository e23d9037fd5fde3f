//! The options of `fit` for those who read coefficients.

use std::path::PathBuf;

use aula::Target;
use aula::workflow::Fitting;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Coefficients")]
pub struct Terms {
    /// Measure a category's other levels from this one [default: its first]
    #[arg(long, value_name = "COL=LEVEL", value_parser = column_and_level)]
    reference_level: Vec<String>,
    /// Add a product of columns, such as 'age*dose'; a category gives one for each level
    #[arg(long, value_name = "A*B")]
    interaction: Vec<String>,
    /// Give sandwich standard errors, which hold even if some rows are noisier than the model assumes
    #[arg(long)]
    robust: bool,
    /// Write the table of coefficients as CSV
    #[arg(long, value_name = "FILE")]
    pub coefficients: Option<PathBuf>,
}

fn column_and_level(text: &str) -> Result<String, String> {
    if text.contains('=') {
        Ok(text.into())
    } else {
        Err("give a column and one of its levels, such as rank=4".into())
    }
}

impl Terms {
    /// Adds these options to a fit of rows with these columns.
    pub fn applied<T: Target>(
        &self,
        mut fitting: Fitting<T>,
        columns: &aula::Schema,
    ) -> Fitting<T> {
        for choice in &self.reference_level {
            // Either part may hold an `=` of its own, as the level `<=50K` does.
            let signs = choice.match_indices('=');
            let mut splits = signs.map(|(at, _)| (&choice[..at], &choice[at + 1..]));
            let first = splits.clone().next();
            let known = splits.find(|(column, _)| columns.position(column).is_ok());
            if let Some((column, level)) = known.or(first) {
                fitting = fitting.reference_level(column, level);
            }
        }
        fitting.interactions(&self.interaction).robust(self.robust)
    }
}
