//! Checking and editing the rules of a pack's own game, which have other functions and names than its players.

use std::sync::Arc;

use super::sink::{Payer, Place, Sink};
use crate::core::editor::{self, Answer, Demands, Query};
use crate::core::games::{RULES_FUNCTIONS, rules_interpreter};
use crate::core::pack::Rules;
use crate::core::script::{self, Findings, Script};

/// Whether a file is the rules of these levels.
pub fn applies(name: &str, text: &str, levels: &[Arc<Rules>]) -> bool {
    levels
        .first()
        .and_then(|level| level.rulebook.as_ref())
        .is_some_and(|rulebook| rulebook.is_source(name, text))
}

pub fn check(script: &Script, sink: &dyn Sink) -> Findings {
    start_clock(sink);
    script::check(&rules_interpreter(), script, &[RULES_FUNCTIONS], &[])
}

pub fn answer(query: &Query, sink: &dyn Sink) -> Result<Answer, String> {
    start_clock(sink);
    let demands = Demands { decisions: vec![RULES_FUNCTIONS], ..Demands::default() };
    editor::answer(&rules_interpreter(), &demands, query)
}

fn start_clock(sink: &dyn Sink) {
    sink.mark(Place { payer: Some(Payer::default()), ..Place::default() });
}
