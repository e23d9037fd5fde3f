//! The metrics, splits, searches and intervals of aula.
