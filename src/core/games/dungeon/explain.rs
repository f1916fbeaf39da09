//! Why a player did not win, in one line.

use std::collections::BTreeSet;

use super::action::{Action, Verb};
use super::flood::Flood;
use super::geometry::Position;
use super::level::{Ground, Relation, Win};
use super::rules::{Cause, Death, Ending, World};
use super::unit::UnitId;
use super::view::View;
use crate::core::text;

/// How many of the last turns are searched for a habit, at most.
const WINDOW: usize = 400;
/// How many equal turns in a row make a habit.
const HABIT: usize = 3;

/// `view` is the player's at the end of the match.
pub fn explain(world: &World, player: UnitId, view: &View) -> Option<String> {
    if world.has_won(player) {
        return None;
    }
    if let Some(death) = world.death(player) {
        return Some(death_of(world, player, death));
    }
    match world.ending()? {
        Ending::Won { by } => {
            Some(format!("{} reached the exit first, in round {}", world.roster().title(by), world.round()))
        }
        Ending::AllDead | Ending::OutOfRounds => {
            let obstacle =
                obstacle(world, player).map_or_else(String::new, |obstacle| format!("; {obstacle}"));
            Some(format!("out of rounds: {}{obstacle}", habit(view)))
        }
    }
}

fn death_of(world: &World, player: UnitId, Death { cause, round }: Death) -> String {
    let title = |id| world.roster().title(id);
    match cause {
        Cause::Blow { by, from } if by == player => {
            format!("killed by its own blast at {from} in round {round}")
        }
        Cause::Blow { by, from } => format!("killed by {} at {from} in round {round}", title(by)),
        Cause::Bomb { carrier, at } => {
            format!("killed when {} at {at} blew up in round {round}", title(carrier))
        }
        Cause::Rescue | Cause::Fault => format!("left the dungeon in round {round}"),
    }
}

/// What the player spent the second half of the match on.
fn habit(view: &View) -> String {
    let (history, here) = (view.history(), view.position());
    if view.unit().is_bound {
        return format!("bound at {here}");
    }
    let latest_first = || (0..history.len()).rev().filter_map(|index| history.get(index));
    if let Some(fight) = latest_first().next().and_then(|last| unfinished_fight(&last, view)) {
        return fight;
    }
    let window = history.len().div_ceil(2).min(WINDOW);
    let tiles: BTreeSet<Position> =
        latest_first().take(window).map(|turn| turn.position()).chain([here]).collect();
    let first = latest_first().take_while(|turn| tiles.contains(&turn.position())).last();
    let Some(first) = first.filter(|_| tiles.len() <= window.div_ceil(2)) else {
        return format!("still on its way, at {here}");
    };
    let stay: Vec<View> = latest_first().take_while(|turn| turn.round >= first.round).collect();
    // The turns before it first left its tile were spent on something else, such as a fight.
    let set_off = stay.iter().rev().take_while(|turn| turn.position() == first.position()).last();
    let since = set_off.map_or(first.round, |turn| turn.round);
    match Vec::from_iter(tiles)[..] {
        [only] => standstill(only, &stay),
        [a, b] => format!("moving between {a} and {b} since round {since}"),
        ref tiles => {
            format!("circling over the same {} tiles around {here} since round {since}", tiles.len())
        }
    }
}

/// `stay` holds the turns spent on the tile, latest first. Each round that is named is true of what it follows.
fn standstill(tile: Position, stay: &[View]) -> String {
    let doings: Vec<String> = stay.iter().take(WINDOW).map(doing).collect();
    let same = stay.iter().take_while(|turn| turn.action() == stay[0].action()).count();
    let (since, last) = (stay[same - 1].round, &doings[0]);
    if same == stay.len() {
        return format!("stuck at {tile} since round {since}, {last}");
    }
    if same >= HABIT {
        return format!("stuck at {tile}, {last} since round {since}");
    }
    let recent: BTreeSet<&String> = doings.iter().take(2 * HABIT).collect();
    format!(
        "stuck at {tile} since round {}, lately {}",
        stay[stay.len() - 1].round,
        text::list(recent, "and")
    )
}

/// Standing still is no fault in a player whose last blow did harm.
fn unfinished_fight(last: &View, now: &View) -> Option<String> {
    let Some(Action::Aimed(Verb::Attack, direction)) = last.action() else { return None };
    let (before, tile) = (last.feel(direction).unit()?, now.feel(direction));
    let (name, health) = (tile.unit_name()?, tile.unit()?.health);
    (health < before.health)
        .then(|| format!("still fighting the {name} at {}, which has {health} health left", tile.position))
}

fn doing(turn: &View) -> String {
    match turn.action() {
        Some(Action::Aimed(Verb::Move, direction)) => {
            let tile = turn.feel(direction);
            let obstacle = tile.unit_name().map_or("a wall".to_owned(), |name| format!("the {name}"));
            format!("walking {direction} into {obstacle}")
        }
        Some(Action::Wait) => "waiting".to_owned(),
        Some(Action::Heal) => "healing".to_owned(),
        Some(action) => format!("playing {}", action.code()),
        None => "doing nothing".to_owned(),
    }
}

/// What would have kept the player from winning even on an exit, or from reaching one.
fn obstacle(world: &World, player: UnitId) -> Option<String> {
    let level = &world.roster().level;
    let left = |relation| {
        let mut units = world.remaining(player, relation);
        let first = units.next()?;
        let named = format!("{} at {}", world.roster().title(first), world.unit(first).position);
        Some(match units.count() {
            0 => format!("{named} remains"),
            more => format!("{named} and {} remain", text::count(more, "other")),
        })
    };
    let shut = |remains| format!("the exit is shut while {remains}");
    let unmet = match level.conditions.win {
        Win::LastStanding => return left(Relation::Enemy),
        Win::Exit => None,
        Win::Clear => left(Relation::Enemy).or_else(|| left(Relation::Captive)).map(shut),
        Win::Rescue if world.state().captives_killed > 0 => {
            Some("a captive was killed, so the exit never opens".to_owned())
        }
        Win::Rescue => left(Relation::Captive).map(shut),
    };
    unmet.or_else(|| {
        let to_exit = Flood::over(&level.ground, Ground::is_open, &level.exits);
        to_exit.distance(world.unit(player).position).is_none().then(|| "no exit can be reached".to_owned())
    })
}
