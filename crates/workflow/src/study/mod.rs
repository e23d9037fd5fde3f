//! The study behind `aula evaluate`.
