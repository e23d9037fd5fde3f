//! Matching a table's columns to those of a fitted model.

use aula_base::{Error, Finding, FindingCode, Result, Schema};
use foldhash::{HashMap, HashSet};

use super::{Table, TableColumn};
use crate::Format;
use crate::wording::{counted, listed_names, quoted};

/// Past this many absent columns, it is plainly another table.
const MOST_ABSENT_NAMED: usize = 100;

impl Table {
    pub(crate) fn has_columns(&self, schema: &Schema) -> bool {
        self.match_columns(schema).is_ok()
    }

    /// The table's column for each of the schema's. A LIBSVM file need not mention a column that is all zeros.
    pub(super) fn match_columns(&self, schema: &Schema) -> Result<Vec<Option<&TableColumn>>> {
        // A model that was fitted on a bare array has no names to go by.
        let is_bare = self.columns.len() == schema.n_columns()
            && *schema == Schema::unnamed(schema.n_columns());
        if is_bare && self.column("x1").is_err() {
            return Ok(self.columns.iter().map(Some).collect());
        }
        let by_name: HashMap<&str, &TableColumn> = self
            .columns
            .iter()
            .map(|column| (column.name(), column))
            .collect();
        let mut matched = Vec::with_capacity(schema.n_columns());
        let mut absent = Vec::new();
        for wanted in schema.columns() {
            let name = wanted.name();
            if let Some(&column) = by_name.get(name) {
                matched.push(Some(column));
            } else if self.is_libsvm_index(name) && wanted.levels().is_none() {
                matched.push(None);
            } else if absent.len() < MOST_ABSENT_NAMED
                && let Ok(column) = self.column(name)
            {
                matched.push(Some(column));
            } else {
                absent.push(name);
            }
        }
        if !absent.is_empty() {
            return Err(self.lacks_columns(&absent, &matched));
        }
        check_distinct(schema, &matched)?;
        Ok(matched)
    }

    fn is_libsvm_index(&self, name: &str) -> bool {
        let index = name
            .strip_prefix('x')
            .and_then(|index| index.parse::<usize>().ok());
        self.layout.format == Format::Libsvm && index.is_some()
    }

    fn lacks_columns(&self, absent: &[&str], matched: &[Option<&TableColumn>]) -> Error {
        if let [only] = absent
            && let Err(unknown) = self.column(only)
        {
            return unknown;
        }
        let used: HashSet<&str> = matched
            .iter()
            .flatten()
            .map(|column| column.name())
            .collect();
        let names = self.columns.iter().map(TableColumn::name);
        let unused: Vec<&str> = names.filter(|name| !used.contains(name)).collect();
        let remedy = if unused.is_empty() {
            "add them".into()
        } else {
            format!(
                "add them, or correct the names among {}",
                listed_names(&unused)
            )
        };
        let named = absent
            .iter()
            .take(MOST_ABSENT_NAMED)
            .map(|name| quoted(name));
        Error::InvalidData(format!(
            "the file lacks {} that the model needs: {}; {remedy}",
            counted(absent.len(), "column"),
            aula_base::wording::listed(named, absent.len())
        ))
    }

    /// The finding that a LIBSVM file has values at indices that the model does not take.
    pub(super) fn unseen_indices(&self, schema: &Schema) -> Option<Finding> {
        if self.layout.format != Format::Libsvm {
            return None;
        }
        let known: HashSet<&str> = schema.names().into_iter().collect();
        let is_unseen = |column: &&TableColumn| {
            self.is_libsvm_index(column.name())
                && !known.contains(column.name())
                && (self.is_sparse(column) || self.cells(column).any(|cell| cell != 0.0))
        };
        let unseen: Vec<&str> = self
            .columns
            .iter()
            .filter(is_unseen)
            .map(TableColumn::name)
            .collect();
        if unseen.is_empty() {
            return None;
        }
        let message = format!(
            "the file has values at indices that training never saw or did not use, and they were ignored: {}; check that \
             both files number their features alike",
            listed_names(&unseen)
        );
        Some(Finding::new(FindingCode::UnusedColumn, message).with_columns(unseen))
    }
}

/// Refuses one column of the file standing for two of the model's, as `size` would for `Size` and `SIZE`.
fn check_distinct(schema: &Schema, matched: &[Option<&TableColumn>]) -> Result<()> {
    let mut taken_by = HashMap::default();
    for (wanted, column) in schema.columns().iter().zip(matched) {
        let Some(column) = column else { continue };
        if let Some(other) = taken_by.insert(column.slot, wanted.name()) {
            return Err(Error::InvalidData(format!(
                "the model needs both {} and {}, and the file has one of them; add the other",
                quoted(other),
                quoted(wanted.name())
            )));
        }
    }
    Ok(())
}
