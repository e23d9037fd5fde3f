//! Measuring predictions: metrics, curves, intervals and comparisons.
