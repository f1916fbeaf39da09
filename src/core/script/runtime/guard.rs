//! Lets a worker watch over the calls that a game makes into its rules, as it does over a player's.
//!
//! Those calls begin inside the game, and inside a player's `me.after`, where no worker is at hand.

use serde::{Deserialize, Serialize};

use crate::core::engine::Fault;

/// How closely a pack's own code is looked at, and by whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scrutiny {
    /// A player will read the result, so in a game of secrets no message may quote what others know.
    #[default]
    Player,
    /// Messages are whole.
    Organiser,
    /// Messages are whole, and the rules are asked everything twice, to show that they repeat.
    Author,
}

/// Why the rules are being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Compiling,
    Playing,
    /// Only a recorded match is drawn.
    Drawing,
}

pub trait Guard {
    /// Runs `code`, unless this very call has ended a worker before. The fault then says how.
    fn run(&self, purpose: Purpose, code: &mut dyn FnMut()) -> Result<(), Box<Fault>>;

    fn scrutiny(&self) -> Scrutiny;
}

scoped_tls_hkt::scoped_thread_local!(static CURRENT: for<'a> &'a dyn Guard);

/// Has `guard` watch over the rules while `work` runs.
pub fn install<T>(guard: &dyn Guard, work: impl FnOnce() -> T) -> T {
    CURRENT.set(guard, work)
}

pub fn run<T>(purpose: Purpose, code: impl FnOnce() -> T) -> Result<T, Box<Fault>> {
    assert!(CURRENT.is_set(), "a pack's rules run only in a worker");
    let (mut code, mut result) = (Some(code), None);
    CURRENT.with(|guard| guard.run(purpose, &mut || result = code.take().map(|code| code())))?;
    Ok(result.expect("a guard runs the code or gives a fault"))
}

pub fn scrutiny() -> Scrutiny {
    CURRENT.with(|guard| guard.scrutiny())
}
