//! Painting a chart's layers inside its frame.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::{UNITS_PER_PIXEL, units};
use super::font::Font;
use super::frame::{Frame, Scales};
use super::geometry::{self, is_inside};
use super::pen::{self, Area, Drawn, MARKER_RADIUS, text_style};
use crate::layer::{Layer, Point, Shape, Stroke, Tile};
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
        let layers = &self.chart.layers;
        let count = |layer: &Layer| {
            if let Shape::Points(points) = &layer.shape {
                points.len()
            } else {
                0
            }
        };
        let crowd = layers.iter().map(count).sum();
        let mut layers: Vec<&Layer> = layers.iter().collect();
        // A crowd of points would bury a dashed reference line, so that goes on top.
        layers.sort_by_key(|layer| {
            (
                crowd > 400 && layer.stroke != Stroke::Solid,
                layer.shape.depth(),
            )
        });
        layers
            .into_iter()
            .try_for_each(|layer| self.layer(layer, crowd))
    }

    /// `crowd` counts the points of the whole chart.
    fn layer(&self, layer: &Layer, crowd: usize) -> Drawn {
        let Scales { x, y, .. } = self.scales;
        let pale = layer.colour.rgb().mix(BAND_OPACITY);
        match &layer.shape {
            Shape::Line(points) => {
                self.line(layer, self.shares(points))?;
                self.markers(
                    layer,
                    layer
                        .marker
                        .or((points.len() == 1).then_some(Marker::Circle)),
                    points,
                    points.len(),
                )
            }
            Shape::Points(points) => self.markers(layer, layer.marker, points, crowd),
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
        crowd: usize,
    ) -> Drawn {
        let Some(marker) = marker else { return Ok(()) };
        let (size, opacity) = match crowd {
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
        geometry::thin_points(visible)
            .into_iter()
            .try_for_each(|point| {
                pen::mark(
                    self.area,
                    marker,
                    self.frame.place(point),
                    size * MARKER_RADIUS,
                    colour,
                )
            })
    }

    /// Fills rings as one shape, so that a ring inside another is a hole.
    fn fill(&self, rings: impl IntoIterator<Item = Vec<Point>>, colour: RGBAColor) -> Drawn {
        let mut vertices = Vec::new();
        for mut ring in rings {
            ring.retain(|(x, y)| !x.is_nan() && !y.is_nan());
            let places = self.places(&geometry::clip_polygon(ring));
            if let [first, rest @ ..] = &places[..] {
                // The canvas ends a ring where its first vertex comes again.
                vertices.extend(
                    [first]
                        .into_iter()
                        .chain(rest.iter().filter(|&place| place != first))
                        .chain([first])
                        .copied(),
                );
            }
        }
        self.area.draw(&Polygon::new(vertices, colour))
    }

    fn rectangle(&self, [from, to]: [Point; 2], colour: RGBAColor) -> Drawn {
        self.fill([vec![from, (to.0, from.1), to, (from.0, to.1)]], colour)
    }

    fn band(&self, low: &[Point], high: &[Point], colour: RGBAColor) -> Drawn {
        let edge = |points: &[Point]| {
            let share = |&(x, y): &Point| {
                // On a log axis, an edge at or below 0 lies along the foot.
                let height = self.scales.y.share(y);
                (
                    self.scales.x.share(x),
                    if height.is_nan() {
                        self.scales.y.share_within(y)
                    } else {
                        height
                    },
                )
            };
            geometry::thin_line(points.iter().map(share).collect())
        };
        self.fill(
            [edge(low)
                .into_iter()
                .chain(edge(high).into_iter().rev())
                .collect()],
            colour,
        )
    }

    fn tiles(&self, tiles: &[Tile], colour: RGBColor) -> Drawn {
        let mut drawn = Vec::new();
        for tile in tiles {
            let corners = tile
                .corners
                .map(|(x, y)| (self.scales.x.share_within(x), self.scales.y.share_within(y)));
            if corners.into_iter().all(is_inside) {
                drawn.push((corners.map(|corner| self.frame.place(corner)), tile));
            }
        }
        if drawn.len() > geometry::MOST_POINTS && tiles.iter().all(|tile| tile.fill.is_none()) {
            drawn = merge_slivers(drawn);
        }
        for (corners, tile) in &drawn {
            self.area.draw(&Rectangle::new(
                *corners,
                tile.fill.unwrap_or(colour).filled(),
            ))?;
        }
        self.captions(&drawn, colour)
    }

    /// Writes the tiles' captions at one size. Where they do not fit whole, their first lines may.
    fn captions(&self, tiles: &[([BackendCoord; 2], &Tile)], colour: RGBColor) -> Drawn {
        let least_size = if self.chart.narrow { 12.0 } else { 8.0 };
        let mut captions = Vec::new();
        for (corners, tile) in tiles.iter().filter(|(_, tile)| !tile.caption.is_empty()) {
            captions.push(Caption {
                text: self.chart.locale.write(&tile.caption),
                corners: *corners,
                ink: theme::ink_on(tile.fill.unwrap_or(colour)),
            });
        }
        if common_size(&captions) < least_size {
            captions.iter_mut().for_each(Caption::keep_first_line);
        }
        let size = common_size(&captions);
        if size < least_size {
            return Ok(());
        }
        for caption in captions {
            let [from, to] = caption.corners;
            let centre = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
            let style = text_style(Font::regular(size), caption.ink, HPos::Center, VPos::Center);
            self.area.draw_text(&caption.text, &style, centre)?;
        }
        Ok(())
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
        let (font, frame) = (Font::regular(theme::TICK_SIZE), self.frame);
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

/// The text in the middle of a tile.
struct Caption {
    text: String,
    corners: [BackendCoord; 2],
    ink: RGBColor,
}

impl Caption {
    /// The largest size of text at which it fits its tile.
    fn size_to_fit(&self) -> f64 {
        let [from, to] = self.corners;
        let width = f64::from((to.0 - from.0).abs()) / UNITS_PER_PIXEL;
        let height = f64::from((to.1 - from.1).abs()) / UNITS_PER_PIXEL;
        let unit = Font::regular(1.0);
        (0.86 * width / unit.width(&self.text)).min(0.7 * height / unit.height(&self.text))
    }

    fn keep_first_line(&mut self) {
        if let Some(end) = self.text.find('\n') {
            self.text.truncate(end);
        }
    }
}

/// The largest size of text, up to 21 pixels, at which every caption fits.
fn common_size(captions: &[Caption]) -> f64 {
    captions
        .iter()
        .map(Caption::size_to_fit)
        .fold(21.0, f64::min)
}

/// Joins the rectangles that start and end in the same pixels across, and overlap or touch from top to bottom.
fn merge_slivers(tiles: Vec<([BackendCoord; 2], &Tile)>) -> Vec<([BackendCoord; 2], &Tile)> {
    let pixel = units(1.0);
    let snap = |([from, to], tile): ([BackendCoord; 2], _)| {
        let (left, right) = (
            from.0.min(to.0) / pixel * pixel,
            (from.0.max(to.0) / pixel + 1) * pixel,
        );
        ([(left, from.1.min(to.1)), (right, from.1.max(to.1))], tile)
    };
    let mut tiles: Vec<_> = tiles.into_iter().map(snap).collect();
    tiles.sort_unstable_by_key(|([from, to], _)| (from.0, to.0, from.1));
    tiles.dedup_by(|([from, to], _), ([kept_from, kept_to], _)| {
        let joins = (from.0, to.0) == (kept_from.0, kept_to.0) && from.1 <= kept_to.1;
        if joins {
            kept_to.1 = kept_to.1.max(to.1);
        }
        joins
    });
    tiles
}
