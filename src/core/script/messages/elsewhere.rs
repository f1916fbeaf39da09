//! Names that exist, but in another game or another of the script's files.

use super::code::Code;
use super::{Explainer, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::names::FileNames;
use crate::core::script::{Api, Entry};

impl Explainer<'_> {
    /// The fault of using a name that only another game has. It advises a change of game only if the script
    /// names no pack, and all else in it suits that game.
    pub(super) fn of_another_game(&self, name: &str, fits: impl Fn(&Entry) -> bool) -> Option<Fault> {
        let (code, game) = (Code::new(self.script.text()), self.api().game);
        let has = |api: &Api, name: &str| api.entries.iter().any(|entry| entry.signature.name == name);
        let is_call = |&at: &usize| code.word(at + 1) == "(" || code.reads(at.wrapping_sub(2), "me .");
        let used: Vec<&str> =
            code.all().filter(is_call).map(|at| code.word(at)).filter(|it| has(self.api(), it)).collect();
        let offers = |api: &&Api| api.entries.iter().any(|entry| entry.signature.name == name && fits(entry));
        let owners: Vec<&Api> = self.interpreter.all_games().iter().filter(offers).collect();
        let mut suited = owners.iter().filter(|api| used.iter().all(|it| has(api, it)));
        let (Some(Api { game: other, .. }), None, None) =
            (suited.next(), suited.next(), self.script.header("pack"))
        else {
            let help = format!("that name is another game's; `rhaid api {game}` lists this one's");
            return (!owners.is_empty()).then(|| mistake(format!("`{game}` has no `{name}`"), help));
        };
        Some(mistake(
            format!("`{name}` belongs to `{other}`, and this script is playing `{game}`"),
            format!(
                "to play that game, make the first line `// pack: {other}`; `rhaid api {game}` lists this one's names"
            ),
        ))
    }

    /// How to reach `name` if one of the file's imports has it.
    pub(super) fn imported(&self, name: &str, has: impl Fn(&FileNames) -> bool) -> Option<String> {
        let mut imports = self.own().imports.iter().filter(|(alias, _)| !alias.is_empty());
        imports.find(|&(_, &file)| has(&self.names.files[file])).map(|(alias, _)| format!("{alias}::{name}"))
    }

    /// The advice for `usage`, which needs a file that is imported without `as`. `is_meant` gets such a file,
    /// and the name that it would be given.
    pub(super) fn unnamed_import(
        &self,
        usage: &str,
        is_meant: impl Fn(&FileNames, &str) -> bool,
    ) -> Option<String> {
        let has_alias =
            |file: usize| self.own().imports.iter().any(|(alias, &it)| it == file && !alias.is_empty());
        let mut unnamed =
            self.script.files[self.file].imports.iter().filter(|import| !has_alias(import.file));
        unnamed.find_map(|import| {
            let stem = import.path.rsplit('/').next()?.trim_end_matches(".rhai");
            let alias = if rhai::is_valid_function_name(stem) { stem } else { "lib" };
            let statement = quoted(&format!("import {:?} as {alias};", import.path));
            is_meant(&self.names.files[import.file], alias).then(|| {
                format!(
                    "give the import a name, as in {statement}, and then write {}",
                    quoted(&format!("{alias}::{usage}"))
                )
            })
        })
    }
}
