//! Where the plot goes within a chart, and its axes. Lengths are in pixels.

use aula_base::wording::capitalised;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::units;
use super::chart_scales::Scales;
use super::colour_bar::ColourBar;
use super::font::Font;
use super::geometry::MOST_POINTS;
use super::pen::{Area, Drawn, at, line_style, text_style};
use super::scale::Ticks;
use super::ticks::{TICK, TICK_LINE, horizontal_ticks, vertical_ticks, widest};
use crate::layer::Axis;
use crate::point::Point;
use crate::text::{Locale, Text};
use crate::theme::{self, GRID, INK, MARGIN, SOFT_INK};
use crate::{Chart, phrases};

const LABEL: Font = Font::regular(theme::LABEL_SIZE);
const NOTE: Font = Font::regular(theme::NOTE_SIZE);
const TICK_LENGTH: f64 = 4.5;

/// The plot's edges, and the text around it.
pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    x_ticks: Ticks,
    y_ticks: Ticks,
    /// Whether the names along the foot read from the bottom up, for want of room.
    rotated_names: bool,
    x_label: String,
    y_label: String,
    note: String,
    size: (f64, f64),
}

impl Frame {
    pub fn new(chart: &Chart, scales: &Scales, (width, height): (f64, f64), top: f64) -> Self {
        let note = wrapped_note(chart, scales, width);
        let locale = &chart.locale;
        let label_lines = if chart.narrow { 3 } else { 2 };
        let x_label = LABEL.wrap(
            &axis_name(&chart.x, locale),
            width - 4.0 * MARGIN,
            label_lines,
        );
        let foot = MARGIN + NOTE.height(&note) + LABEL.height(&x_label) + 2.0 * TICK_LENGTH;
        // The ticks decide how large the plot is, and the reverse, so start from an estimate.
        let rough_height = (height - top - foot - TICK_LINE).max(TICK_LINE);

        let y_label = LABEL.wrap(
            &axis_name(&chart.y, locale),
            rough_height + 2.0 * MARGIN,
            label_lines,
        );
        let y_ticks = |length| vertical_ticks(chart, &scales.y, length, width);
        let left = MARGIN
            + LABEL.height(&y_label)
            + widest(&y_ticks(rough_height))
            + 2.0 * TICK_LENGTH
            + 3.0;
        let bar_width = ColourBar::of(chart).map_or(0.0, |bar| bar.width());
        let right = width - MARGIN - bar_width;

        let (x_ticks, rotated_names) =
            horizontal_ticks(chart, &scales.x, (right - left).max(1.0), 0.22 * height);
        let bottom = (height - foot - labels_height(&x_ticks, rotated_names)).max(top + 1.0);
        let overhang = if rotated_names {
            0.0
        } else {
            overhang(&x_ticks, right - left)
        };
        let right = (right - (overhang - bar_width - MARGIN / 2.0).max(0.0)).max(left + 1.0);
        let y_length = if chart.y.categories.is_empty() {
            rough_height
        } else {
            bottom - top
        };
        let y_ticks = y_ticks(y_length);
        Self {
            left,
            right,
            top,
            bottom,
            x_ticks,
            y_ticks,
            rotated_names,
            x_label,
            y_label,
            note,
            size: (width, height),
        }
    }

    /// The place on the canvas of a pair of shares.
    pub fn place(&self, (x, y): Point) -> BackendCoord {
        at(
            self.left + x * (self.right - self.left),
            self.bottom - y * (self.bottom - self.top),
        )
    }

    /// Draws the grid, the axes and their names.
    pub fn draw(&self, area: &Area, chart: &Chart) -> Drawn {
        let mut axes = ChartBuilder::on(area)
            .margin_top(units(self.top))
            .margin_right(units(self.size.0 - self.right))
            .y_label_area_size(units(self.left))
            .x_label_area_size(units(self.size.1 - self.bottom))
            .build_cartesian_2d(self.x_ticks.clone(), self.y_ticks.clone())?;
        let no_label = |_: &f64| String::new();
        let mut mesh = axes.configure_mesh();
        mesh.bold_line_style(line_style(GRID, 1.0))
            .axis_style(line_style(SOFT_INK, 1.0))
            .set_all_tick_mark_size(units(TICK_LENGTH))
            .label_style(text_style(TICK, SOFT_INK, HPos::Center, VPos::Top));
        if !chart.x.categories.is_empty() {
            mesh.disable_x_mesh();
        }
        if !chart.y.categories.is_empty() {
            mesh.disable_y_mesh();
        }
        if self.rotated_names {
            mesh.x_label_formatter(&no_label);
        }
        mesh.draw()?;
        self.draw_names(area)?;
        match ColourBar::of(chart) {
            Some(bar) => bar.draw(area, self.right, self.top, self.bottom),
            None => Ok(()),
        }
    }

    fn draw_names(&self, area: &Area) -> Drawn {
        let rotated = |font, colour, across, down| {
            text_style(font, colour, across, down).transform(FontTransform::Rotate270)
        };
        for (share, name) in self.x_ticks.0.iter().filter(|_| self.rotated_names) {
            let (x, y) = self.place((*share, 0.0));
            area.draw_text(
                name,
                &rotated(TICK, SOFT_INK, HPos::Right, VPos::Center),
                (x, y + units(2.0 * TICK_LENGTH)),
            )?;
        }
        let foot = self.size.1 - MARGIN;
        let middle = ((self.left + self.right) / 2.0)
            .min(self.size.0 - MARGIN - LABEL.width(&self.x_label) / 2.0);
        let centred = text_style(LABEL, INK, HPos::Center, VPos::Bottom);
        area.draw_text(
            &self.x_label,
            &centred,
            at(middle, foot - NOTE.height(&self.note) - 2.0),
        )?;
        let beside = at(MARGIN, (self.top + self.bottom) / 2.0);
        area.draw_text(
            &self.y_label,
            &rotated(LABEL, INK, HPos::Center, VPos::Top),
            beside,
        )?;
        area.draw_text(
            &self.note,
            &text_style(NOTE, SOFT_INK, HPos::Left, VPos::Bottom),
            at(MARGIN, foot + 4.0),
        )
    }
}

/// The height that the labels take below the horizontal axis.
fn labels_height(ticks: &Ticks, rotated: bool) -> f64 {
    if rotated {
        return widest(ticks) + 6.0;
    }
    ticks
        .labels()
        .map(|label| TICK.height(label))
        .fold(0.0, f64::max)
}

/// How far the last label reaches past the end of a horizontal axis of this length.
fn overhang(ticks: &Ticks, length: f64) -> f64 {
    match ticks.0.last() {
        Some((share, label)) => TICK.width(label) / 2.0 - (1.0 - share) * length,
        None => 0.0,
    }
}

/// An axis's name, which says so if the axis is logarithmic.
fn axis_name(axis: &Axis, locale: &Locale) -> String {
    let name = locale.write(&axis.label);
    let mark = phrases::LOG_SCALE.in_language(locale.language);
    if !axis.log || !axis.categories.is_empty() || name.contains(mark) {
        name
    } else if name.is_empty() {
        capitalised(mark)
    } else {
        format!("{name} ({mark})")
    }
}

pub fn note_height(chart: &Chart, scales: &Scales, width: f64) -> f64 {
    NOTE.height(&wrapped_note(chart, scales, width))
}

/// The user's note, and what the chart does not show.
fn wrapped_note(chart: &Chart, scales: &Scales, width: f64) -> String {
    let mut sentences = vec![chart.note.clone()];
    if scales.left_out > 0 {
        let phrase = if chart.x.log || chart.y.log {
            phrases::NOT_POSITIVE
        } else {
            phrases::NOT_FINITE
        };
        sentences.push(phrase.with([Text::count(scales.left_out)]));
    }
    if chart
        .layers
        .iter()
        .any(|layer| layer.shape.n_points() > MOST_POINTS)
    {
        sentences.push(phrases::THINNED.into());
    }
    let written: Vec<String> = sentences
        .iter()
        .map(|text| chart.locale.write(text))
        .collect();
    let most_lines = if chart.narrow { 5 } else { 2 };
    NOTE.wrap(&written.join(" "), width - 2.0 * MARGIN, most_lines)
}
