//! The sets of similar rows that a stratified split shares out evenly.

use aula_base::{Dataset, Finding, FindingCode, Target, TargetView};

/// Quantities are cut into at most this many quantile bins.
const MOST_BINS: usize = 10;

/// The rows of each class that has any, in class order, or of each quantile bin of a quantity.
///
/// A bin has at least `fewest_rows` rows, where the data allows.
pub(super) fn strata<T: Target>(data: &Dataset<T>, fewest_rows: usize) -> Vec<Vec<usize>> {
    match T::view(data.target()) {
        TargetView::Classes(labels) => rows_by_code(labels.codes(), labels.n_classes()),
        TargetView::Quantities(values) => {
            let n_rows = values.len();
            let n_bins = (n_rows / fewest_rows.max(1)).clamp(1, MOST_BINS);
            let mut order: Vec<usize> = (0..n_rows).collect();
            order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
            let mut bins = vec![0; n_rows];
            for (rank, row) in order.into_iter().enumerate() {
                bins[row] = (rank * n_bins / n_rows) as u32;
            }
            rows_by_code(&bins, n_bins)
        }
    }
}

/// The rows that hold each code, leaving out the codes that no row holds.
pub(super) fn rows_by_code(codes: &[u32], n_codes: usize) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); n_codes];
    for (row, &code) in codes.iter().enumerate() {
        rows[code as usize].push(row);
    }
    rows.retain(|rows| !rows.is_empty());
    rows
}

/// Names the classes that have fewer rows than there are folds.
pub(super) fn rare_classes<T: Target>(data: &Dataset<T>, n_folds: usize) -> Option<Finding> {
    const MOST_NAMED: usize = 10;

    let TargetView::Classes(labels) = T::view(data.target()) else {
        return None;
    };
    let mut counts = vec![0; labels.n_classes()];
    for &code in labels.codes() {
        counts[code as usize] += 1;
    }
    let rare = labels
        .classes()
        .iter()
        .zip(counts)
        .filter(|(_, count)| (1..n_folds).contains(count));
    let mut named: Vec<String> = rare
        .map(|(class, count)| format!("`{class}` ({count})"))
        .collect();
    if named.len() > MOST_NAMED {
        let others = named.split_off(MOST_NAMED).len();
        named.push(format!("and {others} more"));
    }
    let message = format!(
        "Some classes have fewer rows than the {n_folds} folds, so some folds cannot test them: {}. \
         Use fewer folds, collect more rows, or merge rare classes.",
        named.join(", ")
    );
    (!named.is_empty()).then(|| Finding::new(FindingCode::RareClass, message))
}
