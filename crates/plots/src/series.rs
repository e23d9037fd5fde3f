//! The layers that a [`Chart`] can hold, and their styles.

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use aula_base::check;

use crate::layer::{Layer, Shape, Stroke, Tile};
use crate::point::{Point, between};
use crate::text::Text;
use crate::theme::Ramp;
use crate::{Chart, Colour, Marker, Surface};

/// A run of numbers: an array, a vector, a slice, an ndarray column or an iterator, owned or borrowed.
pub trait Numbers: IntoIterator<Item: Borrow<f64>> {}

impl<T: IntoIterator<Item: Borrow<f64>>> Numbers for T {}

pub(crate) fn collect(numbers: impl Numbers) -> Vec<f64> {
    numbers.into_iter().map(|number| *number.borrow()).collect()
}

impl Chart {
    /// Joins points with a line, in the order given. A missing value leaves a gap.
    pub fn line(self, label: impl Into<String>, x: impl Numbers, y: impl Numbers) -> Self {
        let (chart, points) = self.pair(&collect(x), &collect(y));
        chart.series(Text::given(label), Shape::Line(points))
    }

    /// Draws a function over a range.
    pub fn curve(
        self,
        label: impl Into<String>,
        x: RangeInclusive<f64>,
        function: impl FnMut(f64) -> f64,
    ) -> Self {
        const STEPS: u32 = 1200;
        let (from, to) = x.into_inner();
        let place = |share| {
            if self.x.log {
                between(from.ln(), to.ln(), share).exp()
            } else {
                between(from, to, share)
            }
        };
        let x: Vec<f64> = (0..=STEPS)
            .map(|step| place(f64::from(step) / f64::from(STEPS)))
            .collect();
        self.line(label, &x, x.iter().copied().map(function))
    }

    /// Marks each point.
    pub fn points(self, label: impl Into<String>, x: impl Numbers, y: impl Numbers) -> Self {
        let (chart, points) = self.pair(&collect(x), &collect(y));
        let is_points = |layer: &&Layer| matches!(layer.shape, Shape::Points(_));
        let marker = Marker::nth(chart.layers.iter().filter(is_points).count());
        chart
            .series(Text::given(label), Shape::Points(points))
            .marker(marker)
    }

    /// Shades between two lines, in the colour of the layer before.
    pub fn band(
        self,
        label: impl Into<String>,
        x: impl Numbers,
        low: impl Numbers,
        high: impl Numbers,
    ) -> Self {
        let x = collect(x);
        let (chart, low) = self.pair(&x, &collect(low));
        let (chart, high) = chart.pair(&x, &collect(high));
        let colour = chart
            .layers
            .last()
            .map_or(Colour::Blue, |layer| layer.colour);
        chart.layer(Text::given(label), Shape::Band { low, high }, colour)
    }

    /// Raises a bar from 0 at each `x`.
    pub fn bars(self, label: impl Into<String>, x: impl Numbers, heights: impl Numbers) -> Self {
        let x = collect(x);
        let half = 0.35 * smallest_gap(&x);
        let (chart, tops) = self.pair(&x, &collect(heights));
        let bars = tops
            .into_iter()
            .map(|(x, height)| Tile::new((x - half, x + half), (0.0, height)));
        chart.series(Text::given(label), Shape::Tiles(bars.collect()))
    }

    /// Draws a dashed reference line across the chart.
    pub fn horizontal_line(self, label: impl Into<String>, y: f64) -> Self {
        self.layer(Text::given(label), Shape::HorizontalLine(y), Colour::Grey)
            .dashed()
            .thin()
    }

    /// Draws a dashed reference line from the bottom of the chart to the top.
    pub fn vertical_line(self, label: impl Into<String>, x: f64) -> Self {
        self.layer(Text::given(label), Shape::VerticalLine(x), Colour::Grey)
            .dashed()
            .thin()
    }

    /// Shades the whole height between two values of x.
    pub fn vertical_band(self, label: impl Into<String>, from: f64, to: f64) -> Self {
        self.layer(
            Text::given(label),
            Shape::VerticalBand(from, to),
            Colour::Grey,
        )
    }

    /// Draws the line along which a surface equals `level`.
    pub fn contour(self, label: impl Into<String>, surface: &Surface, level: f64) -> Self {
        self.layer(
            Text::given(label),
            Shape::Contour(surface.clone(), level),
            Colour::Black,
        )
    }

    /// Tints the part of a surface that is at or above `level`.
    pub fn region(self, label: impl Into<String>, surface: &Surface, level: f64) -> Self {
        self.series(Text::given(label), Shape::Region(surface.clone(), level))
    }

    /// Shades a surface darker at each of up to 30 levels, with a colour bar beside the chart that `label` names.
    pub fn filled_contours(
        self,
        label: impl Into<String>,
        surface: &Surface,
        levels: impl Numbers,
    ) -> Self {
        self.shaded(Text::given(label), surface, collect(levels), Ramp::Rising)
    }

    /// Writes a short text just above a point.
    pub fn text(self, x: f64, y: f64, text: impl Into<String>) -> Self {
        self.annotated((x, y), Text::given(text))
    }

    pub(crate) fn annotated(self, point: Point, text: Text) -> Self {
        self.layer(Text::EMPTY, Shape::Text(point, text), Colour::Black)
    }

    /// Colours the last layer.
    pub fn colour(self, colour: Colour) -> Self {
        self.restyle(|layer| layer.colour = colour)
    }

    /// Sets the last layer's marker. A line then shows its vertices.
    pub fn marker(self, marker: Marker) -> Self {
        self.restyle(|layer| layer.marker = Some(marker))
    }

    /// Dashes the last layer's line.
    pub fn dashed(self) -> Self {
        self.restyle(|layer| layer.stroke = Stroke::Dashed)
    }

    /// Dots the last layer's line.
    pub fn dotted(self) -> Self {
        self.restyle(|layer| layer.stroke = Stroke::Dotted)
    }

    /// Makes the last layer's line unbroken.
    pub fn solid(self) -> Self {
        self.restyle(|layer| layer.stroke = Stroke::Solid)
    }

    /// Thins the last layer's line.
    pub fn thin(self) -> Self {
        self.restyle(|layer| layer.thin = true)
    }

    /// Gives the last layer an entry in the legend that follows the chart's language.
    pub(crate) fn labelled(self, label: impl Into<Text>) -> Self {
        self.restyle(|layer| layer.label = label.into())
    }

    fn restyle(mut self, change: impl FnOnce(&mut Layer)) -> Self {
        if let Some(layer) = self.layers.last_mut() {
            change(layer);
        }
        self
    }

    /// Joins two runs of values into points, and keeps an error if their lengths differ.
    pub(crate) fn pair(self, x: &[f64], y: &[f64]) -> (Self, Vec<Point>) {
        let lengths = check::length("the values of a chart's series", x.len(), y.len());
        let points = x.iter().copied().zip(y.iter().copied()).collect();
        (self.with_check(lengths), points)
    }

    pub(crate) fn shaded(
        self,
        label: Text,
        surface: &Surface,
        mut levels: Vec<f64>,
        ramp: Ramp,
    ) -> Self {
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        self.with_check(check::finite("the list of contour levels", &levels))
            .with_check(check::limit(
                "contour levels",
                levels.len(),
                30,
                "give fewer levels",
            ))
            .layer(
                label,
                Shape::FilledContours {
                    surface: surface.clone(),
                    levels,
                    ramp,
                },
                Colour::Grey,
            )
    }

    /// Adds a layer in the first colour that is not in use.
    pub(crate) fn series(self, label: Text, shape: Shape) -> Self {
        let unused = (0..8)
            .map(Colour::nth)
            .find(|&colour| self.layers.iter().all(|layer| layer.colour != colour));
        let colour = unused.unwrap_or(Colour::nth(self.layers.len()));
        self.layer(label, shape, colour)
    }

    pub(crate) fn layer(mut self, label: Text, shape: Shape, colour: Colour) -> Self {
        self.layers.push(Layer {
            label,
            shape,
            colour,
            stroke: Stroke::Solid,
            thin: false,
            marker: None,
        });
        self
    }
}

fn smallest_gap(positions: &[f64]) -> f64 {
    let mut sorted = positions.to_vec();
    sorted.sort_by(f64::total_cmp);
    let gaps = sorted.windows(2).map(|pair| pair[1] - pair[0]);
    gaps.filter(|gap| gap.is_finite() && *gap > 0.0)
        .reduce(f64::min)
        .unwrap_or(1.0)
}
