//! The one look that every chart shares. Lengths are in CSS pixels.

use plotters::style::RGBColor;

/// A colour of the theme. They are Okabe and Ito's, which stay distinct under the common kinds of colour blindness.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// The first colour.
    Blue,
    /// The second.
    Orange,
    /// The third.
    Green,
    /// The fourth.
    Pink,
    /// The fifth.
    Amber,
    /// The sixth.
    Sky,
    /// The seventh, and the colour of boundaries.
    Black,
    /// The eighth, and the colour of reference lines.
    Grey,
}

impl Colour {
    /// The colour of the series or class at this position. After eight, they repeat.
    pub fn nth(position: usize) -> Self {
        use Colour::*;
        [Blue, Orange, Green, Pink, Amber, Sky, Black, Grey][position % 8]
    }

    pub(crate) fn rgb(self) -> RGBColor {
        match self {
            Self::Blue => RGBColor(0, 114, 178),
            Self::Orange => RGBColor(213, 94, 0),
            Self::Green => RGBColor(0, 158, 115),
            Self::Pink => RGBColor(204, 121, 167),
            Self::Amber => RGBColor(230, 159, 0),
            Self::Sky => RGBColor(86, 180, 233),
            Self::Black => INK,
            Self::Grey => RGBColor(120, 127, 135),
        }
    }

    /// The colour thinned with white: `strength` runs from 0, white, to 1.
    pub(crate) fn tint(self, strength: f64) -> RGBColor {
        blend(PAPER, self.rgb(), strength)
    }
}

/// The shape that marks a point, so that series differ without their colour too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marker {
    /// A filled circle.
    Circle,
    /// A filled triangle.
    Triangle,
    /// A filled square.
    Square,
    /// A filled diamond.
    Diamond,
    /// A small dot, for a line with many vertices.
    Dot,
    /// A large open circle, to single out a point that is already drawn.
    Ring,
    /// A diagonal cross.
    Cross,
    /// A large filled star, for the one point that matters.
    Star,
}

impl Marker {
    /// The marker of the series or class at this position. Five shapes against eight colours make forty pairs.
    pub fn nth(position: usize) -> Self {
        [
            Self::Circle,
            Self::Triangle,
            Self::Square,
            Self::Diamond,
            Self::Cross,
        ][position % 5]
    }
}

pub(crate) const PAPER: RGBColor = RGBColor(255, 255, 255);
pub(crate) const INK: RGBColor = RGBColor(28, 33, 40);
pub(crate) const SOFT_INK: RGBColor = RGBColor(80, 88, 98);
pub(crate) const GRID: RGBColor = RGBColor(231, 234, 238);

pub(crate) const TITLE_SIZE: f64 = 19.0;
pub(crate) const LABEL_SIZE: f64 = 16.0;
pub(crate) const TICK_SIZE: f64 = 15.0;
pub(crate) const NOTE_SIZE: f64 = 14.0;
/// The distance between baselines, as a multiple of the text's size.
pub(crate) const LINE_SPACING: f64 = 1.25;

pub(crate) const MARGIN: f64 = 14.0;
pub(crate) const LINE_WIDTH: f64 = 2.4;
pub(crate) const THIN_LINE_WIDTH: f64 = 1.4;
pub(crate) const BAND_OPACITY: f64 = 0.18;
pub(crate) const REGION_TINT: f64 = 0.17;

/// The least width and height of a chart.
pub(crate) const SMALLEST: (u32, u32) = (280, 200);
pub(crate) const WIDE: (u32, u32) = (680, 440);
/// For charts whose two axes have the same range.
pub(crate) const SQUARE: (u32, u32) = (520, 520);

/// It fits a phone of 375 pixels with a margin on each side.
pub(crate) const NARROW_WIDTH: u32 = 340;

const DARK_PAPER: RGBColor = RGBColor(20, 24, 29);

/// The colour that stands for this one on a dark page: the same hue, as far from black as this one is from white.
pub(crate) fn in_the_dark(colour: RGBColor) -> RGBColor {
    // Mirrored, the green would glare and the pink would vanish.
    if colour == Colour::Green.rgb() {
        return RGBColor(40, 196, 150);
    }
    if colour == Colour::Pink.rgb() {
        return colour;
    }
    let RGBColor(red, green, blue) = colour;
    let brightest = f64::from(red.max(green).max(blue));
    let dimmest = f64::from(red.min(green).min(blue));
    let mirrored = |channel: u8, paper: u8| {
        let share = (f64::from(channel) + 255.0 - brightest - dimmest) / 255.0;
        paper + (f64::from(255 - paper) * share).round() as u8
    };
    RGBColor(
        mirrored(red, DARK_PAPER.0),
        mirrored(green, DARK_PAPER.1),
        mirrored(blue, DARK_PAPER.2),
    )
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let channel = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8
    };
    RGBColor(
        channel(from.0, to.0),
        channel(from.1, to.1),
        channel(from.2, to.2),
    )
}

/// Black or white, whichever reads better on this background.
pub(crate) fn ink_on(background: RGBColor) -> RGBColor {
    let RGBColor(red, green, blue) = background;
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if brightness < 135.0 { PAPER } else { INK }
}

/// The shades of filled contours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ramp {
    /// From white to blue, for a quantity with no natural middle.
    Rising,
    /// From one class's colour through white to another's.
    Between(Colour, Colour),
}

impl Ramp {
    /// The shade at `share` of the way, from 0 to 1. All are pale enough to draw on.
    pub(crate) fn shade(self, share: f64) -> RGBColor {
        match self {
            Self::Rising => Colour::Blue.tint(0.02 + 0.7 * share),
            Self::Between(low, high) => {
                let colour = if share < 0.5 { low } else { high };
                colour.tint(0.02 + 0.8 * (share - 0.5).abs())
            }
        }
    }
}
