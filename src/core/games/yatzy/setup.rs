//! A level's `setup`, and its checked form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kata::Quiz;
use super::scoring::{Boxes, Category};
use crate::core::engine::{KeyPath, Outline, SetupError, Terms};

const MOST_SEATS: usize = 8;

/// A Yatzy level. With no key, it is a game on the full card.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The boxes to play with. The default is all fifteen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boxes: Option<Vec<Category>>,
    /// Makes the level a scoring exercise: `fn points(box, dice)` is asked about every roll in each of these boxes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kata: Option<Vec<Category>>,
}

pub struct Plan {
    pub mode: Mode,
    pub max_rounds: u32,
}

pub enum Mode {
    Game(Boxes),
    Kata(Quiz),
}

impl Plan {
    pub fn new(setup: Setup, terms: &Terms) -> Result<Self, Vec<SetupError>> {
        let mode = match (setup.boxes, setup.kata) {
            (None, None) => Mode::Game(Boxes::FULL_CARD),
            (Some(boxes), None) => Mode::Game(distinct("boxes", boxes)?.into_iter().collect()),
            (None, Some(kata)) => Mode::Kata(Quiz::new(distinct("kata", kata)?)),
            (Some(_), Some(_)) => {
                let message = "a level is either a game or a kata; remove `boxes` or `kata`";
                return Err(vec![SetupError::new("kata", message)]);
            }
        };
        let rounds = match &mode {
            Mode::Game(boxes) => boxes.len(),
            Mode::Kata(quiz) => quiz.len(),
        };
        Ok(Self { mode, max_rounds: terms.max_rounds.unwrap_or(rounds as u32) })
    }

    pub fn outline(&self) -> Outline {
        match self.mode {
            Mode::Game(_) => Outline::new(1..=MOST_SEATS, self.max_rounds, true),
            Mode::Kata(_) => Outline::new(1..=1, self.max_rounds, false),
        }
    }
}

/// Checks that the list under `key` names at least one box, and none twice.
fn distinct(key: &str, list: Vec<Category>) -> Result<Vec<Category>, Vec<SetupError>> {
    if list.is_empty() {
        let message = format!("`{key}` is empty; list at least one box, as in `{key}: [chance]`");
        return Err(vec![SetupError::new(key, message)]);
    }
    let mut times = [0_usize; Category::COUNT];
    let mut errors = Vec::new();
    for (index, &category) in list.iter().enumerate() {
        times[category as usize] += 1;
        if times[category as usize] == 2 {
            let message = format!("`{category}` is listed twice; name each box once");
            errors.push(SetupError::new(KeyPath::of(key).index(index), message));
        }
    }
    if errors.is_empty() { Ok(list) } else { Err(errors) }
}
