//! Reading a file a few megabytes at a time.

use std::fmt;

use aula_base::Result;

use super::prepared::{Prepared, no_rows};
use crate::table::Table;

/// A file's rows as one or more tables, in order, from [`Reader::read_blocks`](crate::Reader::read_blocks).
///
/// Each has the same columns, and the findings on its own rows. Those on the file's layout are in the first. A column's
/// kind is judged in each table anew, so take their features with [`Table::features_for`].
pub struct Blocks {
    file: Prepared,
    /// It is read at once, to see that the file has rows and which columns.
    first: Option<Table>,
    slots: Option<Vec<usize>>,
}

impl Blocks {
    pub(super) fn new(file: Prepared) -> Result<Self> {
        let mut blocks = Self {
            file,
            first: None,
            slots: None,
        };
        // Sparse features are all read already, and belong to all the rows.
        let first = if blocks.file.sparse.is_some() {
            let body = blocks.file.body.clone();
            while blocks.file.body.take_block().is_some() {}
            blocks.file.table(body, None)?
        } else {
            blocks.read_next()?
        };
        let first = first.ok_or_else(no_rows)?;
        blocks.slots = Some(first.columns.iter().map(|column| column.slot).collect());
        blocks.first = Some(first);
        Ok(blocks)
    }

    pub(super) fn first(&self) -> Option<&Table> {
        self.first.as_ref()
    }

    fn read_next(&mut self) -> Result<Option<Table>> {
        while let Some(body) = self.file.body.take_block() {
            if let Some(table) = self.file.table(body, self.slots.as_deref())? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }
}

impl Iterator for Blocks {
    type Item = Result<Table>;

    fn next(&mut self) -> Option<Result<Table>> {
        match self.first.take() {
            Some(first) => Some(Ok(first)),
            None => self.read_next().transpose(),
        }
    }
}

impl fmt::Debug for Blocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Blocks").finish_non_exhaustive()
    }
}
