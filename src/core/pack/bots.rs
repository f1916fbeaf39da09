//! The bots that can be asked for by name: the game's built-in ones, and the pack's own scripts.

use super::{Entrant, Pack, builtin};
use crate::core::text;

impl Pack {
    /// Those worth listing: the built-in bots but for the steps of a course, and the levels' opponents.
    pub fn bot_names(&self) -> Vec<String> {
        let mut names = builtin::script_names(self.game);
        names.retain(|name| !name.contains('/'));
        if self.rulebook.as_ref().is_some_and(|rulebook| rulebook.has_secrets) {
            // These look ahead, which a game of secrets does not allow.
            names.retain(|name| name != "mcts" && name != "minimax");
        }
        for name in self.own_opponents().map(short_name) {
            if !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        names
    }

    /// A built-in script, or else an opponent or a solution of the pack, by its file's name without `.rhai`.
    /// The error gives `advice` before the list of bots.
    pub fn bot(&self, name: &str, advice: &str) -> Result<Entrant, String> {
        let solutions = self.levels.iter().filter_map(|level| level.solution.as_ref());
        let mut own = self.own_opponents().chain(solutions).filter(|it| !it.files.is_empty());
        let own = || {
            own.find(|it| short_name(it) == name).map(|it| Entrant { name: name.to_owned(), ..it.clone() })
        };
        builtin::script(self.game, name).ok().or_else(own).ok_or_else(|| {
            let (listed, steps) = (self.bot_names(), builtin::script_names(self.game));
            let guess = text::suggestion(name, listed.iter().chain(&steps).map(String::as_str));
            let owner = if self.rulebook.is_some() { &self.name } else { self.game.name() };
            format!(
                "`{name}` is not a built-in script of {owner}; {guess}{advice}: {}",
                text::list(listed, "or")
            )
        })
    }

    fn own_opponents(&self) -> impl Iterator<Item = &Entrant> {
        let shown = self.levels.iter().filter(|level| !level.hidden);
        shown.flat_map(|level| &level.opponents).filter(|opponent| !opponent.files.is_empty())
    }
}

fn short_name(entrant: &Entrant) -> &str {
    let file = &entrant.script.files[0].name;
    file.strip_suffix(".rhai").unwrap_or(file)
}
