//! Code that runs without a fault, and quietly does something other than what it says.

use rhai::{Expr, Position, ScriptFuncDef};

use super::walker::Walker;
use crate::core::engine::{Decision, Fault};
use crate::core::script::messages::{self, mistake};
use crate::core::script::syntax::Chain;
use crate::core::script::types::Type;

impl<'a> Walker<'a> {
    /// The type of a value that the script keeps, which a method that works in place doesn't give.
    pub fn stored(&mut self, expr: &'a Expr) -> Type {
        let kind = self.value(expr);
        if matches!(expr, Expr::Stmt(block) if block.is_empty()) {
            self.warn(expr.position(), |_| {
                mistake("`{}` is an empty block, which gives nothing", "an empty map is `#{}`")
                    .fix("{}", "#{}".to_owned())
            });
        }
        if let (Type::Nothing, Some(step)) = (&kind, Chain::of(expr).steps.last())
            && let Some(call) = step.method()
        {
            let help = match call.name.as_str() {
                "sort" => "call it on a line of its own; `order` gives a sorted copy",
                _ => "call it on a line of its own, and then use the value that it changed",
            };
            let message = format!("`{}` changes its owner in place, and gives nothing back", call.name);
            self.warn(step.position, |_| mistake(message, help));
        }
        kind
    }

    /// `"${me.health}"`, in quotes that don't fill it in.
    pub fn placeholder(&mut self, text: &str, position: Position) {
        let inside = text.split_once("${").and_then(|(_, rest)| rest.split_once('}'));
        let name = inside.and_then(|(code, _)| code.split(['.', '[', ' ']).next());
        if name.is_some_and(|name| name == "this" || self.scope.has(name)) {
            self.warn(position, |_| {
                mistake("`${…}` is not filled in between double quotes", "put this text between backticks")
                    .fix(format!("\"{text}\""), (!text.contains('`')).then(|| format!("`{text}`")))
            });
        }
    }

    pub fn dropped_action(&self) -> Fault {
        let can_return = self.function.is_some_and(|function| function.name != Decision::INIT.name);
        let help = if can_return {
            "an action happens only when it is returned, one a turn: put `return` before it, or choose with `else`"
        } else {
            "an action happens only when `turn` returns it, so move it there"
        };
        mistake("this action is thrown away", help).fix("", can_return.then(|| "return ".to_owned()))
    }

    /// A function whose name is a slip for an optional one that the game would call.
    pub fn name_of_function(&mut self, function: &ScriptFuncDef) {
        let own = &self.at.names.files[0];
        let optional =
            self.at.interpreter.api.decisions.iter().map(|doc| doc.decision).filter(|it| it.optional);
        let mut undefined = optional.filter(|it| own.named(it.name).is_empty());
        let unused =
            self.file == 0 && self.current().is_some_and(|it| it.operands.is_empty() && !it.passed_around);
        let is_slip = |it: &Decision| strsim::osa_distance(&function.name.to_lowercase(), it.name) <= 1;
        if unused
            && function.name.len() < 20
            && let Some(meant) = undefined.find(is_slip)
        {
            self.warn(messages::name_of(self.at.script, 0, function), |_| {
                mistake(
                    format!("nothing calls `{}`", function.name),
                    format!("did you mean `{meant}`? the game calls that one"),
                )
                .fix(function.name.as_str(), meant.name.to_owned())
            });
        }
    }
}
