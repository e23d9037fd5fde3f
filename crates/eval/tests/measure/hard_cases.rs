//! Intervals where the usual ones go wrong: rows in time, huge errors, rare classes, many groups and odd magnitudes.

use aula_base::ndarray::{Array1, array};
use aula_base::{FindingCode, Labels, Predictions, Random, Result, Truth, student};
use aula_eval::*;

use crate::support::*;

fn warns(card: &Scorecard, words: &str) -> bool {
    let mut findings = card.findings.iter();
    findings.any(|each| each.code == FindingCode::NarrowInterval && each.message.contains(words))
}

/// A target with a standard deviation of about 10, and predictions with normal errors of 2.
fn quantities(n_rows: usize, seed: u32) -> (Array1<f64>, Array1<f64>) {
    let mut random = Random::new(seed);
    let predicted = Array1::from_shape_fn(n_rows, |_| 10.0 * random.normal());
    (
        predicted.mapv(|value| value + 2.0 * random.normal()),
        predicted,
    )
}

#[test]
fn students_t_matches_scipy_at_any_degrees_of_freedom() {
    for case in uncertainty_fixture("student").as_array().unwrap() {
        let [degrees, share, quantile] = numbers(case)[..] else {
            panic!("three numbers")
        };
        let what = format!("{share} at {degrees} degrees");
        assert_within(
            1e-9,
            &what,
            &[student::quantile(share, degrees)],
            &[quantile],
        );
        let tails = 2.0 * share.min(1.0 - share);
        assert_within(
            1e-8,
            &what,
            &[student::two_sided_p(quantile, degrees) / tails],
            &[1.0],
        );
    }
}

#[test]
fn very_many_groups_of_one_row_are_as_independent_rows() -> Result<()> {
    let (truth, given) = sample(109_811, 3);
    let predictions = from_probabilities(&given);
    let grouped = Intervals::new().groups(&Labels::new(0..truth.len()));
    let found = width(grouped.estimate(&truth, &predictions, &Metric::accuracy())?);
    let expected = width(Intervals::new().estimate(&truth, &predictions, &Metric::accuracy())?);
    assert_within(1e-3, "width", &[found / expected], &[1.0]);
    Ok(())
}

#[test]
fn one_huge_error_widens_r2_as_it_does_rmse() -> Result<()> {
    let (truth, mut predicted) = quantities(500, 1);
    predicted[7] += 80.0;
    let card = Intervals::new().scorecard(&truth, &Predictions::new(predicted), None)?;
    let [_, _, highest_rmse] = parts(card.get("rmse").unwrap());
    let [_, lowest_r2, _] = parts(card.get("r2").unwrap());
    let implied = 1.0 - highest_rmse.powi(2) / truth.var(0.0);
    assert_within(0.15, "R²", &[lowest_r2], &[implied]);
    assert!(warns(&card, "a few errors are far larger"));
    Ok(())
}

#[test]
fn a_rare_class_is_named_and_ordinary_rows_get_no_warning() -> Result<()> {
    let (truth, given) = sample(1_000, 2);
    let predictions = from_probabilities(&given);
    let intervals = Intervals::new();
    assert_eq!(
        intervals
            .scorecard(&truth, &predictions, Some("1"))?
            .findings,
        []
    );
    let rare: Labels = (0..1_000).map(|row| u8::from(row % 50 == 0)).collect();
    let card = intervals.scorecard(&rare, &predictions, Some("1"))?;
    assert!(warns(&card, "`1` occurs in only 20 rows"));
    let card = intervals.scorecard(&Labels::new(vec![0; 1_000]), &predictions, Some("1"))?;
    assert!(warns(&card, "no row is of class `1`"));

    let (truth, predicted) = quantities(1_000, 2);
    assert_eq!(
        intervals
            .scorecard(&truth, &Predictions::new(predicted), None)?
            .findings,
        []
    );
    Ok(())
}

#[test]
fn the_targets_unit_changes_nothing_else() -> Result<()> {
    let (truth, predicted) = quantities(60, 4);
    let card_in = |unit: f64| {
        Intervals::new().scorecard(&(&truth * unit), &Predictions::new(&predicted * unit), None)
    };
    let plain = card_in(1.0)?;
    for unit in [1e-300, 1e-170, 1e170, 1e300] {
        let card = card_in(unit)?;
        for (name, unit) in [("mae", unit), ("rmse", unit), ("r2", 1.0)] {
            let found = parts(card.get(name).unwrap()).map(|part| part / unit);
            assert_close(name, &found, &parts(plain.get(name).unwrap()));
        }
        assert_eq!(card.get("mse"), Some(Estimate::default()));
        assert!(card.findings[0].message.contains("to square"));

        // The folds' standard deviation is √(2/3), and Student's t with 2 degrees of freedom reaches 4.302653.
        let scores = [unit, 2.0 * unit, 3.0 * unit];
        let deviation = FoldScores::new(&Metric::rmse(), scores).sd().unwrap();
        assert_close("deviation", &[deviation / unit], &[(2.0f64 / 3.0).sqrt()]);
        let margin = width(Intervals::new().mean(&scores)?) / 2.0;
        assert_within(1e-6, "margin", &[margin / unit], &[4.302653 / 3f64.sqrt()]);
    }
    Ok(())
}

#[test]
fn copies_that_follow_each_other_in_time_do_not_narrow_any_interval() -> Result<()> {
    let (truth, given) = sample(200, 5);
    let plain = Intervals::new().scorecard(&truth, &from_probabilities(&given), Some("1"))?;
    // Each row lasts for ten times, and the rows are not given in the order of time.
    let times = Random::new(1).permutation(2_000);
    let copied_truth: Labels = times
        .iter()
        .map(|time| truth.get(time / 10).unwrap())
        .collect();
    let copied: Vec<f64> = times.iter().map(|time| given[time / 10]).collect();
    let times: Array1<f64> = times.iter().map(|&time| time as f64).collect();
    let timed = Truth::from(&copied_truth).with_times(Some(&times));

    // Taken as independent, the copies would give a ratio of 1/√10.
    for score in Intervals::new()
        .scorecard(timed, &from_probabilities(&copied), Some("1"))?
        .scores
    {
        let ratio = width(score.estimate) / width(plain.get(&score.name).unwrap());
        assert!((0.7..1.5).contains(&ratio), "{}: {ratio}", score.name);
    }
    let area = |truth: Truth<_>| -> Result<f64> {
        let band = Intervals::new()
            .roc_curve(truth, &copied, "1")?
            .band
            .unwrap();
        Ok((Array1::from(band.high) - Array1::from(band.low)).sum())
    };
    assert!(area(timed)? > 2.0 * area(Truth::from(&copied_truth))?);
    Ok(())
}

#[test]
fn a_lead_within_one_week_proves_nothing() -> Result<()> {
    let truth: Labels = (0..200).map(|row| row % 2).collect();
    let scores = truth.indicator("1")?;
    let flipped = |row: usize| (row % 2) ^ usize::from(row < 14);
    let second: Labels = (0..200).map(flipped).collect();
    let times = Array1::range(0.0, 100.0, 0.5).floor();
    for (times, winner) in [(None, Winner::First), (Some(&times), Winner::CannotTell)] {
        let timed = Truth::from(&truth).with_times(times);
        let intervals = Intervals::new();
        assert_eq!(intervals.mcnemar(timed, &truth, &second)?.winner, winner);
        assert_eq!(
            intervals
                .delong(timed, &scores, &second.indicator("1")?, "1")?
                .winner,
            winner
        );
    }
    Ok(())
}

#[test]
fn too_few_times_and_a_drift_are_warned_of() -> Result<()> {
    let (truth, predicted) = quantities(300, 6);
    let card = |times: Array1<f64>, predicted: &Array1<f64>| {
        let timed = Truth::from(&truth).with_times(Some(&times));
        Intervals::new().scorecard(timed, &Predictions::new(predicted.clone()), None)
    };
    let days = Array1::range(0.0, 300.0, 1.0);
    let two_years = card(days.mapv(|day| day % 2.0), &predicted)?;
    assert!(warns(&two_years, "only 2 distinct times"));
    assert!(two_years.get("rmse").unwrap().interval().is_some());
    assert!(!warns(&card(days.clone(), &predicted)?, "drift"));
    assert!(warns(
        &card(days.clone(), &(&predicted + &days / 20.0))?,
        "drift"
    ));
    assert_refused(card(array![1.0], &predicted), "the number of times");
    Ok(())
}
