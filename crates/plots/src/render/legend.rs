//! The title and the legend, which sit above the plot and so never cover data, and the key to filled contours.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::font::Font;
use super::pen::{self, Area, Drawn, MARKER_RADIUS, at, text_style};
use crate::layer::{Layer, Shape};
use crate::theme::{self, INK, MARGIN, Ramp, SOFT_INK};
use crate::{Chart, number};

const TITLE: Font = Font {
    size: theme::TITLE_SIZE,
    bold: true,
};
const ENTRY: Font = Font::regular(theme::TICK_SIZE);
const ROW_HEIGHT: f64 = 22.0;
const SAMPLE_GAP: f64 = 7.0;
const ENTRY_GAP: f64 = 18.0;

/// A chart's title and legend, laid out for some width.
pub struct Header<'a> {
    title: String,
    /// Each entry's left edge, layer and text. The entry that counts those left out has no layer.
    rows: Vec<Vec<(f64, Option<&'a Layer>, String)>>,
}

impl<'a> Header<'a> {
    pub fn new(chart: &'a Chart, (width, height): (f64, f64)) -> Self {
        let room = width - 2.0 * MARGIN;
        let most_rows = ((0.3 * height / ROW_HEIGHT) as usize).max(2);
        let listed = |layer: &&Layer| {
            !layer.label.is_empty() && !matches!(layer.shape, Shape::FilledContours { .. })
        };
        let mut rows: Vec<Vec<_>> = Vec::new();
        let mut left = f64::INFINITY;
        for layer in chart.layers.iter().filter(listed) {
            let indent = sample_width(layer) + SAMPLE_GAP;
            let text = ENTRY.shorten(&layer.label, room - indent);
            let entry_width = indent + ENTRY.width(&text);
            if left + entry_width > room {
                rows.push(Vec::new());
                left = 0.0;
            }
            rows.last_mut()
                .expect("the first entry starts a row")
                .push((MARGIN + left, Some(layer), text));
            left += entry_width + ENTRY_GAP;
        }
        if rows.len() > most_rows {
            let left_out: usize = rows.drain(most_rows - 1..).map(|row| row.len()).sum();
            rows.push(vec![(MARGIN, None, format!("and {left_out} more"))]);
        }
        Self {
            title: TITLE.wrap(&chart.title, room, 2),
            rows,
        }
    }

    pub fn height(&self) -> f64 {
        MARGIN + TITLE.height(&self.title) + self.rows.len() as f64 * ROW_HEIGHT + 8.0
    }

    pub fn draw(&self, area: &Area) -> Drawn {
        area.draw_text(
            &self.title,
            &text_style(TITLE, INK, HPos::Left, VPos::Top),
            at(MARGIN, MARGIN),
        )?;
        for (number, row) in self.rows.iter().enumerate() {
            let middle = MARGIN + TITLE.height(&self.title) + (number as f64 + 0.45) * ROW_HEIGHT;
            for (left, layer, text) in row {
                let indent = layer.map_or(0.0, |layer| sample_width(layer) + SAMPLE_GAP);
                layer.map_or(Ok(()), |layer| draw_sample(area, layer, *left, middle))?;
                area.draw_text(
                    text,
                    &text_style(ENTRY, INK, HPos::Left, VPos::Center),
                    at(left + indent, middle),
                )?;
            }
        }
        Ok(())
    }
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
    layer.marker.map_or(Ok(()), |marker| {
        pen::mark(
            area,
            marker,
            centre,
            MARKER_RADIUS,
            layer.colour.rgb().into(),
        )
    })
}

/// The strip beside the plot that gives the level at each change of shade.
pub struct Key<'a> {
    label: &'a str,
    levels: Vec<String>,
    ramp: Ramp,
}

impl<'a> Key<'a> {
    const GAP: f64 = 12.0;
    const STRIP: f64 = 14.0;

    pub fn of(chart: &'a Chart) -> Option<Self> {
        chart.layers.iter().find_map(|layer| match &layer.shape {
            Shape::FilledContours { levels, ramp, .. } => Some(Self {
                label: &layer.label,
                levels: levels.iter().copied().map(number::plain).collect(),
                ramp: *ramp,
            }),
            _ => None,
        })
    }

    pub fn width(&self) -> f64 {
        Self::GAP
            + Self::STRIP
            + ENTRY.width(&self.levels.join("\n"))
            + 2.0 * SAMPLE_GAP
            + theme::LABEL_SIZE
    }

    pub fn draw(&self, area: &Area, left: f64, top: f64, bottom: f64) -> Drawn {
        let (strip_left, strip_right) = (left + Self::GAP, left + Self::GAP + Self::STRIP);
        let step = (bottom - top) / (self.levels.len() + 1) as f64;
        for shade in 0..=self.levels.len() {
            let colour = self
                .ramp
                .shade(shade as f64 / self.levels.len().max(1) as f64);
            let corners = [
                at(strip_left, top),
                at(strip_right, bottom - step * shade as f64),
            ];
            area.draw(&Rectangle::new(corners, colour.filled()))?;
        }
        area.draw(&Rectangle::new(
            [at(strip_left, top), at(strip_right, bottom)],
            pen::line_style(SOFT_INK, 0.6),
        ))?;
        for (number, level) in self
            .levels
            .iter()
            .enumerate()
            .step_by((ENTRY.size / step).ceil().max(1.0) as usize)
        {
            let place = at(strip_right + 5.0, bottom - step * (number + 1) as f64);
            area.draw_text(
                level,
                &text_style(ENTRY, SOFT_INK, HPos::Left, VPos::Center),
                place,
            )?;
        }
        let font = Font::regular(theme::LABEL_SIZE);
        let style =
            text_style(font, INK, HPos::Center, VPos::Bottom).transform(FontTransform::Rotate270);
        area.draw_text(
            &font.shorten(self.label, bottom - top),
            &style,
            at(left + self.width(), (top + bottom) / 2.0),
        )
    }
}
