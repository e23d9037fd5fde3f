//! Pieces that the reader's messages share.

pub(crate) use aula_base::wording::{counted, listed_names, quoted};
use aula_base::{Finding, FindingCode};

/// "a, b and c", or the first few "and 7 more".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, total: usize) -> String {
    aula_base::wording::listed(items.into_iter().take(Lines::KEPT), total)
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
        Self {
            line,
            text: text.into(),
        }
    }

    /// "line 5 has `about 80` in column `area`"
    pub fn in_column(&self, name: &str) -> String {
        format!(
            "line {} has {} in column {}",
            self.line,
            quoted(&self.text),
            quoted(name)
        )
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
        (self.count > 0).then(|| {
            skipped(format!(
                "skipped {} ({self}){rest}",
                counted(self.count, noun)
            ))
        })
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
        write!(
            formatter,
            "line{} {lines}",
            if self.count == 1 { "" } else { "s" }
        )
    }
}
