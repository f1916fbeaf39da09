//! Pieces of syntax tree that Rhai has no constructor for.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::rc::Rc;

use rhai::{
    Dynamic, Engine, Expr, FnAccess, FnCallExpr, FnCallHashes, FnPtr, Ident, ImmutableString, Module,
    Namespace, Position, ScriptFuncDef, Stmt, StmtBlock,
};

use super::hooks::Hook;
use crate::core::script::syntax;

pub fn function(name: ImmutableString, params: &[ImmutableString], body: StmtBlock) -> ScriptFuncDef {
    thread_local! {
        static BLANK: ScriptFuncDef = {
            let tree = Engine::new_raw().compile("fn blank() {}").expect("it is valid");
            ScriptFuncDef::clone(tree.iter_fn_def().next().expect("it has a function"))
        };
    }
    let blank = BLANK.with(Clone::clone);
    let mut function = ScriptFuncDef { name, params: params.into(), access: FnAccess::Public, ..blank };
    *syntax::body_mut(&mut function) = body;
    function
}

/// A pointer to the function of that name.
pub fn pointer(name: ImmutableString, params: &[ImmutableString], position: Position) -> Expr {
    let pointer = FnPtr::from(Rc::new(function(name, params, StmtBlock::NONE)));
    Expr::DynamicConstant(Box::new(Dynamic::from(pointer)), position)
}

/// A variable that calls the hook when it is read. With no hook, Rhai searches the scope for its name.
pub fn variable(name: &ImmutableString, hook: Option<Hook>, position: Position) -> Expr {
    local(name, hook.map(Hook::index), position)
}

/// `index` is the variable's distance from the end of the scope, if that is known.
pub fn local(name: &ImmutableString, index: Option<NonZeroUsize>, position: Position) -> Expr {
    Expr::Variable(Box::new((index, name.clone(), Namespace::NONE, 0)), None, position)
}

/// A statement that only calls a hook.
pub fn probe(hook: Hook, pos: Position) -> Stmt {
    Stmt::Share(Box::new(
        [(Ident { name: ImmutableString::new(), pos }, Some(hook.index()))].into_iter().collect(),
    ))
}

pub fn block(statements: impl IntoIterator<Item = Stmt>, position: Position) -> Expr {
    Expr::Stmt(Box::new(StmtBlock::new(statements, position, position)))
}

/// The numbers by which Rhai finds functions. It reveals one only when a function is added to a module.
#[derive(Default)]
pub struct Hashes(HashMap<(ImmutableString, usize), u64>);

impl Hashes {
    pub fn of(&mut self, name: ImmutableString, arguments: usize) -> u64 {
        *self.0.entry((name, arguments)).or_insert_with_key(|(name, _)| {
            Module::new().set_script_fn(function(
                name.clone(),
                &vec![name.clone(); arguments],
                StmtBlock::NONE,
            ))
        })
    }

    pub fn native_call(&mut self, name: &str, args: Vec<Expr>, position: Position) -> Expr {
        let call = FnCallExpr {
            namespace: Namespace::NONE,
            name: name.into(),
            hashes: FnCallHashes::from_native_only(self.of(name.into(), args.len())),
            args: args.into(),
            capture_parent_scope: false,
            op_token: None,
        };
        call.into_fn_call_expr(position)
    }
}
