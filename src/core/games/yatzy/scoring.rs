//! The fifteen boxes, and what a roll is worth in each.

use super::dice::Dice;
use crate::core::engine::{Word, words};

pub const BONUS: u8 = 50;
/// The points in the upper section that earn the bonus.
pub const BONUS_AT: u8 = 63;

words! {
    /// A box of the scorecard.
    pub enum Category: "box" {
        Ones = "ones",
        Twos = "twos",
        Threes = "threes",
        Fours = "fours",
        Fives = "fives",
        Sixes = "sixes",
        OnePair = "one_pair",
        TwoPairs = "two_pairs",
        ThreeOfAKind = "three_of_a_kind",
        FourOfAKind = "four_of_a_kind",
        SmallStraight = "small_straight",
        LargeStraight = "large_straight",
        FullHouse = "full_house",
        Chance = "chance",
        Yatzy = "yatzy",
    }
}

impl Category {
    pub const COUNT: usize = Self::ALL.len();

    /// The face that a box of the upper section counts.
    pub fn face(self) -> Option<u8> {
        (self <= Self::Sixes).then_some(self as u8 + 1)
    }

    /// What five dice are worth in this box.
    pub fn points(self, dice: Dice) -> u8 {
        let alike = |count| dice.faces_with(count).next().map_or(0, |face| face * count);
        let straight = |lowest| (lowest..lowest + 5).all(|face| dice.count(face) == 1);
        let two_pairs = || dice.faces_with(2).count() == 2;
        match self {
            Self::Ones | Self::Twos | Self::Threes | Self::Fours | Self::Fives | Self::Sixes => {
                self.face().map_or(0, |face| face * dice.count(face))
            }
            Self::OnePair => alike(2),
            Self::TwoPairs if two_pairs() => 2 * dice.faces_with(2).sum::<u8>(),
            Self::ThreeOfAKind => alike(3),
            Self::FourOfAKind => alike(4),
            Self::SmallStraight if straight(1) => 15,
            Self::LargeStraight if straight(2) => 20,
            Self::FullHouse if two_pairs() && alike(3) > 0 => dice.sum(),
            Self::Chance => dice.sum(),
            Self::Yatzy if alike(5) > 0 => 50,
            Self::TwoPairs | Self::SmallStraight | Self::LargeStraight | Self::FullHouse | Self::Yatzy => 0,
        }
    }

    /// [`points`](Self::points) in words.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Ones | Self::Twos | Self::Threes | Self::Fours | Self::Fives | Self::Sixes => {
                "the sum of the dice with that face"
            }
            Self::OnePair => "the two dice of the highest pair",
            Self::TwoPairs => "two pairs of different faces",
            Self::ThreeOfAKind => "the sum of three dice alike",
            Self::FourOfAKind => "the sum of four dice alike",
            Self::SmallStraight => "15 for 1 2 3 4 5, in any order",
            Self::LargeStraight => "20 for 2 3 4 5 6, in any order",
            Self::FullHouse => "three of a face and two of another",
            Self::Chance => "the sum of all the dice",
            Self::Yatzy => "50 for five dice alike",
        }
    }
}

/// A set of boxes, one bit each, in the card's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boxes(u16);

impl Boxes {
    pub const FULL_CARD: Self = Self((1 << Category::COUNT) - 1);
    pub const UPPER: Self = Self((1 << 6) - 1);

    pub fn bits(self) -> usize {
        self.0.into()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, category: Category) -> bool {
        self.0 >> category as u16 & 1 == 1
    }

    pub fn without(self, category: Category) -> Self {
        Self(self.0 & !(1 << category as u16))
    }

    pub fn upper(self) -> Self {
        Self(self.0 & Self::UPPER.0)
    }

    pub fn lower(self) -> Self {
        Self(self.0 & !Self::UPPER.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Category> {
        Category::ALL.iter().copied().filter(move |&category| self.contains(category))
    }

    /// Each comes after all of its own subsets.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0).map(Self)
    }
}

impl FromIterator<Category> for Boxes {
    fn from_iter<I: IntoIterator<Item = Category>>(categories: I) -> Self {
        Self(categories.into_iter().fold(0, |bits, category| bits | 1 << category as u16))
    }
}
