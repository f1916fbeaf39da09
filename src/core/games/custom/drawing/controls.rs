//! Making any legal move by hand: by choosing its spots in the scene, or else from a menu.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Target;
use crate::core::engine::{Choice, Controls, Effect, Key, Pick};
use crate::core::games::custom::moves::Move;
use crate::core::text;

/// A longer menu is split into this many groups or fewer, and each group again if need be.
const LONGEST_MENU: usize = 20;
/// A pick below this is a target's place in the list, and one from it up is a group of the menu.
const FIRST_GROUP: u32 = 1 << 24;
/// The screens keep `q` for themselves.
const LETTERS: &str = "abcdefghijklmnoprstuvwxyz";
const DIGITS: &str = "0123456789";
/// What may stand between the squares of a move, as in `e2-e4` and `c3xe5`.
const JOINERS: [char; 7] = ['-', 'x', ':', ',', '>', '/', ' '];
const LABEL_BYTES: usize = 40;

/// A legal move, and the targets to choose for it, in order.
struct Route<'a> {
    play: &'a Move,
    steps: Vec<&'a Move>,
}

pub fn controls(targets: &[Target], legal: &[Move], picks: &[Pick]) -> Controls {
    let picked = picks.iter().filter(|pick| pick.0 < FIRST_GROUP);
    let picked: Vec<&Target> = picked.filter_map(|pick| targets.get(pick.0 as usize)).collect();
    let so_far: Vec<&Move> = picked.iter().map(|target| &target.play).collect();
    let routes = routes(targets, legal);

    let mut onward: HashMap<&Move, Vec<&Route<'_>>> = HashMap::new();
    let mut listed: Vec<&Move> = Vec::new();
    for route in routes.iter().filter(|route| route.steps.starts_with(&so_far)) {
        match route.steps.get(so_far.len()) {
            Some(next) => onward.entry(next).or_default().push(route),
            None => listed.push(route.play),
        }
    }
    for group in picks.iter().filter_map(|pick| pick.0.checked_sub(FIRST_GROUP)) {
        onward.clear();
        listed = groups(&listed).nth(group as usize).map_or_else(|| listed.clone(), <[_]>::to_vec);
    }

    let mut keys = Keys::default();
    let mut choices = menu(&listed, &mut keys);
    let is_keyed = all_have_keys(targets);
    let spots = targets.iter().enumerate().filter_map(|(place, target)| {
        let (label, effect) = match onward.get(&target.play)?[..] {
            [only] if only.steps.len() == so_far.len() + 1 => (offer(only.play), played(only.play)),
            _ => (format!("{}…", label(&target.play)), Effect::Pick(Pick(place as u32))),
        };
        let key = keys.first_free(spot_key(&target.play).filter(|_| is_keyed));
        Some(Choice { label, key, spot: Some(target.spot), effect })
    });
    choices.splice(0..0, spots.collect::<Vec<_>>());
    let prompt = match &so_far[..] {
        [] => "Which move?".to_owned(),
        steps => format!("From {}, where to?", text::list(steps.iter().map(|step| label(step)), "by")),
    };
    Controls {
        prompt,
        draft: String::new(),
        choices,
        marked: picked.iter().map(|target| target.spot).collect(),
    }
}

fn routes<'a>(targets: &'a [Target], legal: &'a [Move]) -> Vec<Route<'a>> {
    let plays = || targets.iter().map(|target| &target.play);
    let drawn: HashSet<&Move> = plays().collect();
    let words: HashMap<&str, &Move> = plays().filter_map(|play| Some((word(play)?, play))).collect();
    let lengths: BTreeSet<usize> = words.keys().map(|word| word.len()).filter(|&length| length > 0).collect();
    // The longest first, so that `a10` is not taken for `a1`.
    let first_in = |text: &str| {
        lengths.iter().rev().find_map(|&length| Some((*words.get(text.get(..length)?)?, length)))
    };
    let spelt = |mut rest: &str| {
        let mut steps = Vec::new();
        while let Some((step, length)) = first_in(rest) {
            steps.push(step);
            rest = &rest[length..];
            if first_in(rest).is_none() {
                rest = rest.trim_start_matches(JOINERS);
            }
        }
        // One square and then other letters is more likely a word that begins like a square.
        Some(steps).filter(|steps| steps.len() > 1)
    };
    let steps =
        |play| if drawn.contains(play) { vec![play] } else { word(play).and_then(spelt).unwrap_or_default() };
    legal.iter().map(|play| Route { play, steps: steps(play) }).collect()
}

fn menu(moves: &[&Move], keys: &mut Keys) -> Vec<Choice> {
    if moves.len() > LONGEST_MENU {
        let group = |(place, group): (usize, &[&Move])| Choice {
            label: match group {
                [first, .., last] => format!("{} … {}", label(first), label(last)),
                _ => label(group[0]),
            },
            key: keys.any(),
            spot: None,
            effect: Effect::Pick(Pick(FIRST_GROUP + place as u32)),
        };
        return groups(moves).enumerate().map(group).collect();
    }
    // Every move gets its first wish, if it can, before any gets its second.
    let own: Vec<Option<Key>> = moves.iter().map(|play| keys.first_free(menu_key(play, moves))).collect();
    let choice = |(play, own): (&&Move, Option<Key>)| Choice {
        label: offer(play),
        key: own.or_else(|| keys.first_free(word(play).unwrap_or_default().chars())).or_else(|| keys.any()),
        spot: None,
        effect: played(play),
    };
    moves.iter().zip(own).map(choice).collect()
}

fn groups<T>(moves: &[T]) -> std::slice::Chunks<'_, T> {
    let mut size = 1;
    while size * LONGEST_MENU < moves.len() {
        size *= 10;
    }
    moves.chunks(size)
}

/// Hands out each key once.
#[derive(Default)]
struct Keys {
    taken: BTreeSet<char>,
}

impl Keys {
    fn first_free(&mut self, wishes: impl IntoIterator<Item = char>) -> Option<Key> {
        let mut usable =
            wishes.into_iter().map(|wish| wish.to_ascii_lowercase()).filter(|&wish| is_key(wish));
        usable.find(|&wish| self.taken.insert(wish)).map(Key::Char)
    }

    fn any(&mut self) -> Option<Key> {
        self.first_free(LETTERS.chars().chain(DIGITS.chars()))
    }
}

fn is_key(character: char) -> bool {
    LETTERS.contains(character) || DIGITS.contains(character)
}

/// A number's key is the same whatever else is legal. A word's is the first character that no other shares with
/// it: `r` for `roll` beside `hold`, and `2` for `take 2` beside `take 1`.
fn menu_key(play: &Move, menu: &[&Move]) -> Option<char> {
    match play {
        Move::Number(number) => DIGITS.chars().chain(LETTERS.chars()).nth(usize::try_from(*number).ok()?),
        Move::Word(own) => {
            let others = menu.iter().filter(|other| **other != play).filter_map(|other| word(other));
            let shared =
                others.map(|other| own.chars().zip(other.chars()).take_while(|(a, b)| a == b).count());
            own.chars().nth(shared.max().unwrap_or(0))
        }
    }
}

/// The digit of a small number, or the first letter of a word that is not a square's name.
fn spot_key(play: &Move) -> Option<char> {
    match play {
        Move::Number(number) => DIGITS.chars().nth(usize::try_from(*number).ok()?),
        Move::Word(word) if word.contains(|letter: char| letter.is_ascii_digit()) => None,
        Move::Word(word) => word.chars().next().map(|it| it.to_ascii_lowercase()).filter(|&it| is_key(it)),
    }
}

/// Spots have keys only if every one, legal or not, has a key of its own. Otherwise `2` would play square 2 for
/// someone who had begun to type 22.
fn all_have_keys(targets: &[Target]) -> bool {
    let mut owners = HashMap::new();
    targets.iter().all(|Target { play, .. }| {
        spot_key(play).is_some_and(|key| *owners.entry(key).or_insert(play) == play)
    })
}

fn word(play: &Move) -> Option<&str> {
    match play {
        Move::Word(word) => Some(word),
        Move::Number(_) => None,
    }
}

fn label(play: &Move) -> String {
    let word = word(play).filter(|word| !word.trim().is_empty());
    word.map_or_else(|| play.to_string(), |word| text::shortened(word, LABEL_BYTES).into_owned())
}

/// A bare number would read badly beside its key.
fn offer(play: &Move) -> String {
    if word(play).is_some() { label(play) } else { format!("play {play}") }
}

fn played(play: &Move) -> Effect {
    Effect::Play(play.to_string())
}
