//! The top rows, costs, breakdowns, MAPE and paired comparisons, against cases worked by hand.

use aula_base::ndarray::{Array1, array};
use aula_base::{FindingCode, Labels, Predictions, Random, Result, Target, Truth};
use aula_eval::*;

use crate::support::*;

fn values(top: TopRows) -> [f64; 4] {
    let [precision, recall, lift] =
        [top.precision, top.recall, top.lift].map(|estimate| estimate.value.unwrap());
    [top.rows, precision, recall, lift]
}

#[test]
fn rows_that_tie_share_the_last_places_of_the_top() -> Result<()> {
    let truth = Labels::from([1, 1, 0, 0, 0, 1, 0, 0]);
    let scores = [0.9, 0.5, 0.5, 0.5, 0.5, 0.2, 0.1, 0.0];
    let top = |top: &str| Intervals::new().top(&truth, &scores, "1", top.parse()?);
    // The first row, and half of the four that tie, which hold one positive.
    assert_close("three", &values(top("3")?), &[3.0, 0.5, 0.5, 4.0 / 3.0]);
    assert_eq!(top("37.5%")?, top("3")?);
    assert_close("all", &values(top("500")?), &[8.0, 0.375, 1.0, 1.0]);
    assert_close(
        "one",
        &values(top("1%")?),
        &[1.0, 1.0, 1.0 / 3.0, 8.0 / 3.0],
    );
    for wrong in ["0", "0%", "101%", "0.1", "-3", "many", "NaN%"] {
        assert_refused(top(wrong), "such as 10%");
    }
    let curve = GainsCurve::new(&truth, &scores, "1")?;
    assert_close("gains", &[curve.at(0.375), curve.prevalence], &[0.5, 0.375]);
    Ok(())
}

#[test]
fn a_weight_in_the_top_is_a_repeated_row() -> Result<()> {
    let (truth, scores) = sample(100, 1);
    let twice: Labels = truth.iter().chain(truth.iter()).collect();
    let intervals = Intervals::new();
    let repeated = intervals.top(&twice, &scores.repeat(2), "1", Top::Rows(31))?;
    let weights = Array1::from_elem(100, 2.0);
    let weighted = intervals.top((&truth, &weights), &scores, "1", Top::Rows(31))?;
    assert_close(
        "precision",
        &parts(weighted.precision),
        &parts(repeated.precision),
    );
    assert_close("lift", &parts(weighted.lift), &parts(repeated.lift));
    Ok(())
}

#[test]
fn the_tops_intervals_are_as_wide_as_its_values_vary() -> Result<()> {
    let mut tops = Vec::new();
    for seed in 0..300 {
        let (truth, scores) = sample(500, seed);
        tops.push(Intervals::new().top(&truth, &scores, "1", Top::Share(0.2))?);
    }
    for part in [|top: &TopRows| top.precision, |top: &TopRows| top.lift] {
        let values: Array1<f64> = tops.iter().map(|top| parts(part(top))[0]).collect();
        let widths: Array1<f64> = tops.iter().map(|top| width(part(top))).collect();
        let ratio = widths.mean().unwrap() / (2.0 * 1.96 * values.std(1.0));
        // The standard deviation of 300 values is itself uncertain by 4%.
        assert_within(0.12, "width", &[ratio], &[1.0]);
    }
    Ok(())
}

#[test]
fn costs_are_for_a_thousand_rows() -> Result<()> {
    let truth = Labels::from([1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    let predicted = Labels::from([1, 0, 1, 1, 1, 0, 0, 0, 0, 0]);
    let costs = Intervals::new().costs(&truth, &predicted, "1", 2.0, 50.0)?;
    let found = [costs.model, costs.calling_nobody, costs.calling_everyone];
    let found = found.map(|cost| cost.value.unwrap());
    assert_close("costs", &found, &[5_600.0, 10_000.0, 1_600.0]);
    assert_refused(
        Intervals::new().costs(&truth, &predicted, "1", -1.0, 1.0),
        "false positive",
    );
    Ok(())
}

#[test]
fn mape_is_a_share_and_is_listed_only_for_positive_targets() -> Result<()> {
    let predictions = Predictions::new(array![110.0, 30.0]);
    let card = |truth| Intervals::new().scorecard(&truth, &predictions, None);
    let mape = card(array![100.0, 40.0])?.get("mape").unwrap();
    assert_close("mape", &[mape.value.unwrap()], &[(0.1 + 0.25) / 2.0]);
    assert_eq!(card(array![100.0, -40.0])?.get("mape"), None);
    assert_eq!(metrics::mape(&array![1.0, 0.0], &[1.0, 0.0])?, None);
    assert_eq!(metrics::mape(&array![-4.0], &[-3.0])?, Some(0.25));
    Ok(())
}

#[test]
fn two_maes_are_compared_by_the_paired_t_test() -> Result<()> {
    // The errors differ by 1, 2 and 3, and Student's t with 2 degrees of freedom reaches 4.302653.
    for unit in [1.0, 1e-170, 1e170] {
        let first = Predictions::new(array![2.0, -6.0, 3.0] * unit);
        let second = Predictions::new(array![1.0, 4.0, 0.0] * unit);
        let found = Intervals::new().compare(&Array1::zeros(3), &first, &second, &Metric::mae())?;
        let margin = 4.302653 / 3f64.sqrt();
        let found = parts(found.difference).map(|part| part / unit);
        assert_within(1e-6, "MAE", &found, &[2.0, 2.0 - margin, 2.0 + margin]);
    }
    Ok(())
}

/// Checks a comparison against the jackknife, which deletes each row in turn and needs no formula.
fn assert_matches_jackknife<T: Target>(
    truth: &T::Values,
    [first, second]: [&Predictions<T>; 2],
    metric: &Metric<T>,
) -> Result<Winner> {
    let count = first.n_rows();
    let mut differences = Array1::zeros(count);
    for row in 0..count {
        let weights = Array1::from_shape_fn(count, |other| f64::from(other != row));
        let truth = Truth::new(truth, Some(&weights));
        differences[row] =
            metric.score(truth, first)?.unwrap() - metric.score(truth, second)?.unwrap();
    }
    let standard_error = differences.std(0.0) * (count as f64 - 1.0).sqrt();
    let found = Intervals::new().compare(Truth::new(truth, None), first, second, metric)?;
    let ratio = width(found.difference) / (2.0 * 1.968 * standard_error);
    assert_within(0.03, metric.name(), &[ratio], &[1.0]);
    Ok(found.winner)
}

#[test]
fn every_kind_of_metric_is_compared_with_the_jackknifes_spread() -> Result<()> {
    let mut random = Random::new(2);
    let (truth, good) = sample(300, 1);
    let poor: Vec<f64> = good
        .iter()
        .map(|p| 0.2 * p + 0.8 * random.uniform())
        .collect();
    let models = [&from_probabilities(&good), &from_probabilities(&poor)];
    for name in [
        "accuracy",
        "f1",
        "mcc",
        "f1_macro",
        "roc_auc",
        "average_precision",
        "brier",
    ] {
        let metric = Metric::classification(name, Some("1"))?;
        assert_eq!(
            assert_matches_jackknife(&truth, models, &metric)?,
            Winner::First
        );
    }
    assert_matches_jackknife(&truth, models, &Metric::roc_auc_multiclass())?;

    let truth = Array1::from_shape_fn(300, |_| 50.0 + 5.0 * random.normal());
    let mut off_by = |size: f64| Predictions::new(truth.mapv(|y| y + size * random.normal()));
    let models = [&off_by(3.0), &off_by(2.0)];
    for name in ["mse", "rmse", "r2", "mape", "gamma_deviance"] {
        let metric = Metric::regression(name)?;
        assert_eq!(
            assert_matches_jackknife(&truth, models, &metric)?,
            Winner::Second
        );
    }
    let same = Intervals::new().compare(&truth, models[0], models[0], &Metric::rmse())?;
    assert_eq!((same.winner, same.p_value), (Winner::CannotTell, Some(1.0)));
    Ok(())
}

fn worse_levels(breakdown: &Breakdown) -> Vec<&str> {
    let worse = breakdown.levels.iter().filter(|level| level.is_worse);
    worse.map(|level| level.level.as_str()).collect()
}

#[test]
fn only_a_level_that_is_clearly_worse_is_named() -> Result<()> {
    let levels: Labels = (0..600).map(|row| ["a", "b", "c"][row % 3]).collect();
    let truth = Array1::zeros(600);
    let by = |error_in_b: f64| {
        let errors = Array1::from_shape_fn(600, |row| [1.0, error_in_b, -1.0][row % 3]);
        let predictions = Predictions::new(errors);
        Intervals::new().breakdown(&truth, &predictions, None, "shop", &levels, None)
    };
    let clear = by(3.0)?;
    assert_eq!(worse_levels(&clear), ["b"]);
    assert_eq!(clear.findings[0].code, FindingCode::WeakGroup);
    assert!(
        clear.findings[0]
            .message
            .contains("3.00 on those 200 rows, and 1.00")
    );
    assert_eq!(clear.levels[1].metrics.get("mae").unwrap().value, Some(3.0));
    // A gap of 5% is certain here, but too small to matter.
    assert_eq!(by(1.05)?.findings, []);

    let (truth, mut given) = sample(600, 3);
    let by = |given: &[f64]| {
        let predictions = from_probabilities(given);
        Intervals::new().breakdown(&truth, &predictions, Some("1"), "shop", &levels, None)
    };
    assert_eq!(by(&given)?.findings, []);
    let mut random = Random::new(1);
    for row in (2..600).step_by(3) {
        given[row] = random.uniform();
    }
    assert_eq!(worse_levels(&by(&given)?), ["c"]);
    Ok(())
}
