//! A comparison in sentences.

use super::{Comparison, Counts, Verdict};
use crate::core::text;

impl Comparison {
    /// `new is stronger than old against third`.
    pub fn headline(&self, [old, new]: [&str; 2], third: Option<&str>) -> String {
        let relation = match self.verdict {
            Verdict::Better => "is stronger than",
            Verdict::Worse => "is weaker than",
            Verdict::Unclear => "can't be told from",
        };
        let against = third.map_or_else(String::new, |third| format!(" against {third}"));
        format!("{new} {relation} {old}{against}")
    }

    /// How the new script did: one or two sentences, each on a line of its own.
    pub fn figures(&self, level: &str, old: &str) -> String {
        let record = match (self.gain.map(|gain| gain.mean()), &self.against_third) {
            (Some(gain), _) => format!("{}; mean score {gain:+}", by_seeds(&self.results)),
            (_, Some(third)) => format!(
                "{}.\nIt {}, and {old} {}",
                by_seeds(&self.results),
                by_matches(&third.new),
                by_matches(&third.old)
            ),
            _ => by_matches(&self.results),
        };
        format!("In {} of {level} it {record}.", text::count(self.matches, "match"))
    }

    /// Why there is no more to say. `how_to_play_more` is a clause, for a host that has a way.
    pub fn advice(&self, how_to_play_more: Option<&str>) -> Option<String> {
        let is_one_sided =
            self.against_third.as_ref().is_some_and(|third| is_one_sided(&third.old, &third.new));
        Some(match self.verdict {
            _ if self.is_certain => {
                "Nothing here is random, so more matches would only repeat these.".to_owned()
            }
            Verdict::Unclear if is_one_sided => {
                "Every match went the same way, so choose a rival that is nearer their strength.".to_owned()
            }
            Verdict::Unclear => {
                let how = how_to_play_more.map_or_else(String::new, |how| format!("; {how}"));
                format!("Any difference is too small for that many matches{how}.")
            }
            _ => return None,
        })
    }
}

fn by_matches(counts: &Counts) -> String {
    let [wins, draws, losses] = [counts.wins, counts.draws, counts.losses].map(text::grouped);
    format!("won {wins}, drew {draws} and lost {losses}")
}

fn by_seeds(counts: &Counts) -> String {
    let [draws, losses] = [counts.draws, counts.losses].map(text::grouped);
    format!("did better on {}, the same on {draws} and worse on {losses}", text::count(counts.wins, "seed"))
}

fn is_one_sided(old: &Counts, new: &Counts) -> bool {
    old.draws + new.draws == 0 && (old.wins + new.wins == 0 || old.losses + new.losses == 0)
}
