//! An assignment as the zip that Gradescope builds an autograder from.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::Assignment;
use super::feedback::option;
use crate::core::error::{Error, Result};
use crate::core::pack::Audience;
use crate::host::disk;

const BINARY_BYTES: usize = 512 << 20;
/// Where an ELF file says which processor it is for, and the code of x86-64.
const MACHINE: (usize, u8) = (18, 62);
/// A program that needs a dynamic loader names it this near its start.
const HEADER_BYTES: usize = 4096;

/// A Linux program.
pub struct Binary(Vec<u8>);

impl Binary {
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |why: &dyn std::fmt::Display| {
            Error::input(format!("{} {why}; give --binary the static Linux build of rhaid", path.display()))
        };
        let bytes = disk::read_file(path, BINARY_BYTES).map_err(|error| refuse(&error))?;
        if bytes.starts_with(b"\x7fELF") { Ok(Self(bytes)) } else { Err(refuse(&"is not a Linux program")) }
    }

    /// Why it may not run on Gradescope's machines.
    pub fn doubt(&self) -> Option<&'static str> {
        let header = String::from_utf8_lossy(&self.0[..self.0.len().min(HEADER_BYTES)]);
        match () {
            () if self.0.get(MACHINE.0) != Some(&MACHINE.1) => Some("is not for x86-64"),
            () if header.contains("/ld-") => Some("needs this system's libraries"),
            () => None,
        }
    }
}

/// `entry` is the name of the script to grade, where a submission has several.
pub fn gradescope(assignment: &Assignment<'_>, entry: Option<&str>, binary: &Binary) -> Result<Vec<u8>> {
    let options = [
        ("--seed", Some(assignment.seed.to_string())),
        ("--hidden-seed", assignment.hidden_seed.map(|seed| seed.to_string())),
        ("--scale", assignment.scale.map(|scale| scale.to_string())),
        ("--entry", entry.map(str::to_owned)),
    ];
    let options: Vec<String> =
        options.into_iter().filter_map(|(name, value)| Some(option(name, &value?))).collect();
    // A checkout on Windows may have given them other line ends.
    let [setup, run] =
        [include_str!("setup.sh"), include_str!("run_autograder")].map(|text| text.replace('\r', ""));
    let run = run.replace("@OPTIONS@", &options.join(" "));
    let pack = assignment.pack.build(Audience::Author)?.zip;
    let files: [(&str, u32, &[u8]); 4] = [
        ("setup.sh", 0o755, setup.as_bytes()),
        ("run_autograder", 0o755, run.as_bytes()),
        ("pack.zip", 0o644, &pack),
        ("rhaid", 0o755, &binary.0),
    ];
    zip(&files).map_err(|error| Error::Internal(error.to_string()))
}

fn zip(files: &[(&str, u32, &[u8])]) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(1))
        .last_modified_time(DateTime::default());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, mode, content) in files {
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}
