//! Formulas: LaTeX with slots for computed numbers, set as MathML.
//!
//! In a `formulas.tex`, a line `%% name` starts a formula. Each line after it is a piece that is never broken, and a
//! blank line starts a new row. `#{slot}` is a slot's value or a message, and `#(slot)` brackets a negative value.

use std::collections::BTreeMap;
use std::path::Path;

use aula_base::{Error, Result};
use aula_plots::Language;
use maud::{Markup, PreEscaped, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

use super::text::{Text, read_file};

/// A piece that starts with one of these goes on from the piece before.
const CONTINUATIONS: [&str; 5] = ["=", "+", "-", r"\approx", r"\cdot"];

/// The formulas of a lesson, by name. Every language shares them.
#[derive(Debug, Clone, Default)]
pub(super) struct Formulas(BTreeMap<String, String>);

impl Formulas {
    /// Reads the `formulas.tex` of each folder.
    pub fn read(folders: &[&Path]) -> Result<Self> {
        let mut formulas = BTreeMap::new();
        for folder in folders {
            let source = read_file(&folder.join("formulas.tex"))?;
            for entry in source.split("%% ").skip(1) {
                let (name, latex) = entry.split_once('\n').unwrap_or((entry, ""));
                formulas.insert(name.trim().to_string(), latex.trim().to_string());
            }
        }
        Ok(Self(formulas))
    }

    /// A formula on lines of its own, with its slots filled.
    pub fn display(&self, name: &str, text: &Text) -> Result<Markup> {
        let latex = self.0.get(name).ok_or_else(|| {
            Error::InvalidData(format!(
                "there is no formula `{name}`; add it to the lesson's formulas.tex"
            ))
        })?;
        let latex = fill_slots(&with_decimal_marks(latex, text.language), text)?;
        Ok(html! {
            div.formula {
                @for row in latex.split("\n\n") {
                    div { @for line in row.lines() { (piece(line)?) } }
                }
            }
        })
    }
}

/// A formula within a sentence.
pub(super) fn inline(latex: &str) -> Result<Markup> {
    mathml(latex, DisplayMode::Inline)
}

fn piece(latex: &str) -> Result<Markup> {
    let continues = CONTINUATIONS.iter().any(|sign| latex.starts_with(sign));
    // The empty group gives a leading sign the spacing of one between two terms.
    let latex = format!("{}{latex}", if continues { "{}" } else { "" });
    Ok(html! { span.continues[continues] { (mathml(&latex, DisplayMode::Block)?) } })
}

fn mathml(latex: &str, display_mode: DisplayMode) -> Result<Markup> {
    let faulty = |cause: String| {
        Error::InvalidData(format!(
            "the formula `{latex}` cannot be set: {cause}; correct its LaTeX"
        ))
    };
    // Numbers arrive as a sentence writes them.
    let source = latex.replace('−', "-").replace('\u{202f}', r"\,");
    let storage = Storage::new();
    if let Some(cause) = Parser::new(&source, &storage).find_map(|event| event.err()) {
        return Err(faulty(cause.to_string()));
    }
    let config = RenderConfig {
        display_mode,
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, Parser::new(&source, &storage), config)
        .map_err(|cause| faulty(cause.to_string()))?;
    // The converter leaves these two signs unescaped.
    let markup = markup.replace("<mo><</mo>", "<mo>&lt;</mo>");
    Ok(PreEscaped(markup.replace("<mo>></mo>", "<mo>&gt;</mo>")))
}

/// Writes each point between two digits as the language's decimal mark.
fn with_decimal_marks(latex: &str, language: Language) -> String {
    let is_digit = |at: usize| latex.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let mut written = String::new();
    for (at, letter) in latex.char_indices() {
        if letter == '.' && at > 0 && is_digit(at - 1) && is_digit(at + 1) {
            written += &language.punctuate(".");
        } else {
            written.push(letter);
        }
    }
    written
}

fn fill_slots(latex: &str, text: &Text) -> Result<String> {
    let mut parts = latex.split('#');
    let mut filled = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (name, rest) = (part.get(1..))
            .and_then(|part| part.split_once(['}', ')']))
            .ok_or_else(|| text.fault(part, "a formula's slot is written #{name} or #(name)"))?;
        let value = text.slot(name).map_or_else(|| text.words(name), Ok)?;
        filled += &as_latex(&value, part.starts_with('('));
        filled += rest;
    }
    Ok(filled)
}

fn as_latex(value: &str, brackets_negative: bool) -> String {
    let in_number = |letter: char| letter.is_ascii_digit() || ".,−∞\u{202f}".contains(letter);
    if !value.chars().all(in_number) {
        let words = value.replace(|letter: char| "\\{}<>&%$#".contains(letter), " ");
        format!(r"\text{{{words}}}")
    } else if brackets_negative && value.starts_with('−') {
        format!("({value})")
    } else {
        format!("{{{value}}}")
    }
}
