//! The evaluation report.
