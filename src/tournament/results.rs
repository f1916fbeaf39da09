//! The results of a block of matches, as they are stored.

use serde::{Deserialize, Serialize};

use super::block::Block;
use crate::core::comparison::{MatchResult, SolitaireResult};

const LETTERS: [(MatchResult, char); 6] = [
    (MatchResult::Won, 'W'),
    (MatchResult::Drawn, 'D'),
    (MatchResult::Lost, 'L'),
    (MatchResult::Faulted, 'h'),
    (MatchResult::RivalFaulted, 'a'),
    (MatchResult::BothFaulted, 'b'),
];

/// Stored as a string with one letter for each match.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct MatchResults(pub Vec<MatchResult>);

impl From<MatchResults> for String {
    fn from(results: MatchResults) -> Self {
        let letter = |result| LETTERS.iter().find(|pair| pair.0 == result).map(|pair| pair.1);
        results.0.into_iter().filter_map(letter).collect()
    }
}

impl TryFrom<String> for MatchResults {
    type Error = char;

    fn try_from(letters: String) -> Result<Self, char> {
        let result = |letter| LETTERS.iter().find(|pair| pair.1 == letter).map(|pair| pair.0).ok_or(letter);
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
        self.matches
            .0
            .iter()
            .zip(&self.scores)
            .map(|(&result, &(score, rounds))| SolitaireResult::new(result, score, rounds))
    }
}
