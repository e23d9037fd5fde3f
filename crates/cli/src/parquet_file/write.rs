//! Predictions as a Parquet file, with the same columns as their CSV.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use aula::workflow::{Predicted, PredictionResult, ReasonValue, Reasons};
use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

/// Whether a file's name asks for Parquet.
pub fn is_wanted(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("parquet"))
}

/// Writes each block of predictions as a group of rows.
pub struct ParquetWriter<W: Write + Send>(SerializedFileWriter<W>);

enum Cells {
    Numbers(Vec<f64>),
    Texts(Vec<ByteArray>),
}

impl<W: Write + Send> ParquetWriter<W> {
    /// A writer of the columns that the `first` block has. It does not write that block.
    pub fn new(
        output: W,
        first: &PredictionResult,
        kept: &[(String, Vec<String>)],
    ) -> Result<Self> {
        let names = kept
            .iter()
            .map(|(name, _)| name.clone())
            .chain(first.column_names());
        let mut fields = Vec::new();
        for (name, cells) in names.zip(columns_of(first, kept)) {
            let field = match cells {
                Cells::Numbers(_) => Type::primitive_type_builder(&name, PhysicalType::DOUBLE),
                Cells::Texts(_) => Type::primitive_type_builder(&name, PhysicalType::BYTE_ARRAY)
                    .with_logical_type(Some(LogicalType::String)),
            };
            fields.push(Arc::new(
                field.with_repetition(Repetition::REQUIRED).build()?,
            ));
        }
        let schema = Type::group_type_builder("predictions")
            .with_fields(fields)
            .build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
        SerializedFileWriter::new(output, Arc::new(schema), Arc::new(properties.build())).map(Self)
    }

    pub fn write(
        &mut self,
        block: &PredictionResult,
        kept: &[(String, Vec<String>)],
    ) -> Result<()> {
        let mut group = self.0.next_row_group()?;
        for cells in columns_of(block, kept) {
            let mut column = group
                .next_column()?
                .expect("every block has the first one's columns");
            match cells {
                Cells::Numbers(numbers) => column
                    .typed::<DoubleType>()
                    .write_batch(&numbers, None, None)?,
                Cells::Texts(texts) => column
                    .typed::<ByteArrayType>()
                    .write_batch(&texts, None, None)?,
            };
            column.close()?;
        }
        group.close().map(drop)
    }

    pub fn finish(self) -> Result<()> {
        self.0.close().map(drop)
    }
}

fn texts(cells: impl Iterator<Item = impl AsRef<str>>) -> Cells {
    Cells::Texts(
        cells
            .map(|cell| cell.as_ref().as_bytes().to_vec().into())
            .collect(),
    )
}

/// In the order of `PredictionResult::column_names`, after the kept columns.
fn columns_of(result: &PredictionResult, kept: &[(String, Vec<String>)]) -> Vec<Cells> {
    let mut columns: Vec<Cells> = kept.iter().map(|(_, cells)| texts(cells.iter())).collect();
    match &result.predicted {
        Predicted::Quantities(values) => columns.push(Cells::Numbers(values.to_vec())),
        Predicted::Classes(predictions) => {
            columns.push(texts(predictions.values().iter()));
            if let Some(by_class) = predictions.class_columns() {
                let each = by_class.columns().into_iter();
                columns.extend(each.map(|column| Cells::Numbers(column.to_vec())));
            }
        }
    }
    if let Some(intervals) = &result.intervals {
        columns.push(Cells::Numbers(intervals.low.to_vec()));
        columns.push(Cells::Numbers(intervals.high.to_vec()));
    }
    columns.extend(result.reasons.iter().flat_map(columns_of_reasons));
    columns
}

fn columns_of_reasons(reasons: &Reasons) -> Vec<Cells> {
    let rows = || reasons.rows.iter();
    // One column holds the values of any of the model's columns, so it is text.
    let written = |value: &Option<ReasonValue>| match value {
        Some(ReasonValue::Number(number)) => number.to_string(),
        Some(ReasonValue::Text(text)) => text.clone(),
        _ => String::new(),
    };
    let mut columns = vec![Cells::Numbers(rows().map(|row| row.base).collect())];
    for rank in 0..rows().next().map_or(0, |row| row.largest.len()) {
        let ranked = || rows().map(|row| &row.largest[rank]);
        columns.push(texts(ranked().map(|reason| &reason.column)));
        columns.push(texts(ranked().map(|reason| written(&reason.value))));
        columns.push(Cells::Numbers(
            ranked().map(|reason| reason.contribution).collect(),
        ));
    }
    columns.push(Cells::Numbers(rows().map(|row| row.rest).collect()));
    columns
}
