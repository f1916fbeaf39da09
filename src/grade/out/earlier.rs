//! What a run reads of the last one's `grades.json`, and how the two differ.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::text;
use crate::grade::{Assignment, Mark, wire};
use crate::host::disk;

#[derive(Deserialize)]
pub struct Earlier {
    seed: Seed,
    pub hidden_seed: Option<Seed>,
    matches: Option<u32>,
    pack: Pack,
    /// None in the files of release 0.1.0.
    pub exports: Option<Vec<String>>,
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Pack {
    name: String,
    checksum: String,
    levels: Vec<String>,
}

#[derive(Deserialize)]
struct Student {
    id: String,
    checksum: Option<String>,
    adjusted_from: Option<IgnoredAny>,
}

impl Earlier {
    /// None if there is no such file, or it is damaged.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let json = disk::read_file(path, 1 << 30).unwrap_or_default();
        match serde_json::from_slice(&json) {
            Ok(Versioned { format }) if format > wire::FORMAT => Err(Error::input(format!(
                "{} has format {format}; install a newer rhaid to grade into it",
                path.display()
            ))),
            _ => Ok(serde_json::from_slice(&json).ok()),
        }
    }

    /// The first way in which its pack, levels or seeds differ, as words that follow "was graded".
    pub fn difference(&self, now: &Assignment<'_>) -> Option<String> {
        Some(match () {
            () if self.pack.name != now.pack.name => format!("with the pack `{}`", self.pack.name),
            () if self.pack.checksum != now.pack.checksum().to_string() => {
                "with another version of the pack".to_owned()
            }
            () if !self.pack.levels.iter().eq(now.levels.iter().map(|level| &level.id)) => {
                "on other levels".to_owned()
            }
            () if self.seed != now.seed => format!("with --seed {}", self.seed),
            () if self.hidden_seed != now.hidden_seed => "with another hidden seed".to_owned(),
            () if self.matches != now.matches => "with another number of matches".to_owned(),
            () => return None,
        })
    }

    /// Warnings of the scripts and adjustments that it had and `marks` lack, and of new work that an adjustment hides.
    pub fn losses(&self, marks: &[Mark<'_>]) -> Vec<String> {
        let now: HashMap<&str, &Mark<'_>> = marks
            .iter()
            .flat_map(|mark| mark.student.other_ids.iter().map(move |id| (id.as_str(), mark)))
            .chain(marks.iter().map(|mark| (mark.student.id.as_str(), mark)))
            .collect();
        let who = |fits: &dyn Fn(&Student, Option<&Mark<'_>>) -> bool| {
            let found =
                self.students.iter().filter(|student| fits(student, now.get(student.id.as_str()).copied()));
            Some(text::few(found.map(|student| &student.id), "and")).filter(|ids| !ids.is_empty())
        };
        let lost =
            |what, help, ids| format!("the last run had {what} for {ids}, and this one has none; {help}");
        let scripts = who(&|earlier, now| {
            earlier.checksum.is_some() && now.is_none_or(|mark| mark.student.script().is_none())
        });
        let adjustments = who(&|earlier, now| {
            earlier.adjusted_from.is_some() && now.is_none_or(|mark| mark.adjusted.is_none())
        });
        let overruled = who(&|earlier, now| {
            let script = now.filter(|mark| mark.adjusted.is_some()).and_then(|mark| mark.student.script());
            earlier.adjusted_from.is_some()
                && script.is_some_and(|it| earlier.checksum != Some(it.checksum().to_string()))
        });
        let warnings = [
            scripts.map(|ids| lost("a script", "name every download each time, the late work last", ids)),
            adjustments.map(|ids| lost("an adjusted mark", "give --adjust each time", ids)),
            overruled.map(|ids| {
                format!("there is new work from {ids}, but the mark that you set stands; to mark the work, remove its row from --adjust")
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}
