//! A study's result as one web page.

mod candidates;
mod drivers;
mod glossary;
mod learning;
mod parts;
mod predictions;
mod record;
mod slider;
mod text;
mod verdict;

use std::path::Path;

use aula_base::{Result, write_atomically};
use aula_workflow::StudyResult;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page may load nothing from anywhere.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A [`StudyResult`] as a web page: the `report.html` of `aula evaluate`.
///
/// It is one file that works offline, prints well and fits a phone. Long lists and names are cut short, and say so, which
/// keeps it small whatever the data's size.
///
/// ```no_run
/// # fn write(result: &aula_workflow::StudyResult) -> aula_base::Result<()> {
/// aula_report::StudyPage::new(result).source("customers.csv").save("report.html")
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct StudyPage<'a> {
    result: &'a StudyResult,
    source: Option<String>,
    command: Option<String>,
}

impl<'a> StudyPage<'a> {
    /// The page of this result.
    pub fn new(result: &'a StudyResult) -> Self {
        Self {
            result,
            source: None,
            command: None,
        }
    }

    /// Names the data, as by its file's name.
    #[must_use]
    pub fn source(mut self, source: impl Into<String>) -> Self {
        self.source = Some(source.into());
        self
    }

    /// Shows the command that repeats the study.
    #[must_use]
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.command = Some(command.into());
        self
    }

    /// The page's text.
    pub fn html(&self) -> String {
        let result = self.result;
        let target = result.target.as_deref().map(text::short_name);
        let sections = [
            ("verdict", "Verdict", verdict::verdict(result)),
            ("findings", "Findings", verdict::findings(&result.findings)),
            ("candidates", "Models compared", candidates::section(result)),
            ("predictions", "Predictions", predictions::section(result)),
            ("learning", "Room to improve", learning::section(result)),
            ("drivers", "What drives it", drivers::section(result)),
            ("record", "How this was made", record::section(self)),
        ];
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Predicting " (target.as_deref().unwrap_or("the target")) " · aula" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        h1 { "Predicting " @if let Some(target) = &target { bdi { (target) } } @else { "the target" } }
                        p.quiet { (self.subtitle()) }
                        nav aria-label="Contents" { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } } }
                    }
                    main { @for (id, title, body) in &sections { section id=(id) { h2 { (title) } (body) } } }
                }
            }
        };
        page.into_string()
    }

    /// Writes the page, whole or not at all, creating its folder.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, self.html())
    }

    fn subtitle(&self) -> Markup {
        let design = &self.result.design;
        html! {
            @if let Some(source) = &self.source { (text::name(source)) " · " }
            (text::counted(design.rows, "row")) " · " (text::counted(design.features.len(), "feature")) " · "
            (predictions::task_name(self.result))
        }
    }
}
