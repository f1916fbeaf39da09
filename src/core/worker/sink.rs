//! The only way in which a worker reaches its host.

use super::protocol::{Input, Reply};

pub trait Sink {
    fn send(&self, reply: &Reply);

    /// Says where the worker is now, for a host that keeps a clock. It is called around every call of
    /// script code, so it must be cheap.
    fn mark(&self, _place: Place) {}

    /// Waits for the person's answer to the prompt that was just sent.
    ///
    /// A host that can't wait returns nothing. The job then ends with no record, and the host sends it
    /// again once it can add the answer.
    fn input(&self) -> Option<Input> {
        None
    }
}

/// Where a worker is in its job.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The number of the match within the job.
    pub game: u16,
    /// The number of the call within the match.
    pub call: u32,
    /// Whose time it is, or none outside script code.
    pub payer: Option<Payer>,
}

/// The player whose clock a call runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Payer {
    /// A seat, or one more for the scripted units together.
    pub account: u16,
    /// Whether an earlier worker already ran out of time in this match, at a later call. The match's
    /// clock must not stop an earlier call this time, or each replay could blame a different one.
    pub match_timed_out: bool,
    /// Whether the script is being compiled, which has a time limit of its own. So has a call that is played
    /// on to explain a fault.
    pub compiling: bool,
}
