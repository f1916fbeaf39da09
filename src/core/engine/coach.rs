//! What a game that knows its own best play offers, and what it may ask of the host.

use super::Seed;

/// Knows the best play of a one-player level. Its first answer may take seconds.
pub trait Coach: Send + Sync {
    /// The mean score of perfect play.
    fn optimum(&self) -> f64;

    /// Judges each of the actions, given as text, that were played in the match of `seed`.
    fn review(&self, seed: Seed, actions: &[&str]) -> Vec<Advice>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub round: u32,
    /// What the player faced, in a few words.
    pub situation: String,
    pub played: String,
    pub best: String,
    /// Expected points lost; 0 for a best move.
    pub loss: f64,
}

/// The storage and threads with which a host can make a coach's first answer quicker. Both are optional.
pub trait Resources: Sync {
    /// What [`store`](Self::store) was given under this name, perhaps in an earlier run. It may be damaged.
    fn load(&self, _name: &str, _most_bytes: usize) -> Option<Vec<u8>> {
        None
    }

    fn store(&self, _name: &str, _bytes: &[u8]) {}

    /// Calls `work` on one thread or more at once, and returns when every call has.
    fn share(&self, _most_threads: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}
