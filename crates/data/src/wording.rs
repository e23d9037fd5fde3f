//! Pieces that the reader's messages share.

use aula_base::{Finding, FindingCode};

/// A user's text in backticks, cut short, and with no control character to reach a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String =
        text.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// "1 row" or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a, b and c", or the first few "and 7 more".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut items: Vec<String> = items.into_iter().take(Lines::KEPT).collect();
    if total > items.len() {
        items.push(format!("{} more", total - items.len()));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A list of users' texts, each in backticks.
pub(crate) fn listed_names(names: &[impl AsRef<str>]) -> String {
    listed(names.iter().map(|name| quoted(name.as_ref())), names.len())
}

pub(crate) fn assumption(message: impl Into<String>) -> Finding {
    Finding::new(FindingCode::Assumption, message)
}

pub(crate) fn skipped(message: impl Into<String>) -> Finding {
    Finding::new(FindingCode::SkippedRows, message)
}

/// One cell, to show in a message.
#[derive(Debug, Clone)]
pub(crate) struct Example {
    pub line: usize,
    pub text: String,
}

impl Example {
    pub fn new(line: usize, text: &str) -> Self {
        Self { line, text: text.into() }
    }

    /// "line 5 has `about 80` in column `area`"
    pub fn in_column(&self, name: &str) -> String {
        format!("line {} has {} in column {}", self.line, quoted(&self.text), quoted(name))
    }
}

/// A count of lines that remembers the first few. It prints as "line 3" or "lines 3, 8 and 9".
#[derive(Debug, Clone, Default)]
pub(crate) struct Lines {
    pub count: usize,
    first: Vec<usize>,
}

impl Lines {
    const KEPT: usize = 5;

    pub fn push(&mut self, line: usize) {
        self.count += 1;
        if self.first.len() < Self::KEPT {
            self.first.push(line);
        }
    }

    pub fn append(&mut self, later: Self) {
        self.count += later.count;
        self.first.extend(later.first);
        self.first.truncate(Self::KEPT);
    }

    /// The finding that these lines were skipped, if there are any. `rest` ends its sentence.
    pub fn report(&self, noun: &str, rest: &str) -> Option<Finding> {
        (self.count > 0).then(|| skipped(format!("skipped {} ({self}){rest}", counted(self.count, noun))))
    }
}

impl FromIterator<usize> for Lines {
    fn from_iter<I: IntoIterator<Item = usize>>(lines: I) -> Self {
        let mut all = Self::default();
        lines.into_iter().for_each(|line| all.push(line));
        all
    }
}

impl std::fmt::Display for Lines {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lines = listed(self.first.iter().map(usize::to_string), self.count);
        write!(formatter, "line{} {lines}", if self.count == 1 { "" } else { "s" })
    }
}
