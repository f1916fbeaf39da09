//! A duel from the builds to the knockout.

use super::action::{Action, BUILD, Stance};
use super::attack::{Blow, Dice, Power};
use super::setup::{Plan, Setup};
use super::stats::Stats;
use super::view::{Fighter, View};
use super::{controls, scene};
use crate::core::engine::scene::Tone;
use crate::core::engine::{
    Actor, Answer, Ask, Controls, Decision, Game, Log, Outcome, Outline, Pick, Random, Reason, Scene, Seat,
    Seed, SetupError, Standing, Terms,
};
use crate::core::text;

const KNOCKOUT: Reason = Reason::new("knockout");
const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub struct Duel {
    pub(super) fighters: [Fighter; 2],
    budget: i64,
    max_rounds: u32,
    phase: Phase,
    dice: Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Building,
    Fighting { round: u32 },
    Over { rounds: u32 },
}

impl Duel {
    /// The fighter in `seat`, and its enemy.
    fn sides(&self, seat: Seat) -> (&Fighter, &Fighter) {
        (&self.fighters[seat.0], &self.fighters[1 - seat.0])
    }

    fn builds(&self, seat: Seat) -> bool {
        self.fighters[seat.0].entrant.stats.is_none()
    }

    fn reveal(&mut self, answers: &[Answer<Action>], log: &mut Log) {
        for (seat, fighter) in SEATS.into_iter().zip(&mut self.fighters) {
            fighter.stats = match answer_of(seat, answers) {
                Some(Action::Build(stats)) => stats,
                _ => fighter.entrant.stats.unwrap_or_else(|| Stats::standard(self.budget)),
            };
            log.say(Tone::Seat(seat), || {
                format!("{} steps up with {} and {} health.", fighter.title(), fighter.stats, fighter.health)
            });
        }
        self.phase = Phase::Fighting { round: 1 };
    }

    fn fight(&mut self, round: u32, stances: [Stance; 2], log: &mut Log) {
        log.say(Tone::Muted, || scene::clash(&self.fighters, stances));
        // Nobody falls before both have attacked.
        for seat in SEATS {
            let (own, other) = (seat.0, 1 - seat.0);
            let (attacker, defender) = (self.fighters[own].stats, self.fighters[other].stats);
            let power = Power::of(stances[own], attacker, stances[other], defender);
            let blow = power.map(|power| Blow::of(attacker, defender, power, Dice::roll(&mut self.dice)));
            self.fighters[own].stances.push(stances[own]);
            let target = &mut self.fighters[other];
            target.suffered = blow;
            target.health = (target.health - blow.map_or(0, Blow::damage)).max(0);
            if let Some((blow, power)) = blow.zip(power) {
                let (attacker, defender) = self.sides(seat);
                log.say(Tone::Seat(seat), || scene::blow(attacker, defender, stances[own], power, blow));
                log.show(|| scene::blow_cues(seat, power, blow));
            }
        }
        if round >= self.max_rounds || self.fighters.iter().any(Fighter::is_down) {
            self.finish(round, log);
        } else {
            self.phase = Phase::Fighting { round: round + 1 };
        }
    }

    fn finish(&mut self, rounds: u32, log: &mut Log) {
        self.phase = Phase::Over { rounds };
        log.say(Tone::Strong, || scene::ending(&self.fighters));
        log.show(|| scene::falls(&self.fighters));
    }
}

fn answer_of(seat: Seat, answers: &[Answer<Action>]) -> Option<Action> {
    answers.iter().find(|answer| answer.ask.actor == Actor::Seat(seat)).map(|answer| answer.action)
}

fn seat_of(actor: Actor) -> Seat {
    actor.seat().expect("a duel has no scripted units")
}

impl Game for Duel {
    const NAME: &'static str = "duel";

    type Setup = Setup;
    type Plan = Plan;
    type View = View;
    type Action = Action;

    fn plan(setup: Setup, terms: &Terms) -> Result<Plan, Vec<SetupError>> {
        Plan::new(setup, terms)
    }

    fn outline(plan: &Plan) -> Outline {
        Outline::new(2..=2, plan.max_rounds, true)
    }

    fn start(plan: &Plan, _seats: usize, seed: Seed) -> Self {
        Self {
            fighters: plan.entrants.each_ref().map(Fighter::new),
            budget: plan.budget,
            max_rounds: plan.max_rounds,
            phase: Phase::Building,
            dice: Random::for_game(seed),
        }
    }

    fn decisions(&self, actor: Actor) -> &'static [Decision] {
        if self.builds(seat_of(actor)) { &[BUILD, Decision::TURN] } else { &[Decision::TURN] }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    fn round(&self) -> u32 {
        match self.phase {
            Phase::Building => 0,
            Phase::Fighting { round } | Phase::Over { rounds: round } => round,
        }
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        if self.phase == Phase::Building {
            let builders = SEATS.into_iter().filter(|&seat| self.builds(seat));
            asks.extend(builders.map(|seat| Ask { actor: Actor::Seat(seat), decision: BUILD }));
        } else {
            asks.extend(SEATS.map(Ask::turn));
        }
    }

    fn view(&self, actor: Actor) -> View {
        let (own, enemy) = self.sides(seat_of(actor));
        View { own: own.clone(), enemy: enemy.clone(), budget: self.budget, round: self.round() }
    }

    fn check(&self, ask: Ask, action: &Action) -> Result<(), String> {
        match (ask.decision == BUILD, action) {
            (true, Action::Build(stats)) => stats.check(self.budget),
            (false, Action::Fight(_)) => Ok(()),
            (true, Action::Fight(stance)) => Err(format!(
                "`{stance}()` is a stance, which belongs in `turn`; `build` returns stats, such as `{}`",
                Stats::standard(self.budget).as_code()
            )),
            (false, Action::Build(stats)) => Err(format!(
                "`{}` is a build, which belongs in `{BUILD}`; `turn` returns `heavy()`, `strike()` or `guard()`",
                stats.as_code()
            )),
        }
    }

    fn step(&mut self, answers: &[Answer<Action>], log: &mut Log) {
        match (self.phase, SEATS.map(|seat| answer_of(seat, answers))) {
            (Phase::Building, _) => self.reveal(answers, log),
            (Phase::Fighting { round }, [Some(Action::Fight(first)), Some(Action::Fight(second))]) => {
                self.fight(round, [first, second], log);
            }
            _ => unreachable!("a round needs a stance from both fighters"),
        }
    }

    fn drop_out(&mut self, actor: Actor, log: &mut Log) {
        self.fighters[seat_of(actor).0].health = 0;
        self.finish(self.round(), log);
    }

    fn standing(&self, seat: Seat) -> Standing {
        let (own, enemy) = self.sides(seat);
        let (outcome, reason) = match (own.is_down(), enemy.is_down()) {
            (false, true) => (Outcome::Win, KNOCKOUT),
            (true, false) => (Outcome::Loss, KNOCKOUT),
            (true, true) => (Outcome::Draw, KNOCKOUT),
            (false, false) => (Outcome::Draw, Reason::ROUND_LIMIT),
        };
        Standing { outcome, reason, score: own.health }
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        let (own, enemy) = self.sides(seat);
        let (round, left) = (self.round(), enemy.health);
        let ending = match (own.is_down(), enemy.is_down()) {
            (false, true) => return None,
            (true, false) => {
                format!("knocked out in round {round} by {}, who had {left} health left", enemy.title())
            }
            (true, true) => format!("both knocked out in round {round}"),
            (false, false) => {
                format!("{} still had {left} health after {}", enemy.title(), text::count(round, "round"))
            }
        };
        let rounds = || own.stances.iter().zip(enemy.stances.iter());
        let won = rounds().filter(|&(own, enemy)| own == enemy.counter()).count();
        let lost = rounds().filter(|&(own, enemy)| own == enemy.victim()).count();
        Some(format!("{ending}; your stance won {} and lost {lost}", text::count(won, "round")))
    }

    fn scene(&self, _viewer: Seat) -> Scene {
        scene::draw(&self.fighters, (self.round() == 0).then_some(self.budget))
    }

    fn sight(view: &View) -> String {
        match view.round {
            0 => format!("budget {}", view.budget),
            _ => format!("{}\n{}", view.own, view.enemy),
        }
    }

    fn controls(view: &View, decision: Decision, picks: &[Pick]) -> Controls {
        if decision == BUILD { controls::build(view.budget, picks) } else { controls::stances(view) }
    }
}
