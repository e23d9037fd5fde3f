//! Distances and kernel rows.
