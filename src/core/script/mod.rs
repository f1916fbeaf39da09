//! Rhai scripts as players. Each module uses only those above it in this list.
//!
//! | Modules | Job |
//! |---|---|
//! | `source`, `lexer`, `size`, `syntax`, `names`, `readers`, `rulebook` | A script's files, tokens, size, trees and top-level names |
//! | `length`, `test_functions` | What its tokens show: how long it is, and which tests it has |
//! | `limits`, `runtime` | The budgets and the surroundings of the call that is running |
//! | `signature`, `queries`, `api`, `types` | Declaring a game's names |
//! | `link` | Resolving a script's |
//! | `library`, `standard` | The names that every game has; Rhai's own, made safe |
//! | `natives`, `without` | Listing all of those; switching some off for a level |
//! | `interpreter` | A Rhai engine with all of those |
//! | `diagnostic`, `messages`, `parse`, `analysis` | Mistakes in a learner's words; finding them without playing |
//! | `compiled`, `failure`, `player`, `functions` | Playing, and explaining what stopped a call |
//! | `markers` | Whether a script can be a level's judge or its tests |

mod analysis;
mod api;
mod compiled;
pub mod diagnostic;
mod failure;
mod functions;
mod interpreter;
mod length;
mod lexer;
mod library;
mod limits;
mod link;
mod markers;
mod messages;
mod names;
mod natives;
mod parse;
mod player;
mod queries;
mod readers;
mod rulebook;
mod runtime;
mod signature;
mod size;
mod source;
mod standard;
mod syntax;
mod test_functions;
#[cfg(test)]
mod tests;
mod types;
mod without;

pub use analysis::{Findings, check, try_check};
pub use api::{Api, Entry, NotAnAction, Scripted, built, word};
pub use compiled::Compiled;
pub use functions::{Calls, Failure, Functions, Prepared, Stop};
pub use interpreter::Interpreter;
pub use lexer::tokens;
pub use library::{Grid, Key, api_of};
pub use limits::{Budget, Limits};
pub use messages::too_intricate;
pub use player::{Bindings, Checkpoint, Investigation, ScriptPlayer, Variable};
pub use rulebook::{Rulebook, RulesDoc};
pub use runtime::keys::{KeyType, Walk, plain_hash};
pub use runtime::meter::{Account, Breach, Overrun, charge, set_call_depth};
pub use runtime::panics::{note_panic, panic_fault};
pub use runtime::session::{can, permit, random};
pub use runtime::{ScriptResult, guard, memory};
pub use signature::Signature;
pub use source::{FILE_BYTES, Script, Setting, source_of};
pub use standard::prepare_library;
pub use syntax::mutates;
pub use test_functions::TestFunction;
pub use without::{Without, check_switchable, switchable_names};
