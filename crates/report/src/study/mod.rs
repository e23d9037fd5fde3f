//! A study's result as one web page.

mod breakdown;
mod candidates;
mod classes;
mod coefficients;
mod decide;
mod drivers;
mod effects;
mod findings;
mod glossary;
mod labels;
mod learning;
mod parts;
mod predictions;
mod record;
mod slider;
mod text;
mod verdict;

use std::path::Path;

use aula_base::{FindingCode, Result, write_atomically};
use aula_workflow::{Details, StudyResult};
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use findings::honest_findings;

/// The page may load nothing from anywhere.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A [`StudyResult`] as a web page: the `report.html` of `aula evaluate`.
///
/// It is one file that works offline, prints well, fits a phone and has a dark theme. Long lists and names are cut short,
/// and say so, which keeps it small whatever the data's size.
///
/// Under a suspected leak, its scores and charts are those of [the study without the column](StudyResult::honest). If no
/// model beats guessing, it shows the evidence for that and nothing more.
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
    next_command: Option<String>,
}

struct Section {
    id: &'static str,
    title: &'static str,
    body: Markup,
}

impl<'a> StudyPage<'a> {
    /// The page of this result.
    pub fn new(result: &'a StudyResult) -> Self {
        Self {
            result,
            source: None,
            command: None,
            next_command: None,
        }
    }

    /// Names the data, as by its file's name.
    #[must_use]
    pub fn source(mut self, source: impl Into<String>) -> Self {
        self.source = Some(source.into());
        self
    }

    /// Shows the command that repeats the study. The page then names that command's options, not the library's settings.
    #[must_use]
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.command = Some(command.into());
        self
    }

    /// Shows the command that takes the first of the next steps.
    #[must_use]
    pub fn next_command(mut self, command: impl Into<String>) -> Self {
        self.next_command = Some(command.into());
        self
    }

    /// The page's text.
    pub fn html(&self) -> String {
        let target = self.result.target.as_deref().map(text::short_name);
        let target = target.as_deref().unwrap_or("the target");
        let sections = self.sections();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Predicting " (target) " · aula" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        h1 { "Predicting " bdi { (target) } }
                        p.quiet { (self.subtitle()) }
                        nav aria-label="Contents" {
                            @for section in &sections { a href={ "#" (section.id) } { (section.title) } }
                        }
                    }
                    main {
                        @for section in &sections {
                            section id=(section.id) { h2 { (section.title) } (section.body) }
                        }
                    }
                }
            }
        };
        page.into_string()
    }

    /// Writes the page, whole or not at all, creating its folder.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, self.html())
    }

    /// The sections that apply.
    fn sections(&self) -> Vec<Section> {
        let honest = self.result.honest();
        let section = |id, title, body| Section { id, title, body };
        let mut sections = vec![
            section("verdict", "Verdict", verdict::section(self)),
            section("findings", "Findings", findings::section(self.result)),
            section("candidates", "Models compared", candidates::section(self)),
        ];
        if !honest.has(FindingCode::NoBetterThanBaseline) {
            sections.extend([
                section("predictions", "Predictions", predictions::section(self)),
                section(
                    "learning",
                    "Room to improve",
                    learning::section(self.result),
                ),
                section("drivers", "What drives it", drivers::section(honest)),
            ]);
        }
        sections.push(section(
            "record",
            "How this was made",
            record::section(self),
        ));
        sections.retain(|section| !section.body.0.is_empty());
        sections
    }

    fn subtitle(&self) -> Markup {
        let design = &self.result.design;
        html! {
            @if let Some(source) = &self.source { (text::name(source)) " · " }
            (text::counted(design.rows, "row")) " · " (text::counted(design.features.len(), "feature")) " · "
            @match &self.result.details {
                Details::Classes(details) => { (text::count(details.confusion.classes().len())) " classes" }
                _ => "a quantity",
            }
        }
    }

    /// An option of the command or, on a page that a program made, the library's setting.
    fn setting(&self, option: String, of_library: String) -> String {
        if self.command.is_some() {
            option
        } else {
            of_library
        }
    }
}
