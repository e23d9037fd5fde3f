//! The reader's speed, peak memory and growth: `cargo bench --bench reader`.
//!
//! It times a file on disk to a `Dataset`. Each reading runs in a process of its own, so that the peak is its alone.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use aula::data::{ColumnChoice, Reader, synthetic};

const RUNS: usize = 5;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Shape {
    name: &'static str,
    rows: usize,
    columns: usize,
    separator: char,
    cell: fn(f64) -> String,
}

const FULL: Shape = Shape {
    name: "17 digits",
    rows: 500_000,
    columns: 50,
    separator: ',',
    cell: |value| value.to_string(),
};
const TENTH: Shape = Shape {
    rows: 50_000,
    ..FULL
};
const SHAPES: [Shape; 8] = [
    FULL,
    TENTH,
    Shape {
        rows: 200,
        columns: 5_000,
        ..FULL
    },
    Shape {
        name: "whole numbers",
        cell: |value| ((value * 100.0) as i64).to_string(),
        ..TENTH
    },
    Shape {
        name: "decimal commas",
        separator: ';',
        cell: |value| format!("{value:.4}").replace('.', ","),
        ..TENTH
    },
    Shape {
        name: "quoted",
        cell: |value| format!("\"{value:.4}\""),
        ..TENTH
    },
    Shape {
        name: "currency",
        cell: |value| format!("${:.2}", value.abs() * 100.0),
        ..TENTH
    },
    Shape {
        name: "categories",
        cell: |value| format!("level {}", (value * 3.0) as i64),
        ..TENTH
    },
];

fn main() -> Outcome<()> {
    if let Some(path) = std::env::args()
        .skip_while(|argument| argument != "--read")
        .nth(1)
    {
        return read_once(&path);
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table.csv");
    println!(
        "{:<16}{:>14}{:>9}{:>9}{:>9}{:>15}",
        "cells", "shape", "file MB", "seconds", "peak MB", "peak / matrix"
    );
    for shape in SHAPES {
        write(&shape, &path)?;
        let mut runs = (0..RUNS)
            .map(|_| read_in_child(&path))
            .collect::<Outcome<Vec<_>>>()?;
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (seconds, peak) = runs[RUNS / 2];
        let (file, matrix) = (
            path.metadata()?.len() as f64 / 1e6,
            (8 * shape.rows * shape.columns) as f64 / 1e6,
        );
        let size = format!("{}×{}", shape.rows, shape.columns);
        println!(
            "{:<16}{size:>14}{file:>9.0}{seconds:>9.3}{peak:>9.0}{:>15.2}",
            shape.name,
            peak / matrix
        );
    }
    Ok(())
}

fn write(shape: &Shape, path: &Path) -> Outcome<()> {
    let data = synthetic::linear_classification(shape.rows, shape.columns, 42)?;
    let (mut file, separator) = (BufWriter::new(File::create(path)?), shape.separator);
    writeln!(
        file,
        "{}{separator}y",
        data.schema().names().join(&separator.to_string())
    )?;
    for (row, class) in data.values().rows().into_iter().zip(data.target().codes()) {
        row.iter()
            .try_for_each(|&value| write!(file, "{}{separator}", (shape.cell)(value)))?;
        writeln!(file, "{class}")?;
    }
    Ok(file.flush()?)
}

/// The seconds and the peak megabytes of one reading.
fn read_in_child(path: &Path) -> Outcome<(f64, f64)> {
    let output = Command::new(std::env::current_exe()?)
        .arg("--read")
        .arg(path)
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, peak) = text
        .trim()
        .split_once(' ')
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((seconds.parse()?, peak.parse()?))
}

fn read_once(path: &str) -> Outcome<()> {
    let start = Instant::now();
    let data = Reader::new()
        .read(path)?
        .into_classification(&ColumnChoice::new().target("y"))?;
    println!(
        "{} {}",
        start.elapsed().as_secs_f64(),
        peak_megabytes().unwrap_or(f64::NAN)
    );
    std::hint::black_box(data);
    Ok(())
}

/// Known on Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
