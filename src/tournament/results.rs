//! The result of one match, and those of a block as they are stored.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::block::Block;
use crate::core::engine::{Actor, Outcome, Record, Seat};

/// How one match went for the block's first script.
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
    const LETTERS: [(Self, char); 6] = [
        (Self::Won, 'W'),
        (Self::Drawn, 'D'),
        (Self::Lost, 'L'),
        (Self::Faulted, 'h'),
        (Self::RivalFaulted, 'a'),
        (Self::BothFaulted, 'b'),
    ];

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

/// Stored as a string with one letter for each match.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct MatchResults(pub Vec<MatchResult>);

impl From<MatchResults> for String {
    fn from(results: MatchResults) -> Self {
        let letter = |result| MatchResult::LETTERS.iter().find(|pair| pair.0 == result).map(|pair| pair.1);
        results.0.into_iter().filter_map(letter).collect()
    }
}

impl TryFrom<String> for MatchResults {
    type Error = char;

    fn try_from(letters: String) -> Result<Self, char> {
        let result = |letter| {
            MatchResult::LETTERS.iter().find(|pair| pair.1 == letter).map(|pair| pair.0).ok_or(letter)
        };
        letters.chars().map(result).collect::<Result<_, _>>().map(Self)
    }
}

/// Its fields are a stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BlockResults {
    /// Which build of rhaid played the block.
    pub build: String,
    /// Whether a script ran out of time, so that another machine might get another result.
    pub provisional: bool,
    /// Whether the seed could change anything.
    pub random: bool,
    #[serde(rename = "bouts")]
    pub matches: MatchResults,
    /// In solitaire, each match's score and rounds.
    #[serde(rename = "runs", default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<(i64, u32)>,
    /// The earliest fault of the first script, and that of the second.
    pub faults: [Option<String>; 2],
}

impl BlockResults {
    pub fn push(&mut self, block: &Block<'_>, result: MatchResult, score: i64, rounds: u32) {
        self.matches.0.push(result);
        self.scores.extend(block.second.is_none().then_some((score, rounds)));
    }

    /// Whether it has a result for each of the block's seeds.
    pub fn covers(&self, block: &Block<'_>) -> bool {
        let count = block.seeds.count as usize;
        self.matches.0.len() == count && (block.second.is_some() || self.scores.len() == count)
    }

    pub fn solitaire(&self) -> impl Iterator<Item = SolitaireResult> {
        self.matches.0.iter().zip(&self.scores).map(|(&result, &(score, rounds))| SolitaireResult {
            is_faultless: !result.is_own_fault(),
            score,
            won_in: (result == MatchResult::Won).then_some(Reverse(rounds)),
        })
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
