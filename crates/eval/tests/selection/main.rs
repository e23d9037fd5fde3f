//! Splits, cross-validation, searches, thresholds and diagnosis, on learners small enough to check by hand.

mod diagnosis;
mod effects;
mod imbalance;
mod learners;
mod splits;
mod thresholds;
mod validation;
