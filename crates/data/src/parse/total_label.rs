//! The words that may label a row as a total or a mean.

const TOTALS: [&str; 14] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sub-total",
    "sum",
    "suma",
    "totales",
    "totale",
    "totaal",
    "summe",
    "gesamt",
    "insgesamt",
    "somme",
];
const QUALIFIERS: [&str; 3] = ["grand", "general", "général"];
const MEANS: [&str; 9] = [
    "mean",
    "average",
    "avg",
    "media",
    "mitjana",
    "promedio",
    "moyenne",
    "mittelwert",
    "overall",
];

/// A cell that may label its row as a summary of others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Label {
    pub row: usize,
    pub column: usize,
    pub sort: Sort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    /// `Total` or `Grand total`.
    Total,
    /// `North total`, but also `Total Recall`.
    TotalOfSomething,
    Mean,
}

pub(crate) fn label(cell: &str, row: usize, column: usize) -> Option<Label> {
    let is_among =
        |words: &[&str], word: &str| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let cell = cell.trim_end_matches([':', '.', '*', ' ']);
    let sort = match cell.split_once(' ').zip(cell.rsplit_once(' ')) {
        None if is_among(&TOTALS, cell) => Sort::Total,
        None if is_among(&MEANS, cell) => Sort::Mean,
        Some(((first, rest), (_, last))) if is_among(&TOTALS, first) || is_among(&TOTALS, last) => {
            let is_bare =
                rest == last && (is_among(&QUALIFIERS, first) || is_among(&QUALIFIERS, last));
            if is_bare {
                Sort::Total
            } else {
                Sort::TotalOfSomething
            }
        }
        _ => return None,
    };
    Some(Label { row, column, sort })
}
