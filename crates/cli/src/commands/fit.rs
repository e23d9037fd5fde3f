//! `aula fit`

use std::path::PathBuf;
use std::time::Instant;

use aula::data::{ColumnKind, Extract, Table, Task};
use aula::report::terminal;
use aula::workflow::{Fitting, FittingResult};
use aula::{Dataset, Target};
use aula_base::wording::quoted;
use clap::Args;

use crate::arguments::{Columns, General, Given, Model, Reading};
use crate::failure::{Failure, refuse_for_quantity};
use crate::{json, output, progress};

#[derive(Args)]
pub struct Options {
    /// Write the model, with its preprocessing, class names and threshold, for `aula predict`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let model = &options.model;
    model.check(options.columns.positive.is_some(), general)?;
    if let Some(path) = &options.save {
        output::check_destination("--save", path, &[&options.reading.file])?;
    }
    let started = Instant::now();
    let table = options.reading.table()?;
    let reading_time = started.elapsed();
    let target = table.column(&options.columns.target)?.name().to_string();
    let mut result = progress::during("Fitting", || options.fit(table, general.seed))?;
    result.model = result.model.with_target(target);
    general.flags.rewrite_findings(&mut result.findings);

    if let Some(path) = &options.save {
        output::save(path, progress::during("Saving", || result.model.to_json())?)?;
    }
    if general.json {
        return output::print_json(&json::fitting(model.family.name(), &result, reading_time));
    }
    let settings = model.options.settings(general.seed, result.rows as f64);
    let title = (model.family.description().title)(&settings, result.task);
    output::print(&terminal::fitting(title, &result))?;
    if let Some(path) = &options.save {
        output::print_path("The model is in", path)?;
    }
    Ok(())
}

impl Options {
    fn fit(&self, table: Table, seed: u32) -> Result<FittingResult, Failure> {
        let choice = self.columns.choice();
        let positive = self.columns.positive.as_deref();
        if self.predicts_classes(&table)? {
            let extract = table.into_classification(&choice)?;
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
            self.finish(&self.fitting(&extract.data, seed)?, extract, seed)
        }
    }

    /// A family that has one kind of learner decides the task. Otherwise the target does.
    fn predicts_classes(&self, table: &Table) -> Result<bool, Failure> {
        let family = self.model.family;
        let target = table.column(&self.columns.target)?;
        match (family.suits(true), family.suits(false)) {
            (Ok(()), Ok(())) => Ok(table.task(&self.columns.choice())? != Task::Regression),
            (Ok(()), Err(_)) if self.columns.quantity => Err(Failure::Usage(
                "this --model predicts classes; choose another, or leave out --quantity".into(),
            )),
            (Ok(()), Err(_)) => Ok(true),
            (Err(_), _) if target.kind() == ColumnKind::Category => Err(Failure::Refused(format!(
                "the target {} holds classes, and --model {} predicts a quantity; use --model logistic",
                quoted(target.name()),
                family.name()
            ))),
            (Err(_), _) => Ok(false),
        }
    }

    fn fitting<T: Target>(&self, data: &Dataset<T>, seed: u32) -> aula::Result<Fitting<T>> {
        let settings = self.model.options.settings(seed, data.total_weight());
        let learner = self.model.family.learner::<T>(&settings)?;
        Ok(Fitting::new(learner)
            .degree(self.model.degree)
            .scale(settings.scales()))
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
