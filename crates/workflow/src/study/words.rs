//! Numbers and names as they stand in a sentence.

pub(super) use aula_base::wording::{count, listed_names as names};
use aula_base::wording::{counted, fixed, listed, three_digits};
use aula_eval::Estimate;

/// About three significant digits: `0.812`, `53.9`, `12,400`.
pub(super) fn number(value: f64) -> String {
    with_decimals(value, decimals(value))
}

/// `value`, with the digits that show a `difference` from it.
pub(super) fn beside(value: f64, difference: f64) -> String {
    with_decimals(value, decimals(difference).min(decimals(value) + 4))
}

fn decimals(value: f64) -> usize {
    if value == 0.0 { 0 } else { three_digits(value) }
}

fn with_decimals(value: f64, decimals: usize) -> String {
    if decimals <= 7 && value.abs() < 1e15 {
        fixed(value, decimals)
    } else {
        format!("{value:.2e}")
    }
}

/// `0.812 (95% interval 0.751 to 0.860)`, or nothing if the value is undefined.
pub(super) fn estimate(estimate: &Estimate) -> Option<String> {
    let value = estimate.value?;
    let Some((low, high)) = estimate.interval() else {
        return Some(number(value));
    };
    // Enough digits to tell the ends apart.
    let width = if high > low {
        decimals(high - low).saturating_sub(2)
    } else {
        0
    };
    let [value, low, high] =
        [value, low, high].map(|end| with_decimals(end, decimals(value).max(width)));
    Some(format!("{value} (95% interval {low} to {high})"))
}

/// `1 row`, `12,400 rows`.
pub(super) fn rows(n_rows: usize) -> String {
    counted(n_rows, "row")
}

/// `3.3%`, `45%`, `99.8%`. Only a share of exactly 0 or 1 shows as 0% or 100%.
pub(super) fn percent(share: f64) -> String {
    let decimals = decimals(100.0 * share.min(1.0 - share)).saturating_sub(1);
    format!("{:.decimals$}%", 100.0 * share)
}

/// `a, b and c`, cut short after a few items.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST_LISTED: usize = 5;
    let items: Vec<String> = items.into_iter().collect();
    listed(items.iter().take(MOST_LISTED).cloned(), items.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_any_scale() {
        assert_eq!(
            [0.81234, 53.85, -12_400.4, 0.0, 1.5e-9].map(number),
            ["0.812", "53.9", "-12,400", "0", "1.50e-9"]
        );
        assert_eq!(
            [0.0333, 0.45, 0.998, 1.0].map(percent),
            ["3.3%", "45%", "99.80%", "100%"]
        );
        let narrow = Estimate::new(0.91234, 0.91201, 0.91266);
        assert_eq!(
            estimate(&narrow).unwrap(),
            "0.9123 (95% interval 0.9120 to 0.9127)"
        );
    }
}
