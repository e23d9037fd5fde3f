//! The first stage: checks of the data itself, which need no fitted model.
//!
//! [`audit`] looks at the whole table. The search for leaks reads the target, so it waits for the training rows.

mod classes;
mod collinear;
mod columns;
mod copies;
mod leak;
mod records;
mod repeats;
mod subjects;
mod weights;

use aula_base::{Dataset, Error, Finding, Result, Target};

pub(super) use classes::class_findings;
pub(super) use collinear::collinear;
pub(super) use columns::without_columns;
pub(super) use leak::{ColumnStrength, Leak, column_strengths, single_column_leaks};
pub(super) use records::{Records, spaced};
pub(super) use repeats::Repeats;

use super::levels::Levels;
use super::wording;

const FEWEST_ROWS: usize = 10;

/// The rows that a study is given.
pub(super) struct Rows<T: Target> {
    /// All the rows or, with `test`, the training rows.
    pub data: Dataset<T>,
    pub test: Option<Dataset<T>>,
    /// For a breakdown of the test scores.
    pub levels: Option<Levels>,
    /// What is known already, if the rows come from a table.
    pub of_table: Option<TableAudit>,
}

/// What a table shows before any of its columns is left out.
pub(super) struct TableAudit {
    pub source: Source,
    pub findings: Vec<Finding>,
    pub repeats: Repeats,
}

/// Where a table's rows came from.
#[derive(Clone)]
pub(super) struct Source {
    /// The target's name.
    pub target: String,
    /// How the file was read.
    pub reading: String,
}

/// The rows, without ids and with weights of a usable size, and what was found in them.
pub(super) struct Audited<T: Target> {
    pub data: Dataset<T>,
    pub test: Option<Dataset<T>>,
    pub levels: Option<Levels>,
    pub source: Option<Source>,
    pub repeats: Repeats,
    pub findings: Vec<Finding>,
}

pub(super) fn audit<T: Target>(rows: Rows<T>) -> Result<Audited<T>> {
    if rows.data.n_rows() < FEWEST_ROWS {
        return Err(Error::InvalidData(format!(
            "there are {} to learn from, too few to both choose a model and test it; give at least {FEWEST_ROWS}",
            wording::rows(rows.data.n_rows())
        )));
    }
    let mut audited = match rows.of_table {
        Some(TableAudit {
            source,
            findings,
            repeats,
        }) => Audited {
            data: rows.data,
            test: rows.test,
            levels: rows.levels,
            source: Some(source),
            repeats,
            findings,
        },
        None => audit_columns(rows)?,
    };
    if audited.data.n_columns() == 0 {
        return Err(Error::InvalidData(
            "there is no column to predict from; give at least one that is not an id".into(),
        ));
    }
    if let Some((divisor, finding)) = weights::divisor(&audited.data) {
        let divide = |data| weights::divide(data, divisor);
        audited.data = divide(audited.data)?;
        audited.test = audited.test.map(divide).transpose()?;
        audited.findings.push(finding);
    }
    if let Some(test) = &audited.test {
        let shared = copies::shared_rows(
            &Records::of_dataset(&audited.data, &[]),
            &Records::of_dataset(test, &[]),
        );
        audited.findings.extend(shared);
    }
    Ok(audited)
}

/// Does for a program's dataset what the reader does for a table.
fn audit_columns<T: Target>(rows: Rows<T>) -> Result<Audited<T>> {
    let Rows {
        data, test, levels, ..
    } = rows;
    let (ids, mut findings) = columns::useless_columns(data.features());
    let repeats = Repeats::find(&Records::of_dataset(&data, &ids));
    let data = without_columns(&data, &ids)?;
    let test = test.map(|test| without_columns(&test, &ids)).transpose()?;
    findings.extend(columns::missing_cells(data.features()));
    Ok(Audited {
        data,
        test,
        levels,
        source: None,
        repeats,
        findings,
    })
}
