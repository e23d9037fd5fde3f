//! The embedded typeface: measuring, shortening and outlining text.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The typeface's design grid.
pub const UNITS_PER_EM: f64 = 2048.0;
/// The height of a capital or a digit, as a share of the text's size.
pub const CAP_HEIGHT: f64 = 0.73;
/// No line of a chart holds more, so longer text is cut before it is measured.
const MOST_CHARACTERS: usize = 600;

static REGULAR: LazyLock<Face> = LazyLock::new(|| parse(dejavu::sans_condensed::regular()));
static BOLD: LazyLock<Face> = LazyLock::new(|| parse(dejavu::sans_condensed::bold()));

fn parse(bytes: &'static [u8]) -> Face<'static> {
    Face::parse(bytes, 0).expect("the embedded font is valid")
}

/// DejaVu Sans Condensed, at some size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const fn regular(size: f64) -> Self {
        Self { size, bold: false }
    }

    fn face(self) -> &'static Face<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }

    /// Each character's glyph with its offset, and the whole width, on the design grid.
    pub fn glyphs(self, text: &str) -> (Vec<(GlyphId, i32)>, i32) {
        let face = self.face();
        let kerning = face
            .tables()
            .kern
            .and_then(|table| table.subtables.into_iter().next());
        let mut glyphs: Vec<(GlyphId, i32)> = Vec::new();
        let mut pen = 0;
        for character in text.chars() {
            let known = face.glyph_index(character);
            let glyph = known.unwrap_or_default();
            if let (Some(kerning), Some(&(previous, _))) = (&kerning, glyphs.last()) {
                pen += i32::from(kerning.glyphs_kerning(previous, glyph).unwrap_or(0));
            }
            glyphs.push((glyph, pen));
            // What the typeface lacks is mostly East Asian, and a full em wide.
            pen += known
                .and_then(|glyph| face.glyph_hor_advance(glyph))
                .map_or(UNITS_PER_EM as i32, i32::from);
        }
        (glyphs, pen)
    }

    /// Whether glyph after glyph, from left to right, spells this text. Hebrew and Arabic need more than that.
    pub fn can_set(self, text: &str) -> bool {
        let right_to_left =
            |character| matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
        text.chars().all(|character| {
            !right_to_left(character) && self.face().glyph_index(character).is_some()
        })
    }

    pub fn outline(self, glyph: GlyphId, builder: &mut dyn OutlineBuilder) {
        self.face().outline_glyph(glyph, builder);
    }

    /// The width of the longest line.
    pub fn width(self, text: &str) -> f64 {
        let widths = text.lines().map(|line| self.glyphs(line).1);
        f64::from(widths.max().unwrap_or(0)) * self.size / UNITS_PER_EM
    }

    /// The text on one line no wider than `width`. It is cut in the middle, since long names often differ only at the end.
    pub fn shorten(self, text: &str, width: f64) -> String {
        let characters: Vec<char> = text.chars().map(printable).collect();
        let keeping = |count: usize| -> String {
            if count == characters.len() {
                return characters.iter().collect();
            }
            let head = &characters[..count - count / 3];
            let tail = &characters[characters.len() - count / 3..];
            head.iter().chain(&['…']).chain(tail).collect()
        };
        let counts: Vec<usize> = (0..=characters.len().min(MOST_CHARACTERS)).collect();
        let fits = |&count: &usize| self.width(&keeping(count)) <= width;
        let most = counts.len() - 1;
        keeping(if fits(&most) {
            most
        } else {
            counts.partition_point(fits).saturating_sub(1)
        })
    }

    /// The text broken at spaces into at most `most_lines` lines, each no wider than `width`.
    pub fn wrap(self, text: &str, width: f64, most_lines: usize) -> String {
        let text: String = text.chars().map(printable).collect();
        let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let one_line = words.join(" ");
        if one_line.len() < MOST_CHARACTERS && self.width(&one_line) <= width {
            return one_line;
        }
        let mut lines: Vec<String> = Vec::new();
        for word in words {
            let on_last_line = lines.len() >= most_lines;
            let fits = |line: &str| {
                line.len() + word.len() < MOST_CHARACTERS
                    && self.width(&format!("{line} {word}")) <= width
            };
            match lines.last_mut() {
                Some(line) if on_last_line || fits(line) => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        lines
            .iter()
            .map(|line| self.shorten(line, width))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The height of these lines.
    pub fn height(self, text: &str) -> f64 {
        text.lines().count() as f64 * self.size * crate::theme::LINE_SPACING
    }
}

/// A space stands for the characters that XML forbids or that would break a line.
fn printable(character: char) -> char {
    if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
        ' '
    } else {
        character
    }
}
