//! The strip beside filled contours that gives the level at each change of shade.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::font::Font;
use super::pen::{Area, Drawn, at, line_style, text_style};
use crate::layer::Shape;
use crate::theme::{self, INK, Ramp, SOFT_INK};
use crate::{Chart, number};

const LEVEL: Font = Font::regular(theme::TICK_SIZE);
const LABEL: Font = Font::regular(theme::LABEL_SIZE);
const GAP_FROM_PLOT: f64 = 12.0;
const STRIP_WIDTH: f64 = 14.0;
const ROOM_AROUND_LEVELS: f64 = 14.0;

pub struct ColourBar {
    label: String,
    levels: Vec<String>,
    ramp: Ramp,
}

impl ColourBar {
    /// The bar of the chart's first filled contours, if it has any.
    pub fn of(chart: &Chart) -> Option<Self> {
        let write = |&level: &f64| chart.locale.language.punctuate(&number::plain(level));
        for layer in &chart.layers {
            if let Shape::FilledContours { levels, ramp, .. } = &layer.shape {
                return Some(Self {
                    label: chart.locale.write(&layer.label),
                    levels: levels.iter().map(write).collect(),
                    ramp: *ramp,
                });
            }
        }
        None
    }

    pub fn width(&self) -> f64 {
        let levels = LEVEL.width(&self.levels.join("\n"));
        GAP_FROM_PLOT + STRIP_WIDTH + levels + ROOM_AROUND_LEVELS + LABEL.size
    }

    /// `left` is the plot's right edge.
    pub fn draw(&self, area: &Area, left: f64, top: f64, bottom: f64) -> Drawn {
        let strip_left = left + GAP_FROM_PLOT;
        let strip_right = strip_left + STRIP_WIDTH;
        let down_to = |end: f64| [at(strip_left, top), at(strip_right, end)];
        let step = (bottom - top) / (self.levels.len() + 1) as f64;
        for shade in 0..=self.levels.len() {
            let colour = self
                .ramp
                .shade(shade as f64 / self.levels.len().max(1) as f64);
            let corners = down_to(bottom - step * shade as f64);
            area.draw(&Rectangle::new(corners, colour.filled()))?;
        }
        area.draw(&Rectangle::new(down_to(bottom), line_style(SOFT_INK, 0.6)))?;

        let stride = (LEVEL.size / step).ceil().max(1.0) as usize;
        let style = text_style(LEVEL, SOFT_INK, HPos::Left, VPos::Center);
        for (number, level) in self.levels.iter().enumerate().step_by(stride) {
            let place = at(strip_right + 5.0, bottom - step * (number + 1) as f64);
            area.draw_text(level, &style, place)?;
        }

        let label = LABEL.shorten(&self.label, bottom - top);
        let style =
            text_style(LABEL, INK, HPos::Center, VPos::Bottom).transform(FontTransform::Rotate270);
        area.draw_text(
            &label,
            &style,
            at(left + self.width(), (top + bottom) / 2.0),
        )
    }
}
