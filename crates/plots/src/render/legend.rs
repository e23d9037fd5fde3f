//! The title and the legend, which sit above the plot and so never cover data.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::font::{CAP_HEIGHT, Font};
use super::pen::{self, Area, Drawn, MARKER_RADIUS, at, text_style};
use crate::layer::{Layer, Shape};
use crate::text::Text;
use crate::theme::{self, INK, MARGIN};
use crate::{Chart, phrases};

const TITLE: Font = Font {
    size: theme::TITLE_SIZE,
    bold: true,
};
const ENTRY: Font = Font::regular(theme::TICK_SIZE);
const ROW_HEIGHT: f64 = 22.0;
const SAMPLE_GAP: f64 = 7.0;
const ENTRY_GAP: f64 = 18.0;

/// One entry of the legend.
struct Entry<'a> {
    left: f64,
    /// `None` for the entry that counts those left out.
    layer: Option<&'a Layer>,
    text: String,
}

/// A chart's title and legend, laid out for some width.
pub struct Header<'a> {
    title: String,
    rows: Vec<Vec<Entry<'a>>>,
}

impl<'a> Header<'a> {
    pub fn new(chart: &'a Chart, (width, height): (f64, f64)) -> Self {
        let room = width - 2.0 * MARGIN;
        let title_lines = if chart.narrow { 4 } else { 2 };
        let legend_height = if chart.narrow { height } else { 0.3 * height };
        let mut rows = legend_rows(chart, room);
        let fitting = rows_that_fit(&rows, legend_height).max(2);
        if rows.len() > fitting {
            let left_out: usize = rows.drain(fitting - 1..).map(|row| row.len()).sum();
            let text = chart
                .locale
                .write(&phrases::AND_MORE.with([Text::count(left_out)]));
            rows.push(vec![Entry {
                left: MARGIN,
                layer: None,
                text,
            }]);
        }
        Self {
            title: TITLE.wrap(&chart.locale.write(&chart.title), room, title_lines),
            rows,
        }
    }

    pub fn height(&self) -> f64 {
        let legend: f64 = self.rows.iter().map(|row| row_height(row)).sum();
        MARGIN + TITLE.height(&self.title) + legend + 8.0
    }

    pub fn draw(&self, area: &Area) -> Drawn {
        let title_style = text_style(TITLE, INK, HPos::Left, VPos::Top);
        area.draw_text(&self.title, &title_style, at(MARGIN, MARGIN))?;
        let mut top = MARGIN + TITLE.height(&self.title);
        for row in &self.rows {
            for entry in row {
                entry.draw(area, top + 0.45 * ROW_HEIGHT)?;
            }
            top += row_height(row);
        }
        Ok(())
    }
}

impl Entry<'_> {
    /// `middle` is that of the sample, and of the text's first line.
    fn draw(&self, area: &Area, middle: f64) -> Drawn {
        let mut left = self.left;
        if let Some(layer) = self.layer {
            draw_sample(area, layer, left, middle)?;
            left += sample_width(layer) + SAMPLE_GAP;
        }
        let style = text_style(ENTRY, INK, HPos::Left, VPos::Top);
        area.draw_text(
            &self.text,
            &style,
            at(left, middle - CAP_HEIGHT * ENTRY.size / 2.0),
        )
    }
}

/// The entries from left to right, in rows no wider than `room`.
fn legend_rows(chart: &Chart, room: f64) -> Vec<Vec<Entry<'_>>> {
    let most_lines = if chart.narrow { 3 } else { 2 };
    let mut rows: Vec<Vec<Entry>> = Vec::new();
    let mut used = 0.0;
    for layer in chart.layers.iter().filter(|layer| is_in_legend(layer)) {
        let indent = sample_width(layer) + SAMPLE_GAP;
        let text = ENTRY.wrap(&chart.locale.write(&layer.label), room - indent, most_lines);
        let width = indent + ENTRY.width(&text);
        if rows.is_empty() || used + width > room {
            rows.push(Vec::new());
            used = 0.0;
        }
        let row = rows.last_mut().expect("the first entry starts a row");
        row.push(Entry {
            left: MARGIN + used,
            layer: Some(layer),
            text,
        });
        used += width + ENTRY_GAP;
    }
    rows
}

/// Filled contours have a colour bar instead.
fn is_in_legend(layer: &Layer) -> bool {
    !layer.label.is_empty() && !matches!(layer.shape, Shape::FilledContours { .. })
}

fn row_height(row: &[Entry]) -> f64 {
    let lines = row
        .iter()
        .map(|entry| entry.text.lines().count())
        .fold(1, usize::max);
    ROW_HEIGHT + (lines - 1) as f64 * ENTRY.size * theme::LINE_SPACING
}

fn rows_that_fit(rows: &[Vec<Entry>], height: f64) -> usize {
    let mut used = 0.0;
    for (count, row) in rows.iter().enumerate() {
        used += row_height(row);
        if used > height {
            return count;
        }
    }
    rows.len()
}

fn sample_width(layer: &Layer) -> f64 {
    match layer.shape {
        Shape::Points(_)
        | Shape::Tiles(_)
        | Shape::Region(..)
        | Shape::Band { .. }
        | Shape::VerticalBand(..) => 16.0,
        _ => 26.0,
    }
}

fn draw_sample(area: &Area, layer: &Layer, left: f64, middle: f64) -> Drawn {
    let right = left + sample_width(layer);
    let patch = |colour: RGBColor| {
        area.draw(&Rectangle::new(
            [at(left, middle - 7.0), at(right, middle + 7.0)],
            colour.filled(),
        ))
    };
    match layer.shape {
        Shape::Points(_) => {}
        Shape::Tiles(_) => patch(layer.colour.rgb())?,
        Shape::Region(..) | Shape::Band { .. } | Shape::VerticalBand(..) => {
            patch(layer.colour.tint(0.22))?
        }
        _ => pen::stroke(area, layer, vec![at(left, middle), at(right, middle)])?,
    }
    let centre = at((left + right) / 2.0, middle);
    match layer.marker {
        Some(marker) => pen::mark(
            area,
            marker,
            centre,
            MARKER_RADIUS,
            layer.colour.rgb().into(),
        ),
        None => Ok(()),
    }
}
