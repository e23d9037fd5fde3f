//! The pages and terminal tables of aula.

mod lesson;
mod study;
mod terminal;

pub use lesson::*;
pub use study::*;
pub use terminal::*;
