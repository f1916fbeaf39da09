//! The tasks that play.

use std::sync::Arc;

use super::outcomes::{LevelOutcome, OwnTests, PlacedFault, Profiled};
use super::runner::{self, Runner, no_result};
use super::wire::{
    Bytes, Contest, Contestant, Download, Evaluated, File, HandPosition, Recorded, TurnAdvice,
};
use super::{files, tuning};
use crate::core::coach::{Adviser, Assessment};
use crate::core::engine::{Detail, Fault, FaultKind, Pick, Record, Resources, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::files::name_part;
use crate::core::judge::{Accounting, Attempt, LevelResult, Listing, Marks, Options, Trial};
use crate::core::pack::{Entrant, Level, Pack, Rules};
use crate::core::replay::{EXTENSION, MatchData, Replay, Source};
use crate::core::report::tested::Tested;
use crate::core::report::wire::RunReport;
use crate::core::report::{Played, ScriptResult};
use crate::core::script::{Findings, Script, too_intricate};
use crate::core::worker::{ConsoleAnswer, ConsoleLine, Reply, Request, Task};

/// A coach here has one thread, and nowhere to keep its table.
struct NothingLent;

impl Resources for NothingLent {}

/// One script's matches on one level.
pub struct Matches<'a> {
    runner: &'a Runner,
    pack: &'a Pack,
    level: &'a Level,
    trial: Trial,
    contest: &'a Contest,
}

impl<'a> Matches<'a> {
    pub fn new(runner: &'a Runner, pack: &'a Pack, contest: &'a Contest) -> Result<Self> {
        let level = pack.level(&contest.level)?;
        let opponents = contest.rival.iter().map(|rival| entrant(pack, rival)).collect::<Result<_>>()?;
        let options =
            Options { opponents, matches: contest.matches, budget: contest.budget, ..Options::default() };
        let trial = Trial::new(level, &entrant(pack, &contest.player)?.script, &options)?;
        Ok(Self { runner, pack, level, trial, contest })
    }

    pub fn play(&self, timed_out: bool, before: Option<Marks>) -> Result<LevelOutcome> {
        let played = play(self.runner, self.level, self.trial.clone(), timed_out)?;
        Ok(LevelOutcome::new(&played, before, self.adviser().is_ok()))
    }

    pub fn profile(&self) -> Result<Profiled> {
        let trial = Trial { accounting: Accounting::Profile, ..self.trial.clone() };
        Ok(Profiled::new(&play(self.runner, self.level, trial, false)?))
    }

    /// Nothing if the script has no function that is even named like a test.
    pub fn test(&self) -> Result<Option<OwnTests>> {
        let script = &self.trial.script;
        if !script.has_tests() && script.skipped_tests().is_empty() {
            return Ok(None);
        }
        let trial = Trial::for_tests(
            self.level,
            script,
            &Options { budget: self.contest.budget, ..Options::default() },
        );
        let replies = self.runner.perform(trial.clone(), Task::Test { imports: true })?;
        let record = replies.into_iter().find_map(|reply| match reply {
            Reply::Played(mut records) => records.pop(),
            _ => None,
        });
        Ok(Some(OwnTests::new(&Tested::new(script, record.ok_or_else(no_result)?), &trial)))
    }

    pub fn recorded(&self, seed: Seed) -> Result<Recorded> {
        let replay = self.replay(self.record(seed, Detail::Recording)?);
        let data = match self.contest.spectating {
            true => MatchData::for_spectators(&replay),
            false => MatchData::new(&replay, Source::Shown),
        };
        Ok(Recorded { data, pack_fault: self.pack_fault(&replay.record) })
    }

    pub fn replay_file(&self, seed: Seed) -> Result<Download> {
        let Played { level, trial, result } = play(self.runner, self.level, self.trial.clone(), false)?;
        let replay = self.replay(self.record(seed, Detail::Recording)?);
        let bytes = replay.with_level_result(level, &trial, &result).to_bytes();
        let bytes = bytes.map_err(|error| Error::input(format!("the replay {error}")))?;
        Ok(Download {
            name: format!("{}-seed{seed}.{EXTENSION}", name_part(&self.level.id)),
            bytes: Bytes(bytes),
        })
    }

    pub fn evaluate(&self, seed: Seed, line: ConsoleLine) -> Result<Evaluated> {
        let replies = self.runner.perform(self.trial.only(seed, Detail::Result), Task::Evaluate(line))?;
        let answer = replies.into_iter().rev().find_map(|reply| match reply {
            Reply::Evaluated(answer) => Some(answer),
            _ => None,
        });
        let ConsoleAnswer { output, keep, function, variables } = answer.ok_or_else(no_result)?;
        let failed = output.is_err();
        let lines = output.unwrap_or_else(|fault| vec![fault.to_string()]);
        Ok(Evaluated { lines, failed, keep, function, variables })
    }

    /// The page can't keep a match waiting, so it is played from the start with all that was typed so far.
    pub fn by_hand(
        &self,
        seed: Seed,
        typed: Vec<String>,
        picks: Vec<Pick>,
        known_frames: usize,
    ) -> Result<HandPosition> {
        let replies =
            self.runner.perform(self.trial.only(seed, Detail::Recording), Task::ByHand { typed, picks })?;
        let position = replies.into_iter().rev().find_map(|reply| match reply {
            Reply::Played(mut records) => {
                let replay = self.replay(records.pop()?);
                let (data, pack_fault) =
                    (MatchData::new(&replay, Source::LeftOut), self.pack_fault(&replay.record));
                Some(HandPosition { data, first_frame: 0, controls: None, refusal: None, pack_fault })
            }
            Reply::Prompt(prompt) => {
                let (names, seat) = (self.names(seed), self.trial.seat(seed));
                let first_frame = known_frames.min(prompt.frames.len());
                let data =
                    MatchData::in_progress(&self.level.title, &names, seat, &prompt.frames[first_frame..]);
                Some(HandPosition {
                    data,
                    first_frame,
                    controls: Some(prompt.controls),
                    refusal: prompt.refusal,
                    pack_fault: None,
                })
            }
            _ => None,
        });
        position.ok_or_else(no_result)
    }

    pub fn advise(&self, seed: Seed) -> Result<Vec<TurnAdvice>> {
        Ok(self.adviser()?.review(&self.record(seed, Detail::Trace)?).into_iter().map(Into::into).collect())
    }

    pub fn assess(&self) -> Result<Assessment> {
        let adviser = self.adviser()?;
        let mut totals = adviser.empty_totals();
        self.runner.play(adviser.trial(), |record| adviser.add(&mut totals, &record))?;
        Ok(totals.assessment(&self.trial.script))
    }

    fn adviser(&self) -> Result<Adviser> {
        Adviser::new(&self.trial, &NothingLent).ok_or_else(|| Error::input("this level has no coach"))
    }

    fn record(&self, seed: Seed, detail: Detail) -> Result<Record> {
        self.runner.play_one(&self.trial.only(seed, detail))
    }

    fn replay(&self, record: Record) -> Replay {
        let players = self.names(record.seed);
        let mut replay = Replay { players, ..Replay::new(self.pack, self.level, &self.trial, record) };
        // The level's goal was set for its own opponents and limits.
        if self.contest.rival.is_some() || self.contest.budget.is_set() {
            replay.goal = None;
        }
        replay
    }

    fn pack_fault(&self, record: &Record) -> Option<PlacedFault> {
        record.rules_fault().map(|fault| PlacedFault::in_trial(fault, &self.trial))
    }

    /// By seat. A contestant's own name takes the place of its file's.
    fn names(&self, seed: Seed) -> Vec<String> {
        let mut names = self.trial.names(seed);
        if let Some(rival) = &self.contest.rival {
            names.fill(rival.name.clone());
        }
        let Seat(own) = self.trial.seat(seed);
        names[own].clone_from(&self.contest.player.name);
        names
    }
}

pub fn entrant(pack: &Pack, Contestant { name, files, settings }: &Contestant) -> Result<Entrant> {
    match files {
        Some(files) => Ok(Entrant::new(name, tuning::tuned(&files::script(files)?, settings)?)),
        None => pack.bot(name, "choose one of these").map_err(Error::Input),
    }
}

/// What `rhaid run --json` prints for these files.
pub fn report(
    runner: &Runner,
    pack: &Pack,
    files: &[File],
    ids: &[String],
    options: &Options,
) -> Result<RunReport> {
    let script = files::script(files)?;
    let mut levels: Vec<Played<'_>> = Vec::new();
    for level in pack.select(ids)? {
        let timed_out = levels.last().is_some_and(|played| played.result.timed_out());
        levels.push(play(runner, level, Trial::new(level, &script, options)?, timed_out)?);
    }
    let findings =
        check(pack, &script, levels.iter().map(|played| Arc::clone(&played.level.rules)).collect());
    Ok(RunReport::new(pack, options.seed, &[ScriptResult { script, findings, levels }]))
}

/// Why these files can't be played on any level, if they can't.
pub fn compile_fault(pack: &Pack, files: &[File]) -> Result<Option<PlacedFault>> {
    let script = files::script(files)?;
    // The checks' other errors stop only a match that reaches them.
    let stops_all = |fault: &&Fault| matches!(fault.kind, FaultKind::Syntax | FaultKind::Limit);
    Ok(check(pack, &script, Vec::new())
        .errors
        .iter()
        .find(stops_all)
        .map(|fault| PlacedFault::new(fault, &script)))
}

fn check(pack: &Pack, script: &Arc<Script>, levels: Vec<Arc<Rules>>) -> Findings {
    match runner::ask(&Request::Check { game: pack.game, script: Arc::clone(script), levels }) {
        Some(Reply::Checked(findings)) => findings,
        _ => Findings { errors: Vec::new(), warnings: vec![too_intricate(script, "check")] },
    }
}

fn play<'a>(runner: &Runner, level: &'a Level, trial: Trial, timed_out: bool) -> Result<Played<'a>> {
    if timed_out {
        return Ok(Played { level, result: LevelResult::unplayed(&trial), trial });
    }
    let attempt =
        Attempt { script: 0, level: 0, trial, partial: level.partial, listing: Listing::FirstThousand };
    let mut result = LevelResult::default();
    runner.play(&attempt.trial, |record| result.add(record, &attempt))?;
    Ok(Played { level, trial: attempt.trial, result })
}
