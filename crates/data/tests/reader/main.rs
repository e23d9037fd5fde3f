//! Tests of the file reader.

mod cells;
mod datasets;
mod dates;
mod exports;
mod formats;
mod layouts;
mod libsvm;
mod predicting;
mod properties;
mod size;
mod uses;
mod workbooks;

use aula_base::{Finding, FindingCode, Result};
use aula_data::{Reader, Table};

#[track_caller]
fn read(text: &str) -> Table {
    match Reader::new().read_bytes(text) {
        Ok(table) => table,
        Err(error) => panic!("{text:?}: {error}"),
    }
}

fn numbers(table: &Table, name: &str) -> Result<Vec<f64>> {
    Ok(table
        .numbers(name, &(0..table.n_rows()).collect::<Vec<_>>())?
        .to_vec())
}

/// A table in one line, as `x=1,2 g=a,b`, with `_` for a missing cell and `!` for a column that cannot be read.
fn shown(table: &Table) -> String {
    let cells = |name: &str| match (
        table.column(name).unwrap().mean(),
        table.column(name).unwrap().levels(),
    ) {
        (_, Some(_)) => {
            let present = table.complete_rows(&[name]).unwrap().data;
            let (labels, mut cells) = (
                table.labels(name, &present).unwrap(),
                vec!["_".to_owned(); table.n_rows()],
            );
            present
                .iter()
                .zip(labels.iter())
                .for_each(|(&row, label)| cells[row] = label.into());
            cells.join(",")
        }
        _ => match numbers(table, name) {
            Ok(values) => values
                .iter()
                .map(f64::to_string)
                .collect::<Vec<_>>()
                .join(",")
                .replace("NaN", "_"),
            Err(_) => "!".into(),
        },
    };
    let columns: Vec<String> = table
        .columns()
        .iter()
        .map(|column| format!("{}={}", column.name(), cells(column.name())))
        .collect();
    columns.join(" ")
}

/// Checks many texts at once, so that one run lists every one that is misread.
#[track_caller]
fn assert_all_read<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mismatch = |(text, expected): (&str, &str)| {
        let found = Reader::new()
            .read_bytes(text)
            .map_or_else(|error| error.to_string(), |table| shown(&table));
        (found != expected).then(|| format!("{text:?}\n    gave {found}\n    not  {expected}"))
    };
    let mismatches: Vec<String> = cases.into_iter().filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, words: &[&str]) {
    let Err(error) = result else {
        panic!("expected a refusal that names {words:?}")
    };
    assert!(
        words.iter().all(|word| error.to_string().contains(word)),
        "`{error}` should name {words:?}"
    );
}

#[track_caller]
fn assert_finds(findings: &[Finding], code: FindingCode, words: &[&str]) {
    let matches = |finding: &Finding| {
        finding.code == code
            && words.iter().all(|word| {
                finding
                    .message
                    .to_lowercase()
                    .contains(&word.to_lowercase())
            })
    };
    assert!(
        findings.iter().any(matches),
        "no {code:?} that names {words:?} in {findings:#?}"
    );
}
