//! A Parquet file's rows as CSV, which the reader takes like any other table.

use std::error::Error;
use std::fs::File;
use std::io::{Read, Seek};
use std::panic;
use std::path::Path;

use aula::data::limits;
use aula_base::check;
use aula_base::wording::shortened;
use parquet::basic::LogicalType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::TypePtr;
use tempfile::SpooledTempFile;

/// Past this size, the rows are kept in a temporary file.
const MOST_BYTES_HELD: usize = 8 << 20;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The rows of the file at `path`, if it is a Parquet file. More than `most_cells` are refused unread.
pub fn as_csv(path: &Path, most_cells: usize) -> aula::Result<Option<SpooledTempFile>> {
    let Some(file) = open_if_parquet(path) else {
        return Ok(None);
    };
    // The library panics on some damaged pages, and on types that it does not know.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let converted = panic::catch_unwind(|| convert(file, most_cells));
    panic::set_hook(usual_hook);
    let rows = converted.unwrap_or_else(|_| Err("it is damaged, or has an unusual type".into()));
    rows.map(Some).map_err(|cause| match cause.downcast::<aula::Error>() {
        Ok(refusal) => *refusal,
        Err(cause) => aula::Error::Unreadable(format!(
            "the Parquet file cannot be read ({}); write it again with snappy, gzip or zstd, or export it as CSV",
            shortened(cause.to_string().trim_start_matches("Parquet error: "), 200)
        )),
    })
}

/// A pipe is left unopened, since looking into it would use up its first bytes.
fn open_if_parquet(path: &Path) -> Option<File> {
    let mut file = File::open(path.is_file().then_some(path)?).ok()?;
    let mut start = [0; 5];
    file.read_exact(&mut start).ok()?;
    // The first page or the footer follows the signature, so `PAR1,x` is still a header.
    (start == *b"PAR1\x15").then_some(file)
}

fn convert(file: File, most_cells: usize) -> Outcome<SpooledTempFile> {
    let reader = SerializedFileReader::new(file)?;
    let metadata = reader.metadata().file_metadata();
    let columns = metadata.schema().get_fields();
    let n_cells = usize::try_from(metadata.num_rows())?.saturating_mul(columns.len());
    check::limit(
        "cells in the table",
        n_cells,
        most_cells,
        "give fewer rows or columns",
    )?;

    let mut csv = csv::Writer::from_writer(SpooledTempFile::new(MOST_BYTES_HELD));
    csv.write_record(columns.iter().map(|column| column.name()))?;
    let mut n_bytes = 0;
    for row in reader.get_row_iter(None)? {
        for ((_, field), column) in row?.get_column_iter().zip(columns) {
            let cell = cell_of(field, column);
            n_bytes += cell.len() + 1;
            csv.write_field(cell)?;
        }
        csv.write_record(None::<&[u8]>)?;
        let what = "bytes in the unpacked file";
        check::limit(
            what,
            n_bytes,
            limits::FILE_BYTES as usize,
            "give a sample of its rows",
        )?;
    }
    let mut rows = csv.into_inner().map_err(csv::IntoInnerError::into_error)?;
    rows.rewind()?;
    Ok(rows)
}

fn cell_of(field: &Field, column: &TypePtr) -> String {
    let logical_type = column.get_basic_info().logical_type_ref();
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into_owned(),
        Field::Float(number) => format!("{number:?}"),
        Field::Double(number) => format!("{number:?}"),
        // A time in nanoseconds, as pandas writes, comes as a plain number.
        Field::Long(nanoseconds) if matches!(logical_type, Some(LogicalType::Timestamp { .. })) => {
            cell_of(
                &Field::TimestampMillis(nanoseconds.div_euclid(1_000_000)),
                column,
            )
        }
        Field::TimestampMillis(_) | Field::TimestampMicros(_) => {
            // Without the zone, which is always UTC, and the zeros that end the seconds' decimals.
            let time = field.to_string().replace(" +00:00", "");
            time.trim_end_matches('0').trim_end_matches('.').into()
        }
        other => other.to_string(),
    }
}
