//! Progress on standard error. It shows only on a terminal, and leaves nothing behind.

use std::time::Duration;

use aula::report::terminal::harmless;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Cleared when its last clone is dropped.
#[derive(Clone)]
pub struct Meter(ProgressBar);

impl Meter {
    /// A bar for work that tells how far it has got.
    pub fn bar() -> Self {
        Self::new("{spinner} {bar:30} {percent:>3}% {elapsed:>4}  {wide_msg}")
    }

    fn new(template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).expect("the templates are fixed and valid");
        let bar = ProgressBar::new(STEPS)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// Shows the stage, and the share of the whole that is done.
    pub fn show(&self, stage: &str, done: f64) {
        self.0.set_message(harmless(stage));
        self.0.set_position((done * STEPS as f64) as u64);
    }
}

/// Runs `work` beside a spinner.
pub fn during<Output>(stage: &str, work: impl FnOnce() -> Output) -> Output {
    let spinner = Meter::new("{spinner} {elapsed:>4}  {wide_msg}");
    spinner.show(stage, 0.0);
    work()
}
