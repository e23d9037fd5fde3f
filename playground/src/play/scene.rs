//! The points on the main chart, and the rectangle in which they may move.

use aula::ndarray::{Array1, Array2};
use aula::{Class, Dataset, Features, Labels, Result};
use aula_base::wording::{shortened, trimmed, ungrouped};
use serde::Serialize;

use super::address::{Address, numbers};

/// More would crowd the chart, and make the address too long to share.
pub const MOST_POINTS: usize = 500;
/// The charts' theme has this many colours.
pub const MOST_CLASSES: usize = 8;
const LONGEST_NAME: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Two features and a class.
    Plane,
    /// One feature, and a class on the vertical axis.
    Strip,
    /// One feature, and a quantity on the vertical axis.
    Curve,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// A position among the scene's classes; 0 if it has none.
    pub class: usize,
}

/// The low and high ends of the horizontal axis, then of the vertical one.
pub type Frame = [[f64; 2]; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub axes: [String; 2],
    /// Whether the vertical axis holds the target, and not a second feature.
    pub has_one_feature: bool,
    /// In sorted order. There are none for a quantity.
    pub classes: Vec<String>,
    pub frame: Frame,
    pub points: Vec<Point>,
}

impl Scene {
    /// Two features and a class.
    pub fn plane(axes: [&str; 2], x: &[f64], y: &[f64], labels: &Labels) -> Self {
        Self::new(axes, x, y, Some(labels))
    }

    /// One feature and a class.
    pub fn strip(axes: [&str; 2], x: &[f64], labels: &Labels) -> Self {
        let y: Vec<f64> = labels.codes().iter().map(|&code| code.into()).collect();
        Self {
            has_one_feature: true,
            ..Self::new(axes, x, &y, Some(labels))
        }
    }

    /// One feature and a quantity.
    pub fn curve(axes: [&str; 2], x: &[f64], y: &[f64]) -> Self {
        Self::new(axes, x, y, None)
    }

    fn new(axes: [&str; 2], x: &[f64], y: &[f64], labels: Option<&Labels>) -> Self {
        let point = |row: usize| Point {
            x: x[row],
            y: y[row],
            class: labels.map_or(0, |labels| labels.codes()[row] as usize),
        };
        let mut scene = Self {
            axes: axes.map(String::from),
            has_one_feature: labels.is_none(),
            classes: labels.map_or(Vec::new(), |labels| labels.classes().to_vec()),
            frame: [padded(x), padded(y)],
            points: (0..x.len()).map(point).collect(),
        };
        // Rounded as the address will round them, so that moving one point leaves the others where they are.
        scene.read_points(&scene.written_points());
        scene
    }

    /// The scene that [`to_address`](Self::to_address) wrote, still without its points.
    pub fn from_address(address: &Address) -> Option<Self> {
        let [left, right, bottom, top] = numbers(address.text("frame")?)?;
        let name = |text: &str| shortened(text, LONGEST_NAME);
        let classes: Vec<String> = match address.text("classes") {
            Some(list) => serde_json::from_str(list).ok()?,
            None => Vec::new(),
        };
        let scene = Self {
            axes: [name(address.text("x")?), name(address.text("y")?)],
            has_one_feature: classes.is_empty() || address.text("features") == Some("1"),
            classes,
            frame: [[left, right], [bottom, top]],
            points: Vec::new(),
        };
        let is_sorted = Labels::new(&scene.classes).classes() == scene.classes;
        (is_sorted && scene.classes.len() <= MOST_CLASSES && scene.is_drawable()).then_some(scene)
    }

    pub fn to_address(&self) -> Address {
        let [[left, right], [bottom, top]] = self.frame;
        let mut address = Address::default();
        address.set("x", &self.axes[0]);
        address.set("y", &self.axes[1]);
        address.set("features", self.n_features().to_string());
        if !self.classes.is_empty() {
            address.set("classes", serde_json::json!(self.classes).to_string());
        }
        address.set("frame", format!("{left}_{right}_{bottom}_{top}"));
        address.set("points", self.written_points());
        address
    }

    /// Whether each axis is long enough to divide, and short enough for squared errors not to overflow.
    pub fn is_drawable(&self) -> bool {
        self.frame.iter().all(|&[low, high]| {
            let size = low.abs().max(high.abs());
            size < 1e50 && high - low > (size * 1e-11).max(1e-50)
        })
    }

    /// Replaces the points with those of [`written_points`](Self::written_points), kept inside the frame.
    pub fn read_points(&mut self, text: &str) {
        let [[left, right], [bottom, top]] = self.frame;
        let last_class = self.classes.len().saturating_sub(1);
        let is_strip = self.kind() == Kind::Strip;
        let point = |[x, y, class]: [f64; 3]| {
            let class = (class as usize).min(last_class);
            let y = if is_strip { class as f64 } else { y };
            Point {
                x: x.max(left).min(right),
                y: y.max(bottom).min(top),
                class,
            }
        };
        let triples = text.split('*').filter_map(numbers);
        self.points = triples.take(MOST_POINTS).map(point).collect();
    }

    /// `x_y_class` for each point, with `*` between points.
    pub fn written_points(&self) -> String {
        let [x_decimals, y_decimals] = self.decimals();
        let write = |point: &Point| {
            let x = trimmed(&ungrouped(point.x, x_decimals));
            let y = trimmed(&ungrouped(point.y, y_decimals));
            format!("{x}_{y}_{}", point.class)
        };
        self.points.iter().map(write).collect::<Vec<_>>().join("*")
    }

    /// For each axis, the decimals that tell at least a thousand places apart.
    pub fn decimals(&self) -> [usize; 2] {
        (self.frame)
            .map(|[low, high]| (3.0 - (high - low).log10().floor()).clamp(0.0, 60.0) as usize)
    }

    pub fn kind(&self) -> Kind {
        match (self.classes.is_empty(), self.has_one_feature) {
            (true, _) => Kind::Curve,
            (false, true) => Kind::Strip,
            (false, false) => Kind::Plane,
        }
    }

    pub fn n_features(&self) -> usize {
        if self.has_one_feature { 1 } else { 2 }
    }

    pub fn places(&self) -> Vec<[f64; 2]> {
        self.points.iter().map(|point| [point.x, point.y]).collect()
    }

    /// What a model is told of some places on the chart.
    pub fn features_at(&self, places: &[[f64; 2]]) -> Features {
        let shape = (places.len(), self.n_features());
        Array2::from_shape_fn(shape, |(row, column)| places[row][column]).into()
    }

    pub fn labels(&self) -> Result<Labels> {
        let codes = self.points.iter().map(|point| point.class as u32);
        Labels::from_codes(&self.classes, codes.collect())
    }

    /// The number of points of each class that has any.
    pub fn class_sizes(&self) -> Vec<usize> {
        let size = |class| {
            self.points
                .iter()
                .filter(|point| point.class == class)
                .count()
        };
        let sizes = (0..self.classes.len()).map(size);
        sizes.filter(|&size| size > 0).collect()
    }

    pub fn classification(&self) -> Result<Dataset<Class>> {
        Dataset::classification(self.features_at(&self.places()), self.labels()?)
    }

    pub fn regression(&self) -> Result<Dataset<f64>> {
        let target: Array1<f64> = self.points.iter().map(|point| point.y).collect();
        Dataset::regression(self.features_at(&self.places()), target)
    }
}

/// The values' span, with room around it for new points.
fn padded(values: &[f64]) -> [f64; 2] {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let room = if high > low {
        (high - low) / 10.0
    } else {
        (high.abs() / 10.0).max(1.0)
    };
    [low - room, high + room]
}
