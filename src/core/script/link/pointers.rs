//! Links a function that is used as a value, as in `list.map(score)` or `Fn("score")`.

use rhai::{Expr, FnCallExpr, Position, ScriptFuncDef};

use super::rewrite::Rewriter;
use super::{Linked, build};
use crate::core::script::syntax;

impl Rewriter<'_, '_> {
    /// The pointer that `Fn("name")` stands for, if it names one of the file's own functions.
    pub(super) fn named_pointer(&mut self, call: &FnCallExpr, position: Position) -> Option<Expr> {
        let [Expr::StringConstant(name, _)] = call.args.as_slice() else { return None };
        let function = self.names.files[self.file].named(name).first().filter(|_| call.name == "Fn")?;
        Some(self.pointer(self.file, function, position))
    }

    /// `map` and its kin try a pointer's name as a method first, so a native function of that name would run in
    /// place of the script's. That must not happen to an exercise's answer, nor to a script that is older than
    /// the native function. Those get a pointer to a copy under a hidden name.
    pub(super) fn pointer(&mut self, file: usize, function: &ScriptFuncDef, position: Position) -> Expr {
        let name = function.name.as_str();
        let has_plain_name = file == 0;
        let is_given_to_tests = self.file != 0;
        // Only a set has `add`, and an older script has no set.
        let has_newer_namesake =
            name != "add" && syntax::NEWER.contains(&name) || syntax::NEWER_FUNCTIONS.contains(&name);
        let can_still_copy = !self.program.is_addition;
        let linked = if has_plain_name && can_still_copy && (is_given_to_tests || has_newer_namesake) {
            self.program.hidden_copies.insert(function.name.clone());
            Linked::hidden_name(name, file)
        } else {
            Linked::Named(name).name(file)
        };
        build::pointer(linked, &function.params, position)
    }
}
