//! Calibration, saved models and the whole evaluation workflow of aula.
