//! Charts, checked by the text that they hold and the pixels that they paint.

mod awkward;
mod general;
mod pages;
mod picture;
mod ready;
