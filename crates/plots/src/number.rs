//! Numbers as a chart writes them: as in aula's messages, but with a true minus sign and raised powers of ten.

use aula_base::wording;

/// A value to three significant digits, or to the unit if it has more.
pub fn short(value: f64) -> String {
    beside(value, value)
}

/// A value to the decimals that [`short`] gives `largest`, so that values to be compared are written alike.
pub fn beside(value: f64, largest: f64) -> String {
    if largest == 0.0 || (1e-4..1e9).contains(&largest.abs()) {
        fixed(value, wording::three_digits(largest))
    } else {
        scientific(value, 2)
    }
}

/// Like [`short`], without zeros at the end of the decimals.
pub fn plain(value: f64) -> String {
    wording::trimmed(&short(value))
}

/// A value to so many decimals, with its thousands set apart.
pub fn fixed(value: f64, decimals: usize) -> String {
    wording::true_minus(&wording::fixed(value, decimals))
}

/// A value as `2.5×10⁻⁷`, with at most so many decimals. A leading `1×` is left out.
pub fn scientific(value: f64, decimals: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return fixed(value, 0);
    }
    let text = wording::trimmed(&format!("{value:.decimals$e}"));
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent: String = exponent.chars().map(raised).collect();
    match digits {
        "1" => format!("10{exponent}"),
        "-1" => format!("−10{exponent}"),
        _ => format!("{}×10{exponent}", wording::true_minus(digits)),
    }
}

/// A digit or a minus sign, as in an exponent.
fn raised(character: char) -> char {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    character
        .to_digit(10)
        .map_or('⁻', |digit| DIGITS[digit as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_print() {
        assert_eq!(short(-1234567.8), "−1,234,568");
        assert_eq!(short(0.012345), "0.0123");
        assert_eq!(beside(0.012345, 0.9), "0.012");
        assert_eq!(plain(0.5), "0.5");
        assert_eq!(plain(100.0), "100");
        assert_eq!(short(2.5e-7), "2.5×10⁻⁷");
        assert_eq!(scientific(1e10, 0), "10¹⁰");
        assert_eq!(fixed(-0.0001, 2), "0.00");
    }
}
