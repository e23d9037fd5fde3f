//! Which of the first rows is the header.

use aula_base::Finding;

use super::top::{Content, Top};
use crate::cell::{Decimal, is_value, number};
use crate::text::Row;
use crate::wording::assumption;

impl Top<'_> {
    pub(super) fn header(&self, findings: &mut Vec<Finding>) -> Option<usize> {
        let count = self.rows.len();
        let first = (0..count).find(|&row| !self.is_title(row))?;
        let data_run = (first..count).find(|&row| {
            (row..count.min(row + 3)).all(|row| self.is_data(row)) && !self.is_set_apart(row)
        });
        let end = if self.holds_values.contains(&true) {
            data_run.unwrap_or(count)
        } else {
            count.min(first + 10)
        };

        if let Some(row) = (first..count.min(end + 1)).find(|&row| self.is_numbered_header(row)) {
            let line = self.rows[row].line;
            findings.push(assumption(format!(
                "the numbers on line {line} were taken as the columns' names; if they are data, give `Reader::no_header`"
            )));
            return Some(row);
        }
        // Of equally full rows the first wins, so that a row of units or a bad cell does not displace the header.
        let candidates = (first..end).filter(|&row| self.may_be_header(row)).rev();
        let best = candidates.max_by_key(|&row| {
            (
                !self.is_caption(row),
                self.names_given(row),
                !self.is_set_apart(row),
            )
        });
        best.filter(|&row| self.above_values(row, Content::Words) > 0 || !self.recurs(row))
    }

    fn names_given(&self, row: usize) -> usize {
        // A row of units or of data has a cell in the corner where a header often has none.
        let lacks_corner = self.cells[row].len() >= self.width && self.cells[row][0].is_empty();
        let is_full = self.filled(row) + usize::from(lacks_corner) >= self.used;
        if is_full { self.used } else { self.filled(row) }
    }

    fn may_be_header(&self, row: usize) -> bool {
        let mut data_above = (0..row).filter(|&above| self.is_data(above));
        let stands_out = self.rows[row].after_gap
            || data_above.all(|above| self.filled(above) < self.filled(row));
        let has_words = self.above_values(row, Content::Words) > 0;
        let is_first_of_block = row == 0
            || self.rows[row].after_gap
            || self.is_title(row - 1)
            || self.is_caption(row - 1);
        let is_below_table =
            !has_words && (0..row).any(|above| !self.is_title(above) && !self.is_caption(above));
        let is_second_row = row > 0
            && self.filled(row - 1) > 1
            && self.cells[row][0].is_empty()
            && self.has_survey_label(row);
        !self.is_title(row)
            && !is_second_row
            && !self.is_data(row)
            && stands_out
            && (has_words || (is_first_of_block && !is_below_table))
    }

    /// Whether a row reads like `Source: the census, 2023`, or is a comment, or a sentence that a comma happens to cut.
    fn is_caption(&self, row: usize) -> bool {
        let is_cut_sentence =
            |row: &Row| row.raw.contains(", ") && !row.fields.iter().any(|field| field.quoted);
        let first = &self.cells[row][0];
        let next_is_words = self
            .contents
            .get(row + 1)
            .is_some_and(|next| !next.contains(&Content::Value));
        next_is_words
            && (first.contains(": ")
                || first.ends_with(':')
                || self.rows[row].raw.starts_with("# ")
                || (is_cut_sentence(&self.rows[row]) && !is_cut_sentence(&self.rows[row + 1])))
    }

    /// Whether a row is in a short block with an empty line below it, and words below that: a preamble.
    fn is_set_apart(&self, row: usize) -> bool {
        let next_block =
            (row + 1..self.rows.len().min(row + 8)).find(|&below| self.rows[below].after_gap);
        next_block.is_some_and(|next| {
            self.above_values(next, Content::Words) > self.above_values(next, Content::Value)
                && self.cells[next] != self.cells[row]
                && next + 1 < self.rows.len()
                && self.is_data(next + 1)
                && !self.rows[next + 1].after_gap
                && !(0..=row).any(|above| {
                    !self.is_data(above)
                        && self.filled(above) >= self.used
                        && self.is_data(above + 1)
                        && !self.rows[above + 1].after_gap
                })
        })
    }

    /// Whether half of a row's cells turn up again in their columns, as categories do and names do not.
    fn recurs(&self, row: usize) -> bool {
        let own = &self.cells[row];
        let below: Vec<&Vec<String>> = self.cells[row + 1..]
            .iter()
            .filter(|&cells| cells != own)
            .collect();
        let recurs = |column: usize| {
            !own[column].is_empty()
                && below
                    .iter()
                    .any(|cells| cells.get(column) == Some(&own[column]))
        };
        2 * (0..own.len()).filter(|&column| recurs(column)).count() >= self.filled(row)
    }

    /// Whether a row names the columns by years, or by 0, 1, 2 as pandas does, above values of another sort.
    fn is_numbered_header(&self, row: usize) -> bool {
        let numbers = |row: usize| -> Vec<f64> {
            let cells = self.cells[row].iter().skip_while(|cell| !is_value(cell));
            cells
                .filter_map(|cell| Some(number::parse(cell, Decimal::Point)?.value))
                .collect()
        };
        if row + 1 >= self.rows.len() || self.is_title(row) || self.filled(row) + 1 < self.used {
            return false;
        }
        let is_year = |value: &f64| (1800.0..=2100.0).contains(value) && value.fract() == 0.0;
        let own = numbers(row);
        let below = numbers(row + 1);
        let years = own.len() >= 2 && own.iter().all(is_year) && own.is_sorted_by(|a, b| a < b);
        let counts = own.len() >= 2
            && own
                .iter()
                .zip(0..)
                .all(|(&value, count)| value == f64::from(count));
        let is_unlike_data = self.cells[row][0].is_empty()
            || (own.len() >= 3 && below.iter().any(|value| value.fract() != 0.0));
        let has_header_above =
            (0..row).any(|above| self.may_be_header(above) && self.names_given(above) >= self.used);
        let is_plain = self.cells[row]
            .iter()
            .all(|cell| !cell.contains(['.', ',']) || !is_value(cell));
        !has_header_above
            && is_plain
            && ((years && !below.iter().all(is_year)) || (counts && is_unlike_data))
    }
}
