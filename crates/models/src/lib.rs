//! The learners and transformers of aula.
