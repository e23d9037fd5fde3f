//! Starting a study from a file's table.

use aula_base::wording::{listed_names, quoted};
use aula_base::{Dataset, Error, Features, Finding, Result, Schema, Target, TargetView};
use aula_data::{ColumnChoice, Extract, Table, Task};

use super::audit::{Records, Repeats, Rows, Source, TableAudit};
use super::levels::Levels;
use super::start::start;
use super::{Study, StudyResult};
use crate::levels_of;

/// Reads the table of test rows, once the training table has fixed the columns.
type TestReader<'a> = Box<dyn FnOnce(&Schema) -> Result<Table> + 'a>;

impl Study {
    /// Runs the study on a file's table, telling the task from the target.
    pub fn run_table(&self, table: Table, choice: &ColumnChoice) -> Result<StudyResult> {
        self.start_from(table, choice, None)
    }

    /// Trains on all of one table, and tests on another.
    ///
    /// `read_test` is given the features' schema, so that it can read its file as training did, with
    /// [`Reader::as_trained`](aula_data::Reader::as_trained).
    pub fn run_table_split(
        &self,
        train: Table,
        choice: &ColumnChoice,
        read_test: impl FnOnce(&Schema) -> Result<Table>,
    ) -> Result<StudyResult> {
        self.start_from(train, choice, Some(Box::new(read_test)))
    }

    fn start_from(
        &self,
        table: Table,
        choice: &ColumnChoice,
        read_test: Option<TestReader>,
    ) -> Result<StudyResult> {
        self.check()?;
        let task = table.task(choice)?;
        let target = table
            .column(choice.target_name().unwrap_or_default())?
            .name();
        let table_start = TableStart {
            study: self,
            choice,
            levels: self.levels_in(&table)?,
            read_test,
            audit: TableAudit {
                source: Source {
                    target: target.into(),
                    reading: table.layout().to_string(),
                },
                findings: Vec::new(),
                repeats: Repeats::find(&Records::of_table(&table, target)),
            },
        };
        if task == Task::Regression {
            table_start.run(
                table.into_regression(choice)?,
                |table, target, rows, features| {
                    Dataset::regression(features, table.numbers(target, rows)?)
                },
            )
        } else {
            table_start.run(
                table.into_classification(choice)?,
                |table, target, rows, features| {
                    Dataset::classification(features, table.labels(target, rows)?)
                },
            )
        }
    }

    fn levels_in(&self, table: &Table) -> Result<Option<Levels>> {
        let Some(name) = &self.by else {
            return Ok(None);
        };
        Levels::new(
            table.column(name)?.name(),
            table.lines(),
            &levels_of(table, name)?,
        )
        .map(Some)
    }
}

/// Makes a dataset from a table's target at some rows, and the features of those rows.
type WithTarget<T> = fn(&Table, &str, &[usize], Features) -> Result<Dataset<T>>;

/// What is taken from the table before the dataset takes its cells over.
struct TableStart<'a> {
    study: &'a Study,
    choice: &'a ColumnChoice,
    levels: Option<Levels>,
    read_test: Option<TestReader<'a>>,
    audit: TableAudit,
}

impl TableStart<'_> {
    fn run<T: Target>(
        mut self,
        train: Extract<Dataset<T>>,
        with_target: WithTarget<T>,
    ) -> Result<StudyResult> {
        self.audit.findings = train.findings;
        let mut test = None;
        if let Some(read_test) = self.read_test.take() {
            let table = read_test(train.data.schema())?;
            self.levels = self.study.levels_in(&table).map_err(in_the_test_file)?;
            let rows = self.test_rows(&table, train.data.schema(), with_target);
            let rows = rows.map_err(in_the_test_file)?;
            refuse_a_third_class(&train.data, &rows)?;
            test = Some(rows);
        }
        let target = self.audit.source.target.clone();
        let rows = Rows {
            data: train.data,
            test,
            levels: self.levels,
            of_table: Some(self.audit),
        };
        let mut result = start(self.study, rows)?;
        result.model = result.model.with_target(target);
        Ok(result)
    }

    /// The rows that have a target. The weights must be there too; groups and times count if they are.
    fn test_rows<T: Target>(
        &mut self,
        table: &Table,
        schema: &Schema,
        with_target: WithTarget<T>,
    ) -> Result<Dataset<T>> {
        let [weights, group, time] = self.choice.weights_group_and_time();
        let [group, time] =
            [group, time].map(|name| name.filter(|name| table.column(name).is_ok()));
        let target = self.audit.source.target.as_str();
        let needed: Vec<&str> = [Some(target), weights, group, time]
            .into_iter()
            .flatten()
            .collect();
        let complete = table.complete_rows(&needed)?;
        let rows = &complete.data;
        let features = table.features_for(schema)?;
        let lines = rows.iter().map(|&row| table.lines()[row]).collect();
        let mut test = with_target(table, target, rows, features.data.select_rows(rows)?)?
            .with_origins(lines)?;
        if let Some(name) = weights {
            test = test.with_weights(table.numbers(name, rows)?)?;
        }
        if let Some(name) = group {
            test = test.with_groups(table.labels(name, rows)?)?;
        }
        if let Some(name) = time {
            test = test.with_times(table.numbers(name, rows)?)?;
        }
        let findings = complete.findings.into_iter().chain(features.findings);
        self.audit
            .findings
            .extend(findings.map(about_the_test_file));
        Ok(test)
    }
}

/// A stray class among the test rows would change the task, and with it the metric and the choice of model.
fn refuse_a_third_class<T: Target>(train: &Dataset<T>, test: &Dataset<T>) -> Result<()> {
    let (TargetView::Classes(trained), TargetView::Classes(tested)) =
        (T::view(train.target()), T::view(test.target()))
    else {
        return Ok(());
    };
    let known = trained.classes();
    match tested.classes().iter().find(|class| !known.contains(class)) {
        Some(class) if known.len() == 2 => Err(Error::InvalidData(format!(
            "the test file has the class {}, and the training rows have only {}; correct it, or remove its rows",
            quoted(class),
            listed_names(known)
        ))),
        Some(_) | None => Ok(()),
    }
}

fn in_the_test_file(error: Error) -> Error {
    Error::InvalidData(format!("in the test file, {error}"))
}

fn about_the_test_file(mut finding: Finding) -> Finding {
    finding.message.insert_str(0, "About the test file: ");
    finding
}
