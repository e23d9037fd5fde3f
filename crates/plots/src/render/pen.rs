//! Strokes, markers and text in the theme's styles, drawn through plotters.

use std::convert::Infallible;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::{Canvas, units};
use super::font::Font;
use crate::Marker;
use crate::layer::{Layer, Stroke};
use crate::theme::{LINE_WIDTH, PAPER, THIN_LINE_WIDTH};

pub type Area<'a> = DrawingArea<&'a mut Canvas, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

/// The radius of a marker, where there are few.
pub const MARKER_RADIUS: f64 = 4.6;

pub fn at(x: f64, y: f64) -> BackendCoord {
    (units(x), units(y))
}

pub fn line_style(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width(units(width) as u32)
}

pub fn text_style(font: Font, colour: RGBColor, across: HPos, down: VPos) -> TextStyle<'static> {
    let weight = if font.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    FontDesc::new(FontFamily::SansSerif, units(font.size).into(), weight)
        .color(&colour)
        .pos(Pos::new(across, down))
}

/// Draws a line in the layer's style.
pub fn stroke(area: &Area, layer: &Layer, path: Vec<BackendCoord>) -> Drawn {
    // A longer line crosses itself so often that its dashes could not be seen, and they would swell the file.
    const LONGEST_DASHED: f64 = 10_000.0;
    let width = if layer.thin {
        THIN_LINE_WIDTH
    } else {
        LINE_WIDTH
    };
    let style = line_style(layer.colour.rgb(), width);
    let length: i64 = path
        .windows(2)
        .map(|pair| i64::from((pair[1].0 - pair[0].0).abs() + (pair[1].1 - pair[0].1).abs()))
        .sum();
    let (dash, gap) = match layer.stroke {
        Stroke::Dashed if length < units(LONGEST_DASHED).into() => (6.0, 3.0 + width),
        Stroke::Dotted if length < units(LONGEST_DASHED).into() => (0.6, 2.0 + width),
        _ => return area.draw(&PathElement::new(path, style)),
    };
    area.draw(&DashedPathElement::new(
        path,
        units(dash),
        units(gap),
        style,
    ))
}

pub fn mark(
    area: &Area,
    marker: Marker,
    centre: BackendCoord,
    radius: f64,
    colour: RGBAColor,
) -> Drawn {
    let corner = |reach: f64, turns: f64| {
        let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
        (centre.0 + units(reach * sin), centre.1 - units(reach * cos))
    };
    let regular = |sides: u8, reach: f64, turn: f64| {
        let corners = (0..sides)
            .map(|side| corner(reach * radius, turn + f64::from(side) / f64::from(sides)));
        area.draw(&Polygon::new(corners.collect::<Vec<_>>(), colour))
    };
    let star = |reach: f64| -> Vec<BackendCoord> {
        let tip_or_notch = |vertex: i32| if vertex % 2 == 0 { reach } else { 0.45 * reach };
        (0..10)
            .map(|vertex| corner(tip_or_notch(vertex), f64::from(vertex) / 10.0))
            .collect()
    };
    let outline = colour.stroke_width(units(THIN_LINE_WIDTH) as u32);
    match marker {
        Marker::Circle => area.draw(&Circle::new(centre, units(radius), colour.filled())),
        Marker::Dot => area.draw(&Circle::new(centre, units(0.65 * radius), colour.filled())),
        Marker::Ring => area.draw(&Circle::new(
            centre,
            units(1.7 * radius),
            colour.stroke_width(units(0.3 * radius) as u32),
        )),
        Marker::Cross => area.draw(&Cross::new(centre, units(radius), outline)),
        Marker::Triangle => regular(3, 1.35, 0.0),
        Marker::Square => regular(4, 1.25, 0.125),
        Marker::Diamond => regular(4, 1.3, 0.0),
        Marker::Star => {
            area.draw(&Polygon::new(star(13.0), PAPER))?;
            area.draw(&Polygon::new(
                star(10.0),
                RGBColor(colour.0, colour.1, colour.2),
            ))
        }
    }
}
