//! What each name in a set of files stands for, and what each value is likely to be.
//!
//! The lints need certainty, so they give up on a variable that is ever changed. An editor needs the
//! likely answer instead. Here a type is the set of everything that is ever put into a place. The walk
//! repeats until no set grows, which carries types through helpers, `this`, maps and lists. Then it goes
//! on with guesses, for the helpers that nothing calls yet.

mod calls;
mod data;
mod types;
mod walk;
mod walker;

pub use data::{Callee, Context, FunctionId, Model, Occurrence, Target, VariableId, VariableKind};
pub use types::{Shape, Type};
pub use walk::infer;
