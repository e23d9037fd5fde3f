//! What a classifier of two features says about every point of the plane.

use aula_base::{Class, Dataset, Error, Features, Model, Predictions, Result};
use ndarray::{Array2, ArrayView1};

use super::classes::{check_class_count, plane};
use super::span;
use crate::layer::{Point, Shape};
use crate::theme::Ramp;
use crate::{Chart, Colour, Surface};

/// The plane tinted by the class that a model predicts, under the rows of `data`, which has two features.
pub fn decision_regions(model: &impl Model<Target = Class>, data: &Dataset<Class>) -> Chart {
    Chart::attempt(|| {
        let chart = plane("Decision regions", data)?;
        let map = Map::new(model, data)?;
        let regions = map.regions(data);
        let chart = tinted(chart, &regions);
        // With two classes, one outline is the whole boundary.
        let outlined = regions.iter().skip(1);
        let chart =
            outlined.fold(chart, |chart, (_, region)| chart.contour("", region, 0.0).colour(Colour::Grey).thin());
        Ok(chart.rows_by_class(data))
    })
}

/// A two-class SVM's regions, its boundary, and the margins where its decision value is −1 and 1.
pub fn margins(model: &impl Model<Target = Class>, data: &Dataset<Class>) -> Chart {
    Chart::attempt(|| {
        let chart = plane("Boundary and margins", data)?;
        let map = Map::new(model, data)?;
        if !map.predictions.has_decision_values() || map.predictions.classes().len() != 2 {
            return Err(Error::Unsupported(
                "margins need a model of two classes with decision values, such as an SVM; use `decision_regions`"
                    .into(),
            ));
        }
        let decision = Surface::from_heights(map.corners, map.predictions.scores()?.column(1).iter().copied());
        let chart = tinted(chart, &map.regions(data)).rows_by_class(data).contour("Boundary", &decision, 0.0);
        Ok(chart.contour("Margins", &decision, 1.0).dashed().thin().contour("", &decision, -1.0).dashed().thin())
    })
}

/// The plane shaded by a model's probability of one class, with the line where it is one half.
pub fn probability_surface(model: &impl Model<Target = Class>, data: &Dataset<Class>, class: &str) -> Chart {
    Chart::attempt(|| {
        let chart = plane("Predicted probability", data)?;
        let map = Map::new(model, data)?;
        let probability = Surface::from_heights(map.corners, map.predictions.probability_of(class)?);
        let position = data.target().position(class)?;
        let others = if data.classes().len() == 2 { Colour::nth(1 - position) } else { Colour::Grey };
        let levels = (1..10).map(|tenths| f64::from(tenths) / 10.0).collect();
        Ok(chart
            .shaded(
                format!("Probability of {class}"),
                &probability,
                levels,
                Ramp::Between(others, Colour::nth(position)),
            )
            .rows_by_class(data)
            .contour("Probability 0.5", &probability, 0.5))
    })
}

fn tinted(chart: Chart, regions: &[(Colour, Surface)]) -> Chart {
    regions
        .iter()
        .fold(chart, |chart, (colour, region)| chart.layer(String::new(), Shape::Region(region.clone(), 0.0), *colour))
}

/// A model's predictions over a grid that covers some rows.
struct Map {
    corners: [Point; 2],
    predictions: Predictions<Class>,
}

impl Map {
    fn new(model: &impl Model<Target = Class>, data: &Dataset<Class>) -> Result<Self> {
        let ((left, right), (bottom, top)) = (padded(data.values().column(0)), padded(data.values().column(1)));
        let corners = [(left, bottom), (right, top)];
        let places: Vec<[f64; 2]> = Surface::grid(corners).map(|(x, y)| [x, y]).collect();
        let predictions =
            model.predictions(&Features::new(Array2::from(places)).with_schema(data.schema().clone())?)?;
        check_class_count(predictions.values())?;
        Ok(Self { corners, predictions })
    }

    /// For each class that is predicted anywhere, its colour and a surface that is above 0 there.
    fn regions(&self, data: &Dataset<Class>) -> Vec<(Colour, Surface)> {
        let predicted = self.predictions.values();
        // How far the best score leads the next puts the boundary between two grid points, and so smooths it.
        let leads: Vec<f64> = match self.predictions.scores() {
            Ok(scores) => scores.rows().into_iter().map(lead).collect(),
            Err(_) => vec![1.0; predicted.len()],
        };
        let region = |(code, name): (u32, &String)| {
            let signed = |(&class, &lead): (&u32, &f64)| if class == code { lead } else { -lead };
            let position =
                data.classes().iter().position(|class| class == name).unwrap_or(data.classes().len() + code as usize);
            (
                Colour::nth(position),
                Surface::from_heights(self.corners, predicted.codes().iter().zip(&leads).map(signed)),
            )
        };
        (0..).zip(predicted.classes()).filter(|(code, _)| predicted.codes().contains(code)).map(region).collect()
    }
}

fn lead(scores: ArrayView1<f64>) -> f64 {
    let top_two = |(best, next): (f64, f64), &score: &f64| (best.max(score), next.max(best.min(score)));
    let (best, next) = scores.iter().fold((f64::NEG_INFINITY, f64::NEG_INFINITY), top_two);
    (best - next).max(f64::MIN_POSITIVE)
}

/// The column's span, with room around it.
fn padded(column: ArrayView1<f64>) -> (f64, f64) {
    let (low, high) = span(column.iter().copied()).unwrap_or((0.0, 0.0));
    let room = if high > low { high / 20.0 - low / 20.0 } else { (high.abs() / 10.0).max(1.0) };
    ((low - room).max(f64::MIN), (high + room).min(f64::MAX))
}
