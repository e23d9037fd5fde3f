//! Estimates, rows and lists as they stand in a study's sentences.

pub(super) use aula_base::wording::{
    beside, count, listed_names as names, number, percent, quoted,
};
use aula_base::wording::{counted, interval, listed};
use aula_eval::Estimate;

/// `0.812 (95% interval 0.751 to 0.860)`, or nothing if the value is undefined.
pub(super) fn estimate(estimate: &Estimate) -> Option<String> {
    let value = estimate.value?;
    let Some((low, high)) = estimate.interval() else {
        return Some(number(value));
    };
    let [value, low, high] = interval(value, low, high);
    Some(format!("{value} (95% interval {low} to {high})"))
}

/// `1 row`, `12,400 rows`.
pub(super) fn rows(n_rows: usize) -> String {
    counted(n_rows, "row")
}

/// `a, b and c`, cut short after a few items.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST_LISTED: usize = 5;
    let items: Vec<String> = items.into_iter().collect();
    listed(items.iter().take(MOST_LISTED).cloned(), items.len())
}
