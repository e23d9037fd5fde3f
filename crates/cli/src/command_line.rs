//! The command line, and its help.

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use crate::arguments::General;
use crate::commands::{check, evaluate, fit, inspect, predict, score};

/// Fit, score and evaluate classic machine-learning models on your own tables.
#[derive(Parser)]
#[command(
    name = "aula",
    bin_name = "aula",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  aula inspect customers.csv
  aula evaluate customers.csv --target churn --save churn.json
  aula predict churn.json new-customers.csv --out predictions.csv

Results go to standard output; progress and errors go to standard error.
Exit status: 0 done, 1 the data or model file was refused, 2 wrong usage, 3 drift (see check)."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub general: General,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show how a file is read: its rows, columns, kinds and missing cells
    #[command(after_help = "\
Examples:
  aula inspect customers.csv
  aula inspect accounts.xlsx --sheet 2025 --header-row 3
  aula inspect survey.txt --separator ';' --decimal ',' --na -99,refused")]
    Inspect(inspect::Options),

    /// Fit one model to all rows, and show its coefficients and training scores
    #[command(after_help = "\
Examples:
  aula fit cars.csv --target mpg --features horsepower --model linear --degree 2
  aula fit admissions.csv --target admit --categorical rank --model logistic
  aula fit policies.csv --target claims --model poisson --exposure years --robust --coefficients rates.csv
  aula fit customers.csv --target churn --model rbf-svm --c 10 --save churn.json

Training scores flatter a model. `aula evaluate` measures it on rows that it has not seen.")]
    Fit(fit::Options),

    /// Apply a saved model to new rows, and write its predictions as CSV
    #[command(after_help = "\
Examples:
  aula predict churn.json new-customers.csv
  aula predict churn.json new-customers.csv --keep customer_id --out predictions.csv
  aula predict prices.json listings.csv --interval 0.9 --reasons 3
  aula predict churn.json june.csv --keep churn | aula score - --truth churn --prediction prediction

Columns are matched by name, and extra ones are ignored. The rows keep their order.")]
    Predict(predict::Options),

    /// Score any model's predictions against the truth, with 95% intervals
    #[command(after_help = "\
Examples:
  aula score results.csv --truth price --prediction estimate
  aula score results.csv --truth fraud --score probability --threshold 0.2
  aula score results.csv --truth churn --score probability --top 10% --by region
  aula score results.csv --truth price --prediction new_model,old_model
  aula score results.csv --truth grade --prediction guess --categorical grade

The truth is a class when it is text, has two values, or is named in --categorical; otherwise a quantity.")]
    Score(score::Options),

    /// Tell whether new rows still resemble a model's training rows, and whether it still scores as well
    #[command(after_help = "\
Examples:
  aula check churn.json june.csv
  aula check churn.json june.csv --fail-on-drift --json > june.json

The scores are given if the file has the model's target.")]
    Check(check::Options),

    /// Choose a model, test it on held-out rows, diagnose it, and write report.html
    #[command(after_help = "\
Examples:
  aula evaluate customers.csv --target churn
  aula evaluate visits.xlsx --target readmitted --group patient --min-recall 0.9
  aula evaluate sales.csv --target units --time week --out sales-report --save sales.json

It holds out 20% of the rows, cross-validates each candidate on the rest, and chooses the simplest one within a
standard error of the best.")]
    Evaluate(evaluate::Options),

    /// Print the script that completes aula's options in a shell
    #[command(after_help = "\
Examples:
  aula completions bash > ~/.local/share/bash-completion/completions/aula
  aula completions zsh > ~/.zfunc/_aula
  aula completions fish > ~/.config/fish/completions/aula.fish")]
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}
