//! Learning with no target: k-means finds segments, and principal components find the directions that matter.
//!
//! The lesson's text is in `text/segmentation_pca/`.

use std::process::ExitCode;

use aula::Result;
use aula::ndarray::Axis;
use aula::plots::{Chart, Colour, Marker};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, rounded, significant};

const MOST_SEGMENTS: u32 = 10;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "segmentation_pca", teach)
        .count("segments", 4, 2..=MOST_SEGMENTS)
        .number("variance", 95.0, 1.0..=99.9)
        .own_data(DataShape::TwoClasses(2..=200))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let customers = settings.classes().unwrap_or_else(data::vehicle);
    let customers = customers.with_features(customers.features().select_columns(&[0, 1])?)?;
    let k = settings.count("segments")?;
    the_segments(lesson, &customers, k)?;
    the_number_of_segments(lesson, &customers, k)?;
    let tumours = settings.classes().unwrap_or_else(data::breast_cancer);
    the_components(lesson, &tumours, settings.number("variance")?)
}

fn the_segments(lesson: &mut Lesson, customers: &Dataset<Class>, k: usize) -> Result<()> {
    // ANCHOR: k-means
    let model = KMeans::new(k).fit(customers.features())?;
    let segment_of = model.predict(customers)?;
    let centres = model.centres();
    // ANCHOR_END
    let values = customers.values();
    let spreads = values.std_axis(Axis(0), 0.0);
    let first = values.row(0);
    let centre = centres.row(segment_of[0]);
    lesson.set("n", customers.n_rows());
    lesson.set(
        "similar",
        (1.0 / 3.0..3.0).contains(&(spreads[0] / spreads[1])),
    );
    lesson.set("row", customers.origin(0) + 1);
    lesson.set("segment", segment_of[0] + 1);
    lesson.set("x1", significant(first[0], 4));
    lesson.set("x2", significant(first[1], 4));
    lesson.set("c1", significant(centre[0], 4));
    lesson.set("c2", significant(centre[1], 4));
    lesson.set("term", significant((&first - &centre).pow2().sum(), 3));
    lesson.begin("k-means")?;
    lesson.slider("segments", [2.0, 3.0, 4.0, 6.0], k as f64, |lesson, k| {
        let model = KMeans::new(k as usize).fit(customers.features())?;
        lesson.set("inertia", significant(model.inertia(), 4));
        segments_chart(lesson, customers, &model)
    })?;
    lesson.code("k-means")?;

    let is_positive = customers.target().indicator("yes")?;
    let row = |segment: usize| {
        let members = (0..customers.n_rows()).filter(|&row| segment_of[row] == segment);
        let size = members.clone().count();
        let percent = 100.0 * members.map(|row| is_positive[row]).sum::<f64>() / size as f64;
        let [x1, x2] = [0, 1].map(|column| significant(centres[[segment, column]], 3));
        (segment + 1, size, x1, x2, rounded(percent, 0))
    };
    lesson.begin("profiles")?;
    lesson.tabulate("segments", (0..centres.nrows()).map(row))
}

fn segments_chart(
    lesson: &Lesson,
    customers: &Dataset<Class>,
    model: &KMeansModel,
) -> Result<Chart> {
    let segments = Labels::new(model.predict(customers)?.iter().map(|segment| segment + 1));
    let centres = model.centres();
    Ok(plots::classes(&customers.with_target(segments)?)
        .size(680, 460)
        .points(
            lesson.words("chart-segments.centres")?,
            centres.column(0),
            centres.column(1),
        )
        .marker(Marker::Star)
        .colour(Colour::Black))
}

fn the_number_of_segments(lesson: &mut Lesson, customers: &Dataset<Class>, k: usize) -> Result<()> {
    // ANCHOR: inertia
    let mut inertias = Vec::new();
    for k in 1..=MOST_SEGMENTS as usize {
        inertias.push(KMeans::new(k).fit(customers.features())?.inertia());
    }
    // ANCHOR_END
    lesson.set("inertia_of_one", significant(inertias[0], 4));
    lesson.set(
        "explained",
        rounded(100.0 * (1.0 - inertias[k - 1] / inertias[0]), 1),
    );
    lesson.begin("elbow")?;
    let chart = Chart::new("")
        .size(680, 360)
        .y_range(0.0, 1.05 * inertias[0])
        .line("", (1..=MOST_SEGMENTS).map(f64::from), &inertias)
        .marker(Marker::Circle);
    lesson.plot("inertia", chart)?;
    lesson.code("inertia")
}

fn the_components(
    lesson: &mut Lesson,
    tumours: &Dataset<Class>,
    wanted_percent: f64,
) -> Result<()> {
    let count = tumours.n_columns().min(tumours.n_rows() - 1);
    // ANCHOR: pca
    let (_, standardised) = StandardScaler::new().fit_transform(tumours.features())?;
    let (pca, scores) = Pca::new(count).fit_transform(&standardised)?;
    let percents = 100.0 * pca.explained_variance_ratio();
    // ANCHOR_END
    let totals: Vec<f64> = (1..=count)
        .map(|kept| percents.iter().take(kept).sum())
        .collect();
    let needed = |percent: f64| (totals.partition_point(|&total| total < percent) + 1).min(count);
    lesson.set("d", tumours.n_columns());
    lesson.set("pca_row", tumours.origin(0) + 1);
    for (column, number) in [(0, 1), (1, 2)] {
        lesson.set(
            &format!("v{number}"),
            rounded(pca.components()[[0, column]], 3),
        );
        lesson.set(
            &format!("u{number}"),
            rounded(standardised.values()[[0, column]], 2),
        );
        lesson.set(&format!("percent{number}"), rounded(percents[column], 1));
    }
    lesson.set("score", rounded(scores.values()[[0, 0]], 2));
    lesson.set("more_terms", tumours.n_columns() > 2);
    lesson.begin("components")?;
    let first_two = tumours.with_features(scores.select_columns(&[0, 1])?)?;
    lesson.plot(
        "first-two-components",
        plots::classes(&first_two).size(680, 460),
    )?;
    lesson.code("pca")?;

    // Each standardised column has a variance of 1, so together they have as much as there are columns.
    lesson.set(
        "first_variance",
        rounded(percents[0] / 100.0 * tumours.n_columns() as f64, 2),
    );
    lesson.set("needed", needed(wanted_percent));
    lesson.set("needed_for_80", needed(80.0));
    lesson.set("total_for_80", rounded(totals[needed(80.0) - 1], 1));
    // From the shares as they are shown, so that the subtraction can be checked.
    let shown = (10.0 * percents[0]).round() + (10.0 * percents[1]).round();
    lesson.set("lost", rounded(100.0 - shown / 10.0, 1));
    lesson.begin("variance")?;
    let numbers = || (1..=count).map(|number| number as f64);
    let chart = Chart::new("")
        .size(680, 360)
        .bars(
            lesson.words("chart-explained-variance.each")?,
            numbers(),
            &percents,
        )
        .line(
            lesson.words("chart-explained-variance.total")?,
            numbers(),
            &totals,
        )
        .marker(Marker::Dot)
        .horizontal_line(
            lesson.words("chart-explained-variance.wanted")?,
            wanted_percent,
        );
    lesson.plot("explained-variance", chart)?;
    let row = |at: usize| (at + 1, rounded(percents[at], 2), rounded(totals[at], 2));
    lesson.tabulate("variance", (0..count.min(5)).map(row))
}
