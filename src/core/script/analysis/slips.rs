//! Code that runs without a fault, and quietly does something other than what it says.

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};

use super::chains::Link;
use super::walker::Walker;
use crate::core::engine::{Decision, Fault};
use crate::core::script::messages::{self, mistake, quoted};
use crate::core::script::syntax::{self, Access, Chain};
use crate::core::script::types::Type;

/// The methods that work in place here, and give their result in JavaScript or Python.
const COPIED_ELSEWHERE: &[&str] = &["replace", "reverse", "sort", "sort_by", "sort_by_key", "trim"];
const INDEX_NAMES: &[&str] = &["i", "j", "k", "n", "idx", "index"];

impl<'a> Walker<'a> {
    /// The type of a value that the script keeps.
    pub fn stored(&mut self, expr: &'a Expr) -> Type {
        let kind = self.operand(expr);
        let Expr::Stmt(block) = expr else { return kind };
        match block.statements() {
            [] => self.warn(expr.position(), |_| {
                let help = "an empty map is `#{}`; for keys that are numbers or positions, write `table()`";
                mistake("`{}` is an empty block, which gives nothing", help).fix("{}", "#{}".to_owned())
            }),
            [Stmt::Expr(only)] if is_plain_value(only) => self.warn(expr.position(), |_| {
                let item = syntax::sketch(only);
                let set = format!("set([{item}])");
                mistake(
                    format!("these braces are only a block, which gives {} itself", quoted(&item)),
                    format!("a set is {}, and a map is `#{{ name: value }}`", quoted(&set)),
                )
            }),
            _ => {}
        }
        kind
    }

    /// The type of a value that the script works with, which a method that works in place doesn't give.
    pub fn operand(&mut self, expr: &'a Expr) -> Type {
        let kind = self.value(expr);
        // What stands in a `${…}` is a block.
        let result = match expr {
            Expr::Stmt(block) if let [Stmt::Expr(only)] = block.statements() => only,
            _ => expr,
        };
        self.missing_result(result, &kind, syntax::IN_PLACE);
        kind
    }

    /// `return list.push(x);` may just end the function, but nobody returns a sorted list for its effect.
    pub fn returned(&mut self, expr: &'a Expr) -> Type {
        let kind = self.value(expr);
        let on_memory = matches!(Chain::of(expr).root, Expr::ThisPtr(_));
        self.missing_result(expr, &kind, if on_memory { &[] } else { COPIED_ELSEWHERE });
        kind
    }

    /// `list.sort()[0]`. A method that follows has an error of its own.
    pub fn missing_owner(&mut self, link: &Link<'a, '_>) {
        let earlier = link.chain.steps[..link.index].last().filter(|_| link.owner == Type::Nothing);
        if let (Some(earlier), Access::Index(_)) = (earlier, link.step().access)
            && let Some(call) = earlier.method()
        {
            self.warn(earlier.position, |it| it.explainer().in_place(&call.name));
        }
    }

    fn missing_result(&mut self, expr: &Expr, kind: &Type, methods: &[&str]) {
        if *kind == Type::Nothing
            && let Some(step) = Chain::of(expr).steps.last()
            && let Some(call) = step.method().filter(|call| methods.contains(&call.name.as_str()))
        {
            self.warn(step.position, |it| it.explainer().in_place(&call.name));
            // That the change is never seen is part of the same mistake.
            self.note_read(Chain::of(expr).root);
        }
    }

    /// Rhai's own methods that are named like another language's, and do something else.
    pub fn method_slips(&mut self, link: &Link<'a, '_>, call: &FnCallExpr) {
        let ([argument], true) = (&call.args[..], self.reporting()) else { return };
        let position = link.step().position;
        match (call.name.as_str(), argument) {
            ("for_each", _) if self.takes_index_for_item(argument) => self.warn(position, |it| {
                it.explainer().for_each("`for_each` gives a closure the index of each item, not the item")
            }),
            ("append", Expr::Array(items, _))
                if link.index == 0 && self.holds_lists_like(link.chain.root, items) =>
            {
                self.warn(position, |_| {
                    mistake(
                        "`append` adds each of these items on its own, to a list of lists",
                        "to add them as one item, write `push`",
                    )
                    .fix("append", "push".to_owned())
                });
            }
            _ => {}
        }
    }

    /// The item is the closure's `this`, so one that never says `this` was written for another language.
    fn takes_index_for_item(&self, closure: &Expr) -> bool {
        let Some((name, captures)) = syntax::closure(closure) else { return false };
        self.at.names.files[self.file].named(&name).first().is_some_and(|function| {
            let is_index = |name: &str| name.starts_with('_') || INDEX_NAMES.contains(&name);
            let mut no_this =
                |path: &[ASTNode<'_>]| !matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
            matches!(&function.params[captures..], [only] if !is_index(only))
                && syntax::body(function).iter().all(|it| it.walk(&mut Vec::new(), &mut no_this))
        })
    }

    /// Whether a variable started as `[[a, b]]`, and these would make another such pair.
    fn holds_lists_like(&mut self, variable: &Expr, items: &[Expr]) -> bool {
        let value = syntax::variable(variable).and_then(|name| self.scope.find(name)?.value);
        let Some(Expr::Array(rows, _)) = value else { return false };
        let is_list = |expr: &Expr| matches!(expr, Expr::Array(..));
        matches!(rows.first(), Some(Expr::Array(row, _)) if row.len() == items.len())
            && items.len() > 1
            && !items.iter().all(|item| is_list(item) || syntax::variable(item).is_some())
    }

    /// `let costs = #{ start: 0 }; costs[start]`, as Python would have it.
    pub fn unfilled_key(&mut self, link: &Link<'a, '_>, key: &Expr) {
        let map = syntax::variable(link.chain.root).filter(|_| link.index == 0 && self.reporting());
        let Some(Expr::Map(parts, _)) = map.and_then(|name| self.scope.find(name)?.value) else { return };
        let ([(name, value)], None) = (&parts.0[..], syntax::string(key)) else { return };
        if !self.scope.has(&name.name) || syntax::variable(value).is_some() {
            return;
        }
        let Some((code, at)) = self.explainer_at(name.pos).place() else { return };
        let word = format!("{:?}", name.name);
        let is_read =
            code.all().any(|it| code.word(it) == word || code.reads(it, &format!(". {}", name.name)));
        if code.is_name(at) && !is_read {
            let (map, name) = (link.chain.sketch(0), &name.name);
            let entry = quoted(&format!("let {map} = table(); {map}[{name}] = {};", syntax::sketch(value)));
            self.warn(code.position(at), |_| {
                mistake(
                    format!("this key is the word {word}, not the variable {}", quoted(name)),
                    format!("write {entry}"),
                )
            });
        }
    }

    /// Whether a string spells a variable, a constant or a field that exists here.
    pub fn is_code(&self, text: &str) -> bool {
        let (root, rest) = text.split_once('.').unwrap_or((text, ""));
        let is_field = root == "this" && self.known.is_some_and(|known| known.fields.contains(rest));
        let exists = self.scope.has(root) || self.at.names.files[self.file].constants.contains_key(root);
        is_field || exists && text != "me" && text.split('.').all(rhai::is_valid_identifier)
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

/// `code` stands in quotes, and so is not worked out.
pub fn needless_quotes(message: String, code: &str) -> Fault {
    mistake(message, format!("to use the value of {}, remove the quotes", quoted(code)))
        .fix(format!("{code:?}"), code.to_owned())
}

/// Whether a block would hold it for no reason.
fn is_plain_value(expr: &Expr) -> bool {
    let chain = Chain::of(expr);
    matches!(chain.root, Expr::Variable(..) | Expr::Array(..) | Expr::StringConstant(..))
        && chain.steps.iter().all(|step| step.method().is_none())
}
