//! The `aula` binary, run as a user runs it.

mod boosting;
mod coefficients;
mod decisions;
mod evaluate;
mod fit;
mod predict;
mod score;
mod shell;
mod walkthroughs;

use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// Forty homes, whose price is 20 + 2 × area + 30 in Reus, give or take 6.
fn homes() -> String {
    let row = |home: usize| {
        let (area, town) = (40 + (home * 37) % 101, ["Girona", "Reus"][home % 2]);
        let price = 20 + 2 * area + 30 * (home % 2) + (home * 7) % 13 - 6;
        let garage = if area + (home * 29) % 60 > 120 {
            "yes"
        } else {
            "no"
        };
        format!(
            "{home:03},{area},{town},{price},{garage},{}\n",
            ["small", "medium", "large"][(area - 40) / 34]
        )
    };
    format!(
        "id,area,town,price,garage,size\n{}",
        (0..40).map(row).collect::<String>()
    )
}

/// A temporary folder to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder that holds `data.csv`.
    fn with(data: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("data.csv", data);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aula"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        let result: Value = serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap();
        assert!(
            result["rows"].is_u64() && result["findings"].is_array(),
            "{result}"
        );
        result
    }

    /// Checks that the command prints no result, exits with `status`, and has each of `words` in its message.
    #[track_caller]
    fn fails(&self, line: &str, status: i32, words: &[&str]) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(status), 0),
            "{line}: {message}"
        );
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{line}: {message}"
        );
    }
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    assert!(
        found
            .as_f64()
            .is_some_and(|found| (found - expected).abs() < 1e-7),
        "found {found}, expected {expected}"
    );
}

fn finds(result: &Value, code: &str) -> bool {
    result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .any(|finding| finding["code"] == code)
}
