//! From charts to a picture: find the scales, lay out the text, draw through plotters, and write SVG or PNG.

mod canvas;
mod font;
mod frame;
mod geometry;
mod legend;
mod pen;
mod plot;
mod raster;
mod scale;
mod svg;

use aula_base::{Error, Result, check};
use plotters::prelude::IntoDrawingArea;

pub use canvas::Canvas;
use font::Font;
use frame::{Frame, Scales};
use legend::Header;
use plot::Plot;

use crate::{Chart, theme};

/// The least width and height of a chart, in pixels.
pub const SMALLEST: (u32, u32) = (280, 200);
/// The greatest width and height of a picture.
const LARGEST: usize = 4000;

/// Draws charts in rows of `columns`.
pub fn draw(charts: &[Chart], columns: usize) -> Result<Canvas> {
    check::at_least("the number of charts", charts.len(), 1)?;
    check::at_least("columns", columns, 1)?;
    let columns = columns.min(charts.len());
    let rows = charts.len().div_ceil(columns);
    let (width, height) = charts.iter().fold((0, 0), |most, chart| {
        (chart.size.0.max(most.0), chart.size.1.max(most.1))
    });
    check::at_least("width", width as usize, SMALLEST.0 as usize)?;
    check::at_least("height", height as usize, SMALLEST.1 as usize)?;
    let longest_side = (width as usize)
        .saturating_mul(columns)
        .max((height as usize).saturating_mul(rows));
    check::limit(
        "a picture's side, in pixels",
        longest_side,
        LARGEST,
        "draw smaller charts, or fewer in one picture",
    )?;
    let scales_of = |chart: &Chart| chart.mistake.clone().map_or_else(|| Scales::of(chart), Err);
    let scales: Vec<Scales> = charts.iter().map(scales_of).collect::<Result<_>>()?;

    let titles: Vec<String> = charts
        .iter()
        .map(|chart| Font::regular(1.0).shorten(&chart.title, 100.0))
        .collect();
    let mut canvas = Canvas {
        size: (width * columns as u32, height * rows as u32),
        title: titles.join("; "),
        groups: Vec::new(),
    };
    paint(
        &mut canvas,
        charts,
        &scales,
        (rows, columns),
        (width.into(), height.into()),
    )
    .map_err(|cause| {
        Error::InvalidData(format!(
            "the chart cannot be laid out ({cause}); make it larger"
        ))
    })?;
    Ok(canvas)
}

fn paint(
    canvas: &mut Canvas,
    charts: &[Chart],
    scales: &[Scales],
    grid: (usize, usize),
    size: (f64, f64),
) -> pen::Drawn {
    let picture = canvas.into_drawing_area();
    picture.fill(&theme::PAPER)?;
    let headers: Vec<Header> = charts
        .iter()
        .map(|chart| Header::new(chart, size))
        .collect();
    // One top edge for all, so that neighbouring plots line up.
    let top = headers.iter().map(Header::height).fold(0.0, f64::max);
    for (((area, chart), scales), header) in picture
        .split_evenly(grid)
        .iter()
        .zip(charts)
        .zip(scales)
        .zip(&headers)
    {
        let frame = Frame::new(chart, scales, size, top);
        header.draw(area)?;
        frame.draw(area, chart)?;
        Plot {
            area,
            frame: &frame,
            scales,
        }
        .draw(&chart.layers)?;
    }
    Ok(())
}
