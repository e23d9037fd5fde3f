//! Lessons in teaching order, with a front page.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aula_base::{Error, Result, write_atomically};
use aula_plots::Language;
use maud::{Markup, PreEscaped, html};
use rayon::prelude::*;

use super::block::Block;
use super::content::Lesson;
use super::expected::Agreement;
use super::files::{FOLDER, check_file_names};
use super::navigation::{Neighbour, Neighbours, PAGE, Site};
use super::outline::CourseFolder;
use super::prose::Prose;
use super::text::Text;
use super::{layout, plain, settings};

/// [`Lesson`]s in teaching order, with a front page that links them and counts the figures reproduced.
#[derive(Debug, Clone)]
pub struct Course {
    title: String,
    introduction: Option<Prose>,
    parts: Vec<(String, Vec<Lesson>)>,
    text: Text,
}

impl Course {
    /// A course with no lessons yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            introduction: None,
            parts: Vec::new(),
            text: Text::of_page(Language::English),
        }
    }

    /// The lessons of a package's [`Example`](crate::Example)s, in the order of its `examples/text/course/outline.txt`.
    pub fn from_outline(
        package: impl AsRef<Path>,
        language: Language,
        mut lessons: Vec<Lesson>,
    ) -> Result<Self> {
        let folder = CourseFolder::of_package(package.as_ref());
        let text = Text::read(language, &[&folder.shared_text()])?;
        let mut course = Self {
            title: text.words("course")?,
            introduction: Some(Prose::of_message(
                "course.text",
                &text,
                &Default::default(),
            )?),
            parts: Vec::new(),
            text,
        };
        for part in folder.outline()? {
            let heading = course.text.words(&part.name)?;
            let members = part
                .lessons
                .iter()
                .map(|entry| take(&mut lessons, &entry.name));
            course = course.part(heading, members.collect::<Result<Vec<_>>>()?);
        }
        match lessons.first() {
            Some(lesson) => Err(Error::InvalidData(format!(
                "the lesson `{}` is not in the course; add it to outline.txt",
                lesson.name
            ))),
            None => Ok(course),
        }
    }

    /// A whole `main`: publishes the course in every language, or in the one that `--language` names.
    pub fn run(course: fn(Language) -> Result<Self>) -> ExitCode {
        let arguments = clap::Command::new("course")
            .about("Writes every lesson and the front page under charts/, in all three languages unless one is named.")
            .arg(settings::language_argument())
            .get_matches();
        let languages =
            settings::language(&arguments).map_or(Language::ALL.to_vec(), |one| vec![one]);
        let publish = |&language| course(language)?.publish_among(&languages);
        plain::exit_code(languages.iter().try_for_each(publish))
    }

    /// Adds lessons under a heading.
    #[must_use]
    pub fn part(
        mut self,
        heading: impl Into<String>,
        lessons: impl IntoIterator<Item = Lesson>,
    ) -> Self {
        self.parts
            .push((heading.into(), lessons.into_iter().collect()));
        self.link_lessons();
        self
    }

    /// The lessons, in order.
    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.parts.iter().flat_map(|(_, lessons)| lessons)
    }

    /// Writes each lesson and the front page `index.html` to `folder`, and returns that page's path.
    ///
    /// A course in Spanish or Catalan goes to `folder/es` or `folder/ca`.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.write_among(folder.as_ref(), &[self.text.language])
    }

    /// Writes the files to `charts`, and prints a line for each lesson and the front page's path.
    pub fn publish(&self) -> Result<()> {
        self.publish_among(&[self.text.language])
    }

    /// `languages` are all those in which the course is being written, so that its pages can link to each other.
    fn write_among(&self, folder: &Path, languages: &[Language]) -> Result<PathBuf> {
        let lessons: Vec<&Lesson> = self.lessons().collect();
        let names: Vec<&str> = lessons.iter().map(|lesson| lesson.name.as_str()).collect();
        check_file_names(&names)?;
        let site = Site::new(folder, self.text.language, languages);
        (lessons.par_iter()).try_for_each(|lesson| lesson.write_to(&site).map(drop))?;
        let path = site.folder().join(PAGE);
        write_atomically(&path, self.front_page(&site)?)?;
        Ok(path)
    }

    fn publish_among(&self, languages: &[Language]) -> Result<()> {
        let front_page = self.write_among(Path::new(FOLDER), languages)?;
        let widths = self.lessons().map(|lesson| lesson.name.chars().count());
        let width = widths.max().unwrap_or(0);
        let mut report = String::new();
        for lesson in self.lessons() {
            let status = lesson.agreement().sentence(&self.text);
            let status = status.unwrap_or_else(|| self.text.label("nothing-printed"));
            report += &format!("{:width$}  {status}\n", lesson.name);
        }
        let total = self.agreement().sentence(&self.text).unwrap_or_default();
        plain::print(&format!("{report}\n{total}\n\n{}\n", front_page.display()))
    }

    fn link_lessons(&mut self) {
        let neighbour = |lesson: &Lesson| Neighbour {
            name: lesson.name.clone(),
            title: lesson.title.clone(),
        };
        let order: Vec<Neighbour> = self.lessons().map(neighbour).collect();
        for lesson in self.parts.iter_mut().flat_map(|(_, lessons)| lessons) {
            lesson.neighbours = Neighbours::of(&lesson.name, &order);
        }
    }

    fn agreement(&self) -> Agreement {
        let results = self.lessons().flat_map(|lesson| lesson.agreement().0);
        Agreement(results.collect())
    }

    fn front_page(&self, site: &Site) -> Result<String> {
        let body = html! {
            header { (site.playground_link(None, &self.text)) (site.language_links(None)) }
            main.front {
                h1 { (self.title) }
                @if let Some(introduction) = &self.introduction { (introduction.html()) }
                @for (heading, lessons) in &self.parts {
                    h2 { (heading) }
                    ol.cards { @for lesson in lessons { li { (card(lesson)?) } } }
                }
                (layout::agreement(&self.agreement(), &self.text))
            }
        };
        Ok(layout::document(&self.title, &self.text, &body))
    }
}

fn take(lessons: &mut Vec<Lesson>, name: &str) -> Result<Lesson> {
    let names: Vec<&str> = lessons.iter().map(|lesson| lesson.name.as_str()).collect();
    let position = aula_base::find_name("lesson", name, &names)?;
    Ok(lessons.remove(position))
}

fn card(lesson: &Lesson) -> Result<Markup> {
    let cover = (lesson.charts())
        .find(|chart| lesson.cover.as_ref().is_none_or(|name| *name == chart.name))
        .and_then(|chart| chart.panels.charts().first());
    let summary = lesson.blocks.iter().find_map(|block| match block {
        Block::Text(prose) => Some(prose),
        _ => None,
    });
    Ok(html! {
        h3 { a href={ (lesson.name) "/" (PAGE) } { (lesson.title) } }
        @if let Some(summary) = summary { (summary.html()) }
        @if let Some(cover) = cover {
            div.cover aria-hidden="true" { (PreEscaped(cover.clone().narrow().inline_svg()?)) }
        }
        code { (lesson.name) }
    })
}
