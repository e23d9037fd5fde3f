//! Words and numbers as a terminal shows them.

use aula_base::Finding;
pub(super) use aula_base::wording::{counted, shortened};

/// The width at which sentences wrap.
const LINE_WIDTH: usize = 100;

/// `text` with each control character written out, as `\n` or `\u{1b}`.
///
/// A cell of a file can then neither move the cursor, recolour the screen nor reverse the text around it.
///
/// ```
/// assert_eq!(aula_report::terminal::harmless("Població\u{1b}[2J"), r"Població\u{1b}[2J");
/// ```
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let breaks_or_reorders =
            matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || breaks_or_reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A sentence after `lead`, wrapped at spaces, with later lines indented to match.
pub(super) fn paragraph(lead: &str, sentence: &str) -> String {
    let indent = lead.chars().count();
    let (mut text, mut width) = (lead.to_string(), indent);
    for word in harmless(sentence).split(' ') {
        let length = word.chars().count();
        if width > indent && width + 1 + length > LINE_WIDTH {
            text += &format!("\n{:indent$}", "");
            width = indent;
        } else if width > indent {
            text.push(' ');
            width += 1;
        }
        text += word;
        width += length;
    }
    text
}

/// A list of findings, one paragraph each. No findings give no text.
pub fn findings(findings: &[Finding]) -> String {
    findings
        .iter()
        .map(|finding| paragraph("! ", &finding.message))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The sections that have any text, with a blank line between them.
pub(super) fn sections(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// A number to `digits` significant digits, with an exponent only if it is very large or very small.
pub(super) fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let scientific = format!("{value:.*e}", digits - 1);
    match scientific
        .split_once('e')
        .and_then(|(_, exponent)| exponent.parse::<i32>().ok())
    {
        Some(exponent @ -4..=9) => {
            format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize)
        }
        _ => scientific,
    }
}

/// Like [`significant`], without the zeros that end a fraction: for values that a file holds.
pub(super) fn brief(value: f64) -> String {
    let text = significant(value, 6);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_significant_digits() {
        assert_eq!(significant(-3.9899791, 5), "-3.9900");
        assert_eq!(significant(0.0022644258, 4), "0.002264");
        assert_eq!(significant(9.99996, 4), "10.00");
        assert_eq!(significant(-3482258.63, 4), "-3482259");
        assert_eq!(significant(3.0334501e-6, 4), "3.033e-6");
        assert_eq!(significant(f64::INFINITY, 4), "inf");
        assert_eq!(
            [brief(1200.0), brief(0.25), brief(1e-20)],
            ["1200", "0.25", "1.00000e-20"]
        );
    }

    #[test]
    fn a_long_sentence_wraps_under_its_first_word() {
        let text = paragraph("! ", &["word"; 30].join(" "));
        assert_eq!(
            text,
            format!("! {}\n  {}", ["word"; 19].join(" "), ["word"; 11].join(" "))
        );
    }

    #[test]
    fn control_and_reordering_characters_are_written_out() {
        assert_eq!(
            harmless("a\r\n\u{7}\u{9b}\u{202e}é"),
            r"a\r\n\u{7}\u{9b}\u{202e}é"
        );
    }
}
