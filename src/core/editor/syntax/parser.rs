//! Makes a tree of any tokens. It leaves out what is missing, and steps over what fits nowhere.

use super::lexer::{Token, TokenKind, lex};
use super::tree::{Arguments, Arm, Block, Expr, FunctionItem, Node, Step, Tree};
use crate::core::editor::protocol::Span;

/// Deeper than people write, and shallow enough for a browser's stack. What lies deeper is left out.
const MAX_DEPTH: usize = 120;

const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^="];

pub fn parse(text: &str) -> Tree<'_> {
    let tokens = lex(text);
    let code = tokens.iter().filter(|token| token.kind != TokenKind::Comment).copied().collect();
    let first_error = tokens.iter().find(|token| token.unclosed).map(|token| token.start);
    let mut parser = Parser { tokens: code, next: 0, depth: 0, length: text.len(), first_error };
    let (mut functions, mut top_level) = (Vec::new(), Vec::new());
    while parser.peek().is_some() {
        if parser.at_function() {
            functions.extend(parser.function());
        } else {
            parser.statement_into(&mut top_level);
        }
    }
    Tree { text, tokens, functions, top_level, first_error: parser.first_error }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    length: usize,
    first_error: Option<usize>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).copied()
    }

    /// The next token's text, if it is a mark or a keyword.
    fn mark(&self) -> &'a str {
        let is_mark = |token: &Token| matches!(token.kind, TokenKind::Mark | TokenKind::Keyword);
        self.peek().filter(is_mark).map_or("", |token| token.text)
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<Token<'a>> {
        let token = self.peek().filter(wanted)?;
        self.next += 1;
        Some(token)
    }

    fn take(&mut self) -> Token<'a> {
        self.next += 1;
        self.tokens[self.next - 1]
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.mark() == mark;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &str) -> bool {
        let found = self.eat(mark);
        if !found {
            self.error();
        }
        found
    }

    fn name(&mut self) -> Option<Token<'a>> {
        let name = self.take_if(|token| token.kind == TokenKind::Name);
        if name.is_none() {
            self.error();
        }
        name
    }

    fn error(&mut self) {
        let at = if self.peek().is_some() { self.start() } else { self.end() };
        self.first_error = Some(self.first_error.map_or(at, |first| first.min(at)));
    }

    /// Of the next token.
    fn start(&self) -> usize {
        self.peek().map_or(self.length, |token| token.start)
    }

    /// Of the last token taken.
    fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].end())
    }

    fn since(&self, start: usize, node: Node<'a>) -> Expr<'a> {
        Expr { span: Span::new(start, self.end().max(start)), node }
    }

    fn nothing(&self, node: Node<'a>) -> Expr<'a> {
        Expr { span: Span::new(self.end(), self.end()), node }
    }

    fn missing(&mut self) -> Expr<'a> {
        self.error();
        self.nothing(Node::Missing)
    }

    /// Functions stand only at the top level, so one ends every block that is still open.
    fn at_function(&self) -> bool {
        matches!(self.mark(), "fn" | "private")
    }

    fn at_block_end(&self) -> bool {
        self.peek().is_none() || self.mark() == "}" || self.at_function()
    }

    fn function(&mut self) -> Option<FunctionItem<'a>> {
        let start = self.start();
        let private = self.eat("private");
        self.expect("fn");
        // `fn int.double()` names the type of its `this`.
        if self.tokens.get(self.next + 1).is_some_and(|token| token.text == ".") {
            self.next += 2;
        }
        let name = self.name()?;
        let parameters = if self.expect("(") { self.names_until(")") } else { Vec::new() };
        let body = self.block();
        Some(FunctionItem { span: Span::new(start, self.end()), private, name, parameters, body })
    }

    fn names_until(&mut self, closer: &str) -> Vec<Token<'a>> {
        let mut names = Vec::new();
        while let Some(name) = self.take_if(|token| token.kind == TokenKind::Name) {
            names.push(name);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(closer);
        names
    }

    fn block(&mut self) -> Block<'a> {
        if self.mark() != "{" {
            return Block { span: self.missing().span, statements: Vec::new() };
        }
        self.opened_block()
    }

    fn opened_block(&mut self) -> Block<'a> {
        let (start, mut statements) = (self.take().start, Vec::new());
        while !self.at_block_end() {
            self.statement_into(&mut statements);
        }
        let end = if self.expect("}") { self.end() } else { self.start() };
        Block { span: Span::new(start, end), statements }
    }

    /// Always takes a token.
    fn statement_into(&mut self, statements: &mut Vec<Expr<'a>>) {
        if self.eat(";") {
            return;
        }
        let before = self.next;
        let statement = self.statement();
        if self.next == before {
            self.next += 1;
        } else {
            statements.push(statement);
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Expr<'a>) -> Expr<'a> {
        if self.depth == MAX_DEPTH {
            return self.missing();
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    fn statement(&mut self) -> Expr<'a> {
        self.nested(|this| {
            let start = this.start();
            let node = match this.mark() {
                // What follows such a statement's `}` is a new statement, even if it starts with `-` or `[`.
                "if" | "switch" | "while" | "loop" | "do" | "for" | "{" => return this.primary(),
                "try" => Some(this.attempt()),
                "let" | "const" => this.definition(false),
                "import" => this.import(),
                "export" => this.export(),
                "return" | "break" | "continue" | "throw" => Some(this.jump()),
                _ => return this.assignment(),
            };
            this.since(start, node.unwrap_or(Node::Missing))
        })
    }

    fn assignment(&mut self) -> Expr<'a> {
        let target = self.expression();
        if !ASSIGNMENTS.contains(&self.mark()) {
            return target;
        }
        let (start, operator, value) = (target.span.start, self.take(), self.expression().into());
        self.since(start, Node::Assign { target: target.into(), operator, value })
    }

    fn definition(&mut self, exported: bool) -> Option<Node<'a>> {
        let constant = self.take().text == "const";
        let name = self.name()?;
        let value = if self.eat("=") { self.expression() } else { self.nothing(Node::Unit) };
        Some(Node::Let { name, value: value.into(), constant, exported })
    }

    fn alias(&mut self) -> Option<Token<'a>> {
        if self.eat("as") { self.name() } else { None }
    }

    fn import(&mut self) -> Option<Node<'a>> {
        self.take();
        let path = self.expression().string();
        let alias = self.alias();
        Some(Node::Import { path: path?, alias })
    }

    fn export(&mut self) -> Option<Node<'a>> {
        self.take();
        if matches!(self.mark(), "let" | "const") {
            return self.definition(true);
        }
        Some(Node::Export { name: self.name()?, alias: self.alias() })
    }

    fn jump(&mut self) -> Node<'a> {
        let keyword = self.take();
        let bare = self.at_block_end() || matches!(self.mark(), ";" | "," | ")" | "]");
        Node::Jump(keyword, if bare { self.nothing(Node::Unit) } else { self.expression() }.into())
    }

    fn attempt(&mut self) -> Node<'a> {
        self.take();
        let body = self.block();
        self.expect("catch");
        let error = if self.eat("(") { self.names_until(")").pop() } else { None };
        Node::Try { body, error, handler: self.block() }
    }

    fn expression(&mut self) -> Expr<'a> {
        self.nested(|this| this.operation(0))
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn operation(&mut self, floor: u8) -> Expr<'a> {
        let (first, mut rest) = (self.unary(), Vec::new());
        if matches!(first.node, Node::Missing) {
            return first;
        }
        while let Some(level) = precedence(self.mark()).filter(|&level| level > floor) {
            let operator = self.take();
            let open = self.ends_range(operator);
            rest.push((operator, if open { self.nothing(Node::Unit) } else { self.operation(level) }));
        }
        if rest.is_empty() {
            first
        } else {
            self.since(first.span.start, Node::Operation(first.into(), rest))
        }
    }

    /// A range may lack its end, as in `list.extract(1..)`.
    fn ends_range(&self, operator: Token<'_>) -> bool {
        operator.text.starts_with("..") && matches!(self.mark(), ")" | "]" | "}" | "," | ";" | "=>")
    }

    fn unary(&mut self) -> Expr<'a> {
        if !matches!(self.mark(), "-" | "+" | "!" | ".." | "..=") {
            return self.chain();
        }
        let operator = self.take();
        let operand =
            if self.ends_range(operator) { self.nothing(Node::Unit) } else { self.nested(Self::unary) };
        self.since(operator.start, Node::Unary(operator, operand.into()))
    }

    fn chain(&mut self) -> Expr<'a> {
        let (root, mut steps) = (self.primary(), Vec::new());
        loop {
            if self.eat(".") || self.eat("?.") {
                let Some(name) = self.name() else { break };
                steps.push(Step::Member(name, self.arguments()));
            } else if self.eat("[") || self.eat("?[") {
                steps.push(Step::Index(self.expression()));
                self.expect("]");
            } else {
                break;
            }
        }
        if steps.is_empty() { root } else { self.since(root.span.start, Node::Chain(root.into(), steps)) }
    }

    fn arguments(&mut self) -> Option<Arguments<'a>> {
        // `helper!(…)` lends the caller's variables.
        if self.mark() == "!" && self.tokens.get(self.next + 1).is_some_and(|token| token.text == "(") {
            self.take();
        }
        (self.mark() == "(").then(|| self.list(")"))
    }

    fn list(&mut self, closer: &str) -> Arguments<'a> {
        let (start, mut commas, mut values) = (self.take().end(), Vec::new(), Vec::new());
        while self.mark() != closer {
            values.push(self.expression());
            if self.mark() != "," {
                break;
            }
            commas.push(self.take().start);
        }
        let inside = Span::new(start, self.start());
        self.expect(closer);
        Arguments { inside, commas, values }
    }

    fn primary(&mut self) -> Expr<'a> {
        let Some(token) = self.peek() else { return self.missing() };
        let node = match (token.kind, token.text) {
            (TokenKind::Name, _) => self.path(),
            (TokenKind::Text, _) => self.template(),
            (TokenKind::Int | TokenKind::Float | TokenKind::Char | TokenKind::String, _)
            | (_, "true" | "false") => Node::Literal(self.take()),
            (_, "this") => {
                self.take();
                Node::This
            }
            (_, "(") => {
                self.take();
                let inner = if self.mark() == ")" { Node::Unit } else { self.expression().node };
                self.expect(")");
                inner
            }
            (_, "[") => Node::Array(self.list("]").values),
            (_, "#{") => self.map(),
            (_, "{") => Node::Block(self.opened_block()),
            (_, "|" | "||") => {
                let parameters = if self.take().text == "|" { self.names_until("|") } else { Vec::new() };
                Node::Closure { parameters, body: self.statement().into() }
            }
            (_, "if") => self.branches(),
            (_, "switch") => self.switch(),
            (_, "while" | "loop" | "do") => self.repetition(),
            (_, "for") => self.iteration(),
            _ => return self.missing(),
        };
        self.since(token.start, node)
    }

    fn path(&mut self) -> Node<'a> {
        let (mut modules, mut name) = (Vec::new(), self.take());
        while self.eat("::")
            && let Some(next) = self.name()
        {
            modules.push(std::mem::replace(&mut name, next));
        }
        Node::Path { modules, name, arguments: self.arguments() }
    }

    fn template(&mut self) -> Node<'a> {
        let mut blocks = Vec::new();
        self.take();
        while self.mark() == "${" {
            blocks.push(self.opened_block());
            self.take_if(|token| token.kind == TokenKind::Text);
        }
        Node::Template(blocks)
    }

    fn map(&mut self) -> Node<'a> {
        let mut entries = Vec::new();
        self.take();
        while let Some(key) = self.take_if(|token| matches!(token.kind, TokenKind::Name | TokenKind::String))
        {
            let value = if self.expect(":") { self.expression() } else { self.nothing(Node::Missing) };
            entries.push((key.inner(), value));
            if !self.eat(",") && self.mark() != "}" {
                self.error();
            }
        }
        self.expect("}");
        Node::Map(entries)
    }

    /// The expression before a block. While it is still to be written, that block is not taken for it.
    fn heading(&mut self) -> Expr<'a> {
        if self.mark() == "{" { self.missing() } else { self.expression() }
    }

    fn branches(&mut self) -> Node<'a> {
        let mut branches = Vec::new();
        while self.eat("if") {
            branches.push((self.heading(), self.block()));
            if !self.eat("else") {
                return Node::If { branches, otherwise: None };
            }
        }
        Node::If { branches, otherwise: Some(self.block()) }
    }

    fn switch(&mut self) -> Node<'a> {
        self.take();
        let (subject, mut arms) = (self.heading().into(), Vec::new());
        if self.expect("{") {
            while !self.at_block_end() {
                let before = self.next;
                let cases = self.expression();
                let guard = self.eat("if").then(|| self.expression());
                let body = if self.expect("=>") { self.statement() } else { self.nothing(Node::Missing) };
                arms.push(Arm { cases, guard, body });
                if !self.eat(",") && self.next == before {
                    self.next += 1;
                }
            }
            self.expect("}");
        }
        Node::Switch { subject, arms }
    }

    fn repetition(&mut self) -> Node<'a> {
        let keyword = self.take().text;
        let mut condition = (keyword == "while" && self.mark() != "{").then(|| self.expression().into());
        let body = self.block();
        if keyword == "do" && (self.eat("while") || self.expect("until")) {
            condition = Some(self.expression().into());
        }
        Node::Loop { condition, body }
    }

    fn iteration(&mut self) -> Node<'a> {
        self.take();
        let names = if self.eat("(") { self.names_until(")") } else { Vec::from_iter(self.name()) };
        let items = if self.expect("in") { self.heading() } else { self.nothing(Node::Missing) };
        Node::For { names, items: items.into(), body: self.block() }
    }
}

/// In the order of Rhai's own table.
fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" | "|" | "^" => 1,
        "&&" | "&" => 2,
        "==" | "!=" => 3,
        "in" | "!in" => 4,
        "<" | "<=" | ">" | ">=" => 5,
        "??" => 6,
        ".." | "..=" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        "**" => 10,
        "<<" | ">>" => 11,
        _ => return None,
    })
}
