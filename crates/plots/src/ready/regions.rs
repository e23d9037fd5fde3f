//! What a classifier of two features says about every point of the plane.

use std::sync::Arc;

use aula_base::{Class, Dataset, Error, Features, Model, Predictions, Result, check};
use ndarray::{Array2, ArrayView1};

use super::classes::{check_class_count, plane};
use super::common::span;
use crate::layer::Shape;
use crate::point::{Point, along};
use crate::surface::Jumps;
use crate::text::Text;
use crate::theme::Ramp;
use crate::{Chart, Colour, Surface, phrases};

/// The plane tinted by the class that a model predicts, under the rows of `data`, which has two features.
pub fn decision_regions(model: &impl Model<Target = Class>, data: &Dataset<Class>) -> Chart {
    Chart::try_build(|| {
        let chart = plane(phrases::DECISION_REGIONS, data)?;
        let grid = PredictionGrid::new(model, data)?;
        let regions = grid.regions()?;
        let mut chart = tinted(chart, &regions);
        // With two classes, one outline is the whole boundary.
        for (_, region) in regions.iter().skip(1) {
            chart = chart.contour("", region, 0.0).thin();
        }
        Ok(chart.rows_by_class(data))
    })
}

/// A two-class SVM's regions, its boundary, and the margins where its decision value is −1 and 1.
pub fn margins(model: &impl Model<Target = Class>, data: &Dataset<Class>) -> Chart {
    Chart::try_build(|| {
        let chart = plane(phrases::BOUNDARY_AND_MARGINS, data)?;
        let grid = PredictionGrid::new(model, data)?;
        if !grid.predictions.has_decision_values() || grid.predictions.classes().len() != 2 {
            return Err(Error::Unsupported(
                "margins need a model of two classes with decision values, such as an SVM; use `decision_regions`"
                    .into(),
            ));
        }
        let decision = Surface::from_heights(
            grid.corners,
            grid.predictions.scores()?.column(1).iter().copied(),
        );
        let chart = tinted(chart, &grid.regions()?)
            .rows_by_class(data)
            .contour("", &decision, 0.0)
            .labelled(phrases::BOUNDARY);
        Ok(chart
            .contour("", &decision, 1.0)
            .labelled(phrases::MARGINS)
            .dashed()
            .thin()
            .contour("", &decision, -1.0)
            .dashed()
            .thin())
    })
}

/// The plane shaded by a model's probability of one class, with the line where it is one half.
pub fn probability_surface(
    model: &impl Model<Target = Class>,
    data: &Dataset<Class>,
    class: &str,
) -> Chart {
    Chart::try_build(|| {
        let chart = plane(phrases::PREDICTED_PROBABILITY, data)?;
        let grid = PredictionGrid::new(model, data)?;
        let probability =
            Surface::from_heights(grid.corners, grid.predictions.probability_of(class)?);
        let position = data.target().position(class)?;
        let others = if data.classes().len() == 2 {
            Colour::nth(1 - position)
        } else {
            Colour::Grey
        };
        let levels = (1..10).map(|tenths| f64::from(tenths) / 10.0).collect();
        Ok(chart
            .shaded(
                phrases::PROBABILITY_OF.with([Text::given(class)]),
                &probability,
                levels,
                Ramp::Between(others, Colour::nth(position)),
            )
            .rows_by_class(data)
            .contour("", &probability, 0.5)
            .labelled(phrases::PROBABILITY_HALF))
    })
}

fn tinted(mut chart: Chart, regions: &[(Colour, Surface)]) -> Chart {
    for (colour, region) in regions {
        chart = chart.layer(Text::EMPTY, Shape::Region(region.clone(), 0.0), *colour);
    }
    chart
}

/// A model's predictions over a grid that covers some rows.
struct PredictionGrid<'a, M> {
    model: &'a M,
    data: &'a Dataset<Class>,
    corners: [Point; 2],
    predictions: Predictions<Class>,
}

impl<'a, M: Model<Target = Class>> PredictionGrid<'a, M> {
    fn new(model: &'a M, data: &'a Dataset<Class>) -> Result<Self> {
        let (left, right) = padded(data.values().column(0));
        let (bottom, top) = padded(data.values().column(1));
        let corners = [(left, bottom), (right, top)];
        let predictions = predict(model, data, Surface::grid(corners))?;
        check_class_count(predictions.values())?;
        Ok(Self {
            model,
            data,
            corners,
            predictions,
        })
    }

    /// For each class that is predicted anywhere, its colour and a surface that is above 0 there.
    fn regions(&self) -> Result<Vec<(Colour, Surface)>> {
        let predicted = self.predictions.values();
        let known = self.data.classes();
        let jumps = Arc::new(self.jumps()?);
        let mut regions = Vec::new();
        for (code, name) in (0..).zip(predicted.classes()) {
            if !predicted.codes().contains(&code) {
                continue;
            }
            let height = |&class: &u32| if class == code { 1.0 } else { -1.0 };
            let surface = Surface::from_heights(self.corners, predicted.codes().iter().map(height));
            // A class that the rows lack takes a colour after theirs.
            let position = known.iter().position(|class| class == name);
            let colour = Colour::nth(position.unwrap_or(known.len() + code as usize));
            regions.push((colour, surface.jumping_at(jumps.clone())));
        }
        Ok(regions)
    }

    /// Finds by bisection where the class changes between two grid points, so that boundaries are smooth.
    fn jumps(&self) -> Result<Jumps> {
        const HALVINGS: i32 = 5;
        let grid: Vec<Point> = Surface::grid(self.corners).collect();
        let classes = self.predictions.values().codes();
        let mut jumps: Jumps = Surface::neighbours()
            .filter(|&(from, to)| classes[from] != classes[to])
            .map(|pair| (pair, 0.5))
            .collect();
        if jumps.is_empty() {
            return Ok(jumps);
        }
        for halving in 0..HALVINGS {
            let guesses = jumps
                .iter()
                .map(|(&(from, to), &share)| along(grid[from], grid[to], share));
            let found = predict(self.model, self.data, guesses)?;
            let step = 0.5f64.powi(halving + 2);
            for ((&(from, _), share), &class) in jumps.iter_mut().zip(found.values().codes()) {
                *share += if class == classes[from] { step } else { -step };
            }
        }
        Ok(jumps)
    }
}

fn predict(
    model: &impl Model<Target = Class>,
    data: &Dataset<Class>,
    places: impl Iterator<Item = Point>,
) -> Result<Predictions<Class>> {
    let places: Vec<[f64; 2]> = places.map(|(x, y)| [x, y]).collect();
    let features = Features::new(Array2::from(places)).with_schema(data.schema().clone())?;
    let predictions = model.predictions(&features)?;
    check::length(
        "the number of predictions",
        features.n_rows(),
        predictions.n_rows(),
    )?;
    Ok(predictions)
}

/// The column's span, with room around it.
fn padded(column: ArrayView1<f64>) -> (f64, f64) {
    let (low, high) = span(column.iter().copied()).unwrap_or((0.0, 0.0));
    let room = if high > low {
        high / 20.0 - low / 20.0
    } else {
        (high.abs() / 10.0).max(1.0)
    };
    ((low - room).max(f64::MIN), (high + room).min(f64::MAX))
}
