//! `aula fit`

use std::path::PathBuf;
use std::time::Instant;

use aula::data::{ColumnKind, Extract, Table, Task};
use aula::report::terminal;
use aula::workflow::{Fitting, FittingResult};
use aula::{Dataset, Target};
use clap::Args;

use super::learners::Settings;
use crate::arguments::{Columns, General, Given, Reading};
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
    settings: Settings,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, general: &General) -> Result<(), Failure> {
    let settings = &options.settings;
    settings.check(options.columns.positive.is_some())?;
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
        return output::print_json(&json::fitting(
            &settings.model.name(),
            &result,
            reading_time,
        ));
    }
    output::print(&terminal::fitting(settings.title(result.task), &result))?;
    options
        .save
        .iter()
        .try_for_each(|path| output::print_path("The model is in", path))
}

impl Options {
    fn fit(&self, table: Table, seed: u32) -> Result<FittingResult, Failure> {
        let (settings, choice) = (&self.settings, self.columns.choice());
        let target = table.column(&self.columns.target)?;
        let has_classes = match settings.predicts_classes() {
            Some(false) if target.kind() == ColumnKind::Category => {
                return Err(Failure::Refused(format!(
                    "the target `{}` holds classes, and --model linear predicts a quantity; use --model logistic",
                    target.name()
                )));
            }
            Some(true) if self.columns.quantity => {
                return Err(Failure::Usage(
                    "this --model predicts classes; choose another, or leave out --quantity".into(),
                ));
            }
            Some(has_classes) => has_classes,
            None => table.task(&choice)? != Task::Regression,
        };
        if has_classes {
            let extract = table.into_classification(&choice)?;
            let fitting = Fitting::new(settings.classifier(seed, extract.data.total_weight()))
                .balanced(settings.class_weight.is_some())
                .given(self.columns.positive.as_deref(), Fitting::positive)
                .given(settings.threshold, Fitting::threshold);
            return self.finish(fitting, extract);
        }
        let for_classes = [
            ("--positive", self.columns.positive.is_some()),
            ("--class-weight", settings.class_weight.is_some()),
            ("--threshold", settings.threshold.is_some()),
        ];
        refuse_for_quantity(target.name(), &for_classes)?;
        let extract = table.into_regression(&choice)?;
        self.finish(
            Fitting::new(settings.regressor(seed, extract.data.total_weight())),
            extract,
        )
    }

    fn finish<T: Target>(
        &self,
        fitting: Fitting<T>,
        extract: Extract<Dataset<T>>,
    ) -> Result<FittingResult, Failure> {
        let mut result = fitting
            .degree(self.settings.degree)
            .scale(!self.settings.no_scale)
            .run(&extract.data)?;
        result.findings.extend(extract.findings);
        Ok(result)
    }
}
