//! Where a package keeps its course, and the order of the lessons.

use std::path::{Path, PathBuf};

use aula_base::Result;

use super::text::read_file;

/// The `examples` folder of a package.
#[derive(Debug, Clone)]
pub(super) struct CourseFolder(PathBuf);

/// A part of a course. It and its lessons are named as their titles' messages are.
pub(super) struct Part {
    pub name: String,
    pub lessons: Vec<Entry>,
}

/// A lesson's line in the outline.
pub(super) struct Entry {
    pub name: String,
    /// The settings that the playground opens with, as its address gives them.
    pub playground: Option<String>,
}

impl CourseFolder {
    pub fn of_package(package: &Path) -> Self {
        Self(package.join("examples"))
    }

    /// The example's file, and then those in the folder of its name, if it has one.
    pub fn source(&self, lesson: &str) -> Result<String> {
        let entries = self.0.join(lesson).read_dir().into_iter().flatten();
        let mut modules: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        modules.retain(|path| path.extension().is_some_and(|ending| ending == "rs"));
        modules.sort();
        let mut source = read_file(&self.0.join(format!("{lesson}.rs")))?;
        for module in modules {
            source += &read_file(&module)?;
        }
        Ok(source)
    }

    pub fn figures(&self) -> Result<String> {
        read_file(&self.0.join("figures.csv"))
    }

    pub fn text(&self, lesson: &str) -> PathBuf {
        self.0.join("text").join(lesson)
    }

    /// The text that all the lessons share.
    pub fn shared_text(&self) -> PathBuf {
        self.text("course")
    }

    /// Reads `outline.txt`, in which each part's name is followed by a line for each lesson, and a blank line ends a part.
    pub fn outline(&self) -> Result<Vec<Part>> {
        let outline = read_file(&self.shared_text().join("outline.txt"))?;
        let part = |lines: &str| {
            let mut entries = lines.lines().filter_map(entry);
            Some(Part {
                name: entries.next()?.name,
                lessons: entries.collect(),
            })
        };
        Ok(outline.split("\n\n").filter_map(part).collect())
    }
}

fn entry(line: &str) -> Option<Entry> {
    let mut words = line.split_whitespace().map(String::from);
    Some(Entry {
        name: words.next()?,
        playground: words.next(),
    })
}
