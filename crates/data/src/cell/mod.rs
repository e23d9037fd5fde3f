//! What the text of one cell means, with no regard to its column.

pub(crate) mod date;
mod missing;
pub(crate) mod number;

use std::borrow::Cow;

pub(crate) use missing::MissingMarks;
pub(crate) use number::Decimal;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Drops outer spaces and invisible characters, and makes each inner run of spaces or line breaks one plain space.
/// An accent that is stored apart from its letter joins it.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|letter: char| is_space(letter) || is_invisible(letter));
    let mut after_space = false;
    let is_tidy = text.chars().all(|letter| {
        let is_plain = if letter == ' ' {
            !after_space
        } else {
            !is_space(letter) && !is_invisible(letter)
        };
        after_space = letter == ' ';
        is_plain
    });
    if is_tidy && (text.is_ascii() || is_nfc(text)) {
        return Cow::Borrowed(text);
    }
    let visible: String = text
        .chars()
        .filter(|&letter| !is_invisible(letter))
        .nfc()
        .collect();
    Cow::Owned(
        visible
            .split(is_space)
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// The form in which `Girona`, `GIRONA`, `Girona.` and the full-width `Ｇｉｒｏｎａ` are alike.
pub(crate) fn folded(word: &str) -> String {
    word.strip_suffix('.')
        .unwrap_or(word)
        .nfkc()
        .collect::<String>()
        .to_lowercase()
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

/// Byte order marks, zero-width spaces, soft hyphens and direction marks, which come along with pasted text.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}' | '\u{202a}'
            ..='\u{202e}'
    )
}

/// Whether a cell is a number or a date under some convention.
pub(crate) fn is_value(cell: &str) -> bool {
    number::parse(cell, Decimal::Point).is_some() || date::parse(cell).is_some()
}

/// Whether a cell is part of a line drawn across a table, such as `-----` or `:---:`.
pub(crate) fn is_rule(cell: &str) -> bool {
    cell.len() >= 3
        && cell
            .chars()
            .all(|letter| matches!(letter, '-' | '=' | '_' | '+' | ':' | ' ' | '─'))
}
