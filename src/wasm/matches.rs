//! The tasks that play.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::files;
use super::runner::{self, Runner};
use super::wire::{
    Bytes, Contest, Contestant, Download, Evaluated, File, HandPosition, LevelOutcome, PlacedFault, Recorded,
    TurnAdvice,
};
use crate::core::coach::{Adviser, Assessment};
use crate::core::engine::{Detail, Fault, FaultKind, Frame, Pick, Record, Resources, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::files::name_part;
use crate::core::judge::{Attempt, LevelResult, Listing, Options, Trial};
use crate::core::pack::{Entrant, Level, Pack, Rules, builtin};
use crate::core::replay::{EXTENSION, MatchData, Replay, Source};
use crate::core::report::wire::RunReport;
use crate::core::report::{Played, ScriptResult};
use crate::core::script::{Findings, Script, too_intricate};
use crate::core::worker::{ConsoleLine, Reply, Request, Task};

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
        let entrant = |Contestant { name, files }: &Contestant| match files {
            Some(files) => Ok(Entrant::new(name, files::script(files)?)),
            None => builtin::script(pack.game, name).map_err(Error::Input),
        };
        let level = pack.level(&contest.level)?;
        let opponents = contest.rival.iter().map(entrant).collect::<Result<_>>()?;
        let options = Options { opponents, matches: contest.matches, ..Options::default() };
        let trial = Trial::new(level, &entrant(&contest.player)?.script, &options)?;
        Ok(Self { runner, pack, level, trial, contest })
    }

    pub fn play(&self, timed_out: bool) -> Result<LevelOutcome> {
        let played = play(self.runner, self.level, self.trial.clone(), timed_out)?;
        Ok(LevelOutcome::new(&played, self.adviser().is_ok()))
    }

    pub fn recorded(&self, seed: Seed) -> Result<Recorded> {
        let replay = self.replay(self.record(seed, Detail::Recording)?);
        let data = match self.contest.spectating {
            true => MatchData::for_spectators(&replay),
            false => MatchData::new(&replay, Source::Shown),
        };
        Ok(Recorded { data, gap: replay.frames().iter().position(Frame::follows_gap) })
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

    pub fn evaluate(&self, seed: Seed, call: usize, code: String) -> Result<Evaluated> {
        let line = ConsoleLine { call: call as u32, earlier: Vec::new(), code };
        let replies = self.runner.perform(self.trial.only(seed, Detail::Result), Task::Evaluate(line))?;
        let answer = replies.into_iter().rev().find_map(|reply| match reply {
            Reply::Evaluated(answer) => Some(match answer.output {
                Ok(lines) => Evaluated { lines, failed: false },
                Err(fault) => Evaluated { lines: vec![fault.to_string()], failed: true },
            }),
            _ => None,
        });
        answer.ok_or_else(no_result)
    }

    /// The page can't keep a match waiting, so it is played from the start with all that was typed so far.
    pub fn by_hand(&self, seed: Seed, typed: Vec<String>, picks: Vec<Pick>) -> Result<HandPosition> {
        let replies =
            self.runner.perform(self.trial.only(seed, Detail::Recording), Task::ByHand { typed, picks })?;
        let position = replies.into_iter().rev().find_map(|reply| match reply {
            Reply::Played(mut records) => {
                let data = MatchData::new(&self.replay(records.pop()?), Source::LeftOut);
                Some(HandPosition { data, controls: None, refusal: None })
            }
            Reply::Prompt(prompt) => {
                let (names, seat) = (self.names(seed), self.trial.seat(seed));
                let data = MatchData::in_progress(&self.level.title, &names, seat, &prompt.frames);
                Some(HandPosition { data, controls: Some(prompt.controls), refusal: prompt.refusal })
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
        let mut recorded = None;
        self.runner.play(&self.trial.only(seed, detail), |record| {
            recorded = Some(record);
            ControlFlow::Break(())
        })?;
        recorded.ok_or_else(no_result)
    }

    fn replay(&self, record: Record) -> Replay {
        let players = self.names(record.seed);
        let mut replay = Replay { players, ..Replay::new(self.pack, self.level, &self.trial, record) };
        if self.contest.rival.is_some() {
            // The level's goal was set for its own opponents.
            replay.goal = None;
        }
        replay
    }

    /// By seat.
    fn names(&self, seed: Seed) -> Vec<String> {
        let name = |seat| match (self.trial.opponent_in(seat, seed), &self.contest.rival) {
            (None, _) => self.contest.player.name.as_str(),
            (Some(_), Some(rival)) => rival.name.as_str(),
            (Some(opponent), None) => self.trial.opponents[opponent].files[0].name.trim_end_matches(".rhai"),
        };
        Seat::all(self.trial.seats()).map(|seat| name(seat).to_owned()).collect()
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

fn no_result() -> Error {
    Error::Internal("the engine gave no result".into())
}
