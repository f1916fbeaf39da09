//! A checked level, and the part of it that a worker needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Goal, OwnRules, Points};
use crate::core::checksum::Checksum;
use crate::core::engine::{Coach, KeyPath, Outline, Resources, Seed, Terms, Winnability};
use crate::core::files::InnerPath;
use crate::core::games::{GameId, WithGame};
use crate::core::script::{Budget, Limits, Rulebook, Script, Scripted};

#[derive(Clone, Debug)]
pub struct Level {
    pub id: String,
    /// The id, if the pack gives no title.
    pub title: String,
    pub brief: String,
    pub teaches: Vec<String>,
    pub hints: Vec<String>,
    /// The author's, or else general advice. A level has one if it has a `par`.
    pub star_hint: Option<String>,
    pub points: Points,
    pub partial: bool,
    pub hidden: bool,
    pub matches: u32,
    pub goal: Goal,
    pub par: Option<Goal>,
    pub opponents: Vec<Entrant>,
    pub rotate_seats: bool,
    /// Its own, or else the pack's.
    pub solution: Option<Entrant>,
    /// The scripts of the rules' scripted units.
    pub units: Vec<Entrant>,
    /// Its judge or its tests.
    pub marker: Option<Entrant>,
    pub rules: Arc<Rules>,
    pub outline: Outline,
    /// Where it is in the pack's document.
    pub key: KeyPath,
}

impl Level {
    /// Whether it has tests in place of a match.
    pub fn is_exercise(&self) -> bool {
        self.rules.own.tests.is_some()
    }

    /// Why scripts can't be rated against each other here, if they can't.
    pub fn why_unrated(&self) -> Option<String> {
        let id = &self.id;
        if self.is_exercise() {
            return Some(format!("level `{id}` is an exercise, which has no match to rate"));
        }
        let has_rivals = *self.outline.seats.end() > 1 && !self.outline.team;
        (has_rivals && self.rules.own.judge.is_some()).then(|| {
            format!("level `{id}` has a judge, which can refuse a win but can't give it to the other side")
        })
    }

    /// What a player reads: the brief, and then the level's own rules.
    pub fn briefing(&self) -> String {
        match self.rules.own.in_words().join(" ") {
            rules if rules.is_empty() => self.brief.clone(),
            rules if self.brief.trim().is_empty() => rules,
            rules => format!("{}\n\n{rules}", self.brief.trim_end()),
        }
    }

    /// Its goal in a few words: "win, 60 tokens or fewer".
    pub fn goal_in_words(&self) -> String {
        self.goal.in_words(self.is_exercise())
    }

    pub fn par_in_words(&self) -> Option<String> {
        self.par.map(|par| par.in_words(self.is_exercise()))
    }

    /// Of all that decides its verdict. Its id, words and points are left out.
    pub fn checksum(&self) -> Checksum {
        let judging = serde_json::json!([self.partial, self.matches, self.goal, self.par, self.rotate_seats]);
        let opponents = self.opponents.iter().map(|opponent| opponent.script.checksum());
        Checksum::of_parts(
            [self.rules.checksum(), Checksum::of(judging.to_string())].into_iter().chain(opponents),
        )
    }
}

/// A script with the name that it was asked for by.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub script: Arc<Script>,
    /// The pack's files that it is made of; none for a built-in script or a user's.
    pub files: Vec<InnerPath>,
}

impl Entrant {
    pub fn new(name: impl Into<String>, script: impl Into<Arc<Script>>) -> Self {
        Self { name: name.into(), script: script.into(), files: Vec::new() }
    }
}

/// All that it takes to play a level's matches, but for the seats and the seeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub game: GameId,
    /// The game's `setup`, as JSON.
    pub setup: String,
    pub terms: Terms,
    pub limits: Limits,
    /// In the order of the outline's list.
    pub unit_scripts: Vec<Arc<Script>>,
    /// Present if the pack brings its own game.
    pub rulebook: Option<Arc<Rulebook>>,
    pub own: OwnRules,
}

impl Rules {
    /// A pack's own game as it is, with the usual budgets and nothing that a level adds.
    pub fn of_own_game(rulebook: Arc<Rulebook>, setup: String, max_rounds: Option<u32>) -> Self {
        Self {
            game: GameId::Custom,
            setup,
            terms: Terms { max_rounds, ..Terms::default() },
            limits: Limits::DEFAULT,
            unit_scripts: Vec::new(),
            rulebook: Some(rulebook),
            own: OwnRules::default(),
        }
    }

    /// These rules, with the limits that `budget` replaces.
    pub fn within(self: &Arc<Self>, budget: Budget) -> Arc<Self> {
        match budget.applied_to(self.limits) {
            limits if limits == self.limits => Arc::clone(self),
            limits => Arc::new(Self { limits, ..Self::clone(self) }),
        }
    }

    pub fn checksum(&self) -> Checksum {
        let facts = serde_json::json!([self.game.name(), self.setup, self.terms, self.limits]);
        let units = self.unit_scripts.iter().map(|script| script.checksum());
        let rulebook = self.rulebook.iter().map(|rulebook| rulebook.checksum());
        Checksum::of_parts(
            [Checksum::of(facts.to_string())]
                .into_iter()
                .chain(units)
                .chain(rulebook)
                .chain(self.own.checksum()),
        )
    }

    /// The pack's scripts that a match runs beside its players.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let rulebook = self.rulebook.iter().map(|rulebook| &rulebook.script);
        self.unit_scripts.iter().chain(rulebook).chain(self.own.script()).map(Arc::as_ref)
    }

    /// Fails only if these rules did not come from a loaded pack of game `G`.
    pub fn plan<G: Scripted>(&self) -> Result<G::Plan, String> {
        let setup = serde_json::from_str(&self.setup).map_err(|error| error.to_string())?;
        G::plan_with(setup, &self.terms, self.rulebook.as_ref())
            .map_err(|errors| errors.into_iter().map(|error| error.message).collect())
    }

    /// The game's adviser for this level, if it has one.
    pub fn coach(&self, seats: usize, resources: &'static dyn Resources) -> Option<Box<dyn Coach>> {
        struct MakeCoach<'a>(&'a Rules, usize, &'static dyn Resources);
        impl WithGame for MakeCoach<'_> {
            type Output = Option<Box<dyn Coach>>;

            fn run<G: Scripted>(self) -> Self::Output {
                G::coach(&self.0.plan::<G>().ok()?, self.1, self.2)
            }
        }
        self.own.tests.is_none().then(|| self.game.with(MakeCoach(self, seats, resources)))?
    }

    /// What the game's solver can prove about one match.
    pub fn solve(&self, seats: usize, seed: Seed) -> Winnability {
        struct Solve<'a>(&'a Rules, usize, Seed);
        impl WithGame for Solve<'_> {
            type Output = Winnability;

            fn run<G: Scripted>(self) -> Winnability {
                self.0.plan::<G>().map_or(Winnability::Unknown, |plan| G::solve(&plan, self.1, self.2))
            }
        }
        if self.own.tests.is_some() {
            return Winnability::Unknown;
        }
        match self.game.with(Solve(self, seats, seed)) {
            // The solver's way may need an action that is off, or one that the judge would refuse.
            Winnability::Fewest { .. } if self.own.judge.is_some() || !self.own.without.is_empty() => {
                Winnability::Unknown
            }
            proven => proven,
        }
    }
}
