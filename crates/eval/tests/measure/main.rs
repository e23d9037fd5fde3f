//! Metrics, curves, intervals and comparisons, against scikit-learn, statsmodels, SciPy and their own definitions.

mod comparisons;
mod decisions;
mod deviances;
mod edges;
mod fixtures;
mod hard_cases;
mod intervals;
mod properties;
mod ranking;
mod support;
