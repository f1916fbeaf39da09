//! Which files in `--out` are rhaid's to replace. Any other is the teacher's, and is never touched.

use std::path::Path;

use super::earlier::Earlier;
use crate::core::error::Result;
use crate::core::files;
use crate::grade::paths::{
    FEEDBACK, GRADES, HIDDEN_SEED, OLDEST_EXPORTS, OUTDATED, REPORT, SCRIPTS, SHEET, is_export,
};
use crate::host::disk;
use crate::host::output::{Kind, in_the_way};

/// What every run may write.
pub const RESULTS: [&str; 6] = [GRADES, SHEET, REPORT, FEEDBACK, SCRIPTS, HIDDEN_SEED];

/// The exports in the folder that earlier runs wrote. `was_used` is whether any run began there.
pub fn own_exports(folder: &Path, earlier: Option<&Earlier>, was_used: bool) -> Vec<String> {
    let recorded = earlier.and_then(|earlier| earlier.exports.clone());
    let was_graded = earlier.is_some() || (was_used && folder.join(SHEET).exists());
    let unrecorded = || OLDEST_EXPORTS.iter().filter(|_| was_graded).map(|&name| name.to_owned()).collect();
    let mut exports: Vec<String> = recorded.unwrap_or_else(unrecorded);
    exports.retain(|name| is_export(name) && folder.join(name).is_file());
    exports
}

/// Refuses a folder in which writing the results and `exports` would replace something else.
pub fn check(folder: &Path, exports: &[&str], own_exports: &[String], was_used: bool) -> Result<()> {
    let is_foreign = |name: &&str| match *name {
        _ if !RESULTS.contains(name) => !own_exports.iter().any(|own| own == name),
        _ if !was_used => true,
        FEEDBACK | SCRIPTS => !folder.join(name).is_dir(),
        REPORT => Kind::Page.may_replace(&folder.join(name)).is_err(),
        SHEET => !is_sheet_of_marks(&folder.join(name)),
        _ => !folder.join(name).is_file(),
    };
    let taken =
        RESULTS.iter().chain(exports).copied().filter(|name| folder.join(name).symlink_metadata().is_ok());
    match taken.into_iter().find(is_foreign) {
        Some(name) => Err(in_the_way(&folder.join(name), "is in the way: it is not from an earlier grading")),
        None => Ok(()),
    }
}

/// Whether earlier exports can be moved into [`OUTDATED`].
pub fn check_outdated(folder: &Path) -> Result<()> {
    let path = folder.join(OUTDATED);
    let is_file = path.symlink_metadata().is_ok_and(|found| !found.is_dir());
    if is_file { Err(in_the_way(&path, "is not a folder")) } else { Ok(()) }
}

/// A spreadsheet may have saved it again, with other quotes and separators.
fn is_sheet_of_marks(path: &Path) -> bool {
    disk::read_file(path, 1 << 30).is_ok_and(|bytes| {
        let header = files::decode(&bytes)
            .lines()
            .next()
            .unwrap_or_default()
            .replace(|c: char| !c.is_alphabetic(), "");
        bytes.is_empty() || header.starts_with("idnamestatus")
    })
}
