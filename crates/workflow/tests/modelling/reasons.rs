//! Each prediction's reasons, against formulas and against the prediction itself.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{
    Class, Classifier, Column, Dataset, Features, Labels, Learner, Model, Random, Result, Schema,
};
use aula_models::*;
use aula_workflow::{
    AnyLearner, Blend, Fitting, ReasonScale, ReasonValue, Reasons, RowReasons, SavedModel,
};

/// `area`, `area (old)` and `town`, whose commonest level is the last.
fn features() -> Features {
    let mut random = Random::new(1);
    let cell = |(row, column): (usize, usize)| match column {
        2 => [0.0, 1.0, 2.0, 2.0][row % 4],
        _ => 5.0 + random.normal(),
    };
    let columns = [
        Column::number("area"),
        Column::number("area (old)"),
        Column::category("town", ["a*b", "c", "d"]),
    ];
    let values = Array2::from_shape_fn((80, 3), cell);
    Features::new(values)
        .with_schema(Schema::new(columns).unwrap())
        .unwrap()
}

fn quantities(formula: fn(f64, f64, usize) -> f64) -> Dataset<f64> {
    let features = features();
    let values = features.values();
    let rows = values.rows().into_iter();
    let target: Array1<f64> = rows
        .map(|row| formula(row[0], row[1], row[2] as usize))
        .collect();
    Dataset::regression(&features, target).unwrap()
}

fn classes(names: &[&str]) -> Dataset<Class> {
    let data = quantities(|area, old, town| area - old + town as f64);
    let mut random = Random::new(2);
    let class_of = |score: &f64| names[((score + random.normal()) as usize).min(names.len() - 1)];
    let labels: Labels = data.target().iter().map(class_of).collect();
    data.with_target(labels).unwrap()
}

fn contribution(row: &RowReasons, column: &str) -> f64 {
    let found = row.largest.iter().find(|reason| reason.column == column);
    found.unwrap().contribution
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-7 * expected.abs().max(1.0),
        "found {found}, expected {expected}"
    );
}

#[track_caller]
fn assert_add_up(reasons: &Reasons, outputs: impl IntoIterator<Item = f64>) {
    for (row, output) in reasons.rows.iter().zip(outputs) {
        let shown: f64 = row.largest.iter().map(|reason| reason.contribution).sum();
        assert_near(row.base + shown + row.rest, output);
    }
}

#[test]
fn a_linear_models_reasons_are_its_weights_times_the_distance_from_a_typical_row() -> Result<()> {
    let data = quantities(|area, old, town| 2.0 * area - 3.0 * old + [10.0, 20.0, 25.0][town]);
    let plain = Fitting::new(LinearRegression::new()).run(&data)?.model;
    // Without a summary, as in a released file, the typical row comes from the imputer.
    for model in [plain.clone().with_training(&data)?, plain] {
        let reasons = model.reasons(data.features(), 5)?;
        assert_eq!(
            (reasons.scale, reasons.findings.len()),
            (ReasonScale::Prediction, 0)
        );
        for (name, weight) in [("area", 2.0), ("area (old)", -3.0)] {
            let cells = data.features().column(name)?;
            let expected = weight * (cells[0] - cells.mean().unwrap());
            assert_near(contribution(&reasons.rows[0], name), expected);
        }
        let first = &reasons.rows[0].largest[0];
        assert_eq!(first.value, Some(ReasonValue::Text("a*b".into())));
        assert_near(first.contribution, 10.0 - 25.0);
        assert_add_up(&model.reasons(data.features(), 1)?, data.target().to_vec());
    }
    Ok(())
}

#[test]
fn a_product_is_shared_by_shapleys_rule() -> Result<()> {
    let data = quantities(|area, old, _| area * old);
    let model = Fitting::new(LinearRegression::new())
        .degree(2)
        .run(&data)?
        .model;
    let reasons = model.with_training(&data)?.reasons(data.features(), 3)?;
    assert_eq!(reasons.findings, []);
    let area = data.features().column("area")?;
    let old = data.features().column("area (old)")?;
    let expected = (area[0] - area.mean().unwrap()) * (old[0] + old.mean().unwrap()) / 2.0;
    assert_near(contribution(&reasons.rows[0], "area"), expected);
    Ok(())
}

#[test]
fn two_classes_are_explained_in_the_log_odds_of_the_positive_one() -> Result<()> {
    let data = classes(&["no", "yes"]);
    let linear = AnyLearner::from(LogisticRegression::new());
    let boosting = AnyLearner::from(GradientBoostingClassifier::new().trees(5));
    for (learner, positive) in [
        (&linear, "no"),
        (&linear, "yes"),
        (&boosting, "no"),
        (&boosting, "yes"),
    ] {
        let model = Fitting::new(learner.clone())
            .positive(positive)
            .run(&data)?
            .model;
        let reasons = model.reasons(data.features(), 2)?;
        assert_eq!(reasons.scale, ReasonScale::LogOdds);
        assert_eq!(reasons.rows[0].class.as_deref(), Some(positive));
        let probabilities = model.model::<Class>()?.probability_of(&data, positive)?;
        assert_add_up(&reasons, probabilities.mapv(|p| (p / (1.0 - p)).ln()));
    }
    Ok(())
}

#[test]
fn any_models_reasons_add_up_and_ignore_the_rows_beside_them() -> Result<()> {
    let data = classes(&["a", "b", "c"]);
    let rows = data.features().select_rows(&[0, 1, 2, 3, 4, 5])?;
    let learners: [(AnyLearner<Class>, bool); 4] = [
        (LogisticRegression::new().into(), true),
        (KNeighboursClassifier::new(5).into(), false),
        (RandomForestClassifier::new().trees(5).into(), true),
        (GradientBoostingClassifier::new().trees(5).into(), true),
    ];
    for (learner, is_exact) in learners {
        let model = Fitting::new(learner)
            .run(&data)?
            .model
            .with_training(&data)?;
        let reasons = model.reasons(&rows, 2)?;
        assert_eq!(reasons.findings.is_empty(), is_exact);
        let predictions = model.model::<Class>()?.predictions(&rows)?;
        let scores = predictions.scores()?;
        let codes = predictions.values().codes().iter().enumerate();
        assert_add_up(
            &reasons,
            codes.map(|(row, &code)| scores[[row, code as usize]]),
        );
        let alone = model.reasons(&rows.select_rows(&[4])?, 2)?;
        assert_near(
            alone.rows[0].largest[0].contribution,
            reasons.rows[4].largest[0].contribution,
        );
    }
    Ok(())
}

#[test]
fn a_blends_reasons_are_exact_and_add_up_to_its_probability() -> Result<()> {
    let data = classes(&["no", "yes"]);
    let boosting = GradientBoostingClassifier::new().trees(20).leaves(3);
    let model = SavedModel::new(&Blend::new([boosting.into()]).fit(&data)?);
    let reasons = model.reasons(data.features(), 2)?;
    assert_eq!(reasons.findings, []);
    assert_add_up(
        &reasons,
        model.model::<Class>()?.probability_of(&data, "yes")?,
    );
    Ok(())
}

#[test]
fn trees_of_the_first_release_get_sampled_reasons() -> Result<()> {
    let model = SavedModel::load(crate::fixture_path("format-1/forest_regressor.json"))?;
    let cells = Array2::from_elem((1, model.schema().n_columns()), 1.0);
    let rows = Features::new(cells).with_schema(model.schema().clone())?;
    assert_add_up(
        &model.reasons(&rows, 1)?,
        model.model::<f64>()?.predict(&rows)?,
    );
    Ok(())
}

#[test]
fn a_log_link_is_undone() -> Result<()> {
    let data = quantities(|area, old, _| (0.3 * area - 0.1 * old).exp());
    let boosting = GradientBoostingRegressor::new().loss(BoostingLoss::Poisson);
    let learners: [AnyLearner<f64>; 2] =
        [boosting.trees(5).into(), PoissonRegression::new().into()];
    for learner in learners {
        let model = Fitting::new(learner).run(&data)?.model;
        let reasons = model.reasons(data.features(), 3)?;
        assert_eq!(reasons.findings, []);
        assert_add_up(&reasons, model.model::<f64>()?.predict(&data)?);
    }
    Ok(())
}

#[test]
fn a_log_targets_reasons_are_in_the_targets_units() -> Result<()> {
    let data = quantities(|area, old, _| (0.3 * area - 0.1 * old).exp());
    let model = Fitting::new(LogTarget::new(AnyLearner::from(LinearRegression::new())))
        .run(&data)?
        .model;
    let reasons = model.reasons(data.features(), 3)?;
    assert_eq!(reasons.findings, []);
    assert_add_up(&reasons, data.target().to_vec());
    Ok(())
}

#[test]
fn a_texts_terms_are_one_reason() -> Result<()> {
    let data = classes(&["no", "yes"]);
    let note = |(row, class)| format!("case {row} was marked {class} by the clerk");
    let notes = Features::from_texts("note", data.target().iter().enumerate().map(note))?;
    let data = data.with_features(Features::join(&[data.features().clone(), notes])?)?;
    let rows = data.features().select_rows(&[0, 1])?;
    let learners: [AnyLearner<Class>; 2] = [
        LogisticRegression::new().into(),
        KNeighboursClassifier::new(5).into(),
    ];
    for learner in learners {
        let model = Fitting::new(learner)
            .run(&data)?
            .model
            .with_training(&data)?;
        let reasons = model.reasons(&rows, 1)?;
        assert_add_up(&reasons, model.model::<Class>()?.score_of(&rows, "yes")?);
        assert!(
            reasons
                .rows
                .iter()
                .any(|row| row.largest[0].column == "note")
        );
    }
    Ok(())
}

#[test]
fn a_bare_model_is_measured_from_zeros() -> Result<()> {
    let data = Dataset::regression(
        Array2::from_shape_fn((3, 1), |(row, _)| row as f64),
        vec![7.0, 9.0, 11.0],
    )?;
    let reasons =
        SavedModel::new(&LinearRegression::new().fit(&data)?).reasons(data.features(), 1)?;
    assert_near(reasons.rows[2].base, 7.0);
    assert_near(reasons.rows[2].largest[0].contribution, 4.0);
    Ok(())
}
