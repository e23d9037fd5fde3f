//! `aula score`

use aula::report::terminal;
use aula::workflow::Scoring;
use clap::{ArgGroup, Args};

use crate::arguments::values::{self, List, items};
use crate::arguments::{General, Given, Reading};
use crate::failure::Failure;
use crate::{json, output, progress};

#[derive(Args)]
#[command(group(ArgGroup::new("predicted").args(["prediction", "score"]).required(true).multiple(true)))]
pub struct Options {
    /// The column of true values
    #[arg(long, value_name = "COL")]
    truth: String,
    /// The column of predicted classes or quantities
    #[arg(long, value_name = "COL")]
    prediction: Option<String>,
    /// A probability or score, of the positive class unless it is named for the other; or one column a class
    #[arg(long, value_name = "COL", value_parser = values::list)]
    score: Vec<List>,
    /// The class that the --score column is for, whatever its name says
    #[arg(
        long,
        value_name = "LABEL",
        requires = "score",
        allow_hyphen_values = true
    )]
    score_class: Option<String>,
    /// Whether scores from 0 to 100 are per cents [default: by their range and their column's name]
    #[arg(long, value_name = "BOOL", requires = "score")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    percent: Option<bool>,
    /// The positive class's lowest score [default: 0.5 for probabilities, 50 for per cents, else 0]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    #[arg(conflicts_with = "prediction")]
    threshold: Option<f64>,
    /// The positive one of two classes [default: yes, true, 1 and their like, or else the rarer]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    positive: Option<String>,
    /// Name the truth here if its numbers are codes of classes
    #[arg(long, value_name = "COL", value_parser = values::list)]
    categorical: Vec<List>,
    /// The truth is a quantity, though it has only two values
    #[arg(long, conflicts_with_all = ["score", "positive", "categorical"])]
    quantity: bool,
    /// A column that says how many times each row counts
    #[arg(long, value_name = "COL")]
    weights: Option<String>,
    /// A column that marks related rows, such as one patient's; the intervals allow for it
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// A column of dates or times; the intervals allow for rows close in time being alike
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// A metric to give besides the usual ones
    #[arg(long, value_name = "NAME", value_parser = values::metric)]
    metric: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let table = options.reading.table()?;
    let truth = table.column(&options.truth)?.name();
    let mut as_classes = options.quantity.then_some(false);
    for name in items(&options.categorical) {
        if table.column(name)?.name() == truth {
            as_classes = Some(true);
        }
    }
    let scoring = Scoring::new(truth)
        .given(options.prediction.as_deref(), Scoring::prediction)
        .scores(items(&options.score))
        .given(options.score_class.as_deref(), Scoring::score_class)
        .given(options.percent, Scoring::percent)
        .given(options.threshold, Scoring::threshold)
        .given(options.positive.as_deref(), Scoring::positive)
        .given(as_classes, Scoring::as_classes)
        .given(options.weights.as_deref(), Scoring::weights)
        .given(options.group.as_deref(), Scoring::group)
        .given(options.time.as_deref(), Scoring::time)
        .given(options.metric.as_deref(), Scoring::metric)
        .seed(general.seed);
    let mut result = progress::during("Scoring", || scoring.run(&table))?;
    general.flags.rewrite_findings(&mut result.findings);
    if general.json {
        output::print_json(&json::scoring(&result))
    } else {
        output::print(&terminal::scoring(&result))
    }
}
