//! A chart as SVG, as PNG or as a file.

use std::path::Path;

use aula_base::Result;

use crate::{Chart, render};

impl Chart {
    /// The chart as a small `<svg>` element to put inside a web page.
    ///
    /// Its text is in the viewer's font, it has no background, and it is dark wherever the page's `color-scheme` is.
    pub fn inline_svg(&self) -> Result<String> {
        Ok(self.draw()?.inline_svg())
    }

    /// The chart as an `<svg>` element that looks the same anywhere: it is on white, and carries its letters' outlines.
    pub fn svg(&self) -> Result<String> {
        Ok(self.draw()?.svg())
    }

    /// The chart as the bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.draw()?.png()
    }

    /// Writes the chart to a file whose name ends in `.svg` or `.png`, creating its folder.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.draw()?.save(path.as_ref())
    }

    /// The chart as [`inline_svg`](Self::inline_svg) gives it, and the left, top, right and bottom of its plot in pixels.
    ///
    /// With those, a page can turn a pointer's place into data.
    #[doc(hidden)]
    pub fn inline_svg_with_plot_area(&self) -> Result<(String, [f64; 4])> {
        let canvas = self.draw()?;
        Ok((canvas.inline_svg(), canvas.plot_areas[0]))
    }

    fn draw(&self) -> Result<render::Canvas> {
        render::draw(std::slice::from_ref(self), 1)
    }
}
