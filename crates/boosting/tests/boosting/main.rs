//! Tests of the boosted trees.

mod columns;
mod common;
mod contributions;
mod invariance;
mod losses;
mod refusals;
mod stopping;
mod storage;
