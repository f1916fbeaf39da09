//! What all games share: the rules' trait, the one match loop and what it records.
//!
//! Nothing here knows Rhai, files or any particular game.

mod actor;
pub mod board;
mod call;
mod coach;
mod controls;
mod cost;
mod cue;
mod fault;
mod game;
mod log;
mod outcome;
mod play;
mod player;
mod prints;
mod random;
mod record;
mod recorder;
mod recording;
mod rerun;
pub mod scene;
pub mod secrets;
mod setup;
mod test_result;
mod words;

pub use actor::{Actor, Ask, Decision, Seat};
pub use call::{Call, Origin};
pub use coach::{Advice, Coach, Resources};
pub use controls::{Choice, Controls, Effect, Key, Pick, Spot};
pub use cost::{Cost, Profile, Routine, RoutineCost, RoutineKind, SourceLine};
pub use cue::{Cue, Place};
pub use fault::{CallSite, Fault, FaultKind, Fix, Location};
pub use game::{Answer, Game, Winnability, Withheld};
pub use log::Log;
pub use outcome::{Outcome, Reason, Standing};
pub use play::{Match, Players};
pub use player::{Chosen, Notes, Player, Question};
pub use random::{Random, Seed};
pub use record::{Detail, Record};
pub use recording::{Change, Frame, Patch, Recording, Timeline};
pub use rerun::rerun;
pub use scene::Scene;
pub use setup::{KeyPath, KeyStep, NumberKey, Outline, SetupError, Terms, TextSpot, UnitScript};
pub use test_result::TestResult;
pub(crate) use words::words;
pub use words::{UnknownWord, Word};
