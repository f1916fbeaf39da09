//! A run of matches: one script, its opponents and a range of seeds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::checksum::{BUILD, Checksum};
use crate::core::engine::{Detail, Fault, FaultKind, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::pack::{Entrant, Level, OwnRules, Rules};
use crate::core::script::guard::Scrutiny;
use crate::core::script::{Budget, Script, source_of};
use crate::core::text;

/// What a command line may change about a level.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Seed,
    pub matches: Option<u32>,
    pub seat: Option<Seat>,
    /// In place of the level's, unless empty.
    pub opponents: Vec<Entrant>,
    pub detail: Detail,
    pub budget: Budget,
    pub accounting: Accounting,
}

/// How much to find out about the script's operations. None of these changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Accounting {
    /// Only how many there were. This is for playing many scripts, any number of which may never stop.
    Counts,
    /// A match in which the script goes over a limit is also played again, to explain why.
    #[default]
    Explanations,
    /// That, and where every match's operations went.
    Profile,
}

impl Options {
    pub fn opponents_in<'a>(&'a self, level: &'a Level) -> &'a [Entrant] {
        if self.opponents.is_empty() { &level.opponents } else { &self.opponents }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub rules: Arc<Rules>,
    /// The script that is being judged. It is the viewer of every record.
    pub script: Arc<Script>,
    /// They fill the other seats in order.
    pub opponents: Vec<Arc<Script>>,
    pub seating: Seating,
    /// Match `k` has this seed plus `k`.
    pub seed: Seed,
    pub matches: u32,
    pub detail: Detail,
    pub scrutiny: Scrutiny,
    /// The limits of `rules` that are not the pack's. Such a trial earns no mark and no progress.
    pub budget: Budget,
    pub accounting: Accounting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seating {
    Fixed(Seat),
    /// The match's seed, modulo the seats.
    Rotating,
}

impl Trial {
    pub fn new(level: &Level, script: &Arc<Script>, options: &Options) -> Result<Self> {
        if level.is_exercise() {
            return Ok(Self::for_tests(level, script, options));
        }
        let opponents = options.opponents_in(level);
        let seats = opponents.len() + 1;
        let (fewest, most) = (level.outline.seats.start() - 1, level.outline.seats.end() - 1);
        if !level.outline.seats.contains(&seats) {
            let wanted = text::count(most, "opponent");
            let wanted = if fewest == most { wanted } else { format!("{fewest} to {wanted}") };
            let help = if seats > most {
                "give fewer with --vs, or choose other levels with --level"
            } else {
                "name each with --vs"
            };
            return Err(Error::input(format!(
                "level `{}` takes {wanted}, not {}; {help}",
                level.id,
                opponents.len()
            )));
        }
        let seating = match options.seat {
            Some(seat) if seat.0 >= seats => {
                let has = text::count(seats, "player");
                return Err(Error::input(format!(
                    "level `{}` has no {seat}; it has {has}, and seats count from 0",
                    level.id
                )));
            }
            Some(seat) => Seating::Fixed(seat),
            None if level.rotate_seats => Seating::Rotating,
            None => Seating::Fixed(Seat(0)),
        };
        Ok(Self {
            rules: level.rules.within(options.budget),
            script: Arc::clone(script),
            opponents: opponents.iter().map(|opponent| Arc::clone(&opponent.script)).collect(),
            seating,
            seed: options.seed,
            matches: options.matches.unwrap_or(level.matches),
            detail: options.detail,
            scrutiny: Scrutiny::Player,
            budget: options.budget,
            accounting: options.accounting,
        })
    }

    /// Every script that a fault of its matches may point into.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        [&self.script].into_iter().chain(&self.opponents).map(Arc::as_ref).chain(self.rules.scripts())
    }

    /// The text of the file that a fault of one of its matches points into, if the player may see that.
    pub fn source_for_player(&self, fault: &Fault) -> Option<&str> {
        match fault.kind {
            FaultKind::Rules => source_of(fault, self.rules.scripts()),
            _ => source_of(fault, [&*self.script]),
        }
    }

    /// One go at some tests: an exercise's, or the script's own, which get `me` from the level's first match.
    pub fn for_tests(level: &Level, script: &Arc<Script>, options: &Options) -> Self {
        Self {
            rules: level.rules.within(options.budget),
            script: Arc::clone(script),
            opponents: level.opponents.iter().map(|opponent| Arc::clone(&opponent.script)).collect(),
            seating: if level.rotate_seats { Seating::Rotating } else { Seating::Fixed(Seat(0)) },
            seed: options.seed,
            matches: 1,
            detail: options.detail,
            scrutiny: Scrutiny::Player,
            budget: options.budget,
            accounting: options.accounting,
        }
    }

    /// The level that a script's own tests use unless another is named: the first that has a match.
    pub fn level_for_tests(levels: &[Level]) -> &Level {
        levels.iter().find(|level| !level.is_exercise()).unwrap_or(&levels[0])
    }

    /// The same, with a change to the level's own rules.
    pub fn with_own_rules(mut self, change: impl FnOnce(&mut OwnRules)) -> Self {
        if self.rules.own != OwnRules::default() {
            change(&mut Arc::make_mut(&mut self.rules).own);
        }
        self
    }

    /// The script's length, or 0 if the level does not measure it.
    pub fn tokens(&self) -> u32 {
        if self.rules.own.counts_tokens { self.script.token_count() } else { 0 }
    }

    pub fn seats(&self) -> usize {
        self.opponents.len() + 1
    }

    /// Where the script sits in the match of `seed`.
    pub fn seat(&self, seed: Seed) -> Seat {
        match self.seating {
            Seating::Fixed(seat) => seat,
            Seating::Rotating => Seat((seed.0 % self.seats() as u64) as usize),
        }
    }

    /// Which opponent has `seat` in the match of `seed`; none if the script has.
    pub fn opponent_in(&self, seat: Seat, seed: Seed) -> Option<usize> {
        let own = self.seat(seed);
        (seat != own).then(|| seat.0 - usize::from(seat > own))
    }

    /// The players of the match of `seed`, by seat. Each is named after its script's file.
    pub fn names(&self, seed: Seed) -> Vec<String> {
        let name = |seat| {
            let script =
                self.opponent_in(seat, seed).map_or(&self.script, |opponent| &self.opponents[opponent]);
            let file = &script.files[0].name;
            file.strip_suffix(".rhai").unwrap_or(file).to_owned() + script.settings_text().as_str()
        };
        Seat::all(self.seats()).map(name).collect()
    }

    /// Just the match of `seed`.
    pub fn only(&self, seed: Seed, detail: Detail) -> Self {
        let accounting = match self.accounting {
            Accounting::Profile => Accounting::Explanations,
            other => other,
        };
        Self { seed, matches: 1, detail, accounting, ..self.clone() }
    }

    /// A checksum of all that decides its results, this build included. It leaves out the files' names.
    pub fn checksum(&self) -> Checksum {
        let facts = serde_json::json!([BUILD, self.seating, self.seed, self.matches]);
        let scripts = [&self.script].into_iter().chain(&self.opponents).map(|script| script.checksum());
        Checksum::of_parts(
            [Checksum::of(facts.to_string()), self.rules.checksum()].into_iter().chain(scripts),
        )
    }
}
