//! One player's scorecard.

use super::dice::Dice;
use super::scoring::{BONUS, BONUS_AT, Boxes, Category};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// The boxes that the level plays with.
    pub boxes: Boxes,
    pub open: Boxes,
    points: [u8; Category::COUNT],
}

impl Card {
    pub fn new(boxes: Boxes) -> Self {
        Self { boxes, open: boxes, ..Self::default() }
    }

    pub fn fill(&mut self, category: Category, dice: Dice) {
        self.open = self.open.without(category);
        self.points[category as usize] = category.points(dice);
    }

    /// What a box holds, if it is filled.
    pub fn get(&self, category: Category) -> Option<u8> {
        (self.boxes.contains(category) && !self.open.contains(category))
            .then(|| self.points[category as usize])
    }

    pub fn filled(&self) -> impl Iterator<Item = (Category, u8)> {
        self.boxes.iter().filter_map(|category| Some((category, self.get(category)?)))
    }

    /// The points in the upper section, without the bonus.
    pub fn upper(&self) -> u8 {
        self.points[..Boxes::UPPER.len()].iter().sum()
    }

    pub fn has_bonus(&self) -> bool {
        self.upper() >= BONUS_AT
    }

    /// Whether the bonus is won, or could still be.
    pub fn bonus_in_reach(&self) -> bool {
        self.upper() + 5 * self.open.iter().filter_map(Category::face).sum::<u8>() >= BONUS_AT
    }

    pub fn total(&self) -> i64 {
        let bonus = if self.has_bonus() { BONUS } else { 0 };
        self.points.iter().chain([&bonus]).map(|&points| i64::from(points)).sum()
    }
}
