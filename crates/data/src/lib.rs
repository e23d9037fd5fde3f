//! The bundled datasets, generators and file reader of aula.
