//! Intervals and bands. How often they cover the truth is measured in `benches/coverage.rs`.

use aula_base::ndarray::{Array1, array};
use aula_base::{Class, Labels, Predictions, Result};
use aula_eval::*;

use crate::support::*;

fn errors() -> (Array1<f64>, Predictions<f64>) {
    let errors = numbers(&uncertainty_fixture("bootstrap")["errors"]);
    (Array1::zeros(errors.len()), Predictions::new(errors.into()))
}

/// The mean squared error, as a user who never weights rows would write it.
fn own_mse() -> Metric<f64> {
    Metric::<f64>::custom("own", Direction::LowerIsBetter, |truth, predictions| {
        Ok((truth.values() - predictions.values()).pow2().mean())
    })
}

#[test]
fn wilson_matches_statsmodels() -> Result<()> {
    for case in uncertainty_fixture("wilson").as_array().unwrap() {
        let [successes, trials, level] = numbers(&case["arguments"])[..] else {
            panic!("three arguments")
        };
        let intervals = Intervals::new().level(level);
        let expected = numbers(&case["interval"]);
        assert_close(
            "proportion",
            &parts(intervals.proportion(successes, trials)?)[1..],
            &expected,
        );
        let matrix = ConfusionMatrix::from_counts(
            &["a", "b"],
            array![[successes, trials - successes], [4.0, 9.0]],
        )?;
        assert_close(
            "recall",
            &parts(intervals.of_matrix(&matrix, &Metric::recall("a"))?)[1..],
            &expected,
        );
    }
    Ok(())
}

#[test]
fn f1_has_the_interval_of_its_share_of_hits() -> Result<()> {
    // TP / (TP + FP + FN) is 8 of 10, and F1 = 2s / (1 + s).
    let matrix = ConfusionMatrix::from_counts(&["a", "b"], array![[8.0, 1.0], [1.0, 50.0]])?;
    let expected = [0.8, 0.49016247, 0.94331785].map(|share| 2.0 * share / (1.0 + share));
    assert_within(
        1e-8,
        "F1",
        &parts(Intervals::new().of_matrix(&matrix, &Metric::f1("a"))?),
        &expected,
    );
    Ok(())
}

#[test]
fn balanced_accuracy_has_its_textbook_error_on_many_rows() -> Result<()> {
    let matrix = ConfusionMatrix::from_counts(&["a", "b"], array![[8e4, 2e4], [3e5, 7e5]])?;
    let error = (0.8 * 0.2 / 1e5 + 0.7 * 0.3 / 1e6f64).sqrt() / 2.0;
    let found = width(Intervals::new().of_matrix(&matrix, &Metric::balanced_accuracy())?);
    assert_within(1e-3, "width", &[found / error], &[2.0 * 1.959964]);
    Ok(())
}

#[test]
fn a_class_that_is_missed_in_two_rows_may_yet_be_found() -> Result<()> {
    let matrix = ConfusionMatrix::from_counts(&["a", "b"], array![[0.0, 2.0], [10.0, 990.0]])?;
    // Two misses in two happen one time in four when recall is 0.5.
    for (metric, at_half_recall) in [
        (Metric::geometric_mean(), 0.7),
        (Metric::balanced_accuracy(), 0.745),
    ] {
        assert!(
            Intervals::new()
                .of_matrix(&matrix, &metric)?
                .contains(at_half_recall),
            "{metric}"
        );
    }
    Ok(())
}

#[test]
fn ranking_intervals_match_their_definitions() -> Result<()> {
    let case = uncertainty_fixture("ranking");
    let probabilities: Vec<f64> = numbers(&case["first"])
        .iter()
        .map(|score| 0.5 + score / 100.0)
        .collect();
    let truth = labels(&case["truth"]);
    let predictions = from_probabilities(&probabilities);
    for metric in [Metric::roc_auc("1"), Metric::average_precision("1")] {
        let found = Intervals::new().estimate(&truth, &predictions, &metric)?;
        assert_close(metric.name(), &parts(found), &numbers(&case[metric.name()]));
    }
    // With two classes, each against the rest has the same AUC, and so has their mean.
    let found = Intervals::new().estimate(&truth, &predictions, &Metric::roc_auc_multiclass())?;
    assert_close("mean AUC", &parts(found), &numbers(&case["roc_auc"]));
    Ok(())
}

#[test]
fn the_bootstraps_match_scipy_and_numpy() -> Result<()> {
    let case = uncertainty_fixture("bootstrap");
    let (truth, predictions) = errors();
    let intervals = Intervals::new().resamples(40_000);
    // One percent allows for the resampling's noise, and for BCa's widening on few rows.
    let bca = intervals.estimate(&truth, &predictions, &own_mse())?;
    assert_within(0.01, "BCa", &parts(bca)[1..], &numbers(&case["bca"]));
    let studentised = intervals.estimate(&truth, &predictions, &Metric::mse())?;
    assert_within(
        0.01,
        "studentised",
        &parts(studentised)[1..],
        &numbers(&case["studentised"]),
    );
    Ok(())
}

#[test]
fn a_bootstrap_takes_weights_as_repeats_and_copies_in_a_group_as_one_row() -> Result<()> {
    let (truth, predictions) = errors();
    let copies: Vec<usize> = (0..4 * truth.len()).map(|row| row / 4).collect();
    let copied_truth = Array1::zeros(copies.len());
    let copied = predictions.select_rows(&copies)?;
    let intervals = Intervals::new().resamples(5_000);
    let grouped = intervals.clone().groups(&Labels::from(&copies));
    let fours = Array1::from_elem(truth.len(), 4.0);
    let metric = Metric::mae();
    let widths =
        |intervals: &Intervals, truth: aula_base::Truth<f64>, predictions| -> Result<[f64; 2]> {
            Ok([
                intervals.estimate(truth, predictions, &metric)?,
                intervals.bootstrap(truth, predictions, &metric)?,
            ]
            .map(width))
        };
    let weighted = widths(&intervals, (&truth, &fours).into(), &predictions)?;
    let repeated = widths(&intervals, (&copied_truth).into(), &copied)?;
    assert_within(0.01, "weights", &weighted, &repeated);
    let plain = widths(&intervals, (&truth).into(), &predictions)?;
    let in_groups = widths(&grouped, (&copied_truth).into(), &copied)?;
    assert_within(0.02, "groups", &in_groups, &plain);
    assert!(plain[0] > 1.8 * repeated[0]);
    Ok(())
}

#[test]
fn copies_in_a_group_do_not_narrow_any_interval() -> Result<()> {
    let (truth, given) = sample(400, 5);
    let copies: Vec<usize> = (0..2_000).map(|row| row / 5).collect();
    let copied_truth: Labels = copies.iter().map(|&row| truth.get(row).unwrap()).collect();
    let copied: Vec<f64> = copies.iter().map(|&row| given[row]).collect();
    let grouped = Intervals::new().groups(&Labels::from(&copies));

    let plain = Intervals::new().scorecard(&truth, &from_probabilities(&given), Some("1"))?;
    for score in grouped
        .scorecard(&copied_truth, &from_probabilities(&copied), Some("1"))?
        .scores
    {
        assert_within(
            0.05,
            &score.name,
            &[width(score.estimate) / width(plain.get(&score.name).unwrap())],
            &[1.0],
        );
    }
    let area = |curve: RocCurve| {
        curve
            .band
            .map(|band| (Array1::from(band.high) - Array1::from(band.low)).sum())
    };
    let plain = Intervals::new().roc_curve(&truth, &given, "1")?;
    let in_groups = grouped.roc_curve(&copied_truth, &copied, "1")?;
    assert_within(
        0.15,
        "band",
        &[area(in_groups).unwrap() / area(plain).unwrap()],
        &[1.0],
    );
    Ok(())
}

#[test]
fn a_perfect_record_on_few_rows_is_not_certainty() -> Result<()> {
    let truth = Labels::from([0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
    let predictions = from_probabilities(&[0.1, 0.2, 0.1, 0.3, 0.2, 0.4, 0.9, 0.8, 0.7, 0.6]);
    for positive in [Some("1"), None] {
        let card = Intervals::new().scorecard(&truth, &predictions, positive)?;
        for score in card
            .scores
            .iter()
            .filter(|score| score.direction == Direction::HigherIsBetter)
        {
            let [value, low, high] = parts(score.estimate);
            assert!(
                value == 1.0 && high == 1.0 && (0.2..0.8).contains(&low),
                "{score:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn too_little_data_gives_a_value_and_no_interval() -> Result<()> {
    let few = Intervals::new().estimate(
        &array![1.0, 2.0],
        &Predictions::new(array![1.0, 4.0]),
        &Metric::mae(),
    )?;
    assert_eq!(few, Estimate::point(1.0));
    let (truth, given) = sample(50, 1);
    let one_group = Intervals::new().groups(&Labels::from([0; 50]));
    let card = one_group.scorecard(&truth, &from_probabilities(&given), Some("1"))?;
    assert!(
        card.scores
            .iter()
            .all(|score| score.estimate.value.is_some() && score.estimate.interval().is_none())
    );
    assert_eq!(one_group.roc_curve(&truth, &given, "1")?.band, None);
    assert_eq!(
        Intervals::new().proportion(0.0, 0.0)?.to_string(),
        "undefined"
    );
    Ok(())
}

#[test]
fn the_seed_alone_decides_a_bootstrap() -> Result<()> {
    let (truth, given) = sample(300, 9);
    let predictions = from_probabilities(&given);
    let run = |seed| -> Result<_> {
        let intervals = Intervals::new().seed(seed);
        Ok((
            intervals.bootstrap(&truth, &predictions, &Metric::mcc())?,
            intervals.roc_curve(&truth, &given, "1")?,
        ))
    };
    let first = on_threads(1, || run(1))?;
    assert_eq!(on_threads(3, || run(1))?, first);
    assert_ne!(run(2)?.0, first.0);
    Ok(())
}

#[test]
fn bad_settings_are_refused() {
    let truth = Labels::from([0, 1]);
    let estimate = |intervals: Intervals| {
        intervals.estimate(
            &truth,
            &Predictions::<Class>::new(truth.clone()),
            &Metric::accuracy(),
        )
    };
    assert_refused(estimate(Intervals::new().level(95.0)), "such as 0.95");
    assert_refused(estimate(Intervals::new().level(f64::NAN)), "such as 0.95");
    assert_refused(estimate(Intervals::new().resamples(0)), "100 or more");
    assert_refused(
        estimate(Intervals::new().resamples(usize::MAX)),
        "past the limit",
    );
    assert_refused(
        estimate(Intervals::new().groups(&Labels::from([1]))),
        "the number of groups",
    );
    assert_refused(
        Intervals::new().proportion(3.0, 2.0),
        "from 0 to the 2 trials",
    );
    assert_refused(
        Intervals::new().groups(&truth).proportion(1.0, 2.0),
        "give the rows",
    );
}
