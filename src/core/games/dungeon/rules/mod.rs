//! The state of a match and the order of play.

mod actions;
mod instinct;
mod verdict;

pub use actions::SHOT_DAMAGE;
pub use verdict::{Cause, Death, Ending};

use super::action::Action;
use super::geometry::{Direction, Grid, Position};
use super::level::{Ground, Roster};
use super::unit::{Item, Unit, UnitId};
use crate::core::engine::Log;
use crate::core::engine::scene::Tone;

/// Everything that play changes and that decides what can happen next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub units: Vec<Unit>,
    /// By place in the level's items.
    pub taken: Vec<bool>,
    pub captives_killed: u32,
}

/// Something that a record of the match has to follow.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Changed(UnitId),
    PickedUp { by: UnitId, loot: u16 },
}

#[derive(Clone, Debug)]
pub struct World {
    roster: Roster,
    state: State,
    occupants: Grid<Option<UnitId>>,
    round: u32,
    /// Whose turn it is, or comes next.
    turn: UnitId,
    /// Whether `turn` has begun and needs its script's answer.
    is_waiting: bool,
    /// Scripted units whose scripts have faulted.
    stalled: Vec<UnitId>,
    /// By seat, before any bonus.
    points: Vec<i64>,
    /// By seat.
    deaths: Vec<Option<Death>>,
    ending: Option<Ending>,
    /// Of the latest call to `play` or `drop_out`.
    events: Vec<Event>,
}

impl World {
    pub fn new(roster: Roster) -> Self {
        let units: Vec<Unit> =
            roster.ids().map(|id| Unit::new(roster.profile(id), roster.start(id))).collect();
        let mut occupants = roster.level.ground.filled_with(None);
        roster.ids().for_each(|id| occupants[roster.start(id)] = Some(id));
        Self {
            state: State { units, taken: vec![false; roster.level.items.len()], captives_killed: 0 },
            occupants,
            round: 1,
            turn: UnitId(0),
            is_waiting: true,
            stalled: Vec::new(),
            points: vec![0; roster.seats],
            deaths: vec![None; roster.seats],
            ending: None,
            events: Vec::new(),
            roster,
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The unit whose script must answer before play goes on. Nobody's, while every player is bound.
    pub fn waiting_for(&self) -> Option<UnitId> {
        self.is_waiting.then_some(self.turn)
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.state.units[id.index()]
    }

    #[inline]
    pub fn unit_at(&self, position: Position) -> Option<UnitId> {
        self.occupants.get(position).copied().flatten()
    }

    pub fn is_free(&self, position: Position) -> bool {
        self.roster.level.ground_at(position).is_open() && self.unit_at(position).is_none()
    }

    /// The nearest unit that way, within `range` tiles and before any wall.
    #[inline]
    pub fn first_in_line(&self, from: Position, direction: Direction, range: usize) -> Option<UnitId> {
        self.roster.level.line(from, direction).take(range).find_map(|position| self.unit_at(position))
    }

    /// The item lying there, and its place in the level's items.
    pub fn item_at(&self, position: Position) -> Option<(u16, Item)> {
        let Ground::Loot(loot) = self.roster.level.ground_at(position) else { return None };
        (!self.state.taken[usize::from(loot)]).then(|| (loot, self.roster.level.items[usize::from(loot)].1))
    }

    /// Carries out the awaited answer, if any, then plays on until another is needed.
    pub fn play(&mut self, action: Option<Action>, log: &mut Log) {
        self.events.clear();
        if let Some(id) = self.waiting_for() {
            self.act(id, action.unwrap_or(Action::Wait), log);
            self.judge(id, log);
            self.end_turn();
        }
        self.advance(log);
    }

    /// After a fault a player leaves the map, and any other unit waits for good.
    pub fn drop_out(&mut self, id: UnitId, log: &mut Log) {
        self.events.clear();
        if !self.roster.is_player(id) {
            self.stalled.push(id);
        } else if self.unit(id).is_present() {
            self.tell(log, Tone::Muted, id, || "drops out".to_owned());
            self.remove(id, Cause::Fault);
            self.judge(id, log);
        }
        if self.waiting_for() == Some(id) {
            self.end_turn();
            self.advance(log);
        }
    }

    /// Goes back to the first player's turn in `round`, for a search. Scores are not kept.
    pub fn rewind(&mut self, state: &State, round: u32) {
        for unit in &self.state.units {
            self.occupants[unit.position] = None;
        }
        self.state.units.copy_from_slice(&state.units);
        self.state.taken.copy_from_slice(&state.taken);
        self.state.captives_killed = state.captives_killed;
        for (id, unit) in self.roster.ids().zip(&state.units).filter(|(_, unit)| unit.is_present()) {
            self.occupants[unit.position] = Some(id);
        }
        self.deaths.fill(None);
        (self.round, self.turn, self.is_waiting, self.ending) = (round, UnitId(0), true, None);
    }

    fn end_turn(&mut self) {
        self.is_waiting = false;
        self.turn.0 += 1;
    }

    fn advance(&mut self, log: &mut Log) {
        while self.ending.is_none() {
            if self.turn.index() == self.state.units.len() {
                self.end_round(log);
                // A round in which no player acts is still a step of its own.
                if self.roster.players().all(|id| !self.can_act(id)) {
                    return;
                }
                continue;
            }
            let id = self.turn;
            if self.unit(id).ticking > 0 {
                self.tick(id, log);
            }
            if self.can_act(id) {
                if self.roster.is_player(id) || self.roster.profile(id).script.is_some() {
                    self.is_waiting = !self.stalled.contains(&id);
                    if self.is_waiting {
                        return;
                    }
                } else {
                    self.follow_instinct(id, log);
                }
            }
            self.end_turn();
        }
    }

    #[inline]
    fn can_act(&self, id: UnitId) -> bool {
        self.unit(id).is_present() && !self.unit(id).is_bound
    }

    #[inline]
    fn follow_instinct(&mut self, id: UnitId, log: &mut Log) {
        let action = self.instinct(id);
        if action != Action::Wait {
            self.act(id, action, log);
            self.judge(id, log);
        }
    }

    fn end_round(&mut self, log: &mut Log) {
        if self.round >= self.roster.level.conditions.max_rounds {
            log.say(Tone::Bad, || "The last round is over.".to_owned());
            self.ending = Some(Ending::OutOfRounds);
        } else {
            self.round += 1;
            self.turn = UnitId(0);
        }
    }

    fn tick(&mut self, id: UnitId, log: &mut Log) {
        let unit = self.change(id);
        unit.ticking -= 1;
        if unit.ticking == 0 {
            self.explode(id, log);
            self.judge(id, log);
        }
    }

    /// The only way to alter a unit, so that no change goes unrecorded.
    fn change(&mut self, id: UnitId) -> &mut Unit {
        self.events.push(Event::Changed(id));
        &mut self.state.units[id.index()]
    }

    fn remove(&mut self, id: UnitId, cause: Cause) {
        let unit = self.change(id);
        (unit.health, unit.ticking, unit.is_bound) = (0, 0, false);
        let position = unit.position;
        self.occupants[position] = None;
        if let Some(death) = self.deaths.get_mut(id.index()) {
            *death = Some(Death { cause, round: self.round });
        }
    }

    /// Logs a sentence about a unit.
    #[inline]
    fn tell(&self, log: &mut Log, tone: Tone, subject: UnitId, predicate: impl FnOnce() -> String) {
        log.say(tone, || {
            let mut sentence = format!("{} {}.", self.roster.title(subject), predicate());
            sentence[..1].make_ascii_uppercase();
            sentence
        });
    }
}
