//! Blank cells in columns aligned with spaces, which only their position reveals.

use std::ops::Range;

use crate::text::{Cursor, Field, Separator};

/// The fields of a short `row`, each put below the name that it lines up with. `None` if that is not clear.
pub(crate) fn place<'a>(
    row: &'a str,
    header: &str,
    separator: Separator,
    width: usize,
) -> Option<Vec<Field<'a>>> {
    let names = spans(header, separator)?;
    if names.len() != width || row.contains('\t') {
        return None;
    }
    let mut placed = vec![Field::EMPTY; width];
    let mut next = 0;
    for (span, field) in spans(row, separator)? {
        let column = names.partition_point(|(name, _)| name.end <= span.start);
        let overlaps = |column: usize| {
            names
                .get(column)
                .is_some_and(|(name, _)| name.start < span.end)
        };
        let (name, _) = names.get(column)?;
        if column < next
            || overlaps(column + 1)
            || (name.start != span.start && name.end != span.end)
        {
            return None;
        }
        placed[column] = field;
        next = column + 1;
    }
    // A row with one space between cells lines up with the header only by chance.
    row.contains("  ").then_some(placed)
}

/// Each field of a line, with the characters that it takes up.
fn spans(line: &str, separator: Separator) -> Option<Vec<(Range<usize>, Field<'_>)>> {
    let mut cursor = Cursor::new(line, 1, separator);
    let mut spans = Vec::new();
    let mut position = 0;
    cursor.next_record();
    while cursor.in_record {
        let start = cursor.at;
        let field = cursor.field().ok()?;
        let taken = cursor.since(start);
        let indent = taken.len() - taken.trim_ascii_start().len();
        spans.push((
            position + indent..position + taken.trim_ascii_end().chars().count(),
            field,
        ));
        position += taken.chars().count();
    }
    Some(spans)
}
