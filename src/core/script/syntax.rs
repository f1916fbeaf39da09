//! Plainer views of Rhai's syntax tree.

use std::ptr;

use rhai::{
    AST, ASTFlags, ASTNode, Expr, FnCallExpr, FnPtr, ImmutableString, Position, ScriptFuncDef, Stmt,
    StmtBlock,
};

use crate::core::text;

/// Methods that change their owner and give nothing back.
pub const IN_PLACE: &[&str] = &[
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "push",
    "replace",
    "reverse",
    "set",
    "shuffle",
    "sort",
    "sort_by",
    "sort_by_key",
    "sort_desc",
    "splice",
    "trim",
    "truncate",
];
/// Methods that change their owner and give something back, such as what they took out.
pub const TAKING: &[&str] = &["add", "drain", "pop", "remove", "retain", "shift", "take"];
/// Methods that call a function on each item and leave their owner as it is.
pub const VISITING: &[&str] = &[
    "all",
    "count",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "max_by",
    "min_by",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
    "zip",
];

/// The library's methods that are newer than the first release, so that a script may have its own.
pub const NEWER: &[&str] = &["add", "count", "max", "max_by", "min", "min_by", "sort_by_key", "sum"];

/// The same for its functions that take an argument.
pub const NEWER_FUNCTIONS: &[&str] = &["assert", "assert_eq", "grid", "set"];

pub fn mutates(method: &str) -> bool {
    IN_PLACE.contains(&method) || TAKING.contains(&method)
}

// Rhai keeps a body in an enum that it doesn't export, whose only variant holds just the block.
const _: () = {
    const fn size_of_field<T>(_: fn(&ScriptFuncDef) -> &T) -> usize {
        size_of::<T>()
    }
    assert!(size_of_field(|function| &function.body) == size_of::<StmtBlock>());
};

pub fn body(function: &ScriptFuncDef) -> &StmtBlock {
    // SAFETY: the enum holds a block and is no larger than one, so the block starts where it does.
    unsafe { &*ptr::from_ref(&function.body).cast() }
}

pub fn body_mut(function: &mut ScriptFuncDef) -> &mut StmtBlock {
    // SAFETY: as for `body`.
    unsafe { &mut *ptr::from_mut(&mut function.body).cast() }
}

/// A closure as it is written: the name of its function, and how many leading parameters are captures.
pub fn closure(expr: &Expr) -> Option<(ImmutableString, usize)> {
    match expr {
        Expr::DynamicConstant(value, _) => Some((value.read_lock::<FnPtr>()?.fn_name().into(), 0)),
        Expr::Stmt(block) => match block.statements() {
            [Stmt::Share(captures), Stmt::Expr(curried)] => match &**curried {
                Expr::FnCall(curry, _) => Some((closure(curry.args.first()?)?.0, captures.len())),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

/// The name of a variable with no `module::` before it.
pub fn variable(expr: &Expr) -> Option<&ImmutableString> {
    match expr {
        Expr::Variable(parts, ..) if parts.2.is_empty() => Some(&parts.1),
        _ => None,
    }
}

pub fn string(expr: &Expr) -> Option<&ImmutableString> {
    match expr {
        Expr::StringConstant(text, _) => Some(text),
        _ => None,
    }
}

/// `root.a[b].c()`, which Rhai nests to the right. Any other expression is a root with no steps.
pub struct Chain<'a> {
    pub root: &'a Expr,
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub access: Access<'a>,
    /// Of the name, or of the index.
    pub position: Position,
    /// Of the dot or the bracket.
    pub operator: Position,
    /// Whether it is written `?.` or `?[`.
    pub optional: bool,
}

#[derive(Clone, Copy)]
pub enum Access<'a> {
    Property(&'a ImmutableString),
    Method(&'a FnCallExpr),
    Index(&'a Expr),
}

impl<'a> Chain<'a> {
    pub fn of(expr: &'a Expr) -> Self {
        let (Expr::Dot(head, ..) | Expr::Index(head, ..)) = expr else {
            return Self { root: expr, steps: Vec::new() };
        };
        let (mut parent, mut rest, mut steps) = (expr, &head.rhs, Vec::new());
        loop {
            let ends = matches!(parent, Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK));
            match rest {
                Expr::Dot(link, ..) | Expr::Index(link, ..) if !ends => {
                    steps.push(Step::new(parent, &link.lhs));
                    (parent, rest) = (rest, &link.rhs);
                }
                _ => {
                    steps.push(Step::new(parent, rest));
                    return Self { root: &head.lhs, steps };
                }
            }
        }
    }

    /// The root and the first `steps` steps, as [`sketch`] writes them.
    pub fn sketch(&self, steps: usize) -> String {
        let mut text = sketch_operand(self.root, |_| !self.steps.is_empty());
        for step in &self.steps[..steps] {
            text.push_str(&match step.access {
                Access::Property(name) => format!(".{name}"),
                Access::Method(call) => format!(".{}", sketch_call(call)),
                Access::Index(index) => format!("[{}]", sketch(index)),
            });
        }
        text::shortened(&text, SKETCH_BYTES).into_owned()
    }
}

impl<'a> Step<'a> {
    fn new(parent: &Expr, expr: &'a Expr) -> Self {
        let access = match (parent, expr) {
            (Expr::Dot(..), Expr::Property(parts, _)) => Access::Property(&parts.2),
            (Expr::Dot(..), Expr::MethodCall(call, _)) => Access::Method(call),
            _ => Access::Index(expr),
        };
        let optional = parent.options().contains(ASTFlags::NEGATED);
        Self { access, position: expr.start_position(), operator: parent.position(), optional }
    }

    pub fn method(&self) -> Option<&'a FnCallExpr> {
        match self.access {
            Access::Method(call) => Some(call),
            _ => None,
        }
    }
}

const SKETCH_BYTES: usize = 60;

/// An expression much as it was written, with `…` for whatever is too long to quote in a message.
pub fn sketch(expr: &Expr) -> String {
    let text = match expr {
        Expr::BoolConstant(value, _) => value.to_string(),
        Expr::IntegerConstant(value, _) => value.to_string(),
        Expr::FloatConstant(value, _) => value.to_string(),
        Expr::CharConstant(value, _) => format!("{value:?}"),
        Expr::StringConstant(value, _) => format!("{:?}", text::shortened(value, SKETCH_BYTES / 2)),
        Expr::Unit(_) => "()".to_owned(),
        Expr::ThisPtr(_) => "this".to_owned(),
        Expr::Variable(parts, ..) if parts.2.is_empty() => parts.1.to_string(),
        Expr::Variable(parts, ..) => format!("{}::{}", parts.2, parts.1),
        Expr::Array(items, _) => format!("[{}]", sketch_all(items).join(", ")),
        Expr::FnCall(call, _) if !call.is_operator_call() => sketch_call(call),
        Expr::FnCall(call, _) if call.args.len() == 2 && call.name != rhai::OP_CONTAINS => {
            let (own, from_right) = (precedence(call), call.name == "**");
            let left = sketch_operand(&call.args[0], |inner| inner < own || inner == own && from_right);
            let right = sketch_operand(&call.args[1], |inner| inner <= own);
            let gap = if call.name.starts_with("..") { "" } else { " " };
            format!("{left}{gap}{}{gap}{right}", call.name)
        }
        Expr::Dot(..) | Expr::Index(..) => {
            let chain = Chain::of(expr);
            chain.sketch(chain.steps.len())
        }
        _ => "…".to_owned(),
    };
    text::shortened(&text, SKETCH_BYTES).into_owned()
}

/// In brackets if it is a calculation whose precedence is `too_loose` for its place.
fn sketch_operand(expr: &Expr, too_loose: impl Fn(u8) -> bool) -> String {
    match (expr, sketch(expr)) {
        (Expr::FnCall(call, _), text)
            if call.is_operator_call() && text != "…" && too_loose(precedence(call)) =>
        {
            format!("({text})")
        }
        (_, text) => text,
    }
}

fn precedence(call: &FnCallExpr) -> u8 {
    call.op_token.as_ref().and_then(|token| token.precedence()).map_or(0, |precedence| precedence.get())
}

pub fn sketch_all(exprs: &[Expr]) -> Vec<String> {
    exprs.iter().map(sketch).collect()
}

fn sketch_call(call: &FnCallExpr) -> String {
    let module = if call.is_qualified() { format!("{}::", call.namespace) } else { String::new() };
    format!("{module}{}({})", call.name, sketch_all(&call.args).join(", "))
}

/// The call, operator or step that an error points at.
#[derive(Default)]
pub struct Site {
    pub is_method: bool,
    /// Sketches, with the owner of a step first.
    pub operands: Vec<String>,
}

impl Site {
    /// An index and a call inside it can start at the same place, so `indexing` says which is wanted.
    pub fn at(tree: &AST, position: Position, indexing: bool) -> Option<Self> {
        let mut site = None;
        tree.walk(&mut |path| {
            site = path.last().and_then(|&node| Self::of(node, position, indexing));
            site.is_none()
        });
        site
    }

    fn of(node: ASTNode<'_>, position: Position, indexing: bool) -> Option<Self> {
        let plain = |operands| Some(Self { is_method: false, operands });
        match node {
            ASTNode::Expr(Expr::FnCall(call, at)) if *at == position && !indexing => {
                plain(sketch_all(&call.args))
            }
            ASTNode::Stmt(Stmt::Assignment(parts)) if parts.0.position() == position => {
                plain(vec![sketch(&parts.1.lhs), sketch(&parts.1.rhs)])
            }
            ASTNode::Expr(expr) => {
                let chain = Chain::of(expr);
                let index = chain.steps.iter().position(|step| match step.access {
                    Access::Index(_) => indexing && [step.position, step.operator].contains(&position),
                    _ => !indexing && step.position == position,
                })?;
                let mut operands = vec![chain.sketch(index)];
                match chain.steps[index].access {
                    Access::Property(_) => {}
                    Access::Method(call) => operands.extend(sketch_all(&call.args)),
                    Access::Index(index) => operands.push(sketch(index)),
                }
                Some(Self { is_method: true, operands })
            }
            _ => None,
        }
    }
}
