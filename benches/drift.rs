//! How often `aula check` raises a false alarm, and how often it finds a shift of half a standard deviation.
//!
//! `cargo bench --bench drift`
//!
//! Each trial draws its own training rows, so the rates are not those of one lucky model.

use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use aula::{Column, Random, Result, Schema};
use rayon::prelude::*;

const TRIALS: usize = 300;
const NEW_ROWS: usize = 500;
const MOST_FALSE_ALARMS: f64 = 5.0;
const FEWEST_FOUND: f64 = 95.0;

/// A column of numbers: its name, its standard deviation, and how to draw a cell.
type Source = (&'static str, f64, fn(&mut Random) -> f64);

const NUMBERS: [Source; 6] = [
    ("normal", 1.0, Random::normal),
    ("uniform", 0.289, Random::uniform),
    ("log-normal", 2.161, |random| random.normal().exp()),
    ("rating", 1.414, |random| random.below(5) as f64),
    ("rare flag", 0.196, |random| {
        f64::from(random.uniform() < 0.04)
    }),
    ("a tenth missing", 1.0, |random| match random.below(10) {
        0 => f64::NAN,
        _ => random.normal(),
    }),
];
/// Categories with this many levels, of which the first are the commonest.
const LEVELS: [usize; 2] = [4, 400];

fn draw(rows: usize, random: &mut Random) -> Result<Features> {
    let shape = (rows, NUMBERS.len() + LEVELS.len());
    let values = Array2::from_shape_fn(shape, |(_, column)| match NUMBERS.get(column) {
        Some((_, _, draw)) => draw(random),
        None => (random.uniform().powi(3) * LEVELS[column - NUMBERS.len()] as f64).floor(),
    });
    let category = |count: usize| {
        let levels = (0..count).map(|level| level.to_string());
        Column::category(format!("{count} levels"), levels)
    };
    let numbers = NUMBERS.map(|(name, ..)| Column::number(name));
    let schema = Schema::new(numbers.into_iter().chain(LEVELS.map(category)))?;
    Features::new(values).with_schema(schema)
}

/// Whether unchanged rows raise an alarm, and then whether each number's shift is found in its own column.
fn trial(training_rows: usize, random: &mut Random) -> Result<Vec<bool>> {
    let train = Dataset::regression(draw(training_rows, random)?, Array1::zeros(training_rows))?;
    let model = SavedModel::new(&MeanBaseline::new().fit(&train)?).with_training(&train)?;
    let new = draw(NEW_ROWS, random)?;
    let mut alarms = vec![model.check(&new)?.has_drift()];
    for (position, (name, deviation, _)) in NUMBERS.into_iter().enumerate() {
        let shift = [-0.5, 0.5][random.below(2)] * deviation;
        let mut values = new.values().to_owned();
        values
            .column_mut(position)
            .mapv_inplace(|cell| cell + shift);
        let report = model.check(&new.with_values(values)?)?;
        let mut columns = report.columns.iter();
        alarms.push(columns.any(|column| column.drifted && column.name == name));
    }
    Ok(alarms)
}

fn main() -> Result<()> {
    println!("Per cent of {TRIALS} trials, with {NEW_ROWS} new rows.\n");
    let mut is_within_bounds = true;
    for training_rows in [200, 1_000, 10_000] {
        let run = |index| {
            trial(
                training_rows,
                &mut Random::stream(training_rows as u32, index),
            )
        };
        let trials: Vec<Vec<bool>> = (0..TRIALS)
            .into_par_iter()
            .map(run)
            .collect::<Result<_>>()?;
        let percent = |at: usize| {
            100.0 * trials.iter().filter(|alarms| alarms[at]).count() as f64 / TRIALS as f64
        };
        print!(
            "{training_rows} training rows: false alarms {:.1}; found",
            percent(0)
        );
        is_within_bounds &= percent(0) <= MOST_FALSE_ALARMS;
        for (at, (name, ..)) in (1..).zip(NUMBERS) {
            print!(", {name} {:.1}", percent(at));
            is_within_bounds &= percent(at) >= FEWEST_FOUND;
        }
        println!();
    }
    assert!(is_within_bounds, "a rate is out of bounds");
    Ok(())
}
