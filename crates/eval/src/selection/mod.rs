//! Choosing a model: splits, cross-validation, search, thresholds and diagnosis.
