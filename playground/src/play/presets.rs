//! The points that the page can start from.

use std::f64::consts::{PI, TAU};

use aula::data::{self, synthetic};
use aula::{Class, Dataset, Labels, Random, Result};

use super::scene::Scene;

const N_POINTS: usize = 200;
const SEED: u32 = 42;

type Preset = (&'static str, fn() -> Result<Scene>);

/// The first is the default.
pub const PRESETS: [Preset; 11] = [
    ("vehicle", || first_rows(&data::vehicle())),
    ("garage", garage),
    ("flowers", || first_rows(&synthetic::flowers(150, SEED)?)),
    ("cancer", || first_rows(&data::breast_cancer())),
    ("fraud", fraud),
    ("moons", || Ok(shape(moons, 0.18))),
    ("circles", || Ok(shape(circles, 0.12))),
    ("xor", || Ok(shape(xor, 0.4))),
    ("spiral", || Ok(shape(spiral, 0.05))),
    ("cubic", cubic),
    ("diabetes", diabetes),
];

/// The preset of this name, or else the default.
pub fn find(wanted: Option<&str>) -> Result<(&'static str, Scene)> {
    let found = PRESETS.iter().find(|(name, _)| Some(*name) == wanted);
    let (name, make) = found.unwrap_or(&PRESETS[0]);
    Ok((*name, make()?))
}

/// The first two columns of the first rows.
fn first_rows(data: &Dataset<Class>) -> Result<Scene> {
    let rows: Vec<usize> = (0..data.n_rows().min(N_POINTS)).collect();
    let data = data.select_rows(&rows)?;
    let names = data.schema().names();
    let [x, y] = [0, 1].map(|column| data.values().column(column).to_vec());
    Ok(Scene::plane([names[0], names[1]], &x, &y, data.target()))
}

fn garage() -> Result<Scene> {
    let (data, _) = data::garage().split_at(N_POINTS)?;
    let area = data.values().column(0).to_vec();
    Ok(Scene::strip(["area_m2", "garage"], &area, data.target()))
}

/// One payment in ten is a fraud. At the lesson's one in a hundred, there would be two.
fn fraud() -> Result<Scene> {
    let data = synthetic::fraud(10 * N_POINTS, SEED)?;
    let (mut rows, honest): (Vec<usize>, Vec<usize>) =
        (0..data.n_rows()).partition(|&row| data.target().get(row) == Some("yes"));
    rows.extend(honest);
    first_rows(&data.select_rows(&rows)?)
}

fn cubic() -> Result<Scene> {
    let data = synthetic::noisy_cubic(40, 2.0, SEED)?;
    let x = data.values().column(0).to_vec();
    Ok(Scene::curve(["x", "y"], &x, &data.target().to_vec()))
}

fn diabetes() -> Result<Scene> {
    let (data, _) = data::diabetes().split_at(N_POINTS)?;
    let bmi = data.features().column("bmi")?.to_vec();
    let progression = data.target().to_vec();
    Ok(Scene::curve(["bmi", "progression"], &bmi, &progression))
}

/// Two classes, each scattered about a track. `track` is given a side, −1 or 1, and the share of the way along.
fn shape(track: fn(f64, f64) -> [f64; 2], noise: f64) -> Scene {
    let mut random = Random::new(SEED);
    let mut x = Vec::new();
    let mut y = Vec::new();
    let mut classes = Vec::new();
    for (class, side) in [("A", -1.0), ("B", 1.0)] {
        for _ in 0..N_POINTS / 2 {
            let place = track(side, random.uniform());
            x.push(place[0] + noise * random.normal());
            y.push(place[1] + noise * random.normal());
            classes.push(class);
        }
    }
    Scene::plane(["x₁", "x₂"], &x, &y, &Labels::new(classes))
}

fn moons(side: f64, along: f64) -> [f64; 2] {
    let (sine, cosine) = (PI * along).sin_cos();
    [side * (0.5 - cosine), side * (0.25 - sine)]
}

fn circles(side: f64, along: f64) -> [f64; 2] {
    let radius = 0.75 - 0.25 * side;
    let (sine, cosine) = (TAU * along).sin_cos();
    [radius * cosine, radius * sine]
}

fn xor(side: f64, along: f64) -> [f64; 2] {
    let x = (along - 0.5).signum();
    [x, side * x]
}

fn spiral(side: f64, along: f64) -> [f64; 2] {
    let radius = side * (0.1 + along.sqrt());
    let (sine, cosine) = (1.25 * TAU * along.sqrt()).sin_cos();
    [radius * cosine, radius * sine]
}
