//! Who takes part: script files, built-in bots and whole classes, each with an id of its own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Contender, pseudonym};
use crate::class::roster::Roster;
use crate::class::{Class, Reading, Skipped, Student, Work};
use crate::core::error::{Error, Result};
use crate::core::files::with_slashes;
use crate::core::pack::Entrant;
use crate::core::script::Script;
use crate::core::text;

pub struct Entrants {
    /// Sorted by id, so that the order of the arguments changes nothing.
    pub contenders: Vec<Contender>,
    /// Students with no script to play, and why.
    pub absent: Vec<(Student, String)>,
    pub skipped: Vec<Skipped>,
}

impl Entrants {
    pub fn gather(
        mut class: Class,
        files: &[(PathBuf, Arc<Script>)],
        bots: Vec<Entrant>,
        roster: Option<&Roster>,
    ) -> Result<Self> {
        let owners: Vec<Student> = files.iter().map(|(path, script)| owner(path, script)).collect();
        let ids: Vec<String> =
            class.students.iter().chain(&owners).map(|student| student.id.clone()).collect();
        let mut taken: HashSet<String> = class.students.iter().map(|student| student.id.clone()).collect();
        for (mut student, (path, _)) in owners.into_iter().zip(files) {
            // `old/bot.rhai` and `new/bot.rhai` are told apart by their folders.
            let is_shared = ids.iter().filter(|&id| *id == student.id).count() > 1;
            let wanted = if is_shared { with_slashes(&path.with_extension("")) } else { student.id.clone() };
            let id = unique(&wanted, &mut taken);
            if student.name == student.id {
                student.name.clone_from(&id);
            }
            class.students.push(Student { id, ..student });
        }
        roster.into_iter().try_for_each(|roster| class.enrol(roster))?;

        let mut entrants = Self { contenders: Vec::new(), absent: Vec::new(), skipped: class.skipped };
        for student in class.students {
            match student.work.clone() {
                Work::Script(script) => {
                    entrants
                        .contenders
                        .push(Contender { name: student.name, ..Contender::new(&student.id, script) });
                }
                Work::Missing(why) | Work::Ambiguous(why) => entrants.absent.push((student, why)),
            }
        }
        for bot in bots {
            let contender = Contender::new(&unique(&bot.name, &mut taken), bot.script);
            entrants.contenders.push(Contender { name: bot.name, is_built_in: true, ..contender });
        }
        entrants.contenders.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(entrants)
    }

    pub fn require_rivals(&self) -> Result<()> {
        match self.contenders.len() {
            found @ (0 | 1) => Err(Error::input(format!(
                "a tournament needs two scripts or more, and found {}; name more files, folders or built-in bots",
                text::count(found, "script")
            ))),
            _ => Ok(()),
        }
    }

    pub fn give_pseudonyms(&mut self) {
        let playing = self.contenders.iter().flat_map(|contender| [&contender.id, &contender.name]);
        let absent = self.absent.iter().flat_map(|(student, _)| [&student.id, &student.name]);
        let real_names = playing.chain(absent).map(String::as_str).collect::<Vec<_>>().join("\n");
        pseudonym::assign(&mut self.contenders, &real_names);
    }
}

/// A lone file is named as `grade` would name it, but keeps the imports that `run` gives it.
fn owner(path: &Path, script: &Arc<Script>) -> Student {
    let named =
        Class::read(&[path.to_owned()], &Reading::default()).ok().and_then(|mut class| class.students.pop());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Student { work: Work::Script(Arc::clone(script)), ..named.unwrap_or_else(|| Student::absent(&stem)) }
}

/// `wanted` if that is free, and otherwise the first free one of `wanted-2`, `wanted-3` and so on.
fn unique(wanted: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|id| taken.insert(id.clone())).unwrap_or_default()
}
