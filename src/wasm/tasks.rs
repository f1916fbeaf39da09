//! The instance that keeps the packs, and answers the page.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::files;
use super::matches::{self, Matches};
use super::pack_info::{self, PackInfo};
use super::runner::{self, Runner};
use super::wire::{Assignment, Bytes, Contest, PackSource, Task};
use crate::core::editor::Query;
use crate::core::engine::Detail;
use crate::core::error::{Error, Result};
use crate::core::files::MemoryFolder;
use crate::core::judge::Options;
use crate::core::pack::{Opener, Pack, archive};
use crate::core::worker::{Reply, Request};

#[derive(Default)]
pub struct Judge {
    packs: HashMap<String, Pack>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Value(Value),
    /// Something that the user can mend.
    Refusal(String),
    /// A fault in rhaid.
    Broken(String),
}

impl Judge {
    pub fn answer(&mut self, assignment: &[u8]) -> Vec<u8> {
        let assignment =
            serde_json::from_slice(assignment).map_err(|error| Error::Internal(error.to_string()));
        let answer = match assignment.and_then(|assignment| self.carry_out(assignment)) {
            Ok(value) => Answer::Value(value),
            Err(Error::Internal(message)) => Answer::Broken(message),
            Err(error) => Answer::Refusal(error.to_string()),
        };
        serde_json::to_vec(&answer).expect("plain data serialises")
    }

    fn carry_out(&mut self, Assignment { task, source, stalled }: Assignment) -> Result<Value> {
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
            Task::BuiltInPacks => json!(pack_info::built_in()),
            Task::Describe { pack: key } => json!(PackInfo::new(pack(key)?)),
            Task::Compile { pack: key, files } => json!(matches::compile_fault(pack(key)?, files)?),
            Task::Play { contest, timed_out } => json!(matches(contest)?.play(*timed_out)?),
            Task::Record { contest, seed } => json!(matches(contest)?.recorded(*seed)?),
            Task::SaveReplay { contest, seed } => json!(matches(contest)?.replay_file(*seed)?),
            Task::Evaluate { contest, seed, call, code } => {
                json!(matches(contest)?.evaluate(*seed, *call, code.clone())?)
            }
            Task::ByHand { contest, seed, typed, picks } => {
                json!(matches(contest)?.by_hand(*seed, typed.clone(), picks.clone())?)
            }
            Task::Advise { contest, seed } => json!(matches(contest)?.advise(*seed)?),
            Task::Assess { contest } => json!(matches(contest)?.assess()?),
            Task::Report { pack: key, files, levels, matches, trace } => {
                let detail = if *trace { Detail::Trace } else { Detail::Result };
                let options = Options { detail, matches: *matches, ..Options::default() };
                json!(matches::report(&runner, pack(key)?, files, levels, &options)?)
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
                    Some(Reply::Answered(answer)) => json!(answer),
                    _ => Value::Null,
                }
            }
            Task::HandIn { pack: key, files, student } => {
                json!(files::hand_in(&*files::script(files)?, &pack(key)?.name, student)?)
            }
            Task::PackOf { files } => json!(files::script(files)?.header("pack")),
            Task::Download { files } => json!(files::download(files)?),
            Task::Open { name, bytes } => json!(files::open(name, &bytes.0)?),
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
