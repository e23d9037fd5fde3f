//! Every approach to classification that the slides list, on the same customers and the same folds.
//!
//! The lesson's text is in `text/vehicle_approaches/`.

use std::process::ExitCode;

use aula::Result;
use aula::ndarray::Array1;
use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, LessonCell, Settings, rounded, significant};

const FOLDS: usize = 10;
/// A fold's validation rows as a share of its training rows. Folds that share rows vary less than new data would, and
/// the intervals correct for that.
const VALIDATION_TO_TRAINING: f64 = 1.0 / (FOLDS - 1) as f64;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "vehicle_approaches", teach)
        .count("train", 200, 30..=700)
        .number("gamma", 0.5, 0.01..=100.0)
        .count("centres", 8, 2..=30)
        .count("neighbours", 15, 1..=99)
        .count("depth", 4, 1..=30)
        .own_data(DataShape::TwoClasses(2..=2))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let customers = settings.classes().unwrap_or_else(data::vehicle);
    let (train, test) = settings.split("train", &customers)?;
    let gamma = settings.number("gamma")?;
    let depth = settings.count("depth")?;
    // Neither can be more than the training rows.
    let centres = settings.count("centres")?.min(train.n_rows());
    let neighbours = settings.count("neighbours")?.min(train.n_rows());
    lesson.set("centres", centres);
    lesson.set("neighbours", neighbours);
    lesson.set("n", train.n_rows());
    lesson.set("n_all", customers.n_rows());
    let mut comparison = Comparison {
        all: &customers,
        train: &train,
        scores: Vec::new(),
    };

    // ANCHOR: linear
    let logistic = scaled(LogisticRegression::new());
    let svm = scaled(LinearSvm::new());
    // ANCHOR_END
    let maps = [
        comparison.add(lesson, "logistic", logistic)?,
        comparison.add(lesson, "svm", svm)?,
    ];
    lesson.begin("linear")?;
    lesson.plot("regions-linear", maps)?;
    lesson.code("linear")?;

    let (scaler, standardised) = StandardScaler::new().fit_transform(train.features())?;
    let standardised = train.with_features(standardised)?;
    let standardised_test = test.with_features(scaler.transform(test.features())?)?;
    the_dual_form(lesson, &standardised, &standardised_test)?;
    set_two_rows(lesson, &standardised, gamma);
    // ANCHOR: kernel
    let kernel_svm = scaled(KernelSvm::new().kernel(Kernel::Rbf).gamma(gamma));
    // ANCHOR_END
    let map = comparison.add(lesson, "kernel", kernel_svm)?;
    lesson.begin("kernel")?;
    lesson.plot("regions-kernel", map)?;
    lesson.code("kernel")?;

    // ANCHOR: distance
    let k_means = scaled(NearestCentre::new(centres));
    let nearest = scaled(KNeighboursClassifier::new(neighbours));
    // ANCHOR_END
    let maps = [
        comparison.add(lesson, "k-means", k_means)?,
        comparison.add(lesson, "neighbours", nearest)?,
    ];
    lesson.begin("distance")?;
    lesson.plot("regions-distance", maps)?;
    lesson.code("distance")?;

    // ANCHOR: trees
    let tree = DecisionTreeClassifier::new().max_depth(depth);
    let forest = RandomForestClassifier::new();
    // ANCHOR_END
    let maps = [
        comparison.add(lesson, "tree", tree)?,
        comparison.add(lesson, "forest", forest)?,
    ];
    let share = train.target().indicator("yes")?.sum() / train.n_rows() as f64;
    lesson.set("share", rounded(share, 3));
    lesson.set("gini", rounded(2.0 * share * (1.0 - share), 3));
    lesson.set("most_leaves", 1_usize << depth);
    lesson.begin("trees")?;
    lesson.plot("regions-trees", maps)?;
    lesson.code("trees")?;

    the_scores(lesson, &comparison.scores)?;
    lesson.cover("regions-trees");
    Ok(())
}

// ANCHOR: linear
fn scaled<L: Learner>(learner: L) -> Pipeline<StandardScaler, L> {
    Pipeline::new(StandardScaler::new(), learner)
}
// ANCHOR_END

/// The approaches tried so far.
struct Comparison<'a> {
    all: &'a Dataset<Class>,
    train: &'a Dataset<Class>,
    scores: Vec<Scores>,
}

struct Scores {
    name: String,
    by_fold: Vec<f64>,
}

impl Comparison<'_> {
    /// Cross-validates a learner on all the rows, and returns the map of what it learns from the training rows.
    fn add(
        &mut self,
        lesson: &Lesson,
        name: &str,
        learner: impl Learner<Target = Class>,
    ) -> Result<Chart> {
        let name = lesson.words(&format!("approach-{name}"))?;
        let customers = self.all;
        // ANCHOR: scores
        let folds = StratifiedKFold::new(FOLDS).shuffle(42);
        let scores = cross_validate(&learner, customers, folds, Metric::accuracy())?;
        // ANCHOR_END
        let map = plots::decision_regions(&learner.fit(self.train)?, self.train).title(&name);
        let by_fold = scores.scores().iter().flatten().copied().collect();
        self.scores.push(Scores { name, by_fold });
        Ok(map.size(460, 400))
    }
}

fn the_dual_form(lesson: &mut Lesson, train: &Dataset<Class>, test: &Dataset<Class>) -> Result<()> {
    // ANCHOR: dual
    let primal = LinearSvm::new().fit(train)?;
    let dual = KernelSvm::new()
        .kernel(Kernel::Linear)
        .tolerance(1e-6)
        .fit(train)?;
    let machine = &dual.machines()[0];
    let mut weights = Array1::<f64>::zeros(2);
    for (&vector, &alpha_s) in machine.support().iter().zip(machine.dual_coefficients()) {
        weights.scaled_add(alpha_s, &dual.support_vectors().row(vector));
    }
    // ANCHOR_END
    let by_primal = primal.predict(test)?;
    let by_dual = dual.predict(test)?;
    let pairs = by_primal.iter().zip(by_dual.iter());
    lesson.set("agreed", pairs.filter(|(one, other)| one == other).count());
    lesson.set("n_test", test.n_rows());
    lesson.set("n_support", dual.n_support_vectors());
    lesson.set("n_zero", train.n_rows() - dual.n_support_vectors());
    lesson.begin("dual")?;
    let row = |weights: &[f64]| (weights[0], weights[1]);
    lesson.tabulate("dual", [row(primal.weights()?), row(&weights.to_vec())])?;
    lesson.code("dual")
}

/// Works out the distance and the kernel between the first two rows.
fn set_two_rows(lesson: &mut Lesson, standardised: &Dataset<Class>, gamma: f64) {
    let difference = &standardised.values().row(0) - &standardised.values().row(1);
    let squared_distance = difference.dot(&difference);
    lesson.set("first", standardised.origin(0) + 1);
    lesson.set("second", standardised.origin(1) + 1);
    lesson.set("gap1", rounded(difference[0].abs(), 2));
    lesson.set("gap2", rounded(difference[1].abs(), 2));
    lesson.set("distance", rounded(squared_distance.sqrt(), 2));
    lesson.set(
        "likeness",
        significant((-gamma * squared_distance).exp(), 2),
    );
    lesson.set("half_distance", significant((2f64.ln() / gamma).sqrt(), 3));
}

fn the_scores(lesson: &mut Lesson, approaches: &[Scores]) -> Result<()> {
    let intervals = Intervals::new();
    let simplest = &approaches[0];
    let mut estimates = Vec::new();
    let mut rows: Vec<Vec<LessonCell>> = Vec::new();
    let mut n_better: usize = 0;
    let mut n_worse: usize = 0;
    for Scores { name, by_fold } in approaches {
        let accuracy = intervals.mean_of_folds(by_fold, VALIDATION_TO_TRAINING)?;
        estimates.push((name.as_str(), accuracy));
        if *name == simplest.name {
            rows.push(vec![
                name.as_str().into(),
                rounded(accuracy.value, 3),
                "".into(),
                "".into(),
            ]);
            continue;
        }
        let direction = Direction::HigherIsBetter;
        let test = intervals.corrected_t_test(
            by_fold,
            &simplest.by_fold,
            VALIDATION_TO_TRAINING,
            direction,
        )?;
        n_better += usize::from(test.winner == Winner::First);
        n_worse += usize::from(test.winner == Winner::Second);
        let verdict = lesson.words(match test.winner {
            Winner::First => "verdict-better",
            Winner::Second => "verdict-worse",
            _ => "verdict-unclear",
        })?;
        rows.push(vec![
            name.as_str().into(),
            rounded(accuracy.value, 3),
            test.difference.into(),
            verdict.into(),
        ]);
    }
    lesson.set("n_better", n_better);
    lesson.set("n_worse", n_worse);
    lesson.begin("scores")?;
    lesson.plot("scores", plots::intervals("", estimates))?;
    lesson.tabulate("scores", rows)?;
    lesson.code("scores")
}
