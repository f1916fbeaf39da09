//! Reading people's files without leaving their folder, and writing ours without tearing them.

mod encoding;
mod folder;
mod names;
mod write;

pub use encoding::decode;
pub use folder::{DiskFolder, Folder, InnerPath, MemoryFolder, ReadError, read_file};
pub use names::{Names, name_part};
pub use write::write_atomically;
