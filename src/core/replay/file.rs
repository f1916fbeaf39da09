//! A replay as a file: a header that shows any damage, then the compressed contents.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::wire::{self, Frozen};
use super::{Replay, soundness};
use crate::core::checksum::Checksum;
use crate::core::files::ReadError;
use crate::core::text;

const MAGIC: &[u8] = b"rhaid replay\n";
/// The one that is written. All earlier ones are read.
const FORMAT: u16 = 3;
/// The magic, the format, the length of the rest and its SHA-256.
const HEADER_BYTES: usize = MAGIC.len() + 2 + 4 + 32;
/// Of the file, and of its contents once unpacked.
pub const MOST_BYTES: usize = 128 << 20;

/// Reads as the end of a sentence that starts with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("{0}; name a file that `rhaid run --replays DIR` wrote")]
    Unreadable(ReadError),
    #[error("is not a replay; name a file that `rhaid run --replays DIR` wrote")]
    NotAReplay,
    #[error("is a replay of format {0}, and this rhaid reads up to format {FORMAT}; install a newer rhaid")]
    Newer(u16),
    #[error("is cut short after {}; copy it again, or record the match again", text::count(*.0, "byte"))]
    Cut(usize),
    #[error("was altered after it was written; copy it again, or record the match again")]
    Altered,
    #[error("is damaged: {0}; record the match again")]
    Unsound(&'static str),
    #[error("is larger than the {} MiB that a replay may hold; record a match of fewer rounds", MOST_BYTES >> 20)]
    TooLarge,
}

impl Replay {
    /// Refuses a match that would be too large to open again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        let contents = postcard::to_stdvec(&(
            wire::Replay::freeze(self),
            wire::Additions::of(self),
            wire::Costs::of(self),
        ))
        .expect("plain data serialises");
        if contents.len() > MOST_BYTES { Err(FileError::TooLarge) } else { Ok(seal(&contents)) }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (format, contents) = unseal(bytes)?;
        let mut replay =
            decode(format, &contents).ok_or(FileError::Unsound("its contents are not a match"))?;
        soundness::check(&replay).map_err(FileError::Unsound)?;
        // Format 1 has no cues, and drew some games differently.
        if format == 1 {
            replay.redraw();
        }
        Ok(replay)
    }
}

pub(super) fn decode(format: u16, contents: &[u8]) -> Option<Replay> {
    let (stored, mut rest) = postcard::take_from_bytes::<wire::Replay>(contents).ok()?;
    let mut replay = stored.thaw();
    if format >= 2 {
        let additions: wire::Additions;
        (additions, rest) = postcard::take_from_bytes(rest).ok()?;
        additions.add_to(&mut replay);
    }
    let mut costs = wire::Costs::default();
    if format >= 3 {
        (costs, rest) = postcard::take_from_bytes(rest).ok()?;
    }
    costs.add_to(&mut replay);
    rest.is_empty().then_some(replay)
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let pack = || -> io::Result<_> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(bytes)?;
        encoder.finish()
    };
    pack().expect("writing to memory succeeds")
}

pub(super) fn seal(contents: &[u8]) -> Vec<u8> {
    with_header(&deflate(contents))
}

pub(super) fn with_header(packed: &[u8]) -> Vec<u8> {
    let length = packed.len() as u32;
    [MAGIC, &FORMAT.to_le_bytes(), &length.to_le_bytes(), Checksum::of(packed).as_ref(), packed].concat()
}

/// The format and the contents.
pub(super) fn unseal(bytes: &[u8]) -> Result<(u16, Vec<u8>), FileError> {
    let cut = || FileError::Cut(bytes.len());
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Err(match bytes {
            _ if MAGIC.starts_with(bytes) => cut(),
            // Something took it for text and changed its line ends.
            _ if bytes.starts_with(MAGIC.trim_ascii_end()) => FileError::Altered,
            _ => FileError::NotAReplay,
        });
    };
    let (format, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let format = u16::from_le_bytes(*format);
    match format {
        1..=FORMAT => {}
        0 => return Err(FileError::Altered),
        newer => return Err(FileError::Newer(newer)),
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (checksum, packed) = rest.split_first_chunk::<32>().ok_or_else(cut)?;
    let length = u32::from_le_bytes(*length) as usize;
    match Checksum::of(packed).as_ref() == checksum {
        true if length == packed.len() => {}
        false if bytes.len() < HEADER_BYTES.saturating_add(length) => return Err(cut()),
        _ => return Err(FileError::Altered),
    }
    let mut contents = Vec::new();
    let unpacked = DeflateDecoder::new(packed).take(MOST_BYTES as u64 + 1).read_to_end(&mut contents);
    match unpacked {
        Ok(0..=MOST_BYTES) => Ok((format, contents)),
        Ok(_) => Err(FileError::TooLarge),
        Err(_) => Err(FileError::Unsound("its contents do not unpack")),
    }
}
