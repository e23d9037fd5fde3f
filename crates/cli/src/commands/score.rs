//! `aula score`

use aula::data::Table;
use aula::eval::Top;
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
    /// The column of predicted classes or quantities; or two models' columns, to compare them
    #[arg(long, value_name = "COL")]
    prediction: Vec<String>,
    /// A probability or score, of the positive class unless it is named for the other; or one column a class; or two
    /// models' columns, to compare them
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
    /// A second model's column of scores or predictions, to compare with the first's
    #[arg(long, value_name = "COL")]
    against: Option<String>,
    /// The precision, recall and lift of the rows with the highest scores: a share or a number, as 10% or 500
    #[arg(long, value_name = "SIZE", requires = "score")]
    top: Option<Top>,
    /// Score each level of this column apart, and name any that is clearly worse
    #[arg(long, value_name = "COL")]
    by: Option<String>,
    /// Give the cost of each 1,000 rows, where a false alarm costs this much [default: 1]
    #[arg(long, value_name = "X", value_parser = values::non_negative)]
    cost_fp: Option<f64>,
    /// Give the cost of each 1,000 rows, where a missed positive costs this much [default: 1]
    #[arg(long, value_name = "X", value_parser = values::non_negative)]
    cost_fn: Option<f64>,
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
    let predictions = options.predictions(&table)?;
    let scoring = Scoring::new(truth)
        .given(predictions.first(), Scoring::prediction)
        .given(
            predictions.get(1).or(options.against.as_ref()),
            Scoring::against,
        )
        .given(options.top, Scoring::top)
        .given(options.by.as_deref(), Scoring::by)
        .given(
            options.costs(),
            |scoring, (false_positive, false_negative)| {
                scoring.costs(false_positive, false_negative)
            },
        )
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

impl Options {
    /// The columns in `--prediction`. A comma parts two of them, unless the whole is a column's name.
    fn predictions(&self, table: &Table) -> Result<Vec<String>, Failure> {
        let mut columns = Vec::new();
        for given in &self.prediction {
            match values::list(given) {
                Ok(List(names)) if names.len() > 1 && table.column(given).is_err() => {
                    columns.extend(names)
                }
                _ => columns.push(given.clone()),
            }
        }
        let has_others = self.against.is_some() || !self.score.is_empty();
        if columns.len() + usize::from(has_others) > 2 {
            return Err(Failure::Usage(
                "a comparison is of two columns; give two to --prediction or two to --score, and no more".into(),
            ));
        }
        Ok(columns)
    }

    fn costs(&self) -> Option<(f64, f64)> {
        self.cost_fp.or(self.cost_fn)?;
        Some((self.cost_fp.unwrap_or(1.0), self.cost_fn.unwrap_or(1.0)))
    }
}
