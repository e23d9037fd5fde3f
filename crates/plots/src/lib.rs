//! The charts of aula, as SVG and PNG.
