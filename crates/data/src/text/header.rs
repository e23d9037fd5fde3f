//! Finding the header among title lines, or seeing that there is none, and naming the columns.
//!
//! The rows further down show which columns hold values (numbers or dates). The header is the fullest row that has
//! words above those columns.

use std::collections::HashSet;

use aula_base::{Error, Finding, Result, check};

use super::sample::usual_width;
use super::{Row, Sample, Separator, subheader};
use crate::cell::{Decimal, MissingMarks, is_value, number};
use crate::limits;
use crate::wording::{Lines, assumption, listed_names, quoted};

const ROWS_JUDGED: usize = 120;

/// The most rows of units or wording that can follow a header.
const MOST_SUBHEADERS: usize = 3;

/// What the user said about the header.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Wanted {
    #[default]
    Detect,
    Line(usize),
    None,
}

impl Wanted {
    pub fn line(self) -> Option<usize> {
        match self {
            Self::Line(line) => Some(line),
            Self::Detect | Self::None => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Header {
    /// One for each column; empty where it has no name.
    pub cells: Vec<String>,
    /// The header's line and its text, if there is one.
    pub line: Option<usize>,
    pub raw: Option<String>,
    /// The byte and the line at which the data starts.
    pub data_start: (usize, usize),
    /// Which columns hold numbers or dates, as far as the first rows show.
    pub holds_values: Vec<bool>,
    pub findings: Vec<Finding>,
}

pub(crate) fn find(
    sample: &Sample,
    separator: Separator,
    wanted: Wanted,
    marks: &MissingMarks,
) -> Result<Header> {
    let rows: Vec<Row> = sample.rows(separator).take(ROWS_JUDGED).collect();
    let widest = rows.iter().map(|row| row.fields.len()).max();
    let widest = widest.ok_or_else(|| match wanted {
        Wanted::Line(line) => Error::Unreadable(format!(
            "there is nothing from line {line} on; lower `Reader::header_row`"
        )),
        _ => {
            Error::Unreadable("the file is empty; give a table with a row for each example".into())
        }
    })?;
    check::limit(
        "columns",
        widest,
        limits::COLUMNS,
        "keep fewer columns, with one row for each example",
    )?;

    let top = Top::new(&rows, separator, marks);
    let mut findings = Vec::new();
    let position = match wanted {
        Wanted::Line(line) if rows[0].line != line => {
            return Err(Error::Unreadable(format!(
                "line {line} is empty; give the header's line in `Reader::header_row`"
            )));
        }
        Wanted::Line(_) => Some(0),
        Wanted::None => None,
        Wanted::Detect => top.header(&mut findings),
    };
    let first =
        position.unwrap_or_else(|| (0..rows.len()).find(|&row| !top.is_title(row)).unwrap_or(0));
    let titles: Lines = rows[..first].iter().map(|row| row.line).collect();
    let rest = format!(
        " above the table, from {}; `Reader::header_row` says where it starts",
        quoted(&rows[0].words())
    );
    findings.extend(titles.report("line", &rest));

    let mut header = match position {
        Some(position) => top.with_header(position, &mut findings),
        None => {
            let width = rows[first..]
                .iter()
                .map(|row| row.fields.len())
                .max()
                .unwrap_or(1);
            let data_start = (rows[first].start, rows[first].line);
            Header {
                cells: vec![String::new(); width.min(top.width.max(rows[first].fields.len()))],
                data_start,
                ..Header::default()
            }
        }
    };
    if position.is_none() && wanted == Wanted::Detect {
        let line = rows[first].line;
        findings.push(assumption(format!(
            "line {line} looks like data, so the columns are named `column_1` and so on; if it holds their names, \
             give `Reader::header_row({line})`"
        )));
    }
    header.holds_values = top.holds_values;
    header.findings = findings;
    Ok(header)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Content {
    Nothing,
    Value,
    Words,
}

/// The first rows of a file.
struct Top<'a> {
    rows: &'a [Row<'a>],
    cells: Vec<Vec<String>>,
    contents: Vec<Vec<Content>>,
    /// The usual number of fields, and how many columns have anything in them.
    width: usize,
    used: usize,
    holds_values: Vec<bool>,
    separator: Separator,
}

impl<'a> Top<'a> {
    fn new(rows: &'a [Row<'a>], separator: Separator, marks: &MissingMarks) -> Self {
        let content = |cell: &String| match cell {
            // Nobody writes an amount so.
            _ if cell.trim_matches(|letter: char| !letter.is_ascii_digit()) == "000"
                && cell.len() > 3
                && !cell.starts_with('.') =>
            {
                Content::Words
            }
            _ if is_value(cell) => Content::Value,
            _ if cell.is_empty() || marks.covers_value(cell) => Content::Nothing,
            _ => Content::Words,
        };
        let cells: Vec<Vec<String>> = rows.iter().map(|row| uncommented(row, separator)).collect();
        let mut contents: Vec<Vec<Content>> = cells
            .iter()
            .map(|row| row.iter().map(content).collect())
            .collect();
        let width = usual_width(rows);
        name_periods(&cells, &mut contents);

        let mut body: Vec<usize> = (0..rows.len())
            .filter(|&row| cells[row].len() >= width)
            .collect();
        body.drain(..usize::from(body.len() > 1));
        // Words above the first value are titles and headers, and say nothing about the columns.
        let first_value = body
            .iter()
            .position(|&row| contents[row].contains(&Content::Value));
        body.drain(..first_value.unwrap_or(0));
        let count = |column: usize, wanted| {
            body.iter()
                .filter(|&&row| contents[row][column] == wanted)
                .count()
        };
        let holds_values = (0..width)
            .map(|column| count(column, Content::Value) >= count(column, Content::Words).max(1))
            .collect();
        let used = (0..width)
            .filter(|&column| body.iter().any(|&row| !cells[row][column].is_empty()))
            .count();
        Self {
            rows,
            cells,
            contents,
            width,
            used,
            holds_values,
            separator,
        }
    }

    fn filled(&self, row: usize) -> usize {
        self.cells[row]
            .iter()
            .filter(|cell| !cell.is_empty())
            .count()
    }

    /// How many of a row's cells above columns of values have this content.
    fn above_values(&self, row: usize, wanted: Content) -> usize {
        self.contents[row]
            .iter()
            .zip(&self.holds_values)
            .filter(|&(&content, &holds)| holds && content == wanted)
            .count()
    }

    /// Whether a row is too bare to be the header or the first row of data.
    fn is_title(&self, row: usize) -> bool {
        let (fields, filled) = (self.cells[row].len(), self.filled(row));
        let is_above_values = self
            .contents
            .get(row + 1)
            .is_some_and(|next| next.get(1) == Some(&Content::Value));
        let may_lack_one_name = fields == 2 && self.used == 2 && is_above_values;
        let is_lone_text = filled == 1
            && self.used > 1
            && self.contents[row][0] == Content::Words
            && !may_lack_one_name;
        let is_narrow = fields < self.width && 2 * filled <= self.used;
        ((is_lone_text || is_narrow) && !self.is_short_header(row))
            || (filled == 1 && self.used > 2)
            || self.is_note_above_aligned(row)
            || (self.rows[row].raw.starts_with("# ") && fields != self.width)
    }

    /// Whether a row is a sentence above columns that are aligned with spaces, whose words only look like cells.
    fn is_note_above_aligned(&self, row: usize) -> bool {
        let is_aligned = |row: &Row| row.raw.trim().contains("  ") || row.raw.contains('\t');
        let text = self.rows[row].raw.trim_end();
        let is_sentence =
            text.ends_with('.') || text.contains(": ") || self.cells[row].len() > self.width;
        let is_header = |below: usize| {
            is_aligned(&self.rows[below])
                && self.cells[below].len() == self.width
                && !self.contents[below].contains(&Content::Value)
        };
        self.separator.is_blank()
            && (is_sentence || !is_aligned(&self.rows[row]) && self.cells[row].len() != self.width)
            && (row + 1..self.rows.len()).any(is_header)
            && !(0..row).any(is_header)
    }

    fn is_data(&self, row: usize) -> bool {
        self.above_values(row, Content::Value) > self.above_values(row, Content::Words)
            && !self.is_title(row)
    }

    /// Whether a row lacks just one name, above a first column that numbers or quotes the rows, as R and pandas write.
    fn is_short_header(&self, row: usize) -> bool {
        let below = &self.rows[row + 1..];
        if self.cells[row].len() + 1 != self.width
            || below.is_empty()
            || self.contents[row].contains(&Content::Value)
        {
            return false;
        }
        let labels: Vec<&str> = self.cells[row + 1..]
            .iter()
            .map(|cells| cells[0].as_str())
            .collect();
        let is_count_from = |first: usize| {
            labels
                .iter()
                .zip(first..)
                .all(|(label, count)| label.parse() == Ok(count))
        };
        let is_indented = self.rows[row].raw.starts_with(' ');
        let are_names =
            self.width > 2 && (is_indented || !self.holds_values[0] || below[0].fields[0].quoted);
        let is_marked = self.width > 2 || is_indented || self.rows[row].fields[0].quoted;
        // Rows that end in a separator have one field more as well, and that field is empty.
        let uses_last_field = self.cells[row + 1..]
            .iter()
            .any(|cells| cells.last().is_some_and(|cell| !cell.is_empty()));
        below.iter().all(|below| below.fields.len() == self.width)
            && uses_last_field
            && labels.iter().collect::<HashSet<_>>().len() == labels.len()
            && is_marked
            && (are_names || is_count_from(0) || is_count_from(1))
    }

    fn header(&self, findings: &mut Vec<Finding>) -> Option<usize> {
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
        let (own, below) = (numbers(row), numbers(row + 1));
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

    fn with_header(&self, position: usize, findings: &mut Vec<Finding>) -> Header {
        let row = &self.rows[position];
        let mut cells = self.cells[position].clone();
        if self.is_short_header(position) {
            cells.insert(0, String::new());
            findings.push(assumption(format!(
                "the header on line {} is one name short, so the first column was taken as the rows' labels; if \
                 another column lacks its name, add it",
                row.line
            )));
        }
        let mut data_start = row.next;
        for below in position + 1..=position + MOST_SUBHEADERS {
            if !self.is_subheader(below) {
                break;
            }
            let subheader = &self.rows[below];
            let rest = format!(
                " of units or remarks below the header, {}; if it is the header, give `Reader::header_row({})`",
                quoted(&subheader.words()),
                subheader.line
            );
            findings.extend(Lines::from_iter([subheader.line]).report("line", &rest));
            data_start = subheader.next;
            // A survey names a question once, above all its options, and each option in the row below.
            if self.has_survey_label(below) {
                for (name, option) in cells
                    .iter_mut()
                    .zip(&self.cells[below])
                    .filter(|(name, _)| name.is_empty())
                {
                    name.clone_from(option);
                }
            }
        }
        Header {
            cells,
            line: Some(row.line),
            raw: Some(row.raw.into()),
            data_start,
            ..Header::default()
        }
    }

    /// Whether a row below the header holds units, or a survey's wording, and no data.
    fn is_subheader(&self, row: usize) -> bool {
        if row + 1 >= self.rows.len() {
            return false;
        }
        let is_datum = |(cell, &content): (&String, &Content)| {
            content == Content::Value && !subheader::is_scale(cell)
        };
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
        let has_unit = above_values
            .clone()
            .any(|(cell, _)| subheader::is_unit(cell));
        words >= 2
            || (words == 1 && has_unit)
            || self.has_survey_label(row)
            || self.has_survey_label(row + 1)
            || self.is_unlike_answers(row)
    }

    /// Whether a row has a label that survey tools write below a question, and that is no answer further down.
    fn has_survey_label(&self, row: usize) -> bool {
        let is_label = |(column, cell): (usize, &String)| {
            subheader::is_survey_label(cell)
                && !self.cells_below(row, column).contains(&cell.as_str())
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

/// Makes words of dates that stand above columns of numbers, as `Jan-24` and `2024-Q1` do in a header.
fn name_periods(cells: &[Vec<String>], contents: &mut [Vec<Content>]) {
    const ROWS_BELOW: usize = 3;
    let is_number = |cell: &String| number::parse(cell, Decimal::Point).is_some();
    for (row, contents) in contents.iter_mut().enumerate() {
        let below = &cells[row + 1..cells.len().min(row + 1 + ROWS_BELOW)];
        let is_period = |&column: &usize| {
            contents[column] == Content::Value
                && !is_number(&cells[row][column])
                && !below.is_empty()
                && below
                    .iter()
                    .all(|cells| cells.get(column).is_some_and(is_number))
        };
        let periods: Vec<usize> = (0..contents.len()).filter(is_period).collect();
        if periods.len() >= 2 {
            periods
                .into_iter()
                .for_each(|column| contents[column] = Content::Words);
        }
        if contents
            .iter()
            .filter(|&&content| content == Content::Value)
            .count()
            > contents.len() / 2
        {
            break;
        }
    }
}

/// A row's cells, less the `#` that NumPy and gnuplot put before a header.
fn uncommented(row: &Row, separator: Separator) -> Vec<String> {
    let mut cells = row.cells();
    if let Some(name) = cells[0]
        .strip_prefix("# ")
        .filter(|name| !name.starts_with("of "))
    {
        cells[0] = name.into();
    } else if separator.is_blank() && cells.len() > 1 && cells[0] == "#" {
        cells.remove(0);
    }
    cells
}

/// Distinct names for the header's cells. A blank becomes `column_3`, and a second `x` becomes `x_2`.
pub(crate) fn distinct_names(cells: &[&str]) -> (Vec<String>, Option<Finding>) {
    let written: HashSet<&str> = cells.iter().copied().collect();
    let (mut taken, mut renamed) = (HashSet::new(), Vec::new());
    let mut copies = std::collections::HashMap::new();
    let mut name_of = |(position, &cell): (usize, &&str)| {
        let stem = if cell.is_empty() {
            format!("column_{}", position + 1)
        } else {
            cell.to_owned()
        };
        let mut name = stem.clone();
        while taken.contains(&name) || (name != cell && written.contains(name.as_str())) {
            let copy = copies
                .entry(stem.clone())
                .and_modify(|copy| *copy += 1)
                .or_insert(2usize);
            name = format!("{stem}_{copy}");
        }
        if !cell.is_empty() && name != cell {
            renamed.push(name.clone());
        }
        taken.insert(name.clone());
        name
    };
    let names = cells.iter().enumerate().map(&mut name_of).collect();
    let message = format!(
        "the header repeats names, so the later ones became {}",
        listed_names(&renamed)
    );
    (names, (!renamed.is_empty()).then(|| assumption(message)))
}
