//! People's files as data: their paths, their encodings and the folders that hold them.

mod encoding;
mod folder;
mod names;

pub use encoding::{SavedText, decode};
pub use folder::{Folder, InnerPath, MemoryFolder, ReadError};
pub use names::{Names, name_part, with_slashes};
