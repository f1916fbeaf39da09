//! The only place where scripts run, and how a host carries on when a script kills it.
//!
//! A host keeps each [`Worker`] somewhere that it can afford to lose, such as a process or a Web Worker.
//! It sends that a [`Request`], and a [`Recovery`] tells it what each [`Reply`] or death means.

mod cache;
mod console;
mod game_host;
mod judging;
mod person;
pub mod protocol;
mod recovery;
mod rules_editing;
mod sink;
mod supervisor;
mod testing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::game_host::GameHost;
pub use self::protocol::{CallId, ConsoleAnswer, ConsoleLine, Input, Job, Prompt, Reply, Request, Task};
pub use self::recovery::{Death, MAX_DEATHS, Next, Recovery};
pub use self::sink::{Payer, Place, Sink};
use super::games::GameId;
use super::script;

/// Keeps each game's interpreter and compiled scripts from one request to the next.
pub struct Worker {
    games: HashMap<GameId, Box<dyn GameHost>>,
}

impl Worker {
    /// Also builds the scripts' standard library, so that the first request need not wait for it.
    pub fn new() -> Self {
        // The seed decides the order of a script's functions and how much memory their tables take.
        let _ = rhai::config::hashing::set_hashing_seed(Some([
            0x7268_6169,
            0x6420_7365,
            0x6564_2121,
            0x0001_0203,
        ]));
        script::prepare_library();
        Self { games: HashMap::new() }
    }

    /// Sends the request's results to `sink` as they come, and returns the reply that ends it.
    pub fn serve(&mut self, request: &Request, sink: &dyn Sink) -> Reply {
        let last = match request {
            Request::Job(job) => {
                script::set_call_depth(job.call_depth);
                self.host_of(job.trial.rules.game).perform(job, sink)
            }
            Request::Check { script, levels, .. }
                if rules_editing::applies(&script.files[0].name, script.text(), levels) =>
            {
                Ok(Reply::Checked(rules_editing::check(script, sink)))
            }
            Request::Edit(query)
                if query
                    .files
                    .first()
                    .is_some_and(|file| rules_editing::applies(&file.name, &file.text, &query.levels)) =>
            {
                rules_editing::answer(query, sink).map(|answer| Reply::Answered(answer.into()))
            }
            Request::Check { game, script, levels } => {
                self.host_of(*game).check(script, levels, sink).map(Reply::Checked)
            }
            Request::Edit(query) => {
                self.host_of(query.game).answer(query, sink).map(|answer| Reply::Answered(answer.into()))
            }
            Request::Input(_) => Err("a worker got input that it did not ask for".to_owned()),
        };
        last.unwrap_or_else(Reply::Broken)
    }

    fn host_of(&mut self, game: GameId) -> &mut dyn GameHost {
        self.games.entry(game).or_insert_with(|| game_host::for_game(game)).as_mut()
    }
}
