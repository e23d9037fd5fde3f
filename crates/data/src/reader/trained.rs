//! Recording a reader's settings for a model, and using them again on the model's new rows.

use aula_base::{Column, Reading, Result, Schema};
use encoding_rs::UTF_8;

use super::Reader;
use super::input::Input;
use crate::table::{Layout, Table};
use crate::text::header::Wanted;

impl Reader {
    /// Reads new rows for a model with this `schema`, with the encoding, separator, header and sheet of its training
    /// file. Those apply only if they give the model's columns, and this reader's own settings come first.
    ///
    /// Missing marks, decimal marks and dates need no setting: [`Table::features_for`] reads them as training did.
    pub fn as_trained(self, schema: &Schema) -> Self {
        Self {
            trained: Some(schema.clone()),
            ..self
        }
    }

    /// The choices that every column of a table with this `layout` shares.
    pub(crate) fn reading(&self, layout: &Layout) -> Reading {
        Reading {
            missing_marks: self.missing_marks.clone().unwrap_or_default(),
            encoding: layout.encoding.clone().filter(|name| name != UTF_8.name()),
            separator: self.separator,
            header_row: self.header.line(),
            no_header: self.header == Wanted::None,
            sheet: self.sheet.clone(),
            keep_all_rows: self.keep_all_rows,
            ..Reading::default()
        }
    }

    /// Calls `read` with training's settings and, if that does not give the model's columns, with this reader's own.
    pub(super) fn trained_or_own<Output>(
        &self,
        input: &Input,
        read: impl Fn(&Self) -> Result<Output>,
        table_of: impl Fn(&Output) -> Option<&Table>,
    ) -> Result<Output> {
        let Some(schema) = &self.trained else {
            return read(self);
        };
        let Some(reading) = schema.columns().iter().find_map(Column::reading) else {
            return read(self);
        };
        let own = Self {
            keep_all_rows: self.keep_all_rows || reading.keep_all_rows,
            ..self.clone()
        };
        let trained = own.with_layout_of(reading, input)?;
        if trained != own
            && let Ok(output) = read(&trained)
            && table_of(&output).is_some_and(|table| table.has_columns(schema))
        {
            return Ok(output);
        }
        read(&own)
    }

    fn with_layout_of(&self, reading: &Reading, input: &Input) -> Result<Self> {
        let mut reader = self.clone();
        reader.separator = self.separator.or(reading.separator);
        reader.sheet = reader.sheet.or_else(|| reading.sheet.clone());
        if self.header == Wanted::Detect && reading.no_header {
            reader.header = Wanted::None;
        } else if self.header == Wanted::Detect {
            reader.header = reading.header_row.map_or(Wanted::Detect, Wanted::Line);
        }
        // Text that is sound UTF-8 is taken as such, whatever training's was.
        if self.encoding.is_none() && reading.encoding.is_some() && !input.is_utf8()? {
            reader.encoding.clone_from(&reading.encoding);
        }
        Ok(reader)
    }
}
