//! The dungeon as a scene: the map, the warrior's health and the nearest units.

use super::action::Extra;
use super::geometry::{Direction, Position};
use super::level::{Relation, Win};
use super::rules::World;
use super::unit::{Item, Unit, UnitId};
use crate::core::engine::scene::{Body, Gauge, Grid, Meter, Panel, Piece, Square, Symbol, Table, Text, Tone};
use crate::core::engine::{Scene, Seat, Word};
use crate::core::text;

const UNITS_LISTED: usize = 6;

pub fn scene(world: &World, viewer: UnitId) -> Scene {
    let roster = world.roster();
    let name = if roster.seats > 1 { format!("Warrior {}", viewer.0) } else { "Warrior".to_owned() };
    let mut panels = vec![
        Panel::main(goal(world), Body::Grid(grid(world, viewer))),
        Panel::side(name, Body::Meter(health(world, viewer))),
    ];
    if roster.ids().count() > 1 {
        panels.push(Panel::side("", Body::Table(others(world, viewer))));
    }
    Scene { panels }
}

fn goal(world: &World) -> &'static str {
    match world.roster().level.conditions.win {
        Win::Exit => "Reach the exit",
        Win::Clear => "Clear the level, then reach the exit",
        Win::Rescue => "Rescue everyone, then reach the exit",
        Win::LastStanding => "Outlive every enemy",
    }
}

fn square(position: Position) -> Square {
    Square { x: position.x as u16, y: position.y as u16 }
}

fn grid(world: &World, viewer: UnitId) -> Grid {
    let (roster, here) = (world.roster(), world.unit(viewer).position);
    let level = &roster.level;
    let thing = |position, symbol| Piece { square: square(position), symbol, health: None, badge: None };
    let exits = level.exits.iter().map(|&exit| thing(exit, Symbol::new('>', "exit", Tone::Good)));
    let lying = level.items.iter().filter(|(position, _)| world.item_at(*position).is_some());
    let items = lying.map(|&(at, item)| thing(at, Symbol::new(item.glyph(), item.name(), Tone::Treasure)));
    let fallen = roster.players().filter(|&id| !world.unit(id).is_present());
    let graves = fallen.map(|id| thing(world.unit(id).position, Symbol::new('x', "grave", Tone::Bad)));
    let units = roster.ids().filter(|&id| world.unit(id).is_present()).map(|id| piece(world, id));
    let seen = Direction::ALL.iter().flat_map(|&direction| level.line(here, direction));
    Grid {
        terrain: level.drawing(),
        pieces: exits.chain(items).chain(graves).chain(units).collect(),
        lit: seen.chain([here]).filter(|_| world.unit(viewer).is_present()).map(square).collect(),
        focus: square(here),
    }
}

fn tone(world: &World, id: UnitId) -> Tone {
    match world.roster().profile(id) {
        _ if world.roster().is_player(id) => Tone::Seat(Seat(id.index())),
        profile if profile.is_captive() => Tone::Good,
        _ if world.unit(id).is_bound => Tone::Muted,
        _ => Tone::Bad,
    }
}

fn piece(world: &World, id: UnitId) -> Piece {
    let (unit, profile) = (world.unit(id), world.roster().profile(id));
    let icon = profile.species.map_or("warrior", Word::name);
    Piece {
        square: square(unit.position),
        symbol: Symbol::new(profile.glyph, icon, tone(world, id)),
        health: Some(gauge(world, id)),
        badge: badge(world, id),
    }
}

fn gauge(world: &World, id: UnitId) -> Gauge {
    Gauge { value: world.unit(id).health.into(), max: world.roster().profile(id).max_health.into() }
}

fn badge(world: &World, id: UnitId) -> Option<char> {
    let (roster, unit) = (world.roster(), world.unit(id));
    if unit.ticking > 0 {
        Some(char::from_digit(unit.ticking, 10).unwrap_or('*'))
    } else if unit.is_bound {
        Some('&')
    } else if roster.is_player(id) && roster.seats > 1 {
        char::from_digit(id.0.into(), 10)
    } else {
        roster.profile(id).extras.has(Extra::Pivot).then_some(match unit.facing {
            Direction::Right => '→',
            Direction::Down => '↓',
            Direction::Left => '←',
            Direction::Up => '↑',
        })
    }
}

fn health(world: &World, viewer: UnitId) -> Meter {
    let mut facts = vec![format!("score {}", world.score(viewer))];
    facts.extend(conditions(world.unit(viewer)));
    Meter { gauge: gauge(world, viewer), tone: tone(world, viewer), note: facts.join(", ") }
}

fn conditions(unit: &Unit) -> impl Iterator<Item = String> {
    [
        (unit.ticking > 0).then(|| format!("ticking {}", unit.ticking)),
        unit.is_bound.then(|| "bound".to_owned()),
        unit.has_sword.then(|| Item::Sword.to_string()),
        (unit.potions > 0).then(|| text::count(unit.potions, Item::Potion.name())),
    ]
    .into_iter()
    .flatten()
}

/// Other players first, then bombs, then the nearest.
fn others(world: &World, viewer: UnitId) -> Table {
    let (roster, here) = (world.roster(), world.unit(viewer).position);
    let mut ids: Vec<UnitId> =
        roster.ids().filter(|&id| id != viewer && world.unit(id).is_present()).collect();
    ids.sort_by_key(|&id| {
        let unit = world.unit(id);
        (!roster.is_player(id), unit.ticking == 0, unit.position.distance(here))
    });
    let unlisted = ids.len().saturating_sub(UNITS_LISTED);
    ids.truncate(UNITS_LISTED);
    // In a steady order, so that rows don't jump as the warrior walks.
    ids.sort();
    let row = |id: UnitId| {
        let (unit, profile) = (world.unit(id), roster.profile(id));
        let name = if roster.is_player(id) { roster.title(id) } else { profile.name.clone() };
        let ally = (roster.relation(viewer, id) == Relation::Ally).then(|| "ally".to_owned());
        vec![
            Text::new(tone(world, id), format!("{} {name}", profile.glyph)),
            Text::plain(format!("{}/{}", unit.health, profile.max_health)),
            Text::new(Tone::Muted, conditions(unit).chain(ally).next().unwrap_or_default()),
        ]
    };
    let mut rows: Vec<Vec<Text>> = ids.into_iter().map(row).collect();
    if unlisted > 0 {
        rows.push(vec![
            Text::new(Tone::Muted, format!("and {unlisted} more")),
            Text::default(),
            Text::default(),
        ]);
    }
    Table { header: Vec::new(), rows }
}
