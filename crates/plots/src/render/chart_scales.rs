//! Finding a chart's two scales from its data.

use aula_base::wording::quoted;
use aula_base::{Error, Result};

use super::scale::{Extent, Scale};
use crate::Chart;
use crate::layer::Shape;
use crate::point::Point;

pub struct Scales {
    pub x: Scale,
    pub y: Scale,
    /// The number of points that have no place on the axes.
    pub left_out: usize,
}

impl Scales {
    pub fn of(chart: &Chart) -> Result<Self> {
        let mut extents = Extents {
            x: Extent::EMPTY,
            y: Extent::EMPTY,
            left_out: 0,
        };
        for layer in &chart.layers {
            extents.include_places(chart, &layer.shape);
            extents.set_unpadded_ends(&layer.shape);
        }
        let Extents {
            mut x,
            mut y,
            left_out,
        } = extents;
        if x.is_empty() && y.is_empty() {
            return Err(nothing_to_draw(chart));
        }
        // A diagonal from 0 to 1 has whole numbers only, but its axes still need fractional ticks.
        x.all_whole &= x.high - x.low > 1.0;
        y.all_whole &= y.high - y.low > 1.0;
        Ok(Self {
            x: Scale::new(&chart.x, x, false)?,
            y: Scale::new(&chart.y, y, true)?,
            left_out,
        })
    }

    /// How far along each axis a point lies, from 0 to 1.
    pub fn shares(&self, (x, y): Point) -> Point {
        (self.x.share(x), self.y.share(y))
    }
}

/// What the layers seen so far ask of the two axes.
struct Extents {
    x: Extent,
    y: Extent,
    left_out: usize,
}

impl Extents {
    fn include_places(&mut self, chart: &Chart, shape: &Shape) {
        let is_series = matches!(shape, Shape::Line(_) | Shape::Points(_) | Shape::Tiles(_));
        let is_tiles = matches!(shape, Shape::Tiles(_));
        shape.for_each_place(|x, y| {
            let x_fits = x.is_none_or(|x| chart.x.admits(x));
            let y_fits = y.is_none_or(|y| chart.y.admits(y));
            // A log axis has no place for the foot of a bar, so the bar rises from the axis's end.
            let is_foot_of_bar = is_tiles && y == Some(0.0);
            if x_fits && y_fits {
                self.x.include(x);
                self.y.include(y);
            } else if x_fits && is_foot_of_bar {
                self.x.include(x);
            } else if is_series && !is_foot_of_bar {
                self.left_out += 1;
            }
        });
    }

    /// A surface fills the plot to its edges, and bars stand on the axis.
    fn set_unpadded_ends(&mut self, shape: &Shape) {
        if let Some(surface) = shape.surface() {
            let [from, to] = surface.corners();
            self.x.unpadded_ends = [Some(from.0), Some(to.0)];
            self.y.unpadded_ends = [Some(from.1), Some(to.1)];
            self.x.all_whole = false;
            self.y.all_whole = false;
        } else if matches!(shape, Shape::Tiles(_)) {
            self.x.unpadded_ends[0] = Some(0.0);
            self.y.unpadded_ends[0] = Some(0.0);
        }
    }
}

fn nothing_to_draw(chart: &Chart) -> Error {
    let title = quoted(&chart.locale.write(&chart.title));
    let remedy = "give it at least one finite point, above 0 on a log axis";
    Error::InvalidData(format!("the chart {title} has nothing to draw; {remedy}"))
}
