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

    /// Warnings of the scripts and adjustments that it had and `marks` lack.
    pub fn losses(&self, marks: &[Mark<'_>]) -> Vec<String> {
        let now: HashMap<&str, &Mark<'_>> = marks
            .iter()
            .flat_map(|mark| mark.student.other_ids.iter().map(move |id| (id.as_str(), mark)))
            .chain(marks.iter().map(|mark| (mark.student.id.as_str(), mark)))
            .collect();
        let lost = |what: &str, help: &str, is_lost: &dyn Fn(&Student, Option<&Mark<'_>>) -> bool| {
            let lost = self
                .students
                .iter()
                .filter(|student| is_lost(student, now.get(student.id.as_str()).copied()));
            let ids = text::few(lost.map(|student| &student.id), "and");
            (!ids.is_empty())
                .then(|| format!("the last run had {what} for {ids}, and this one has none; {help}"))
        };
        let scripts =
            lost("a script", "name every download each time, the late work last", &|earlier, now| {
                earlier.checksum.is_some() && now.is_none_or(|mark| mark.student.script().is_none())
            });
        let adjustments = lost("an adjusted mark", "give --adjust each time", &|earlier, now| {
            earlier.adjusted_from.is_some() && now.is_none_or(|mark| mark.adjusted.is_none())
        });
        scripts.into_iter().chain(adjustments).collect()
    }
}
