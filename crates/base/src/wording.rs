//! Numbers, names and lists as aula's own messages, pages and charts write them. This is not part of the stable API.

/// A value to so many decimals, with its thousands set apart, and no sign if it rounds to 0.
pub fn fixed(value: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", value.abs());
    let whole_digits = text.find('.').unwrap_or(text.len());
    for group in 1..=(whole_digits - 1) / 3 {
        text.insert(whole_digits - 3 * group, ',');
    }
    if value < 0.0 && text.contains(|digit| !matches!(digit, '0' | '.')) {
        format!("-{text}")
    } else {
        text
    }
}

/// The decimals that show three significant digits of a value other than 0.
pub fn three_digits(value: f64) -> usize {
    (2.0 - value.abs().log10().floor()).max(0.0) as usize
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
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    format!(
        "`{}`",
        shortened(text, LONGEST).replace(char::is_control, " ")
    )
}

/// The first `most` characters of a longer text, with an ellipsis.
pub fn shortened(text: &str, most: usize) -> String {
    text.chars()
        .take(most)
        .chain(text.chars().nth(most).map(|_| '…'))
        .collect()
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
    fn a_long_list_is_cut_short() {
        assert_eq!(listed_names(&["a", "b\n"]), "`a` and `b `");
        assert_eq!(
            listed_names(&["a"; 7]),
            "`a`, `a`, `a`, `a`, `a` and 2 more"
        );
    }
}
