//! A message's markup, which is a little of Markdown.
//!
//! A blank line parts paragraphs. A paragraph of lines that start with `- ` is a list, and one that reads `@name` is a
//! formula. Within a sentence go `**a new term**`, `` `code` `` and `$LaTeX$`.

use aula_base::Result;
use maud::{Markup, PreEscaped, html};

use super::formula::{self, Formulas};
use super::text::{Text, as_words, unescape};

const DELIMITERS: [&str; 3] = ["**", "`", "$"];

/// Some paragraphs, for a page and for a terminal.
#[derive(Debug, Clone)]
pub(super) struct Prose {
    html: String,
    pub plain: String,
}

impl Prose {
    /// One paragraph, in which no sign is markup.
    pub fn literal(paragraph: String) -> Self {
        Self {
            html: html! { p { (paragraph) } }.into_string(),
            plain: paragraph,
        }
    }

    pub fn of_message(id: &str, text: &Text, formulas: &Formulas) -> Result<Self> {
        let message = text.message(id)?;
        let mut html = String::new();
        for paragraph in message.split("\n\n").map(str::trim) {
            let markup = block(paragraph, text, formulas).map_err(|cause| text.fault(id, cause))?;
            html += &markup.into_string();
        }
        let plain = (DELIMITERS.iter()).fold(message, |plain, sign| plain.replace(sign, ""));
        Ok(Self {
            html,
            plain: as_words(&plain),
        })
    }

    pub fn html(&self) -> PreEscaped<&str> {
        PreEscaped(&self.html)
    }
}

fn block(paragraph: &str, text: &Text, formulas: &Formulas) -> Result<Markup> {
    if let Some(name) = paragraph.strip_prefix('@') {
        formulas.display(name, text)
    } else if let Some(items) = paragraph.strip_prefix("- ") {
        Ok(html! { ul { @for item in items.split("\n- ") { li { (sentences(item)?) } } } })
    } else {
        Ok(html! { @if !paragraph.is_empty() { p { (sentences(paragraph)?) } } })
    }
}

fn sentences(source: &str) -> Result<Markup> {
    let openings = DELIMITERS.map(|sign| Some((source.find(sign)?, sign)));
    let Some((at, sign)) = openings.into_iter().flatten().min() else {
        return Ok(html! { (unescape(source)) });
    };
    let Some((inside, after)) = source[at + sign.len()..].split_once(sign) else {
        let cause = format!("a {sign} is never closed");
        return Err(aula_base::Error::InvalidData(cause));
    };
    // A browser would break the line between a formula and its punctuation.
    let rest = after.trim_start_matches(['.', ',', ':', ';', '?', ')']);
    let punctuation = &after[..after.len() - rest.len()];
    Ok(html! {
        (unescape(&source[..at]))
        @match sign {
            "$" => span.unbroken { (formula::inline(inside)?) (punctuation) },
            "`" => { code { (as_words(inside)) } (punctuation) },
            _ => { strong { (sentences(inside)?) } (punctuation) },
        }
        (sentences(rest)?)
    })
}
