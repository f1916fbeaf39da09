//! Where a variable's `let` must go, and which `const` must become one.

use super::code::Code;
use super::{Explainer, constant_changed, mistake, quoted};
use crate::core::engine::Fault;

impl Explainer<'_> {
    /// For the assignment at the fault, to a variable that doesn't exist. `guess` is one that does.
    pub(super) fn undeclared(&self, name: &str, guess: Option<&str>) -> Option<Fault> {
        let (code, at) =
            self.place().filter(|(code, at)| code.word(*at) == name && code.word(at + 1) == "=")?;
        let message = format!("there is no variable {}", quoted(name));
        let Some(function) = code.ancestors(at).last() else {
            return Some(top_level(message, &code, at));
        };
        let is_read = |it: usize| code.is_variable(it, name) && code.word(it + 1) != "=";
        // A name that is read later is no slip of the fingers, however like another it looks.
        if let Some(guess) = guess.filter(|_| !(at..code.after(function)).any(is_read)) {
            let help = format!("did you mean {}? a new one needs `let`", quoted(guess));
            return Some(mistake(message, help).fix(name, guess.to_owned()));
        }
        let is_global = |it: usize| code.parent(it).is_none() && code.reads(it, &format!("{name} ="));
        if code.all().any(is_global) {
            let help = format!(
                "functions don't see the top level's variables; use {}, set in `init`",
                quoted(&format!("this.{name}"))
            );
            return Some(mistake(message, help));
        }
        let Some(statement) = outliving(&code, at, function) else {
            let help = format!("create it first, with {}", quoted(&format!("let {name} = …;")));
            return Some(mistake(message, help).fix(format!("{name} ="), format!("let {name} =")));
        };
        let (old, line) = (code.text(statement..at + 1), code.position(statement).line()?);
        let help = format!(
            "it is used after this block too, so create it above line {line}, with {}",
            quoted(&format!("let {name};"))
        );
        Some(mistake(message, help).fix(old, format!("let {name};\n{}{old}", code.indent(statement))))
    }

    pub fn constant_changed(&self, name: &str) -> Fault {
        self.place()
            .and_then(|(code, at)| local_constant(&code, at, name))
            .unwrap_or_else(|| constant_changed(Some(name)))
    }
}

/// JavaScript's `const` lets a list or a map change inside, and Rhai's doesn't.
pub fn local_constant(code: &Code<'_>, at: usize, name: &str) -> Option<Fault> {
    let function = code.ancestors(at).last()?;
    let keyword = (function..at).rev().find(|&it| code.word(it) == "const" && code.word(it + 1) == name)?;
    let help = format!("write `let` in place of its `const`, in line {}", code.position(keyword).line()?);
    let fault = mistake(format!("{} is a constant, and a constant can't change", quoted(name)), help);
    Some(fault.fix(code.text(keyword..at + 1), format!("let {}", code.text(keyword + 1..at + 1))))
}

fn top_level(message: String, code: &Code<'_>, at: usize) -> Fault {
    let name = code.word(at);
    let is_used_in_function = code.all().any(|it| code.is_variable(it, name) && code.parent(it).is_some());
    let is_changed = |it: usize| {
        let changes = code.is_assignment(code.operand_end(it))
            || code.word(it + 1) == "."
                && ["add", "append", "push", "pop", "remove"].contains(&code.word(it + 2));
        it != at && code.is_variable(it, name) && changes
    };
    if is_used_in_function && code.all().any(is_changed) {
        let field = quoted(&format!("this.{name}"));
        return mistake(
            message,
            format!(
                "what changes from turn to turn lives in `this`: write {field} everywhere, and move this line into `fn init(me) {{ … }}`"
            ),
        );
    }
    let keyword = if is_used_in_function { "const" } else { "let" };
    mistake(message, format!("create it first, with {}", quoted(&format!("{keyword} {name} = …;"))))
        .fix(format!("{name} ="), format!("{keyword} {name} ="))
}

/// If the variable that is set at `at` is read after its block has ended: the statement to create it before.
fn outliving(code: &Code<'_>, at: usize, function: usize) -> Option<usize> {
    let name = code.word(at);
    let block_end = |at: usize| code.parent(at).map_or(at, |open| code.after(open));
    let (mut covered, mut outside) = (block_end(at), None);
    for it in (at..code.after(function)).filter(|&it| code.is_variable(it, name)) {
        let is_new = code.word(it + 1) == "=" || matches!(code.before(it), "let" | "const" | "|");
        if it < covered || code.word(it + 1) == ":" {
            continue;
        } else if is_new {
            covered = block_end(it);
        } else if code.before(it) == "for" {
            covered = code.after(code.expression_end(it + 2, &[]));
        } else {
            outside = Some(it);
        }
    }
    let inner = code.ancestors(at).take_while(|&open| Some(code.after(open)) <= outside).last()?;
    // An `else` belongs to the `if` before it.
    let mut statement = code.statement_start(inner);
    while code.word(statement) == "else" {
        statement = code.statement_start(code.partner(statement.checked_sub(1)?)?);
    }
    Some(statement)
}
