//! Playing by hand, in terms that any game can offer and one screen can show.
//!
//! A person makes a decision by picking from one menu after another. The picks add up to Rhai code, which is
//! shown, so playing teaches the API.

use serde::{Deserialize, Serialize};

/// One choice from a menu. Only the game that offered it knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// What is being chosen: "March from which hex?"
    pub prompt: String,
    /// The Rhai that the picks so far add up to, if any.
    pub draft: String,
    pub choices: Vec<Choice>,
    /// Parts of the scene to show as selected.
    pub marked: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub label: String,
    /// The screen keeps `q`, `:`, `?`, Esc and Backspace for itself, and while any choice has
    /// a spot, the arrows and Space too.
    pub key: Option<Key>,
    /// Lets a cursor on the scene reach this choice.
    pub spot: Option<Spot>,
    pub effect: Effect,
}

impl Choice {
    pub fn by_key(key: Key, label: impl Into<String>, effect: Effect) -> Self {
        Self { label: label.into(), key: Some(key), spot: None, effect }
    }

    pub fn by_spot(spot: Spot, label: impl Into<String>, effect: Effect) -> Self {
        Self { label: label.into(), key: None, spot: Some(spot), effect }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Char(char),
}

/// A hex, square, token, fighter, pile or table row: item `item` of the scene's panel `panel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub panel: usize,
    pub item: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Asks again with this pick added.
    Pick(Pick),
    /// Answers with this Rhai expression, which may use `me`.
    Play(String),
}
