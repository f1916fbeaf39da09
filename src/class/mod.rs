//! Reading a class's submissions, in whichever layout they were downloaded.

mod gather;
mod gradescope;
mod layout;
mod outline;
mod owners;
pub mod roster;
pub mod sheet;
mod signed;
mod submission;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

pub use self::gather::Container;
use self::gather::{Content, Found, script_stem};
use self::layout::first_copy_stem;
use self::roster::Index;
use self::submission::Handed;
use crate::core::error::{Error, Result};
use crate::core::pack::Pack;
use crate::core::script::Script;

/// Every file read is some student's script or import, or is in `skipped`.
#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by their ids, which are unique.
    pub students: Vec<Student>,
    pub skipped: Vec<Skipped>,
    /// Signs that files went to the wrong owners.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Student {
    /// Any text: not fit to be a file's name.
    pub id: String,
    /// The id, if nothing gives a name.
    pub name: String,
    /// The entry script within the download, or else the first file handed in.
    pub file: Option<String>,
    pub late: bool,
    /// Whether there is a roster, and it does not list them.
    pub off_roster: bool,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum Work {
    Script(Arc<Script>),
    /// Why there is no script.
    Missing(String),
    /// Which scripts no rule chooses between.
    Ambiguous(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Skipped {
    pub file: String,
    pub why: String,
}

/// How to read a class.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// The name of the script to grade.
    pub entry: Option<&'a str>,
    /// The name of the pack's starter.
    pub starter: Option<&'a str>,
    /// The owner of the lone script among the paths or, if there is none, of all of the last path.
    pub student: Option<&'a str>,
    /// The roster's ids.
    pub listed: Option<&'a Index>,
    /// Files and folders that are no submissions even if they lie among them.
    pub ignored: &'a [PathBuf],
}

impl<'a> Reading<'a> {
    pub fn for_pack(pack: &'a Pack) -> Self {
        let starter = pack.starter.as_ref().map(|starter| starter.script.files[0].name.as_str());
        Self { starter, ..Self::default() }
    }

    fn lists(&self, id: &str) -> bool {
        self.listed.is_some_and(|listed| listed.find(id).is_some())
    }

    fn lists_apart(&self, a: &str, b: &str) -> bool {
        self.listed.and_then(|listed| listed.find(a).zip(listed.find(b))).is_some_and(|(a, b)| a != b)
    }

    /// Whether any student might give a script this name, so that it is nobody's id.
    fn is_usual_name(&self, stem: &str) -> bool {
        let mut names = self.entry.into_iter().chain(self.starter).chain(["bot", "main"]);
        names.any(|name| script_stem(name).as_deref().unwrap_or(name).eq_ignore_ascii_case(stem))
    }
}

impl Student {
    pub fn absent(id: &str) -> Self {
        let work = Work::Missing("nothing was handed in".to_owned());
        Self { id: id.to_owned(), name: id.to_owned(), file: None, late: false, off_roster: false, work }
    }

    pub fn script(&self) -> Option<&Arc<Script>> {
        if let Work::Script(script) = &self.work { Some(script) } else { None }
    }
}

impl Skipped {
    fn new(file: &str, why: impl Into<String>) -> Self {
        Self { file: file.to_owned(), why: why.into() }
    }

    /// For a file that is skipped because of what it is. A folder is not worth a mention.
    fn unowned(file: &Found, shown: &str) -> Option<Self> {
        let why = match &file.content {
            Content::Folder => return None,
            Content::Script(_) => "its name does not say whose it is",
            Content::Record(_) => "it is the platform's own record",
            Content::Clutter => "it is a hidden or system file",
            Content::Other => "it is not a .rhai script",
            Content::Unreadable(why) => why,
        };
        Some(Self::new(shown, why))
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

        let mut students: BTreeMap<String, Student> = BTreeMap::new();
        let (mut skipped, mut warnings) = (Vec::new(), Vec::new());
        for (at, (path, container)) in paths.iter().zip(containers).enumerate() {
            let reading = Reading { student: reading.student.filter(|_| at == owned), ..*reading };
            let download = Download { path, container, is_alone: paths.len() == 1 };
            let later = download.read(&reading, &mut skipped, &mut warnings)?;
            let earlier_ids: Vec<String> = students.keys().cloned().collect();
            let index = Index::new(earlier_ids.iter().map(String::as_str));
            // Students of one download never replace each other, however alike their ids.
            let mut taken: BTreeSet<String> = later.iter().map(|student| student.id.clone()).collect();
            for mut student in later {
                let id = index.find(&student.id).map(|found| &earlier_ids[found]).filter(|&id| {
                    *id == student.id || (!reading.lists_apart(id, &student.id) && taken.insert(id.clone()))
                });
                if let Some(earlier) = id.and_then(|id| students.remove(id)) {
                    skipped.extend(replaced_files(&earlier, path));
                    if student.name == student.id {
                        student.name = earlier.name;
                    }
                    student.id = earlier.id;
                }
                students.insert(student.id.clone(), student);
            }
        }
        // A group's files were seen once for each member.
        skipped.sort();
        skipped.dedup();
        Ok(Self { students: students.into_values().collect(), skipped, warnings })
    }
}

fn replaced_files(earlier: &Student, by: &Path) -> Option<Skipped> {
    let imports = if earlier.script()?.files.len() > 1 { " and its imports" } else { "" };
    Some(Skipped::new(earlier.file.as_ref()?, format!("{} replaces it{imports}", by.display())))
}

struct Download<'a> {
    path: &'a Path,
    container: Container,
    is_alone: bool,
}

impl Download<'_> {
    fn read(
        &self,
        reading: &Reading<'_>,
        skipped: &mut Vec<Skipped>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Student>> {
        let files = gather::gather(self.path, self.container, reading.ignored)?;
        let owners = match reading.student {
            Some(id) => owners::all_to(id, &files),
            None => owners::by_layout(&files, self.container, reading).map_err(|metadata| {
                let place = self.path.join(metadata);
                Error::input(format!("{} is damaged; export the submissions again", place.display()))
            })?,
        };
        let mut by_id: BTreeMap<String, Vec<Handed<'_>>> = BTreeMap::new();
        for (file, claims) in files.iter().zip(owners) {
            let shown = self.shown(file);
            if claims.is_empty() {
                skipped.extend(Skipped::unowned(file, &shown));
            }
            for claim in claims {
                by_id.entry(claim.id.clone()).or_default().push(Handed { file, shown: shown.clone(), claim });
            }
        }
        let mut students: Vec<Student> =
            by_id.values().map(|files| submission::student(files, reading, skipped)).collect();
        for (student, own) in students.iter().zip(by_id.values()) {
            warnings.extend(self.doubt(student, own, &files, reading));
        }
        if let (Some(id), true) = (reading.student, students.is_empty()) {
            students.push(Student::absent(id));
        }
        Ok(students)
    }

    /// Why `student`'s files look like only a part of someone's work.
    fn doubt(
        &self,
        student: &Student,
        own: &[Handed<'_>],
        all: &[Found],
        reading: &Reading<'_>,
    ) -> Option<String> {
        let (id, place) = (&student.id, self.path.display());
        let entry = own.iter().find(|handed| Some(&handed.shown) == student.file.as_ref())?;
        let help = match self.container {
            Container::LoneFile if reading.student.is_some() => "give its folder with --student".to_owned(),
            Container::LoneFile => "give its folder last, with --student ID".to_owned(),
            _ if entry.claim.signed => "each file needs the `// student:` line".to_owned(),
            _ => format!("give {place} last, with --student ID"),
        };
        if let Some(import) = self.withheld_import(student.script()?, entry.file, all) {
            let why = "lies beside the script but may be a classmate's, so it is not imported";
            return Some(format!("{id}: {import}.rhai {why}; if both are one student's, {help}"));
        }
        let is_loose = script_stem(&entry.claim.path).as_ref() == Some(id) && !entry.claim.signed;
        (is_loose && reading.student.is_none() && reading.is_usual_name(id) && !reading.lists(id)).then(|| {
            format!("{id}: this id is only a script's name; if {place} is one student's work, give it last, with --student ID")
        })
    }

    /// An import that `script` lacks, though a file of that name is in its folder.
    fn withheld_import(&self, script: &Script, entry: &Found, all: &[Found]) -> Option<String> {
        let problem = script.problem.as_ref()?;
        let folder = &entry.path[..entry.path.rfind('/').map_or(0, |slash| slash + 1)];
        let is_loaded = |import: &str| script.files.iter().any(|file| file.name == format!("{import}.rhai"));
        let is_beside = |import: &str| match self.container {
            Container::LoneFile => self.path.with_file_name(format!("{import}.rhai")).is_file(),
            _ => all
                .iter()
                .filter_map(|file| script_stem(file.path.strip_prefix(folder)?))
                .any(|stem| first_copy_stem(&stem) == import),
        };
        let mut imports = script.files.iter().flat_map(|file| outline::imports(file.text.as_bytes()));
        // A script with another mistake has not had all of its imports looked for.
        let is_blamed = |import: &str| problem.message.contains(&format!("{import}.rhai"));
        imports.find(|import| is_blamed(import) && !is_loaded(import) && is_beside(import))
    }

    /// Among several downloads, a file's path says which it is from.
    fn shown(&self, file: &Found) -> String {
        let download = self.path.to_string_lossy();
        match self.container {
            _ if self.is_alone => file.path.clone(),
            Container::LoneFile => download.into_owned(),
            _ => format!("{}/{}", download.trim_end_matches(['/', '\\']), file.path),
        }
    }
}
