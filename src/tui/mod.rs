//! The terminal's screens. They paint scenes and know no game.

mod help;
mod lesson;
mod lines;
mod paint;
mod pane;
mod play;
mod prompt;
mod replay;
mod style;
mod terminal;
mod viewer;
mod watch;

pub use play::{HandMatch, play};
pub use replay::replay;
pub use terminal::{available, on_stop_signal};
pub use viewer::RecordedMatch;
pub use watch::watch;
