//! Is the new version of a script really stronger than the old? A host plays seed after seed, and adds their
//! results here until the answer is clear.

mod level;
mod results;
mod sequential;
mod words;

use serde::{Serialize, Serializer};

pub use self::level::TournamentLevel;
pub use self::results::{Counts, MatchResult, SolitaireResult};
use self::sequential::SequentialTest;
pub use self::sequential::Verdict;

/// A comparison gives up after this many matches, unless it is told another number.
pub const MATCH_LIMIT: u32 = 2000;

/// What one seed showed. A pair of results is a script's own, from each of the two seats.
#[derive(Clone, Copy)]
pub enum SeedResults {
    /// Each played alone.
    Alone { old: SolitaireResult, new: SolitaireResult },
    /// They played each other.
    Met { new: [MatchResult; 2] },
    /// Each played the same third script.
    AgainstThird { old: [MatchResult; 2], new: [MatchResult; 2] },
}

#[derive(Default, Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    pub matches: u32,
    /// The new script's. Unless the two met, each seed is one win, draw or loss.
    #[serde(flatten)]
    pub results: Counts,
    #[serde(rename = "score_gain", skip_serializing_if = "Option::is_none")]
    pub gain: Option<ScoreGain>,
    #[serde(rename = "vs", skip_serializing_if = "Option::is_none")]
    pub against_third: Option<AgainstThird>,
    /// Whether nothing was random, so that one seed settled the question.
    #[serde(skip)]
    pub is_certain: bool,
    #[serde(skip)]
    test: SequentialTest,
}

/// In solitaire, by how much the new script's score is higher.
#[derive(Clone, Copy, Default)]
pub struct ScoreGain {
    total: f64,
    seeds: u32,
}

impl ScoreGain {
    /// To two decimals.
    pub fn mean(self) -> f64 {
        (self.total / f64::from(self.seeds) * 100.0).round() / 100.0
    }
}

impl Serialize for ScoreGain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.mean())
    }
}

/// Each script's matches against the one that both play.
#[derive(Default, Serialize)]
pub struct AgainstThird {
    pub old: Counts,
    pub new: Counts,
}

impl Comparison {
    /// Seeds must come in order, so that the verdict is the same however they were played. `is_random` tells
    /// whether another seed could have gone differently.
    pub fn add(&mut self, seed: SeedResults, is_random: bool) {
        let (matches, difference) = match seed {
            SeedResults::Alone { old, new } => {
                let (points, gain) = (new.score as f64 - old.score as f64, self.gain.get_or_insert_default());
                (gain.total, gain.seeds) = (gain.total + points, gain.seeds + 1);
                let edge = count(&mut self.results, [new.against(old)]);
                (2, if points == 0.0 { edge } else { points })
            }
            SeedResults::Met { new } => (2, count(&mut self.results, new)),
            SeedResults::AgainstThird { old, new } => {
                let counts = self.against_third.get_or_insert_default();
                let lead = count(&mut counts.new, new) - count(&mut counts.old, old);
                self.results.add(MatchResult::new([false; 2], [lead > 0.0, lead < 0.0]));
                (4, lead)
            }
        };
        self.matches += matches;
        self.is_certain = !is_random;
        self.verdict = if is_random { self.test.add(difference) } else { Verdict::by_sign(difference) };
    }

    pub fn is_settled(&self) -> bool {
        self.is_certain || self.verdict != Verdict::Unclear
    }
}

/// Adds the results, and gives 1 for each win and −1 for each loss.
fn count(counts: &mut Counts, results: impl IntoIterator<Item = MatchResult>) -> f64 {
    let counted = results.into_iter().inspect(|&result| counts.add(result));
    counted.map(|result| f64::from(result.half_points()) - 1.0).sum()
}
