//! Painting bars and the cells of a matrix, with their captions.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::{UNITS_PER_PIXEL, units};
use super::font::Font;
use super::geometry::{MOST_POINTS, is_inside};
use super::pen::{Drawn, text_style};
use super::plot::Plot;
use crate::layer::Tile;
use crate::theme;

/// A tile, with its corners on the canvas.
struct Placed<'a> {
    corners: [BackendCoord; 2],
    tile: &'a Tile,
}

impl Plot<'_, '_> {
    pub fn tiles(&self, tiles: &[Tile], colour: RGBColor) -> Drawn {
        let mut placed: Vec<Placed> = tiles
            .iter()
            .filter_map(|tile| self.place_tile(tile))
            .collect();
        if placed.len() > MOST_POINTS && tiles.iter().all(|tile| tile.fill.is_none()) {
            merge_thin_bars(&mut placed);
        }
        for Placed { corners, tile } in &placed {
            let fill = tile.fill.unwrap_or(colour);
            self.area.draw(&Rectangle::new(*corners, fill.filled()))?;
        }
        self.captions(&placed, colour)
    }

    /// `None` if a corner is not finite.
    fn place_tile<'a>(&self, tile: &'a Tile) -> Option<Placed<'a>> {
        let shares = tile
            .corners
            .map(|(x, y)| (self.scales.x.share_within(x), self.scales.y.share_within(y)));
        if !shares.into_iter().all(is_inside) {
            return None;
        }
        let corners = shares.map(|corner| self.frame.place(corner));
        Some(Placed { corners, tile })
    }

    /// Writes the tiles' captions at one size. Where they do not fit whole, their first lines may.
    fn captions(&self, tiles: &[Placed], colour: RGBColor) -> Drawn {
        let least_size = if self.chart.narrow { 12.0 } else { 8.0 };
        let mut captions = Vec::new();
        for Placed { corners, tile } in tiles
            .iter()
            .filter(|placed| !placed.tile.caption.is_empty())
        {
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

/// Joins the bars that fall in the same columns of pixels and overlap, so that a million bars make a small file.
fn merge_thin_bars(bars: &mut Vec<Placed>) {
    for bar in bars.iter_mut() {
        bar.corners = widened_to_pixels(bar.corners);
    }
    bars.sort_unstable_by_key(
        |Placed {
             corners: [from, to],
             ..
         }| (from.0, to.0, from.1),
    );
    bars.dedup_by(|bar, kept| absorb(&mut kept.corners, bar.corners));
}

/// The top left and bottom right corners, with the sides moved out to whole pixels.
fn widened_to_pixels([from, to]: [BackendCoord; 2]) -> [BackendCoord; 2] {
    let pixel = units(1.0);
    let left = from.0.min(to.0) / pixel * pixel;
    let right = (from.0.max(to.0) / pixel + 1) * pixel;
    [(left, from.1.min(to.1)), (right, from.1.max(to.1))]
}

/// Stretches `kept` over a bar that has the same sides and starts within it. Says whether it did.
fn absorb(kept: &mut [BackendCoord; 2], [from, to]: [BackendCoord; 2]) -> bool {
    let [kept_from, kept_to] = kept;
    let joins = from.0 == kept_from.0 && to.0 == kept_to.0 && from.1 <= kept_to.1;
    if joins {
        kept_to.1 = kept_to.1.max(to.1);
    }
    joins
}
