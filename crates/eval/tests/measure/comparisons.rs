//! Paired comparisons of two models.

use aula_base::ndarray::array;
use aula_base::{Labels, Result};
use aula_eval::*;

use crate::support::*;

#[test]
fn delong_matches_its_definition() -> Result<()> {
    let case = uncertainty_fixture("ranking");
    let truth = labels(&case["truth"]);
    let first = numbers(&case["first"]);
    let second = numbers(&case["second"]);
    let comparison = Intervals::new().delong(&truth, &first, &second, "1")?;
    assert_close(
        "difference",
        &parts(comparison.difference),
        &numbers(&case["difference"]),
    );
    assert_within(
        1e-10,
        "p",
        comparison.p_value.as_slice(),
        &[case["p"].as_f64().unwrap()],
    );
    assert_eq!(comparison.winner, Winner::First);
    assert_eq!(
        Intervals::new()
            .delong(&truth, &second, &first, "1")?
            .winner,
        Winner::Second
    );

    let with_itself = Intervals::new().delong(&truth, &first, &first, "1")?;
    assert_eq!(
        (with_itself.p_value, with_itself.winner),
        (Some(1.0), Winner::CannotTell)
    );
    Ok(())
}

#[test]
fn four_rows_cannot_tell_a_perfect_ranking_from_a_constant() -> Result<()> {
    let comparison = Intervals::new().delong(
        &Labels::from([0, 0, 1, 1]),
        &[1.0, 2.0, 3.0, 4.0],
        &[0.0; 4],
        "1",
    )?;
    assert_eq!(
        comparison.to_string(),
        "cannot tell which is better: difference 0.500"
    );
    Ok(())
}

#[test]
fn mcnemar_matches_statsmodels() -> Result<()> {
    let truth = Labels::from(["a"; 3]);
    let first = Labels::from(["a", "b", "a"]);
    let second = Labels::from(["c", "a", "a"]);
    for case in uncertainty_fixture("mcnemar").as_array().unwrap() {
        let counts = numbers(&case["counts"]);
        let p_value = case["p"].as_f64().unwrap();
        let wins = counts[0];
        let losses = counts[1];
        let comparison =
            Intervals::new().mcnemar((&truth, &array![wins, losses, 50.0]), &first, &second)?;
        let tolerance = if wins + losses > 5_000.0 { 1e-5 } else { 1e-10 };
        assert_within(tolerance, "p", comparison.p_value.as_slice(), &[p_value]);
        assert_close(
            "difference",
            comparison.difference.value.as_slice(),
            &[(wins - losses) / (wins + losses + 50.0)],
        );
        let better = if wins > losses {
            Winner::First
        } else {
            Winner::Second
        };
        assert_eq!(
            comparison.winner,
            if p_value < 0.05 {
                better
            } else {
                Winner::CannotTell
            }
        );
    }
    Ok(())
}

#[test]
fn a_lead_within_one_group_proves_nothing() -> Result<()> {
    let truth: Labels = Labels::from([1; 100]);
    let groups: Labels = (0..100).map(|row| row / 10).collect();
    let wrong_in_one_group: Labels = (0..100).map(|row| u8::from(row >= 10)).collect();
    assert_eq!(
        Intervals::new()
            .mcnemar(&truth, &truth, &wrong_in_one_group)?
            .winner,
        Winner::First
    );
    let grouped = Intervals::new()
        .groups(&groups)
        .mcnemar(&truth, &truth, &wrong_in_one_group)?;
    assert_eq!(grouped.winner, Winner::CannotTell);
    Ok(())
}

#[test]
fn the_corrected_t_test_matches_its_definition() -> Result<()> {
    let case = uncertainty_fixture("folds");
    let intervals = Intervals::new();
    let first = numbers(&case["first"]);
    let second = numbers(&case["second"]);
    let comparison =
        intervals.corrected_t_test(&first, &second, 1.0 / 9.0, Direction::HigherIsBetter)?;
    assert_within(
        1e-10,
        "difference",
        &parts(comparison.difference),
        &numbers(&case["difference"]),
    );
    assert_close(
        "p",
        comparison.p_value.as_slice(),
        &[case["p"].as_f64().unwrap()],
    );
    assert_eq!(comparison.winner, Winner::First);
    assert_eq!(
        intervals
            .corrected_t_test(&first, &second, 1.0 / 9.0, Direction::LowerIsBetter)?
            .winner,
        Winner::Second
    );

    // The standard error is √(1 × (1/3 + 1/2)), and t on 2 degrees of freedom reaches 4.302653.
    let margin = 4.302653 * (5.0f64 / 6.0).sqrt();
    assert_within(
        1e-6,
        "mean",
        &parts(intervals.mean_of_folds(&[1.0, 2.0, 3.0], 0.5)?),
        &[2.0, 2.0 - margin, 2.0 + margin],
    );
    // Student's t with 2 degrees of freedom reaches 4.302653, and the standard error is 1/√3.
    assert!(
        (intervals.mean(&[1.0, 2.0, 3.0])?.high.unwrap() - (2.0 + 4.302653 / 3f64.sqrt())).abs()
            < 1e-6
    );
    assert_eq!(intervals.mean_of_folds(&[1.0], 0.5)?, Estimate::point(1.0));
    assert_refused(intervals.mean_of_folds(&[], 0.5), "no scores");
    let margin = 4.302653 / 3f64.sqrt();
    assert_within(
        1e-6,
        "mean",
        &parts(intervals.mean(&[1.0, 2.0, 3.0])?),
        &[2.0, 2.0 - margin, 2.0 + margin],
    );
    assert_refused(
        intervals.corrected_t_test(&first, &[0.5], 0.25, Direction::LowerIsBetter),
        "expected 10, found 1",
    );
    Ok(())
}
