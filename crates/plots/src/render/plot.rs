//! Painting a chart's layers inside its frame.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::units;
use super::chart_scales::Scales;
use super::font::Font;
use super::frame::Frame;
use super::geometry::{self, is_inside};
use super::pen::{self, Area, Drawn, MARKER_RADIUS, text_style};
use crate::layer::{Layer, Shape, Stroke};
use crate::point::Point;
use crate::theme::{self, BAND_OPACITY, INK, REGION_TINT, Ramp};
use crate::{Chart, Marker, Surface};

/// The inside of one chart's frame.
pub struct Plot<'a, 'canvas> {
    pub area: &'a Area<'canvas>,
    pub chart: &'a Chart,
    pub frame: &'a Frame,
    pub scales: &'a Scales,
}

impl Plot<'_, '_> {
    pub fn draw(&self) -> Drawn {
        let mut layers: Vec<&Layer> = self.chart.layers.iter().collect();
        let n_points = layers.iter().map(|layer| layer.shape.n_points()).sum();
        // Many points would hide a dashed reference line, so that goes on top.
        let goes_on_top = |layer: &Layer| n_points > 400 && layer.stroke != Stroke::Solid;
        layers.sort_by_key(|layer| (goes_on_top(layer), layer.shape.depth()));
        for layer in layers {
            self.layer(layer, n_points)?;
        }
        Ok(())
    }

    /// `n_points` counts the points of the whole chart: the more there are, the smaller and paler each is drawn.
    fn layer(&self, layer: &Layer, n_points: usize) -> Drawn {
        let Scales { x, y, .. } = self.scales;
        let pale = layer.colour.rgb().mix(BAND_OPACITY);
        match &layer.shape {
            Shape::Line(points) => {
                self.line(layer, self.shares(points))?;
                // A line of one point would not show without a marker.
                let fallback = (points.len() == 1).then_some(Marker::Circle);
                self.markers(layer, layer.marker.or(fallback), points, points.len())
            }
            Shape::Points(points) => self.markers(layer, layer.marker, points, n_points),
            Shape::Segments(segments) => segments
                .iter()
                .try_for_each(|ends| self.line(layer, self.shares(ends))),
            Shape::HorizontalLine(at) => {
                self.line(layer, vec![(0.0, y.share(*at)), (1.0, y.share(*at))])
            }
            Shape::VerticalLine(at) => {
                self.line(layer, vec![(x.share(*at), 0.0), (x.share(*at), 1.0)])
            }
            Shape::VerticalBand(from, to) => {
                self.rectangle([(x.share(*from), 0.0), (x.share(*to), 1.0)], pale)
            }
            Shape::Band { low, high } => self.band(low, high, pale),
            Shape::Tiles(tiles) => self.tiles(tiles, layer.colour.rgb()),
            Shape::Contour(surface, level) => {
                self.line(layer, self.shares(&surface.level_lines(*level)))
            }
            Shape::Region(surface, level) => {
                self.region(surface, *level, layer.colour.tint(REGION_TINT))
            }
            Shape::FilledContours {
                surface,
                levels,
                ramp,
            } => self.filled_contours(surface, levels, *ramp),
            Shape::Text(point, text) => {
                self.text(self.scales.shares(*point), &self.chart.locale.write(text))
            }
        }
    }

    fn shares(&self, points: &[Point]) -> Vec<Point> {
        points
            .iter()
            .map(|&point| self.scales.shares(point))
            .collect()
    }

    fn places(&self, run: &[Point]) -> Vec<BackendCoord> {
        let mut places: Vec<BackendCoord> = geometry::simplify(run)
            .into_iter()
            .map(|point| self.frame.place(point))
            .collect();
        places.dedup();
        places
    }

    fn line(&self, layer: &Layer, line: Vec<Point>) -> Drawn {
        let runs = geometry::visible_runs(&geometry::thin_line(line));
        runs.iter()
            .try_for_each(|run| pen::stroke(self.area, layer, self.places(run)))
    }

    fn markers(
        &self,
        layer: &Layer,
        marker: Option<Marker>,
        points: &[Point],
        n_points: usize,
    ) -> Drawn {
        let Some(marker) = marker else { return Ok(()) };
        let (size, opacity) = match n_points {
            _ if matches!(marker, Marker::Dot | Marker::Star) => (1.0, 1.0),
            0..=40 => (1.0, 1.0),
            41..=400 => (0.8, 0.8),
            401..=2000 => (0.6, 0.7),
            _ => (0.45, 0.5),
        };
        let colour = layer
            .colour
            .rgb()
            .mix(if marker == Marker::Ring { 1.0 } else { opacity });
        let visible = self
            .shares(points)
            .into_iter()
            .filter(|&point| is_inside(point))
            .collect();
        for point in geometry::thin_points(visible) {
            let centre = self.frame.place(point);
            pen::mark(self.area, marker, centre, size * MARKER_RADIUS, colour)?;
        }
        Ok(())
    }

    /// Fills rings as one shape, so that a ring inside another is a hole.
    fn fill(&self, rings: impl IntoIterator<Item = Vec<Point>>, colour: RGBAColor) -> Drawn {
        let mut vertices = Vec::new();
        for mut ring in rings {
            ring.retain(|(x, y)| !x.is_nan() && !y.is_nan());
            let places = self.places(&geometry::clip_polygon(ring));
            if let [first, rest @ ..] = &places[..] {
                // The canvas ends a ring where its first vertex comes again.
                vertices.push(*first);
                vertices.extend(rest.iter().filter(|&place| place != first));
                vertices.push(*first);
            }
        }
        self.area.draw(&Polygon::new(vertices, colour))
    }

    fn rectangle(&self, [from, to]: [Point; 2], colour: RGBAColor) -> Drawn {
        self.fill([vec![from, (to.0, from.1), to, (from.0, to.1)]], colour)
    }

    fn band(&self, low: &[Point], high: &[Point], colour: RGBAColor) -> Drawn {
        let mut outline = self.band_edge(low);
        outline.extend(self.band_edge(high).into_iter().rev());
        self.fill([outline], colour)
    }

    fn band_edge(&self, points: &[Point]) -> Vec<Point> {
        let mut edge = self.shares(points);
        for ((_, share), &(_, y)) in edge.iter_mut().zip(points) {
            // On a log axis, an edge at or below 0 lies along the bottom of the plot.
            if share.is_nan() {
                *share = self.scales.y.share_within(y);
            }
        }
        geometry::thin_line(edge)
    }

    fn region(&self, surface: &Surface, level: f64, colour: RGBColor) -> Drawn {
        self.fill(
            surface.outlines(level).iter().map(|ring| self.shares(ring)),
            colour.into(),
        )
    }

    fn filled_contours(&self, surface: &Surface, levels: &[f64], ramp: Ramp) -> Drawn {
        self.rectangle(
            surface.corners().map(|corner| self.scales.shares(corner)),
            ramp.shade(0.0).into(),
        )?;
        for (number, &level) in levels.iter().enumerate() {
            self.region(
                surface,
                level,
                ramp.shade((number + 1) as f64 / levels.len() as f64),
            )?;
        }
        Ok(())
    }

    /// Above the point, or else below it, and never past the sides of the plot.
    fn text(&self, point: Point, text: &str) -> Drawn {
        const CLEARANCE: f64 = 9.0;
        if !is_inside(point) {
            return Ok(());
        }
        let font = Font::regular(theme::TICK_SIZE);
        let frame = self.frame;
        let text = font.shorten(text, frame.right - frame.left);
        let (x, y) = frame.place(point);
        let half = font.width(&text) / 2.0 + 3.0;
        let x = x
            .min(units(frame.right - half))
            .max(units(frame.left + half));
        let fits_above = y >= units(frame.top + font.size);
        let (down, y) = if fits_above {
            (VPos::Bottom, y - units(CLEARANCE))
        } else {
            (VPos::Top, y + units(CLEARANCE))
        };
        self.area
            .draw_text(&text, &text_style(font, INK, HPos::Center, down), (x, y))
    }
}
