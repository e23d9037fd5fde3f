//! Selection with real learners.

mod importance;

use aula::data::synthetic::{fraud, pure_noise};
use aula::prelude::*;

/// The mean cross-validated accuracy over ten tables of noise.
fn on_noise(accuracy: impl Fn(&Dataset<Class>) -> aula::Result<FoldScores>) -> f64 {
    (0..10)
        .map(|seed| {
            accuracy(&pure_noise(100, 1000, seed).unwrap())
                .unwrap()
                .mean()
                .unwrap()
        })
        .sum::<f64>()
        / 10.0
}

#[test]
fn selecting_features_from_noise_scores_at_chance_inside_a_pipeline() {
    let pipeline = Pipeline::new(SelectBest::new(20), LogisticRegression::new());
    let honest = on_noise(|data| cross_validate(&pipeline, data, 5, Metric::accuracy()));
    assert!((honest - 0.5).abs() < 0.06, "{honest}");

    let leaky = on_noise(|data| {
        let selected = data.with_features(SelectBest::new(20).fit_transform(data)?.1)?;
        cross_validate(&LogisticRegression::new(), &selected, 5, Metric::accuracy())
    });
    assert!(
        leaky > 0.75,
        "selecting before the split should flatter the model, and gave {leaky}"
    );
}

#[test]
fn a_search_scores_each_candidate_as_if_it_were_alone() {
    let data = data::breast_cancer();
    let learner = |c| Pipeline::new(StandardScaler::new(), LogisticRegression::new().c(c));
    let values = log_space(1e-3, 1e2, 6);
    let search = GridSearch::new(values.clone(), learner, Metric::log_loss())
        .fit(&data)
        .unwrap();
    for (c, shared) in values.into_iter().zip(search.scores()) {
        let alone = cross_validate(&learner(c), &data, 5, Metric::log_loss()).unwrap();
        assert!(
            (alone.mean().unwrap() - shared.mean().unwrap()).abs() < 1e-6,
            "C = {c}"
        );
    }
}

#[test]
fn each_remedy_for_imbalance_finds_more_of_the_rare_class() {
    fn recall(learner: impl Learner<Target = Class>) -> f64 {
        cross_validate(&learner, &fraud(5000, 1).unwrap(), 5, Metric::recall("yes"))
            .unwrap()
            .mean()
            .unwrap()
    }
    let plain = LogisticRegression::new;
    for remedied in [
        recall(ClassWeighted::balanced(plain())),
        recall(Resampled::oversample(plain())),
        recall(Resampled::undersample(plain())),
        recall(TunedThreshold::new(
            plain(),
            "yes",
            ThresholdRule::min_recall(0.85),
        )),
    ] {
        assert!(remedied > recall(plain()) + 0.2, "{remedied}");
    }
}
