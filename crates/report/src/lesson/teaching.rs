//! Adding to a lesson by name, with the words taken from its text files.

use aula_base::Result;
use aula_plots::{Chart, Panels};

use super::block::{Block, Exercise, Figure, Frame, Heading, Slider};
use super::cell::{LessonCell, significant};
use super::content::Lesson;
use super::excerpt;
use super::prose::Prose;
use super::table::LessonRow;
use super::text::as_words;

/// These serve a lesson that an [`Example`](crate::Example) made. Each fails if its message is missing, or has a slot
/// that is not yet filled.
impl Lesson {
    /// Fills the slot `$name` of every later message and formula. A `bool` selects the variant `yes` or `no`.
    pub fn set(&mut self, name: &str, value: impl Into<LessonCell>) {
        let slot = value.into().slot(&self.text);
        self.text.set(name, slot);
    }

    /// A message, or an attribute such as `chart-roc.title`, as plain text: for a legend or a cell.
    pub fn words(&self, id: &str) -> Result<String> {
        self.text.words(id)
    }

    /// Starts a section from the message `section-<name>`: its heading, and any `.question` and `.text`.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        let id = format!("section-{name}");
        let title = self.words(&id)?;
        let question = self.optional_prose(&format!("{id}.question"))?;
        let text = self.optional_prose(&format!("{id}.text"))?;
        (self.blocks).push(Block::Heading(Heading { anchor: id, title }));
        self.blocks.extend(question.map(Block::Question));
        self.blocks.extend(text.map(Block::Explanation));
        Ok(())
    }

    /// Adds a message's paragraphs, lists and formulas.
    pub fn say(&mut self, id: &str) -> Result<()> {
        let prose = self.prose(id)?;
        self.blocks.push(Block::Explanation(prose));
        Ok(())
    }

    /// Adds the example's own code, from between `// ANCHOR: <name>` and `// ANCHOR_END`.
    pub fn code(&mut self, name: &str) -> Result<()> {
        let code = excerpt::cut(&self.source, name)?;
        self.blocks.push(Block::Code(code));
        Ok(())
    }

    /// Adds a table. The message `table-<name>` is its caption, and `.columns` its header, parted by `|`.
    ///
    /// If the message has `.rows`, those names make the first column.
    pub fn tabulate(
        &mut self,
        name: &str,
        rows: impl IntoIterator<Item = impl LessonRow>,
    ) -> Result<()> {
        let id = format!("table-{name}");
        let mut rows: Vec<Vec<LessonCell>> = rows.into_iter().map(LessonRow::into_cells).collect();
        if let Some(names) = self.text.find(&format!("{id}.rows"))? {
            let names = cells(&names);
            aula_base::check::length(&format!("the rows of `{id}`"), names.len(), rows.len())?;
            for (row, name) in rows.iter_mut().zip(names) {
                row.insert(0, name.into());
            }
        }
        let caption = self.words(&id)?;
        let header = cells(&self.text.message(&format!("{id}.columns"))?);
        self.table(caption, header.iter().map(String::as_str)).rows = rows;
        Ok(())
    }

    /// Adds a table that is all words: the message `table-<name>` with its `.columns`, and a line of `.cells` for each row.
    pub fn word_table(&mut self, name: &str) -> Result<()> {
        let rows = self.text.message(&format!("table-{name}.cells"))?;
        self.tabulate(name, rows.lines().map(cells))
    }

    /// Adds a chart. The message `chart-<name>` is its caption, and any `.title`, `.x` and `.y` label each panel.
    pub fn plot(&mut self, name: &str, chart: impl Into<Panels>) -> Result<()> {
        let panels = self.translated(name, chart.into())?;
        self.add_figure(name, panels, None)
    }

    /// Adds a chart with a slider over `stops` and `start`. `draw` sets the slots for one value, and returns its chart.
    ///
    /// The messages are those of [`plot`](Self::plot), with `.slider` to name the slider and `.frame` to remark on each
    /// chart. The value is the slot `$at`. The chart at `start` is the one that is saved, printed, and shown where no
    /// script runs. It is drawn last, so its slots stay.
    pub fn slider<Drawing: Into<Panels>>(
        &mut self,
        name: &str,
        stops: impl IntoIterator<Item = f64>,
        start: f64,
        mut draw: impl FnMut(&mut Self, f64) -> Result<Drawing>,
    ) -> Result<()> {
        let mut stops: Vec<f64> = stops.into_iter().filter(|&stop| stop != start).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        let mut frames = Vec::new();
        for &stop in stops.iter().chain([&start]) {
            let value = significant(stop, 4);
            self.set("at", value.clone());
            let panels = draw(self, stop)?.into();
            frames.push(Frame {
                value: value.written(&self.text),
                panels: self.translated(name, panels)?,
                remark: self.prose(&format!("chart-{name}.frame"))?,
            });
        }
        let start = stops.partition_point(|&stop| stop < start);
        frames[start..].rotate_right(1);
        let panels = frames[start].panels.clone();
        let slider = Slider {
            label: self.words(&format!("chart-{name}.slider"))?,
            frames,
            start,
        };
        self.add_figure(name, panels, Some(slider))
    }

    /// Adds `exercise-1`, `exercise-2` and so on, each with its `.answer`.
    pub(super) fn add_exercises(&mut self) -> Result<()> {
        for (question, number) in self.numbered("exercise")?.into_iter().zip(1..) {
            let answer = self.prose(&format!("exercise-{number}.answer"))?;
            (self.blocks).push(Block::Exercise(Exercise { question, answer }));
        }
        Ok(())
    }

    /// The messages `<kind>-1`, `<kind>-2` and so on, for as long as they last.
    pub(super) fn numbered(&self, kind: &str) -> Result<Vec<Prose>> {
        (1..)
            .map_while(|number| self.optional_prose(&format!("{kind}-{number}")).transpose())
            .collect()
    }

    pub(super) fn prose(&self, id: &str) -> Result<Prose> {
        Prose::of_message(id, &self.text, &self.formulas)
    }

    fn optional_prose(&self, id: &str) -> Result<Option<Prose>> {
        self.text.find(id)?.map(|_| self.prose(id)).transpose()
    }

    fn add_figure(&mut self, name: &str, panels: Panels, slider: Option<Slider>) -> Result<()> {
        let caption = self.prose(&format!("chart-{name}"))?;
        self.blocks.push(Block::Figure(Figure {
            name: name.into(),
            caption,
            panels,
            slider,
        }));
        Ok(())
    }

    /// Gives a chart its labels, its classes' names and its own words in the lesson's language.
    fn translated(&self, name: &str, mut panels: Panels) -> Result<Panels> {
        type Labeller = fn(Chart, String) -> Chart;
        let labellers: [(&str, Labeller); 3] = [
            ("title", Chart::title),
            ("x", Chart::x_label),
            ("y", Chart::y_label),
        ];
        for (attribute, labeller) in labellers {
            if let Some(label) = self.text.find(&format!("chart-{name}.{attribute}"))? {
                panels = panels.map(|chart| labeller(chart, as_words(&label)));
            }
        }
        // Each line of `class-names` is a class as the data names it, then as the page does.
        let class_names = self.text.find("class-names")?.unwrap_or_default();
        let renamings = (class_names.lines())
            .filter_map(|line| line.split_once('|'))
            .map(|(from, to)| (as_words(from), as_words(to)));
        let renamings: Vec<(String, String)> = renamings.collect();
        let renamings = (renamings.iter()).map(|(from, to)| (from.as_str(), to.as_str()));
        Ok(panels.rename(renamings).language(self.text.language))
    }
}

fn cells(line: &str) -> Vec<String> {
    line.split('|').map(as_words).collect()
}
