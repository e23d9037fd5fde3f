//! A stretch of text from either end of a file, from which its layout is told.

use aula_base::Result;

use super::{BadQuote, Chunk, Cursor, Field, Separator, Source};
use crate::cell::is_rule;
use crate::limits;

/// A sample has at least this many lines, where the file has them, however long they are.
const FEWEST_LINES: usize = 12;

#[derive(Debug, Clone)]
pub(crate) struct Sample {
    pub text: String,
    /// Where the text starts in the source, and on which line.
    pub start: usize,
    pub first_line: usize,
}

/// A record that is not empty.
#[derive(Debug, Clone)]
pub(crate) struct Row<'a> {
    pub raw: &'a str,
    pub fields: Vec<Field<'a>>,
    pub line: usize,
    /// Where it starts in the source.
    pub start: usize,
    /// Where the next record starts, and on which line.
    pub next: (usize, usize),
    /// An empty row comes just before it.
    pub after_gap: bool,
}

impl Row<'_> {
    pub fn cells(&self) -> Vec<String> {
        self.fields
            .iter()
            .map(|field| field.cell().into_owned())
            .collect()
    }

    /// Its text, for a message.
    pub fn words(&self) -> String {
        self.cells()
            .into_iter()
            .filter(|cell| !cell.is_empty())
            .take(20)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Sample {
    /// The text from `line` on.
    pub fn head(source: &Source, line: usize) -> Result<Self> {
        let chunks = &source.chunks[source
            .chunks
            .partition_point(|chunk| chunk.first_line <= line)
            .saturating_sub(1)..];
        let skipped = chunks
            .first()
            .map_or(0, |first| line.saturating_sub(first.first_line));
        let mut sample = Self::read(
            source,
            &chunks[..enough(chunks.iter(), FEWEST_LINES.saturating_add(skipped))],
        )?;
        sample.skip_to(line);
        Ok(sample)
    }

    /// The last records of `chunks`.
    pub fn tail(source: &Source, chunks: &[Chunk]) -> Result<Self> {
        Self::read(
            source,
            &chunks[chunks.len() - enough(chunks.iter().rev(), FEWEST_LINES)..],
        )
    }

    fn read(source: &Source, chunks: &[Chunk]) -> Result<Self> {
        let (Some(first), Some(last)) = (chunks.first(), chunks.last()) else {
            return Ok(Self {
                text: String::new(),
                start: 0,
                first_line: 1,
            });
        };
        let text = source
            .text(first.bytes.start..last.bytes.end, &mut Vec::new())?
            .to_owned();
        Ok(Self {
            text,
            start: first.bytes.start,
            first_line: first.first_line,
        })
    }

    pub fn skip_to(&mut self, line: usize) {
        let mut cursor = Cursor::new(&self.text, self.first_line, Separator::None);
        while cursor.line < line && cursor.next_record() {
            cursor.rest_of_line();
        }
        let skipped = cursor.at;
        self.start += skipped;
        self.first_line = cursor.line;
        self.text.drain(..skipped);
    }

    /// The records that hold anything. A line with a broken quote, such as a title, counts as one cell.
    pub fn rows(&self, separator: Separator) -> impl Iterator<Item = Row<'_>> {
        let mut cursor = Cursor::new(&self.text, self.first_line, separator);
        std::iter::from_fn(move || {
            let mut after_gap = false;
            while cursor.next_record() {
                let before = cursor.clone();
                let fields = split(&mut cursor).unwrap_or_else(|_| {
                    cursor = before.clone();
                    vec![Field {
                        raw: cursor.rest_of_line(),
                        quoted: false,
                    }]
                });
                if fields
                    .iter()
                    .map(|field| field.cell())
                    .any(|cell| !cell.is_empty() && !is_rule(&cell))
                {
                    let start = self.start + before.at;
                    let next = (self.start + cursor.at, cursor.line);
                    return Some(Row {
                        raw: cursor.since(before.at),
                        fields,
                        line: before.line,
                        start,
                        next,
                        after_gap,
                    });
                }
                after_gap = true;
            }
            None
        })
    }
}

/// A record's fields. It keeps just enough of an overlong one to show that it is past the limit.
fn split<'a>(cursor: &mut Cursor<'a>) -> std::result::Result<Vec<Field<'a>>, BadQuote> {
    let mut fields = Vec::new();
    while cursor.in_record {
        let field = cursor.field()?;
        if fields.len() <= limits::COLUMNS {
            fields.push(field);
        }
    }
    Ok(fields)
}

/// How many of these chunks it takes to have `wanted` lines, and two at least, since one may hold notes alone.
fn enough<'a>(chunks: impl Iterator<Item = &'a Chunk>, wanted: usize) -> usize {
    let mut count = 0;
    let mut lines = 0;
    let mut bytes = 0;
    for chunk in chunks {
        if (count >= 2 && lines >= wanted) || bytes > limits::ROW_BYTES {
            break;
        }
        count += 1;
        lines += chunk.most_rows;
        bytes += chunk.bytes.len();
    }
    count
}

/// The commonest number of fields among rows that have more than one, or else 1. A tie goes to the larger.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows
        .iter()
        .map(|row| row.fields.len())
        .filter(|&width| width > 1)
        .collect();
    widths.sort_unstable();
    widths
        .chunk_by(PartialEq::eq)
        .max_by_key(|run| run.len())
        .map_or(1, |run| run[0])
}
