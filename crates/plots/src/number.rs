//! Numbers as a chart writes them.

/// A value to three significant digits, or to the unit if it has more.
pub fn short(value: f64) -> String {
    beside(value, value)
}

/// A value to the decimals that [`short`] gives `largest`, so that values to be compared are written alike.
pub fn beside(value: f64, largest: f64) -> String {
    if largest == 0.0 || !largest.is_finite() {
        return signed(value.abs().to_string(), value);
    }
    let magnitude = largest.abs().log10().floor() as i32;
    if (-4..9).contains(&magnitude) {
        fixed(value, (2 - magnitude).max(0) as usize)
    } else {
        scientific(value, 2)
    }
}

/// Like [`short`], without zeros at the end of the decimals.
pub fn plain(value: f64) -> String {
    let text = short(value);
    if text.contains('.') && !text.contains('×') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// A value to so many decimals, with its thousands set apart.
pub fn fixed(value: f64, decimals: usize) -> String {
    aula_base::wording::fixed(value, decimals).replace('-', "−")
}

/// A value as `2.5×10⁻⁷`, with so many decimals. A leading `1×` is left out.
pub fn scientific(value: f64, decimals: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if value == 0.0 {
        return "0".into();
    }
    let text = format!("{:.decimals$e}", value.abs());
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let raised: String = exponent
        .chars()
        .map(|digit| {
            digit
                .to_digit(10)
                .map_or('⁻', |digit| RAISED[digit as usize])
        })
        .collect();
    let digits = if digits.contains('.') {
        digits.trim_end_matches('0').trim_end_matches('.')
    } else {
        digits
    };
    signed(
        if digits == "1" {
            format!("10{raised}")
        } else {
            format!("{digits}×10{raised}")
        },
        value,
    )
}

/// Puts a true minus sign before a negative value, unless it was rounded to zero.
fn signed(text: String, value: f64) -> String {
    if value < 0.0 && text.contains(|character| !matches!(character, '0' | '.')) {
        format!("−{text}")
    } else {
        text
    }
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
