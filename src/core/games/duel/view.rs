//! What a script knows: both fighters, as they stood when it was asked.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::action::Stance;
use super::attack::Blow;
use super::setup::Entrant;
use super::stats::Stats;

/// A fighter at one moment. Stats are 0 until the builds are revealed.
#[derive(Clone, Debug)]
pub struct Fighter {
    pub entrant: Rc<Entrant>,
    pub stats: Stats,
    pub health: i64,
    pub stances: History,
    /// The blow aimed at it in the last round.
    pub suffered: Option<Blow>,
}

impl Fighter {
    pub fn new(entrant: &Rc<Entrant>) -> Self {
        Self {
            entrant: Rc::clone(entrant),
            stats: Stats::default(),
            health: entrant.health,
            stances: History::default(),
            suffered: None,
        }
    }

    pub fn title(&self) -> &str {
        &self.entrant.title
    }

    pub fn is_down(&self) -> bool {
        self.health == 0
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: health {}/{}, {}", self.title(), self.health, self.entrant.health, self.stats)?;
        self.stances.last().iter().try_for_each(|stance| write!(f, ", last {stance}"))
    }
}

/// The stances so far. Copies share one list and keep their own length, so a kept view costs nothing.
#[derive(Clone, Debug, Default)]
pub struct History {
    shared: Rc<RefCell<Vec<Stance>>>,
    len: usize,
}

impl History {
    /// Only for the game's own copy, which is the longest.
    pub fn push(&mut self, stance: Stance) {
        self.shared.borrow_mut().push(stance);
        self.len += 1;
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Stance> + ExactSizeIterator {
        (0..self.len).map(|round| self.shared.borrow()[round])
    }

    pub fn last(&self) -> Option<Stance> {
        self.iter().next_back()
    }
}

#[derive(Clone, Debug)]
pub struct View {
    pub own: Fighter,
    pub enemy: Fighter,
    pub budget: i64,
    /// 0 while the fighters build.
    pub round: u32,
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.own.fmt(f)
    }
}
