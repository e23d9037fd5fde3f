//! The pages and terminal tables of aula.

mod lesson;
mod study;
pub mod terminal;

pub use lesson::*;
pub use study::*;
