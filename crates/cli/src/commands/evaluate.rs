//! `aula evaluate`

use std::path::{Path, PathBuf};

use aula::data::{ColumnChoice, Table, Task};
use aula::eval::{ThresholdRule, Top};
use aula::report::{StudyPage, terminal};
use aula::workflow::families::Priority;
use aula::workflow::{Effort, Family, Progress, Study, StudyResult};
use clap::{Args, ValueEnum};

use crate::arguments::{
    ClassWeight, Columns, General, Given, Reading, family_parser, is_standard_stream, read_file,
    values,
};
use crate::failure::{Failure, refuse_for_quantity};
use crate::progress::{self, Meter};
use crate::typed::TypedCommand;
use crate::{json, output};

#[derive(Args)]
pub struct Options {
    /// The folder for report.html
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Write the chosen model, with its preprocessing, class names and threshold, for `aula predict`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Once the chosen model is tested, fit it again on all the rows for --save; do so for real use
    #[arg(long)]
    refit: bool,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    design: Design,
    #[command(flatten)]
    threshold: Threshold,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Evaluation")]
struct Design {
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = family_parser(), help = model_help())]
    model: Vec<Family>,
    /// How much work to spend on the search
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    effort: EffortLevel,
    /// Test on this file's rows, and train on all of the first file
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Keep the rows that share a value here, such as one patient's, on one side of every split
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// Always test on rows that are later by this column than the training rows
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// How many folds to cross-validate on [default: 5, or 3 with --effort quick]
    #[arg(long, value_name = "N", value_parser = values::count::<2, 100>)]
    folds: Option<usize>,
    /// The metric that chooses the model [default: rmse, roc_auc (average_precision below 10% positives) or f1_macro]
    #[arg(long, value_name = "NAME", value_parser = values::metric)]
    metric: Option<String>,
    /// Fit the log of a quantity; predictions and scores stay in the file's units
    #[arg(long)]
    log_target: bool,
    /// Score each level of this column apart, and name any that is clearly worse
    #[arg(long, value_name = "COL")]
    by: Option<String>,
    /// Weight the training rows so that each class counts the same
    #[arg(long, value_name = "HOW")]
    class_weight: Option<ClassWeight>,
    /// The metric's best reachable value, such as an expert's, for the diagnosis [default: the best model's]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    reference: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Two classes")]
struct Threshold {
    /// Call a row positive from this probability or score up, instead of choosing a threshold
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["min_recall", "min_precision"])]
    threshold: Option<f64>,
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
    /// The precision, recall and lift of the likeliest test rows: a share or a number, as 10% or 500
    #[arg(long, value_name = "SIZE")]
    top: Option<Top>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EffortLevel {
    Quick,
    Normal,
    Thorough,
}

impl From<EffortLevel> for Effort {
    fn from(level: EffortLevel) -> Self {
        match level {
            EffortLevel::Quick => Self::Quick,
            EffortLevel::Normal => Self::Normal,
            EffortLevel::Thorough => Self::Thorough,
        }
    }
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
    let report = options.report_path();
    options.check_files(&report)?;
    let table = options.reading.table()?;
    let meter = Meter::bar();
    let show = move |progress: &Progress| meter.show(&progress.stage, progress.done);
    let result = options.run_study(table, general, show)?;

    let typed = TypedCommand::of_this_run();
    let next_command = options.next_command(&result, &typed);
    let page = progress::during("Writing the report", || options.page(&result, &typed));
    output::save(&report, page)?;
    if let Some(path) = &options.save {
        output::save(path, progress::during("Saving", || result.model.to_json())?)?;
    }
    if general.json {
        return output::print_json(&json::study(&result, next_command.as_deref(), &report));
    }

    // The summary ends with the next step, and this is the command that takes it.
    output::print(&terminal::study(&result))?;
    if let Some(command) = &next_command {
        output::print(&terminal::harmless(&format!("      {command}")))?;
    }
    output::print("")?;
    output::print_path("The full report is in", &report)?;
    match &options.save {
        Some(path) => output::print_path("The model is in", path),
        None if options.refit => output::print("The refitted model was not kept; add --save FILE."),
        None => Ok(()),
    }
}

impl Threshold {
    fn rule(&self) -> Option<ThresholdRule> {
        // The parser lets only one of these through.
        self.threshold
            .map(ThresholdRule::fixed)
            .or(self.min_recall.map(ThresholdRule::min_recall))
            .or(self.min_precision.map(ThresholdRule::min_precision))
    }

    /// Of a false alarm, and of a miss.
    fn costs(&self) -> Option<(f64, f64)> {
        self.cost_fp.or(self.cost_fn)?;
        Some((self.cost_fp.unwrap_or(1.0), self.cost_fn.unwrap_or(1.0)))
    }
}

impl Options {
    fn report_path(&self) -> PathBuf {
        let folder = self.out.strip_prefix(".").unwrap_or(&self.out);
        folder.join("report.html")
    }

    fn source(&self) -> String {
        if is_standard_stream(&self.reading.file) {
            "standard input".into()
        } else {
            self.reading.file.display().to_string()
        }
    }

    fn check_files(&self, report: &Path) -> Result<(), Failure> {
        let test = self.design.test.as_deref();
        if test.is_some_and(|test| output::is_same_file(test, &self.reading.file)) {
            return Err(Failure::Usage(
                "--test names the training file, and a model must be tested on other rows; give another, or leave it out"
                    .into(),
            ));
        }
        let mut in_use = vec![self.reading.file.as_path()];
        in_use.extend(test);
        output::check_destination("--out", report, &in_use)?;
        in_use.push(report);
        match &self.save {
            Some(path) => output::check_destination("--save", path, &in_use),
            None => Ok(()),
        }
    }

    /// Whether the study reads a second file.
    pub fn has_test_file(&self) -> bool {
        self.design.test.is_some()
    }

    /// The study of a table, with its advice in the command's terms.
    pub fn run_study(
        &self,
        table: Table,
        general: &General,
        on_progress: impl Fn(&Progress) + Send + Sync + 'static,
    ) -> Result<StudyResult, Failure> {
        let choice = self
            .columns
            .choice()
            .given(self.design.group.as_deref(), ColumnChoice::group)
            .given(self.design.time.as_deref(), ColumnChoice::time);
        let target = table.column(&self.columns.target)?.name();
        self.check_task(table.task(&choice)?, target)?;

        let study = self.study(general.seed).on_progress(on_progress);
        let mut result = match &self.design.test {
            Some(path) => study.run_table_split(table, &choice, |schema| {
                read_file(&self.reading.reader().as_trained(schema), path)
            }),
            None => study.run_table(table, &choice),
        }?;
        result.reword(&|sentence| general.flags.rewrite(sentence));
        Ok(result)
    }

    /// The contents of report.html.
    pub fn page(&self, result: &StudyResult, typed: &TypedCommand) -> String {
        let next_command = self.next_command(result, typed);
        StudyPage::new(result)
            .source(self.source())
            .command(typed.to_string())
            .given(next_command.as_deref(), StudyPage::next_command)
            .html()
    }

    fn study(&self, seed: u32) -> Study {
        let design = &self.design;
        Study::new()
            .seed(seed)
            .given(design.folds, Study::folds)
            .families(design.model.iter().copied())
            .effort(design.effort.into())
            .refit(self.refit)
            .log_target(design.log_target)
            .balanced(design.class_weight.is_some())
            .given(design.metric.as_deref(), Study::metric)
            .given(design.reference, Study::reference)
            .given(design.by.as_deref(), Study::by)
            .given(self.columns.positive.as_deref(), Study::positive)
            .given(self.threshold.top, Study::top)
            .given(self.threshold.costs(), |study, (false_alarm, miss)| {
                study.costs(false_alarm, miss)
            })
            // This comes after the costs, so that a fixed threshold replaces the cheapest one.
            .given(self.threshold.rule(), Study::threshold)
    }

    /// Refuses options that this kind of target leaves nothing to do.
    fn check_task(&self, task: Task, target: &str) -> Result<(), Failure> {
        let threshold = &self.threshold;
        let for_two_classes = [
            ("--positive", self.columns.positive.is_some()),
            ("--threshold", threshold.threshold.is_some()),
            ("--min-recall", threshold.min_recall.is_some()),
            ("--min-precision", threshold.min_precision.is_some()),
            ("--cost-fp", threshold.cost_fp.is_some()),
            ("--cost-fn", threshold.cost_fn.is_some()),
            ("--top", threshold.top.is_some()),
        ];
        if task == Task::Regression {
            let is_weighted = self.design.class_weight.is_some();
            refuse_for_quantity(target, &[("--class-weight", is_weighted)])?;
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

    /// The user's own command, with the setting that takes the next step.
    pub fn next_command(&self, result: &StudyResult, typed: &TypedCommand) -> Option<String> {
        let setting = result.answer.next_setting.as_deref()?;
        // A refit is of no use unless it is kept.
        if setting == "--refit" && self.save.is_none() {
            Some(typed.with_options("--refit --save model.json"))
        } else {
            Some(typed.with_options(setting))
        }
    }
}
