//! The bundled datasets, generators and file reader of aula.
//!
//! - [`garage`], [`vehicle`], [`diabetes`] and [`breast_cancer`] are compiled in.
//! - [`synthetic`] makes seeded datasets of any size.

mod bundled;
pub mod synthetic;

pub use bundled::{breast_cancer, diabetes, garage, vehicle};
