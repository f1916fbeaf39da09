//! Scripts from outside the class that a student might have copied.

use std::collections::HashSet;
use std::sync::Arc;

use crate::class::Class;
use crate::core::pack::{Entrant, Pack, builtin};
use crate::core::script::Script;

pub struct Source {
    /// `built-in:veteran`, `pack:solution.rhai` or `earlier:ada`.
    pub(super) id: String,
    /// What kind of source it is, for a teacher.
    pub(super) description: &'static str,
    pub(super) script: Arc<Script>,
}

impl Source {
    /// The pack's solutions and opponents, the game's built-in scripts, and earlier classes' work.
    pub fn all(pack: &Pack, earlier: &[Class]) -> Vec<Self> {
        let built_in = builtin::script_names(pack.game);
        let built_in: Vec<Entrant> =
            built_in.iter().filter_map(|name| builtin::script(pack.game, name).ok()).collect();
        let of_levels = pack.levels.iter().flat_map(|level| level.solution.iter().chain(&level.opponents));
        let shipped = pack.solution.iter().chain(of_levels).chain(&built_in).map(|entrant| {
            let (origin, description) = match entrant.files.is_empty() {
                true => ("built-in", "a script that comes with rhaid"),
                false => ("pack", "a script of the pack"),
            };
            Self { id: format!("{origin}:{}", entrant.name), description, script: entrant.script.clone() }
        });
        let earlier = earlier.iter().flat_map(|class| &class.students).filter_map(|student| {
            Some(Self {
                id: format!("earlier:{}", student.id),
                description: "an earlier class's script",
                script: student.script()?.clone(),
            })
        });
        let mut seen = HashSet::new();
        shipped.chain(earlier).filter(|source| seen.insert(source.script.checksum())).collect()
    }
}
