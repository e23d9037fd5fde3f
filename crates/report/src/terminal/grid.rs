//! Aligned columns of text.

use comfy_table::{CellAlignment, Table, presets};

use super::text::{harmless, shortened};

/// The most characters shown of one cell. JSON output holds every name in full.
const WIDEST_CELL: usize = 60;

/// A table without rules. Its first column is aligned left, and the others right unless they hold words.
pub(super) struct Grid {
    table: Table,
    left_aligned: Vec<usize>,
}

impl Grid {
    pub(super) fn new(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(cells(header));
        Self {
            table,
            left_aligned: vec![0],
        }
    }

    /// Aligns these columns left too.
    pub(super) fn with_words_in(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.left_aligned.extend(columns);
        self
    }

    pub(super) fn add(&mut self, row: impl IntoIterator<Item = impl AsRef<str>>) {
        self.table.add_row(cells(row));
    }

    pub(super) fn text(mut self) -> String {
        for (position, column) in self.table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if !self.left_aligned.contains(&position) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        self.table.trim_fmt()
    }
}

fn cells(row: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    row.into_iter()
        .map(|cell| shortened(&harmless(cell.as_ref()), WIDEST_CELL))
        .collect()
}
