//! Every metric and curve against scikit-learn, with ties and weights.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Class, Predictions, Truth};
use aula_eval::*;
use serde_json::Value;

use crate::support::*;

#[track_caller]
fn assert_metric(case: &Value, name: &str, found: impl Into<Option<f64>>) {
    assert_close(
        name,
        &[found.into().unwrap()],
        &[case["metrics"][name].as_f64().unwrap()],
    );
}

/// Checks each metric by its name and on the scorecard.
fn assert_class_metrics(
    case: &Value,
    truth: Truth<Class>,
    predictions: &Predictions<Class>,
    positive: Option<&str>,
) {
    for name in case["metrics"].as_object().unwrap().keys() {
        let metric = Metric::classification(name, positive).unwrap();
        assert_eq!(metric.name(), name);
        assert_metric(case, name, metric.score(truth, predictions).unwrap());
    }
    let card = Intervals::new()
        .scorecard(truth, predictions, positive)
        .unwrap();
    assert_eq!(card.scores.len(), if positive.is_some() { 14 } else { 18 });
    let values = Scorecard::without_intervals(truth, predictions, positive).unwrap();
    for (score, bare) in card.scores.iter().zip(values.scores) {
        assert_metric(case, &score.name, score.estimate.value);
        assert_metric(case, &score.name, bare.estimate.value);
    }
}

#[test]
fn binary_metrics() -> aula_base::Result<()> {
    for case in metric_fixtures("binary") {
        let classes = labels(&case["truth"]);
        let weights = weights(&case);
        let given = numbers(&case["probabilities"]);
        let truth = Truth::new(&classes, weights.as_ref());
        let predictions = from_probabilities(&given);
        assert_class_metrics(&case, truth, &predictions, Some("1"));

        let predicted = predictions.values();
        assert_metric(&case, "accuracy", metrics::accuracy(truth, predicted)?);
        assert_metric(
            &case,
            "balanced_accuracy",
            metrics::balanced_accuracy(truth, predicted)?,
        );
        assert_metric(
            &case,
            "geometric_mean",
            metrics::geometric_mean(truth, predicted)?,
        );
        assert_metric(&case, "mcc", metrics::mcc(truth, predicted)?);
        assert_metric(&case, "kappa", metrics::kappa(truth, predicted)?);
        assert_metric(
            &case,
            "precision",
            metrics::precision(truth, predicted, "1")?,
        );
        assert_metric(&case, "recall", metrics::recall(truth, predicted, "1")?);
        assert_metric(
            &case,
            "specificity",
            metrics::specificity(truth, predicted, "1")?,
        );
        assert_metric(&case, "npv", metrics::npv(truth, predicted, "1")?);
        assert_metric(&case, "f1", metrics::f1(truth, predicted, "1")?);
        assert_metric(&case, "roc_auc", metrics::roc_auc(truth, &given, "1")?);
        assert_metric(
            &case,
            "average_precision",
            metrics::average_precision(truth, &given, "1")?,
        );
        assert_metric(&case, "log_loss", metrics::log_loss(truth, &given, "1")?);
        assert_metric(&case, "brier", metrics::brier(truth, &given, "1")?);
    }
    Ok(())
}

#[test]
fn rates_at_a_threshold() -> aula_base::Result<()> {
    for case in metric_fixtures("binary") {
        let classes = labels(&case["truth"]);
        let weights = weights(&case);
        let curve = ThresholdCurve::new(
            Truth::new(&classes, weights.as_ref()),
            &numbers(&case["probabilities"]),
            "1",
        )?;
        let rates = curve.at(0.5);
        assert_close(
            "F2",
            &[rates.f_beta(2.0).unwrap()],
            &[case["f2"].as_f64().unwrap()],
        );
        for name in case["metrics"].as_object().unwrap().keys() {
            let metric = Metric::classification(name, Some("1"))?;
            match metric.needs() {
                Needs::Values => assert_metric(&case, name, metric.score_rates(&rates)?),
                _ => assert_refused(
                    metric.score_rates(&rates),
                    "does not follow from a confusion matrix",
                ),
            }
        }
    }
    Ok(())
}

#[test]
fn curves() -> aula_base::Result<()> {
    for case in metric_fixtures("binary") {
        let classes = labels(&case["truth"]);
        let weights = weights(&case);
        let given = numbers(&case["probabilities"]);
        let truth = Truth::new(&classes, weights.as_ref());

        let roc = RocCurve::new(truth, &given, "1")?;
        assert_close(
            "false positive rates",
            &roc.false_positive_rates,
            &numbers(&case["roc"][0]),
        );
        assert_close(
            "true positive rates",
            &roc.true_positive_rates,
            &numbers(&case["roc"][1]),
        );
        assert_eq!(roc.thresholds[1..], numbers(&case["roc"][2]));
        assert_metric(&case, "roc_auc", roc.auc);

        let curve = PrecisionRecallCurve::new(truth, &given, "1")?;
        assert_close(
            "recalls",
            &curve.recalls,
            &numbers(&case["precision_recall"][0]),
        );
        assert_close(
            "precisions",
            &curve.precisions,
            &numbers(&case["precision_recall"][1]),
        );
        assert_metric(&case, "average_precision", curve.average_precision);

        for (name, binning) in [
            ("uniform", Binning::Uniform(10)),
            ("quantile", Binning::Quantile(4)),
        ] {
            if let Some(expected) = case.get(name) {
                let bins = CalibrationCurve::with_bins(truth, &given, "1", binning)?.bins;
                let (observed, predicted): (Vec<f64>, Vec<f64>) =
                    bins.iter().map(|bin| (bin.observed, bin.predicted)).unzip();
                assert_close(name, &observed, &numbers(&expected[0]));
                assert_close(name, &predicted, &numbers(&expected[1]));
            }
        }
    }
    Ok(())
}

#[test]
fn multiclass_metrics() -> aula_base::Result<()> {
    for case in metric_fixtures("multiclass") {
        let classes = labels(&case["truth"]);
        let weights = weights(&case);
        let given =
            Array2::from_shape_vec((classes.len(), 4), numbers(&case["probabilities"])).unwrap();
        let predictions = Predictions::from_probabilities(classes.classes(), given)?;
        let truth = Truth::new(&classes, weights.as_ref());
        let predicted = predictions.values();
        assert_class_metrics(&case, truth, &predictions, None);

        assert_metric(
            &case,
            "precision_macro",
            metrics::precision_averaged(truth, predicted, Average::Macro)?,
        );
        assert_metric(
            &case,
            "recall_micro",
            metrics::recall_averaged(truth, predicted, Average::Micro)?,
        );
        assert_metric(
            &case,
            "f1_weighted",
            metrics::f1_averaged(truth, predicted, Average::Weighted)?,
        );
        assert_metric(
            &case,
            "roc_auc",
            metrics::roc_auc_multiclass(truth, &predictions)?,
        );
        assert_metric(
            &case,
            "average_precision",
            metrics::average_precision_multiclass(truth, &predictions)?,
        );
        assert_metric(
            &case,
            "log_loss",
            metrics::log_loss_multiclass(truth, &predictions)?,
        );
        assert_metric(
            &case,
            "brier",
            metrics::brier_multiclass(truth, &predictions)?,
        );

        let matrix = ConfusionMatrix::new(truth, predicted)?;
        assert_close(
            "matrix",
            matrix.counts().as_slice().unwrap(),
            &numbers(&case["matrix"]),
        );
        for (class, line) in matrix.report().classes.iter().enumerate() {
            let found = [
                line.precision.unwrap(),
                line.recall.unwrap(),
                line.f1.unwrap(),
                line.support,
            ];
            assert_close(
                "report",
                &found,
                &[0, 1, 2, 3].map(|column| numbers(&case["report"][column])[class]),
            );
        }
    }
    Ok(())
}

#[test]
fn regression_metrics() -> aula_base::Result<()> {
    for case in metric_fixtures("regression") {
        let actual = Array1::from(numbers(&case["truth"]));
        let weights = weights(&case);
        let truth = Truth::new(&actual, weights.as_ref());
        let predictions = Predictions::new(numbers(&case["predicted"]).into());
        let card = Intervals::new().scorecard(truth, &predictions, None)?;
        for name in ["mae", "mse", "rmse", "r2"] {
            assert_metric(
                &case,
                name,
                Metric::regression(name)?.score(truth, &predictions)?,
            );
            assert_metric(&case, name, card.get(name).unwrap().value);
        }
    }
    Ok(())
}
