//! Writing a canvas as SVG. Each letter's outline is stored once, so the picture needs no font and stays small.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use maud::{Markup, html};
use plotters_backend::BackendCoord;
use ttf_parser::{GlyphId, OutlineBuilder};

use super::canvas::{Canvas, Mark, Paint, TextLine, units};
use super::font::{Font, UNITS_PER_EM};

impl Canvas {
    pub fn svg(&self) -> String {
        let mut letters = Letters {
            prefix: self.id_prefix(),
            outlines: BTreeMap::new(),
        };
        let body = html! {
            @for (paint, marks) in &self.groups { (group(*paint, marks, &mut letters)) }
        };
        let (width, height) = self.size;
        let view_box = format!("0 0 {} {}", units(width.into()), units(height.into()));
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(view_box) role="img"
                stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" {
                title { (self.title) }
                defs { @for (id, outline) in &letters.outlines { path id=(id) d=(outline) {} } }
                (body)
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

fn group(paint: Paint, marks: &[Mark], letters: &mut Letters) -> Markup {
    let (red, green, blue) = paint.rgb;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let opacity = (paint.opacity < 1.0).then_some(paint.opacity);
    let marks = html! {
        @for mark in marks {
            @match mark {
                Mark::Path(runs) => {
                    @let holes = (paint.stroke_width.is_none() && runs.len() > 1).then_some("evenodd");
                    path d=(path_data(runs)) fill-rule=[holes] {}
                }
                Mark::Circle((x, y), radius) => circle cx=(x) cy=(y) r=(radius) {},
                Mark::Text(line) => (letters.write(line)),
            }
        }
    };
    html! {
        @match paint.stroke_width {
            Some(width) => g fill="none" stroke=(colour) stroke-width=(width) stroke-opacity=[opacity] { (marks) },
            None => g fill=(colour) fill-opacity=[opacity] { (marks) },
        }
    }
}

fn path_data(runs: &[Vec<BackendCoord>]) -> String {
    let mut data = String::new();
    for run in runs.iter().filter(|run| run.len() > 1) {
        let steps: Vec<String> = run
            .windows(2)
            .map(|pair| format!("{} {}", pair[1].0 - pair[0].0, pair[1].1 - pair[0].1))
            .collect();
        data += &format!("M{} {}l{}", run[0].0, run[0].1, steps.join(" "));
    }
    data.replace(" -", "-")
}

/// The glyphs that a picture uses, by id.
struct Letters {
    prefix: String,
    outlines: BTreeMap<String, String>,
}

impl Letters {
    /// The line as outlines, under unseen text that can be searched and copied. Where the typeface cannot set the
    /// line, that text shows instead, in the viewer's own font.
    fn write(&mut self, line: &TextLine) -> Markup {
        let (glyphs, width) = line.font.glyphs(&line.text);
        let outlined = line.font.can_set(&line.text);
        let turn = if line.upright { "rotate(-90)" } else { "" };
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
