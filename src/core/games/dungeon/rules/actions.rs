//! What each action does.

use super::super::action::{Action, Extra, Verb};
use super::super::geometry::Direction;
use super::super::level::Relation;
use super::super::unit::{RANGE, Species, UnitId};
use super::{Cause, Event, World};
use crate::core::engine::scene::{Text, Tone};
use crate::core::engine::{Cue, Log, Place};

/// Of a player's shot. Other units shoot with their own damage.
pub const SHOT_DAMAGE: i32 = 3;
const BLAST_DAMAGE: i32 = 8;
const SPLASH_DAMAGE: i32 = 4;
const CAPTIVE_POINTS: i64 = 20;
/// How many tiles of a cave-in are drawn: enough to fill a screen.
const CAVE_IN_REACH: u16 = 12;

impl World {
    pub(super) fn act(&mut self, id: UnitId, action: Action, log: &mut Log) {
        match action {
            Action::Wait if self.roster.is_player(id) => {
                self.caption(log, Tone::Muted, id, "waits");
                self.tell(log, Tone::Muted, id, || "waits".to_owned())
            }
            Action::Wait => {}
            Action::Heal => self.heal(id, log),
            Action::Pickup => self.pick_up(id, log),
            Action::Aimed(Verb::Move, direction) => self.walk(id, direction, log),
            Action::Aimed(Verb::Attack, direction) => self.attack(id, direction, log),
            Action::Aimed(Verb::Shoot, direction) => self.shoot(id, direction, log),
            Action::Aimed(Verb::Rescue, direction) => self.rescue(id, direction, log),
            Action::Aimed(Verb::Bind, direction) => self.bind(id, direction, log),
            Action::Aimed(Verb::Detonate, direction) => self.detonate(id, direction, log),
            Action::Aimed(Verb::Pivot, direction) => {
                self.change(id).facing = direction;
                self.tell(log, Tone::Muted, id, || format!("turns to face {direction}"));
            }
        }
    }

    fn neighbour(&self, id: UnitId, direction: Direction) -> Option<UnitId> {
        self.unit_at(self.unit(id).position.step(direction))
    }

    fn place(&self, id: UnitId) -> Place {
        self.unit(id).position.place()
    }

    /// Floats a word or two over a unit.
    fn caption(&self, log: &mut Log, tone: Tone, id: UnitId, words: &str) {
        log.show(|| [Cue::Say { at: self.place(id), text: Text::new(tone, words) }]);
    }

    fn walk(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        let from = self.unit(id).position;
        let to = from.step(direction);
        if !self.is_free(to) {
            log.show(|| [Cue::Bump { from: from.place(), to: to.place() }]);
            return self.tell(log, Tone::Plain, id, || {
                let obstacle = self.unit_at(to).map_or("a wall".to_owned(), |other| self.roster.title(other));
                format!("walks {direction} into {obstacle}")
            });
        }
        log.show(|| [Cue::Move { from: from.place(), to: to.place() }]);
        self.occupants[from] = None;
        self.occupants[to] = Some(id);
        self.change(id).position = to;
        self.tell(log, Tone::Muted, id, || format!("moves {direction} to {to}"));
    }

    fn heal(&mut self, id: UnitId, log: &mut Log) {
        let (before, profile) = (*self.unit(id), self.roster.profile(id));
        let (gain, max) =
            (profile.healing_of(&before).min(profile.max_health - before.health), profile.max_health);
        let unit = self.change(id);
        unit.health += gain;
        unit.potions = unit.potions.saturating_sub(1);
        log.show(|| [Cue::Heal { at: self.place(id), amount: gain.into() }]);
        let tone = if gain > 0 && self.roster.is_player(id) { Tone::Good } else { Tone::Plain };
        self.tell(log, tone, id, || {
            let how = if before.potions > 0 { "drinks a potion and heals" } else { "heals" };
            format!("{how} {gain} ({}/{max})", before.health + gain)
        });
    }

    fn pick_up(&mut self, id: UnitId, log: &mut Log) {
        let Some((loot, item)) = self.item_at(self.unit(id).position) else {
            self.caption(log, Tone::Muted, id, "nothing here");
            return self.tell(log, Tone::Plain, id, || "finds nothing to pick up".to_owned());
        };
        self.state.taken[usize::from(loot)] = true;
        self.change(id).take(item);
        self.events.push(Event::PickedUp { by: id, loot });
        log.show(|| [Cue::Say { at: self.place(id), text: Text::new(Tone::Treasure, format!("+ {item}")) }]);
        self.tell(log, Tone::Treasure, id, || format!("picks up a {item}"));
    }

    fn attack(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        log.show(|| {
            [Cue::Strike { from: self.place(id), to: self.unit(id).position.step(direction).place() }]
        });
        let Some(target) = self.neighbour(id, direction) else {
            self.caption(log, Tone::Muted, id, "miss");
            return self.tell(log, Tone::Plain, id, || format!("attacks {direction} and hits nothing"));
        };
        let (unit, profile) = (self.unit(id), self.roster.profile(id));
        let damage = profile.damage_of(unit);
        if profile.extras.has(Extra::Pivot) && direction == unit.facing.opposite() {
            self.hurt(id, "strikes backwards at", target, (damage + 1) / 2, log);
        } else {
            self.hurt(id, "hits", target, damage, log);
        }
    }

    fn shoot(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        let unit = self.unit(id);
        let target = self.first_in_line(unit.position, direction, RANGE);
        log.show(|| {
            let furthest = self.roster.level.line(unit.position, direction).take(RANGE).last();
            let hit = target.map(|target| self.unit(target).position);
            let to = hit.or(furthest).unwrap_or(unit.position.step(direction)).place();
            let is_magic = self.roster.profile(id).species == Some(Species::Wizard);
            [Cue::Shoot {
                from: self.place(id),
                to,
                missile: if is_magic { "bolt" } else { "arrow" }.to_owned(),
            }]
        });
        let Some(target) = target else {
            self.caption(log, Tone::Muted, id, "miss");
            return self.tell(log, Tone::Plain, id, || format!("shoots {direction} and hits nothing"));
        };
        let damage =
            if self.roster.is_player(id) { SHOT_DAMAGE } else { self.roster.profile(id).damage_of(unit) };
        self.hurt(id, "shoots", target, damage, log);
    }

    fn rescue(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        match self.neighbour(id, direction) {
            Some(other) if self.roster.profile(other).is_captive() => {
                self.tell(log, Tone::Good, id, || format!("rescues {}", self.roster.title(other)));
                self.caption(log, Tone::Good, other, "Free!");
                log.show(|| [Cue::Leave { at: self.place(other) }]);
                self.remove(other, Cause::Rescue);
                self.award(id, CAPTIVE_POINTS);
            }
            Some(other) if self.unit(other).is_bound => {
                self.change(other).is_bound = false;
                self.caption(log, Tone::Plain, other, "unbound");
                self.tell(log, Tone::Plain, id, || format!("unbinds {}", self.roster.title(other)));
            }
            _ => {
                self.caption(log, Tone::Muted, id, "nobody there");
                self.tell(log, Tone::Plain, id, || format!("reaches {direction} and finds nobody to rescue"))
            }
        }
    }

    fn bind(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        match self.neighbour(id, direction) {
            Some(other) if self.roster.relation(id, other) == Relation::Enemy => {
                self.change(other).is_bound = true;
                self.caption(log, Tone::Strong, other, "bound");
                self.tell(log, Tone::Strong, id, || format!("binds {}", self.roster.title(other)));
            }
            _ => {
                self.caption(log, Tone::Muted, id, "no enemy there");
                self.tell(log, Tone::Plain, id, || format!("reaches {direction} and finds no enemy to bind"))
            }
        }
    }

    fn detonate(&mut self, id: UnitId, direction: Direction, log: &mut Log) {
        let centre = self.unit(id).position.step(direction);
        self.tell(log, Tone::Strong, id, || format!("sets off a blast at {centre}"));
        log.show(|| {
            let (from, at) = (self.place(id), centre.place());
            [Cue::Shoot { from, to: at, missile: "bomb".to_owned() }, Cue::Blast { at, reach: 1 }]
        });
        let splashed = centre.neighbours().map(|position| (position, SPLASH_DAMAGE));
        let mut bomb = None;
        for (position, damage) in [(centre, BLAST_DAMAGE)].into_iter().chain(splashed) {
            if let Some(target) = self.unit_at(position) {
                bomb = bomb.or((self.unit(target).ticking > 0).then_some(target));
                self.hurt(id, "blasts", target, damage, log);
            }
        }
        if let Some(bomb) = bomb {
            self.explode(bomb, log);
        }
    }

    /// A ticking unit goes off, and everyone dies.
    pub(super) fn explode(&mut self, bomb: UnitId, log: &mut Log) {
        self.tell(log, Tone::Bad, bomb, || "blows up, and the dungeon caves in".to_owned());
        log.show(|| [Cue::Blast { at: self.place(bomb), reach: CAVE_IN_REACH }]);
        let cause = Cause::Bomb { carrier: bomb, at: self.unit(bomb).position };
        for id in self.roster.ids() {
            if self.unit(id).is_present() {
                log.show(|| [Cue::Fall { at: self.place(id) }]);
                self.remove(id, cause);
            }
        }
    }

    fn hurt(&mut self, id: UnitId, verb: &str, target: UnitId, damage: i32, log: &mut Log) {
        log.show(|| [Cue::Hurt { at: self.place(target), amount: damage.into() }]);
        let victim = self.change(target);
        victim.health = (victim.health - damage).max(0);
        victim.is_bound &= damage == 0;
        let (left, max) = (victim.health, self.roster.profile(target).max_health);
        let relation = self.roster.relation(id, target);
        let is_setback = self.roster.is_player(target) || relation == Relation::Captive;
        self.tell(log, if is_setback { Tone::Bad } else { Tone::Plain }, id, || {
            let whom = if target == id { "itself".to_owned() } else { self.roster.title(target) };
            format!("{verb} {whom} for {damage} ({left}/{max})")
        });
        if left > 0 {
            return;
        }
        self.tell(log, if is_setback { Tone::Bad } else { Tone::Good }, target, || "dies".to_owned());
        log.show(|| [Cue::Fall { at: self.place(target) }]);
        self.remove(target, Cause::Blow { by: id, from: self.unit(id).position });
        match relation {
            Relation::Enemy => self.award(id, max.into()),
            Relation::Captive => {
                self.state.captives_killed += 1;
                self.award(id, -CAPTIVE_POINTS);
            }
            Relation::Ally => {}
        }
    }

    fn award(&mut self, id: UnitId, points: i64) {
        if let Some(total) = self.points.get_mut(id.index()) {
            *total += points;
        }
    }
}
