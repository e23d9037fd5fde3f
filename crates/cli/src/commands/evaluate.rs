//! `aula evaluate`

use std::path::PathBuf;

use aula::data::{ColumnChoice, Task};
use aula::eval::ThresholdRule;
use aula::report::{StudyPage, terminal};
use aula::workflow::families::Priority;
use aula::workflow::{Family, Study};
use clap::Args;

use crate::arguments::{
    ClassWeight, Columns, General, Given, Reading, family_parser, is_standard_stream, values,
};
use crate::failure::{Failure, refuse_for_quantity};
use crate::progress::{self, Meter};
use crate::{json, output};

#[derive(Args)]
pub struct Options {
    /// The folder for report.html
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Write the chosen model, with its preprocessing, class names and threshold, for `aula predict`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    design: Design,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Evaluation")]
struct Design {
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = family_parser(), help = model_help())]
    model: Vec<Family>,
    /// Keep the rows that share a value here, such as one patient's, on one side of every split
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// Always test on rows that are later by this column than the training rows
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// How many folds to cross-validate on
    #[arg(long, value_name = "N", value_parser = values::count::<2, 100>, default_value_t = 5)]
    folds: usize,
    /// The metric that chooses the model [default: rmse, roc_auc (average_precision below 10% positives) or f1_macro]
    #[arg(long, value_name = "NAME", value_parser = values::metric)]
    metric: Option<String>,
    /// Choose the threshold that finds at least this share of the positives
    #[arg(long, value_name = "X", value_parser = values::share, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["min_precision", "cost_fp", "cost_fn"])]
    min_recall: Option<f64>,
    /// Choose the threshold at which at least this share of the alarms is true
    #[arg(long, value_name = "X", value_parser = values::share, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["cost_fp", "cost_fn"])]
    min_precision: Option<f64>,
    /// Choose the cheapest threshold, where a false alarm costs this much [default: 1]
    #[arg(long, value_name = "X", value_parser = values::positive, allow_negative_numbers = true)]
    cost_fp: Option<f64>,
    /// Choose the cheapest threshold, where a missed positive costs this much [default: 1]
    #[arg(long, value_name = "X", value_parser = values::positive, allow_negative_numbers = true)]
    cost_fn: Option<f64>,
    /// Weight the training rows so that each class counts the same
    #[arg(long, value_name = "HOW")]
    class_weight: Option<ClassWeight>,
    /// The metric's best reachable value, such as an expert's, for the diagnosis [default: the best model's]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    reference: Option<f64>,
}

fn model_help() -> String {
    let usual =
        Family::built_in().filter(|family| family.description().priority != Priority::WhenNamed);
    let names: Vec<&str> = usual.map(Family::name).collect();
    format!(
        "Try only these models, and the baseline; repeat it for several [default: {}]",
        names.join(", ")
    )
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let design = &options.design;
    let file = &options.reading.file;
    let report = options
        .out
        .strip_prefix(".")
        .unwrap_or(&options.out)
        .join("report.html");
    output::check_destination("--out", &report, &[file])?;
    if let Some(path) = &options.save {
        output::check_destination("--save", path, &[file, &report])?;
    }
    let table = options.reading.table()?;
    let choice = options.columns.choice();
    let choice = choice
        .given(design.group.as_deref(), ColumnChoice::group)
        .given(design.time.as_deref(), ColumnChoice::time);
    options.check_task(
        table.task(&choice)?,
        table.column(&options.columns.target)?.name(),
    )?;

    let meter = Meter::bar();
    let study = options
        .study(general.seed)
        .on_progress(move |progress| meter.show(&progress.stage, progress.done));
    let mut result = study.run_table(table, &choice)?;
    drop(study);
    general.flags.rewrite_findings(&mut result.findings);
    let sentences = result.verdict.iter_mut().chain(&mut result.next_steps);
    for sentence in sentences.chain(&mut result.design.notes) {
        *sentence = general.flags.rewrite(sentence);
    }
    if let Some(diagnosis) = &mut result.diagnosis {
        diagnosis.remedy = general.flags.rewrite(&diagnosis.remedy);
    }
    for skipped in &mut result.skipped {
        skipped.reason = general.flags.rewrite(&skipped.reason);
    }

    let source = if is_standard_stream(file) {
        "standard input".into()
    } else {
        file.display().to_string()
    };
    let page = progress::during("Writing the report", || {
        StudyPage::new(&result)
            .source(&source)
            .command(command_line())
            .html()
    });
    output::save(&report, page)?;
    if let Some(path) = &options.save {
        output::save(path, progress::during("Saving", || result.model.to_json())?)?;
    }
    if general.json {
        return output::print_json(&json::study(&result, &report));
    }
    output::print(&terminal::study(&result))?;
    output::print_path("The full report is in", &report)?;
    if let Some(path) = &options.save {
        output::print_path("The model is in", path)?;
    }
    Ok(())
}

impl Design {
    /// The parser lets only one kind of rule through.
    fn threshold_rule(&self) -> Option<ThresholdRule> {
        if let Some(recall) = self.min_recall {
            return Some(ThresholdRule::min_recall(recall));
        }
        if let Some(precision) = self.min_precision {
            return Some(ThresholdRule::min_precision(precision));
        }
        let has_costs = self.cost_fp.is_some() || self.cost_fn.is_some();
        has_costs
            .then(|| ThresholdRule::costs(self.cost_fp.unwrap_or(1.0), self.cost_fn.unwrap_or(1.0)))
    }
}

impl Options {
    fn study(&self, seed: u32) -> Study {
        let design = &self.design;
        Study::new()
            .seed(seed)
            .folds(design.folds)
            .families(design.model.iter().copied())
            .balanced(design.class_weight.is_some())
            .given(design.metric.as_deref(), Study::metric)
            .given(self.columns.positive.as_deref(), Study::positive)
            .given(design.threshold_rule(), Study::threshold)
            .given(design.reference, Study::reference)
    }

    /// Refuses options that this kind of target leaves nothing to do.
    fn check_task(&self, task: Task, target: &str) -> Result<(), Failure> {
        let design = &self.design;
        let for_two_classes = [
            ("--positive", self.columns.positive.is_some()),
            ("--min-recall", design.min_recall.is_some()),
            ("--min-precision", design.min_precision.is_some()),
            ("--cost-fp", design.cost_fp.is_some()),
            ("--cost-fn", design.cost_fn.is_some()),
        ];
        if task == Task::Regression {
            refuse_for_quantity(target, &[("--class-weight", design.class_weight.is_some())])?;
            refuse_for_quantity(target, &for_two_classes)?;
        }
        for (option, is_given) in for_two_classes {
            if is_given && task == Task::Multiclass {
                return Err(Failure::Refused(format!(
                    "{option} is for two classes, and `{target}` has more; leave it out"
                )));
            }
        }
        Ok(())
    }
}

/// The command as it was typed, quoted for a shell, so that the report can say how to repeat it.
fn command_line() -> String {
    let mut line = String::from("aula");
    for argument in std::env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        line.push(' ');
        line += &shlex::try_quote(&argument).unwrap_or(argument.clone());
    }
    line
}
