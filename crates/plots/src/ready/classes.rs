//! Rows of two features, marked by their class.

use aula_base::{Class, Dataset, Error, Labels, Result, check};

use crate::layer::Shape;
use crate::series::collect;
use crate::text::{Phrase, Text};
use crate::{Chart, Colour, Marker, Numbers, phrases};

/// The pairs of colour and marker that the theme has.
const MOST_CLASSES: usize = 40;

/// The rows of a dataset of two features, marked by class.
pub fn classes(data: &Dataset<Class>) -> Chart {
    Chart::try_build(|| Ok(plane(phrases::CLASSES, data)?.rows_by_class(data)))
}

/// An empty chart whose axes are a dataset's two features.
pub(super) fn plane(title: Phrase, data: &Dataset<Class>) -> Result<Chart> {
    check_class_count(data.target())?;
    data.features().require_no_categories()?;
    match data.schema().names()[..] {
        [x, y] => Ok(Chart::titled(title).axes(x, y).size(680, 520)),
        ref names => Err(Error::InvalidData(format!(
            "this chart draws two features, and the data has {}; select two columns, or reduce them to two with `Pca`",
            names.len()
        ))),
    }
}

pub(super) fn check_class_count(labels: &Labels) -> Result<()> {
    check::limit(
        "the classes in one chart",
        labels.n_classes(),
        MOST_CLASSES,
        "merge the rare classes",
    )
}

impl Chart {
    /// Marks each point by its class, with an entry in the legend for each class that has any.
    pub fn points_by_class(self, x: impl Numbers, y: impl Numbers, labels: &Labels) -> Self {
        let (chart, points) = self.pair(&collect(x), &collect(y));
        let mut chart = chart
            .with_check(check::length(
                "the number of labels",
                points.len(),
                labels.len(),
            ))
            .with_check(check_class_count(labels));
        let mut by_class = vec![Vec::new(); labels.n_classes()];
        for (point, &class) in points.into_iter().zip(labels.codes()) {
            by_class[class as usize].push(point);
        }
        for (class, points) in by_class
            .into_iter()
            .enumerate()
            .filter(|(_, points)| !points.is_empty())
        {
            let name = Text::given(&labels.classes()[class]);
            chart = chart
                .layer(name, Shape::Points(points), Colour::nth(class))
                .marker(Marker::nth(class));
        }
        chart
    }

    /// Rings some rows of a dataset of two features, such as its support vectors or its errors.
    pub fn ring_rows(
        self,
        label: impl Into<String>,
        data: &Dataset<Class>,
        rows: &[usize],
    ) -> Self {
        match plane(phrases::CLASSES, data).and_then(|_| data.features().select_rows(rows)) {
            Ok(rows) => {
                let values = rows.values();
                self.points(label, values.column(0), values.column(1))
                    .marker(Marker::Ring)
                    .colour(Colour::Black)
            }
            Err(error) => self.with_check(Err(error)),
        }
    }

    /// `data` has two features.
    pub(super) fn rows_by_class(self, data: &Dataset<Class>) -> Self {
        self.points_by_class(
            data.values().column(0),
            data.values().column(1),
            data.target(),
        )
    }
}
