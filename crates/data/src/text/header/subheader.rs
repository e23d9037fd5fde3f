//! Rows below the header that are more header: units, and the labels of survey tools.

use std::collections::HashSet;

use super::top::{Content, Top};

const UNIT_SIGNS: [char; 9] = ['$', '€', '£', '¥', '₹', '%', '°', '²', '³'];
const UNITS: &str = "kg g mg lb lbs m cm mm km ft m2 m3 ha l ml s ms min h hours days months years yrs \
    usd eur gbp chf jpy dollars euros units kwh kw degc ppm km/h m/s años anys";
const SURVEY_LABELS: [&str; 9] = [
    "Response",
    "Open-Ended Response",
    "Respuesta",
    "Respuesta abierta",
    "Resposta",
    "Réponse",
    "Antwort",
    "Risposta",
    "Other (please specify)",
];

impl Top<'_> {
    /// Whether a row below the header holds units, or a survey's wording, and no data.
    pub(super) fn is_subheader(&self, row: usize) -> bool {
        if row + 1 >= self.rows.len() {
            return false;
        }
        let is_datum =
            |(cell, &content): (&String, &Content)| content == Content::Value && !is_scale(cell);
        if self.cells[row]
            .iter()
            .zip(&self.contents[row])
            .any(is_datum)
        {
            return false;
        }
        // One word above a column of values could be a bad cell, so it needs a second sign.
        let words = self.above_values(row, Content::Words);
        let above_values = self.cells[row]
            .iter()
            .zip(&self.holds_values)
            .filter(|(_, holds)| **holds);
        let has_unit = above_values.clone().any(|(cell, _)| is_unit(cell));
        words >= 2
            || (words == 1 && has_unit)
            || self.has_survey_label(row)
            || self.has_survey_label(row + 1)
            || self.is_unlike_answers(row)
    }

    /// Whether a row has a label that survey tools write below a question, and that is no answer further down.
    pub(super) fn has_survey_label(&self, row: usize) -> bool {
        let is_label = |(column, cell): (usize, &String)| {
            is_survey_label(cell) && !self.cells_below(row, column).contains(&cell.as_str())
        };
        !self.contents[row].contains(&Content::Value)
            && self.cells[row].iter().enumerate().any(is_label)
    }

    /// Whether, in every column of a few repeated answers, a row has a text that is never seen again.
    fn is_unlike_answers(&self, row: usize) -> bool {
        let mut signs = self.above_values(row, Content::Words);
        for (column, cell) in self.cells[row].iter().enumerate() {
            if self.contents[row][column] != Content::Words
                || self.holds_values.get(column) != Some(&false)
            {
                continue;
            }
            let answers = self.cells_below(row, column);
            let distinct: HashSet<&str> = answers.iter().copied().collect();
            // A column of one option, ticked or not, has the option's name in the second row too.
            if distinct.len() < 2 || 2 * distinct.len() > answers.len() {
                continue;
            }
            if distinct.contains(cell.as_str()) {
                return false;
            }
            // A rare level can come first by chance, so a short text counts only above very few answers.
            let is_question = cell.ends_with('?') || cell.split(' ').count() >= 5;
            let is_question =
                is_question && !distinct.iter().any(|answer| answer.split(' ').count() >= 5);
            signs += usize::from(is_question)
                + usize::from(answers.len() >= 5 * distinct.len() && distinct.len() <= 7);
        }
        signs >= 2
    }

    /// The cells of a column that are not empty, below a row.
    fn cells_below(&self, row: usize, column: usize) -> Vec<&str> {
        let cells = self.cells[row + 1..]
            .iter()
            .filter_map(|cells| cells.get(column));
        cells
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
            .collect()
    }
}

/// Whether a cell that is not a value is a unit: `kg`, `$`, `US$ m`, `(per head)`.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    // `about $80` is a bad cell.
    let has_amount = cell.contains(|letter| ('2'..='9').contains(&letter));
    is_bracketed
        || (cell.contains(UNIT_SIGNS) && !has_amount)
        || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell))
}

/// Whether a cell that reads as a number could be a unit, as `$000` and `1,000 €` could.
fn is_scale(cell: &str) -> bool {
    let digits: String = cell.chars().filter(char::is_ascii_digit).collect();
    digits == "000" || (digits == "1000" && cell.contains(UNIT_SIGNS))
}

/// Whether a cell is what SurveyMonkey or Qualtrics writes below a question.
fn is_survey_label(cell: &str) -> bool {
    SURVEY_LABELS.contains(&cell) || (cell.starts_with('{') && cell.contains("ImportId"))
}
