//! Goes through one file's statements, and enters in the graph what each needs.

use std::collections::HashMap;
use std::ops::Range;

use rhai::Token;

use super::constants::{self, Constant};
use super::effects::{Effect, Effects, function_name, has_value, opens_arguments};
use super::graph::{Graph, Name, Node};
use super::statements::{Block, Statement};

/// Gives each token's owner. Tokens that can't be reached have none.
pub fn walk<'a>(
    tokens: &[&'a Token],
    statements: &[Statement],
    effects: &Effects<'a>,
    graph: &mut Graph<'a>,
) -> Vec<Option<Owner>> {
    let mut walker =
        Walker { tokens, effects, graph, scopes: vec![HashMap::new()], owners: vec![None; tokens.len()] };
    walker.file(statements);
    walker.owners
}

/// A token is live if both of these are needed.
#[derive(Clone, Copy)]
pub struct Owner {
    pub node: Node,
    pub function: Node,
}

#[derive(Clone, Copy)]
struct Variable {
    node: Node,
    value: Option<Constant>,
}

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Context {
    /// The root, for a statement outside any function.
    function: Node,
    /// The statement or branch around it, or else its function.
    parent: Node,
    /// The innermost loop around it, or else its function.
    repeating: Node,
    /// The function or statement that uses its value, if any does.
    value_user: Option<Node>,
}

impl Context {
    fn inside(function: Node) -> Self {
        Self {
            function,
            parent: function,
            repeating: function,
            value_user: (function != Graph::ROOT).then_some(function),
        }
    }

    fn without_value(self) -> Self {
        Self { value_user: None, ..self }
    }
}

/// Whether the statement after one can be reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    GoesOn,
    Leaves,
}

struct Walker<'w, 'a> {
    tokens: &'w [&'a Token],
    effects: &'w Effects<'a>,
    graph: &'w mut Graph<'a>,
    /// The file's own, and then one for each open block.
    scopes: Vec<HashMap<&'a str, Variable>>,
    owners: Vec<Option<Owner>>,
}

impl<'a> Walker<'_, 'a> {
    fn file(&mut self, statements: &[Statement]) {
        let name = |statement: &Statement| function_name(&self.tokens[statement.tokens.clone()]);
        let names: Vec<Option<&str>> = statements.iter().map(name).collect();
        // Functions come last, since they see the constants that are defined below them too.
        for (statement, _) in statements.iter().zip(&names).filter(|(_, name)| name.is_none()) {
            self.statement(statement, Context::inside(Graph::ROOT));
        }
        for (statement, name) in statements.iter().zip(names) {
            let Some((name, body)) = name.zip(statement.blocks.first()) else { continue };
            let context = Context::inside(self.graph.named(Name::Function(name)));
            self.own(statement.tokens.start..body.tokens.start, context.function, context);
            self.scopes.push(HashMap::new());
            let signature = &self.tokens[statement.tokens.start..body.tokens.start];
            for token in signature.iter().skip_while(|token| !opens_arguments(token)) {
                if let Token::Identifier(parameter) = token {
                    self.declare(parameter, None);
                }
            }
            self.block(body, context);
            self.scopes.pop();
        }
    }

    fn block(&mut self, block: &Block, context: Context) -> Flow {
        for brace in [block.tokens.start, block.tokens.end - 1] {
            self.own(brace..brace + 1, context.parent, context);
        }
        self.statements(&block.statements, context)
    }

    fn statements(&mut self, statements: &[Statement], context: Context) -> Flow {
        self.scopes.push(HashMap::new());
        let leaves = statements.iter().enumerate().any(|(place, statement)| {
            let is_last = place + 1 == statements.len();
            self.statement(statement, if is_last { context } else { context.without_value() }) == Flow::Leaves
        });
        self.scopes.pop();
        if leaves { Flow::Leaves } else { Flow::GoesOn }
    }

    fn statement(&mut self, statement: &Statement, context: Context) -> Flow {
        let (range, blocks) = (statement.tokens.clone(), &statement.blocks[..]);
        let tokens = &self.tokens[range.clone()];
        let exported = usize::from(*tokens[0] == Token::Export);
        match (&tokens[exported..], blocks) {
            ([Token::LeftBrace, ..], [only]) => self.statements(&only.statements, context),
            ([Token::If, ..], [.., last]) if last.is_body => self.branches(statement, context),
            ([Token::While | Token::For, ..], [.., body])
                if self.never_runs(range.start..body.tokens.start) =>
            {
                Flow::GoesOn
            }
            ([Token::Let | Token::Const, Token::Identifier(name), rest @ ..], _) => {
                let value_start =
                    range.start + exported + 2 + usize::from(rest.first() == Some(&&Token::Equals));
                let value =
                    self.constant(value_start..range.end).filter(|_| !self.effects.is_reassigned(name));
                let node = self.add(value_start..range.end, blocks, context.without_value());
                let variable = self.declare(name, value);
                // Of `let unused = list.pop();`, only `list.pop();` is needed.
                self.own(range.start..value_start, variable, context);
                self.graph.link(variable, node);
                Flow::GoesOn
            }
            ([Token::Return | Token::Throw | Token::Break | Token::Continue, ..], _) => {
                self.add(range, blocks, context);
                Flow::Leaves
            }
            ([Token::Loop, ..], _) if !tokens.contains(&&Token::Break) => {
                self.add(range, blocks, context);
                Flow::Leaves
            }
            _ => {
                self.add(range, blocks, context);
                Flow::GoesOn
            }
        }
    }

    /// An `if`, with each of its `else if` and `else` branches as a node of its own.
    fn branches(&mut self, statement: &Statement, context: Context) -> Flow {
        let (mut start, mut earlier, mut flow) = (statement.tokens.start, None, Flow::Leaves);
        for blocks in statement.blocks.split_inclusive(|block| block.is_body) {
            let Some((body, in_condition)) = blocks.split_last() else { continue };
            let heading = std::mem::replace(&mut start, body.tokens.end)..body.tokens.start;
            let keyword = heading.start + usize::from(*self.tokens[heading.start] == Token::Else);
            let truth = match self.constant(keyword + 1..heading.end) {
                _ if keyword == heading.end => Some(true),
                Some(Constant::Truth(truth)) => Some(truth),
                _ => None,
            };
            let kept = match (truth, earlier) {
                (Some(false), _) => continue,
                (Some(true), None) => return self.statements(&body.statements, context),
                (Some(true), Some(_)) => heading.start..keyword,
                (None, None) => keyword..heading.end,
                (None, Some(_)) => heading,
            };
            let node =
                self.add(kept, if truth.is_none() { in_condition } else { &[] }, context.without_value());
            // A branch is entered only if the conditions before it fail.
            if let Some(earlier) = earlier.replace(node) {
                self.graph.link(node, earlier);
            }
            if self.block(body, Context { parent: node, ..context }) == Flow::GoesOn {
                flow = Flow::GoesOn;
            }
            if truth.is_some() {
                return flow;
            }
        }
        Flow::GoesOn
    }

    /// Makes a node for the tokens of `range`, and walks the `blocks` among them.
    fn add(&mut self, range: Range<usize>, blocks: &[Block], context: Context) -> Node {
        let node = self.graph.add();
        let starts = [range.start].into_iter().chain(blocks.iter().map(|block| block.tokens.end));
        let ends = blocks.iter().map(|block| block.tokens.start).chain([range.end]);
        let mut own = Vec::new();
        for (start, end) in starts.zip(ends) {
            self.own(start..end, node, context);
            own.extend_from_slice(&self.tokens[start..end]);
        }
        self.link_names(&own, node);
        let effect = self.effects.of(&own);
        let is_loop = matches!(own.first(), Some(Token::While | Token::Loop | Token::For | Token::Do));
        let value_user = context.value_user.filter(|_| !is_loop && has_value(&own, effect));
        let user = match effect {
            Effect::None => None,
            Effect::OnVariable(name) => Some(self.variable_node(name)),
            Effect::OnField(name) => Some(self.graph.named(Name::Field(name))),
            Effect::OnLoop => Some(context.repeating),
            Effect::Other => Some(context.function),
        };
        for user in user.into_iter().chain(value_user) {
            self.graph.link(user, node);
        }
        // Setting a field that is read elsewhere does not get a function called.
        if context.parent != context.function {
            self.graph.link(node, context.parent);
        }
        let repeating = if is_loop { node } else { context.repeating };
        for block in blocks {
            let value_user = if block.is_body { value_user } else { Some(node) };
            self.block(block, Context { parent: node, repeating, value_user, ..context });
        }
        node
    }

    /// Makes `node` need every variable, field and function that its tokens name.
    fn link_names(&mut self, tokens: &[&'a Token], node: Node) {
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (tokens.get(at.wrapping_sub(1)), tokens.get(at + 1));
            let names = match (before, token, after) {
                (_, Token::Identifier(name), Some(next)) if opens_arguments(next) => {
                    vec![Name::Function(name)]
                }
                (Some(Token::Period | Token::Elvis), Token::Identifier(name), _) => vec![Name::Field(name)],
                (_, Token::Identifier(_), Some(Token::Colon)) => continue,
                (Some(Token::DoubleColon), Token::Identifier(name), _) => vec![Name::Global(name)],
                (_, Token::Identifier(name), _) => match self.variable(name) {
                    Some(variable) => {
                        self.graph.link(node, variable.node);
                        continue;
                    }
                    None => vec![Name::Global(name), Name::Function(name)],
                },
                // As in `Fn("helper")` and `this["seen"]`.
                (_, Token::StringConstant(text), _) => vec![Name::Function(text), Name::Field(text)],
                _ => continue,
            };
            for name in names {
                let named = self.graph.named(name);
                self.graph.link(node, named);
            }
        }
    }

    fn own(&mut self, range: Range<usize>, node: Node, context: Context) {
        self.owners[range].fill(Some(Owner { node, function: context.function }));
    }

    fn declare(&mut self, name: &'a str, value: Option<Constant>) -> Node {
        let innermost = self.scopes.len() - 1;
        let node = if innermost == 0 { self.graph.named(Name::Global(name)) } else { self.graph.add() };
        self.scopes[innermost].insert(name, Variable { node, value });
        node
    }

    fn variable(&self, name: &str) -> Option<Variable> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name)).copied()
    }

    /// The variables of loops and closures are not declared, and so count as global.
    fn variable_node(&mut self, name: &'a str) -> Node {
        self.variable(name).map_or_else(|| self.graph.named(Name::Global(name)), |variable| variable.node)
    }

    fn constant(&self, range: Range<usize>) -> Option<Constant> {
        let tokens = self.tokens.get(range)?;
        let tokens = tokens.strip_suffix(&[&Token::SemiColon]).unwrap_or(tokens);
        constants::value(tokens, &|name| self.variable(name)?.value)
    }

    /// Whether the loop with this heading has no first round.
    fn never_runs(&self, heading: Range<usize>) -> bool {
        let tokens = &self.tokens[heading.clone()];
        match tokens.iter().position(|token| **token == Token::In).filter(|_| *tokens[0] == Token::For) {
            Some(at) => constants::is_empty(&tokens[at + 1..], &|name| self.variable(name)?.value),
            None => self.constant(heading.start + 1..heading.end) == Some(Constant::Truth(false)),
        }
    }
}
