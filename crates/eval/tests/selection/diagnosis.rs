use aula_base::FindingCode;
use aula_eval::*;

fn around(metric: &Metric<f64>, mean: f64) -> FoldScores {
    FoldScores::new(metric, [mean - 0.01, mean, mean + 0.01])
}

/// An RMSE curve with these training and validation errors at 50 and at 100 rows, a floor of 1 and a baseline of 3.
fn diagnose(half: (f64, f64), full: (f64, f64)) -> Diagnosis {
    let scores = |mean| around(&Metric::rmse(), mean);
    let points = [(50, half), (100, full)]
        .map(|(size, (train, held_out))| (size, scores(train), scores(held_out)));
    Diagnosis::new(&LearningCurve::new(points).unwrap(), &scores(3.0), 1.0).unwrap()
}

#[test]
fn the_four_verdicts() {
    for (half, full, verdict, more_rows_help) in [
        ((0.95, 1.06), (0.98, 1.03), Verdict::GoodFit, false),
        ((1.95, 2.06), (1.98, 2.03), Verdict::HighBias, false),
        ((1.7, 2.4), (1.85, 2.03), Verdict::HighBias, false),
        ((2.5, 3.1), (2.7, 3.0), Verdict::HighBias, false),
        ((0.2, 2.5), (0.4, 1.9), Verdict::HighVariance, true),
        ((1.4, 2.9), (1.6, 2.5), Verdict::Both, true),
    ] {
        let diagnosis = diagnose(half, full);
        assert_eq!(
            (diagnosis.verdict, diagnosis.more_rows_help),
            (verdict, more_rows_help),
            "{diagnosis}"
        );
    }
}

#[test]
fn recalling_the_training_rows_is_no_fault_at_the_floor() {
    assert_eq!(diagnose((0.0, 1.06), (0.0, 1.04)).verdict, Verdict::GoodFit);
}

#[test]
fn the_evidence_gives_the_numbers() {
    let diagnosis = diagnose((1.95, 2.06), (1.98, 2.03));
    assert_eq!(
        diagnosis.evidence[0],
        "Its training RMSE is 1.98: 0.98 worse than the reference, 1.00."
    );
    assert!(diagnose((1.95, 2.031), (1.98, 2.03)).evidence[3].contains("it was no worse"));
    assert_eq!(
        diagnosis
            .findings()
            .iter()
            .map(|finding| finding.code)
            .collect::<Vec<_>>(),
        [FindingCode::HighBias]
    );
}

#[test]
fn a_metric_where_higher_is_better_reads_the_other_way() {
    let scores = |mean| around(&Metric::r2(), mean);
    let curve = LearningCurve::new([(100, scores(0.51), scores(0.5))]).unwrap();
    assert_eq!(
        Diagnosis::new(&curve, &scores(0.0), &scores(0.9))
            .unwrap()
            .verdict,
        Verdict::HighBias
    );
    assert!(Diagnosis::new(&curve, &around(&Metric::rmse(), 1.0), 0.9).is_err());
    assert!(Diagnosis::new(&curve, &scores(0.0), f64::NAN).is_err());
}
