//! Finds the code that has no bearing on how a script plays, with which a copy may have been padded.
//!
//! Everything is taken to be dead until something needs it. The game needs the functions that it calls.
//! A function needs its result, and its statements that have an effect. A statement needs the branches and
//! loops around it, the functions that it calls, and whatever sets the variables that it reads.
//!
//! ```text
//! fn turn(me) {
//!     let far = me.health * 2;      // dead: only a dead statement reads `far`
//!     if far > 9 { print(far); }    // dead: nothing within it is needed
//!     if 1 > 2 { return wait(); }   // dead: never entered
//!     move("right")
//! }
//! ```
//!
//! It goes by tokens and names, so it can be wrong. That hides no copy, since scripts are compared whole too.

mod constants;
mod effects;
mod graph;
mod statements;
#[cfg(test)]
mod tests;
mod walker;

use rhai::Token;

use self::effects::Effects;
use self::graph::{Graph, Name};
use self::walker::{Owner, walk};

/// For each token of each file, whether it is live. `entries` are the functions that the game calls.
pub fn live_tokens<'a>(files: &[Vec<&'a Token>], entries: &[&'a str]) -> Vec<Vec<bool>> {
    let Some(trees) = files.iter().map(|tokens| statements::parse(tokens)).collect::<Option<Vec<_>>>() else {
        return files.iter().map(|tokens| vec![true; tokens.len()]).collect();
    };
    let mut effects = Effects::default();
    files.iter().zip(&trees).for_each(|(tokens, tree)| effects.learn_from(tokens, tree));
    let mut graph = Graph::new();
    for entry in entries {
        let function = graph.named(Name::Function(entry));
        graph.link(Graph::ROOT, function);
    }
    let owners: Vec<_> =
        files.iter().zip(&trees).map(|(tokens, tree)| walk(tokens, tree, &effects, &mut graph)).collect();
    let needed = graph.needed();
    let is_live =
        |owner: &Option<Owner>| owner.is_some_and(|it| needed.has(it.node) && needed.has(it.function));
    owners.iter().map(|owners| owners.iter().map(is_live).collect()).collect()
}
