//! The partitioned sort, which large inputs take, against a plain one.

use aula_base::ndarray::{Array1, s};
use aula_base::{Labels, Random, Result, Truth};
use aula_eval::*;

use crate::support::*;

const N_ROWS: usize = 100_003;

/// The AUC, the average precision and the thresholds, by one comparison sort.
fn plainly(classes: &[bool], scores: &[f64], weights: &[f64]) -> (f64, f64, Vec<f64>) {
    let mut rows: Vec<usize> = (0..scores.len())
        .filter(|&row| weights[row] > 0.0)
        .collect();
    rows.sort_by(|&a, &b| scores[b].partial_cmp(&scores[a]).unwrap());
    let mut found = 0.0;
    let mut alarms = 0.0;
    let mut area = 0.0;
    let mut precisions = 0.0;
    let mut thresholds = Vec::new();
    for tied in rows.chunk_by(|&a, &b| scores[a] == scores[b]) {
        let of_class = |class| {
            tied.iter()
                .filter(|&&row| classes[row] == class)
                .map(|&row| weights[row])
                .sum::<f64>()
        };
        area += of_class(false) * (found + of_class(true) / 2.0);
        found += of_class(true);
        alarms += of_class(false);
        precisions += of_class(true) * found / (found + alarms);
        thresholds.push(scores[tied[0]]);
    }
    (area / (found * alarms), precisions / found, thresholds)
}

#[test]
fn any_distribution_of_scores_is_sorted_right() -> Result<()> {
    const EXTREMES: [f64; 8] = [
        f64::NEG_INFINITY,
        f64::MIN,
        -5e-324,
        -0.0,
        0.0,
        5e-324,
        f64::MAX,
        f64::INFINITY,
    ];
    let shapes: [fn(f64, usize) -> f64; 8] = [
        |draw, _| draw,
        |draw, _| (draw * 3.0).round(),
        |draw, _| (draw * 100.0).exp(),
        |draw, _| 1.0 + (draw * 1e3).round() * f64::EPSILON,
        |draw, _| draw.max(2.0),
        |draw, row| {
            if row % 5 == 0 {
                EXTREMES[row % 8]
            } else {
                draw
            }
        },
        |_, row| row as f64,
        |_, _| 0.5,
    ];
    let mut random = Random::new(3);
    let classes: Vec<bool> = (0..N_ROWS).map(|_| random.uniform() < 0.3).collect();
    let truth = Labels::from(&classes);
    let weights = Array1::from_shape_fn(N_ROWS, |_| random.below(4) as f64 * 0.3);
    for shape in shapes {
        let scores: Vec<f64> = (0..N_ROWS)
            .map(|row| shape(f64::from(classes[row]) + random.normal(), row))
            .collect();
        for weights in [None, Some(&weights)] {
            let truth = Truth::new(&truth, weights);
            let (auc, precision, thresholds) = plainly(
                &classes,
                &scores,
                &weights.map_or(vec![1.0; N_ROWS], Array1::to_vec),
            );
            let curve = RocCurve::new(truth, &scores, "true")?;
            let found = [
                curve.auc,
                metrics::average_precision(truth, &scores, "true")?.unwrap(),
            ];
            assert_within(1e-10, "areas", &found, &[auc, precision]);
            assert!(curve.thresholds[1..] == thresholds);
            assert_eq!(
                [
                    curve.false_positive_rates.last(),
                    curve.true_positive_rates.last()
                ],
                [Some(&1.0); 2]
            );
        }
    }
    Ok(())
}

#[test]
fn threads_and_strides_change_nothing() -> Result<()> {
    let (truth, scores) = sample(N_ROWS, 1);
    let spaced: Array1<f64> = scores.iter().flat_map(|&score| [score, f64::NAN]).collect();
    let alone = on_threads(1, || metrics::average_precision(&truth, &scores, "1"))?;
    assert_eq!(
        on_threads(3, || metrics::average_precision(
            &truth,
            spaced.slice(s![..;2]),
            "1"
        ))?,
        alone
    );
    assert_refused(
        metrics::roc_auc(&truth, spaced.slice(s![..N_ROWS]), "1"),
        "NaN in row 1,",
    );
    Ok(())
}

#[test]
fn a_thinned_curve_keeps_its_shape() -> Result<()> {
    let (truth, scores) = sample(20_000, 2);
    let whole = RocCurve::new(&truth, &scores, "1")?;
    for most in [0, 2, 3, 4, 5, 50, 300] {
        assert!((2..=most.max(2)).contains(&whole.thinned(most).thresholds.len()));
    }
    let RocCurve {
        false_positive_rates: x,
        true_positive_rates: y,
        ..
    } = whole.thinned(300);
    let area: f64 = (1..x.len())
        .map(|point| (x[point] - x[point - 1]) * (y[point] + y[point - 1]) / 2.0)
        .sum();
    assert_within(1e-3, "area", &[area], &[whole.auc]);

    let curve = ThresholdCurve::new(&truth, &scores, "1")?;
    assert!(
        curve
            .thinned(100)
            .iter()
            .all(|(threshold, rates)| curve.at(threshold) == rates)
    );
    assert_eq!(
        (curve.at(2.0).predicted_positives(), curve.at(2.0).total()),
        (0.0, 20_000.0)
    );
    Ok(())
}
