//! The positions between rounds that the solver tells apart, and their numbering.

use crate::core::games::yatzy::card::Card;
use crate::core::games::yatzy::scoring::{BONUS, BONUS_AT, Boxes, Category};

/// All that the rest of a game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub open: Boxes,
    /// The upper points still needed for the bonus; 0 once it is won.
    pub need: u8,
}

impl State {
    pub fn of(card: &Card) -> Self {
        Self { open: card.open, need: BONUS_AT.saturating_sub(card.upper()) }
    }

    /// The state after `points` go into a box, and the bonus if that earns it.
    pub fn after(self, category: Category, points: u8) -> (Self, u8) {
        let need = if category.face().is_some() { self.need.saturating_sub(points) } else { self.need };
        (Self { open: self.open.without(category), need }, if need == 0 && self.need > 0 { BONUS } else { 0 })
    }
}

const UPPER_SETS: usize = 1 << 6;
const NEEDS: usize = BONUS_AT as usize + 1;

/// Numbers the states that a card can reach. Needs that play alike share a number: with only
/// `sixes` open, needing 7 is needing 12, and needing 31 is as settled as needing 0.
pub struct Numbering {
    boxes: Boxes,
    /// By set of open upper boxes: one need for each class.
    needs: Vec<Vec<u8>>,
    /// By set of open upper boxes and need: the class, counted over all sets.
    classes: Vec<[usize; NEEDS]>,
    /// By set of open lower boxes: where its classes begin.
    starts: Vec<usize>,
    len: usize,
}

impl Numbering {
    pub fn new(boxes: Boxes) -> Self {
        let mut needs = vec![Vec::new(); UPPER_SETS];
        let mut classes = vec![[0; NEEDS]; UPPER_SETS];
        let mut class_count = 0;
        for open in boxes.upper().subsets() {
            let to_come = sums(open);
            let rounded_up =
                |need: u8| (need..u128::BITS as u8).find(|sum| to_come >> sum & 1 == 1).unwrap_or(0);
            let scored = sums(boxes.iter().filter(|&category| !open.contains(category)).collect());
            let kinds = &mut needs[open.bits()];
            for upper in (0..u128::BITS as u8).filter(|sum| scored >> sum & 1 == 1) {
                let need = BONUS_AT.saturating_sub(upper);
                let known = kinds.iter().position(|&other| rounded_up(other) == rounded_up(need));
                classes[open.bits()][usize::from(need)] = class_count + known.unwrap_or(kinds.len());
                kinds.extend(known.is_none().then_some(need));
            }
            class_count += kinds.len();
        }
        let mut starts = vec![0; boxes.bits() / UPPER_SETS + 1];
        let mut len = 0;
        for open in boxes.lower().subsets() {
            starts[open.bits() / UPPER_SETS] = len;
            len += class_count;
        }
        Self { boxes, needs, classes, starts, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// `state` must be reachable on this card.
    pub fn number(&self, state: State) -> usize {
        let open = state.open.bits();
        self.starts[open / UPPER_SETS] + self.classes[open % UPPER_SETS][usize::from(state.need)]
    }

    /// One state for each number that has `open_boxes` left to fill.
    pub fn layer(&self, open_boxes: usize) -> Vec<State> {
        let sets = self.boxes.subsets().filter(|open| open.len() == open_boxes);
        sets.flat_map(|open| self.needs[open.upper().bits()].iter().map(move |&need| State { open, need }))
            .collect()
    }
}

/// One bit for each total that the upper boxes of the set can add up to.
fn sums(boxes: Boxes) -> u128 {
    let add = |sums: u128, face: u8| (0..=5).fold(0, |more, count| more | sums << (face * count));
    boxes.iter().filter_map(Category::face).fold(1, add)
}
