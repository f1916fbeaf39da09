//! Reading people's files without leaving their folder, and writing ours without tearing them.

mod encoding;
mod folder;
mod write;

pub use encoding::decode;
pub use folder::{DiskFolder, Folder, InnerPath, MemoryFolder, ReadError, read_file};
pub use write::write_atomically;
