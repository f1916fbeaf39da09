//! Any game whose rules are a Rhai file of its pack.
//!
//! | Modules | Job |
//! |---|---|
//! | `functions`, `moves`, `data`, `position` | What the rules define, and reading what they return |
//! | `referee` | Running them within their budgets, and keeping their first mistake |
//! | `steps`, `plan`, `game`, `story` | The real match |
//! | `view`, `api` | A player's `me`, and looking ahead |
//! | `picture`, `drawing` | From what `draw` returns to a scene |

mod api;
mod data;
mod drawing;
mod functions;
mod game;
mod moves;
mod picture;
mod plan;
mod position;
mod referee;
mod steps;
mod story;
mod view;

use std::rc::Rc;

pub use self::functions::ALL as RULES_FUNCTIONS;
pub use self::game::Custom;
use crate::core::script::{Interpreter, api_of};

/// The interpreter that runs and checks rules.
pub fn rules_interpreter() -> Rc<Interpreter> {
    functions::interpreter(api_of::<Custom>)
}
