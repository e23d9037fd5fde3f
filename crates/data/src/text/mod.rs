//! From bytes to rows of cells, and where in them the table lies.

mod cursor;
pub(crate) mod footer;
pub(crate) mod header;
mod line_ends;
mod sample;
pub(crate) mod separator;
mod source;

pub(crate) use cursor::{BadQuote, Cursor, Field, Separator};
pub(crate) use sample::{Row, Sample};
pub(crate) use source::{Chunk, Source};
