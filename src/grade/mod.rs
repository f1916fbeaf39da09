//! Grading a class: a download in, and marks, feedback and gradebook files out.

pub mod class;
pub mod sheet;
