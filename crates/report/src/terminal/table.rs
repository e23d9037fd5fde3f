//! What `aula inspect` prints.

use aula_base::Finding;
use aula_data::{Table, TableColumn};

use super::grid::Grid;
use super::text::{brief, counted, findings, paragraph, sections, shortened};

/// How a file was read: its layout, and each column's kind, use, missing cells, and mean or levels.
pub fn table(table: &Table) -> String {
    inspection(table, &table.findings())
}

/// As [`table`], with the findings in the caller's words.
#[doc(hidden)]
pub fn inspection(table: &Table, remarks: &[Finding]) -> String {
    let size = format!(
        "{} and {}.",
        counted(table.n_rows(), "row"),
        counted(table.columns().len(), "column")
    );
    let header = ["column", "kind", "used as", "missing", "mean", "levels"];
    let mut grid = Grid::new(header).with_words_in([1, 2, 5]);
    for (column, used_as) in table.columns().iter().zip(table.uses()) {
        grid.add([
            column.name().into(),
            column.kind().to_string(),
            used_as.to_string(),
            column.missing().to_string(),
            column.mean().map(brief).unwrap_or_default(),
            levels(column),
        ]);
    }
    sections([
        paragraph("", &format!("{size} {}", table.layout())),
        grid.text(),
        findings(remarks),
    ])
}

fn levels(column: &TableColumn) -> String {
    const WIDEST_LIST: usize = 35;
    let Some(levels) = column.levels() else {
        return String::new();
    };
    // Each level takes at least a character, so later ones could never be shown.
    let first = &levels[..levels.len().min(WIDEST_LIST)];
    format!(
        "{}: {}",
        levels.len(),
        shortened(&first.join(", "), WIDEST_LIST)
    )
}
