//! Everything that decides a result. Nothing here touches a file, a process, a thread, a clock or a
//! terminal, so the same code runs in the command line and in a browser.

pub mod checksum;
pub mod coach;
pub mod columns;
pub mod comparison;
pub mod editor;
pub mod engine;
pub mod error;
pub mod files;
pub mod games;
pub mod judge;
pub mod pack;
pub mod problem;
pub mod progress;
pub mod reference;
pub mod replay;
pub mod report;
pub mod script;
pub mod shell;
pub mod style;
pub mod text;
pub mod tuning;
pub mod worker;
