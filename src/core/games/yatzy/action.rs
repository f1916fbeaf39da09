//! What a player answers, and its text.

use std::fmt;
use std::str::FromStr;

use super::dice::Dice;
use super::scoring::Category;
use crate::core::engine::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Rerolls the other dice.
    Keep(Dice),
    Score(Category),
    /// The answer to a kata's question.
    Points(i64),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep(dice) if dice.is_empty() => f.write_str("keep"),
            Self::Keep(dice) => write!(f, "keep {dice}"),
            Self::Score(category) => write!(f, "score {category}"),
            Self::Points(points) => write!(f, "points {points}"),
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.parse::<i64>().map_err(|_| format!("{word:?} is not a whole number"));
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["keep", ref faces @ ..] => {
                let faces: Result<Vec<i64>, String> = faces.iter().copied().map(number).collect();
                Dice::read(faces?).map(Self::Keep)
            }
            ["score", name] => Ok(Self::Score(Category::parse(name)?)),
            ["points", points] => number(points).map(Self::Points),
            _ => Err(format!(
                "{text:?} is not a Yatzy action; use `keep FACES`, `score BOX` or `points NUMBER`"
            )),
        }
    }
}
