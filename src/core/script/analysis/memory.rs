//! A field of `this` that `turn` sets first, so that it can't remember the turn before.
//!
//! Scripts also reset a field to use it within one turn, as a search does with its count of nodes. So this
//! follows the rest of the turn, and speaks only if every read of the field finds what was just put there.

use rhai::{ASTFlags, ASTNode, Expr, FlowControl, ScriptFuncDef, Stmt};

use super::walker::Walker;
use crate::core::script::messages::{mistake, quoted};
use crate::core::script::names::FileNames;
use crate::core::script::syntax::{self, Access, Chain};

/// How many statements and expressions are followed for one field, at most.
const EFFORT: usize = 5000;
/// How many calls deep.
const DEPTH: usize = 8;
/// How many of the turn's first statements may be the one that resets.
const OPENING: usize = 20;

impl Walker<'_> {
    pub fn forgetting(&mut self, turn: &ScriptFuncDef) {
        let (own, statements) = (&self.at.names.files[0], syntax::body(turn).statements());
        for (index, statement) in statements.iter().enumerate().take(OPENING) {
            let Stmt::Assignment(parts) = statement else { continue };
            let (target, value) = (&parts.1.lhs, &parts.1.rhs);
            let (Some(field), false) = (whole_field(target), parts.0.is_op_assignment()) else { continue };
            let mut before = Uses::new(own, field, value);
            before.block(&statements[..index]);
            let mut after = Uses::new(own, field, value);
            after.block(&statements[index + 1..]);
            if before.reads + before.writes > 0 || before.effort == 0 || after.effort == 0 {
                continue;
            }
            let (name, shown) = (format!("this.{field}"), syntax::sketch(value));
            let is_lost = after.reads > 0 && after.writes > 0 && !after.reads_a_write;
            let is_fixed = value.is_constant()
                || syntax::variable(value).is_some_and(|it| own.constants.contains_key(it));
            let is_sense = shown.starts_with("me.") && !shown.contains('(');
            if is_fixed && (is_lost || after.only_adds_once()) && !after.is_read_elsewhere(turn) {
                self.warn(target.start_position(), |_| {
                    mistake(
                        format!("{} is reset on every turn, so it remembers nothing", quoted(&name)),
                        "move this line into `fn init(me) { … }`, which runs once a match",
                    )
                });
            } else if after.compares_with_value && after.writes == 0 && is_sense && !after.changes_me {
                self.warn(target.start_position(), |_| {
                    mistake(
                        format!("{} is set before it is compared with {}, so the two never differ", quoted(&name), quoted(&shown)),
                        format!("keep the old value first, as in `let before = {name};` above this line, and compare that; set the field in `init` too"),
                    )
                });
            }
        }
    }
}

/// The `name` of a plain `this.name`.
fn whole_field(expr: &Expr) -> Option<&str> {
    let chain = Chain::of(expr);
    field_of(&chain).filter(|_| chain.steps.len() == 1)
}

fn field_of<'a>(chain: &Chain<'a>) -> Option<&'a str> {
    match (chain.root, chain.steps.first()?.access) {
        (Expr::ThisPtr(_), Access::Property(name)) => Some(name),
        _ => None,
    }
}

/// Whether the field may have been written since the reset; nothing at a place that can't be reached.
type Written = Option<bool>;

/// What some statements, and the methods that they call on `this`, do with one field.
struct Uses<'a> {
    own: &'a FileNames,
    field: &'a str,
    /// What the reset gave it.
    value: &'a Expr,
    written: Written,
    /// The same, where a `break` or `continue` leaves the innermost loop, and a `return` the function.
    at_break: Written,
    at_return: Written,
    reads: usize,
    writes: usize,
    /// The writes that count a turn or note the player's place, outside any loop.
    additions: usize,
    loops: usize,
    reads_a_write: bool,
    compares_with_value: bool,
    /// Whether `me` comes to stand for something else, such as a later position.
    changes_me: bool,
    /// The functions that are being followed, and all that have been.
    running: Vec<*const ScriptFuncDef>,
    followed: Vec<*const ScriptFuncDef>,
    /// What is left of it. It becomes 0 if `this` is used in a way that can't be followed.
    effort: usize,
}

impl<'a> Uses<'a> {
    fn new(own: &'a FileNames, field: &'a str, value: &'a Expr) -> Self {
        Self {
            own,
            field,
            value,
            written: Some(false),
            at_break: None,
            at_return: None,
            reads: 0,
            writes: 0,
            additions: 0,
            loops: 0,
            reads_a_write: false,
            compares_with_value: false,
            changes_me: false,
            running: Vec::new(),
            followed: Vec::new(),
            effort: EFFORT,
        }
    }

    /// `this.steps = 0; this.steps += 1;`, which is meant to add up over the turns.
    fn only_adds_once(&self) -> bool {
        self.reads > 0 && self.writes == 1 && self.additions == 1
    }

    /// Whether a function that the turn never calls uses the field: the game may call it between turns.
    fn is_read_elsewhere(&self, turn: &ScriptFuncDef) -> bool {
        let others = self.own.functions.iter().map(|it| &**it).filter(|it| {
            !std::ptr::eq(*it, turn) && it.name != "init" && !self.followed.contains(&std::ptr::from_ref(*it))
        });
        others.flat_map(|it| syntax::body(it).iter()).any(|statement| {
            !statement.walk(&mut Vec::new(), &mut |path| {
                !matches!(path.last(), Some(ASTNode::Expr(Expr::Property(parts, _))) if parts.2 == self.field)
            })
        })
    }

    fn spend(&mut self) -> bool {
        self.effort = self.effort.saturating_sub(1);
        self.effort > 0 && self.written.is_some()
    }

    fn block(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        if !self.spend() {
            return;
        }
        self.changes_me |= match statement {
            Stmt::Var(parts, ..) => parts.0.name == "me",
            Stmt::For(parts, _) => parts.0.name == "me",
            Stmt::Assignment(parts) => syntax::variable(&parts.1.lhs).is_some_and(|name| name == "me"),
            _ => false,
        };
        match statement {
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::Var(parts, ..) => self.expr(&parts.1),
            Stmt::If(flow, _) => {
                self.expr(&flow.expr);
                let before = self.written;
                self.block(flow.body.statements());
                let after = std::mem::replace(&mut self.written, before);
                self.block(flow.branch.statements());
                self.written = self.written.max(after);
            }
            Stmt::Switch(parts, _) => {
                self.expr(&parts.0);
                let (before, mut after) = (self.written, self.written);
                for case in &parts.1.expressions {
                    self.written = before;
                    self.expr(&case.lhs);
                    self.expr(&case.rhs);
                    after = after.max(self.written);
                }
                self.written = after;
            }
            Stmt::For(parts, _) => self.repetition(&parts.2),
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.repetition(flow),
            Stmt::Assignment(parts) => {
                self.expr(&parts.1.rhs);
                let counts = parts.0.is_op_assignment() && matches!(parts.1.rhs, Expr::IntegerConstant(1, _));
                self.chain(&Chain::of(&parts.1.lhs), Some(counts));
            }
            Stmt::Return(value, ..) | Stmt::BreakLoop(value, ..) => {
                value.iter().for_each(|value| self.expr(value));
                match statement {
                    Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => {}
                    Stmt::Return(..) => self.at_return = self.at_return.max(self.written),
                    _ => self.at_break = self.at_break.max(self.written),
                }
                self.written = None;
            }
            Stmt::TryCatch(..) => self.effort = 0,
            _ => {}
        }
    }

    /// The second pass sees what the first one wrote.
    fn repetition(&mut self, flow: &FlowControl) {
        let outer = self.at_break.take();
        self.loops += 1;
        for _ in 0..2 {
            self.expr(&flow.expr);
            let before = self.written;
            self.block(flow.body.statements());
            self.written = self.written.max(before).max(self.at_break);
        }
        self.loops -= 1;
        self.at_break = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        if !self.spend() {
            return;
        }
        match expr {
            Expr::ThisPtr(_) | Expr::Dot(..) | Expr::Index(..) => self.chain(&Chain::of(expr), None),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::FnCall(call, _) => {
                if let ([a, b], "<" | ">" | "!=" | "==" | "<=" | ">=" | "-") =
                    (&call.args[..], call.name.as_str())
                {
                    let pairs = |a, b| {
                        whole_field(a) == Some(self.field) && syntax::sketch(b) == syntax::sketch(self.value)
                    };
                    self.compares_with_value |= self.running.is_empty() && (pairs(a, b) || pairs(b, a));
                }
                call.args.iter().for_each(|it| self.expr(it));
            }
            Expr::Array(parts, _) | Expr::InterpolatedString(parts, _) => {
                parts.iter().for_each(|it| self.expr(it))
            }
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                parts.iter().for_each(|it| self.expr(it));
            }
            Expr::Map(parts, _) => parts.0.iter().for_each(|(_, value)| self.expr(value)),
            _ => {}
        }
    }

    /// `assigned` is there for the target of an assignment, and says whether that adds or takes 1.
    fn chain(&mut self, chain: &Chain<'_>, assigned: Option<bool>) {
        for step in &chain.steps {
            match step.access {
                Access::Method(call) => call.args.iter().for_each(|it| self.expr(it)),
                Access::Index(key) => self.expr(key),
                Access::Property(_) => {}
            }
        }
        if !matches!(chain.root, Expr::ThisPtr(_)) {
            return self.expr(chain.root);
        }
        let method = chain.steps.iter().find_map(|step| step.method());
        let own = method.and_then(|call| self.own.function(&call.name, call.args.len()));
        let changes = method.filter(|call| syntax::mutates(&call.name));
        match (field_of(chain), own) {
            (Some(field), _) if field != self.field => {}
            (Some(_), None) if assigned.is_some() || changes.is_some() => {
                if changes.is_some_and(|call| syntax::TAKING.contains(&call.name.as_str())) {
                    self.read();
                }
                let notes_place = chain.sketch(chain.steps.len()).contains("me.position");
                let counts = assigned == Some(true) && chain.steps.len() == 1;
                self.additions += usize::from(self.loops == 0 && (counts || notes_place));
                self.writes += 1;
                self.written = self.written.map(|_| true);
            }
            (Some(_), None) => self.read(),
            (None, Some(function)) if chain.steps[0].method().is_some() => self.call(function),
            _ => self.effort = 0,
        }
    }

    fn read(&mut self) {
        self.reads += 1;
        self.reads_a_write |= self.written == Some(true);
    }

    fn call(&mut self, function: &ScriptFuncDef) {
        if self.running.len() == DEPTH || self.running.contains(&std::ptr::from_ref(function)) {
            self.effort = 0;
            return;
        }
        self.running.push(function);
        self.followed.push(function);
        let outer = self.at_return.take();
        self.block(syntax::body(function).statements());
        self.written = self.written.max(std::mem::replace(&mut self.at_return, outer));
        self.running.pop();
    }
}
