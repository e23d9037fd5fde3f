//! Dictionary encoding: each distinct text of a column is stored once, and a cell is its position.

use foldhash::HashMap;

use crate::wording::Example;

/// A column's distinct cells, in the order of their first appearance.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    codes: HashMap<Box<str>, u32>,
    /// For each code, its first line and its number of cells.
    sightings: Vec<(usize, usize)>,
}

/// One distinct text, with its first line and its number of cells.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub text: &'a str,
    pub line: usize,
    pub count: usize,
}

impl Entry<'_> {
    pub fn example(&self) -> Example {
        Example::new(self.line, self.text)
    }
}

impl Dictionary {
    /// Counts a cell, and returns its value in the matrix: its code, or NaN if it is empty.
    pub fn add(&mut self, cell: &str, line: usize) -> f64 {
        if cell.is_empty() {
            return f64::NAN;
        }
        let code = self
            .codes
            .get(cell)
            .copied()
            .unwrap_or_else(|| self.code(cell.into(), line));
        self.sightings[code as usize].1 += 1;
        code.into()
    }

    fn code(&mut self, cell: Box<str>, line: usize) -> u32 {
        *self.codes.entry(cell).or_insert_with(|| {
            self.sightings.push((line, 0));
            self.sightings.len() as u32 - 1
        })
    }

    /// Adds the texts of the rows that follow, and returns what each of their codes becomes.
    pub fn append(&mut self, later: Self) -> Vec<f64> {
        let mut texts = vec![Box::default(); later.sightings.len()];
        later
            .codes
            .into_iter()
            .for_each(|(text, code)| texts[code as usize] = text);
        let add = |(text, (line, count))| {
            let code = self.code(text, line);
            self.sightings[code as usize].1 += count;
            f64::from(code)
        };
        texts.into_iter().zip(later.sightings).map(add).collect()
    }

    /// The number of cells that hold the text with this code.
    pub fn count(&self, code: usize) -> usize {
        self.sightings[code].1
    }

    /// The entries, by code.
    pub fn list(&self) -> Vec<Entry<'_>> {
        let mut entries: Vec<Entry> = self
            .sightings
            .iter()
            .map(|&(line, count)| Entry {
                text: "",
                line,
                count,
            })
            .collect();
        self.codes
            .iter()
            .for_each(|(text, &code)| entries[code as usize].text = text);
        entries
    }
}
