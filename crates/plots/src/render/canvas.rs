//! A plotters backend that records what is drawn, to be written as SVG or PNG.
//!
//! plotters rounds every coordinate to an integer, which makes lines wobble. So it draws here in tenths of a pixel.

use std::convert::Infallible;
use std::path::Path;

use aula_base::{Error, Result, write_atomically};
use plotters::style::RGBColor;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use super::font::{CAP_HEIGHT, Font};
use crate::theme::LINE_SPACING;

pub const UNITS_PER_PIXEL: f64 = 10.0;

/// A length in pixels, in the canvas's units.
pub fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

/// A finished or growing picture.
#[derive(Debug)]
pub struct Canvas {
    /// In pixels.
    pub size: (u32, u32),
    /// For readers who cannot see the picture.
    pub title: String,
    /// Runs of marks that share their paint, in painting order.
    pub groups: Vec<(Paint, Vec<Mark>)>,
    /// The left, top, right and bottom of each chart's plot, in pixels within its panel.
    pub plot_areas: Vec<[f64; 4]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub colour: RGBColor,
    pub opacity: f64,
    /// `None` fills the shape.
    pub stroke_width: Option<u32>,
}

#[derive(Debug)]
pub enum Mark {
    /// One or more runs of straight lines. Where filled runs overlap, they make a hole.
    Path(Vec<Vec<BackendCoord>>),
    Circle(BackendCoord, u32),
    Text(TextLine),
}

#[derive(Debug)]
pub struct TextLine {
    pub text: String,
    /// Its size is in the canvas's units.
    pub font: Font,
    /// Where the baseline starts.
    pub origin: (f64, f64),
    /// Whether it reads from the bottom up.
    pub rotated: bool,
}

impl Canvas {
    pub fn save(&self, path: &Path) -> Result<()> {
        match path
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "svg" => write_atomically(path, self.svg()),
            Some(extension) if extension == "png" => write_atomically(path, self.png()?),
            _ => Err(Error::setting(
                "path",
                path.display(),
                "a name that ends in .svg or .png",
            )),
        }
    }

    fn record(&mut self, mark: Mark, colour: BackendColor, stroke_width: Option<u32>) -> Drawn {
        if colour.alpha == 0.0 {
            return Ok(());
        }
        let (red, green, blue) = colour.rgb;
        let paint = Paint {
            colour: RGBColor(red, green, blue),
            opacity: colour.alpha,
            stroke_width,
        };
        match self.groups.last_mut() {
            Some((last, marks)) if *last == paint => match (marks.last_mut(), mark) {
                // Dashes and grid lines are many, and take less room as one path.
                (Some(Mark::Path(runs)), Mark::Path(more)) if stroke_width.is_some() => {
                    runs.extend(more)
                }
                (_, mark) => marks.push(mark),
            },
            _ => self.groups.push((paint, vec![mark])),
        }
        Ok(())
    }
}

type Drawn = std::result::Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for &mut Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (
            units(self.size.0.into()) as u32,
            units(self.size.1.into()) as u32,
        )
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.record(Mark::Circle(point, 1), colour, None)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let outline = [from, (to.0, from.1), to, (from.0, to.1), from];
        if fill {
            self.fill_polygon(outline, style)
        } else {
            self.draw_path(outline, style)
        }
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.record(
            Mark::Path(vec![path.into_iter().collect()]),
            style.color(),
            Some(style.stroke_width()),
        )
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.record(
            Mark::Circle(centre, radius),
            style.color(),
            (!fill).then(|| style.stroke_width()),
        )
    }

    /// A return to its first vertex closes a ring, and the next vertex starts another.
    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        vertices: I,
        style: &S,
    ) -> Drawn {
        let mut vertices = vertices.into_iter();
        let mut rings = Vec::new();
        while let Some(first) = vertices.next() {
            let mut ring = vec![first];
            ring.extend(vertices.by_ref().take_while(|&vertex| vertex != first));
            rings.push(ring);
        }
        self.record(Mark::Path(rings), style.color(), None)
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let font = font_of(style);
        let rotated = matches!(style.transform(), FontTransform::Rotate270);
        let cap = CAP_HEIGHT * font.size;
        let step = LINE_SPACING * font.size;
        let height = cap + step * (text.lines().count() as f64 - 1.0);
        let top = match style.anchor().v_pos {
            VPos::Top => 0.0,
            VPos::Center => -height / 2.0,
            VPos::Bottom => -height,
        };
        for (number, line) in text.lines().enumerate() {
            let down = top + cap + step * number as f64;
            let along = match style.anchor().h_pos {
                HPos::Left => 0.0,
                HPos::Center => -font.width(line) / 2.0,
                HPos::Right => -font.width(line),
            };
            let origin = if rotated {
                (f64::from(x) + down, f64::from(y) - along)
            } else {
                (f64::from(x) + along, f64::from(y) + down)
            };
            self.record(
                Mark::Text(TextLine {
                    text: line.into(),
                    font,
                    origin,
                    rotated,
                }),
                style.color(),
                None,
            )?;
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> std::result::Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((
            font_of(style).width(text) as u32,
            font_of(style).height(text) as u32,
        ))
    }
}

fn font_of(style: &impl BackendTextStyle) -> Font {
    Font {
        size: style.size(),
        bold: matches!(style.style(), FontStyle::Bold),
    }
}
