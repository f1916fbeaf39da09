//! The dungeon: warriors walk a grid, fight what lives there and look for the exit.

mod action;
mod api;
mod controls;
mod explain;
mod flood;
mod generate;
mod geometry;
mod level;
mod map;
mod match_history;
mod plan;
mod rules;
mod scene;
mod setup;
mod solver;
#[cfg(test)]
mod tests;
mod unit;
mod view;

use std::rc::Rc;

use action::{Action, Extra};
use level::Roster;
use plan::Plan;
use rules::World;
use setup::Setup;
use unit::UnitId;
use view::{Archive, View};

use crate::core::engine::{
    Actor, Answer, Ask, Controls, Decision, Game, Log, Outline, Pick, Scene, Seat, Seed, SetupError,
    Standing, Terms, Winnability, Withheld, Word,
};

pub struct Dungeon {
    world: World,
    archive: Rc<Archive>,
}

impl Dungeon {
    fn player(&self, seat: Seat) -> UnitId {
        self.world.roster().unit_of(Actor::Seat(seat))
    }

    fn extras(&self, actor: Actor) -> action::Extras {
        let roster = self.world.roster();
        roster.profile(roster.unit_of(actor)).extras
    }
}

fn why_off(actor: Actor) -> &'static str {
    match actor {
        Actor::Seat(_) => {
            "is off in this level; do without it, or ask `me.can` first (packs list it in `extras`)"
        }
        Actor::Unit(_) => "is off for this unit; add it to the unit's `extras` in the level's `legend`",
    }
}

impl Game for Dungeon {
    const NAME: &'static str = "dungeon";
    const EXTRAS: &'static [&'static str] =
        &["shoot", "rescue", "bind", "detonate", "pivot", "listen", "find_exit", "path_to"];
    const STANDING_EXTRAS: &'static [&'static str] = &["direction_of", "distance_to"];

    type Setup = Setup;
    type Plan = Plan;
    type View = View;
    type Action = Action;

    fn plan(setup: Setup, terms: &Terms) -> Result<Plan, Vec<SetupError>> {
        Plan::new(setup, terms)
    }

    fn check_playable(plan: &Plan) -> Result<(), SetupError> {
        plan.check_playable()
    }

    fn outline(plan: &Plan) -> Outline {
        plan.outline()
    }

    fn start(plan: &Plan, seats: usize, seed: Seed) -> Self {
        let world = World::new(Roster { level: plan.level(seats, seed), seats });
        Self { archive: Archive::new(&world), world }
    }

    fn scripted_units(&self) -> Vec<usize> {
        let level = &self.world.roster().level;
        level.scripted.iter().filter_map(|&index| level.residents[index].profile.script).collect()
    }

    fn withheld(&self, actor: Actor) -> Vec<Withheld> {
        let extras = self.extras(actor);
        let off = Extra::ALL.iter().filter(|&&extra| !extras.has(extra));
        off.map(|extra| Withheld { name: extra.name(), message: why_off(actor) }).collect()
    }

    fn is_over(&self) -> bool {
        self.world.ending().is_some()
    }

    fn round(&self) -> u32 {
        self.world.round()
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        let actor = self.world.waiting_for().and_then(|id| self.world.roster().actor_of(id));
        asks.extend(actor.map(|actor| Ask { actor, decision: Decision::TURN }));
    }

    fn view(&self, actor: Actor) -> View {
        View::now(&self.archive, self.world.roster().unit_of(actor), self.world.round())
    }

    fn check(&self, ask: Ask, action: &Action) -> Result<(), String> {
        match action.extra() {
            Some(extra) if !self.extras(ask.actor).has(extra) => {
                Err(format!("`{extra}` {}", why_off(ask.actor)))
            }
            _ => Ok(()),
        }
    }

    fn step(&mut self, answers: &[Answer<Action>], log: &mut Log) {
        let mut match_history = self.archive.match_history.borrow_mut();
        let action = answers.first().map(|answer| answer.action);
        if let (Some(id), Some(action)) = (self.world.waiting_for(), action) {
            match_history.record_turn(id, self.world.round(), action);
        }
        self.world.play(action, log);
        match_history.follow(&self.world);
    }

    fn drop_out(&mut self, actor: Actor, log: &mut Log) {
        self.world.drop_out(self.world.roster().unit_of(actor), log);
        self.archive.match_history.borrow_mut().follow(&self.world);
    }

    /// A teammate's fault wins nothing, and neither does a rival's for the dead.
    fn wins_by_forfeit(&self, seat: Seat) -> bool {
        self.world.roster().has_rivals() && self.world.unit(self.player(seat)).is_present()
    }

    fn standing(&self, seat: Seat) -> Standing {
        self.world.standing(self.player(seat))
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        explain::explain(&self.world, self.player(seat), &self.view(Actor::Seat(seat)))
    }

    fn scene(&self, viewer: Seat) -> Scene {
        scene::scene(&self.world, self.player(viewer))
    }

    fn sight(view: &View) -> String {
        view.sight()
    }

    fn controls(view: &View, _: Decision, picks: &[Pick]) -> Controls {
        controls::controls(view, picks)
    }

    fn solve(plan: &Plan, seats: usize, seed: Seed) -> Winnability {
        solver::solve(Roster { level: plan.level(seats, seed), seats })
    }
}
