//! Reading a class's submissions, in whichever layout they were downloaded.
//!
//! Each download goes through four steps: `gather` lists its files, `owners` says whose each one is,
//! `submission` picks each owner's script, and `roster` finds the owners in the class list. Then it is
//! merged with the downloads before it. Where the evidence disagrees, no step guesses: the student's
//! work is [`Work::Ambiguous`], or carries a [`Doubt`].

mod download;
mod file_names;
mod gather;
mod gradescope;
mod layout;
mod merge;
mod outline;
mod owners;
pub mod roster;
pub mod sheet;
mod signed;
mod student;
mod submission;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use self::download::Download;
use self::file_names::{first_copy_stem, script_stem};
pub use self::gather::Container;
use self::gather::{Content, Found};
use self::roster::Roster;
pub use self::student::{Doubt, Listing, Origin, Student, Work};
use crate::core::error::{Error, Result};
use crate::core::pack::{Pack, builtin};
use crate::core::script::Script;

/// Every file read is some student's script or import, or is in `skipped`.
#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by their ids, which are unique.
    pub students: Vec<Student>,
    pub skipped: Vec<Skipped>,
    /// Signs that someone's work has gone to nobody.
    pub warnings: Vec<String>,
    /// Which of the roster's columns of ids fits the downloads, if one does.
    id_column: Option<usize>,
    /// The file of the roster that [`Listing`]s refer to.
    roster_file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Skipped {
    pub file: String,
    pub why: String,
}

/// How to read a class.
#[derive(Clone, Default)]
pub struct Reading<'a> {
    /// The name of the script to grade.
    pub entry: Option<&'a str>,
    /// The name of the pack's own starter.
    pub starter_name: Option<&'a str>,
    /// What students were given to start from.
    pub starter: Option<Arc<Script>>,
    /// The functions that the pack's exercises call.
    pub tested_functions: Vec<String>,
    /// Whether every level is an exercise, so that no script needs a `turn`.
    pub has_no_match: bool,
    /// The owner of the lone script among the paths or, if there is none, of all of the last path.
    pub student: Option<&'a str>,
    /// [`Class::enrol`] must be given the same one.
    pub roster: Option<&'a Roster>,
    /// Files and folders that are no submissions even if they lie among them.
    pub ignored: &'a [PathBuf],
}

impl<'a> Reading<'a> {
    pub fn for_pack(pack: &'a Pack) -> Self {
        let starter_name = pack.starter.as_ref().map(|starter| starter.script.files[0].name.as_str());
        let starter = pack.starter.clone().or_else(|| builtin::script(pack.game, "starter").ok());
        Self {
            starter_name,
            starter: starter.map(|starter| starter.script),
            tested_functions: pack.tested_functions(),
            has_no_match: pack.levels.iter().all(|level| level.is_exercise()),
            ..Self::default()
        }
    }

    /// Whether a script defines a function that one of the pack's exercises calls.
    fn answers_exercise(&self, script: Option<&[u8]>) -> bool {
        script.is_some_and(|script| outline::defines_any(script, &self.tested_functions))
    }

    pub fn is_untouched_starter(&self, script: &Script) -> bool {
        self.starter.as_ref().is_some_and(|starter| outline::is_untouched(script, starter))
    }

    fn lists(&self, id: &str) -> bool {
        self.roster.is_some_and(|roster| roster.with_id(id).is_some())
    }

    fn lists_apart(&self, a: &str, b: &str) -> bool {
        self.roster.and_then(|roster| roster.with_id(a).zip(roster.with_id(b))).is_some_and(|(a, b)| a != b)
    }

    /// The id of whoever in the roster a file's name points to: `ada`, `ada (1)` or `bot - Ada Lovelace`.
    fn listed_owner(&self, stem: &str) -> Option<String> {
        let first = first_copy_stem(stem);
        if let Some(id) = [stem, first].into_iter().find(|id| self.lists(id)) {
            return Some(id.to_owned());
        }
        let parts = first.split(" - ").filter(|part| !self.is_usual_name(part));
        self.roster?.id_of_only_one_named(parts).map(str::to_owned)
    }

    /// Whether any student might give a script this name, so that it is nobody's id.
    fn is_usual_name(&self, stem: &str) -> bool {
        let mut names = self.entry.into_iter().chain(self.starter_name).chain(["bot", "main", "warrior"]);
        names.any(|name| script_stem(name).as_deref().unwrap_or(name).eq_ignore_ascii_case(stem))
    }
}

impl Skipped {
    fn new(file: &str, why: impl Into<String>) -> Self {
        Self { file: file.to_owned(), why: why.into() }
    }

    /// For a file that is skipped because of what it is. A folder is not worth a mention.
    fn unread(file: &Found, shown: &str) -> Option<Self> {
        let why = match &file.content {
            Content::Folder => return None,
            Content::Script(_) => "its name does not say whose it is",
            Content::Record(_) => "it is the platform's own record",
            Content::Clutter(why) => why,
            Content::Other => "it is not a .rhai script",
            Content::Unreadable(why) => why.as_str(),
        };
        Some(Self::new(shown, why))
    }

    /// For a script that was chosen from its owner's files, and then set aside.
    fn script_of(student: &Student, why: &str) -> Option<Self> {
        let imports = if student.script()?.files.len() > 1 { ", and so are its imports" } else { "" };
        Some(Self::new(student.file.as_ref()?, format!("{why}{imports}")))
    }
}

impl Class {
    /// Each path is a folder, a zip or one script. A later one's student replaces an earlier one's.
    pub fn read(paths: &[PathBuf], reading: &Reading<'_>) -> Result<Self> {
        let containers: Vec<Container> = paths.iter().map(|path| Container::of(path)).collect();
        let lone: Vec<usize> = (0..paths.len()).filter(|&at| containers[at] == Container::LoneFile).collect();
        if reading.student.is_some() && lone.len() > 1 {
            let help = "give one script, or put each in a folder named with its owner's id";
            return Err(Error::input(format!(
                "--student names the owner of one script, not of {}; {help}",
                lone.len()
            )));
        }
        let owned = lone.first().copied().unwrap_or(paths.len().saturating_sub(1));

        let mut class = Self::default();
        for (at, (path, container)) in paths.iter().zip(containers).enumerate() {
            let reading = Reading { student: reading.student.filter(|_| at == owned), ..reading.clone() };
            let mut later = Download { path, container, is_alone: paths.len() == 1 }.read(&reading)?;
            later.identify(reading.roster);
            class.merge(later, path);
        }
        class.check_signatures(reading.roster);
        class.tidy();
        Ok(class)
    }

    /// Puts students and skipped files in order, each once.
    fn tidy(&mut self) {
        // Whoever is listed keeps an id that two would otherwise share.
        self.students.sort_by_key(|student| (student.id.clone(), student.listing == Listing::Unlisted));
        let mut taken: HashSet<String> = self.students.iter().map(|student| student.id.clone()).collect();
        let mut previous = String::new();
        for student in &mut self.students {
            let id = student.id.clone();
            if id == previous {
                let mut numbered = (2..).map(|number| format!("{id} ({number})"));
                student.id = numbered.find(|id| taken.insert(id.clone())).unwrap_or_default();
                student.doubts.push(Doubt::always(format!("another student has the id `{id}` too")));
            }
            previous = id;
        }
        self.students.sort_by(|a, b| a.id.cmp(&b.id));
        // A group's files were seen once for each member.
        self.skipped.sort();
        self.skipped.dedup();
    }
}
