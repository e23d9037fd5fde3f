//! The largest inputs that the reader takes. Each is checked before the memory is asked for.

/// The size of a text file in UTF-8, once unpacked, which is read from disk piece by piece.
pub const FILE_BYTES: u64 = 16_000_000_000;

/// The size of an input that is held whole: bytes, a workbook, or text in another encoding.
pub const HELD_BYTES: usize = 2_000_000_000;

/// The size of one line, or of one row with quoted line breaks.
pub const ROW_BYTES: usize = 16_000_000;

/// The columns of a table.
pub const COLUMNS: usize = 100_000;

/// The rows times the columns of a table. A cell takes 8 bytes.
pub const CELLS: usize = 500_000_000;

/// The cells that are stored of a LIBSVM file: all of a narrow one's, and those other than 0 of a wide one's.
pub const LIBSVM_CELLS: usize = 250_000_000;

/// The largest index of a LIBSVM file.
pub const LIBSVM_INDEX: usize = 2_000_000;

/// The size of a workbook once unpacked, and of the text in its cells.
pub const WORKBOOK_BYTES: usize = 1_000_000_000;

/// The levels of a category used as a feature.
pub const LEVELS: usize = 100_000;

/// The classes of a target.
pub const CLASSES: usize = 1_000;

pub(crate) fn check_cells(rows: usize, columns: usize) -> aula_base::Result<()> {
    aula_base::check::limit(
        "cells in the table",
        rows.saturating_mul(columns),
        CELLS,
        "give fewer rows or columns",
    )
}

/// Refuses a table that would be almost all padding, so that a small file cannot ask for a huge matrix.
pub(crate) fn check_not_hollow(
    cells: usize,
    written: usize,
    remedy: &str,
) -> aula_base::Result<()> {
    let limit = written.saturating_mul(50).max(5_000_000);
    aula_base::check::limit(
        "cells in a table that is almost empty",
        cells,
        limit,
        remedy,
    )
}

pub(crate) fn check_row_length(length: usize) -> aula_base::Result<()> {
    aula_base::check::limit(
        "bytes in one line",
        length,
        ROW_BYTES,
        "give a table with one row on each line",
    )
}
