//! Seeded datasets of any size, whose truth is known.
//!
//! One seed always gives the same rows. A generator refuses no rows, and more than [`MAX_CELLS`] cells.
//!
//! ```
//! # mod aula { pub use aula_base::*; pub use aula_data as data; }
//! let data = aula::data::synthetic::fraud(10_000, 42)?;
//! assert_eq!(data.class_totals(), [9_900.0, 100.0]);
//! # Ok::<(), aula::Error>(())
//! ```

use aula_base::{Class, Column, Dataset, Features, Labels, Random, Result, Schema, Target, check};
use ndarray::{Array1, Array2, Axis, s};

/// The most cells that a generator makes: 8 GB of numbers.
pub const MAX_CELLS: usize = 1_000_000_000;

/// The seed from which the classification lecture's rows follow.
const LECTURE_SEED: u32 = 1;

/// The lecture's garage example at any size from 2 rows. At 1,000 it is [`garage`](crate::garage).
///
/// Areas run from 30 to 200 m², and a home has a garage if its area passes a hidden threshold of 70 to 130.
pub fn garage(n_rows: usize) -> Result<Dataset<Class>> {
    let [area, threshold] = lecture_blocks(n_rows, [(30.0, 200.0), (70.0, 130.0)])?;
    let target = yes_or_no((0..n_rows).map(|row| area[row] > threshold[row]));
    Dataset::classification(area.insert_axis(Axis(1)), target)?.with_names(["area_m2"])
}

/// The lecture's vehicle example at any size from 2 rows. At 1,000 it is [`vehicle`](crate::vehicle), and at 30 the
/// slides' sample.
///
/// A customer buys if income (5 to 100 thousand euros) plus age (18 to 80) passes a hidden threshold of 70 to 130.
pub fn vehicle(n_rows: usize) -> Result<Dataset<Class>> {
    let [income, age, threshold] =
        lecture_blocks(n_rows, [(5.0, 100.0), (18.0, 80.0), (70.0, 130.0)])?;
    let target = yes_or_no((0..n_rows).map(|row| income[row] + age[row] > threshold[row]));
    let values =
        Array2::from_shape_fn((n_rows, 2), |(row, column)| [income[row], age[row]][column]);
    Dataset::classification(values, target)?.with_names(["income_keur", "age_years"])
}

/// For each range in turn, the next `n_rows` normal draws, stretched to fill that range exactly.
fn lecture_blocks<const N: usize>(
    n_rows: usize,
    ranges: [(f64, f64); N],
) -> Result<[Array1<f64>; N]> {
    check::at_least("n_rows", n_rows, 2)?;
    check_size(n_rows, N)?;
    let mut random = Random::new(LECTURE_SEED);
    Ok(ranges.map(|(low, high)| {
        let draws = Array1::from_shape_simple_fn(n_rows, || random.normal());
        let least = draws.fold(f64::INFINITY, |least, &draw| least.min(draw));
        let most = draws.fold(f64::NEG_INFINITY, |most, &draw| most.max(draw));
        draws.mapv(|draw| low + (draw - least) / (most - least) * (high - low))
    }))
}

/// The curve behind [`noisy_cubic`]: x³/2 − x²/2 − 2x + 1.
pub fn cubic(x: f64) -> f64 {
    0.5 * x.powi(3) - 0.5 * x.powi(2) - 2.0 * x + 1.0
}

/// One feature `x`, uniform from −3 to 3, and the target [`cubic`]`(x)` plus normal noise.
///
/// `noise` is the noise's standard deviation, and so the lowest RMSE that any model can expect on new rows.
pub fn noisy_cubic(n_rows: usize, noise: f64, seed: u32) -> Result<Dataset<f64>> {
    check_size(n_rows, 1)?;
    check::non_negative("noise", noise)?;
    let mut random = Random::new(seed);
    let x = Array1::from_shape_simple_fn(n_rows, || 6.0 * random.uniform() - 3.0);
    let target = x.mapv(|x| cubic(x) + noise * random.normal());
    Dataset::regression(x.insert_axis(Axis(1)), target)?.with_names(["x"])
}

/// Card payments, of which 1% (at least one) are frauds: class `yes`, against `no`.
///
/// The features `amount`, `distance`, `frequency` and `account_age` are standard normal for honest payments. Frauds
/// are shifted by a distance of 2, so the best possible ROC AUC is Φ(√2) ≈ 0.92.
pub fn fraud(n_rows: usize, seed: u32) -> Result<Dataset<Class>> {
    const SHIFTS: [f64; 4] = [1.4, 1.0, 1.0, -0.2];
    check_size(n_rows, SHIFTS.len())?;
    let mut random = Random::new(seed);
    let n_frauds = ((n_rows + 50) / 100).max(1);
    let is_fraud: Vec<bool> = random
        .permutation(n_rows)
        .into_iter()
        .map(|rank| rank < n_frauds)
        .collect();
    let values = Array2::from_shape_fn((n_rows, SHIFTS.len()), |(row, column)| {
        random.normal() + if is_fraud[row] { SHIFTS[column] } else { 0.0 }
    });
    Dataset::classification(values, yes_or_no(is_fraud))?.with_names([
        "amount",
        "distance",
        "frequency",
        "account_age",
    ])
}

/// Three overlapping classes in equal shares, `daisy`, `rose` and `tulip`, by `petal_length_cm` and `petal_width_cm`.
pub fn flowers(n_rows: usize, seed: u32) -> Result<Dataset<Class>> {
    const CLASSES: [&str; 3] = ["daisy", "rose", "tulip"];
    const CENTRES: [[f64; 2]; 3] = [[2.8, 2.0], [4.0, 3.6], [5.4, 2.6]];
    const SPREADS: [f64; 2] = [0.6, 0.45];
    check_size(n_rows, 2)?;
    let mut random = Random::new(seed);
    let codes: Vec<u32> = random
        .permutation(n_rows)
        .into_iter()
        .map(|rank| (rank % 3) as u32)
        .collect();
    let values = Array2::from_shape_fn((n_rows, 2), |(row, column)| {
        CENTRES[codes[row] as usize][column] + SPREADS[column] * random.normal()
    });
    Dataset::classification(values, Labels::from_codes(&CLASSES, codes)?)?
        .with_names(["petal_length_cm", "petal_width_cm"])
}

/// Standard normal features, and `yes` or `no` in equal shares with no link to them. No model can beat a coin.
pub fn pure_noise(n_rows: usize, n_columns: usize, seed: u32) -> Result<Dataset<Class>> {
    let mut random = Random::new(seed);
    let values = normal_matrix(n_rows, n_columns, &mut random)?;
    Dataset::classification(
        values,
        yes_or_no(
            random
                .permutation(n_rows)
                .into_iter()
                .map(|rank| rank % 2 == 1),
        ),
    )
}

/// `data` with `count` more standard normal columns, `noise_1`, `noise_2` and so on.
///
/// With one seed, a larger `count` keeps the columns of a smaller one.
pub fn with_noise_columns<T: Target>(
    data: &Dataset<T>,
    count: usize,
    seed: u32,
) -> Result<Dataset<T>> {
    let kept = data.n_columns();
    check_size(data.n_rows(), kept.saturating_add(count))?;
    let mut values = Array2::zeros((data.n_rows(), kept + count));
    values.slice_mut(s![.., ..kept]).assign(&data.values());
    for added in 0..count {
        // Streams of their own, or data made from the same seed would come back as its "noise".
        let mut random = Random::stream(seed, added);
        values
            .column_mut(kept + added)
            .map_inplace(|cell| *cell = random.normal());
    }
    let noise = (1..=count).map(|number| Column::number(format!("noise_{number}")));
    let schema = Schema::new(data.schema().columns().iter().cloned().chain(noise))?;
    data.with_features(Features::new(values).with_schema(schema)?)
}

/// A linear signal z = Xw + 0.5 with standard normal noise added.
///
/// The features are standard normal, with correlation 0.7^|i − j| between columns i and j, and w ~ N(0, 0.3²).
pub fn linear_regression(n_rows: usize, n_columns: usize, seed: u32) -> Result<Dataset<f64>> {
    let mut random = Random::new(seed);
    let (values, signal) = linear_signal(n_rows, n_columns, &mut random)?;
    Dataset::regression(values, signal.mapv(|z| z + random.normal()))
}

/// The features and signal z of [`linear_regression`], with class `yes` drawn with probability σ(z), or else `no`.
pub fn linear_classification(n_rows: usize, n_columns: usize, seed: u32) -> Result<Dataset<Class>> {
    let mut random = Random::new(seed);
    let (values, signal) = linear_signal(n_rows, n_columns, &mut random)?;
    Dataset::classification(
        values,
        yes_or_no(signal.iter().map(|&z| random.uniform() < sigmoid(z))),
    )
}

fn linear_signal(
    n_rows: usize,
    n_columns: usize,
    random: &mut Random,
) -> Result<(Array2<f64>, Array1<f64>)> {
    const CORRELATION: f64 = 0.7;
    let mut values = normal_matrix(n_rows, n_columns, random)?;
    let fresh_share = (1.0 - CORRELATION * CORRELATION).sqrt();
    for mut row in values.rows_mut() {
        for column in 1..n_columns {
            row[column] = CORRELATION * row[column - 1] + fresh_share * row[column];
        }
    }
    let weights = Array1::from_shape_simple_fn(n_columns, || 0.3 * random.normal());
    let signal = values.dot(&weights) + 0.5;
    Ok((values, signal))
}

/// Standard normal features with a curved boundary: `yes` if x₁x₂ + sin 2x₃ + (x₄² − 1)/2 + N(0, 0.3²) > 0.
///
/// It needs at least 4 columns. Any further ones are noise.
pub fn nonlinear_classification(
    n_rows: usize,
    n_columns: usize,
    seed: u32,
) -> Result<Dataset<Class>> {
    check::at_least("n_columns", n_columns, 4)?;
    let mut random = Random::new(seed);
    let values = normal_matrix(n_rows, n_columns, &mut random)?;
    let signal = values.map_axis(Axis(1), |x| {
        x[0] * x[1] + (2.0 * x[2]).sin() + (x[3] * x[3] - 1.0) / 2.0
    });
    Dataset::classification(
        values,
        yes_or_no(signal.iter().map(|z| z + 0.3 * random.normal() > 0.0)),
    )
}

/// True classes, about 30% `yes`, and a score for each: σ(y + N(0, 1)), where y is 1 for `yes` and 0 for `no`.
///
/// The expected ROC AUC is Φ(1/√2) ≈ 0.76.
pub fn scores(n_rows: usize, seed: u32) -> Result<(Labels, Array1<f64>)> {
    check_size(n_rows, 1)?;
    let mut random = Random::new(seed);
    let is_positive: Vec<bool> = (0..n_rows).map(|_| random.uniform() < 0.3).collect();
    let scores = is_positive
        .iter()
        .map(|&positive| sigmoid(f64::from(positive) + random.normal()))
        .collect();
    Ok((yes_or_no(is_positive), scores))
}

fn normal_matrix(n_rows: usize, n_columns: usize, random: &mut Random) -> Result<Array2<f64>> {
    check_size(n_rows, n_columns)?;
    Ok(Array2::from_shape_simple_fn((n_rows, n_columns), || {
        random.normal()
    }))
}

fn check_size(n_rows: usize, n_columns: usize) -> Result<()> {
    check::at_least("n_rows", n_rows, 1)?;
    check::at_least("n_columns", n_columns, 1)?;
    check::limit(
        "cells to generate",
        n_rows.saturating_mul(n_columns),
        MAX_CELLS,
        "ask for fewer rows or columns",
    )
}

fn yes_or_no(answers: impl IntoIterator<Item = bool>) -> Labels {
    Labels::from_codes(&["no", "yes"], answers.into_iter().map(u32::from).collect())
        .expect("each code is 0 or 1")
}

fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}
