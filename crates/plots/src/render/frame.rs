//! Where the plot goes within a chart, and its axes. Lengths are in pixels.

use aula_base::wording::capitalised;
use aula_base::{Error, Result};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::units;
use super::font::Font;
use super::geometry::MOST_POINTS;
use super::legend::Key;
use super::pen::{Area, Drawn, at, line_style, text_style};
use super::scale::{Extent, Scale, Ticks};
use crate::layer::{Axis, Point, Shape};
use crate::text::{Locale, Text};
use crate::theme::{self, GRID, INK, MARGIN, SOFT_INK};
use crate::{Chart, phrases};

const TICK: Font = Font::regular(theme::TICK_SIZE);
const LABEL: Font = Font::regular(theme::LABEL_SIZE);
const NOTE: Font = Font::regular(theme::NOTE_SIZE);
const TICK_LENGTH: f64 = 4.5;
/// The least room for a line of tick text.
const TICK_LINE: f64 = 17.0;

/// The scales of a chart, found from its data.
pub struct Scales {
    pub x: Scale,
    pub y: Scale,
    /// The points that have no place on the axes.
    left_out: usize,
}

impl Scales {
    pub fn of(chart: &Chart) -> Result<Self> {
        let (mut x_extent, mut y_extent, mut left_out) = (Extent::EMPTY, Extent::EMPTY, 0);
        for layer in &chart.layers {
            let is_series = matches!(
                layer.shape,
                Shape::Line(_) | Shape::Points(_) | Shape::Tiles(_)
            );
            let is_tiles = matches!(layer.shape, Shape::Tiles(_));
            layer.shape.for_each_place(|x, y| {
                if x.is_none_or(|x| chart.x.admits(x)) && y.is_none_or(|y| chart.y.admits(y)) {
                    x.into_iter().for_each(|x| x_extent.include(x));
                    y.into_iter().for_each(|y| y_extent.include(y));
                } else if is_tiles && y == Some(0.0) {
                    // The foot of a bar on a log axis: the bar rises from the axis's end.
                    x.into_iter()
                        .filter(|&x| chart.x.admits(x))
                        .for_each(|x| x_extent.include(x));
                } else {
                    left_out += usize::from(is_series);
                }
            });
            if let Some([from, to]) = layer.shape.surface().map(|surface| surface.corners()) {
                (x_extent.flush, y_extent.flush) =
                    ([Some(from.0), Some(to.0)], [Some(from.1), Some(to.1)]);
                (x_extent.all_whole, y_extent.all_whole) = (false, false);
            } else if is_tiles {
                (x_extent.flush[0], y_extent.flush[0]) = (Some(0.0), Some(0.0));
            }
        }
        if x_extent.low > x_extent.high && y_extent.low > y_extent.high {
            let title = TICK.shorten(&chart.locale.write(&chart.title), 500.0);
            let remedy = "give it at least one finite point, above 0 on a log axis";
            return Err(Error::InvalidData(format!(
                "the chart `{title}` has nothing to draw; {remedy}"
            )));
        }
        // A series that only touches 0 and 1, such as a diagonal, is no count.
        x_extent.all_whole &= x_extent.high - x_extent.low > 1.0;
        y_extent.all_whole &= y_extent.high - y_extent.low > 1.0;
        Ok(Self {
            x: Scale::new(&chart.x, x_extent, false)?,
            y: Scale::new(&chart.y, y_extent, true)?,
            left_out,
        })
    }

    pub fn shares(&self, (x, y): Point) -> Point {
        (self.x.share(x), self.y.share(y))
    }
}

/// The plot's edges, and the text around it.
pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    x_ticks: Ticks,
    y_ticks: Ticks,
    /// Whether the names along the foot read from the bottom up, for want of room.
    upright_names: bool,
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
        let key_width = Key::of(chart).map_or(0.0, |key| key.width());
        let right = width - MARGIN - key_width;

        let (x_ticks, upright_names) =
            horizontal_ticks(chart, &scales.x, (right - left).max(1.0), 0.22 * height);
        let tallest = x_ticks
            .labels()
            .map(|label| TICK.height(label))
            .fold(0.0, f64::max);
        let bottom = height
            - foot
            - if upright_names {
                widest(&x_ticks) + 6.0
            } else {
                tallest
            };
        let overhang = |(share, label): &(f64, String)| {
            TICK.width(label) / 2.0 - (1.0 - share) * (right - left)
        };
        let overhang = x_ticks
            .0
            .last()
            .filter(|_| !upright_names)
            .map_or(0.0, overhang);
        let right = (right - (overhang - key_width - MARGIN / 2.0).max(0.0)).max(left + 1.0);
        let bottom = bottom.max(top + 1.0);
        let y_ticks = y_ticks(if chart.y.categories.is_empty() {
            rough_height
        } else {
            bottom - top
        });
        Self {
            left,
            right,
            top,
            bottom,
            x_ticks,
            y_ticks,
            upright_names,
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
        if self.upright_names {
            mesh.x_label_formatter(&no_label);
        }
        mesh.draw()?;
        self.draw_names(area)?;
        Key::of(chart).map_or(Ok(()), |key| {
            key.draw(area, self.right, self.top, self.bottom)
        })
    }

    fn draw_names(&self, area: &Area) -> Drawn {
        let upright = |font, colour, across, down| {
            text_style(font, colour, across, down).transform(FontTransform::Rotate270)
        };
        for (share, name) in self.x_ticks.0.iter().filter(|_| self.upright_names) {
            let (x, y) = self.place((*share, 0.0));
            area.draw_text(
                name,
                &upright(TICK, SOFT_INK, HPos::Right, VPos::Center),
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
            &upright(LABEL, INK, HPos::Center, VPos::Top),
            beside,
        )?;
        area.draw_text(
            &self.note,
            &text_style(NOTE, SOFT_INK, HPos::Left, VPos::Bottom),
            at(MARGIN, foot + 4.0),
        )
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
    let is_thinned =
        |shape: &Shape| matches!(shape, Shape::Points(points) if points.len() > MOST_POINTS);
    if chart.layers.iter().any(|layer| is_thinned(&layer.shape)) {
        sentences.push(phrases::THINNED.into());
    }
    let written: Vec<String> = sentences
        .iter()
        .map(|text| chart.locale.write(text))
        .collect();
    let most_lines = if chart.narrow { 5 } else { 2 };
    NOTE.wrap(&written.join(" "), width - 2.0 * MARGIN, most_lines)
}

fn widest(ticks: &Ticks) -> f64 {
    ticks
        .labels()
        .map(|label| TICK.width(label))
        .fold(0.0, f64::max)
}

fn category_names(axis: &Axis, locale: &Locale) -> Vec<String> {
    axis.categories
        .iter()
        .map(|name| locale.write(name))
        .collect()
}

/// As many of the names as have room for a line of text, each rewritten by `fit`.
fn named_ticks(
    names: &[String],
    scale: &Scale,
    length: f64,
    fit: impl Fn(&str) -> String,
) -> Ticks {
    let stride = (TICK_LINE * names.len() as f64 / length).ceil().max(1.0) as usize;
    let shown = names.iter().enumerate().step_by(stride);
    scale.ticks_at(shown.map(|(position, name)| (position as f64, fit(name))))
}

/// `width` is the whole chart's.
fn vertical_ticks(chart: &Chart, scale: &Scale, length: f64, width: f64) -> Ticks {
    let names = category_names(&chart.y, &chart.locale);
    if names.is_empty() {
        let most = ((length / 30.0) as usize).clamp(3, 8);
        return scale.ticks(most).punctuated(chart.locale.language);
    }
    let most_width = if chart.narrow {
        0.42 * width
    } else {
        0.36 * width
    };
    let row_height = length / names.len() as f64;
    let lines = if row_height >= 2.2 * TICK_LINE { 2 } else { 1 };
    named_ticks(&names, scale, length, |name| {
        TICK.wrap(name, most_width, lines)
    })
}

/// The ticks, and whether their labels must stand upright.
fn horizontal_ticks(chart: &Chart, scale: &Scale, length: f64, most_height: f64) -> (Ticks, bool) {
    let names = category_names(&chart.x, &chart.locale);
    if names.is_empty() {
        let densest = (3..=10)
            .rev()
            .map(|most| scale.ticks(most))
            .find(|ticks| has_room(ticks, length));
        let ticks = densest.unwrap_or_else(|| scale.ticks(2));
        return (ticks.punctuated(chart.locale.language), false);
    }
    let slot = length / names.len() as f64 - 6.0;
    let level = |name: &str| TICK.wrap(name, slot, 2);
    let fits = |name: &String| !level(name).contains('…');
    if slot >= most_height || (slot >= TICK_LINE / 2.0 && names.iter().all(fits)) {
        return (named_ticks(&names, scale, length, level), false);
    }
    let upright = |name: &str| TICK.shorten(name, most_height);
    (named_ticks(&names, scale, length, upright), true)
}

/// Whether the labels stand clear of each other along an axis of this length.
fn has_room(ticks: &Ticks, length: f64) -> bool {
    let least_gap = widest(ticks) + 18.0;
    ticks
        .0
        .windows(2)
        .all(|pair| (pair[1].0 - pair[0].0) * length >= least_gap)
}
