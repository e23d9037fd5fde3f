//! A lesson as plain text, for a terminal.

use std::fmt;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use aula_base::{Error, Result};
use comfy_table::{CellAlignment, ContentArrangement, Table, presets};

use super::block::Block;
use super::content::Lesson;
use super::expected::Source;
use super::table::{Column, ShownCell};
use super::text::Text;

const PROSE_WIDTH: u16 = 100;

/// The plain paragraphs and the tables, with each expected value beside its figure.
impl fmt::Display for Lesson {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", underlined(&self.title, "═"))?;
        // A section may have nothing to print, so its heading waits for something that does.
        let mut waiting = None;
        for block in &self.blocks {
            if let Block::Heading(heading) = block {
                waiting = Some(heading);
            }
            let Some(text) = self.in_terminal(block) else {
                continue;
            };
            if let Some(heading) = waiting.take() {
                writeln!(out, "\n{}", underlined(&heading.title, "─"))?;
            }
            writeln!(out, "\n{text}")?;
        }
        if !self.corrections.is_empty() {
            writeln!(
                out,
                "\n{}",
                underlined(&self.text.label("corrections"), "─")
            )?;
        }
        for correction in &self.corrections {
            writeln!(out, "\n{}", paragraph(&correction.plain))?;
        }
        match self.agreement().sentence(&self.text) {
            Some(sentence) => writeln!(out, "\n{sentence}"),
            None => Ok(()),
        }
    }
}

impl Lesson {
    fn in_terminal(&self, block: &Block) -> Option<String> {
        match block {
            Block::Text(prose) => Some(paragraph(&prose.plain)),
            Block::Table(table) => {
                let columns = table.columns(&self.expected, &self.text);
                let grid = grid(&columns, &self.text);
                Some(format!("{}\n{grid}", paragraph(&table.caption)))
            }
            Block::Heading(_)
            | Block::Question(_)
            | Block::Explanation(_)
            | Block::Code(_)
            | Block::Figure(_)
            | Block::Exercise(_) => None,
        }
    }
}

fn underlined(title: &str, line: &str) -> String {
    format!("{title}\n{}", line.repeat(title.chars().count()))
}

/// Wraps prose, as the one cell of a table with no lines.
fn paragraph(text: &str) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(PROSE_WIDTH)
        .add_row([text]);
    for column in table.column_iter_mut() {
        column.set_padding((0, 0));
    }
    table.trim_fmt()
}

fn grid(columns: &[Column], text: &Text) -> String {
    let expected: Vec<Option<Column>> = (columns.iter())
        .map(|column| expected_column(column, text))
        .collect();
    let columns: Vec<&Column> = (columns.iter().zip(&expected))
        .flat_map(|(column, expected)| [Some(column), expected.as_ref()])
        .flatten()
        .collect();
    let mut table = Table::new();
    table
        .load_style(presets::UTF8_BORDERS_ONLY)
        .set_header(columns.iter().map(|column| &column.name));
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        table.add_row(
            columns
                .iter()
                .map(|column| column.cells[row].for_comparing()),
        );
    }
    for (drawn, column) in table.column_iter_mut().zip(columns) {
        if column.numeric {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

/// The expected values of a column's figures, if it has any.
fn expected_column(column: &Column, text: &Text) -> Option<Column> {
    column.comparisons().next()?;
    let any_printed = (column.comparisons()).any(|compared| compared.source == Source::Printed);
    let mut cells = Vec::new();
    for cell in &column.cells {
        let expected = match &cell.comparison {
            Some(compared) if any_printed && compared.source == Source::Reference => {
                format!("{} {}", text.label("reference-short"), compared.expected)
            }
            Some(compared) => compared.expected.clone(),
            None => String::new(),
        };
        cells.push(ShownCell {
            text: expected,
            comparison: None,
        });
    }
    Some(Column {
        name: text.label(if any_printed {
            "in-lecture"
        } else {
            "reference"
        }),
        numeric: true,
        cells,
    })
}

/// Prints the error, if there is one, for a `main` to end with.
pub(super) fn exit_code(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Prints, and takes it calmly if the reader has stopped reading, as `head` does.
pub(super) fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write", Path::new("standard output"), &cause))
        }
        _ => Ok(()),
    }
}
