//! `rhaid compare`.

use std::path::PathBuf;

use super::options::{Playing, entrant, is_script_path, scripts_and_pack};
use super::{Status, output};
use crate::core::error::Result;
use crate::core::style::{BAD, GOOD, NOTABLE};
use crate::core::text::{self, printable_line};
use crate::tournament::{Comparison, Contender, TournamentLevel, Verdict};

const MATCH_LIMIT: u32 = 2000;

/// Find out whether a script's new version is really stronger
///
/// The two play the same seeds, against each other from both seats or each alone, until the answer
/// is clear. --matches is the limit, 2,000 by default.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid compare old.rhai new.rhai
  rhaid compare hexbot mine.rhai --pack hex --matches 400")]
pub struct Args {
    /// A script or a built-in bot
    old: String,
    /// The script or bot that may be better
    new: String,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// How many seats the two fill, in turn [default: the level's usual number]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    playing: Playing,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        let files: Vec<PathBuf> =
            [&self.old, &self.new].into_iter().filter(|name| is_script_path(name)).map(Into::into).collect();
        let (_, pack) = scripts_and_pack(&files, &self.playing)?;
        let level = TournamentLevel::choose(&pack, &self.playing.levels, self.seats)?;
        let contender = |name: &str| entrant(name, &pack).map(|entrant| Contender::new(name, entrant.script));
        let (old, new) = (contender(&self.old)?, contender(&self.new)?);

        let limit = self.playing.matches.unwrap_or(MATCH_LIMIT);
        let bar = output::progress_bar(limit.into(), "matches at most");
        let progress = |matches: u32| bar.set_position(matches.into());
        let comparison = Comparison::play(&runner, &level, [&old, &new], self.playing.seed, limit, progress)?;
        drop(bar);

        for (name, fault) in [&self.new, &self.old].into_iter().zip(&comparison.faults) {
            fault.iter().for_each(|fault| {
                output::note(&printable_line(&format!("{name} faulted, first on {fault}")))
            });
        }
        if self.json {
            output::print_json(&comparison)
        } else {
            output::print(&self.describe(&comparison, &level))
        }?;
        Ok(Status::Done)
    }

    fn describe(&self, comparison: &Comparison, level: &TournamentLevel<'_>) -> String {
        let (old, new) = (printable_line(&self.old), printable_line(&self.new));
        let (style, verdict, relation) = match comparison.verdict {
            Verdict::Better => (GOOD.bold(), "better", "is stronger than"),
            Verdict::Worse => (BAD.bold(), "worse", "is weaker than"),
            Verdict::Unclear => (NOTABLE.bold(), "unclear", "can't be told from"),
        };
        let results = &comparison.results;
        let [wins, draws, losses] = [results.wins, results.draws, results.losses].map(text::grouped);
        let record = match comparison.score_gain {
            Some(gain) => format!(
                "did better on {wins} seeds, the same on {draws} and worse on {losses}; mean score {gain:+}"
            ),
            None => format!("won {wins}, drew {draws} and lost {losses}"),
        };
        let (matches, level) = (text::count(comparison.matches, "match"), level.name());
        let advice = match comparison.verdict {
            _ if comparison.is_certain => {
                "Nothing here is random, so more matches would only repeat these.\n"
            }
            Verdict::Unclear => {
                "Any difference is too small for that many matches; raise --matches to look closer.\n"
            }
            _ => "",
        };
        format!(
            "{style}{verdict}{style:#}: {new} {relation} {old}\nIn {matches} of {level} it {record}.\n{advice}"
        )
    }
}
