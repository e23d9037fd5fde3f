//! What a chart holds before it is drawn, in the data's own units.

use plotters::style::RGBColor;

use crate::point::Point;
use crate::text::Text;
use crate::theme::Ramp;
use crate::{Colour, Marker, Surface};

/// One series or reference, with its entry in the legend.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layer {
    /// Empty for a layer that stays out of the legend.
    pub label: Text,
    pub shape: Shape,
    pub colour: Colour,
    pub stroke: Stroke,
    pub thin: bool,
    pub marker: Option<Marker>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stroke {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Line(Vec<Point>),
    Points(Vec<Point>),
    Band {
        low: Vec<Point>,
        high: Vec<Point>,
    },
    Tiles(Vec<Tile>),
    /// Separate strokes, such as error bars.
    Segments(Vec<[Point; 2]>),
    HorizontalLine(f64),
    VerticalLine(f64),
    VerticalBand(f64, f64),
    Contour(Surface, f64),
    Region(Surface, f64),
    FilledContours {
        surface: Surface,
        levels: Vec<f64>,
        ramp: Ramp,
    },
    Text(Point, Text),
}

/// A rectangle: a bar, or a cell of a matrix.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tile {
    pub corners: [Point; 2],
    /// Overrides the layer's colour.
    pub fill: Option<RGBColor>,
    /// Written in the middle, if it fits.
    pub caption: Text,
}

impl Tile {
    pub fn new(x: (f64, f64), y: (f64, f64)) -> Self {
        Self {
            corners: [(x.0, y.0), (x.1, y.1)],
            fill: None,
            caption: Text::EMPTY,
        }
    }
}

impl Shape {
    /// Visits each place that the axes should reach. A reference line has one coordinate only.
    pub fn for_each_place(&self, mut visit: impl FnMut(Option<f64>, Option<f64>)) {
        let mut visit_all =
            |points: &[Point]| points.iter().for_each(|&(x, y)| visit(Some(x), Some(y)));
        match self {
            Self::Line(points) | Self::Points(points) => visit_all(points),
            Self::Band { low, high } => {
                visit_all(low);
                visit_all(high);
            }
            Self::Tiles(tiles) => tiles.iter().for_each(|tile| visit_all(&tile.corners)),
            Self::Segments(segments) => visit_all(segments.as_flattened()),
            Self::Text(point, _) => visit_all(&[*point]),
            Self::Contour(surface, _)
            | Self::Region(surface, _)
            | Self::FilledContours { surface, .. } => {
                visit_all(&surface.corners());
            }
            Self::HorizontalLine(y) => visit(None, Some(*y)),
            Self::VerticalLine(x) => visit(Some(*x), None),
            Self::VerticalBand(from, to) => {
                visit(Some(*from), None);
                visit(Some(*to), None);
            }
        }
    }

    /// Layers are painted from the lowest depth up, so that an area never hides a line, nor a line a point.
    pub fn depth(&self) -> u8 {
        match self {
            Self::Region(..) | Self::FilledContours { .. } => 0,
            Self::Band { .. } | Self::VerticalBand(..) | Self::Tiles(_) => 1,
            Self::HorizontalLine(_) | Self::VerticalLine(_) => 2,
            Self::Line(_) | Self::Segments(_) => 3,
            Self::Points(_) => 4,
            Self::Contour(..) | Self::Text(..) => 5,
        }
    }

    /// The number of separate points; 0 for any other shape.
    pub fn n_points(&self) -> usize {
        if let Self::Points(points) = self {
            points.len()
        } else {
            0
        }
    }

    /// The surface that the layer is traced from, if any.
    pub fn surface(&self) -> Option<&Surface> {
        match self {
            Self::Contour(surface, _)
            | Self::Region(surface, _)
            | Self::FilledContours { surface, .. } => Some(surface),
            Self::Line(_)
            | Self::Points(_)
            | Self::Band { .. }
            | Self::Tiles(_)
            | Self::Segments(_)
            | Self::HorizontalLine(_)
            | Self::VerticalLine(_)
            | Self::VerticalBand(..)
            | Self::Text(..) => None,
        }
    }
}

/// What the user asked of one axis.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Axis {
    pub label: Text,
    pub range: Option<(f64, f64)>,
    pub log: bool,
    /// Names for the positions 0, 1, 2 and so on.
    pub categories: Vec<Text>,
}

impl Axis {
    /// Whether the value has a place on this axis.
    pub fn admits(&self, value: f64) -> bool {
        value.is_finite() && (!self.log || value > 0.0)
    }
}
