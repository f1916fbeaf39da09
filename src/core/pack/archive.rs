//! Packs as zip files.

use std::io::{Cursor, Read, Write};

use zip::read::ZipFile;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::core::files::{InnerPath, MemoryFolder};
use crate::core::text;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_FILES: usize = 10_000;
/// The most that a zip of such a pack can take, headers included.
pub const MAX_ZIP_BYTES: usize = MAX_BYTES + (8 << 20);
pub const MANIFEST: &str = "pack.yaml";

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn too_large(what: &str) -> String {
    let files = text::count(MAX_FILES, "file");
    format!(
        "{what} is past the limit of {} MiB and {files}; make it smaller, or split it up",
        MAX_BYTES >> 20
    )
}

/// The pack's files, without any folder that wraps them. Nothing is written to disk.
pub fn unzip(bytes: &[u8]) -> Result<MemoryFolder, String> {
    unwrap(entries(bytes)?)
}

/// Every file of a zip, under the limits on a pack's size.
pub fn entries(bytes: &[u8]) -> Result<MemoryFolder, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the zip is damaged ({error}); get a fresh copy");
    let too_large = || too_large("unzipped, the pack");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    // Folders are entries too.
    if zip.len() > 2 * MAX_FILES {
        return Err(too_large());
    }
    let mut files = MemoryFolder::default();
    let mut room = MAX_BYTES;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                format!("the zip can't be read ({error}); make it with `rhaid pack build`")
            }
            _ => damaged(&error),
        })?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let path = match InnerPath::new(&name) {
            _ if ZipFile::is_symlink(&entry) => {
                return Err(format!("the zip's entry `{name}` is a link; zip the file itself"));
            }
            Err(crate::core::files::ReadError::Outside) => {
                return Err(format!(
                    "the zip's entry `{name}` leads outside the pack; ask its author for a sound copy"
                ));
            }
            Ok(path) if !ZipFile::is_dir(&entry) && !name.starts_with("__MACOSX/") => path,
            _ => continue,
        };
        if entry.size() > room as u64 || files.0.len() == MAX_FILES {
            return Err(too_large());
        }
        let mut content = Vec::new();
        // The header's size may lie.
        entry.take(room as u64 + 1).read_to_end(&mut content).map_err(|error| damaged(&error))?;
        room = room.checked_sub(content.len()).ok_or_else(too_large)?;
        files.0.insert(path, content);
    }
    Ok(files)
}

/// A zip that is the same, byte for byte, whenever its files are.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, options)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn unwrap(files: MemoryFolder) -> Result<MemoryFolder, String> {
    let manifests = files.0.keys().filter(|path| path.file_name() == MANIFEST);
    let mut roots: Vec<String> = manifests.map(|path| path.folder().to_owned()).collect();
    roots.sort_by_key(|root| root.matches('/').count());
    let root = match &roots[..] {
        [] => return Err(format!("the zip has no {MANIFEST}; make it with `rhaid pack build`")),
        [first, second, ..] if first.matches('/').count() == second.matches('/').count() => {
            return Err(format!("the zip holds several packs, in {first} and {second}; zip each by itself"));
        }
        [root, ..] => root,
    };
    let inside = files.0.into_iter().filter_map(|(path, content)| {
        Some((InnerPath::new(path.as_str().strip_prefix(root)?).ok()?, content))
    });
    Ok(MemoryFolder(inside.collect()))
}
