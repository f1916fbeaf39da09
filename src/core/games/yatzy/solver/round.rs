//! The best play within one round, given what each way of ending it is worth.
//!
//! Every state needs the same sums and maxima, so several are worked out side by side, in
//! [`Lanes`] that the compiler turns into vector instructions.

use std::sync::LazyLock;

use crate::core::engine::Word;
use crate::core::games::yatzy::dice::{Dice, HAND};
use crate::core::games::yatzy::scoring::Category;

/// The sets of up to four dice: those that leave something to roll.
const PARTS: usize = 210;
/// The parts, and then the 252 rolls.
const SETS: usize = PARTS + 252;
/// Tables are padded to a power of two, so that a masked index needs no bounds check.
const SLOTS: usize = SETS.next_power_of_two();

pub static LATTICE: LazyLock<Lattice> = LazyLock::new(Lattice::new);

/// One number for each of `N` states.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Lanes<const N: usize>(pub [f64; N]);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        // A plain loop unrolls even in a lightly optimised build, where an iterator is several times slower.
        let mut lane = 0;
        while lane < N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        self.combine(other, |a, b| a + b)
    }

    /// Not `f64::max`, whose care for NaN costs three more instructions.
    #[inline(always)]
    fn max(self, other: &Self) -> Self {
        self.combine(other, |a, b| if a > b { a } else { b })
    }
}

/// A value for each set of dice, or for each [`Ending`].
#[derive(Clone)]
pub struct Values<const N: usize>(Box<[Lanes<N>; SLOTS]>);

impl<const N: usize> Values<N> {
    pub fn new() -> Self {
        Self(Box::new([Lanes([0.0; N]); SLOTS]))
    }

    #[inline(always)]
    pub fn at(&self, slot: usize) -> &Lanes<N> {
        &self.0[slot % SLOTS]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, slot: usize) -> &mut Lanes<N> {
        &mut self.0[slot % SLOTS]
    }
}

/// A way to end a round: these points in this box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub category: Category,
    pub points: u8,
}

/// How the sets of dice lead to one another and to the endings.
pub struct Lattice {
    /// Smaller sets first, so the empty one is 0.
    pub sets: Vec<Dice>,
    /// In order, so that each box's are together.
    pub endings: Vec<Ending>,
    /// For each part, the six sets with one more die.
    larger: Vec<[usize; 6]>,
    /// For each set, those with one die fewer.
    smaller: Vec<Vec<usize>>,
    /// For each roll, its endings that are worth points.
    fits: Vec<Vec<usize>>,
    /// The endings worth no points.
    blanks: Vec<usize>,
}

impl Lattice {
    fn new() -> Self {
        let mut sets: Vec<Dice> = (0..=HAND).flat_map(Dice::all).collect();
        sets.sort_by_key(|&dice| (dice.len(), dice));
        let endings_of = |dice: Dice| {
            Category::ALL.iter().map(move |&category| Ending { category, points: category.points(dice) })
        };
        let mut endings: Vec<Ending> = sets[PARTS..].iter().copied().flat_map(endings_of).collect();
        endings.sort();
        endings.dedup();

        let larger: Vec<[usize; 6]> = sets[..PARTS]
            .iter()
            .map(|part| [1, 2, 3, 4, 5, 6].map(|face| place(&sets, part.with(face))))
            .collect();
        let smaller =
            (0..SETS).map(|set| (0..PARTS).filter(|&part| larger[part].contains(&set)).collect()).collect();
        let fits_of = |&roll: &Dice| {
            let fits = endings_of(roll).filter(|ending| ending.points > 0);
            fits.map(|ending| endings.partition_point(|&other| other < ending)).collect()
        };
        let fits = sets[PARTS..].iter().map(fits_of).collect();
        let blanks = (0..endings.len()).filter(|&ending| endings[ending].points == 0).collect();
        Self { sets, endings, larger, smaller, fits, blanks }
    }

    /// Where a set of up to five dice is in [`Values`].
    pub fn slot(&self, dice: Dice) -> usize {
        place(&self.sets, dice)
    }

    /// Gives each roll the value of its best ending.
    pub fn score<const N: usize>(&self, endings: &Values<N>, sets: &mut Values<N>) {
        // Points never hurt, so the best blank is a floor for every roll, even one that fits that box.
        let floor = best_of(&self.blanks, endings, Lanes([0.0; N]));
        for (roll, fits) in self.fits.iter().enumerate() {
            *sets.at_mut(PARTS + roll) = best_of(fits, endings, floor);
        }
    }

    /// From the values of rolls, gives each part the mean value of keeping it and rolling the rest.
    /// Rolling one die at a time makes that six terms, whatever the part.
    pub fn roll<const N: usize>(&self, sets: &mut Values<N>) {
        for (part, &[a, b, c, d, e, f]) in self.larger.iter().enumerate().rev() {
            let sum = sets
                .at(a)
                .plus(sets.at(b))
                .plus(sets.at(c))
                .plus(sets.at(d))
                .plus(sets.at(e))
                .plus(sets.at(f));
            *sets.at_mut(part) = sum.combine(&Lanes([1.0 / 6.0; N]), |sum, sixth| sum * sixth);
        }
    }

    /// From the values of keeping, gives each roll that of its best part, or of itself.
    pub fn choose<const N: usize>(&self, sets: &mut Values<N>) {
        for (set, smaller) in self.smaller.iter().enumerate() {
            *sets.at_mut(set) = best_of(smaller, sets, *sets.at(set));
        }
    }
}

fn place(sets: &[Dice], dice: Dice) -> usize {
    sets.partition_point(|&other| (other.len(), other) < (dice.len(), dice))
}

#[inline(always)]
fn best_of<const N: usize>(mut slots: &[usize], values: &Values<N>, mut best: Lanes<N>) -> Lanes<N> {
    while let [slot, rest @ ..] = slots {
        best = best.max(values.at(*slot));
        slots = rest;
    }
    best
}
