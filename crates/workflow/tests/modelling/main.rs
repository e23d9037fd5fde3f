//! Calibration, run-time models, coefficient tables and the model file.

mod any;
mod calibration;
mod damage;
mod drift;
mod families;
mod fitting;
mod intervals;
mod kinds;
mod reasons;
mod recipes;
mod saved;
#[cfg(feature = "files")]
mod tables;

use std::path::{Path, PathBuf};

fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

fn fixture<Contents: serde::de::DeserializeOwned>(name: &str) -> Contents {
    serde_json::from_slice(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!(
        (found - expected).abs() <= relative * expected.abs(),
        "found {found}, expected {expected}"
    );
}
