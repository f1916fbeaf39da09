//! The arguments that name a class and its assignment, which several commands share.

use std::path::PathBuf;

use crate::class::roster::Roster;
use crate::class::{Class, Reading};
use crate::core::error::{Error, Result};
use crate::core::pack::Pack;
use crate::grade::similar::Source;

pub const PACK_HELP: &str = "The assignment: a pack's folder, YAML file or zip, or its name";

/// For `grade` and `similar`.
#[derive(clap::Args)]
pub struct Submissions {
    /// Folders, zips or scripts. A later one replaces an earlier one's work of the same id
    #[arg(value_name = "SUBMISSIONS", required = true)]
    paths: Vec<PathBuf>,
    /// The class list, with ids, names and any groups
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The script that counts, where a submission has several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
}

/// For `grade` and `similar`.
#[derive(clap::Args)]
pub struct Comparing {
    /// An earlier class's submissions, to look for likeness in as well (repeatable)
    #[arg(long, value_name = "SUBMISSIONS")]
    pub earlier: Vec<PathBuf>,
}

impl Submissions {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().chain(&self.roster)
    }

    pub fn roster(&self) -> Result<Option<Roster>> {
        self.roster.as_deref().map(Roster::open).transpose()
    }

    /// With `--roster`, if there is one.
    pub fn read(&self, pack: &Pack, student: Option<&str>, ignored: &[PathBuf]) -> Result<Class> {
        self.read_with(&Reading {
            student,
            ignored,
            roster: self.roster()?.as_ref(),
            ..Reading::for_pack(pack)
        })
    }

    pub fn read_with(&self, reading: &Reading<'_>) -> Result<Class> {
        let ignored = [reading.ignored, self.roster.as_slice()].concat();
        let reading = Reading { entry: self.entry.as_deref(), ignored: &ignored, ..reading.clone() };
        let mut class = read_class(&self.paths, &reading)?;
        if let Some(roster) = reading.roster {
            class.enrol(roster)?;
        }
        Ok(class)
    }
}

impl Comparing {
    pub fn sources(&self, pack: &Pack) -> Result<Vec<Source>> {
        let read = |path| read_class(std::slice::from_ref(path), &Reading::for_pack(pack));
        Ok(Source::all(pack, &self.earlier.iter().map(read).collect::<Result<Vec<_>>>()?))
    }
}

/// A download with nobody in it is the wrong download.
fn read_class(paths: &[PathBuf], reading: &Reading<'_>) -> Result<Class> {
    let class = Class::read(paths, reading)?;
    if !class.students.is_empty() {
        return Ok(class);
    }
    let places = crate::core::text::list(paths.iter().map(|path| path.display()), "or");
    let example = class.skipped.first().map(|first| format!(" ({} is skipped: {})", first.file, first.why));
    let help = "give a folder or a zip of .rhai scripts";
    Err(Error::input(format!("there are no submissions in {places}{}; {help}", example.unwrap_or_default())))
}
