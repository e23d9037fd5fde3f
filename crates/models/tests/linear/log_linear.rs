use aula_base::ndarray::{Array1, Array2, Axis, array};
use aula_base::{Dataset, FindingCode, Learner, Model, Random, Result, SparseMatrix};
use aula_models::{GammaRegression, LogLinearModel, PoissonRegression};

use crate::robust_errors::{assert_relative, assert_table, column, rows, weighted};
use crate::{LIKELIHOOD, assert_close, flat, numbers};

/// The rows with their exposure as the second column.
fn with_exposure(data: &Dataset<f64>) -> Dataset<f64> {
    let mut values = data.values().select(Axis(1), &[0, 0, 1, 2]);
    values
        .column_mut(1)
        .assign(&Array1::from(column("exposure")));
    let data = data.with_features(values).unwrap();
    data.with_names(["a", "years", "b", "c"]).unwrap()
}

#[test]
fn unpenalised_fits_equal_statsmodels() {
    for case in LIKELIHOOD["unpenalised"].as_array().unwrap() {
        let noise = case["noise"].as_str().unwrap();
        let mut data = rows(noise);
        let mut poisson = PoissonRegression::new();
        let mut gamma = GammaRegression::new();
        if case["plain"] == false {
            data = with_exposure(&weighted(noise));
            poisson = poisson.exposure("years");
            gamma = gamma.exposure("years");
        }
        let model = match noise {
            "poisson" => poisson.fit(&data).unwrap(),
            _ => gamma.fit(&data).unwrap(),
        };
        let inference = model.inference(&data).unwrap();
        assert_table(&inference, &case["classical"]);
        assert_table(&model.robust_inference(&data).unwrap(), &case["robust"]);
        let dispersion = inference.dispersion.unwrap();
        assert_relative(&[dispersion], &numbers(&case["dispersion"]), 1e-8);
        let means = model.predict(&data).unwrap().to_vec();
        assert_relative(&means, &numbers(&case["means"]), 1e-8);
    }
}

#[test]
fn penalised_fits_equal_scikit_learns_and_have_no_standard_errors() {
    for case in LIKELIHOOD["penalised"].as_array().unwrap() {
        let noise = case["noise"].as_str().unwrap();
        let data = weighted(noise);
        let alpha = case["alpha"].as_f64().unwrap();
        let intercept = case["intercept"] == true;
        let model = match noise {
            "poisson" => PoissonRegression::new()
                .alpha(alpha)
                .intercept(intercept)
                .fit(&data),
            _ => GammaRegression::new()
                .alpha(alpha)
                .intercept(intercept)
                .fit(&data),
        };
        let model = model.unwrap();
        assert_close(
            &flat(model.equation()),
            &numbers(&case["equation"]),
            1e-7,
            case,
        );
        assert!(model.report().converged() && model.inference(&data).is_err());
    }
}

#[test]
fn the_targets_units_move_only_the_intercept() {
    type Fit = fn(&Dataset<f64>) -> Result<LogLinearModel>;
    let fits: [Fit; 2] = [
        |data| PoissonRegression::new().fit(data),
        |data| GammaRegression::new().fit(data),
    ];
    let data = rows("gamma");
    for fit in fits {
        let usual = fit(&data).unwrap();
        for factor in [1e-170, 1e9, 1e170] {
            let model = fit(&data.with_target(data.target() * factor).unwrap()).unwrap();
            assert!(model.report().converged(), "{factor}");
            assert_relative(model.weights(), usual.weights(), 1e-8);
            let shift = model.intercept() - usual.intercept();
            assert_relative(&[shift], &[f64::ln(factor)], 1e-9);
        }
    }
}

#[test]
fn at_the_best_fit_the_errors_are_unrelated_to_every_column() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let n_columns = 1 + random.below(6);
        let x = Array2::from_shape_simple_fn((60, n_columns), || random.normal());
        let steepness = 3.0 * random.uniform();
        let y: Array1<f64> = x
            .column(0)
            .mapv(|x| (steepness * x + random.normal()).exp());
        let in_odd_units = (&x + 50.0) * 10f64.powi(seed as i32 % 7 - 3);
        let amounts = Dataset::regression(in_odd_units, y.clone()).unwrap();
        let counts: Dataset<f64> = amounts.with_target(y.mapv(f64::floor)).unwrap();

        let poisson = PoissonRegression::new().fit(&counts).unwrap();
        let gamma = GammaRegression::new().fit(&amounts).unwrap();
        assert!(
            poisson.report().converged() && gamma.report().converged(),
            "{seed}"
        );
        for errors in [
            (counts.target() - poisson.predict(&counts).unwrap()) / y.mean().unwrap(),
            &y / gamma.predict(&amounts).unwrap() - 1.0,
        ] {
            let sums = [vec![errors.sum()], errors.dot(&x).to_vec()].concat();
            assert_close(&sums, &vec![0.0; n_columns + 1], 1e-7, seed);
        }
    }
}

#[test]
fn a_level_with_no_events_is_named_unless_there_is_a_penalty() {
    let x = array![
        [0.3, 0.0],
        [1.1, 0.0],
        [2.0, 0.0],
        [0.7, 0.0],
        [0.4, 1.0],
        [1.5, 1.0]
    ];
    let data = Dataset::regression(x, array![1.0, 0.0, 5.0, 2.0, 0.0, 0.0]).unwrap();
    let data = data.with_names(["age", "town=Vic"]).unwrap();
    let model = PoissonRegression::new().fit(&data).unwrap();
    let [finding] = model.report().findings() else {
        panic!("{:?}", model.report());
    };
    assert_eq!(finding.code, FindingCode::Separation);
    assert_eq!(finding.columns, ["town=Vic"]);
    assert!(model.inference(&data).is_err());
    let penalised = PoissonRegression::new().lambda(0.01).fit(&data).unwrap();
    assert_eq!(penalised.report().findings(), []);
}

#[test]
fn a_rare_level_beside_huge_counts_is_not_taken_for_separation() {
    let data = Dataset::regression(
        array![[0.0], [0.0], [1.0], [1.0]],
        array![1e9, 3e9, 0.0, 1.0],
    );
    let model = PoissonRegression::new().fit(&data.unwrap()).unwrap();
    assert!(model.report().converged());
    assert_relative(&[model.weights()[0].exp()], &[0.5 / 2e9], 1e-6);
}

#[test]
fn collinear_columns_and_an_early_stop_are_reported() {
    let data = rows("poisson");
    let copied = data.values().select(Axis(1), &[0, 1, 0]);
    let model = PoissonRegression::new().fit(&data.with_features(copied).unwrap());
    let report = model.unwrap().report().clone();
    assert!(report.converged() && report.has(FindingCode::Collinear));
    let hurried = PoissonRegression::new()
        .max_iterations(1)
        .fit(&data)
        .unwrap();
    assert!(hurried.report().has(FindingCode::NotConverged));
}

#[test]
fn impossible_targets_and_exposures_are_refused_with_their_cause() {
    let rows = |years: f64, target: [f64; 3]| {
        let x = array![[1.0, 2.0], [2.0, years], [4.0, 1.0]];
        let data = Dataset::regression(x, target.to_vec()).unwrap();
        data.with_names(["age", "years"]).unwrap()
    };
    let poisson = PoissonRegression::new().exposure("years");
    let model = poisson.fit(&rows(1.0, [1.0, 2.0, 3.0])).unwrap();
    for (error, words) in [
        (
            poisson.fit(&rows(1.0, [1.0, -2.0, 3.0])).err(),
            "negative in 1 row (the first holds -2)",
        ),
        (poisson.fit(&rows(1.0, [0.0; 3])).err(), "0 in every row"),
        (
            GammaRegression::new()
                .fit(&rows(1.0, [0.0, 2.0, 0.0]))
                .err(),
            "0 or less in 2 rows",
        ),
        (
            poisson.fit(&rows(0.0, [1.0; 3])).err(),
            "exposure `years` is 0 or less",
        ),
        (
            poisson.fit(&rows(f64::NAN, [1.0; 3])).err(),
            "`years` is missing in 1 row",
        ),
        (
            model.predict(&rows(-1.0, [1.0; 3])).err(),
            "exposure `years` is 0 or less",
        ),
        (model.predict(array![[1e6, 1.0]]).err(), "the prediction"),
        (
            model.inference(&rows(1.0, [9.0, 2.0, 3.0])).err(),
            "not the best fit",
        ),
    ] {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_exposure_alone_gives_the_overall_rate() {
    let data = Dataset::regression(array![[2.0], [6.0]], array![3.0, 1.0]).unwrap();
    let data = data.with_names(["years"]).unwrap();
    let model = PoissonRegression::new()
        .exposure("years")
        .fit(&data)
        .unwrap();
    assert_relative(&model.predict(&data).unwrap().to_vec(), &[1.0, 3.0], 1e-12);
}

#[test]
fn a_wide_sparse_category_gets_each_levels_own_rate() {
    const LEVELS: usize = 1_200;
    // The first level is the reference, and each level has two rows.
    let cell = |row: usize| (row >= 2).then(|| (row / 2 - 1, 1.0));
    let x = SparseMatrix::from_rows(LEVELS - 1, (0..2 * LEVELS).map(cell)).unwrap();
    let mut counts = Array1::from_shape_fn(2 * LEVELS, |row| (1 + row * row % 7) as f64);
    let data = Dataset::regression(x, counts.clone()).unwrap();
    let means: Vec<f64> = (0..2 * LEVELS)
        .map(|row| counts[row].midpoint(counts[row ^ 1]))
        .collect();
    for model in [
        PoissonRegression::new().fit(&data).unwrap(),
        GammaRegression::new().lambda(1e-13).fit(&data).unwrap(),
    ] {
        assert_eq!(model.report().findings(), []);
        assert_relative(&model.predict(&data).unwrap().to_vec(), &means, 1e-5);
    }
    counts[10] = 0.0;
    counts[11] = 0.0;
    let model = PoissonRegression::new().fit(&data.with_target(counts).unwrap());
    assert!(model.unwrap().report().has(FindingCode::Separation));
}
