//! How a match went between two scripts, or for one alone.

use std::cmp::Reverse;

use serde::Serialize;

use crate::core::engine::{Actor, Outcome, Record, Seat};

/// How one match went for the first of two scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchResult {
    Won,
    Drawn,
    Lost,
    Faulted,
    RivalFaulted,
    BothFaulted,
}

impl MatchResult {
    /// Each array has the first script and then the second.
    pub fn new(faulted: [bool; 2], won: [bool; 2]) -> Self {
        match (faulted, won) {
            ([true, true], _) => Self::BothFaulted,
            ([true, false], _) => Self::Faulted,
            ([false, true], _) => Self::RivalFaulted,
            (_, [true, false]) => Self::Won,
            (_, [false, true]) => Self::Lost,
            _ => Self::Drawn,
        }
    }

    /// The two scripts took the first `seats` seats in turn. A script wins or faults if any of its seats does.
    pub fn of(record: &Record, seats: usize) -> Self {
        let (mut faulted, mut won) = ([false; 2], [false; 2]);
        for seat in Seat::all(seats) {
            won[seat.0 % 2] |= record.standings[seat.0].outcome == Outcome::Win;
            faulted[seat.0 % 2] |= record.fault_of(Actor::Seat(seat)).is_some();
        }
        Self::new(faulted, won)
    }

    /// As the other script sees it.
    pub fn reversed(self) -> Self {
        match self {
            Self::Won => Self::Lost,
            Self::Lost => Self::Won,
            Self::Faulted => Self::RivalFaulted,
            Self::RivalFaulted => Self::Faulted,
            Self::Drawn | Self::BothFaulted => self,
        }
    }

    /// A win is worth two and a draw one. Two scripts that both fault count as a draw.
    pub fn half_points(self) -> u32 {
        match self {
            Self::Won | Self::RivalFaulted => 2,
            Self::Drawn | Self::BothFaulted => 1,
            Self::Lost | Self::Faulted => 0,
        }
    }

    pub fn is_own_fault(self) -> bool {
        matches!(self, Self::Faulted | Self::BothFaulted)
    }
}

/// One solitaire match, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SolitaireResult {
    is_faultless: bool,
    pub score: i64,
    /// A win beats any other end, and a quick win beats a slow one.
    won_in: Option<Reverse<u32>>,
}

impl SolitaireResult {
    pub fn new(result: MatchResult, score: i64, rounds: u32) -> Self {
        Self {
            is_faultless: !result.is_own_fault(),
            score,
            won_in: (result == MatchResult::Won).then_some(Reverse(rounds)),
        }
    }

    pub fn against(self, rival: Self) -> MatchResult {
        MatchResult::new([!self.is_faultless, !rival.is_faultless], [self > rival, rival > self])
    }
}

/// One script's wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub wins: u64,
    pub draws: u64,
    /// Faults included.
    pub losses: u64,
}

impl Counts {
    pub fn add(&mut self, result: MatchResult) {
        *match result {
            MatchResult::Won | MatchResult::RivalFaulted => &mut self.wins,
            MatchResult::Drawn => &mut self.draws,
            MatchResult::Lost | MatchResult::Faulted | MatchResult::BothFaulted => &mut self.losses,
        } += 1;
    }
}
