//! The instance that keeps the packs, and answers the page.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::matches::{self, Matches};
use super::pack_info::{self, PackInfo};
use super::runner::{self, Runner};
use super::wire::{Assignment, Bytes, Contest, PackSource, Task};
use super::{compare, files, tuning};
use crate::core::editor::Query;
use crate::core::engine::Detail;
use crate::core::error::{Error, Result};
use crate::core::files::MemoryFolder;
use crate::core::judge::{Accounting, Options};
use crate::core::pack::{Opener, Pack, archive};
use crate::core::worker::{Reply, Request};

#[derive(Default)]
pub struct Judge {
    packs: HashMap<String, Pack>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer<T> {
    Value(T),
    /// Something that the user can mend.
    Refusal(String),
    /// A fault in rhaid.
    Broken(String),
}

impl<T: Serialize> Answer<T> {
    fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("plain data serialises")
    }
}

fn value(value: impl Serialize) -> Vec<u8> {
    Answer::Value(value).to_json()
}

impl Judge {
    pub fn answer(&mut self, assignment: &[u8]) -> Vec<u8> {
        let assignment =
            serde_json::from_slice(assignment).map_err(|error| Error::Internal(error.to_string()));
        assignment.and_then(|assignment| self.carry_out(assignment)).unwrap_or_else(|error| match error {
            Error::Internal(message) => Answer::<()>::Broken(message).to_json(),
            error => Answer::<()>::Refusal(error.to_string()).to_json(),
        })
    }

    fn carry_out(&mut self, Assignment { task, source, stalled }: Assignment) -> Result<Vec<u8>> {
        if let Some(source) = source {
            self.packs.insert(source.key.clone(), load(source)?);
        }
        let runner = Runner { stalled };
        let pack = |key: &str| self.packs.get(key).ok_or_else(|| Error::Internal(format!("no pack {key}")));
        let matches = |contest| {
            let contest: &Contest = contest;
            Matches::new(&runner, pack(&contest.pack)?, contest)
        };
        Ok(match &task {
            Task::BuiltInPacks => value(pack_info::built_in()),
            Task::Describe { pack: key } => value(PackInfo::new(pack(key)?)),
            Task::Compile { pack: key, files } => value(matches::compile_fault(pack(key)?, files)?),
            Task::Play { contest, timed_out, before } => value(matches(contest)?.play(*timed_out, *before)?),
            Task::Record { contest, seed } => value(matches(contest)?.recorded(*seed)?),
            Task::SaveReplay { contest, seed } => value(matches(contest)?.replay_file(*seed)?),
            Task::Evaluate { contest, seed, line } => value(matches(contest)?.evaluate(*seed, line.clone())?),
            Task::ByHand { contest, seed, typed, picks, known_frames } => {
                value(matches(contest)?.by_hand(*seed, typed.clone(), picks.clone(), *known_frames)?)
            }
            Task::Advise { contest, seed } => value(matches(contest)?.advise(*seed)?),
            Task::Assess { contest } => value(matches(contest)?.assess()?),
            Task::Test { contest } => value(matches(contest)?.test()?),
            Task::Profile { contest } => value(matches(contest)?.profile()?),
            Task::Compare { contest, old } => {
                value(compare::play(&runner, pack(&contest.pack)?, contest, old)?)
            }
            Task::Constants { files } => value(tuning::constants(files)?),
            Task::Combinations { files, choices } => value(tuning::combinations(files, choices)?),
            Task::Report { pack: key, files, levels, matches, trace, profile } => {
                let accounting = if *profile { Accounting::Profile } else { Accounting::default() };
                let detail = if *trace { Detail::Trace } else { Detail::Result };
                let options = Options { detail, accounting, matches: *matches, ..Options::default() };
                value(matches::report(&runner, pack(key)?, files, levels, &options)?)
            }
            Task::Edit { pack: key, files, file, question } => {
                let pack = pack(key)?;
                let levels = pack.levels.iter().map(|level| Arc::clone(&level.rules)).collect();
                let (files, file, question) = (files.clone(), *file, question.clone());
                match runner::ask(&Request::Edit(Box::new(Query {
                    game: pack.game,
                    levels,
                    files,
                    file,
                    question,
                }))) {
                    Some(Reply::Answered(answer)) => value(answer),
                    _ => value(()),
                }
            }
            Task::HandIn { pack: key, files, student } => {
                value(files::hand_in(&*files::script(files)?, &pack(key)?.name, student)?)
            }
            Task::PackOf { files } => value(files::script(files)?.header("pack")),
            Task::Download { files } => value(files::download(files)?),
            Task::Open { name, bytes } => value(files::open(name, &bytes.0)?),
        })
    }
}

fn load(PackSource { name, bytes, .. }: PackSource) -> Result<Pack> {
    Ok(match bytes {
        Some(Bytes(bytes)) if archive::is_zip(&bytes) => Pack::from_zip(&bytes, &name)?,
        Some(Bytes(bytes)) => Opener::default().yaml(Arc::new(MemoryFolder::default()), "", &name, &bytes)?,
        None => Pack::built_in(&name).ok_or_else(|| Error::input(format!("there is no pack `{name}`")))??,
    })
}
