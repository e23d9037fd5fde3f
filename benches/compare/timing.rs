//! Reading a task's data, and timing it.

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Instant;

use aula::ndarray::{Array1, Array2};
use serde_json::json;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// One timed run of a task.
pub struct Run {
    seconds: f64,
    /// The numbers from which `quality.py` scores the result.
    pub answer: Vec<f64>,
}

impl Run {
    pub fn since(start: Instant, answer: Vec<f64>) -> Self {
        Self {
            seconds: start.elapsed().as_secs_f64(),
            answer,
        }
    }
}

/// Runs a task three to seven times, and prints its times and its answer as JSON.
///
/// Each run reads its data afresh, so that nothing learnt about it in one run helps the next.
pub fn repeat(task: impl Fn() -> Outcome<Run>) -> Outcome<()> {
    let mut seconds = Vec::new();
    let mut answer = Vec::new();
    let began = Instant::now();
    while seconds.len() < 3 || (seconds.len() < 7 && began.elapsed().as_secs() < 2) {
        let run = task()?;
        seconds.push(run.seconds);
        answer = run.answer;
    }
    println!("{}", json!({ "seconds": seconds, "answer": answer }));
    Ok(())
}

/// The matrix and the target of a dense task.
pub fn read_table(folder: &Path) -> Outcome<(Array2<f64>, Array1<f64>)> {
    let cells = read_numbers(&folder.join("x.bin"))?;
    let y = read_numbers(&folder.join("y.bin"))?;
    let x = Array2::from_shape_vec((y.len(), cells.len() / y.len()), cells)?;
    Ok((x, y.into()))
}

pub fn read_numbers(path: &Path) -> Outcome<Vec<f64>> {
    let file = File::open(path)?;
    let mut numbers = vec![0.0; file.metadata()?.len() as usize / 8];
    let mut reader = BufReader::with_capacity(1 << 18, file);
    let mut bytes = [0; 8];
    for number in &mut numbers {
        reader.read_exact(&mut bytes)?;
        *number = f64::from_ne_bytes(bytes);
    }
    Ok(numbers)
}

pub fn classes_of<'a>(y: impl IntoIterator<Item = &'a f64>) -> Vec<bool> {
    y.into_iter().map(|&class| class == 1.0).collect()
}
