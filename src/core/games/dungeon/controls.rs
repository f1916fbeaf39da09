//! Playing by hand: an arrow does the obvious thing, and a letter picks another action first.

use super::action::{Action, Extra, Verb};
use super::geometry::Direction;
use super::view::{Kind, View};
use crate::core::engine::{Choice, Controls, Effect, Key, Pick, Word};

const ARROWS: [(Key, Direction); 4] = [
    (Key::Left, Direction::Left),
    (Key::Right, Direction::Right),
    (Key::Up, Direction::Up),
    (Key::Down, Direction::Down),
];
const AT_ONCE: [(char, Action); 3] = [('h', Action::Heal), ('p', Action::Pickup), ('w', Action::Wait)];
/// A pick is a place in this list.
const AIMED: [(char, Verb); 6] = [
    ('a', Verb::Attack),
    ('s', Verb::Shoot),
    ('r', Verb::Rescue),
    ('b', Verb::Bind),
    ('d', Verb::Detonate),
    ('t', Verb::Pivot),
];

pub fn controls(view: &View, picks: &[Pick]) -> Controls {
    let play = |key, action: Action| Choice::by_key(key, action.to_string(), Effect::Play(action.code()));
    if let Some(&(_, verb)) = picks.first().and_then(|pick| AIMED.get(pick.0 as usize)) {
        return Controls {
            prompt: format!("Which way to {verb}?"),
            draft: format!("{verb}(…)"),
            choices: ARROWS.map(|(key, direction)| play(key, Action::Aimed(verb, direction))).into(),
            ..Controls::default()
        };
    }
    let arrows = ARROWS.map(|(key, direction)| play(key, Action::Aimed(obvious(view, direction), direction)));
    let at_once = AT_ONCE.map(|(letter, action)| play(Key::Char(letter), action));
    let aimed = (0..)
        .zip(AIMED)
        .filter(|&(_, (_, verb))| view.profile().extras.allow(Action::Aimed(verb, Direction::Right)))
        .map(|(pick, (letter, verb))| {
            Choice::by_key(Key::Char(letter), verb.name(), Effect::Pick(Pick(pick)))
        });
    Controls {
        prompt: "What does the warrior do?".to_owned(),
        choices: arrows.into_iter().chain(at_once).chain(aimed).collect(),
        ..Controls::default()
    }
}

fn obvious(view: &View, direction: Direction) -> Verb {
    match view.feel(direction).kind() {
        Kind::Enemy => Verb::Attack,
        Kind::Captive if view.profile().extras.has(Extra::Rescue) => Verb::Rescue,
        _ => Verb::Move,
    }
}
