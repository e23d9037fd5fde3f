//! Learning with no target: k-means finds segments, and principal components find the directions that matter.

use aula::Result;
use aula::plots::{Chart, Colour, Marker};
use aula::prelude::*;
use aula::report::{Lesson, rounded};

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new(
        "segmentation_pca",
        "With no target: segments and principal components",
    )
    .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "The slides list two further chapters, with no worked example. Here k-means groups the synthetic vehicle \
         customers, and principal components reduce the tumours' measurements to two.",
    );
    segments(&mut lesson, &data::vehicle())?;
    how_many_segments(&mut lesson, &data::vehicle())?;
    components(&mut lesson, &data::breast_cancer())?;
    Ok(lesson)
}

fn segments(lesson: &mut Lesson, customers: &Dataset<Class>) -> Result<()> {
    lesson.section("Four segments of customers");
    let model = KMeans::new(4).fit(customers.features())?;
    let (segment_of, centres) = (model.predict(customers)?, model.centres());
    let segments = Labels::new(
        segment_of
            .iter()
            .map(|segment| format!("Segment {}", segment + 1)),
    );
    let chart = plots::classes(&customers.with_target(segments)?)
        .title("k-means segments")
        .axes("Income (thousand € a year)", "Age (years)")
        .points("Centres", centres.column(0), centres.column(1))
        .marker(Marker::Star)
        .colour(Colour::Black);
    lesson.chart(
        "segments",
        chart,
        "Each customer belongs to the nearest centre, and each centre is the mean of its customers. Income and age span \
         similar ranges, so they are left unscaled.",
    );

    let owns = customers.target().indicator("yes")?;
    let header = [
        "Segment",
        "Customers",
        "Income (thousand €)",
        "Age (years)",
        "Own a vehicle (%)",
    ];
    let table = lesson.table("The segments. k-means never saw the last column", header);
    for (segment, centre) in centres.rows().into_iter().enumerate() {
        let members: Vec<usize> = (0..customers.n_rows())
            .filter(|&row| segment_of[row] == segment)
            .collect();
        let owners =
            100.0 * members.iter().map(|&row| owns[row]).sum::<f64>() / members.len() as f64;
        table.row((
            segment + 1,
            members.len(),
            rounded(centre[0], 1),
            rounded(centre[1], 1),
            rounded(owners, 0),
        ));
    }
    Ok(())
}

fn how_many_segments(lesson: &mut Lesson, customers: &Dataset<Class>) -> Result<()> {
    lesson.section("How many segments?");
    let inertia = |k| Ok(KMeans::new(k).fit(customers.features())?.inertia());
    let inertias = (1..=10).map(inertia).collect::<Result<Vec<f64>>>()?;
    let chart = Chart::new("Inertia against k")
        .axes("Segments, k", "Inertia: squared distances to the centres")
        .y_range(0.0, 1.05 * inertias[0])
        .line("", (1..=10).map(f64::from), &inertias)
        .marker(Marker::Circle);
    lesson.chart(
        "inertia",
        chart,
        "More centres always lie closer, so look for an elbow where the gain stops short. These customers were generated as \
         a single cloud, which has none: their segments are a convenience, not a discovery.",
    );
    Ok(())
}

fn components(lesson: &mut Lesson, tumours: &Dataset<Class>) -> Result<()> {
    lesson.section("Principal components of the tumours");
    let count = tumours.n_columns();
    let ((_, pca), scores) =
        (StandardScaler::new(), Pca::new(count)).fit_transform(tumours.features())?;
    let shares: Vec<f64> = pca
        .explained_variance_ratio()
        .iter()
        .map(|share| 100.0 * share)
        .collect();
    let totals: Vec<f64> = (1..=count)
        .map(|kept| shares[..kept].iter().sum())
        .collect();
    let table = lesson.table(
        "The variance of the scaled measurements",
        ["Component", "Explained (%)", "So far (%)"],
    );
    for component in 0..5 {
        table.row((
            component + 1,
            rounded(shares[component], 1),
            rounded(totals[component], 1),
        ));
    }

    let numbers = || (1..=count).map(|number| number as f64);
    let chart = Chart::new("Explained variance")
        .axes("Component", "Share of the variance (%)")
        .bars("Each component", numbers(), &shares)
        .line("So far", numbers(), &totals)
        .marker(Marker::Dot)
        .horizontal_line("95%", 95.0);
    lesson.chart(
        "explained-variance",
        chart,
        format!(
            "Each component is the direction of most variance that the earlier ones leave. The first {} of the {count} hold \
             95% of it.",
            totals.partition_point(|&total| total < 95.0) + 1,
        ),
    );

    let axis = |component: usize| {
        format!(
            "Component {} ({:.0}% of the variance)",
            component + 1,
            shares[component]
        )
    };
    lesson.chart(
        "first-two-components",
        plots::classes(&tumours.with_features(scores.select_columns(&[0, 1])?)?)
            .title("The first two components")
            .axes(axis(0), axis(1)),
        "The components were found without the diagnosis, which only colours the points. Where the colours part, the \
         measurements' main variation is also what tells the tumours apart.",
    );
    Ok(())
}
