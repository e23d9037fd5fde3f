//! Numbers and names as they stand in a sentence.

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
    if value == 0.0 { 0 } else { (2.0 - value.abs().log10().floor()).max(0.0) as usize }
}

fn with_decimals(value: f64, decimals: usize) -> String {
    match decimals {
        0 if value.abs() < 1e15 => {
            format!("{}{}", if value <= -0.5 { "-" } else { "" }, count(value.abs().round() as usize))
        }
        1..=7 => format!("{value:.decimals$}"),
        _ => format!("{value:.2e}"),
    }
}

/// `0.812 (95% interval 0.751 to 0.860)`, or nothing if the value is undefined.
pub(super) fn estimate(estimate: &Estimate) -> Option<String> {
    let value = estimate.value?;
    let Some((low, high)) = estimate.interval() else { return Some(number(value)) };
    // Enough digits to tell the ends apart.
    let width = if high > low { decimals(high - low).saturating_sub(2) } else { 0 };
    let [value, low, high] = [value, low, high].map(|end| with_decimals(end, decimals(value).max(width)));
    Some(format!("{value} (95% interval {low} to {high})"))
}

/// `12,400`.
pub(super) fn count(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// `1 row`, `12,400 rows`.
pub(super) fn rows(n_rows: usize) -> String {
    format!("{} {}", count(n_rows), if n_rows == 1 { "row" } else { "rows" })
}

/// `3.3%`, `45%`, `99.8%`. Only a share of exactly 0 or 1 shows as 0% or 100%.
pub(super) fn percent(share: f64) -> String {
    let decimals = decimals(100.0 * share.min(1.0 - share)).saturating_sub(1);
    format!("{:.decimals$}%", 100.0 * share)
}

/// `a, b and c`, cut short after a few items.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST_LISTED: usize = 6;

    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST_LISTED {
        let others = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{} more", count(others)));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A [`list`] of names, each in backticks.
pub(super) fn names(names: &[impl AsRef<str>]) -> String {
    list(names.iter().map(|name| format!("`{}`", name.as_ref())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_any_scale() {
        assert_eq!([0.81234, 53.85, -12_400.4, 0.0, 1.5e-9].map(number), ["0.812", "53.9", "-12,400", "0", "1.50e-9"]);
        assert_eq!([0.0333, 0.45, 0.998, 1.0].map(percent), ["3.3%", "45%", "99.80%", "100%"]);
        let narrow = Estimate::new(0.91234, 0.91201, 0.91266);
        assert_eq!(estimate(&narrow).unwrap(), "0.9123 (95% interval 0.9120 to 0.9127)");
    }
}
