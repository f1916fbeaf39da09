//! What can be said about a script without playing it.

use serde::{Deserialize, Serialize};

use super::{Host, Script, messages};
use crate::engine::{Decision, Fault, Withheld};

/// Each list is in source order. Neither stops a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// What fails if it is reached.
    pub errors: Vec<Fault>,
    /// What runs, but can't be what was meant.
    pub warnings: Vec<Fault>,
}

/// `decisions` are those that some level of the pack calls, and `withheld` the names off in all its levels.
/// It recurses as deeply as the script is nested, so it needs a worker's stack.
pub fn check(host: &Host, script: &Script, decisions: &[Decision], _withheld: &[Withheld]) -> Findings {
    let errors = match host.compile(script.clone()).trees {
        Err(fault) => vec![*fault],
        Ok(trees) => (decisions.iter())
            .filter(|it| trees[0].shared_lib().get_script_fn(it.name, it.parameters.len()).is_none())
            .filter_map(|&it| messages::missing_function(&host.api, script, &trees[0], it))
            .map(|fault| *fault)
            .collect(),
    };
    Findings { errors, warnings: Vec::new() }
}
