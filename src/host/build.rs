//! Which build of rhaid is running, so that it reuses only the results that it saved itself.
//!
//! A result also depends on the compiler and on every dependency. No file of the sources tells which
//! those were: `cargo install` ignores the `Cargo.lock` in a packaged crate. The program's own bytes do.

use std::fs::File;
use std::io::{self, BufReader};
use std::sync::LazyLock;
use std::time::SystemTime;

use flate2::CrcWriter;

use crate::core::checksum::BUILD;

/// The fingerprint of the sources, a dash, and that of the program.
pub fn identity() -> &'static str {
    static IDENTITY: LazyLock<String> = LazyLock::new(|| {
        // A program that can't read itself takes every run for a new build.
        let program = fingerprint().unwrap_or_else(|_| format!("{:?}", SystemTime::now()));
        format!("{BUILD}-{program}")
    });
    &IDENTITY
}

/// Whether an [`identity`] is that of a build from these sources, perhaps on another machine.
pub fn has_same_sources(identity: &str) -> bool {
    identity.starts_with(BUILD)
}

/// A CRC, since it only has to notice accidents, and SHA-256 would take a tenth of a second on many laptops.
fn fingerprint() -> io::Result<String> {
    // On Linux, `/proc` leads to the running program even after a rebuild has replaced its file.
    let program = File::open("/proc/self/exe").or_else(|_| File::open(std::env::current_exe()?))?;
    let mut sum = CrcWriter::new(io::sink());
    let length = io::copy(&mut BufReader::with_capacity(1 << 16, program), &mut sum)?;
    Ok(format!("{length:x}{:08x}", sum.crc().sum()))
}
