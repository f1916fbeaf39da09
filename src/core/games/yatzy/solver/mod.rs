//! The exact best play of a solitaire card, found backwards from the last round.

mod cache;
mod round;
mod states;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use self::cache::Cache;
use self::round::{Ending, LATTICE, Values};
use self::states::{Numbering, State};
use super::action::Action;
use super::card::Card;
use super::dice::HAND;
use super::rules::{Hand, REROLLS};
use super::scoring::Boxes;
use crate::core::engine::Resources;

/// As many as keep a round's table within a processor's fastest cache.
const LANES: usize = 8;
/// The states that a thread takes at a time.
const BATCH: usize = 64 * LANES;

/// For every state of a card, the mean of the points still to come under the best play.
pub struct Solution {
    boxes: Boxes,
    numbering: Numbering,
    values: Vec<f64>,
}

impl Solution {
    /// Reads the card's solution from the host's cache, or else solves it and leaves it there.
    pub fn obtain(boxes: Boxes, resources: &dyn Resources) -> Self {
        let mut solution = Self { boxes, numbering: Numbering::new(boxes), values: Vec::new() };
        let cache = Cache::new(resources, boxes);
        match cache.load(solution.numbering.len()) {
            Some(values) => solution.values = values,
            None => {
                solution.solve(resources);
                cache.store(&solution.values);
            }
        }
        solution
    }

    pub fn optimum(&self) -> f64 {
        self.values[self.numbering.number(State::of(&Card::new(self.boxes)))]
    }

    /// The value of every move in the round that `card` is about to play.
    pub fn outlook(&self, card: &Card) -> Outlook<'_> {
        let state = State::of(card);
        let (mut endings, mut sets) = (Values::new(), Values::new());
        self.price_endings(state, 0, &mut endings);
        LATTICE.score(&endings, &mut sets);
        LATTICE.roll(&mut sets);
        let before_last_roll = sets.clone();
        LATTICE.choose(&mut sets);
        LATTICE.roll(&mut sets);
        Outlook { solution: self, state, keeps: [before_last_roll, sets] }
    }

    /// A state depends only on those with one box fewer, so each layer is shared among the threads.
    fn solve(&mut self, resources: &dyn Resources) {
        self.values = vec![0.0; self.numbering.len()];
        for open_boxes in 1..=self.boxes.len() {
            let states = self.numbering.layer(open_boxes);
            let mut means = vec![0.0; states.len()];
            let batches = Mutex::new(states.chunks(BATCH).zip(means.chunks_mut(BATCH)));
            let next_batch = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
            let work =
                || std::iter::from_fn(next_batch).for_each(|(states, means)| self.solve_batch(states, means));
            resources.share(states.len().div_ceil(BATCH), &work);
            for (state, mean) in states.into_iter().zip(means) {
                self.values[self.numbering.number(state)] = mean;
            }
        }
    }

    fn solve_batch(&self, states: &[State], means: &mut [f64]) {
        let (mut endings, mut sets) = (Values::<LANES>::new(), Values::new());
        for (states, means) in states.chunks(LANES).zip(means.chunks_mut(LANES)) {
            for (lane, &state) in states.iter().enumerate() {
                self.price_endings(state, lane, &mut endings);
            }
            LATTICE.score(&endings, &mut sets);
            for _ in 0..REROLLS {
                LATTICE.roll(&mut sets);
                LATTICE.choose(&mut sets);
            }
            // The first roll is a reroll that keeps nothing.
            LATTICE.roll(&mut sets);
            means.copy_from_slice(&sets.at(0).0[..means.len()]);
        }
    }

    fn price_endings<const N: usize>(&self, state: State, lane: usize, values: &mut Values<N>) {
        for (slot, &ending) in LATTICE.endings.iter().enumerate() {
            let open = state.open.contains(ending.category);
            values.at_mut(slot).0[lane] =
                if open { self.ending_value(state, ending) } else { f64::NEG_INFINITY };
        }
    }

    #[inline]
    fn ending_value(&self, state: State, Ending { category, points }: Ending) -> f64 {
        let (next, bonus) = state.after(category, points);
        f64::from(points + bonus) + self.values[self.numbering.number(next)]
    }
}

/// The mean points still to come after each move of one round.
pub struct Outlook<'a> {
    solution: &'a Solution,
    state: State,
    /// By the rolls left after the reroll.
    keeps: [Values<1>; REROLLS as usize],
}

impl Outlook<'_> {
    /// `action` must be legal.
    pub fn value(&self, hand: Hand, action: Action) -> f64 {
        match action {
            Action::Keep(dice) => self.keep_value(hand, LATTICE.slot(dice)),
            Action::Score(category) => self
                .solution
                .ending_value(self.state, Ending { category, points: category.points(hand.dice) }),
            Action::Points(_) => f64::NEG_INFINITY,
        }
    }

    /// Never keeps all five dice: scoring them, or rerolling at once, is at least as good.
    pub fn best(&self, hand: Hand) -> Action {
        let scores =
            self.state.open.iter().map(Action::Score).map(|action| (action, self.value(hand, action)));
        let parts =
            LATTICE.sets.iter().enumerate().take_while(|(_, part)| hand.rolls_left > 0 && part.len() < HAND);
        let held = parts.filter(|&(_, &part)| hand.dice.contains(part));
        let keeps = held.map(|(slot, &part)| (Action::Keep(part), self.keep_value(hand, slot)));
        let best = keeps.chain(scores).max_by(|(_, a), (_, b)| a.total_cmp(b));
        best.expect("a round has an open box").0
    }

    fn keep_value(&self, hand: Hand, slot: usize) -> f64 {
        self.keeps[usize::from(hand.rolls_left - 1)].at(slot).0[0]
    }
}
