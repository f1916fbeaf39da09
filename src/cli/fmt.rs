//! `rhaid fmt`.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Status, output};
use crate::core::editor;
use crate::core::error::{Error, Result};
use crate::core::files::ReadError;
use crate::core::script::FILE_BYTES;
use crate::core::text::{self, printable_line};
use crate::host::disk;
use crate::host::real_path;

/// Tidy the indentation and spacing of scripts
///
/// It keeps every token, comment and line break, and the file's encoding and line ends.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid fmt warrior.rhai
  rhaid fmt --check bots/*.rhai   Only list the files that would change")]
pub struct Args {
    /// The scripts to format
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if any file is not formatted
    #[arg(long)]
    check: bool,
}

impl Args {
    /// A file that can't be formatted does not stop the others.
    pub fn run(self) -> Result<Status> {
        let (mut changed, mut failures) = (0, Vec::new());
        for path in &self.files {
            match self.format(path) {
                Ok(false) => {}
                Ok(true) => {
                    changed += 1;
                    let state = if self.check { "is not formatted" } else { "is now formatted" };
                    output::print(&format!("{} {state}\n", printable_line(&path.to_string_lossy())))?;
                }
                Err(error) => failures.push(error),
            }
        }
        if let Some(last) = failures.pop() {
            failures.iter().for_each(|error| output::note(&output::describe(error)));
            return Err(last);
        }
        if changed == 0 {
            output::print(&format!("{} already formatted\n", text::count(self.files.len(), "file")))?;
        }
        Ok(Status::yes_if(changed == 0 || !self.check))
    }

    /// Whether the file needed it.
    fn format(&self, path: &Path) -> Result<bool> {
        let shown = path.display();
        let old = disk::read_file(path, FILE_BYTES).map_err(|error| {
            let step = match error {
                ReadError::Missing => "check the path",
                ReadError::Unreadable(_) => "check its permissions",
                _ => "name a .rhai script",
            };
            Error::input(format!("{shown} {error}; {step}"))
        })?;
        // Other text may happen to read as Rhai, and its indentation may matter.
        if path.extension().is_some_and(|it| ["yaml", "yml", "md", "py"].iter().any(|other| it == *other)) {
            return Err(Error::input(format!("{shown} is not a script; name a .rhai file")));
        }
        let new = formatted(&old).map_err(|why| Error::input(format!("can't format {shown}: {why}")))?;
        if new != old && !self.check {
            replace(path, &new).map_err(|error| {
                Error::input(format!("can't write {shown}: {error}; check its permissions"))
            })?;
        }
        Ok(new != old)
    }
}

/// In the encoding that it came in, which is one of those that scripts may have.
fn formatted(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let encoding = Encoding::for_bom(bytes).map_or(unmarked, |(encoding, _)| encoding);
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or_else(|| format!("it is not valid {}; save it again as UTF-8", encoding.name()))?;
    let text = editor::format(&text)?;
    Ok(match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&text).0.into_owned(),
    })
}

/// A link stays a link, and the file keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = real_path(path)?;
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(std::io::Error::other("it is read-only"));
    }
    disk::write_atomically(&path, bytes)?;
    std::fs::set_permissions(&path, permissions)
}
