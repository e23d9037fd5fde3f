//! The columns that are not features unless the user names them.

use aula_base::{Finding, FindingCode};

use super::{ColumnKind, Table, TableColumn, distinct_values};
use crate::names_an_id;
use crate::wording::listed_names;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Id,
    Text,
    Date,
    Constant,
    /// Jottings beside the table, or cells pushed along by a stray separator.
    Stray,
}

impl Table {
    pub(super) fn reason_to_leave_out(
        &self,
        column: &TableColumn,
        rows: &[usize],
    ) -> Option<Reason> {
        let cells = || rows.iter().map(|&row| self.cell(row, column));
        let is_called_id = || column.is_unnamed || names_an_id(column.name());
        match column.kind {
            _ if column.is_unnamed && 2 * column.missing > self.n_rows() => Some(Reason::Stray),
            ColumnKind::Date => Some(Reason::Date),
            ColumnKind::Text => Some(if column.is_unique_code || is_called_id() {
                Reason::Id
            } else {
                Reason::Text
            }),
            ColumnKind::Category if column.is_unique_code && is_called_id() => Some(Reason::Id),
            ColumnKind::Number if is_called_id() && are_unique_wholes(cells()) => Some(Reason::Id),
            _ if column.problem.is_none() && distinct_values(cells(), 2).len() < 2 => {
                Some(Reason::Constant)
            }
            _ => None,
        }
    }
}

fn are_unique_wholes(cells: impl Iterator<Item = f64>) -> bool {
    let mut values: Vec<f64> = cells.filter(|cell| !cell.is_nan()).collect();
    values.sort_unstable_by(f64::total_cmp);
    // Ids too long for `f64` may have been rounded into one another.
    let differ = |pair: &[f64]| pair[0] != pair[1] || pair[0] > 1e15;
    values.len() > 1
        && values.iter().all(|value| value.fract() == 0.0)
        && values.windows(2).all(differ)
}

/// One finding for each reason that applies.
pub(super) fn findings<'a>(
    reasons: impl Iterator<Item = (&'a TableColumn, Reason)>,
) -> Vec<Finding> {
    const WORDING: [(Reason, FindingCode, &str); 5] = [
        (
            Reason::Id,
            FindingCode::IdColumn,
            "an id tells rows apart without describing them",
        ),
        (
            Reason::Text,
            FindingCode::UnusedColumn,
            "free text has too many different values to learn from",
        ),
        (
            Reason::Date,
            FindingCode::UnusedColumn,
            "a date seldom carries over to later rows",
        ),
        (
            Reason::Constant,
            FindingCode::ConstantColumn,
            "a column with one value, or none, cannot tell rows apart",
        ),
        (
            Reason::Stray,
            FindingCode::UnusedColumn,
            "a column with no name and few cells holds notes, or cells that a stray separator moved",
        ),
    ];
    let reasons: Vec<(&TableColumn, Reason)> = reasons.collect();
    let finding = |(wanted, code, why): (Reason, FindingCode, &str)| {
        let names: Vec<&str> = reasons
            .iter()
            .filter(|(_, reason)| *reason == wanted)
            .map(|(column, _)| column.name())
            .collect();
        let (verb, them) = if names.len() == 1 {
            ("is", "it")
        } else {
            ("are", "them")
        };
        let message = format!(
            "{} {verb} left out of the features: {why}; name {them} in `ColumnChoice::features` to keep {them}",
            listed_names(&names)
        );
        (!names.is_empty()).then(|| Finding::new(code, message).with_columns(names))
    };
    WORDING.into_iter().filter_map(finding).collect()
}
