//! What all games share: the rules' trait, the one match loop and what it records.
//!
//! Nothing here knows Rhai, files or any particular game.

mod actor;
mod controls;
mod fault;
mod film;
mod game;
mod play;
mod player;
mod random;
mod record;
pub mod scene;
mod setup;
mod words;

pub use actor::{Actor, Ask, Decision, Seat};
pub use controls::{Choice, Controls, Effect, Key, Pick, Spot};
pub use fault::{CallSite, Fault, FaultKind, Location};
pub use film::{Change, Film, Frame, Log, Patch, Reel};
pub use game::{Advice, Answer, Coach, Game, Proof, Withheld};
pub use play::{Cast, Match};
pub use player::{Chosen, Notes, Origin, Player, Question};
pub use random::{Random, Seed};
pub use record::{Call, Detail, Outcome, Reason, Record, Standing};
pub use scene::Scene;
pub use setup::{KeyPath, KeyStep, NumberKey, Outline, SetupError, Terms, TextSpot, UnitScript};
pub(crate) use words::words;
pub use words::{UnknownWord, Word};
