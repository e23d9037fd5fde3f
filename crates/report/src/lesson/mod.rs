//! Lesson pages: what an example uses to print its tables and to write its page, charts and figures.

mod content;
mod course;
mod expected;
mod page;
mod plain;
mod table;

pub use content::Lesson;
pub use course::Course;
pub use table::{LessonCell, LessonRow, LessonTable, figure, rounded};
