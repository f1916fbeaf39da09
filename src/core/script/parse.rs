//! A script's files into syntax trees, or the first syntax error in a learner's words.

use rhai::{AST, Expr, Position, Stmt};

use super::names::Names;
use super::{Interpreter, Script, messages};
use crate::core::engine::{Fault, FaultKind};

pub fn parse(interpreter: &Interpreter, script: &Script) -> Result<(Vec<AST>, Names), Box<Fault>> {
    if let Some(problem) = &script.problem {
        return Err(problem.clone().into());
    }
    super::size::check_function_count(&interpreter.engine, script)?;
    let trees = (0..script.files.len())
        .map(|file| parse_file(interpreter, script, file))
        .collect::<Result<Vec<_>, _>>()?;
    let names = Names::of(script, &trees, &interpreter.constants);
    Ok((trees, names))
}

fn parse_file(interpreter: &Interpreter, script: &Script, file: usize) -> Result<AST, Box<Fault>> {
    let source = &script.files[file];
    // A first line of `#!` is for the shell; keeping its length keeps every position.
    let text = source.text.strip_prefix("#!").map(|rest| format!("//{rest}"));
    let compiled = interpreter.engine.compile(text.as_deref().unwrap_or(&source.text));
    let tree = compiled.map_err(|error| messages::syntax_error(script, file, &error))?;
    match misplaced_import(&tree) {
        None => Ok(tree),
        Some(position) => {
            let fault = Fault::new(
                FaultKind::Syntax,
                "an import needs a quoted name, at the top level of the file",
            )
            .help(
                "write `import \"util\" as util;` outside every function; `util::f()` then works everywhere",
            );
            Err(fault.at(script.locate_position(file, position)).into())
        }
    }
}

fn misplaced_import(tree: &AST) -> Option<Position> {
    let mut misplaced = None;
    tree.walk(&mut |path| {
        if let Some(rhai::ASTNode::Stmt(statement @ Stmt::Import(import, position))) = path.last() {
            let top_level = tree.statements().as_ptr_range().contains(&std::ptr::from_ref(*statement));
            if !top_level || !matches!(import.0, Expr::StringConstant(..)) {
                misplaced = Some(*position);
            }
        }
        misplaced.is_none()
    });
    misplaced
}
