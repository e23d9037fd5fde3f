//! From charts to a picture: find the scales, lay out the text, draw through plotters, and write SVG or PNG.

mod canvas;
mod chart_scales;
mod colour_bar;
mod font;
mod frame;
mod geometry;
mod legend;
mod pen;
mod plot;
mod raster;
mod scale;
mod svg;
mod ticks;
mod tiles;

use aula_base::{Error, Result, check};
use plotters::prelude::IntoDrawingArea;

pub use canvas::Canvas;
use chart_scales::Scales;
use font::Font;
use frame::Frame;
use legend::Header;
use plot::Plot;

use crate::Chart;
use crate::theme::{self, SMALLEST};

/// The greatest width and height of a picture.
const LARGEST: usize = 4000;

/// The height of a title of one line over a legend of one row, which every chart's size allows for.
const USUAL_HEADER: f64 = 68.0;

/// One chart, with its scales found and its header laid out.
struct Panel<'a> {
    chart: &'a Chart,
    scales: Scales,
    header: Header<'a>,
}

impl<'a> Panel<'a> {
    fn new(chart: &'a Chart, size: (u32, u32)) -> Result<Self> {
        if let Some(error) = &chart.error {
            return Err(error.clone());
        }
        Ok(Self {
            chart,
            scales: Scales::of(chart)?,
            header: Header::new(chart, (size.0.into(), size.1.into())),
        })
    }

    /// The height that a narrow chart adds for its wrapped text, so that the plot keeps its own.
    fn extra_height(&self, width: u32) -> u32 {
        if !self.chart.narrow {
            return 0;
        }
        let header = (self.header.height() - USUAL_HEADER).max(0.0);
        (header + frame::note_height(self.chart, &self.scales, width.into())) as u32
    }
}

/// Draws charts in rows of `columns`.
pub fn draw(charts: &[Chart], columns: usize) -> Result<Canvas> {
    check::at_least("the number of charts", charts.len(), 1)?;
    check::at_least("columns", columns, 1)?;
    let columns = columns.min(charts.len());
    let rows = charts.len().div_ceil(columns);
    let width = charts.iter().map(|chart| chart.size.0).fold(0, u32::max);
    let height = charts.iter().map(|chart| chart.size.1).fold(0, u32::max);
    check::at_least("width", width as usize, SMALLEST.0 as usize)?;
    check::at_least("height", height as usize, SMALLEST.1 as usize)?;
    check_side(width, columns)?;

    let panels = charts
        .iter()
        .map(|chart| Panel::new(chart, (width, height)));
    let panels: Vec<Panel> = panels.collect::<Result<_>>()?;
    let extra_heights = panels.iter().map(|panel| panel.extra_height(width));
    let height = height.saturating_add(extra_heights.fold(0, u32::max));
    check_side(height, rows)?;

    let mut canvas = Canvas {
        size: (width * columns as u32, height * rows as u32),
        title: joined_titles(charts),
        groups: Vec::new(),
        plot_areas: Vec::new(),
    };
    let size = (width.into(), height.into());
    paint(&mut canvas, &panels, columns, size).map_err(|cause| {
        Error::InvalidData(format!(
            "the chart cannot be laid out ({cause}); make it larger"
        ))
    })?;
    Ok(canvas)
}

fn check_side(panel_length: u32, panels: usize) -> Result<()> {
    check::limit(
        "a picture's side, in pixels",
        (panel_length as usize).saturating_mul(panels),
        LARGEST,
        "draw smaller charts, or fewer in one picture",
    )
}

fn joined_titles(charts: &[Chart]) -> String {
    let title =
        |chart: &Chart| Font::regular(1.0).shorten(&chart.locale.write(&chart.title), 100.0);
    let titles: Vec<String> = charts.iter().map(title).collect();
    titles.join("; ")
}

/// `size` is that of each panel.
fn paint(canvas: &mut Canvas, panels: &[Panel], columns: usize, size: (f64, f64)) -> pen::Drawn {
    let mut plot_areas = Vec::new();
    let picture = canvas.into_drawing_area();
    picture.fill(&theme::PAPER)?;
    let areas = picture.split_evenly((panels.len().div_ceil(columns), columns));
    // One top edge for all, so that neighbouring plots line up.
    let top = panels
        .iter()
        .map(|panel| panel.header.height())
        .fold(0.0, f64::max);
    for (area, panel) in areas.iter().zip(panels) {
        let frame = Frame::new(panel.chart, &panel.scales, size, top);
        panel.header.draw(area)?;
        frame.draw(area, panel.chart)?;
        let plot = Plot {
            area,
            chart: panel.chart,
            frame: &frame,
            scales: &panel.scales,
        };
        plot.draw()?;
        plot_areas.push([frame.left, frame.top, frame.right, frame.bottom]);
    }
    drop((areas, picture));
    canvas.plot_areas = plot_areas;
    Ok(())
}
