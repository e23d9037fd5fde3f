//! Lesson pages.
