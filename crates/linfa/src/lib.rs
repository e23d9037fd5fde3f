//! Runs linfa's learners and datasets inside aula.
