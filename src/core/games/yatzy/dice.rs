//! Dice as a multiset: a roll, or the part of one that is kept.

use std::fmt;
use std::iter::repeat_n;
use std::ops::RangeInclusive;

/// How many dice make a roll.
pub const HAND: usize = 5;
pub const FACES: RangeInclusive<u8> = 1..=6;

/// How many dice show each face. It prints as the faces, ascending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice([u8; 6]);

impl Dice {
    /// Reads faces from outside. A few dice too many pass, so that the rules can refuse them by name.
    pub fn read(faces: impl IntoIterator<Item = i64>) -> Result<Self, String> {
        faces.into_iter().try_fold(Self::default(), |dice, face| match u8::try_from(face) {
            _ if dice.len() >= 4 * HAND => Err("that is far too many dice; a roll has five".to_owned()),
            Ok(face) if FACES.contains(&face) => Ok(dice.with(face)),
            _ => {
                Err(format!("no die shows {face}; give the faces, from 1 to 6, not their places in the roll"))
            }
        })
    }

    /// Every distinct set of `size` dice, in a fixed order.
    pub fn all(size: usize) -> Vec<Self> {
        let grow = |dice: Self| (dice.faces().next_back().unwrap_or(1)..=6).map(move |face| dice.with(face));
        (0..size).fold(vec![Self::default()], |sets, _| sets.into_iter().flat_map(grow).collect())
    }

    pub fn with(mut self, face: u8) -> Self {
        self.0[usize::from(face - 1)] += 1;
        self
    }

    pub fn count(self, face: u8) -> u8 {
        self.0[usize::from(face - 1)]
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn sum(self) -> u8 {
        FACES.map(|face| face * self.count(face)).sum()
    }

    /// Ascending.
    pub fn faces(self) -> impl DoubleEndedIterator<Item = u8> {
        FACES.flat_map(move |face| repeat_n(face, self.count(face).into()))
    }

    /// The faces that at least `count` dice show, highest first.
    pub fn faces_with(self, count: u8) -> impl Iterator<Item = u8> {
        FACES.rev().filter(move |&face| self.count(face) >= count)
    }

    /// The faces shown, the commonest first, and the higher of two that are as common.
    pub fn by_frequency(self) -> Vec<u8> {
        let mut faces: Vec<u8> = self.faces_with(1).collect();
        faces.sort_by_key(|&face| std::cmp::Reverse(self.count(face)));
        faces
    }

    pub fn contains(self, part: Self) -> bool {
        self.0.iter().zip(part.0).all(|(&held, wanted)| held >= wanted)
    }

    /// For each die in ascending order, its face and whether it belongs to `part`.
    pub fn marking(self, part: Self) -> impl Iterator<Item = (u8, bool)> {
        FACES.flat_map(move |face| (0..self.count(face)).map(move |nth| (face, nth < part.count(face))))
    }
}

impl FromIterator<u8> for Dice {
    fn from_iter<I: IntoIterator<Item = u8>>(faces: I) -> Self {
        faces.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, face) in self.faces().enumerate() {
            write!(f, "{}{face}", if index > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}
