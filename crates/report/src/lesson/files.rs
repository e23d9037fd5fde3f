//! Checking a lesson, and writing its files.

use std::path::{Path, PathBuf};

use aula_base::{Error, Result, check, write_atomically};
use rayon::prelude::*;

use super::content::Lesson;
use super::navigation::{PAGE, Site};
use super::{page, plain};

/// Where [`Lesson::publish`] writes, below the working folder.
pub(super) const FOLDER: &str = "charts";

impl Lesson {
    /// Writes `index.html`, `figures.json` and each chart's SVG and PNG to `folder/<name>`, and returns the page's path.
    ///
    /// A lesson in Spanish or Catalan goes to `folder/es/<name>` or `folder/ca/<name>`. The page links to the other
    /// pages of its course that are already in `folder`.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.write_to(&Site::new(folder.as_ref(), self.text.language, &[]))
    }

    /// Writes the files to `charts/<name>`, and prints the text, the tables and the page's path.
    pub fn publish(&self) -> Result<()> {
        let page = self.write(FOLDER)?;
        plain::print(&format!("{self}\n{}\n", page.display()))
    }

    /// The page alone, with no link to another.
    pub fn html(&self) -> Result<String> {
        self.check()?;
        page::lesson(self, &Site::detached(self.text.language))
    }

    pub(super) fn write_to(&self, site: &Site) -> Result<PathBuf> {
        self.check()?;
        let folder = site.folder().join(&self.name);
        let page = page::lesson(self, site)?;
        let files: Vec<_> = self
            .charts()
            .flat_map(|chart| [(chart, "svg"), (chart, "png")])
            .collect();
        files.into_par_iter().try_for_each(|(chart, kind)| {
            let path = folder.join(format!("{}.{kind}", chart.name));
            chart.panels.save(path)
        })?;
        let figures: serde_json::Value = self.figures().collect();
        write_atomically(folder.join("figures.json"), format!("{figures:#}\n"))?;
        write_atomically(folder.join(PAGE), page)?;
        Ok(folder.join(PAGE))
    }

    fn check(&self) -> Result<()> {
        let charts: Vec<&str> = self.charts().map(|chart| chart.name.as_str()).collect();
        check_file_names(&[&self.name])?;
        check_file_names(&charts)?;
        check_distinct(&self.figures().map(|(name, _)| name).collect::<Vec<_>>())?;
        self.cover
            .as_ref()
            .map(|cover| aula_base::find_name("chart", cover, &charts))
            .transpose()?;
        for table in self.tables() {
            let what = format!("the cells in a row of `{}`", table.caption);
            table
                .rows
                .iter()
                .try_for_each(|row| check::length(&what, table.header.len(), row.len()))?;
        }
        Ok(())
    }
}

/// Names that become files and links must be plain, and must not overwrite each other.
pub(super) fn check_file_names(names: &[&str]) -> Result<()> {
    let is_plain = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    };
    match names.iter().find(|name| !is_plain(name)) {
        Some(name) => Err(Error::setting(
            "name",
            format!("`{name}`"),
            "letters, digits, `_` and `-` only",
        )),
        None => check_distinct(names),
    }
}

fn check_distinct(names: &[&str]) -> Result<()> {
    let mut seen = std::collections::HashSet::new();
    match names.iter().find(|name| !seen.insert(**name)) {
        Some(name) => Err(Error::InvalidData(format!(
            "the name `{name}` is used twice; rename one of the two"
        ))),
        None => Ok(()),
    }
}
