//! The model on new rows: its confusion matrix, its rates, and the choice of a threshold.

use aula::Result;
use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

use super::shared;

pub fn the_test(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    printed: Option<&LogisticModel>,
    fitted: &LogisticModel,
    threshold: f64,
) -> Result<()> {
    let model = printed.unwrap_or(fitted);
    // ANCHOR: test
    let probabilities = model.probability_of(test, "yes")?;
    let decide = |&h: &f64| if h >= threshold { "yes" } else { "no" };
    let predicted = Labels::new(probabilities.iter().map(decide));
    let matrix = ConfusionMatrix::new(test, &predicted)?;
    // ANCHOR_END
    let truth = test.target().indicator("yes")?;
    let row = |row: usize| {
        let number = test.origin(row) + 1;
        let area = figure(format!("area_{number}"), test.values()[[row, 0]]).decimals(1);
        let h = figure(format!("probability_{number}"), probabilities[row]).decimals(3);
        (
            number,
            area,
            truth[row] == 1.0,
            h,
            probabilities[row] >= threshold,
        )
    };
    lesson.set("h_13", rounded(probabilities[2], 3));
    lesson.set("h_14", rounded(probabilities[3], 3));
    lesson.begin("test")?;
    lesson.tabulate("predictions", (0..5).map(row))?;
    shared::confusion_matrix(lesson, &matrix)?;
    lesson.code("test")?;

    let by_fitted = ThresholdCurve::new(test, &fitted.probability_of(test, "yes")?, "yes")?;
    let printed_rates = printed.is_some().then_some(matrix.rates("yes")?);
    lesson.set("share_yes", rounded(truth.mean(), 3));
    shared::rates(lesson, printed_rates, by_fitted.at(threshold))
}

pub fn the_threshold(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    model: &LogisticModel,
    threshold: f64,
) -> Result<()> {
    let probabilities = model.probability_of(test, "yes")?;
    // ANCHOR: roc
    let curve = ThresholdCurve::new(test, &probabilities, "yes")?;
    let rates = curve.at(threshold);
    let roc = RocCurve::new(test, &probabilities, "yes")?;
    // ANCHOR_END
    let label = lesson.words("threshold-line")?;
    let distribution = plots::score_distribution(test, &probabilities).size(680, 340);
    lesson.begin("threshold")?;
    let stops = [0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9];
    lesson.slider("score-distribution", stops, threshold, |lesson, at| {
        let rates = curve.at(at);
        lesson.set("missed", rounded(rates.false_negatives, 0));
        lesson.set("false_alarms", rounded(rates.false_positives, 0));
        Ok(distribution.clone().vertical_line(&label, at))
    })?;
    let chart = plots::rates_by_threshold(&curve).size(680, 340);
    lesson.plot("rates-by-threshold", chart.vertical_line(&label, threshold))?;
    lesson.set("missed_at_10", rounded(curve.at(0.1).false_negatives, 0));
    lesson.set(
        "false_alarms_at_10",
        rounded(curve.at(0.1).false_positives, 0),
    );

    lesson.set("fpr", rounded(rates.false_positive_rate(), 4));
    lesson.set("auc_percent", rounded(100.0 * roc.auc, 1));
    lesson.begin("roc")?;
    let chart = plots::roc(&roc).points(&label, rates.false_positive_rate(), rates.recall());
    lesson.plot("roc", chart)?;
    lesson.tabulate("auc", [vec![figure("roc_auc", roc.auc).decimals(4)]])?;
    lesson.code("roc")
}

pub fn the_validation(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    model: &LogisticModel,
    threshold: f64,
) -> Result<()> {
    let n_validation = (test.n_rows() / 2).min(200);
    // ANCHOR: validation
    let (validation, rest) = test.split_at(n_validation)?;
    let probabilities = model.probability_of(&validation, "yes")?;
    let rule = ThresholdRule::best(Metric::geometric_mean());
    let chosen = rule.choose(&validation, &probabilities, "yes")?;
    // ANCHOR_END
    let on_validation = ThresholdCurve::new(&validation, &probabilities, "yes")?;
    let on_rest = ThresholdCurve::new(&rest, &model.probability_of(&rest, "yes")?, "yes")?;
    lesson.set("n_validation", n_validation);
    lesson.set("n_rest", rest.n_rows());
    lesson.set("chosen", rounded(chosen, 3));
    lesson.set(
        "chosen_gm",
        rounded(on_validation.at(chosen).geometric_mean(), 3),
    );
    let gains = on_rest.at(chosen).geometric_mean() > on_rest.at(threshold).geometric_mean();
    lesson.set("chosen_gains", gains);

    lesson.begin("validation")?;
    let label = lesson.words("chart-validation-threshold.chosen")?;
    let rate = |rate: fn(&Rates) -> Option<f64>| {
        let curve = &on_validation;
        move |threshold| rate(&curve.at(threshold)).unwrap_or(f64::NAN)
    };
    let by_threshold = Chart::new("")
        .curve("SNS", 0.0..=1.0, rate(Rates::recall))
        .thin()
        .curve("SPC", 0.0..=1.0, rate(Rates::specificity))
        .thin()
        .curve("GM", 0.0..=1.0, rate(Rates::geometric_mean))
        .vertical_line(&label, chosen);
    lesson.plot("validation-threshold", by_threshold.size(680, 320))?;
    let at_chosen = on_validation.at(chosen);
    let roc = plots::roc(&RocCurve::new(&validation, &probabilities, "yes")?);
    let roc = roc.points(label, at_chosen.false_positive_rate(), at_chosen.recall());
    lesson.plot("validation-roc", roc.size(400, 400))?;

    let row = |threshold: f64| {
        let rates = on_rest.at(threshold);
        (
            rounded(threshold, 3),
            rates.recall(),
            rates.specificity(),
            rates.geometric_mean(),
        )
    };
    lesson.tabulate("validation", [row(threshold), row(chosen)])?;
    lesson.say("validation")?;
    lesson.code("validation")
}
