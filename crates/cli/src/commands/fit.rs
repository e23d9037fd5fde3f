//! `aula fit`

use std::path::{Path, PathBuf};
use std::time::Instant;

use aula::data::{ColumnChoice, ColumnKind, Extract, Table, Task};
use aula::report::terminal;
use aula::workflow::{Family, Fitting, FittingResult};
use aula::{Class, Dataset, Finding, FindingCode, Target};
use aula_base::wording::quoted;
use clap::Args;

use crate::arguments::{Columns, General, Given, Model, Reading, Terms};
use crate::failure::{Failure, refuse_for_quantity};
use crate::{json, output, progress};

#[derive(Args)]
pub struct Options {
    /// Write the model, with its preprocessing, class names and threshold, for `aula predict`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Fit the log of a quantity; predictions and scores stay in the file's units
    #[arg(long)]
    log_target: bool,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let model = &options.model;
    options.check(general)?;
    let started = Instant::now();
    let table = options.reading.table()?;
    let reading_time = started.elapsed();
    let target = table.column(&options.columns.target)?.name().to_string();
    let mut result = progress::during("Fitting", || options.fit(table, general.seed))?;
    result.model = result.model.with_target(target);
    general.flags.rewrite_findings(&mut result.findings);

    if let Some(path) = &options.terms.coefficients {
        output::save(path, coefficient_csv(&result, model.family)?)?;
    }
    if let Some(path) = &options.save {
        output::save(path, progress::during("Saving", || result.model.to_json())?)?;
    }
    if general.json {
        return output::print_json(&json::fitting(model.family.name(), &result, reading_time));
    }
    let settings = model.options.settings(general.seed, result.rows as f64);
    let title = (model.family.description().title)(&settings, result.task);
    output::print(&terminal::fitting(title, &result))?;
    if let Some(path) = &options.terms.coefficients {
        output::print_path("The coefficients are in", path)?;
    }
    if let Some(path) = &options.save {
        output::print_path("The model is in", path)?;
    }
    Ok(())
}

fn coefficient_csv(result: &FittingResult, family: Family) -> Result<Vec<u8>, Failure> {
    let Some(coefficients) = &result.coefficients else {
        return Err(Failure::Usage(format!(
            "--model {} has no coefficients; leave out --coefficients, or choose a linear model",
            family.name()
        )));
    };
    let csv = coefficients.write_csv(Vec::new());
    csv.map_err(|cause| Failure::Refused(format!("cannot write the coefficients: {cause}")))
}

impl Options {
    /// Refuses, before any file is read, options that cannot go together and outputs that cannot be written.
    fn check(&self, general: &General) -> Result<(), Failure> {
        self.model.check(self.columns.positive.is_some(), general)?;
        let family = self.model.family;
        let has_log_link = matches!(family, Family::Poisson | Family::Gamma);
        if self.log_target && (has_log_link || family.suits(false).is_err()) {
            let reason = if has_log_link {
                "models the log of the mean already"
            } else {
                "predicts classes"
            };
            return Err(Failure::Usage(format!(
                "--log-target does not apply to --model {}, which {reason}",
                family.name()
            )));
        }
        let mut in_use: Vec<&Path> = vec![&self.reading.file];
        for (option, path) in [
            ("--save", &self.save),
            ("--coefficients", &self.terms.coefficients),
        ] {
            if let Some(path) = path {
                output::check_destination(option, path, &in_use)?;
                in_use.push(path);
            }
        }
        Ok(())
    }

    fn fit(&self, table: Table, seed: u32) -> Result<FittingResult, Failure> {
        let settings = self.model.options.settings(seed, 1.0);
        let choice = self
            .columns
            .choice()
            .given(settings.exposure(), ColumnChoice::exposure);
        let positive = self.columns.positive.as_deref();
        let guess = self.numbered_classes(&table, seed)?;
        if guess.is_some() || self.predicts_classes(&table)? {
            let mut extract = table.into_classification(&choice)?;
            extract.findings.extend(guess);
            let fitting = self
                .fitting(&extract.data, seed)?
                .balanced(self.model.class_weight.is_some())
                .given(positive, Fitting::positive)
                .given(self.model.threshold, Fitting::threshold);
            self.finish(&fitting, extract, seed)
        } else {
            let target = table.column(&self.columns.target)?.name();
            refuse_for_quantity(target, &self.model.for_classes(positive.is_some()))?;
            let extract = table.into_regression(&choice)?;
            let fitting = self
                .fitting(&extract.data, seed)?
                .log_target(self.log_target);
            self.finish(&fitting, extract, seed)
        }
    }

    /// A family that has one kind of learner decides the task. Otherwise the target does.
    fn predicts_classes(&self, table: &Table) -> Result<bool, Failure> {
        let family = self.model.family;
        let target = table.column(&self.columns.target)?;
        let holds_classes = |cause: String, remedy: &str| {
            let target = quoted(target.name());
            Failure::Refused(format!(
                "the target {target} holds classes, and {cause}; {remedy}"
            ))
        };
        match (family.suits(true), family.suits(false)) {
            (Ok(()), Err(_)) if self.columns.quantity => Err(Failure::Usage(
                "this --model predicts classes; choose another, or leave out --quantity".into(),
            )),
            (Ok(()), Err(_)) => Ok(true),
            (Err(_), _) if target.kind() == ColumnKind::Category => Err(holds_classes(
                format!("--model {} predicts a quantity", family.name()),
                "use --model logistic",
            )),
            (Err(_), _) => Ok(false),
            (Ok(()), Ok(())) => match table.task(&self.columns.choice())? {
                Task::Regression => Ok(false),
                _ if self.log_target => Err(holds_classes(
                    "--log-target is for a quantity".into(),
                    "leave it out, or give --quantity",
                )),
                _ => Ok(true),
            },
        }
    }

    /// An SVM takes a few whole numbers as classes, unless an option says otherwise. The finding tells the user so.
    fn numbered_classes(&self, table: &Table, seed: u32) -> Result<Option<Finding>, Failure> {
        const MOST_CLASSES: usize = 30;
        let family = self.model.family;
        let settings = self.model.options.settings(seed, 1.0);
        let may_be_classes = matches!(family, Family::LinearSvm | Family::RbfSvm)
            && !(self.columns.quantity || self.log_target)
            && family.learner::<Class>(&settings).is_ok()
            && table.task(&self.columns.choice())? == Task::Regression;
        if !may_be_classes {
            return Ok(None);
        }
        let target = table.column(&self.columns.target)?.name();
        let rows = table.complete_rows(&[target])?.data;
        let mut values = table.numbers(target, &rows)?.to_vec();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let are_codes = values.len() <= MOST_CLASSES.min(rows.len() / 2)
            && values.iter().all(|value| value.fract() == 0.0);
        let message = format!(
            "the target {} has only {} whole values, and was taken as classes; if it is a quantity, give --quantity",
            quoted(target),
            values.len()
        );
        Ok(
            are_codes
                .then(|| Finding::new(FindingCode::Assumption, message).with_columns([target])),
        )
    }

    fn fitting<T: Target>(&self, data: &Dataset<T>, seed: u32) -> aula::Result<Fitting<T>> {
        let mut settings = self.model.options.settings(seed, data.total_weight());
        if let aula::TargetView::Classes(labels) = T::view(data.target())
            && let [first, _] = labels.classes()
        {
            settings.first_class_is_positive =
                *first == aula::data::positive_class(labels, self.columns.positive.as_deref())?;
        }
        let learner = self.model.family.learner::<T>(&settings)?;
        let fitting = Fitting::new(learner)
            .degree(self.model.degree)
            .scale(settings.scales());
        Ok(self.terms.applied(fitting, data.schema()))
    }

    fn finish<T: Target>(
        &self,
        fitting: &Fitting<T>,
        extract: Extract<Dataset<T>>,
        seed: u32,
    ) -> Result<FittingResult, Failure> {
        let mut result = fitting.run(&extract.data)?;
        if self.save.is_some() {
            result.model = fitting.summarised(result.model, &extract.data, seed)?;
        }
        result.findings.extend(extract.findings);
        Ok(result)
    }
}
