//! Fingerprints the sources, and takes in the playground if it has been built.

use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> std::io::Result<()> {
    fingerprint_sources()?;
    copy_playground()
}

/// Lets a runner recognise its own workers.
///
/// Dependencies are left out, since a program that uses the library resolves its own. Stored results
/// need them too, which `host/build.rs` sees to.
fn fingerprint_sources() -> std::io::Result<()> {
    let mut hash = Sha256::new();
    for root in ["src", "levels", "scripts", "web/match"] {
        // Also makes a new file in a folder that is embedded whole reach the binary.
        println!("cargo:rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hash.update(entry.file_name().as_encoded_bytes());
                hash.update(std::fs::read(entry.path())?);
            }
        }
    }
    let hex: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    println!("cargo:rustc-env=RHAID_BUILD={hex}");
    Ok(())
}

/// The copy is empty if `web/build` has not been run, so that building rhaid needs only Rust.
fn copy_playground() -> std::io::Result<()> {
    // The playground's own engine must not be built again each time that the page is.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        return Ok(());
    }
    println!("cargo:rerun-if-changed=web/dist");
    let page = std::fs::read("web/dist/playground.html").unwrap_or_default();
    let out = std::env::var_os("OUT_DIR").expect("cargo sets it");
    std::fs::write(Path::new(&out).join("playground.html"), page)
}
