//! One student's scripts under the names that they had at home, and loading one with its imports.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::Handed;
use crate::class::file_names::{first_copy_stem, first_upload_name, script_stem, stem, zip_stem};
use crate::class::gather::Content;
use crate::class::layout::Claim;
use crate::class::{Origin, Reading, outline};
use crate::core::files::{self, Folder, InnerPath, ReadError};
use crate::core::script::Script;
use crate::core::text;

pub struct ScriptFile<'a> {
    pub handed: &'a Handed<'a>,
    /// Ends in `.rhai`.
    pub path: String,
    /// The path without what Canvas adds to a name that is uploaded again.
    uploaded_as: String,
    /// That path without a copy's number or its maker's name as well.
    original: String,
    bytes: Option<&'a [u8]>,
}

/// A script, and the places among its owner's files of those that it is made of.
pub struct Loaded {
    pub script: Script,
    pub read: BTreeSet<usize>,
}

impl<'a> ScriptFile<'a> {
    pub fn new(handed: &'a Handed<'a>) -> Option<Self> {
        let Content::Script(bytes) = &handed.file.content else { return None };
        let stem = Some(stem(&handed.claim.path)).filter(|stem| !stem.is_empty());
        // The name is saved on any system, and shown in pages and commands.
        let is_unfit = |letter| matches!(letter, ':' | '\\' | '\n') || text::steers_terminal(letter);
        let path = format!("{}.rhai", stem.as_deref().unwrap_or("script").replace(is_unfit, "_"));
        let uploaded_as = match (handed.claim.upload, path.split_once('/')) {
            (None, _) => path.clone(),
            (Some(_), None) => first_upload_name(&path),
            (Some(_), Some((zip, below))) => format!("{}/{below}", first_upload_name(zip)),
        };
        let mut original = first_copy_stem(uploaded_as.trim_end_matches(".rhai"));
        if matches!(handed.claim.origin, Origin::FileName | Origin::Line) && !original.contains('/') {
            // Google Classroom may add the name of whoever made the file.
            original = original.split(" - ").next().unwrap_or(original);
        }
        let original = format!("{original}.rhai");
        Some(Self { handed, path, uploaded_as, original, bytes: bytes.as_deref() })
    }

    pub fn claim(&self) -> &Claim {
        &self.handed.claim
    }

    /// Whether it was saved with another ending than `.rhai`.
    pub fn is_misnamed(&self) -> bool {
        script_stem(&self.claim().path).is_none()
    }

    /// The zip that it was uploaded in, if any.
    pub fn zip(&self) -> Option<&str> {
        self.uploaded_as.split_once('/').and_then(|(first, _)| zip_stem(first))
    }

    pub fn is_named(&self, wanted: &str) -> bool {
        ends_in(&self.path, wanted) || ends_in(&self.uploaded_as, wanted)
    }

    pub fn is_copy_of(&self, wanted: &str) -> bool {
        self.is_named(wanted) || ends_in(&self.original, wanted)
    }

    /// Whether the two are versions of one file.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.original.to_lowercase() == other.original.to_lowercase() || self.uploaded_as == other.path
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    /// Whether it is a later upload of the same file.
    pub fn replaces(&self, other: &Self) -> bool {
        self.order() > other.order()
            && (self.uploaded_as.eq_ignore_ascii_case(&other.uploaded_as) || self.uploaded_as == other.path)
    }

    fn order(&self) -> (Option<&[u64]>, Option<u64>) {
        (self.claim().attempt.time(), self.claim().upload)
    }

    pub fn is_untouched_starter(&self, all: &[ScriptFile<'_>], reading: &Reading<'_>) -> bool {
        // Its imports are loaded only if its own text is the starter's.
        let alone = Script::from_text("", &files::decode(self.bytes.unwrap_or_default()));
        reading.is_untouched_starter(&alone)
            && self.load(all).is_ok_and(|loaded| reading.is_untouched_starter(&loaded.script))
    }

    /// `all` are its owner's scripts, and all that it can import.
    pub fn load(&self, all: &[ScriptFile<'_>]) -> Result<Loaded, ReadError> {
        let path = InnerPath::new(&self.path)?;
        // Feedback shows this name, and its commands must find the file on the student's machine.
        let is_renamed = self.claim().origin == Origin::Line;
        let at_home = InnerPath::new(if is_renamed { &self.original } else { &self.uploaded_as })?;
        let name = InnerPath::new(at_home.file_name())?;
        let folder = Beside { all, entry: self, folder: path.folder(), name: &name, read: Mutex::default() };
        let script = Script::load(&folder, &name, "")?;
        Ok(Loaded { script, read: folder.read.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }
}

fn ends_in(path: &str, name: &str) -> bool {
    let wanted = format!("/{}.rhai", script_stem(name).as_deref().unwrap_or(name)).to_lowercase();
    format!("/{}", path.to_lowercase()).ends_with(&wanted)
}

/// The entry script's folder, as it was on the student's machine.
struct Beside<'a> {
    all: &'a [ScriptFile<'a>],
    entry: &'a ScriptFile<'a>,
    folder: &'a str,
    /// The entry script's.
    name: &'a InnerPath,
    read: Mutex<BTreeSet<usize>>,
}

impl Beside<'_> {
    /// On Canvas, `util-1` may be a new `util` or a file of its own. It counts as a new one if the script
    /// was uploaded again too, and does not import `util-1` by that name.
    fn is_outdated(&self, import: &ScriptFile<'_>) -> bool {
        let is_imported = |file: &ScriptFile<'_>| {
            let imports = outline::imports(self.entry.bytes.unwrap_or_default());
            imports.iter().any(|path| format!("{}{path}.rhai", self.folder) == file.path)
        };
        let is_new_version = |other: &ScriptFile<'_>| match import.claim().upload {
            None => true,
            Some(_) => {
                other.uploaded_as == import.path
                    && !is_imported(other)
                    && self.all.iter().any(|earlier| self.entry.replaces(earlier))
            }
        };
        self.all.iter().any(|other| other.replaces(import) && is_new_version(other))
    }
}

impl Folder for Beside<'_> {
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError> {
        let wanted = format!("{}{path}", self.folder);
        let spellings: [&dyn Fn(&ScriptFile<'_>) -> bool; 4] = [
            &|file| path == self.name && std::ptr::eq(file.handed, self.entry.handed),
            &|file| file.path == wanted && !self.is_outdated(file),
            &|file| file.uploaded_as == wanted,
            // Most students' own machines ignore case.
            &|file| file.original.to_lowercase() == wanted.to_lowercase(),
        ];
        let newest = |matches: &dyn Fn(&ScriptFile<'_>) -> bool| {
            let found = (0..self.all.len()).filter(|&index| matches(&self.all[index]));
            found.max_by_key(|&index| {
                (self.all[index].order(), self.all[index].claim().attempt == self.entry.claim().attempt)
            })
        };
        let index = spellings.into_iter().find_map(newest).ok_or(ReadError::Missing)?;
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(index);
        let bytes = self.all[index].bytes.filter(|bytes| bytes.len() <= limit);
        bytes.map(<[u8]>::to_vec).ok_or(ReadError::TooLarge)
    }
}
