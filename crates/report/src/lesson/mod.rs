//! Lesson pages: what an example uses to print its tables and to write its page, charts and figures.
//!
//! | files | job |
//! |---|---|
//! | `text`, `prose`, `formula`, `excerpt`, `outline` | read a lesson's text files and its source |
//! | `cell`, `table`, `expected`, `block` | the parts of a lesson |
//! | `content`, `teaching`, `rates` | [`Lesson`], and the ways to add to one |
//! | `page`, `layout`, `navigation`, `plain`, `files`, `course` | write it out |
//! | `settings`, `own_data`, `example` | run it from a command line |

mod block;
mod cell;
mod content;
mod course;
mod example;
mod excerpt;
mod expected;
mod files;
mod formula;
mod layout;
mod navigation;
mod outline;
mod own_data;
mod page;
mod plain;
mod prose;
mod rates;
mod settings;
mod table;
mod teaching;
mod text;

pub use cell::{LessonCell, figure, rounded, significant};
pub use content::Lesson;
pub use course::Course;
pub use example::Example;
pub use own_data::DataShape;
pub use settings::Settings;
pub use table::{LessonRow, LessonTable};
