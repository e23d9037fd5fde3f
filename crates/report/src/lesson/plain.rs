//! A lesson as plain text, for a terminal.

use std::fmt;
use std::io::{ErrorKind, Write};
use std::path::Path;

use aula_base::{Error, Result};
use comfy_table::{CellAlignment, ContentArrangement, Table, presets};

use super::Lesson;
use super::content::Block;
use super::table::Column;

const PROSE_WIDTH: u16 = 100;

/// The text and the tables, without the charts.
impl fmt::Display for Lesson {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "{}\n{}",
            self.title,
            "═".repeat(self.title.chars().count())
        )?;
        // A section of charts alone has nothing to print, so its heading waits for something that does.
        let mut heading = None;
        for block in &self.blocks {
            let text = match block {
                Block::Heading(text) => {
                    heading = Some(text);
                    continue;
                }
                Block::Chart { .. } => continue,
                Block::Text(text) => paragraph(text),
                Block::Correction(text) => paragraph(&format!("Where the lecture is off. {text}")),
                Block::Table(table) => {
                    format!(
                        "{}\n{}",
                        paragraph(&table.caption),
                        grid(&table.columns(&self.expected))
                    )
                }
            };
            if let Some(heading) = heading.take() {
                writeln!(out, "\n{heading}\n{}", "─".repeat(heading.chars().count()))?;
            }
            writeln!(out, "\n{text}")?;
        }
        self.tally()
            .sentence()
            .map_or(Ok(()), |sentence| writeln!(out, "\n{sentence}"))
    }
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

fn grid(columns: &[Column]) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::UTF8_BORDERS_ONLY)
        .set_header(columns.iter().map(|column| &column.name));
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        table.add_row(columns.iter().map(|column| &column.cells[row].0));
    }
    for (drawn, _) in table
        .column_iter_mut()
        .zip(columns)
        .filter(|(_, column)| column.numeric)
    {
        drawn.set_cell_alignment(CellAlignment::Right);
    }
    table.to_string()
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
