//! Charts, checked by the text that they hold and the pixels that they paint.

mod awkward;
mod general;
mod picture;
mod ready;
