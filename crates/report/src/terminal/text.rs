//! Words and numbers as a terminal shows them.

use aula_base::Finding;
pub(super) use aula_base::wording::{brief, counted, shortened, significant, ungrouped};

/// The width at which sentences wrap.
const LINE_WIDTH: usize = 100;

/// `text` with each control character written out, as `\n` or `\u{1b}`.
///
/// A cell of a file can then neither move the cursor, recolour the screen nor reverse the text around it.
///
/// ```
/// # mod aula { pub use aula_report as report; }
/// assert_eq!(aula::report::terminal::harmless("Població\u{1b}[2J"), r"Població\u{1b}[2J");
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
    let mut text = lead.to_string();
    let mut width = indent;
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

#[cfg(test)]
mod tests {
    use super::*;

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
