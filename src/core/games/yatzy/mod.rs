//! Scandinavian Yatzy, and the katas that teach its scoring.

mod action;
mod api;
mod card;
mod coach;
mod controls;
mod dice;
mod kata;
mod rules;
mod scene;
mod scoring;
mod setup;
mod solver;
#[cfg(test)]
mod tests;
mod view;

use self::action::Action;
use self::coach::ExactCoach;
use self::kata::{Kata, POINTS};
use self::rules::Table;
use self::setup::{Mode, Plan, Setup};
use self::view::View;
use crate::core::engine::{
    Actor, Answer, Ask, Coach, Controls, Decision, Game, Log, Outcome, Outline, Pick, Reason, Resources,
    Scene, Seat, Seed, SetupError, Standing, Terms, Withheld,
};

const FINISHED: Reason = Reason::new("finished");

pub enum Yatzy {
    Game(Table),
    Kata(Kata),
}

impl Game for Yatzy {
    const NAME: &'static str = "yatzy";

    type Setup = Setup;
    type Plan = Plan;
    type View = View;
    type Action = Action;

    fn plan(setup: Setup, terms: &Terms) -> Result<Plan, Vec<SetupError>> {
        Plan::new(setup, terms)
    }

    fn outline(plan: &Plan) -> Outline {
        plan.outline()
    }

    fn start(plan: &Plan, seats: usize, seed: Seed) -> Self {
        match &plan.mode {
            Mode::Game(boxes) => Self::Game(Table::new(*boxes, seats, seed, plan.max_rounds)),
            Mode::Kata(quiz) => Self::Kata(Kata::new(quiz.clone(), plan.max_rounds)),
        }
    }

    fn decisions(&self, _: Actor) -> &'static [Decision] {
        match self {
            Self::Game(_) => &[Decision::TURN],
            Self::Kata(_) => &[POINTS],
        }
    }

    fn withheld(&self, _: Actor) -> Vec<Withheld> {
        match self {
            Self::Game(_) => Vec::new(),
            Self::Kata(_) => api::KATA_WITHHOLDS.into(),
        }
    }

    fn is_over(&self) -> bool {
        match self {
            Self::Game(table) => table.is_over,
            Self::Kata(kata) => kata.is_over(),
        }
    }

    fn round(&self) -> u32 {
        match self {
            Self::Game(table) => table.round,
            Self::Kata(kata) => kata.round(),
        }
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        asks.push(match self {
            Self::Game(table) => Ask::turn(table.to_play),
            Self::Kata(_) => Ask { actor: Actor::Seat(Seat(0)), decision: POINTS },
        });
    }

    fn view(&self, actor: Actor) -> View {
        match self {
            Self::Game(table) => View::of_table(table, actor.seat().unwrap_or_default()),
            Self::Kata(kata) => View::of_kata(kata),
        }
    }

    fn check(&self, _: Ask, action: &Action) -> Result<(), String> {
        match self {
            Self::Game(table) => table.player().check(*action),
            Self::Kata(_) => Kata::check(*action),
        }
    }

    fn step(&mut self, answers: &[Answer<Action>], log: &mut Log) {
        match (self, answers.first().map(|answer| answer.action)) {
            (Self::Game(table), Some(action)) => {
                let before = table.player().hand.dice;
                table.play(action, log);
                log.show(|| scene::table_cues(before, table));
            }
            (Self::Kata(kata), Some(Action::Points(points))) => {
                kata.answer(points, log);
                log.show(|| scene::kata_cues(kata));
            }
            _ => {}
        }
    }

    fn drop_out(&mut self, actor: Actor, log: &mut Log) {
        // A kata has one seat, so its fault ends the match.
        if let (Self::Game(table), Some(seat)) = (self, actor.seat()) {
            table.drop_out(seat, log);
        }
    }

    fn standing(&self, seat: Seat) -> Standing {
        match self {
            Self::Game(table) => table.standing(seat),
            Self::Kata(kata) => kata.standing(),
        }
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        (self.standing(seat).outcome != Outcome::Win).then(|| match self {
            Self::Game(table) => table.explain(seat),
            Self::Kata(kata) => kata.explain(),
        })
    }

    fn scene(&self, viewer: Seat) -> Scene {
        match self {
            Self::Game(table) => scene::of_table(table, viewer),
            Self::Kata(kata) => scene::of_kata(kata),
        }
    }

    fn sight(view: &View) -> String {
        view.sight()
    }

    fn controls(view: &View, _: Decision, picks: &[Pick]) -> Controls {
        controls::offer(view, picks)
    }

    /// The best play is known only for a whole game alone: against rivals the aim is not the mean.
    fn coach(plan: &Plan, seats: usize, resources: &'static dyn Resources) -> Option<Box<dyn Coach>> {
        match plan.mode {
            Mode::Game(boxes) if seats == 1 && plan.max_rounds as usize >= boxes.len() => {
                Some(Box::new(ExactCoach::new(boxes, resources)))
            }
            _ => None,
        }
    }
}
