//! The rules that a level adds to its game's: names that are off, a judge, or tests in place of a match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::checksum::Checksum;
use crate::core::engine::{Fault, FaultKind};
use crate::core::script::Script;
use crate::core::text;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnRules {
    /// The names that are off for the player, as the pack writes them.
    pub without: Vec<String>,
    /// Whether they are off in every seat, as when each holds an entrant of a tournament.
    pub binds_every_seat: bool,
    /// Its `fn judge(played)` accepts or refuses each win.
    pub judge: Option<Arc<Script>>,
    /// They make the level an exercise, which has no match.
    pub tests: Option<Arc<Script>>,
    /// Whether the goal or the par needs the script's length.
    pub counts_tokens: bool,
    /// Whether records leave out all that the judge or the tests say, because the level is hidden.
    pub conceals: bool,
}

impl OwnRules {
    /// The judge or the tests. No level has both.
    pub fn script(&self) -> Option<&Arc<Script>> {
        self.tests.as_ref().or(self.judge.as_ref())
    }

    /// A fault of the judge or the tests, as the pack's. `what` leads its message.
    pub fn blame(&self, fault: Fault, what: &str) -> Fault {
        let concealed = || {
            Fault::new(FaultKind::Rules, "the level is hidden")
                .help("`rhaid pack check` shows its author why")
        };
        if self.conceals { concealed() } else { fault }.of_rules(what)
    }

    /// Nothing for a level that has none, whose checksum must stay as stored.
    pub(super) fn checksum(&self) -> Option<Checksum> {
        let [judge, tests] =
            [&self.judge, &self.tests].map(|it| it.as_ref().map(|it| it.checksum().to_string()));
        let facts =
            serde_json::json!([self.without, self.binds_every_seat, judge, tests, self.counts_tokens]);
        (*self != Self::default()).then(|| Checksum::of(facts.to_string()))
    }

    /// A sentence for each rule, for a player to read before breaking it.
    pub fn in_words(&self) -> Vec<String> {
        let code = |name: &String| format!("`{name}`");
        let tests = self.tests.as_ref().map(|tests| {
            if self.conceals {
                return "This is an exercise with hidden tests, and no match.".to_owned();
            }
            let (count, called) = (text::count(tests.tests_in(0).len(), "test"), tests.calls_of_player());
            let of = if called.is_empty() {
                "script".to_owned()
            } else {
                text::few(called.iter().map(code), "and")
            };
            format!("This is an exercise: {count} of your {of}, and no match.")
        });
        let without = (!self.without.is_empty())
            .then(|| format!("Off in this level: {}.", text::list(self.without.iter().map(code), "and")));
        let judge = self.judge.as_ref().map(|judge| match stated_rule(judge).filter(|_| !self.conceals) {
            Some(rule) => format!("A judge checks each win. {rule}"),
            None => "A judge checks each win.".to_owned(),
        });
        [tests, without, judge].into_iter().flatten().collect()
    }
}

/// The `//!` lines among a judge's opening comments.
pub fn stated_rule(judge: &Script) -> Option<String> {
    let opening =
        judge.text().lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with("//"));
    let words: Vec<&str> =
        opening.filter_map(|line| line.strip_prefix("//!")).flat_map(str::split_whitespace).collect();
    (!words.is_empty()).then(|| text::shortened(&words.join(" "), 1000).into_owned())
}
