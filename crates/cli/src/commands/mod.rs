//! One module a command: its options, and the library calls that they lead to.

pub mod check;
pub mod evaluate;
pub mod fit;
pub mod inspect;
pub mod predict;
pub mod score;
