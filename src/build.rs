//! Fingerprints the sources, so that a runner can recognise its own workers.
//!
//! Dependencies are left out, since a program that uses the library resolves its own. Stored results
//! need them too, which `host/build.rs` sees to.

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> std::io::Result<()> {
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
