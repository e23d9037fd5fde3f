//! Undefined metrics, classes that only one side knows, and bad input.

use aula_base::ndarray::{Array1, array};
use aula_base::{Class, FindingCode, Labels, Predictions, Result};
use aula_eval::*;

use crate::support::*;

#[test]
fn classes_are_matched_by_name() -> Result<()> {
    let truth = Labels::from(["bee", "cat", "cat", "dog"]);
    let matrix = ConfusionMatrix::new(&truth, &Labels::from(["ant", "cat", "cat", "cat"]))?;
    assert_eq!(matrix.classes(), ["ant", "bee", "cat", "dog"]);
    assert_eq!(
        (
            matrix.accuracy(),
            matrix.count("bee", "ant")?,
            matrix.count("dog", "cat")?
        ),
        (0.5, 1.0, 1.0)
    );

    // Text in one list changes the order of the other's numbers.
    let matrix = ConfusionMatrix::new(
        &Labels::from([2, 10, 10]),
        &Labels::from(["2", "10", "other"]),
    )?;
    assert_eq!(
        (matrix.count("2", "2")?, matrix.count("10", "10")?),
        (1.0, 1.0)
    );
    Ok(())
}

#[test]
fn a_class_that_the_model_never_met_has_probability_zero() -> Result<()> {
    let truth = Labels::from(["a", "b", "c"]);
    let given = array![[0.5, 0.5], [0.75, 0.25], [0.0, 1.0]];
    let predictions = Predictions::from_probabilities(&["b".into(), "c".into()], given)?;
    let log_loss = -(f64::EPSILON.ln() + 0.75f64.ln()) / 3.0;
    assert_close(
        "log loss",
        &[metrics::log_loss_multiclass(&truth, &predictions)?],
        &[log_loss],
    );
    assert_close(
        "Brier",
        &[metrics::brier_multiclass(&truth, &predictions)?],
        &[(1.5 + 0.125) / 3.0],
    );
    assert_eq!(Metric::roc_auc("a").score(&truth, &predictions)?, Some(0.5));
    assert_eq!(Metric::roc_auc("b").score(&truth, &predictions)?, Some(1.0));
    Ok(())
}

#[test]
fn given_counts_keep_their_classes() -> Result<()> {
    let matrix =
        ConfusionMatrix::from_counts(&["ill", "healthy"], array![[8.0, 2.0], [5.0, 85.0]])?;
    let rates = matrix.rates("ill")?;
    assert_eq!(rates, Rates::new(8.0, 5.0, 2.0, 85.0)?);
    assert_eq!(
        [rates.false_positive_rate(), rates.false_negative_rate()],
        [Some(5.0 / 90.0), Some(0.2)]
    );
    assert_eq!(
        [
            rates.prevalence(),
            rates.error_rate(),
            rates.cost(1.0, 10.0)
        ],
        [Some(0.1), Some(0.07), Some(0.25)]
    );
    let table = [
        "true \\ predicted  healthy  ill",
        "healthy                85    5",
        "ill                     2    8",
    ];
    assert_eq!(matrix.to_string(), table.join("\n"));
    assert!(
        matrix
            .report()
            .to_string()
            .contains("ill                   0.615   0.800  0.696       10")
    );

    assert_refused(
        ConfusionMatrix::from_counts(&["a", "a"], array![[1.0, 0.0], [0.0, 1.0]]),
        "same name",
    );
    assert_refused(
        ConfusionMatrix::from_counts(&["a", "b"], array![[1.0, -1.0], [0.0, 1.0]]),
        "0 or more",
    );
    assert_refused(
        ConfusionMatrix::from_counts(&["a", "b"], array![[1.0, 1.0]]),
        "expected 2, found 1",
    );
    assert_refused(
        ConfusionMatrix::from_counts(&["a"], array![[0.0]]),
        "no rows",
    );
    Ok(())
}

#[test]
fn a_constant_answer_leaves_some_metrics_undefined_and_says_why() -> Result<()> {
    let truth = Labels::from([0, 0, 1, 0, 0]);
    let weights = array![0.1, 0.2, 0.3, 0.7, 0.2];
    let card = Intervals::new().scorecard(
        (&truth, &weights),
        &from_probabilities(&[0.3; 5]),
        Some("1"),
    )?;
    let undefined = card
        .scores
        .iter()
        .filter(|score| score.estimate == Estimate::default());
    assert_eq!(
        undefined.map(|score| &score.name).collect::<Vec<_>>(),
        ["precision", "mcc"]
    );
    let value = |name| card.get(name).unwrap().value.unwrap();
    assert_close(
        "values",
        &["f1", "kappa", "roc_auc", "average_precision"].map(value),
        &[0.0, 0.0, 0.5, 0.2],
    );
    assert_eq!(card.findings[0].code, FindingCode::UndefinedMetric);
    assert!(
        card.findings[0]
            .message
            .contains("precision, because no row is predicted positive")
    );
    Ok(())
}

#[test]
fn averages_are_undefined_with_a_class_that_is() -> Result<()> {
    let matrix = ConfusionMatrix::new(&Labels::from([0, 0, 1, 2]), &Labels::from([0, 0, 1, 1]))?;
    assert_eq!(
        [Average::Macro, Average::Weighted].map(|average| matrix.precision(average)),
        [None, None]
    );
    assert_close(
        "F1",
        &[matrix.f1(Average::Macro).unwrap()],
        &[(1.0 + 2.0 / 3.0) / 3.0],
    );

    let with_unused_class = Labels::from_codes(&["a", "b", "c"], vec![0, 1])?;
    assert_eq!(
        metrics::f1_averaged(&with_unused_class, &with_unused_class, Average::Macro)?,
        Some(1.0)
    );
    Ok(())
}

#[test]
fn one_true_class_has_no_ranking() -> Result<()> {
    let truth = Labels::from([1, 1, 0]);
    let weights = array![1.0, 1.0, 0.0];
    assert_eq!(
        metrics::roc_auc((&truth, &weights), &[0.1, 0.2, 0.3], "1")?,
        None
    );
    assert_eq!(
        metrics::average_precision((&truth, &weights), &[0.1, 0.2, 0.3], "0")?,
        None
    );
    assert_eq!(
        metrics::balanced_accuracy((&truth, &weights), &truth)?,
        None
    );
    assert_refused(
        Intervals::new().roc_curve((&truth, &weights), &[0.1, 0.2, 0.3], "1"),
        "not of class `1`",
    );
    assert_refused(
        PrecisionRecallCurve::new((&truth, &weights), &[0.1, 0.2, 0.3], "0"),
        "of class `0`",
    );
    Ok(())
}

#[test]
fn r2_is_undefined_for_a_constant_target_and_exact_far_from_zero() -> Result<()> {
    assert_eq!(metrics::r2(&array![0.1, 0.1, 0.1], &[0.1, 0.1, 0.2])?, None);
    assert_eq!(
        metrics::r2(
            (&array![7.0, 0.1, 0.1], &array![0.0, 0.3, 0.7]),
            &[0.1, 0.1, 0.2]
        )?,
        None
    );
    let r2 = metrics::r2(
        &(array![0.0, 1.0, 3.0] + 1e15),
        &(array![1.0, 1.0, 3.0] + 1e15),
    )?;
    assert_close("R²", &[r2.unwrap()], &[1.0 - 9.0 / 42.0]);
    Ok(())
}

#[test]
fn certain_and_right_probabilities_lose_nothing() -> Result<()> {
    assert_eq!(
        metrics::log_loss(&Labels::from([0, 1, 1]), &[0.0, 1.0, 1.0], "1")?.to_bits(),
        0
    );
    Ok(())
}

#[test]
fn bad_input_is_refused() -> Result<()> {
    let truth = Labels::from(["no", "yes"]);
    assert_refused(
        metrics::accuracy(&truth, &Labels::from(["no"])),
        "expected 2, found 1",
    );
    assert_refused(
        metrics::roc_auc(&truth, &[0.5], "yes"),
        "expected 2, found 1",
    );
    assert_refused(
        metrics::roc_auc(&truth, &[0.5, f64::NAN], "yes"),
        "NaN in row 1",
    );
    assert_refused(
        metrics::roc_auc(&truth, &[0.5, 0.6], "yess"),
        "did you mean `yes`",
    );
    assert_refused(
        metrics::roc_auc((&truth, &array![1.0, -1.0]), &[0.5, 0.6], "yes"),
        "weights[1]",
    );
    assert_refused(metrics::log_loss(&truth, &[0.5, 1.5], "yes"), "from 0 to 1");
    assert_refused(
        metrics::brier(&truth, &[f64::NAN, 0.5], "yes"),
        "from 0 to 1",
    );
    assert_refused(metrics::mae(&array![1.0], &[f64::INFINITY]), "inf in row 0");
    assert_refused(metrics::mse(&array![1e200], &[-1e200]), "too large");
    assert_refused(metrics::mae(&Array1::<f64>::zeros(0), &[0.0; 0]), "no rows");
    assert_refused(
        CalibrationCurve::with_bins(&truth, &[0.1, 0.2], "yes", Binning::Quantile(0)),
        "1 or more",
    );

    let too_little =
        Predictions::from_probabilities(truth.classes(), array![[0.5, 0.5], [0.1, 0.2]])?;
    assert_refused(Metric::log_loss().score(&truth, &too_little), "row 1");
    let bare = Predictions::<Class>::new(truth.clone());
    assert_refused(Metric::roc_auc("yes").score(&truth, &bare), "no scores");
    assert_refused(Metric::brier().score(&truth, &bare), "Calibrated");
    let many: Labels = (0..6_000).collect();
    assert_refused(ConfusionMatrix::new(&many, &many), "regression metric");

    assert_refused(Metric::regression("rsme"), "did you mean `rmse`");
    assert_refused(Metric::classification("f1", None), "`f1_macro`");
    Ok(())
}

#[test]
fn a_metric_knows_its_direction_and_its_equals() {
    assert!(
        Metric::rmse().direction().is_better(1.0, 2.0)
            && Metric::r2().direction().is_better(0.9, 0.1)
    );
    assert_ne!(Metric::f1("a"), Metric::f1("b"));
    let undefined =
        || Metric::<f64>::custom("own", Direction::HigherIsBetter, |_, _| Ok(Some(f64::NAN)));
    let metric = undefined();
    assert!(metric == metric.clone() && metric != undefined());
    assert_eq!(
        metric.score(&array![1.0], &Predictions::new(array![1.0])),
        Ok(None)
    );
}
