//! Every approach to classification that the slides list, on the same customers and the same folds.

use aula::Result;
use aula::plots::{Chart, Panels};
use aula::prelude::*;
use aula::report::Lesson;

const FOLDS: usize = 10;
/// A fold's validation rows as a share of its training rows. Folds that share rows vary less than new data would, and
/// the intervals correct for that.
const VALIDATION_TO_TRAINING: f64 = 1.0 / (FOLDS - 1) as f64;

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("vehicle_approaches", "Seven ways to draw a boundary")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "Logistic regression, two SVMs, k-means, nearest neighbours, a tree and a forest each decide who owns a vehicle. \
         Their boundaries differ; can their scores be told apart?",
    );
    lesson.text(
        "The customers are the synthetic ones of the vehicle lesson. Their true boundary is the straight line where income \
         plus age is about 100, blurred by noise, so any bend that a model finds is the noise.",
    );

    let customers = data::vehicle();
    let trials = [
        trial("Logistic regression", LogisticRegression::new(), &customers)?,
        trial("Linear SVM", LinearSvm::new(), &customers)?,
        trial(
            "RBF-kernel SVM",
            Pipeline::new(StandardScaler::new(), KernelSvm::new().kernel(Kernel::Rbf)),
            &customers,
        )?,
        trial("k-means, 8 centres", NearestCentre::new(8), &customers)?,
        trial(
            "15 nearest neighbours",
            KNeighboursClassifier::new(15),
            &customers,
        )?,
        trial(
            "Decision tree, depth 4",
            DecisionTreeClassifier::new().max_depth(4),
            &customers,
        )?,
        trial("Random forest", RandomForestClassifier::new(), &customers)?,
    ];

    lesson.section("The boundaries");
    let maps = |trials: &[Trial]| Panels::new(trials.iter().map(|trial| trial.regions.clone()));
    lesson.chart(
        "regions-linear",
        maps(&trials[..2]),
        "The tint is the class that a model predicts after training on the 200 customers shown. These two can only draw a \
         straight line, and differ in the loss that places it.",
    );
    lesson.chart(
        "regions-kernel",
        maps(&trials[2..3]),
        "In its dual form an SVM needs only the likeness of pairs of customers. With a Gaussian kernel as that likeness, \
         the boundary can curve.",
    );
    lesson.chart(
        "regions-distance",
        maps(&trials[3..5]),
        "Both go by distance. k-means gives each cluster the class of most of its members, so its regions are polygons; the \
         neighbours vote afresh at every point, so theirs are ragged.",
    );
    lesson.chart(
        "regions-trees",
        maps(&trials[5..]),
        "A tree asks about one feature at a time, so it follows a slope in steps. A forest averages many deep trees, each \
         grown on a resample.",
    );

    the_dual_form(&mut lesson, &customers)?;
    the_scores(&mut lesson, &trials)?;
    lesson.cover("regions-trees");
    Ok(lesson)
}

/// What one approach does with the customers.
struct Trial {
    name: &'static str,
    regions: Chart,
    accuracies: Vec<f64>,
}

fn trial(
    name: &'static str,
    learner: impl Learner<Target = Class>,
    customers: &Dataset<Class>,
) -> Result<Trial> {
    let (first_200, _) = customers.split_at(200)?;
    let regions = plots::decision_regions(&learner.fit(&first_200)?, &first_200)
        .title(name)
        .axes("Income (thousand € a year)", "Age (years)")
        .size(460, 420);
    let scores = cross_validate(
        &learner,
        customers,
        StratifiedKFold::new(FOLDS).shuffle(42),
        Metric::accuracy(),
    )?;
    Ok(Trial {
        name,
        regions,
        accuracies: scores.scores().iter().flatten().copied().collect(),
    })
}

fn the_dual_form(lesson: &mut Lesson, customers: &Dataset<Class>) -> Result<()> {
    lesson.section("Primal and dual");
    let (train, test) = customers.split_at(200)?;
    let primal = LinearSvm::new().fit(&train)?.predict(&test)?;
    let dual = KernelSvm::new()
        .kernel(Kernel::Linear)
        .tolerance(1e-6)
        .fit(&train)?;
    let agreed = primal
        .iter()
        .zip(dual.predict(&test)?.iter())
        .filter(|(primal, dual)| primal == dual)
        .count();
    lesson.text(format!(
        "With a linear kernel, the dual form solves the linear SVM's own problem, with one unknown for each customer in \
         place of one for each feature. Of those {} unknowns, {} are not zero: the support vectors. The two forms agree on \
         {agreed} of the {} other customers.",
        train.n_rows(),
        dual.n_support_vectors(),
        test.n_rows(),
    ));
    Ok(())
}

fn the_scores(lesson: &mut Lesson, trials: &[Trial]) -> Result<()> {
    lesson.section("The scores");
    let (intervals, simplest) = (Intervals::new(), &trials[0]);
    let caption = format!("All the customers, in the same {FOLDS} folds, with 95% intervals");
    let table = lesson.table(
        caption,
        [
            "Approach",
            "Accuracy",
            "Difference from logistic",
            "Verdict",
        ],
    );
    let mut estimates = Vec::new();
    for Trial {
        name, accuracies, ..
    } in trials
    {
        let accuracy = intervals.mean_of_folds(accuracies, VALIDATION_TO_TRAINING)?;
        estimates.push((*name, accuracy));
        if *name == simplest.name {
            table.row((*name, accuracy, "", ""));
            continue;
        }
        let comparison = intervals.corrected_t_test(
            accuracies,
            &simplest.accuracies,
            VALIDATION_TO_TRAINING,
            Direction::HigherIsBetter,
        )?;
        let verdict = match comparison.winner {
            Winner::First => "better",
            Winner::Second => "worse",
            _ => "cannot tell",
        };
        table.row((*name, accuracy, comparison.difference, verdict));
    }
    lesson.chart(
        "scores",
        plots::intervals("Cross-validated accuracy, with its 95% interval", estimates).title("The approaches compared"),
        "Each bar is the range of true accuracies that fits the folds. Overlapping bars do not settle a comparison: the \
         table's paired test is sharper, because it compares two models on the same rows.",
    );
    Ok(())
}
