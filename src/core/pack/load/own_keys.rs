//! The keys that give a level rules of its own: `without`, `judge` and `tests`.

use std::sync::Arc;

use super::{Loader, MAX_PROBLEMS};
use crate::core::engine::KeyPath;
use crate::core::pack::file::LevelFile;
use crate::core::pack::{Entrant, OwnRules};
use crate::core::script::check_switchable;

/// The keys of a level, and then of its `goal` and `par`, that mean nothing without a match.
const OF_MATCHES: [&str; 5] = ["judge", "opponents", "matches", "max_rounds", "rotate_seats"];
const MEASURES_OF_MATCHES: [&str; 3] = ["win_rate", "mean_score", "mean_rounds"];

impl Loader<'_> {
    /// Also gives the file of the level's judge or tests.
    pub(super) fn own_rules<Setup>(
        &mut self,
        file: &LevelFile<Setup>,
        key: &KeyPath,
        inherited: &[String],
    ) -> (OwnRules, Option<Entrant>) {
        let mut without = [&self.without(file.without.clone(), key), inherited].concat();
        without.sort();
        without.dedup();
        let judge = self.marker(file.judge.as_deref(), key, "judge");
        let tests = self.marker(file.tests.as_deref(), key, "tests");
        if file.tests.is_some() {
            self.refuse_keys_of_matches(key);
        }
        let script = |marker: &Option<Entrant>| marker.as_ref().map(|marker| Arc::clone(&marker.script));
        let own = OwnRules {
            without,
            binds_every_seat: false,
            judge: script(&judge),
            tests: script(&tests),
            counts_tokens: file.goal.iter().chain(&file.par).any(|goal| goal.tokens.is_some()),
            conceals: file.hidden && (judge.is_some() || tests.is_some()),
        };
        (own, tests.or(judge))
    }

    pub(super) fn without(&mut self, names: Vec<String>, parent: &KeyPath) -> Vec<String> {
        for (index, name) in names.iter().enumerate() {
            if self.problems.len() >= MAX_PROBLEMS {
                break;
            }
            if let Err(message) = check_switchable(self.api.get_or_insert_with(|| self.game.api()), name) {
                self.refuse(&parent.key("without").index(index), &message);
            }
        }
        names
    }

    fn marker(&mut self, reference: Option<&str>, level: &KeyPath, name: &str) -> Option<Entrant> {
        let key = level.key(name);
        match reference {
            Some(path) if path.to_lowercase().ends_with(".rhai") => return self.required_script(path, &key),
            // Left empty, the key would leave the level with no marking at all.
            None if !self.document.has(&key) || self.has_gap(&key) => {}
            _ => self.refuse(
                &key,
                &format!("`{name}` takes a .rhai file of the pack; write `{name}: {name}.rhai`"),
            ),
        }
        None
    }

    fn refuse_keys_of_matches(&mut self, level: &KeyPath) {
        let measures = ["goal", "par"]
            .into_iter()
            .flat_map(|goal| MEASURES_OF_MATCHES.map(|name| (level.key(goal), name)));
        for (parent, name) in OF_MATCHES.map(|name| (level.clone(), name)).into_iter().chain(measures) {
            if self.document.has(&parent.key(name)) {
                let help = if name == "win_rate" {
                    ", and write `partial: true` to give credit by the share of tests"
                } else {
                    ""
                };
                self.refuse(
                    &parent.key(name),
                    &format!("a level with `tests` has no match; remove `{name}`{help}"),
                );
            }
        }
    }
}
