//! Text into a tree of positioned values, within the limits.

use std::collections::HashMap;

use libyaml_safer::{EventData, Parser};

use super::{Document, Field, Mark, Node, NodeId, Value};
use crate::core::pack::Problem;

const MAX_EXPANDED_BYTES: usize = 16 << 20;
/// The parser slows down with the square of the depth.
const MAX_DEPTH: usize = 40;

impl From<libyaml_safer::Mark> for Mark {
    fn from(mark: libyaml_safer::Mark) -> Self {
        Self { byte: mark.index as usize, line: mark.line as usize, column: mark.column as usize }
    }
}

impl Document {
    /// `file` names it in messages.
    pub fn parse(file: &str, text: &str) -> Result<Self, Vec<Problem>> {
        // The parser panics if a file ends inside a block or an escape.
        let ending = if text.ends_with('\n') { "" } else { "\n" };
        let text = &*format!("{}{ending}", super::json::as_yaml(text));
        let document = Self { file: file.to_owned(), text: text.into(), nodes: Vec::new(), root: 0 };
        let mut scanner =
            Scanner { document, open: Vec::new(), anchors: HashMap::new(), sizes: Vec::new(), expanded: 0 };
        match scanner.scan(text) {
            Ok(()) => match scanner.document.split_number() {
                None => Ok(scanner.document),
                Some(problem) => Err(vec![problem]),
            },
            Err((mark, message)) => Err(vec![scanner.document.problem_at(mark, &message)]),
        }
    }

    fn syntax_error(&self, error: &libyaml_safer::Error) -> Refusal {
        let mark = error.problem_mark().map(Mark::from).unwrap_or_default();
        if let Some(start) = error.context_mark().map(Mark::from) {
            match error.context() {
                Some("while scanning an alias" | "while scanning an anchor") => {
                    return (
                        start,
                        "a value can't start with an unquoted `*` or `&`; put it in quotes".into(),
                    );
                }
                Some("while scanning a quoted scalar") => {
                    return (start, "this quote is never closed; end the text with the same mark".into());
                }
                _ => {}
            }
        }
        let mut so_far = self.text.lines().enumerate().take(mark.line + 1).skip(mark.line.saturating_sub(2));
        if let Some(slip) = so_far.find_map(|(number, line)| earlier_slip(number, line)) {
            return slip;
        }
        let line = self.line(mark.line).unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let message = match line.chars().nth(mark.column) {
            _ if indent.contains('\t') => {
                "this line is indented with a tab; YAML takes only spaces there".to_owned()
            }
            _ if indent.contains('\u{a0}') => {
                "this line is indented with a non-breaking space; type plain spaces instead".to_owned()
            }
            _ if line.trim_start().starts_with("```") => {
                "this line is a Markdown fence; remove it, and the one that ends the text".to_owned()
            }
            Some(first @ ('@' | '`' | '%')) => format!(
                "a value can't start with an unquoted `{first}`; quote it or, for a map, write `map: |` and \
                 indent every row below it at least as far as the first"
            ),
            Some(letter) if letter.is_alphabetic() && mark.column > 0 && line.chars().nth(mark.column - 1) == Some('\'') => {
                "this apostrophe ends the text that `'` began; use double quotes around the text, or write `''`".to_owned()
            }
            Some(':') if error.problem().starts_with("mapping values") => {
                "a `: ` here starts a new key; put the text in quotes, or check the indentation here and on the line above"
                    .to_owned()
            }
            _ => format!(
                "this is not valid YAML: {}; check the indentation, quotes and brackets here and just above",
                error.problem()
            ),
        };
        (mark, message)
    }
}

/// Slips that the parser notices only a line or two later.
fn earlier_slip(number: usize, line: &str) -> Option<Refusal> {
    let (byte, message) = match line.find(":\u{a0}") {
        Some(colon) => (colon + 1, "this is a non-breaking space; type a plain space instead"),
        None if line.trim_start().starts_with("// ") => {
            (line.find('/')?, "`//` does not start a comment in a pack; use `#`")
        }
        None => return None,
    };
    Some((Mark { byte: 0, line: number, column: line[..byte].chars().count() }, message.to_owned()))
}

/// The parser panics on some tags, as in `[!, a]`. So it is shown `@` for `!`, with which no value may start.
fn first_tag(text: &str) -> Option<Mark> {
    let masked = text.contains('!').then(|| text.replace('!', "@"))?;
    let mut input = masked.as_bytes();
    let mut parser = Parser::new();
    parser.set_input_string(&mut input);
    let mut depth = 0;
    while depth <= MAX_DEPTH {
        match parser.next()?.map(|event| event.data) {
            Ok(EventData::SequenceStart { .. } | EventData::MappingStart { .. }) => depth += 1,
            Ok(EventData::SequenceEnd | EventData::MappingEnd) => depth -= 1,
            Ok(_) => {}
            Err(error) => {
                let mark = Mark::from(error.problem_mark()?);
                return (text.as_bytes().get(mark.byte) == Some(&b'!')).then_some(mark);
            }
        }
    }
    None
}

type Refusal = (Mark, String);

struct Scanner {
    document: Document,
    open: Vec<Open>,
    anchors: HashMap<String, NodeId>,
    /// By node, with its aliases expanded.
    sizes: Vec<Size>,
    expanded: usize,
}

#[derive(Clone, Copy)]
struct Size {
    bytes: usize,
    depth: usize,
}

/// A list or map whose end has not come yet.
struct Open {
    start: Mark,
    anchor: Option<String>,
    children: Vec<NodeId>,
}

impl Scanner {
    fn scan(&mut self, text: &str) -> Result<(), Refusal> {
        self.refuse_control_codes(text)?;
        if let Some(mark) = first_tag(text) {
            return Err((
                mark,
                "an unquoted `!` starts a YAML tag; put the value in quotes, as in \"!\"".into(),
            ));
        }
        let mut input = text.as_bytes();
        let mut parser = Parser::new();
        parser.set_input_string(&mut input);
        for event in parser {
            let event = event.map_err(|error| self.document.syntax_error(&error))?;
            let (start, end) = (event.start_mark.into(), event.end_mark.into());
            match event.data {
                EventData::DocumentStart { .. } if !self.document.nodes.is_empty() => {
                    return Err((start, "a second YAML document starts here; keep one in each file".into()));
                }
                EventData::Alias { anchor } => {
                    let missing = || {
                        (start, format!("`*{anchor}` names no earlier `&{anchor}`; if it is text, quote it"))
                    };
                    let node = *self.anchors.get(&anchor).ok_or_else(missing)?;
                    self.attach(node, self.sizes[node].bytes, start)?;
                }
                EventData::Scalar { anchor, value, style, .. } => {
                    let bytes = value.len() + 1;
                    let node = Node { start, end, value: Value::Scalar { text: value, style } };
                    self.add(node, anchor, Size { bytes, depth: 0 }, bytes)?;
                }
                EventData::SequenceStart { anchor, .. } | EventData::MappingStart { anchor, .. } => {
                    self.open.push(Open { start, anchor, children: Vec::new() });
                    self.check_depth(0, start)?;
                }
                EventData::SequenceEnd => self.close(end, |_, items| Ok(Value::List(items)))?,
                EventData::MappingEnd => self.close(end, Self::fields)?,
                _ => {}
            }
        }
        if self.document.nodes.is_empty() {
            return Err((
                Mark::default(),
                "the file is empty; `rhaid pack new DIR` writes a pack to start from".into(),
            ));
        }
        Ok(())
    }

    fn refuse_control_codes(&self, text: &str) -> Result<(), Refusal> {
        // YAML also ends a line at the last three, which would put every later position out.
        let is_code = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
        for (line, content) in text.lines().enumerate() {
            if let Some((column, code)) = content.chars().enumerate().find(|&(_, c)| is_code(c)) {
                let message =
                    format!("the invisible character {} is not allowed; remove it", code.escape_unicode());
                return Err((Mark { byte: 0, line, column }, message));
            }
        }
        Ok(())
    }

    fn close(
        &mut self,
        end: Mark,
        value: fn(&Self, Vec<NodeId>) -> Result<Value, Refusal>,
    ) -> Result<(), Refusal> {
        let Some(Open { start, anchor, children }) = self.open.pop() else { return Ok(()) };
        let sizes = children.iter().map(|&child| self.sizes[child]);
        let size = Size {
            bytes: 1 + sizes.clone().map(|size| size.bytes).sum::<usize>(),
            depth: 1 + sizes.map(|size| size.depth).max().unwrap_or(0),
        };
        let value = value(self, children)?;
        self.add(Node { start, end, value }, anchor, size, 1)
    }

    fn fields(&self, children: Vec<NodeId>) -> Result<Value, Refusal> {
        let fields: Vec<Field> =
            children.chunks_exact(2).map(|pair| Field { key: pair[0], value: pair[1] }).collect();
        let mut seen = HashMap::new();
        for field in &fields {
            let mark = self.document.nodes[field.key].start;
            if let Some(name) = self.document.text_of(field.key)
                && let Some(first) = seen.insert(name, mark.line + 1)
            {
                return Err((
                    mark,
                    format!("duplicate key `{name}`, first given on line {first}; keep one of them"),
                ));
            }
        }
        Ok(Value::Map(fields))
    }

    fn add(
        &mut self,
        node: Node,
        anchor: Option<String>,
        size: Size,
        new_bytes: usize,
    ) -> Result<(), Refusal> {
        let (id, start) = (self.document.nodes.len(), node.start);
        self.document.nodes.push(node);
        self.sizes.push(size);
        // `serde_yaml` confuses the anchors that follow one whose name is used again.
        if let Some(anchor) = anchor
            && self.anchors.insert(anchor.clone(), id).is_some()
        {
            return Err((start, format!("duplicate anchor `&{anchor}`; rename it, or write `*{anchor}`")));
        }
        self.attach(id, new_bytes, start)
    }

    fn attach(&mut self, node: NodeId, new_bytes: usize, mark: Mark) -> Result<(), Refusal> {
        self.check_depth(self.sizes[node].depth, mark)?;
        self.expanded += new_bytes;
        if self.expanded > MAX_EXPANDED_BYTES {
            let limit = MAX_EXPANDED_BYTES >> 20;
            return Err((
                mark,
                format!("with its aliases expanded, the file is larger than {limit} MiB; split it up"),
            ));
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => self.document.root = node,
        }
        Ok(())
    }

    fn check_depth(&self, below: usize, mark: Mark) -> Result<(), Refusal> {
        if self.open.len() + below > MAX_DEPTH {
            return Err((
                mark,
                format!("values are nested more than {MAX_DEPTH} deep; look for unclosed brackets"),
            ));
        }
        Ok(())
    }
}
