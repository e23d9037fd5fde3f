//! Writing a canvas as PNG.

use aula_base::{Error, Result};
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::OutlineBuilder;

use super::canvas::{Canvas, Mark, Paint, TextLine, UNITS_PER_PIXEL};
use super::font::UNITS_PER_EM;

/// Dots for each CSS pixel, each way: sharp on a projector or a dense screen.
const DENSITY: u32 = 2;

impl Canvas {
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut pixmap = Pixmap::new(self.size.0 * DENSITY, self.size.1 * DENSITY)
            .expect("the size was checked");
        // The first group is the paper, and filling bytes is far quicker than painting it.
        pixmap.data_mut().fill(u8::MAX);
        for (paint, marks) in self.groups.iter().skip(1) {
            marks
                .iter()
                .for_each(|mark| paint_mark(&mut pixmap, mark, *paint));
        }
        encode(&pixmap).map_err(|cause| {
            Error::InvalidData(format!("the PNG cannot be encoded: {cause}; save an SVG"))
        })
    }
}

fn encode(pixmap: &Pixmap) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // Most rows of a chart repeat the one above, and trying every filter takes a quarter of a lesson's time.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    // The picture is opaque, so its premultiplied colours are the plain ones.
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(bytes)
}

fn paint_mark(pixmap: &mut Pixmap, mark: &Mark, paint: Paint) {
    let Some(path) = path_of(mark) else { return };
    let mut colour = tiny_skia::Paint::default();
    colour.set_color_rgba8(
        paint.colour.0,
        paint.colour.1,
        paint.colour.2,
        (paint.opacity * 255.0).round() as u8,
    );
    let scale = DENSITY as f32 / UNITS_PER_PIXEL as f32;
    let transform = Transform::from_scale(scale, scale);
    if let Some(width) = paint.stroke_width {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(&path, &colour, &stroke, transform, None);
    } else {
        let rule = if matches!(mark, Mark::Text(_)) {
            FillRule::Winding
        } else {
            FillRule::EvenOdd
        };
        pixmap.fill_path(&path, &colour, rule, transform, None);
    }
}

/// `None` if the mark covers nothing.
fn path_of(mark: &Mark) -> Option<Path> {
    match mark {
        Mark::Circle((x, y), radius) => {
            PathBuilder::from_circle(*x as f32, *y as f32, *radius as f32)
        }
        Mark::Text(line) => text_path(line),
        Mark::Path(runs) => {
            let mut builder = PathBuilder::new();
            for (first, rest) in runs.iter().filter_map(|run| run.split_first()) {
                builder.move_to(first.0 as f32, first.1 as f32);
                rest.iter()
                    .for_each(|&(x, y)| builder.line_to(x as f32, y as f32));
            }
            builder.finish()
        }
    }
}

fn text_path(line: &TextLine) -> Option<Path> {
    let mut pen = Pen {
        builder: PathBuilder::new(),
        offset: 0.0,
    };
    for (glyph, offset) in line.font.glyphs(&line.text).0 {
        pen.offset = offset as f32;
        line.font.outline(glyph, &mut pen);
    }
    let scale = (line.font.size / UNITS_PER_EM) as f32;
    let transform = Transform::from_scale(scale, -scale)
        .post_rotate(if line.rotated { -90.0 } else { 0.0 })
        .post_translate(line.origin.0 as f32, line.origin.1 as f32);
    pen.builder.finish()?.transform(transform)
}

/// Gathers a line's glyphs into one path.
struct Pen {
    builder: PathBuilder,
    offset: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.builder.move_to(x + self.offset, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.builder.line_to(x + self.offset, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.builder
            .quad_to(x1 + self.offset, y1, x + self.offset, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.builder.cubic_to(
            x1 + self.offset,
            y1,
            x2 + self.offset,
            y2,
            x + self.offset,
            y,
        );
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
