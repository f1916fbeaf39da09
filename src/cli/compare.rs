//! `rhaid compare`.

use std::path::PathBuf;

use super::budget::{BudgetFlags, WithBudget};
use super::options::{Playing, entrant, is_script_path, scripts_and_pack};
use super::{Status, output};
use crate::core::comparison::{Comparison, MATCH_LIMIT, Verdict};
use crate::core::error::{Error, Result};
use crate::core::report::wire::BudgetReport;
use crate::core::script::Setting;
use crate::core::style::{BAD, GOOD, NOTABLE};
use crate::core::text::printable_line;
use crate::core::tuning;
use crate::tournament::{Compared, Contender, TournamentLevel};

/// Find out whether a script's new version is really stronger
///
/// The two play the same seeds, against each other from both seats or each alone, until the answer
/// is clear. --matches is the limit, 2,000 by default.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid compare old.rhai new.rhai
  rhaid compare bot.rhai bot.rhai --set DEPTH=4
  rhaid compare old.rhai new.rhai --vs minimax
  rhaid compare hexbot mine.rhai --pack hex --matches 400")]
pub struct Args {
    /// A script or a built-in bot
    old: String,
    /// The script or bot that may be better
    new: String,
    /// Ask which of the two does better against this script or bot
    #[arg(long, value_name = "BOT")]
    vs: Option<String>,
    /// Give NEW another value for a top-level constant (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = tuning::parse)]
    settings: Vec<Setting>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// How many seats the two fill, in turn [default: the level's usual number]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        let files: Vec<PathBuf> =
            [&self.old, &self.new].into_iter().filter(|name| is_script_path(name)).map(Into::into).collect();
        let (_, mut pack) = scripts_and_pack(&files, &self.playing)?;
        let budget = self.budget.budget();
        pack.levels.iter_mut().for_each(|level| level.rules = level.rules.within(budget));
        let level = TournamentLevel::choose(&pack, &self.playing.levels, self.seats)?;
        if self.vs.is_some() && level.is_solitaire() {
            let seats = level.definition.outline.seats.end();
            let help = if *seats > 1 && !level.definition.outline.team {
                "add --seats 2"
            } else {
                "choose another with --level"
            };
            let level = level.name();
            return Err(Error::input(format!(
                "each script plays {level} alone, so --vs has no seat; leave it out, or {help}"
            )));
        }
        let contender = |name: &str, settings: &[Setting]| -> Result<Contender> {
            let script = tuning::tuned(&entrant(name, &pack)?.script, settings)?;
            Ok(Contender::new(&format!("{name}{}", script.settings_text()), script))
        };
        let (old, new) = (contender(&self.old, &[])?, contender(&self.new, &self.settings)?);
        let third = self.vs.as_deref().map(|name| contender(name, &[])).transpose()?;

        let limit = self.playing.matches.unwrap_or(MATCH_LIMIT);
        let bar = output::progress_bar(limit.into(), "matches at most");
        let progress = |matches: u32| bar.set_position(matches.into());
        let compared = Compared::play(
            &runner,
            &level,
            [&old, &new],
            third.as_ref(),
            self.playing.seed,
            limit,
            progress,
        )?;
        drop(bar);

        for (Contender { name, .. }, fault) in [&new, &old].into_iter().chain(&third).zip(&compared.faults) {
            fault.iter().for_each(|fault| {
                output::note(&printable_line(&format!("{name} faulted, first on {fault}")))
            });
        }
        if self.json {
            output::print_json(&WithBudget { report: &compared, budget: BudgetReport::new(budget) })
        } else {
            let notice = budget.notice().map(|notice| format!("{NOTABLE}{notice}{NOTABLE:#}\n"));
            let verdict = describe(&compared.comparison, &level, [&old, &new], third.as_ref());
            output::print(&[verdict, notice.unwrap_or_default()].concat())
        }?;
        Ok(Status::Done)
    }
}

fn describe(
    comparison: &Comparison,
    level: &TournamentLevel<'_>,
    scripts: [&Contender; 2],
    third: Option<&Contender>,
) -> String {
    let [old, new] = scripts.map(Contender::label);
    let (style, verdict) = match comparison.verdict {
        Verdict::Better => (GOOD.bold(), "better"),
        Verdict::Worse => (BAD.bold(), "worse"),
        Verdict::Unclear => (NOTABLE.bold(), "unclear"),
    };
    let headline = comparison.headline([&old, &new], third.map(Contender::label).as_deref());
    let figures = comparison.figures(&level.name(), &old);
    let advice = comparison.advice(Some("raise --matches to look closer")).map(|advice| advice + "\n");
    format!("{style}{verdict}{style:#}: {headline}\n{figures}\n{}", advice.unwrap_or_default())
}
