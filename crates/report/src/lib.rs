//! The pages and terminal tables of aula.
