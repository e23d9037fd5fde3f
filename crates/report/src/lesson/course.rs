//! Lessons in teaching order, with a front page.

use std::path::{Path, PathBuf};

use aula_base::{Result, write_atomically};

use super::content::{FOLDER, check_file_names};
use super::expected::Tally;
use super::{Lesson, page, plain};

/// [`Lesson`]s in teaching order, with a front page that links them and counts the figures reproduced.
#[derive(Debug, Clone)]
pub struct Course {
    pub(super) title: String,
    pub(super) parts: Vec<(String, Vec<Lesson>)>,
}

impl Course {
    /// A course with no lessons yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            parts: Vec::new(),
        }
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
        self
    }

    /// The lessons, in order.
    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.parts.iter().flat_map(|(_, lessons)| lessons)
    }

    /// Writes each lesson and the front page `index.html` to `folder`, and returns that page's path.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        check_file_names(
            &self
                .lessons()
                .map(|lesson| lesson.name.as_str())
                .collect::<Vec<_>>(),
        )?;
        for lesson in self.lessons() {
            lesson.write(&folder)?;
        }
        let front_page = folder.as_ref().join("index.html");
        write_atomically(&front_page, page::course(self))?;
        Ok(front_page)
    }

    /// Writes the files to `charts`, and prints a line for each lesson and the front page's path.
    pub fn publish(&self) -> Result<()> {
        let front_page = self.write(FOLDER)?;
        let width = self
            .lessons()
            .map(|lesson| lesson.name.chars().count())
            .max()
            .unwrap_or(0);
        let mut text = String::new();
        for lesson in self.lessons() {
            text += &format!("{:width$}  {}\n", lesson.name, lesson.status());
        }
        text += &format!(
            "\n{}\n\n{}\n",
            self.tally().sentence().unwrap_or_default(),
            front_page.display()
        );
        plain::print(&text)
    }

    pub(super) fn tally(&self) -> Tally {
        Tally::of(self.lessons().flat_map(Lesson::results))
    }
}

impl Lesson {
    /// The lesson's line in a course's list.
    pub(super) fn status(&self) -> String {
        self.tally()
            .sentence()
            .unwrap_or_else(|| "No printed figures to compare with.".into())
    }
}
