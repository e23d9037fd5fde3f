//! A column's cells as the levels of a breakdown.

use aula_base::{Labels, Result};
use aula_data::{ColumnKind, Table};

const BLANK: &str = "(blank)";
/// A number or a date with more values than a month has days is cut into quartiles.
const MOST_VALUES: usize = 31;

/// A level for every row of a table, for [`Intervals::breakdown`](aula_eval::Intervals::breakdown).
///
/// A missing cell is the level `(blank)`. A number or a date with more than 31 values is cut into quartiles, which are
/// named as `Q1: 18 to 34`.
pub fn levels_of(table: &Table, column: &str) -> Result<Labels> {
    let rows = table.complete_rows(&[column])?.data;
    let names = match quartiles(table, column, &rows)? {
        Some(names) => names,
        None => table
            .labels(column, &rows)?
            .iter()
            .map(String::from)
            .collect(),
    };
    let mut levels = vec![BLANK; table.n_rows()];
    for (&row, name) in rows.iter().zip(&names) {
        levels[row] = name;
    }
    Ok(Labels::new(levels))
}

/// The name of each of these rows' quartile. `None` if the column is not to be cut.
fn quartiles(table: &Table, column: &str, rows: &[usize]) -> Result<Option<Vec<String>>> {
    if !matches!(
        table.column(column)?.kind(),
        ColumnKind::Number | ColumnKind::Date
    ) {
        return Ok(None);
    }
    let values = table.numbers(column, rows)?;
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let ties: Vec<&[usize]> = order.chunk_by(|&a, &b| values[a] == values[b]).collect();
    if ties.len() <= MOST_VALUES {
        return Ok(None);
    }
    // Equal values stay together, in the quartile where their middle falls.
    let mut members = [const { Vec::new() }; 4];
    let mut passed = 0;
    for tied in ties {
        members[4 * (passed + tied.len() / 2) / rows.len()].extend_from_slice(tied);
        passed += tied.len();
    }
    let cells = table.text(column)?;
    let mut names = vec![String::new(); rows.len()];
    for (number, places) in (1..).zip(&members) {
        for &place in places {
            let lowest = &cells[rows[places[0]]];
            let highest = &cells[rows[places[places.len() - 1]]];
            names[place] = format!("Q{number}: {lowest} to {highest}");
        }
    }
    Ok(Some(names))
}
