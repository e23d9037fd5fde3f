//! Reading a chart back.

use aula_plots::Chart;

pub const BLUE: [u8; 3] = [0, 114, 178];
pub const ORANGE: [u8; 3] = [213, 94, 0];

/// Every line of text in the chart's SVG, which must be well-formed XML.
pub fn texts(chart: &Chart) -> Vec<String> {
    let svg = chart.svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(String::from)
        .collect()
}

#[track_caller]
pub fn assert_says(chart: &Chart, expected: &[&str]) {
    let texts = texts(chart);
    for line in expected {
        assert!(
            texts.iter().any(|text| text == line),
            "no `{line}` in {texts:?}"
        );
    }
}

/// A chart's PNG, decoded.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    bytes: Vec<u8>,
}

impl Picture {
    pub fn of(chart: &Chart) -> Self {
        Self::decode(chart.png().unwrap())
    }

    pub fn decode(png: Vec<u8>) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(png))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self {
            width: info.width as usize,
            height: info.height as usize,
            bytes,
        }
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.bytes[4 * (y * self.width + x)..][..3]
            .try_into()
            .unwrap()
    }

    /// The pixels of exactly this colour, row by row.
    pub fn places_of(&self, colour: [u8; 3]) -> Vec<(usize, usize)> {
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        all.filter(|&(x, y)| self.pixel(x, y) == colour).collect()
    }

    /// Whether the outermost pixels are white, as they are if no text runs off the picture.
    pub fn has_clear_border(&self) -> bool {
        let across = (0..self.width).flat_map(|x| [(x, 1), (x, self.height - 2)]);
        let down = (0..self.height).flat_map(|y| [(1, y), (self.width - 2, y)]);
        across
            .chain(down)
            .all(|(x, y)| self.pixel(x, y) == [255; 3])
    }
}
