//! From one student's files to the script that is graded.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::gather::{Content, Found, script_stem};
use super::layout::{self, Attempt, Claim, Receipt};
use super::{Reading, Skipped, Student, Work, outline};
use crate::core::files::{self, Folder, InnerPath, ReadError};
use crate::core::script::Script;
use crate::core::text;

/// A file and one of its owners.
pub struct Handed<'a> {
    pub file: &'a Found,
    /// The file's path in reports.
    pub shown: String,
    pub claim: Claim,
}

/// The student who handed in `files`, of which there is at least one. Those not graded go to `skipped`.
pub fn student(files: &[Handed<'_>], reading: &Reading<'_>, skipped: &mut Vec<Skipped>) -> Student {
    let newest = files.iter().map(|handed| &handed.claim.attempt).max();
    let is_outdated = |handed: &Handed<'_>| {
        matches!(handed.claim.attempt, Attempt::At(_)) && Some(&handed.claim.attempt) != newest
    };
    let current = || files.iter().filter(|handed| !is_outdated(handed));
    let shelf = Shelf { scripts: current().filter_map(Source::new).collect(), read: Mutex::default() };

    let (entry, work) = match shelf.entry(reading) {
        Ok(entry) => (Some(entry), shelf.load(entry)),
        Err(rivals) if rivals.is_empty() => (None, Work::Missing(why_missing(current()))),
        Err(rivals) => (None, Work::Ambiguous(why_ambiguous(&rivals))),
    };

    let read = shelf.read.lock().unwrap_or_else(PoisonError::into_inner);
    let was_read = |handed| read.iter().any(|&index| std::ptr::eq(shelf.scripts[index].handed, handed));
    for handed in files.iter().filter(|&handed| !was_read(handed)) {
        let why = match (&handed.file.content, entry) {
            (Content::Script(_), _) if is_outdated(handed) => "a later attempt replaces it".to_owned(),
            (Content::Script(_), Some(entry)) => {
                format!("{} is graded, and does not import it", entry.handed.claim.path)
            }
            (Content::Script(_), None) => "it is one of several scripts that could be graded".to_owned(),
            _ => {
                skipped.extend(Skipped::unowned(handed.file, &handed.shown));
                continue;
            }
        };
        skipped.push(Skipped::new(&handed.shown, why));
    }

    let id = files[0].claim.id.clone();
    let is_file = |handed: &&Handed<'_>| !matches!(handed.file.content, Content::Folder);
    let first = shelf.scripts.first().map(|source| source.handed).or_else(|| current().find(is_file));
    Student {
        name: files.iter().find_map(name).unwrap_or_else(|| id.clone()),
        id,
        file: entry.map(|entry| entry.handed).or(first).map(|handed| handed.shown.clone()),
        late: entry
            .map_or_else(|| current().any(|handed| handed.claim.late), |entry| entry.handed.claim.late),
        off_roster: false,
        work,
    }
}

fn name(handed: &Handed<'_>) -> Option<String> {
    let name = match &handed.file.content {
        _ if !handed.claim.name.is_empty() => handed.claim.name.clone(),
        Content::Record(receipt) if handed.claim.path.is_empty() => {
            Receipt::parse(&files::decode(receipt))?.name.to_owned()
        }
        _ => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}

fn why_missing<'a>(mut files: impl Iterator<Item = &'a Handed<'a>>) -> String {
    let unreadable = files.find_map(|handed| match &handed.file.content {
        Content::Unreadable(why) => Some(format!("{} can't be read: {why}", handed.claim.path)),
        _ => None,
    });
    unreadable.unwrap_or_else(|| "no .rhai script was handed in".to_owned())
}

fn why_ambiguous(rivals: &[&Source<'_>]) -> String {
    const NAMED: usize = 5;
    let name = |source: &&Source<'_>| match &source.handed.claim.attempt {
        Attempt::Undated(part) if *part != source.handed.claim.path => format!("{part}/{}", source.path),
        _ => source.handed.claim.path.clone(),
    };
    let more = (rivals.len() > NAMED).then(|| format!("{} more", rivals.len() - NAMED));
    format!(
        "the script to grade could be {}",
        text::list(rivals.iter().take(NAMED).map(name).chain(more), "or")
    )
}

/// A script's file, under the name that it had on the student's machine.
struct Source<'a> {
    handed: &'a Handed<'a>,
    /// Ends in `.rhai`.
    path: String,
    /// The path without the number that Canvas gives a resubmission, or Google a repeated name.
    original: String,
    bytes: Option<&'a [u8]>,
}

impl<'a> Source<'a> {
    fn new(handed: &'a Handed<'a>) -> Option<Self> {
        let Content::Script(bytes) = &handed.file.content else { return None };
        let stem = script_stem(&handed.claim.path).unwrap_or_else(|| "script".to_owned());
        // Neither makes a name that every system can save.
        let stem = stem.replace([':', '\\'], "_");
        let path = format!("{stem}.rhai");
        let original = match (handed.claim.upload, path.split_once('/')) {
            (None, None) if handed.claim.signed => format!("{}.rhai", layout::first_copy_stem(&stem)),
            (None, _) => path.clone(),
            (Some(_), None) => layout::first_upload_name(&path),
            (Some(_), Some((zip, below))) => format!("{}/{below}", layout::first_upload_name(zip)),
        };
        Some(Self { handed, path, original, bytes: bytes.as_deref() })
    }

    fn is_named(&self, wanted: &str) -> bool {
        let wanted = format!("/{}.rhai", script_stem(wanted).as_deref().unwrap_or(wanted)).to_lowercase();
        [&self.path, &self.original].iter().any(|path| format!("/{}", path.to_lowercase()).ends_with(&wanted))
    }

    fn replaces(&self, other: &Self) -> bool {
        (self.original == other.original || self.original == other.path)
            && self.handed.claim.upload > other.handed.claim.upload
    }
}

/// All that a submission can import.
struct Shelf<'a> {
    scripts: Vec<Source<'a>>,
    /// Which of them were read.
    read: Mutex<BTreeSet<usize>>,
}

impl<'a> Shelf<'a> {
    /// The script to grade, or else those that no rule chooses between.
    fn entry(&self, reading: &Reading<'_>) -> Result<&Source<'a>, Vec<&Source<'a>>> {
        let is_current = |source: &&Source<'_>| {
            source.handed.claim.upload.is_none() || !self.scripts.iter().any(|other| other.replaces(source))
        };
        let mut rivals: Vec<&Source<'a>> = self.scripts.iter().filter(is_current).collect();
        if rivals.iter().any(|source| source.handed.claim.attempt != rivals[0].handed.claim.attempt) {
            return Err(rivals);
        }
        let rules: [&dyn Fn(&Source<'_>) -> bool; 3] = [
            &|source| reading.entry.is_some_and(|name| source.is_named(name)),
            &|source| reading.starter.is_some_and(|name| source.is_named(name)),
            &|source| source.bytes.is_some_and(outline::defines_entry_function),
        ];
        for rule in rules {
            if rivals.len() > 1 && rivals.iter().any(|source| rule(source)) {
                rivals.retain(|source| rule(source));
            }
        }
        if let [entry] = rivals[..] { Ok(entry) } else { Err(rivals) }
    }

    fn load(&self, entry: &Source<'_>) -> Work {
        let loaded = InnerPath::new(&entry.path).and_then(|path| {
            let original = InnerPath::new(&entry.original)?;
            let name = InnerPath::new(original.file_name())?;
            Script::load(&Beside { shelf: self, entry, folder: path.folder(), name: &name }, &name, "")
        });
        match loaded {
            Ok(script) => Work::Script(Arc::new(script)),
            Err(error) => Work::Missing(format!("{} {error}", entry.path)),
        }
    }
}

/// The entry script's folder, as it was on the student's machine.
struct Beside<'a> {
    shelf: &'a Shelf<'a>,
    entry: &'a Source<'a>,
    folder: &'a str,
    /// The entry script's.
    name: &'a InnerPath,
}

impl Beside<'_> {
    /// A resubmitted script goes with the resubmissions of its imports. But a `level-1` that it
    /// imports by that name is a file of its own, and no new `level`.
    fn is_outdated(&self, import: &Source<'_>) -> bool {
        let scripts = &self.shelf.scripts;
        let is_imported = |source: &Source<'_>| {
            let imports = outline::imports(self.entry.bytes.unwrap_or_default());
            imports.iter().any(|path| format!("{}{path}.rhai", self.folder) == source.path)
        };
        scripts.iter().any(|other| self.entry.replaces(other))
            && scripts
                .iter()
                .any(|other| other.original == import.path && other.replaces(import) && !is_imported(other))
    }
}

impl Folder for Beside<'_> {
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError> {
        let wanted = format!("{}{path}", self.folder);
        let spellings: [&dyn Fn(&Source<'_>) -> bool; 4] = [
            &|source| path == self.name && std::ptr::eq(source.handed, self.entry.handed),
            &|source| source.path == wanted && !self.is_outdated(source),
            &|source| source.original == wanted,
            // Most students' own machines ignore case.
            &|source| source.original.to_lowercase() == wanted.to_lowercase(),
        ];
        let newest = |matches: &dyn Fn(&Source<'_>) -> bool| {
            let found = self.shelf.scripts.iter().enumerate().filter(|(_, source)| matches(source));
            found.max_by_key(|(_, source)| source.handed.claim.upload).map(|(index, _)| index)
        };
        let index = spellings.into_iter().find_map(newest).ok_or(ReadError::Missing)?;
        self.shelf.read.lock().unwrap_or_else(PoisonError::into_inner).insert(index);
        let bytes = self.shelf.scripts[index].bytes.filter(|bytes| bytes.len() <= limit);
        bytes.map(<[u8]>::to_vec).ok_or(ReadError::TooLarge)
    }
}
