//! The charts of aula, as SVG and PNG.
//!
//! Each function here turns a result into a finished [`Chart`], which takes further layers, other labels or another size
//! like any chart of your own. [`Panels`] puts several side by side.
//!
//! ```
//! # mod aula { pub use aula_base::*; pub use aula_eval as eval; pub use aula_plots as plots; }
//! use aula::eval::RocCurve;
//! use aula::{Labels, plots};
//!
//! let truth = Labels::from(["no", "no", "yes", "yes"]);
//! let chart = plots::roc(&RocCurve::new(&truth, &[0.1, 0.4, 0.35, 0.8], "yes")?);
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("roc.png");
//! chart.save(path)?;
//! # Ok::<(), aula::Error>(())
//! ```
//!
//! The typeface, DejaVu Sans, is compiled in. It covers the Latin, Greek and Cyrillic scripts. Text in others is left to
//! the viewer's fonts in an SVG, and is not set properly in a PNG.

mod chart;
mod language;
mod layer;
mod number;
mod output;
mod panels;
mod phrases;
mod point;
mod ready;
mod render;
mod series;
mod surface;
mod text;
mod theme;

pub use chart::Chart;
pub use language::Language;
pub use panels::Panels;
pub use ready::*;
pub use series::Numbers;
pub use surface::Surface;
pub use theme::{Colour, Marker};
