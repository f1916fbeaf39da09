//! What a view tells, now and when it is read later.

use super::super::Dungeon;
use super::super::geometry::{Direction, Position};
use super::super::unit::Item;
use super::super::view::{Tile, View};
use super::{after, play};
use crate::core::engine::{Actor, Game, Seat, Word};

fn me(game: &Dungeon) -> View {
    game.view(Actor::Seat(Seat(0)))
}

fn kinds(tiles: impl Iterator<Item = Tile>) -> String {
    tiles.map(|tile| tile.kind().name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_look_goes_past_units_and_ends_with_the_first_wall() {
    let table = [
        ("@", "", "", "wall"),
        ("@./!>cd#.", "", "", "empty item item exit captive enemy wall"),
        ("@@.", "", "wait, move right", "spawn enemy wall"),
        ("@@", "team: true", "", "ally wall"),
        ("@.>h", "", "wait", "empty enemy empty wall"),
        ("@./h", "", "wait", "empty enemy empty wall"),
        ("@/", "", "move right, pickup, move left", "empty wall"),
    ];
    for (map, more, actions, expected) in table {
        assert_eq!(kinds(me(&after(map, more, actions)).look(Direction::Right)), expected, "{map}");
    }
}

#[test]
fn the_tile_underfoot_is_seen_without_the_player() {
    let mut game = after("@!", "", "");
    assert_eq!(me(&game).look_down().to_string(), "spawn at 0,0");
    play(&mut game, "move right");
    let tile = me(&game).look_down();
    assert_eq!((tile.item(), tile.unit_name(), tile.is_free()), (Some(Item::Potion), None, true));
}

#[test]
fn to_a_scripted_unit_players_are_enemies_and_monsters_allies() {
    let game = after("@BGc", "legend: {B: {script: b.rhai}}", "");
    assert_eq!(kinds(game.view(Actor::Unit(0)).listen()), "enemy ally captive");
    assert_eq!(game.view(Actor::Unit(0)).feel(Direction::Left).unit_name(), Some("warrior"));
    assert_eq!(game.view(Actor::Unit(0)).feel(Direction::Right).unit_name(), Some("guard"));
}

#[test]
fn a_history_entry_is_me_as_that_turn_began() {
    let mut game = after("@/..h", "warrior: {items: [potion]}", "");
    let describe = |view: &View| {
        let spawn_visits = view.visits(Position::new(0, 0));
        (view.round, view.sight(), view.inventory(), view.history().len(), spawn_visits)
    };
    let actions = ["move right", "pickup", "attack right", "heal", "move left", "wait", "attack right"];
    let mut live = Vec::new();
    for action in actions.into_iter().chain(["wait"; 20]) {
        live.push((describe(&me(&game)), action.to_owned()));
        assert_eq!(me(&game).action(), None);
        play(&mut game, action);
    }
    let entries = me(&game).history().into_iter();
    let remembered: Vec<_> =
        entries.map(|entry| (describe(&entry), entry.action().unwrap().to_string())).collect();
    assert_eq!(remembered, live);
    assert_eq!(live[3].0.2, [Item::Potion, Item::Sword]);
    assert_eq!(live[4].0.2, [Item::Sword]);
}

#[test]
fn visits_count_arrivals() {
    let view = me(&after("@..", "", "wait, move left, move right, 2 wait, move left, move right"));
    assert_eq!([0, 1, 2, -1].map(|x| view.visits(Position::new(x, 0))), [2, 2, 0, 0]);
}

#[test]
fn the_direction_of_a_place_follows_the_dominant_axis() {
    let table = [
        ((2, 1), Direction::Right),
        ((-2, -1), Direction::Left),
        ((1, 2), Direction::Down),
        ((2, 2), Direction::Down),
        ((-2, -2), Direction::Up),
    ];
    for ((x, y), expected) in table {
        assert_eq!(Position::new(0, 0).direction_of(Position::new(x, y)), expected);
    }
}
