//! Results as compact tables for a terminal. Each function returns text, with users' control characters written out.

mod decisions;
mod drift;
mod fitting;
mod grid;
mod metrics;
mod study;
#[cfg(feature = "files")]
mod table;
mod text;

pub use drift::drift;
pub use fitting::fitting;
pub use study::study;
pub use text::{findings, harmless};
#[cfg(feature = "files")]
pub use {
    metrics::scoring,
    table::{inspection, table},
};
