//! Several charts in one picture.

use std::path::Path;

use aula_base::Result;

use crate::{Chart, Language, render};

/// Charts side by side, in one picture. Each panel is as large as the largest chart.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; pub use aula_plots as plots; }
/// use aula::plots::{Chart, Panels};
///
/// let wave = |title, function: fn(f64) -> f64| Chart::new(title).curve("", 0.0..=6.3, function).width(420);
/// let svg = Panels::new([wave("Sine", f64::sin), wave("Cosine", f64::cos)]).svg()?;
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use = "panels do nothing until they are saved"]
pub struct Panels {
    charts: Vec<Chart>,
    columns: usize,
}

impl Panels {
    /// The charts in rows of up to three; four make a square.
    pub fn new(charts: impl IntoIterator<Item = Chart>) -> Self {
        let charts: Vec<Chart> = charts.into_iter().collect();
        Self {
            columns: if charts.len() == 4 { 2 } else { 3 },
            charts,
        }
    }

    /// Sets the number of charts in a row.
    pub fn columns(mut self, columns: usize) -> Self {
        self.columns = columns;
        self
    }

    /// Sets every chart's language. See [`Chart::language`].
    pub fn language(self, language: Language) -> Self {
        self.map(|chart| chart.language(language))
    }

    /// Shows classes or features under other names in every chart. See [`Chart::rename`].
    pub fn rename(
        self,
        names: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let pairs = names.into_iter().map(|(old, new)| (old.into(), new.into()));
        let names: Vec<(String, String)> = pairs.collect();
        self.map(|chart| chart.rename(names.clone()))
    }

    /// Stacks the charts, each fitted to a phone. See [`Chart::narrow`].
    pub fn narrow(self) -> Self {
        self.map(Chart::narrow).columns(1)
    }

    /// Changes each chart, and keeps their arrangement.
    pub fn map(mut self, change: impl FnMut(Chart) -> Chart) -> Self {
        self.charts = self.charts.into_iter().map(change).collect();
        self
    }

    /// The charts, in reading order.
    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }

    /// The picture as an `<svg>` element. See [`Chart::svg`].
    pub fn svg(&self) -> Result<String> {
        Ok(render::draw(&self.charts, self.columns)?.svg())
    }

    /// The picture as the bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        render::draw(&self.charts, self.columns)?.png()
    }

    /// Writes the picture to a file whose name ends in `.svg` or `.png`, creating its folder.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        render::draw(&self.charts, self.columns)?.save(path.as_ref())
    }
}

impl From<Chart> for Panels {
    fn from(chart: Chart) -> Self {
        Self::new([chart])
    }
}

impl<const N: usize> From<[Chart; N]> for Panels {
    fn from(charts: [Chart; N]) -> Self {
        Self::new(charts)
    }
}

impl From<Vec<Chart>> for Panels {
    fn from(charts: Vec<Chart>) -> Self {
        Self::new(charts)
    }
}
