//! What must hold for any rows.

use aula_base::ndarray::Array1;
use aula_base::{Class, Labels, Predictions, Truth};
use aula_eval::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

/// Each row's class, probability (often tied) and whole weight.
type Row = (u32, f64, u8);

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let row = (
        0..2u32,
        (0..=10u8).prop_map(|tenths| f64::from(tenths) / 10.0),
        0..4u8,
    );
    prop::collection::vec(row, 1..40)
        .prop_filter("some weight", |rows| rows.iter().any(|row| row.2 > 0))
}

fn columns(rows: &[Row]) -> (Labels, Vec<f64>, Array1<f64>) {
    let classes = Labels::from_codes(&["0", "1"], rows.iter().map(|row| row.0).collect()).unwrap();
    (
        classes,
        rows.iter().map(|row| row.1).collect(),
        rows.iter().map(|row| f64::from(row.2)).collect(),
    )
}

fn card(truth: Truth<Class>, predictions: &Predictions<Class>) -> Vec<Score> {
    let intervals = Intervals::new().resamples(100);
    [Some("1"), None]
        .iter()
        .flat_map(|&class| {
            intervals
                .scorecard(truth, predictions, class)
                .unwrap()
                .scores
        })
        .collect()
}

fn assert_same(first: Option<f64>, second: Option<f64>, what: &str) {
    assert_within(1e-8, what, first.as_slice(), second.as_slice());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_weight_is_a_repeated_row_in_any_order(rows in rows()) {
        let (classes, given, weights) = columns(&rows);
        let repeated: Vec<Row> = rows.iter().rev().flat_map(|&row| vec![row; row.2.into()]).collect();
        let (repeated_classes, repeated_given, _) = columns(&repeated);
        let weighted = card((&classes, &weights).into(), &from_probabilities(&given));
        for (first, second) in weighted.iter().zip(card((&repeated_classes).into(), &from_probabilities(&repeated_given))) {
            assert_same(first.estimate.value, second.estimate.value, &first.name);
            // A bootstrap agrees only in distribution, which `intervals.rs` checks.
            if first.direction == Direction::HigherIsBetter {
                assert_same(first.estimate.low, second.estimate.low, &first.name);
                assert_same(first.estimate.high, second.estimate.high, &first.name);
            }
        }
    }

    #[test]
    fn values_ignore_the_weights_unit_and_intervals_stay_in_range(rows in rows(), power in -200..200) {
        let (classes, given, weights) = columns(&rows);
        let predictions = from_probabilities(&given);
        let scaled = card((&classes, &(&weights * 10f64.powi(power))).into(), &predictions);
        for (plain, scaled) in card((&classes, &weights).into(), &predictions).iter().zip(scaled) {
            assert_same(plain.estimate.value, scaled.estimate.value, &plain.name);
            let (lowest, highest) = Metric::classification(&plain.name, Some("1")).unwrap().range();
            for Estimate { value, low, high, .. } in [plain.estimate, scaled.estimate] {
                let chain = [Some(lowest - 1e-12), low, value, high, Some(highest + 1e-12)];
                prop_assert!(chain.iter().flatten().is_sorted(), "{}: {chain:?}", plain.name);
            }
        }
    }

    #[test]
    fn auc_is_the_share_of_pairs_in_order(rows in rows()) {
        let (classes, given, weights) = columns(&rows);
let mut ordered = 0.0;
let mut pairs = 0.0;
        for positive in rows.iter().filter(|row| row.0 == 1) {
            for negative in rows.iter().filter(|row| row.0 == 0) {
                let weight = f64::from(positive.2 * negative.2);
                ordered += weight * (f64::from(positive.1 > negative.1) + f64::from(positive.1 >= negative.1)) / 2.0;
                pairs += weight;
            }
        }
        let expected = (pairs > 0.0).then(|| ordered / pairs);
        prop_assert_eq!(metrics::roc_auc((&classes, &weights), &given, "1").unwrap(), expected);
        // The log-odds keep the order, with infinities at the ends. Negated, they rank the other class.
        let against: Vec<f64> = given.iter().map(|p| ((1.0 - p) / p).ln()).collect();
        prop_assert_eq!(metrics::roc_auc((&classes, &weights), &against, "0").unwrap(), expected);
    }

    #[test]
    fn the_threshold_curve_agrees_with_counting(rows in rows(), tenths in -1..12) {
        let (classes, given, weights) = columns(&rows);
        let threshold = f64::from(tenths) / 10.0;
        let predicted: Labels = given.iter().map(|&score| u32::from(score >= threshold)).collect();
        let counted = ConfusionMatrix::new((&classes, &weights), &predicted).unwrap().rates("1").unwrap();
        prop_assert_eq!(ThresholdCurve::new((&classes, &weights), &given, "1").unwrap().at(threshold), counted);
    }

    #[test]
    fn a_band_is_ordered_and_in_range(rows in rows(), group_size in 1..4usize) {
        let (classes, given, weights) = columns(&rows);
        let groups: Labels = (0..rows.len()).map(|row| row / group_size).collect();
        let intervals = Intervals::new().resamples(100).groups((group_size > 1).then_some(&groups));
        let roc = intervals.roc_curve((&classes, &weights), &given, "1").ok().and_then(|curve| curve.band);
        let other = intervals.precision_recall_curve((&classes, &weights), &given, "1").ok().and_then(|curve| curve.band);
        for band in roc.iter().chain(&other) {
            prop_assert!(band.low.iter().zip(&band.high).all(|(&low, &high)| [0.0, low, high, 1.0].is_sorted()), "{band:?}");
        }
    }
}
