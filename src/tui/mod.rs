//! The terminal's screens. They paint scenes and know no game.

mod help;
mod lines;
mod paint;
mod pane;
mod prompt;
mod replay;
mod style;
mod terminal;
mod viewer;

pub use replay::replay;
pub use terminal::available;
pub use viewer::Footage;
