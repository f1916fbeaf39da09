//! A file's text as words and brackets, so that a message can quote the learner's own code and rewrite it.
//!
//! Rhai's tokens have no ends, and go astray in Python's comments and strings. This reads Rhai, Python and
//! JavaScript alike, and any other text without failing.

use std::ops::Range;

use rhai::Position;

/// The marks of more than one character, longest first.
const MARKS: &[&str] = &[
    "===", "!==", "...", "..=", "??=", "||=", "**=", "==", "!=", "<=", ">=", "=>", "->", "&&", "||", "??",
    "?.", "?[", "::", "..", "++", "--", "+=", "-=", "*=", "/=", "%=", "**", "<<", ">>", "#{",
];
const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "**=", "??=", "||="];
/// Words that are never a value, in any of the three languages.
const KEYWORDS: &[&str] = &[
    "and", "const", "do", "elif", "else", "fn", "for", "if", "in", "is", "lambda", "let", "loop", "not",
    "of", "or", "return", "switch", "throw", "until", "var", "while",
];
/// What no expression reaches across.
const BOUNDS: &[&str] = &[
    ",", ";", ":", "?", "=>", "|", "const", "elif", "else", "for", "if", "let", "return", "throw", "until",
    "while",
];
/// What divides a condition into clauses.
pub const LOGIC: &[&str] = &["&&", "||", "and", "or"];

/// Some words in a row, by their indices.
pub type Words = Range<usize>;

/// An index past either end stands for an empty word, so that looking around needs no checks.
pub struct Code<'a> {
    pub source: &'a str,
    /// Without comments.
    spans: Vec<Range<usize>>,
    /// For a bracket, the one that it pairs with.
    partners: Vec<Option<usize>>,
    /// The opening bracket around each word.
    parents: Vec<Option<usize>>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut code = Self { source, spans: Vec::new(), partners: Vec::new(), parents: Vec::new() };
        let (mut start, mut open) = (0, Vec::new());
        while start < source.len() {
            let in_text = open.last().is_some_and(|&open| code.word(open) == "`");
            let (length, is_word) =
                if in_text { text_piece(&source[start..]) } else { next_piece(&source[start..]) };
            if is_word {
                let at = code.spans.len();
                code.spans.push(start..start + length);
                let partner = open.pop_if(|&mut open| closer(code.word(open)) == Some(code.word(at)));
                code.partners.push(partner);
                code.parents.push(open.last().copied());
                partner.iter().for_each(|&partner| code.partners[partner] = Some(at));
                open.extend(code.opens(at).then_some(at));
            }
            start += length;
        }
        code
    }

    pub fn all(&self) -> Words {
        0..self.spans.len()
    }

    pub fn word(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |span| &self.source[span.clone()])
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    /// Whether the words from `at` on are those of `pattern`, in which `_` is any name.
    pub fn reads(&self, at: usize, pattern: &str) -> bool {
        let fits = |part: &str, at: usize| if part == "_" { self.is_name(at) } else { self.word(at) == part };
        at < self.spans.len() && pattern.split(' ').zip(at..).all(|(part, at)| fits(part, at))
    }

    pub fn start(&self, at: usize) -> usize {
        self.spans.get(at).map_or(self.source.len(), |span| span.start)
    }

    pub fn end(&self, at: usize) -> usize {
        self.spans.get(at).map_or(self.source.len(), |span| span.end)
    }

    /// As written, with the spaces and comments between them.
    pub fn text(&self, words: Words) -> &'a str {
        if words.is_empty() { "" } else { &self.source[self.start(words.start)..self.end(words.end - 1)] }
    }

    /// The text, in brackets unless a dot can follow it as it is.
    pub fn operand(&self, words: Words) -> String {
        let is_simple = self.operand_end(words.start) >= words.end && !self.is_sign(words.start);
        if is_simple { self.text(words).to_owned() } else { format!("({})", self.text(words)) }
    }

    /// The word that starts at a position, or the empty one after the last if only space is left.
    pub fn at(&self, position: Position) -> Option<usize> {
        let line: usize = self.source.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
        let column = self.source[line..].chars().take(position.position().unwrap_or(1) - 1);
        let offset = line + column.map(char::len_utf8).sum::<usize>();
        let at = self.spans.partition_point(|span| span.start < offset);
        (self.start(at) == offset || self.source[offset..].trim().is_empty()).then_some(at)
    }

    pub fn position(&self, at: usize) -> Position {
        self.position_of(self.start(at))
    }

    pub fn position_of(&self, offset: usize) -> Position {
        let line = self.source[..offset].matches('\n').count() + 1;
        let column = self.source[self.line_start(offset)..offset].chars().count() + 1;
        match (u16::try_from(line), u16::try_from(column)) {
            (Ok(line), Ok(column)) => Position::new(line, column),
            _ => Position::NONE,
        }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.source[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The offset at which the line that a word ends on does.
    pub fn line_end(&self, at: usize) -> usize {
        self.source[self.end(at)..].find('\n').map_or(self.source.len(), |length| self.end(at) + length)
    }

    /// The space at the start of a word's line.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.source[self.line_start(self.start(at))..self.start(at)];
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn starts_line(&self, at: usize) -> bool {
        at == 0 || at >= self.spans.len() || self.source[self.end(at - 1)..self.start(at)].contains('\n')
    }

    pub fn is_name(&self, at: usize) -> bool {
        let word = self.word(at);
        word.starts_with(|it: char| it.is_alphabetic() || it == '_') && !KEYWORDS.contains(&word)
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.word(at).starts_with(|it: char| it.is_ascii_digit())
    }

    pub fn is_string(&self, at: usize) -> bool {
        self.word(at).len() > 1 && self.word(at).starts_with(['"', '\'', '`'])
    }

    pub fn is_assignment(&self, at: usize) -> bool {
        ASSIGNMENTS.contains(&self.word(at))
    }

    fn is_sign(&self, at: usize) -> bool {
        matches!(self.word(at), "-" | "!")
    }

    /// Whether a variable of this name is mentioned here, and not a property.
    pub fn is_variable(&self, at: usize, name: &str) -> bool {
        self.word(at) == name && !matches!(self.before(at), "." | "?." | "::")
    }

    pub fn mentions(&self, mut words: Words, name: &str) -> bool {
        words.any(|at| self.is_variable(at, name))
    }

    /// `wanted`, with a number after it if the script has such a variable already.
    pub fn fresh_name(&self, wanted: &str) -> String {
        let numbered = (2..10).map(|number| format!("{wanted}{number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names.find(|name| !self.mentions(self.all(), name)).unwrap_or_else(|| format!("my_{wanted}"))
    }

    pub fn opens(&self, at: usize) -> bool {
        closer(self.word(at)).is_some() && !self.closes(at)
    }

    pub fn closes(&self, at: usize) -> bool {
        matches!(self.word(at), ")" | "]" | "}") || self.partner(at).is_some_and(|partner| partner < at)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        *self.partners.get(at)?
    }

    /// The opening bracket around a word.
    pub fn parent(&self, at: usize) -> Option<usize> {
        *self.parents.get(at)?
    }

    /// The word after this one, or after the brackets that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).filter(|&partner| partner > at).unwrap_or(at) + 1
    }

    /// Those of the words that are in no brackets of their own. An opening bracket stands for its pair.
    pub fn outer(&self, words: Words) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(words.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < words.end)
    }

    pub fn find(&self, words: Words, word: &str) -> Option<usize> {
        self.outer(words).find(|&at| self.word(at) == word)
    }

    /// What stands between a bracket and its partner.
    pub fn inside(&self, open: usize) -> Option<Words> {
        Some(open + 1..self.partner(open).filter(|&close| close > open)?)
    }

    /// The parts between commas. The commas between a closure's parameters don't count.
    pub fn items(&self, words: Words) -> Vec<Words> {
        let (mut items, mut start, mut awaited) = (Vec::new(), words.start, None);
        for at in self.outer(words.clone()) {
            match (self.word(at), awaited) {
                (word, Some(end)) if word == end => awaited = None,
                ("|", None) if at == start => awaited = Some("|"),
                ("lambda", None) => awaited = Some(":"),
                (",", None) => items.push(std::mem::replace(&mut start, at + 1)..at),
                _ => {}
            }
        }
        items.extend((start < words.end).then_some(start..words.end));
        items
    }

    pub fn arguments(&self, open: usize) -> Option<Vec<Words>> {
        Some(self.items(self.inside(open)?))
    }

    pub fn ends_value(&self, at: usize) -> bool {
        self.is_name(at) || self.is_number(at) || self.is_string(at) || self.closes(at)
    }

    /// Whether a `(` or `[` calls or indexes what comes before it.
    pub fn follows_value(&self, open: usize) -> bool {
        !self.starts_line(open) && self.ends_value(open - 1) && self.before(open) != "}"
    }

    /// Whether a new statement starts here without a `;` before it, as Python and JavaScript allow.
    fn breaks_before(&self, at: usize) -> bool {
        let goes_on = !self.is_name(at) && !self.opens(at) && !matches!(self.word(at), "fn" | "++" | "--");
        let in_block = self.parent(at).is_none_or(|open| self.word(open) == "{");
        let ended = self.ends_value(at.wrapping_sub(1)) || matches!(self.before(at), "++" | "--" | "return");
        self.starts_line(at) && in_block && ended && (!goes_on || KEYWORDS.contains(&self.word(at)))
    }

    /// Where a chain such as `a.b(c)[d]` starts, given one of its outer words.
    pub fn operand_start(&self, mut at: usize) -> usize {
        loop {
            at = self.partner(at).unwrap_or(at).min(at);
            match self.word(at) {
                "(" | "[" | "?[" if self.follows_value(at) => at -= 1,
                "." | "?." | "::" if at > 0 => at -= 1,
                _ if matches!(self.before(at), "." | "?." | "::") => at -= 1,
                _ => return at,
            }
        }
    }

    /// The word after the chain that starts here.
    pub fn operand_end(&self, mut at: usize) -> usize {
        while self.is_sign(at) {
            at += 1;
        }
        at = self.after(at);
        loop {
            match self.word(at) {
                "(" | "[" | "?[" if !self.starts_line(at) => at = self.after(at),
                "." | "?." | "::" => at += 2,
                _ => return at.min(self.spans.len()),
            }
        }
    }

    /// Where the expression that ends before `end` starts. It stops at `bounds` too.
    pub fn expression_start(&self, end: usize, bounds: &[&str]) -> usize {
        let mut start = end;
        while start > 0 && (start == end || !self.breaks_before(start)) {
            let last = start - 1;
            let first = self.partner(last).unwrap_or(last).min(last);
            if self.opens(last) || self.word(first) == "{" || self.is_bound(last, bounds) {
                break;
            }
            start = first;
        }
        start
    }

    /// The word after the expression that starts here. It stops at `bounds` too.
    pub fn expression_end(&self, start: usize, bounds: &[&str]) -> usize {
        let ends = |&at: &usize| {
            let starts_block = self.word(at) == "{" && at > start && self.ends_value(at - 1);
            self.closes(at)
                || starts_block
                || self.is_bound(at, bounds)
                || at > start && self.breaks_before(at)
        };
        self.outer(start..self.spans.len()).find(ends).unwrap_or(self.spans.len())
    }

    fn is_bound(&self, at: usize, bounds: &[&str]) -> bool {
        BOUNDS.contains(&self.word(at)) || bounds.contains(&self.word(at)) || self.is_assignment(at)
    }

    /// The word after a value that runs to the end of its item or statement, such as an assignment's.
    pub fn value_end(&self, start: usize) -> usize {
        let end = self.statement_end(start);
        self.find(start..end, ",").unwrap_or(end)
    }

    /// The first word of the statement that holds a word which is in no brackets but a block's.
    pub fn statement_start(&self, mut at: usize) -> usize {
        while at > 0 && !self.breaks_before(at) && self.before(at) != ";" && !self.opens(at - 1) {
            let first = self.partner(at - 1).unwrap_or(at - 1);
            if self.word(first) == "{" || self.before(at) == ":" && self.starts_line(at) {
                break;
            }
            at = first;
        }
        at
    }

    /// The `;` that ends a simple statement, or the word after it if it has none.
    pub fn statement_end(&self, start: usize) -> usize {
        let ends =
            |&at: &usize| self.word(at) == ";" || self.closes(at) || at > start && self.breaks_before(at);
        self.outer(start..self.spans.len()).find(ends).unwrap_or(self.spans.len())
    }

    /// The brackets around a word, innermost first.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(at), |&open| self.parent(open))
    }
}

fn closer(open: &str) -> Option<&'static str> {
    match open {
        "(" => Some(")"),
        "[" | "?[" => Some("]"),
        "{" | "#{" | "${" => Some("}"),
        "`" => Some("`"),
        _ => None,
    }
}

/// The length of what `rest` starts with, and whether that is a word and not space or a comment.
fn next_piece(rest: &str) -> (usize, bool) {
    let until =
        |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
    let run = |start: usize| {
        rest[start..].find(|it: char| !it.is_alphanumeric() && it != '_').map_or(rest.len(), |at| start + at)
    };
    let first = rest.chars().next().unwrap_or(' ');
    match first {
        _ if first.is_whitespace() => (first.len_utf8(), false),
        _ if rest.starts_with("//") || first == '#' && !rest.starts_with("#{") => (until(0, "\n"), false),
        _ if rest.starts_with("/*") => (until(2, "*/"), false),
        _ if rest.starts_with("\"\"\"") || rest.starts_with("'''") => (until(3, &rest[..3]), true),
        // Text with code in it is read like brackets around that code.
        '`' if rest[..until(1, "`")].contains("${") => (1, true),
        '`' => (until(1, "`"), true),
        '"' | '\'' => (string_length(rest, first), true),
        '0'..='9' => match rest.as_bytes()[run(0)..] {
            [b'.', b'0'..=b'9', ..] => (run(run(0) + 1), true),
            _ => (run(0), true),
        },
        _ if run(0) > 0 => (run(0), true),
        _ => {
            (MARKS.iter().find(|mark| rest.starts_with(**mark)).map_or(first.len_utf8(), |it| it.len()), true)
        }
    }
}

/// As [`next_piece`], between backticks.
fn text_piece(rest: &str) -> (usize, bool) {
    let code = rest.match_indices(['`', '$']).find(|&(at, mark)| mark == "`" || rest[at..].starts_with("${"));
    match code {
        Some((0, mark)) => (if mark == "`" { 1 } else { 2 }, true),
        Some((at, _)) => (at, false),
        None => (rest.len(), false),
    }
}

/// A string that its line doesn't close runs to the end of that line.
fn string_length(rest: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, character) in rest.char_indices().skip(1) {
        if character == '\n' || character == quote && !escaped {
            return at + usize::from(character == quote);
        }
        escaped = character == '\\' && !escaped;
    }
    rest.len()
}
