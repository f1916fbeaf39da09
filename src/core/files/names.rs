//! File names made from users' text, safe on every system.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path};

use unicode_normalization::UnicodeNormalization;

use crate::core::text;

/// Two such parts and a seed stay well inside every file system's limit on a name.
const PART_BYTES: usize = 64;

/// The names given out in one folder.
#[derive(Default)]
pub struct Names {
    /// In lower case, as some file systems ignore case.
    taken: HashSet<String>,
}

impl Names {
    /// `stem`, with a number after it if it is taken.
    pub fn claim(&mut self, stem: &str) -> String {
        let mut name = stem.to_owned();
        let mut copy = 1;
        while is_device(&name) || !self.taken.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}-{copy}");
        }
        name
    }
}

/// Letters, digits and `_`, with one `-` for each run of anything else.
pub fn name_part(name: &str) -> String {
    let name: String = name.nfc().collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if joined.is_empty() { "unnamed".to_owned() } else { text::prefix(&joined, PART_BYTES).to_owned() }
}

/// A path as it is spelt on every system, for results that must be the same on all of them.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Windows keeps these names, whatever their extension.
fn is_device(name: &str) -> bool {
    let name = name.to_lowercase();
    let port = name.strip_suffix(|digit: char| digit.is_ascii_digit());
    matches!(&*name, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_safe_on_every_system() {
        assert_eq!(name_part("../..\\a: b*\n"), "a-b");
        assert_eq!(name_part("Jose\u{301}"), "José");
        assert_eq!(name_part("--"), "unnamed");
        assert_eq!(name_part(&"é".repeat(300)).len(), PART_BYTES);
    }

    #[test]
    fn names_differ_by_more_than_case_and_are_no_devices() {
        let mut taken = Names::default();
        let names = ["bot", "Bot", "bot-2", "bot", "Con"].map(|stem| taken.claim(stem));
        assert_eq!(names, ["bot", "Bot-2", "bot-2-2", "bot-3", "Con-2"]);
    }
}
