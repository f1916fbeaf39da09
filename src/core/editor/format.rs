//! Sets the white space between tokens, and changes nothing else. The author's line breaks all stay.

use rhai::Engine;

use super::protocol::{Edit, Span, edited};
use super::syntax::{Lines, Token, TokenKind, parse};
use crate::core::{files, script};

const INDENT: &str = "    ";

/// The text in its standard layout, or why it can't be given one.
pub fn format(text: &str) -> Result<String, String> {
    Ok(edited(text, &edits(0, text)?))
}

pub fn edits(file: usize, text: &str) -> Result<Vec<Edit>, String> {
    let tree = parse(text);
    // With a bracket or a quote missing, the author's own indentation is the best clue to where it belongs.
    if let Some(at) = tree.first_error {
        let line = Lines::of(text).around(at).0 + 1;
        return Err(format!("there is a syntax error on or before line {line}; mend it, and format again"));
    }
    let engine = Engine::new_raw();
    let mut layout = Layout { engine: &engine, frames: vec![Frame::default()], indent: 0, last: None };
    let mut edits = Vec::new();
    let mut set = |span: Span, gap: String| {
        if text[span.range()] != gap {
            edits.push(Edit { file, span, text: gap });
        }
    };
    let mut end = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let fixed = fixed_gaps(text, &tree.tokens);
    for (index, token) in tree.tokens.iter().enumerate() {
        let span = Span::new(end, token.start);
        let previous = index.checked_sub(1).map(|index| &tree.tokens[index]);
        let gap = layout.advance(previous, &text[span.range()], &tree.tokens[index..]);
        if !fixed[index] {
            set(span, gap);
        }
        end = token.end();
    }
    let first_break = text.find(['\r', '\n']).map_or("\n", |at| &text[at..]);
    let line_end = if first_break.starts_with("\r\n") { "\r\n" } else { &first_break[..1] };
    set(Span::new(end, text.len()), if tree.tokens.is_empty() { "" } else { line_end }.to_owned());

    if rhai_tokens(&engine, text) != rhai_tokens(&engine, &edited(text, &edits)) {
        return Err("its layout can't be changed without changing its meaning".to_owned());
    }
    Ok(edits)
}

/// For each token, whether the white space before it must stay as it is.
fn fixed_gaps(text: &str, tokens: &[Token<'_>]) -> Vec<bool> {
    let (mut fixed, mut braces, mut in_strings) = (Vec::new(), Vec::new(), 0);
    let mut line_start = 0;
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && text[tokens[index - 1].end()..token.start].contains(['\r', '\n']) {
            line_start = index;
        }
        fixed.push(in_strings > 0 || token.kind == TokenKind::Text && !token.text.starts_with('`'));
        if token.opens() {
            braces.push(token.text == "${");
            in_strings += usize::from(token.text == "${");
            fixed[index] |= token.text == "${";
        } else if token.closes() && braces.pop() == Some(true) {
            in_strings -= 1;
        } else if token.kind == TokenKind::Text && index > 0 && tokens[index - 1].text == "}" {
            fixed[index] |= tokens[index - 1].end() == token.start;
        } else if token.text.starts_with('"') && token.text.contains(['\r', '\n']) {
            // Rhai trims the later lines of a string that a `\` continues by the column of its quote.
            fixed[line_start..].fill(true);
            line_start = index;
        }
    }
    fixed
}

fn rhai_tokens(engine: &Engine, text: &str) -> Vec<rhai::Token> {
    let text = files::decode(text.as_bytes());
    let code =
        if text.starts_with("#!") { text.split_once('\n').map_or("", |(_, rest)| rest) } else { &text };
    script::tokens(engine, code).into_iter().map(|(token, _)| token).collect()
}

/// An open bracket, or the file itself.
#[derive(Default)]
struct Frame {
    /// The indentation of its closing bracket, and of the lines inside it.
    outer: usize,
    inner: usize,
    /// That of the line with an `if` or the like whose block has not begun.
    heading: Option<usize>,
    /// Whether a closure's parameters are being listed.
    in_parameters: bool,
}

/// What a token does, as far as the space around it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A name, a literal, or the end of a bracketed expression.
    Operand,
    /// A `}`, which may end either an operand or a statement.
    BlockEnd,
    /// A `-` or the like after a `}`. Only the author knows which kind it is, so its spacing stays.
    Unsure,
    Prefix,
    Infix,
    ParametersEnd,
    Other,
}

struct Layout<'a> {
    engine: &'a Engine,
    frames: Vec<Frame>,
    /// Of the current line.
    indent: usize,
    /// The last token that is not a comment.
    last: Option<(Token<'a>, Role)>,
}

impl<'a> Layout<'a> {
    /// Passes the first of `rest`, and gives what belongs in place of the `gap` before it.
    fn advance(&mut self, previous: Option<&Token<'a>>, gap: &str, rest: &[Token<'a>]) -> String {
        let token = rest[0];
        let role = self.role(rest);
        let breaks: String = gap.matches(['\r', '\n']).collect();
        let gap = match previous.filter(|_| breaks.is_empty()) {
            None => {
                self.indent = self.indentation(rest);
                breaks + INDENT.repeat(self.indent).as_str()
            }
            // Comments at the ends of lines are often aligned with each other.
            Some(_) if token.text.starts_with("//") && token.kind == TokenKind::Comment => {
                if gap.is_empty() { " " } else { gap }.to_owned()
            }
            Some(previous) => {
                let beside_comment = [previous.kind, token.kind].contains(&TokenKind::Comment);
                let spaced = if beside_comment { None } else { self.spaced(&token, role) };
                let spaced = spaced.unwrap_or(!gap.is_empty());
                if spaced || !gap.is_empty() && self.would_merge(previous, &token) { " " } else { "" }
                    .to_owned()
            }
        };
        if token.kind != TokenKind::Comment {
            self.pass(token, role);
        }
        gap
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// Of the first of `rest`.
    fn role(&self, rest: &[Token<'_>]) -> Role {
        let (token, last) = (&rest[0], self.last.map(|(_, role)| role));
        let lists_parameters = || {
            let mut after = rest[1..].iter().filter(|it| it.kind != TokenKind::Name && it.text != ",");
            after.next().is_some_and(|it| it.text == "|")
        };
        match (token.kind, token.text) {
            (TokenKind::Keyword, "true" | "false" | "this") | (TokenKind::Mark, ")" | "]") => Role::Operand,
            (TokenKind::Keyword, "in") => Role::Infix,
            (TokenKind::Keyword, _) | (TokenKind::Mark, "," | ";") => Role::Other,
            (TokenKind::Mark, "}") => Role::BlockEnd,
            (TokenKind::Mark, _) if token.opens() => Role::Other,
            (TokenKind::Mark, "|") if self.frame().in_parameters => Role::ParametersEnd,
            (TokenKind::Mark, "|") if last == Some(Role::BlockEnd) && lists_parameters() => Role::Prefix,
            (TokenKind::Mark, "!") => Role::Prefix,
            (TokenKind::Mark, "-" | "+") if last == Some(Role::BlockEnd) => Role::Unsure,
            (TokenKind::Mark, _) if matches!(last, Some(Role::Operand | Role::BlockEnd)) => Role::Infix,
            (TokenKind::Mark, "-" | "+" | "|" | ".." | "..=") => Role::Prefix,
            (TokenKind::Mark, "||") => Role::ParametersEnd,
            (TokenKind::Mark, _) => Role::Infix,
            _ => Role::Operand,
        }
    }

    /// Of the line that starts with the first of `rest`. A comment goes with the code below it.
    fn indentation(&self, rest: &[Token<'_>]) -> usize {
        let frame = self.frame();
        if rest[0].closes() {
            return frame.outer;
        }
        if let ("{", Some(heading)) = (rest[0].text, frame.heading) {
            return heading;
        }
        let code = rest.iter().take(100).position(|token| token.kind != TokenKind::Comment);
        let follows_operator = matches!(self.last, Some((_, Role::Infix | Role::ParametersEnd)));
        frame.inner
            + usize::from(follows_operator || code.is_some_and(|at| self.role(&rest[at..]) == Role::Infix))
    }

    /// Whether a space belongs before a token that is not first on its line. None leaves it to the author.
    fn spaced(&self, token: &Token<'_>, role: Role) -> Option<bool> {
        let (last, last_role) = self.last?;
        let mark = |token: &Token<'a>| if token.kind == TokenKind::Mark { token.text } else { "" };
        let next = if token.kind == TokenKind::Mark { token.text } else { "" };
        Some(match (mark(&last), next) {
            (_, "," | ";" | ":" | ")" | "]") | ("(" | "[" | "?[", _) | ("{" | "#{", "}") => false,
            (_, "." | "?." | "::" | "?[") | ("." | "?." | "::", _) => false,
            (_, ".." | "..=") if role == Role::Infix => false,
            ("..", "=>") => true,
            (".." | "..=", _) => false,
            (_, "(" | "[" | "!") if last_role == Role::Operand => false,
            ("}", "(" | "[") => return None,
            _ if last_role == Role::Unsure => return None,
            (_, "|") if role == Role::ParametersEnd => false,
            _ => last_role != Role::Prefix,
        })
    }

    /// Whether Rhai would read the two differently with no space between, as it would `( )` or `- 1`.
    fn would_merge(&self, first: &Token<'_>, second: &Token<'_>) -> bool {
        let read = |gap| rhai_tokens(self.engine, &[first.text, gap, second.text, " "].concat());
        read("") != read(" ")
    }

    fn pass(&mut self, token: Token<'a>, role: Role) {
        let (indent, depth) = (self.indent, self.frames.len());
        let frame = &mut self.frames[depth - 1];
        match (token.kind, token.text) {
            (TokenKind::Keyword, "if" | "else" | "while" | "for" | "switch" | "fn") => {
                frame.heading = Some(indent);
            }
            (TokenKind::Mark, ";" | "=>") => frame.heading = None,
            (TokenKind::Mark, "|") => frame.in_parameters = role == Role::Prefix,
            _ if token.opens() => {
                let outer = frame.heading.take_if(|_| token.text == "{").unwrap_or(indent);
                self.frames.push(Frame { outer, inner: outer + 1, ..Frame::default() });
            }
            _ if token.closes() && depth > 1 => drop(self.frames.pop()),
            _ => {}
        }
        self.last = Some((token, role));
    }
}
