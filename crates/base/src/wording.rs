//! Numbers, names and lists as aula's own messages, pages and charts write them. This is not part of the stable API.
//!
//! No function here writes `inf`, `NaN`, a negative zero, or more whole digits than an `f64` knows.

/// From this size on, a number is written with an exponent.
const TOO_MANY_DIGITS: f64 = 1e15;
/// Past this many decimals, [`rounded`] writes an exponent.
const MOST_DECIMALS: usize = 7;

/// A value to so many decimals: `1234.50`.
pub fn ungrouped(value: f64, decimals: usize) -> String {
    if !value.is_finite() || value.abs() >= TOO_MANY_DIGITS {
        return scientific(value, 2);
    }
    let text = format!("{:.decimals$}", value.abs());
    let rounds_to_zero = text.chars().all(|digit| matches!(digit, '0' | '.'));
    if value < 0.0 && !rounds_to_zero {
        format!("-{text}")
    } else {
        text
    }
}

/// A value to so many decimals, with its thousands set apart: `1,234.50`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let mut text = ungrouped(value, decimals);
    let start = usize::from(text.starts_with('-'));
    let whole_digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    for group in 1..=whole_digits.saturating_sub(1) / 3 {
        text.insert(start + whole_digits - 3 * group, ',');
    }
    text
}

/// Like [`fixed`], but with an exponent in place of a long run of decimals: `1.50e-9`.
pub fn rounded(value: f64, decimals: usize) -> String {
    if decimals > MOST_DECIMALS {
        scientific(value, 2)
    } else {
        fixed(value, decimals)
    }
}

/// A value with an exponent, and so many decimals before it: `1.50e-9`.
fn scientific(value: f64, decimals: usize) -> String {
    if value.is_nan() {
        "undefined".into()
    } else if value == f64::INFINITY {
        ">1e308".into()
    } else if value == f64::NEG_INFINITY {
        "<-1e308".into()
    } else {
        // Adding 0 removes the sign of a negative zero.
        format!("{:.decimals$e}", value + 0.0)
    }
}

/// The decimals that show three significant digits of a value. There are none for 0.
pub fn three_digits(value: f64) -> usize {
    if value == 0.0 {
        return 0;
    }
    (2.0 - value.abs().log10().floor()).max(0.0) as usize
}

/// Three significant digits, or all those before the point: `0.812`, `53.9`, `12,400`.
pub fn number(value: f64) -> String {
    rounded(value, three_digits(value))
}

/// `value`, with the digits that show a `difference` from it.
pub fn beside(value: f64, difference: f64) -> String {
    rounded(value, three_digits(difference).min(three_digits(value) + 4))
}

/// A value and the ends of its interval, all with enough digits to tell the ends apart.
pub fn interval(value: f64, low: f64, high: f64) -> [String; 3] {
    let for_width = three_digits(high - low).saturating_sub(2);
    let decimals = three_digits(value).max(for_width);
    [value, low, high].map(|part| rounded(part, decimals))
}

/// `3.3%`, `45%`, `99.80%`. Only a share of exactly 0 or 1 shows as 0% or 100%.
pub fn percent(share: f64) -> String {
    let decimals = three_digits(100.0 * share.min(1.0 - share)).saturating_sub(1);
    format!("{}%", rounded(100.0 * share, decimals))
}

/// A value to so many significant digits, with an exponent only if it is very large or very small.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    // The exponent is read after rounding, which can raise it: 9.99996 becomes 10.00.
    let text = scientific(value, digits - 1);
    let exponent = text
        .split_once('e')
        .and_then(|(_, exponent)| exponent.parse::<i32>().ok());
    match exponent {
        Some(exponent @ -4..=9) => ungrouped(value, (digits as i32 - 1 - exponent).max(0) as usize),
        _ => text,
    }
}

/// At most six significant digits, for values that a file holds: `1200`, `0.25`, `1e-20`.
pub fn brief(value: f64) -> String {
    trimmed(&significant(value, 6))
}

/// A written number without the zeros that end its decimals.
pub fn trimmed(number: &str) -> String {
    let (digits, exponent) = number.split_at(number.find('e').unwrap_or(number.len()));
    if !digits.contains('.') {
        return number.into();
    }
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    format!("{digits}{exponent}")
}

/// A written number with the minus sign of print, for pages and charts.
pub fn true_minus(number: &str) -> String {
    number.replace('-', "−")
}

/// `12,400`.
pub fn count(count: usize) -> String {
    fixed(count as f64, 0)
}

/// `1 row`, `12,400 rows`.
pub fn counted(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `a, b and c`, or `a, b and 7 more` if the items shown are fewer than the total.
pub fn listed(shown: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut items: Vec<String> = shown.into_iter().collect();
    if total > items.len() {
        items.push(format!("{} more", count(total - items.len())));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first few of some users' texts, each [`quoted`].
pub fn listed_names(names: &[impl AsRef<str>]) -> String {
    const MOST_LISTED: usize = 5;
    listed(
        names
            .iter()
            .take(MOST_LISTED)
            .map(|name| quoted(name.as_ref())),
        names.len(),
    )
}

/// A user's text in backticks, cut short, and with no control character to reach a terminal.
///
/// Messages name settings in backticks too, and the command turns those into its options. So a text that could be
/// taken for one goes in double quotes.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = short_name(text, LONGEST).replace(char::is_control, " ");
    if text.contains("::") {
        format!("\"{}\"", text.replace('`', "'"))
    } else {
        format!("`{text}`")
    }
}

/// The first `most` characters of a longer text, with an ellipsis.
pub fn shortened(text: &str, most: usize) -> String {
    text.chars()
        .take(most)
        .chain(text.chars().nth(most).map(|_| '…'))
        .collect()
}

/// A name of about `most` characters. A longer one is cut in the middle, since such names often differ only at the end.
pub fn short_name(name: &str, most: usize) -> String {
    let length = name.chars().count();
    if length <= most {
        return name.into();
    }
    let end_length = most * 2 / 5;
    let end: String = name.chars().skip(length - end_length).collect();
    shortened(name, most - end_length) + &end
}

/// The words, to start a sentence or a title.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_thousands_marks_and_plurals() {
        let counts = [1, 999, 1000, 1234567].map(|count| counted(count, "row"));
        assert_eq!(
            counts,
            ["1 row", "999 rows", "1,000 rows", "1,234,567 rows"]
        );
        assert_eq!([fixed(-1234.56, 1), fixed(-0.004, 2)], ["-1,234.6", "0.00"]);
    }

    #[test]
    fn numbers_keep_their_significant_digits() {
        assert_eq!(significant(-3.9899791, 5), "-3.9900");
        assert_eq!(significant(0.0022644258, 4), "0.002264");
        assert_eq!(significant(9.99996, 4), "10.00");
        assert_eq!(significant(-3482258.63, 4), "-3482259");
        assert_eq!(significant(3.0334501e-6, 4), "3.033e-6");
        assert_eq!([1200.0, 0.25, 1e-20].map(brief), ["1200", "0.25", "1e-20"]);
        assert_eq!(
            [0.81234, 53.86, -124_000.4, 0.0, 1.5e-9].map(number),
            ["0.812", "53.9", "-124,000", "0", "1.50e-9"]
        );
        assert_eq!(
            interval(0.91234, 0.91201, 0.91266),
            ["0.9123", "0.9120", "0.9127"]
        );
        assert_eq!([0.0333, 0.45, 1.0].map(percent), ["3.3%", "45%", "100%"]);
    }

    #[test]
    fn no_value_is_written_as_inf_or_a_negative_zero_or_with_endless_digits() {
        let sizes = [0.0, 5e-324, 1e-30, 1e-5, 1e14, 1e30, f64::MAX];
        let values = sizes.into_iter().chain([f64::INFINITY, f64::NAN]);
        for value in values.flat_map(|size| [size, -size]) {
            for text in [
                ungrouped(value, 4),
                fixed(value, 4),
                rounded(value, 9),
                number(value),
                beside(value, 1.0),
                percent(value),
                significant(value, 4),
                brief(value),
            ] {
                let digits = text.chars().filter(char::is_ascii_digit).count();
                let is_negative_zero = text.starts_with('-') && text.parse() == Ok(0.0);
                assert!(digits <= 19 && !is_negative_zero, "{value:e}: {text}");
                assert!(!text.contains("inf") && !text.contains("NaN"), "{text}");
            }
        }
    }

    #[test]
    fn long_names_that_share_a_start_stay_distinct() {
        let [first, second] = ["north", "south"].map(|end| quoted(&("a".repeat(80) + end)));
        assert!(first != second && first.chars().count() == 63, "{first}");
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(listed_names(&["a", "b\n"]), "`a` and `b `");
        assert_eq!(
            listed_names(&["a"; 7]),
            "`a`, `a`, `a`, `a`, `a` and 2 more"
        );
    }
}
