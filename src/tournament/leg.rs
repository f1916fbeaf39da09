//! A run of seeds with the seats unchanged: the unit that is played, stored and shared out.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Contender, Venue};
use crate::core::checksum::{BUILD, Checksum};
use crate::core::engine::{Actor, Fault, Outcome, Record, Seat, Seed};
use crate::core::error::Result;
use crate::core::text;
use crate::host::runner::{Cancel, Runner};

/// Each costs seconds, so after this many a script's remaining matches are lost unplayed.
const MAX_CLOCK_STOPS: u32 = 3;
const FAULT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    pub first: Seed,
    pub count: u32,
}

impl Seeds {
    pub fn blocks(self, size: u32) -> impl Iterator<Item = Self> {
        let starts = (0..self.count).step_by(size as usize);
        starts.map(move |start| Self { first: self.first.plus(start), count: size.min(self.count - start) })
    }
}

#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub home: &'a Contender,
    /// Nobody, in solitaire.
    pub away: Option<&'a Contender>,
    pub seeds: Seeds,
}

impl<'a> Leg<'a> {
    /// The two legs that compare `a` with `b`: each in the other's seat, or each alone.
    pub fn both(venue: &Venue<'_>, a: &'a Contender, b: &'a Contender, seeds: Seeds) -> [Self; 2] {
        [(a, b), (b, a)].map(|(home, away)| Self {
            home,
            away: (!venue.is_solitaire()).then_some(away),
            seeds,
        })
    }

    /// Of all that decides its results but the build. Stored results are found by it, so it can't change.
    pub fn key(&self, venue: Checksum) -> Checksum {
        let seeds = Checksum::of(format!("{} {}", self.seeds.first, self.seeds.count));
        Checksum::of_parts([venue, seeds].into_iter().chain(self.sides().map(|side| side.checksum)))
    }

    fn sides(&self) -> impl Iterator<Item = &'a Contender> + Clone + use<'a> {
        [self.home].into_iter().chain(self.away)
    }
}

/// How one match went for the home script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bout {
    Won,
    Drawn,
    Lost,
    HomeFaulted,
    AwayFaulted,
    BothFaulted,
}

impl Bout {
    const LETTERS: [(Self, char); 6] = [
        (Self::Won, 'W'),
        (Self::Drawn, 'D'),
        (Self::Lost, 'L'),
        (Self::HomeFaulted, 'h'),
        (Self::AwayFaulted, 'a'),
        (Self::BothFaulted, 'b'),
    ];

    fn new(faulted: [bool; 2], won: [bool; 2]) -> Self {
        match (faulted, won) {
            ([true, true], _) => Self::BothFaulted,
            ([true, false], _) => Self::HomeFaulted,
            ([false, true], _) => Self::AwayFaulted,
            (_, [true, false]) => Self::Won,
            (_, [false, true]) => Self::Lost,
            _ => Self::Drawn,
        }
    }

    /// As the away script sees it.
    pub fn reversed(self) -> Self {
        match self {
            Self::Won => Self::Lost,
            Self::Lost => Self::Won,
            Self::HomeFaulted => Self::AwayFaulted,
            Self::AwayFaulted => Self::HomeFaulted,
            Self::Drawn | Self::BothFaulted => self,
        }
    }

    /// Two for a win. Two scripts that both fault are as good as each other.
    pub fn half_points(self) -> u32 {
        match self {
            Self::Won | Self::AwayFaulted => 2,
            Self::Drawn | Self::BothFaulted => 1,
            Self::Lost | Self::HomeFaulted => 0,
        }
    }

    pub fn is_own_fault(self) -> bool {
        matches!(self, Self::HomeFaulted | Self::BothFaulted)
    }
}

/// Stored as one letter for each.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Bouts(pub Vec<Bout>);

impl From<Bouts> for String {
    fn from(bouts: Bouts) -> Self {
        let letter = |bout: &Bout| Bout::LETTERS.iter().find(|(known, _)| known == bout).map(|pair| pair.1);
        bouts.0.iter().filter_map(letter).collect()
    }
}

impl TryFrom<String> for Bouts {
    type Error = char;

    fn try_from(letters: String) -> Result<Self, char> {
        let bout =
            |letter| Bout::LETTERS.iter().find(|pair| pair.1 == letter).map(|pair| pair.0).ok_or(letter);
        letters.chars().map(bout).collect::<Result<_, _>>().map(Self)
    }
}

/// What a leg leaves behind. Its fields are a stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scoresheet {
    pub build: String,
    /// Whether a clock had a say, so that another machine might get another result.
    pub provisional: bool,
    /// Whether the seed could change anything.
    pub random: bool,
    pub bouts: Bouts,
    /// In solitaire, each match's score and rounds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<(i64, u32)>,
    /// The first of the home script, and of the away script.
    pub faults: [Option<String>; 2],
}

/// One solitaire match, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    sound: bool,
    pub score: i64,
    /// A win beats any other end, and a quick win a slow one.
    won_in: Option<Reverse<u32>>,
}

impl Run {
    pub fn against(self, rival: Self) -> Bout {
        Bout::new([!self.sound, !rival.sound], [self > rival, rival > self])
    }
}

impl Scoresheet {
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.bouts.0.iter().zip(&self.runs).map(|(&bout, &(score, rounds))| Run {
            sound: !bout.is_own_fault(),
            score,
            won_in: (bout == Bout::Won).then_some(Reverse(rounds)),
        })
    }

    /// Whether it has a result for each of the leg's seeds.
    pub fn covers(&self, leg: &Leg<'_>) -> bool {
        let count = leg.seeds.count as usize;
        self.bouts.0.len() == count && (leg.away.is_some() || self.runs.len() == count)
    }

    fn blank(venue: &Venue<'_>) -> Self {
        Self {
            build: BUILD.to_owned(),
            provisional: false,
            random: venue.level.outline.chance,
            bouts: Bouts::default(),
            runs: Vec::new(),
            faults: [None, None],
        }
    }

    fn push(&mut self, leg: &Leg<'_>, bout: Bout, score: i64, rounds: u32) {
        self.bouts.0.push(bout);
        self.runs.extend(leg.away.is_none().then_some((score, rounds)));
    }
}

/// Counts how often a clock has stopped each script.
#[derive(Default)]
struct Timekeeper(HashMap<Checksum, u32>);

impl Timekeeper {
    fn enter(&mut self, leg: &Leg<'_>, sheet: &mut Scoresheet, record: &Record) {
        let (mut faulted, mut won) = ([false; 2], [false; 2]);
        let seats = if leg.away.is_some() { record.standings.len() } else { 1 };
        for (seat, (side, contender)) in Seat::all(seats).zip(leg.sides().enumerate().cycle()) {
            won[side] |= record.standings[seat.0].outcome == Outcome::Win;
            if let Some(fault) = record.fault_of(Actor::Seat(seat)) {
                faulted[side] = true;
                sheet.faults[side].get_or_insert_with(|| describe(fault, record.seed));
                *self.0.entry(contender.checksum).or_default() += u32::from(fault.needs_review);
            }
        }
        sheet.provisional |= record.needs_review();
        sheet.random |= record.scripts_drew_random;
        sheet.push(leg, Bout::new(faulted, won), record.standing().score, record.rounds);
    }

    /// Fills in the rest of the sheet if either script has been stopped too often.
    fn forfeit(&self, leg: &Leg<'_>, sheet: &mut Scoresheet) -> ControlFlow<()> {
        let is_out =
            |side: &Contender| self.0.get(&side.checksum).is_some_and(|&stops| stops >= MAX_CLOCK_STOPS);
        let out = [is_out(leg.home), leg.away.is_some_and(is_out)];
        if out == [false; 2] {
            return ControlFlow::Continue(());
        }
        sheet.provisional = true;
        while !sheet.covers(leg) {
            sheet.push(leg, Bout::new(out, [false; 2]), 0, 0);
        }
        ControlFlow::Break(())
    }
}

fn describe(fault: &Fault, seed: Seed) -> String {
    format!("seed {seed}: {}", text::shortened(&fault.summary(), FAULT_BYTES))
}

/// Gives `done` each leg's tag and sheet as it ends, in no fixed order. It may break to end them all.
pub fn play<'a, T>(
    runner: &Runner,
    venue: &Venue<'_>,
    legs: impl Iterator<Item = (T, Leg<'a>)>,
    done: impl FnMut(T, Scoresheet) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let timekeeper = RefCell::new(Timekeeper::default());
    let done = RefCell::new(done);
    let ended = RefCell::new(Ok(ControlFlow::Continue(())));
    let trials = legs.take_while(|_| matches!(*ended.borrow(), Ok(ControlFlow::Continue(())))).filter_map(
        |(tag, leg)| {
            let mut sheet = Scoresheet::blank(venue);
            if timekeeper.borrow().forfeit(&leg, &mut sheet).is_break() {
                *ended.borrow_mut() = done.borrow_mut()(tag, sheet);
                return None;
            }
            let trial = venue.trial(
                &leg.home.script,
                leg.away.map(|away| &away.script),
                leg.seeds.first,
                leg.seeds.count,
            );
            Some((trial, (tag, leg, sheet)))
        },
    );
    runner.play(
        trials,
        &Cancel::default(),
        |(_, leg, sheet), record| {
            timekeeper.borrow_mut().enter(leg, sheet, &record);
            timekeeper.borrow().forfeit(leg, sheet)
        },
        |(tag, _, sheet)| done.borrow_mut()(tag, sheet),
    )?;
    ended.into_inner().map(drop)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::engine::{FaultKind, Reason, Standing};
    use crate::core::script::Script;
    use crate::host::packs;

    #[test]
    fn a_script_that_the_clock_keeps_stopping_loses_the_rest() {
        let pack = packs::find("duel").unwrap();
        let venue = Venue::choose(&pack, &[], None).unwrap();
        let [quick, slow] =
            ["1", "2"].map(|text| Contender::new(text, Arc::new(Script::from_text("a.rhai", text))));
        let [leg, _] = Leg::both(&venue, &quick, &slow, Seeds { first: Seed(0), count: 5 });
        let stopped = Record {
            seed: Seed(0),
            viewer: Seat(0),
            rounds: 1,
            standings: [Outcome::Win, Outcome::Review]
                .map(|outcome| Standing { outcome, reason: Reason::FAULT, score: 0 })
                .to_vec(),
            faults: vec![(
                Actor::Seat(Seat(1)),
                Fault { needs_review: true, ..Fault::new(FaultKind::Limit, "slow") },
            )],
            scripts_drew_random: false,
            explanation: None,
            trace: Vec::new(),
            recording: None,
        };
        let (mut timekeeper, mut sheet) = (Timekeeper::default(), Scoresheet::blank(&venue));
        let ends = [(); 3].map(|()| {
            timekeeper.enter(&leg, &mut sheet, &stopped);
            timekeeper.forfeit(&leg, &mut sheet).is_break()
        });
        assert_eq!(ends, [false, false, true]);
        assert!(sheet.provisional);
        assert_eq!(String::from(sheet.bouts), "aaaaa");
    }
}
