//! Finding rows of totals, by their labels and by their arithmetic. `Total` can be a company, and `Average` a rating.

use aula_base::Finding;

use super::grid::{ColumnStats, Grid};
use super::total_label::Sort;
use crate::wording::Lines;

/// The relative error of a total whose parts were rounded, and of one whose parts were not.
const ROUNDED: f64 = 2e-3;
const EXACT: f64 = 1e-9;

/// In a larger table, a total with no label is looked for in the first and last rows only.
const MOST_CELLS_SEARCHED: usize = 1_000_000;

/// The lines of the rows that sum up others, and the finding that reports them.
pub(crate) fn find(grid: &Grid) -> Option<(Vec<usize>, Finding)> {
    let mut rows = labelled(grid);
    if rows.is_empty() {
        rows = unlabelled(grid);
    }
    let lines: Vec<usize> = rows.into_iter().map(|row| grid.lines[row]).collect();
    let finding = Lines::from_iter(lines.iter().copied()).report(
        "row",
        " of totals; if that is data, give `Reader::keep_all_rows`",
    )?;
    (lines.len() < grid.lines.len()).then_some((lines, finding))
}

fn labelled(grid: &Grid) -> Vec<usize> {
    let labels = &grid.remarks.labels;
    let n_rows = grid.lines.len();
    let closing_rows = labels
        .iter()
        .rev()
        .zip((0..n_rows).rev())
        .take_while(|(label, row)| label.row == *row)
        .count();
    let mut all = Sums::new(grid);
    let mut section = Sums::new(grid);
    let mut found = Vec::new();
    let mut next_row = 0;
    for label in labels {
        for row in next_row..label.row {
            all.add(grid.row(row));
            section.add(grid.row(row));
        }
        let row = grid.row(label.row);
        let is_among_numbers = matches!(grid.columns[label.column], ColumnStats::Numbers(_));
        let is_closing = label.row + closing_rows >= n_rows && closing_rows <= 5;
        let is_alone = || {
            grid.column(label.column)
                .filter(|&code| code == row[label.column])
                .count()
                == 1
        };
        let is_summary = is_among_numbers
            || match label.sort {
                Sort::Mean => is_closing && is_alone() && all.agree(row, all.rows as f64, 1e-2),
                Sort::Total if is_closing && is_alone() => true,
                _ => all.agree(row, 1.0, 1e-3) || section.agree(row, 1.0, 1e-3),
            };
        next_row = label.row + usize::from(is_summary);
        if is_summary {
            found.push(label.row);
            section = Sums::new(grid);
        }
    }
    found
}

/// Running sums of the columns of numbers.
struct Sums {
    of_column: Vec<Option<f64>>,
    rows: usize,
}

impl Sums {
    fn new(grid: &Grid) -> Self {
        Self {
            of_column: grid
                .columns
                .iter()
                .map(|seen| matches!(seen, ColumnStats::Numbers(_)).then_some(0.0))
                .collect(),
            rows: 0,
        }
    }

    fn add(&mut self, row: &[f64]) {
        self.rows += 1;
        for (sum, value) in self
            .of_column
            .iter_mut()
            .zip(row)
            .filter(|(_, value)| !value.is_nan())
        {
            *sum = sum.map(|sum| sum + value);
        }
    }

    /// Whether half of the row's numbers, zeros aside, are these sums over `divisor`.
    fn agree(&self, row: &[f64], divisor: f64, tolerance: f64) -> bool {
        let pairs = self
            .of_column
            .iter()
            .zip(row)
            .filter_map(|(sum, &value)| Some(((*sum)? / divisor, value)));
        let filled = pairs.filter(|(_, value)| value.abs() > 0.0);
        let agreeing = filled
            .clone()
            .filter(|&(sum, value)| is_close(sum, value, tolerance))
            .count();
        self.rows >= 2 && agreeing > 0 && 2 * agreeing >= filled.count()
    }
}

/// The rows that are totals by their arithmetic alone, whatever they are called.
fn unlabelled(grid: &Grid) -> Vec<usize> {
    let n_rows = grid.lines.len();
    let ends = [n_rows - 1, 0];
    if grid.values.len() > MOST_CELLS_SEARCHED {
        return Vec::from_iter(ends.into_iter().find(|&row| sums_all_others(grid, row)));
    }
    // A sorted table has its `World` among the countries.
    let named = (0..n_rows).filter(|&row| has_own_name(grid, row));
    if let Some(total) = ends
        .into_iter()
        .chain(named)
        .find(|&row| sums_all_others(grid, row))
    {
        return vec![total];
    }
    let mut rows: Vec<usize> = (0..n_rows).collect();
    let below_sections = subtotals(grid, &rows);
    rows.reverse();
    let mut found = below_sections
        .or_else(|| subtotals(grid, &rows))
        .unwrap_or_default();
    found.sort_unstable();
    found
}

/// Whether a row has a text that no other row has in that column.
fn has_own_name(grid: &Grid, row: usize) -> bool {
    let is_own = |(column, &code): (usize, &f64)| {
        !code.is_nan()
            && grid
                .dictionary(column)
                .is_some_and(|dictionary| dictionary.count(code as usize) == 1)
    };
    grid.row(row).iter().enumerate().any(is_own)
}

/// The subtotals, if these rows fall wholly into sections that each end in their sum, perhaps with a grand total last.
fn subtotals(grid: &Grid, rows: &[usize]) -> Option<Vec<usize>> {
    let mut all = Sums::new(grid);
    let mut section = Sums::new(grid);
    let mut found = Vec::new();
    for &row in rows {
        let cells = grid.row(row);
        let sums = if section.rows == 0 { &all } else { &section };
        if sums.agree(cells, 1.0, EXACT) && has_own_name(grid, row) {
            found.push(row);
            section = Sums::new(grid);
        } else {
            all.add(cells);
            section.add(cells);
        }
    }
    // Small whole numbers add up by chance.
    let is_large = |&row: &usize| {
        all.of_column
            .iter()
            .zip(grid.row(row))
            .any(|(sum, value)| sum.is_some() && value.abs() > 20.0)
    };
    (section.rows == 0 && found.len() >= 2 && found.iter().all(is_large)).then_some(found)
}

/// Whether a row with no telling label is the sum of all the others, too exactly for chance.
fn sums_all_others(grid: &Grid, row: usize) -> bool {
    // The other columns may be rates or means, which do not add up.
    let mut filled = 0;
    let mut errors = Vec::new();
    for (column, (seen, &value)) in grid.columns.iter().zip(grid.row(row)).enumerate() {
        let ColumnStats::Numbers(stats) = seen else {
            continue;
        };
        if value.is_nan() || value == 0.0 {
            continue;
        }
        filled += 1;
        let error = ((stats.sum - value) / value - 1.0).abs();
        let as_large = grid
            .column(column)
            .filter(|other| other.abs() >= value.abs());
        if error <= ROUNDED && as_large.take(2).count() == 1 {
            errors.push(error);
        }
    }
    let agreeing = |tolerance: f64| errors.iter().filter(|&&error| error <= tolerance).count();
    let n_rows = grid.lines.len();
    let in_most_columns = n_rows > 3 && agreeing(1e-4) >= usize::div_ceil(filled, 2).max(2);
    let in_only_column =
        n_rows > 5 && filled == 1 && grid.columns.len() > 1 && agreeing(EXACT) == 1;
    let in_some_columns =
        n_rows > 5 && (agreeing(ROUNDED) >= 2 || agreeing(1e-4) == 1) && has_own_name(grid, row);
    in_most_columns || in_only_column || in_some_columns
}

fn is_close(expected: f64, found: f64, tolerance: f64) -> bool {
    (expected - found).abs() <= tolerance * found.abs()
}
