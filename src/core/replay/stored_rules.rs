//! The rules that a pack brought, kept in its replays so that they can be verified without the pack.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::verify::{MOST_ROUNDS, Mismatch};
use super::{Replay, Setting};
use crate::core::engine::Detail;
use crate::core::files::{InnerPath, MemoryFolder};
use crate::core::games::GameId;
use crate::core::judge::{Accounting, Seating, Trial};
use crate::core::pack::Rules;
use crate::core::script::guard::Scrutiny;
use crate::core::script::{Budget, Rulebook, Script};

/// What [`Setting::setup`] holds for such a game. Replays store it, so no field may change.
#[derive(Serialize, Deserialize)]
struct StoredSetup {
    /// The rules, and then what they import.
    files: Vec<StoredFile>,
    seats: [usize; 2],
    setup: Value,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    name: String,
    text: String,
}

impl Setting {
    pub fn of(rules: &Rules) -> Self {
        let with_rules = |rulebook: &Rulebook| {
            let files = rulebook.script.files.iter();
            let stored = StoredSetup {
                files: files
                    .map(|file| StoredFile { name: file.name.clone(), text: file.text.clone() })
                    .collect(),
                seats: [*rulebook.seats.start(), *rulebook.seats.end()],
                setup: serde_json::from_str(&rules.setup).unwrap_or_default(),
            };
            serde_json::to_string(&stored).expect("plain data serialises")
        };
        let setup = rules.rulebook.as_deref().map_or_else(|| rules.setup.clone(), with_rules);
        Self { game: rules.game.to_string(), setup, terms: rules.terms.clone() }
    }

    fn stored_rules(&self) -> Option<Rules> {
        let StoredSetup { files, seats: [least, most], setup } = serde_json::from_str(&self.setup).ok()?;
        let entry = InnerPath::new(&files.first()?.name).ok()?;
        let files =
            files.into_iter().map(|file| Some((InnerPath::new(&file.name).ok()?, file.text.into_bytes())));
        let folder = MemoryFolder(files.collect::<Option<_>>()?);
        let script = Script::load(&folder, &entry, "").ok()?;
        let fits = most <= Rulebook::MOST_SEATS
            && self.terms.max_rounds.is_none_or(|rounds| (1..=MOST_ROUNDS).contains(&rounds));
        let rulebook = Rulebook::new(script.into(), least..=most).into();
        fits.then(|| Rules::of_own_game(rulebook, setup.to_string(), self.terms.max_rounds))
    }
}

impl Replay {
    /// What a worker needs to play the match again, if its rules are a script. They may run nowhere else.
    pub fn rerun_trial(&self) -> Result<Option<Trial>, Mismatch> {
        if self.setting.game != GameId::Custom.name() {
            return Ok(None);
        }
        let seats = self.record.standings.len();
        let has_room = |rules: &Rules| rules.rulebook.as_ref().is_some_and(|it| it.seats.contains(&seats));
        let rules = self.setting.stored_rules().filter(has_room);
        let rules =
            rules.ok_or_else(|| Mismatch::Unplayable("its copy of the rules is damaged".to_owned()))?;
        let nobody = Arc::new(Script::from_text("nobody.rhai", ""));
        Ok(Some(Trial {
            rules: rules.into(),
            opponents: vec![Arc::clone(&nobody); seats - 1],
            script: nobody,
            seating: Seating::Fixed(self.record.viewer),
            seed: self.record.seed,
            matches: 1,
            detail: Detail::Recording,
            scrutiny: Scrutiny::Player,
            budget: Budget::default(),
            accounting: Accounting::Counts,
        }))
    }
}
