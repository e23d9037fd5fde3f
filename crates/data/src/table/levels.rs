//! Any column, read as categories.

use aula_base::Result;
use foldhash::HashMap;

use super::{ColumnKind, Table, TableColumn};

/// Whole numbers from here on are not all distinct in `f64`.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

/// The level of a feature's missing cells.
pub(super) const BLANK_LEVEL: &str = "(blank)";

pub(super) struct Levels {
    pub names: Vec<String>,
    /// For each row, its name's position, or NaN.
    pub codes: Vec<f64>,
}

impl Levels {
    /// Gives the missing cells a level of their own, if there are any, and returns its name.
    pub fn name_blanks(&mut self) -> Option<String> {
        if !self.codes.iter().any(|code| code.is_nan()) {
            return None;
        }
        // It comes last, so that it is not the reference level of a regression.
        let written = self.names.iter().position(|name| name == BLANK_LEVEL);
        let blank = written.unwrap_or(self.names.len());
        if written.is_none() {
            self.names.push(BLANK_LEVEL.into());
        }
        for code in self.codes.iter_mut().filter(|code| code.is_nan()) {
            *code = blank as f64;
        }
        Some(BLANK_LEVEL.into())
    }

    /// These rows alone, with just the names that they use, in sorted order.
    pub fn at_rows(&self, rows: &[usize]) -> Self {
        let mut is_used = vec![false; self.names.len()];
        let codes = rows.iter().map(|&row| self.codes[row]);
        codes
            .clone()
            .filter(|code| !code.is_nan())
            .for_each(|code| is_used[code as usize] = true);
        let used = self
            .names
            .iter()
            .zip(is_used)
            .filter(|(_, is_used)| *is_used)
            .map(|(name, _)| name.clone());
        let names = aula_base::Labels::sort_names(used.collect());
        let positions: HashMap<&String, usize> = names.iter().zip(0..).collect();
        let new_codes: Vec<f64> = self
            .names
            .iter()
            .map(|name| positions.get(name).map_or(f64::NAN, |&at| at as f64))
            .collect();
        Self {
            codes: codes.map(|code| recoded(code, &new_codes)).collect(),
            names,
        }
    }
}

pub(super) fn recoded(code: f64, new_codes: &[f64]) -> f64 {
    if code.is_nan() {
        code
    } else {
        new_codes[code as usize]
    }
}

impl Table {
    pub(super) fn levels_of(&self, column: &TableColumn) -> Result<Levels> {
        if let Some(names) = &column.levels {
            return Ok(Levels {
                names: names.clone(),
                codes: self.cells(column).collect(),
            });
        }
        self.refuse_sparse(column)?;
        let cells: Vec<f64> = self.cells(column).collect();
        let is_exact =
            |cell: &f64| cell.is_nan() || (cell.fract() == 0.0 && cell.abs() < EXACT_BELOW);
        if column.is_plain && cells.iter().all(is_exact) {
            Ok(by_value(cells))
        } else {
            self.as_written(column)
        }
    }

    /// The cells' own text, in which `007` is not `7`, nor `1.10` the same as `1.1`.
    pub(super) fn as_written(&self, column: &TableColumn) -> Result<Levels> {
        let grid = self.body.read_strings(&[column.slot], &self.lines)?;
        let entries = grid
            .dictionary(0)
            .map(|dictionary| dictionary.list())
            .unwrap_or_default();
        let mut codes = grid.values.clone();
        let is_missing = |entry: &str, cell: f64| match column.kind {
            ColumnKind::Number | ColumnKind::Date if column.problem.is_some() => {
                cell.is_nan()
                    && (self.body.rules.marks.covers_value(entry)
                        || column.marks.iter().any(|mark| mark == entry))
            }
            _ => cell.is_nan(),
        };
        for (code, cell) in codes.iter_mut().zip(self.cells(column)) {
            if !code.is_nan() && is_missing(entries[*code as usize].text, cell) {
                *code = f64::NAN;
            }
        }
        Ok(Levels {
            names: entries.iter().map(|entry| entry.text.into()).collect(),
            codes,
        })
    }
}

/// Whole numbers as levels, so that `1`, `+1` and `1.0` are one.
fn by_value(mut cells: Vec<f64>) -> Levels {
    let mut names = Vec::new();
    let mut codes = HashMap::default();
    for cell in cells.iter_mut().filter(|cell| !cell.is_nan()) {
        let whole = *cell as i64;
        *cell = *codes.entry(whole).or_insert_with(|| {
            names.push(whole.to_string());
            (names.len() - 1) as f64
        });
    }
    Levels {
        names,
        codes: cells,
    }
}
