//! A lesson as a program: its settings, its text files, and the opening and ending that every lesson has.

use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use aula_base::{Error, Result, wording};
use aula_plots::Language;
use clap::{ArgMatches, Command};

use super::block::Block;
use super::cell::{LessonCell, significant};
use super::content::Lesson;
use super::formula::Formulas;
use super::navigation::{Neighbour, Neighbours};
use super::outline::{CourseFolder, Entry};
use super::own_data::{DataShape, OwnData};
use super::plain;
use super::settings::{self, Setting, Settings};
use super::text::Text;

/// Enough digits to show any setting as it was typed.
const SETTING_DIGITS: usize = 8;

/// A [`Lesson`] that can be rerun with other settings, on another table, and in English, Spanish or Catalan.
///
/// Its files are read each time it runs, so a change of text needs no build. They lie in the package's `examples`:
///
/// | file | holds |
/// |---|---|
/// | `<name>.rs`, and any `<name>/*.rs` | the source, from which [`Lesson::code`] cuts |
/// | `text/<name>/en.ftl`, `es.ftl`, `ca.ftl` | the messages, in [Fluent](https://projectfluent.org) |
/// | `text/<name>/formulas.tex` | the formulas |
/// | `text/course/` | the same four files for what lessons share, their titles included, and `outline.txt` |
/// | `figures.csv` | the values to [compare with](Lesson::compared_with) |
///
/// The lesson opens with the messages `introduction` and `objectives`. It ends with `summary`, `exercise-1` and so on,
/// each `setting-<name>`, and `correction-1` and so on. Each setting fills the slot of its name. `$own` says whether
/// there is a table, whose columns are `$target`, `$feature1` and `$feature2`, and `$usual` whether nothing was changed.
#[derive(Debug, Clone)]
#[must_use]
pub struct Example {
    folder: CourseFolder,
    name: &'static str,
    settings: Vec<Setting>,
    shape: Option<DataShape>,
    teach: fn(&mut Lesson, &Settings) -> Result<()>,
}

impl Example {
    /// The example `name` of the package in that folder. `teach` adds the lesson's sections.
    pub fn new(
        package: impl AsRef<Path>,
        name: &'static str,
        teach: fn(&mut Lesson, &Settings) -> Result<()>,
    ) -> Self {
        Self {
            folder: CourseFolder::of_package(package.as_ref()),
            name,
            settings: Vec::new(),
            shape: None,
            teach,
        }
    }

    /// Adds the option `--<name>`, for a number in this range.
    pub fn number(mut self, name: &'static str, usual: f64, range: RangeInclusive<f64>) -> Self {
        self.settings.push(Setting {
            name,
            usual,
            range,
            is_whole: false,
        });
        self
    }

    /// Adds the option `--<name>`, for a whole number in this range.
    pub fn count(mut self, name: &'static str, usual: u32, range: RangeInclusive<u32>) -> Self {
        self.settings.push(Setting {
            name,
            usual: usual.into(),
            range: f64::from(*range.start())..=f64::from(*range.end()),
            is_whole: true,
        });
        self
    }

    /// Adds `--data` and `--target`, for a table of this shape.
    pub fn own_data(mut self, shape: DataShape) -> Self {
        self.shape = Some(shape);
        self
    }

    /// The example's name.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Each setting's name and range.
    pub fn settings(&self) -> impl Iterator<Item = (&str, RangeInclusive<f64>)> {
        (self.settings.iter()).map(|setting| (setting.name, setting.range.clone()))
    }

    /// A whole `main`: reads the command line, and [publishes](Lesson::publish) the lesson.
    pub fn run(&self) -> ExitCode {
        let lesson = (self.command()).and_then(|command| self.build(&command.get_matches()));
        plain::exit_code(lesson.and_then(|lesson| lesson.publish()))
    }

    /// The lesson for these arguments, such as `["--language", "ca"]`.
    pub fn lesson(&self, arguments: &[&str]) -> Result<Lesson> {
        let arguments = (self.command()?.no_binary_name(true))
            .try_get_matches_from(arguments)
            .map_err(|refusal| Error::InvalidData(refusal.to_string()))?;
        self.build(&arguments)
    }

    fn command(&self) -> Result<Command> {
        let text = self.text(Language::English)?;
        let mut command = Command::new(self.name).about(text.words(self.name)?);
        for setting in &self.settings {
            let help = text.words(&format!("setting-{}", setting.name))?;
            command = command.arg(setting.argument(&help));
        }
        Ok(command
            .args(settings::data_arguments(self.shape.as_ref()))
            .arg(settings::language_argument()))
    }

    fn text(&self, language: Language) -> Result<Text> {
        let shared = self.folder.shared_text();
        Ok(Text::read(language, &[&shared, &self.folder.text(self.name)])?.with("own", "no"))
    }

    fn build(&self, arguments: &ArgMatches) -> Result<Lesson> {
        let settings = Settings::read(arguments, &self.settings, self.shape.as_ref())?;
        let mut lesson = self.empty_lesson(&settings)?;
        (self.teach)(&mut lesson, &settings)?;
        add_opening(&mut lesson, &settings)?;
        lesson.begin("summary")?;
        lesson.say("summary")?;
        lesson.begin("exercises")?;
        lesson.add_exercises()?;
        self.add_settings(&mut lesson, &settings)?;
        if settings.are_usual() {
            let corrections = lesson.numbered("correction")?;
            lesson.corrections.extend(corrections);
            lesson = lesson.compared_with(&self.folder.figures()?)?;
        }
        Ok(lesson)
    }

    fn empty_lesson(&self, settings: &Settings) -> Result<Lesson> {
        let mut text = self.text(settings.language)?;
        let parts = self.folder.outline()?.into_iter();
        let entries: Vec<Entry> = parts.flat_map(|part| part.lessons).collect();
        let neighbours = self.neighbours(&entries, &text)?;
        let own_entry = entries.into_iter().find(|entry| entry.name == self.name);
        text.set("own", LessonCell::from(settings.has_own_data()).slot(&text));
        let shared = self.folder.shared_text();
        let mut lesson = Lesson {
            formulas: Formulas::read(&[&shared, &self.folder.text(self.name)])?,
            source: self.folder.source(self.name)?,
            neighbours,
            playground: own_entry.and_then(|entry| entry.playground),
            text: text.clone(),
            ..Lesson::new(self.name, text.words(self.name)?)
        };
        lesson.set("usual", settings.are_usual());
        for (setting, value) in &settings.values {
            lesson.set(setting.name, significant(*value, SETTING_DIGITS));
        }
        if let Some(own_data) = &settings.own_data {
            set_table_slots(&mut lesson, own_data);
        }
        Ok(lesson)
    }

    fn neighbours(&self, entries: &[Entry], text: &Text) -> Result<Option<Neighbours>> {
        let mut course = Vec::new();
        for entry in entries {
            course.push(Neighbour {
                name: entry.name.clone(),
                title: text.words(&entry.name)?,
            });
        }
        Ok(Neighbours::of(self.name, &course))
    }

    /// The section on rerunning the lesson.
    fn add_settings(&self, lesson: &mut Lesson, settings: &Settings) -> Result<()> {
        lesson.set("example", self.name);
        lesson.set("takes-data", self.shape.is_some());
        lesson.begin("settings")?;
        let mut rows: Vec<Vec<LessonCell>> = Vec::new();
        for (setting, value) in &settings.values {
            rows.push(vec![
                format!("--{}", setting.name).into(),
                lesson.words(&format!("setting-{}", setting.name))?.into(),
                significant(*value, SETTING_DIGITS),
            ]);
        }
        if rows.is_empty() {
            return Ok(());
        }
        lesson.tabulate("settings", rows)
    }
}

/// The opening comes last, so that it can use any slot.
fn add_opening(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let mut opening = vec![Block::Text(lesson.prose("introduction")?)];
    if settings.has_own_data() {
        opening.push(Block::Text(lesson.prose("page-own-data")?));
    }
    if !settings.are_usual() {
        opening.push(Block::Text(lesson.prose("page-changed")?));
    }
    opening.push(Block::Explanation(lesson.prose("page-objectives")?));
    opening.push(Block::Explanation(lesson.prose("objectives")?));
    lesson.blocks.splice(..0, opening);
    Ok(())
}

fn set_table_slots(lesson: &mut Lesson, table: &OwnData) {
    const LONGEST_NAME: usize = 40;
    let name = |name: &str| wording::shortened(name, LONGEST_NAME);
    lesson.set("file", name(&table.file_name));
    lesson.set("target", name(&table.target));
    lesson.set("rows-used", table.n_used);
    lesson.set("rows-in-file", table.n_in_file);
    lesson.set("has-positive", table.positive.is_some());
    if let Some(positive) = &table.positive {
        lesson.set("positive", name(positive));
    }
    for (feature, number) in table.features.iter().zip(1..=2) {
        lesson.set(&format!("feature{number}"), name(feature));
    }
}
