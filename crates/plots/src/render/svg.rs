//! Writing a canvas as SVG, in two forms.
//!
//! A file carries its letters' outlines, each stored once, so it needs no font. A chart inside a web page leaves its
//! letters to the browser, which makes it several times smaller, and follows the page's light or dark theme.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use maud::{Markup, html};
use plotters::style::RGBColor;
use plotters_backend::BackendCoord;
use ttf_parser::{GlyphId, OutlineBuilder};

use super::canvas::{Canvas, Mark, Paint, TextLine, units};
use super::font::{Font, UNITS_PER_EM};
use crate::theme;

/// The typeface that the text was measured in, then common ones of about its width.
const PAGE_FONTS: &str = "DejaVu Sans Condensed,Arial,Liberation Sans,sans-serif";

impl Canvas {
    pub fn svg(&self) -> String {
        let mut letters = Letters {
            prefix: self.id_prefix(),
            outlines: BTreeMap::new(),
        };
        let body = html! {
            @for (paint, marks) in &self.groups {
                (painted(*paint, None, shapes(*paint, marks, |line| letters.write(line))))
            }
        };
        let content = html! {
            defs { @for (id, outline) in &letters.outlines { path id=(id) d=(outline) {} } }
            (body)
        };
        self.root("sans-serif", content)
    }

    pub fn inline_svg(&self) -> String {
        let content = html! {
            // The first group is the paper, and a page has its own.
            @for (paint, marks) in self.groups.iter().skip(1) {
                (painted(*paint, Some(themed(*paint)), shapes(*paint, marks, plain_text)))
            }
        };
        self.root(PAGE_FONTS, content)
    }

    fn root(&self, fonts: &str, content: Markup) -> String {
        let (width, height) = self.size;
        let view_box = format!("0 0 {} {}", units(width.into()), units(height.into()));
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(view_box) role="img"
                stroke-linecap="round" stroke-linejoin="round" font-family=(fonts) {
                title { (self.title) }
                (content)
            }
        };
        picture.into_string()
    }

    /// Sets this picture's ids apart from those of others on the same page.
    fn id_prefix(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.size.hash(&mut hasher);
        for mark in self.groups.iter().flat_map(|(_, marks)| marks) {
            if let Mark::Text(line) = mark {
                line.text.hash(&mut hasher);
            }
        }
        format!("{:04x}", hasher.finish() as u16)
    }
}

fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A style that picks the colour by the page's `color-scheme`. A browser too old for it keeps the light colour.
fn themed(paint: Paint) -> String {
    let property = if paint.stroke_width.is_some() {
        "stroke"
    } else {
        "fill"
    };
    let dark = theme::in_the_dark(paint.colour);
    format!("{property}:light-dark({},{})", hex(paint.colour), hex(dark))
}

fn painted(paint: Paint, style: Option<String>, shapes: Markup) -> Markup {
    let colour = hex(paint.colour);
    let opacity = (paint.opacity < 1.0).then_some(paint.opacity);
    html! {
        @match paint.stroke_width {
            Some(width) => g fill="none" stroke=(colour) stroke-width=(width) stroke-opacity=[opacity] style=[style] { (shapes) },
            None => g fill=(colour) fill-opacity=[opacity] style=[style] { (shapes) },
        }
    }
}

fn shapes(paint: Paint, marks: &[Mark], mut text: impl FnMut(&TextLine) -> Markup) -> Markup {
    html! {
        @for mark in marks {
            @match mark {
                Mark::Path(runs) => {
                    @let holes = (paint.stroke_width.is_none() && runs.len() > 1).then_some("evenodd");
                    path d=(path_data(runs)) fill-rule=[holes] {}
                }
                Mark::Circle((x, y), radius) => circle cx=(x) cy=(y) r=(radius) {},
                Mark::Text(line) => (text(line)),
            }
        }
    }
}

fn path_data(runs: &[Vec<BackendCoord>]) -> String {
    let mut data = String::new();
    for run in runs.iter().filter(|run| run.len() > 1) {
        // Writing to a string cannot fail.
        let _ = write!(data, "M{} {}l", run[0].0, run[0].1);
        for pair in run.windows(2) {
            let _ = write!(data, "{} {} ", pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        }
        data.pop();
    }
    data.replace(" -", "-")
}

/// The line in the viewer's font, stretched to the width that the layout gave it.
fn plain_text(line: &TextLine) -> Markup {
    let x = line.origin.0.round() as i32;
    let y = line.origin.1.round() as i32;
    let turn = line.rotated.then(|| format!("rotate(-90 {x} {y})"));
    let width = line.font.width(&line.text).round() as i32;
    html! {
        text x=(x) y=(y) transform=[turn] font-size=(line.font.size) font-weight=[line.font.bold.then_some("bold")]
            textLength=(width) lengthAdjust="spacingAndGlyphs" { (line.text) }
    }
}

/// The glyphs that a picture uses, by id.
struct Letters {
    prefix: String,
    outlines: BTreeMap<String, String>,
}

impl Letters {
    /// The line as outlines, under invisible text that can be searched and copied. Where the typeface cannot set the
    /// line, that text shows instead, in the viewer's own font.
    fn write(&mut self, line: &TextLine) -> Markup {
        let (glyphs, width) = line.font.glyphs(&line.text);
        let outlined = line.font.can_set(&line.text);
        let turn = if line.rotated { "rotate(-90)" } else { "" };
        let scale = line.font.size / UNITS_PER_EM;
        html! {
            g transform=(format!("translate({:.0} {:.0}){turn}scale({scale:.4})", line.origin.0, line.origin.1)) {
                @for (glyph, offset) in glyphs.into_iter().filter(|_| outlined) {
                    @if let Some(id) = self.id(line.font, glyph) { use href={ "#" (id) } x=(offset) {} }
                }
                text font-size=(UNITS_PER_EM) textLength=(width) lengthAdjust="spacingAndGlyphs"
                    fill-opacity=[outlined.then_some(0)] { (line.text) }
            }
        }
    }

    /// `None` for a blank.
    fn id(&mut self, font: Font, glyph: GlyphId) -> Option<String> {
        let id = format!(
            "{}{}{:x}",
            if font.bold { 'b' } else { 'r' },
            self.prefix,
            glyph.0
        );
        if !self.outlines.contains_key(&id) {
            let mut outline = Outline::default();
            font.outline(glyph, &mut outline);
            if outline.data.is_empty() {
                return None;
            }
            self.outlines
                .insert(id.clone(), outline.data.replace(" -", "-"));
        }
        Some(id)
    }
}

/// A glyph as path data, in steps from the pen's last place, with y pointing down.
#[derive(Default)]
struct Outline {
    data: String,
    pen: (i32, i32),
}

impl Outline {
    fn step(&mut self, command: char, points: &[(f32, f32)]) {
        let points: Vec<(i32, i32)> = points.iter().map(|&(x, y)| (x as i32, -y as i32)).collect();
        let steps: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{} {}", x - self.pen.0, y - self.pen.1))
            .collect();
        self.data += &format!("{command}{}", steps.join(" "));
        self.pen = points[points.len() - 1];
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('m', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('l', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('c', &[(x1, y1), (x2, y2), (x, y)]);
    }

    /// Filling closes an outline by itself.
    fn close(&mut self) {}
}
