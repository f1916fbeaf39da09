//! What may be typed at the cursor.
//!
//! A placeholder goes where the word is still missing. The code is then read as usual, and the place that
//! the word has in it tells which names fit.

use std::collections::HashSet;

use super::catalogue::{Catalogue, Native};
use super::describe;
use super::model::{Callee, Context, FunctionId, Model, Shape, Type, VariableId, VariableKind, infer};
use super::protocol::{Completion, Completions, Doc, File, Kind, Span};
use super::syntax::{KEYWORDS, Lines, Token, TokenKind, Tree, lex, parse};
use crate::core::engine::Decision;

const PLACEHOLDER: &str = "cursor__";
const TOP_LEVEL_KEYWORDS: &[&str] = &["fn", "import", "as", "export", "private"];

pub fn complete(catalogue: &Catalogue<'_>, files: &[File], file: usize, at: usize) -> Completions {
    let Some(cursor) = Cursor::new(&files[file].text, at) else {
        return Completions { span: Span::new(at, at), items: Vec::new() };
    };
    let mut files = files.to_vec();
    let rest = files[file].text[cursor.word.end..].to_owned();
    // Even a whole word is replaced, since one such as `in` may be the start of a name.
    files[file].text.replace_range(cursor.word.range(), PLACEHOLDER);
    if cursor.quoting == Quoting::Unclosed {
        files[file].text.insert(cursor.word.start + PLACEHOLDER.len(), '"');
    }
    let trees: Vec<Tree> = files.iter().map(|file| parse(&file.text)).collect();
    let model = infer(catalogue, &files, &trees);
    let at = cursor.word.start + 1;
    let expected = model.expected_at(file, at);
    let mut offer = Offer { model: &model, file, at, rest: &rest, expected, items: Vec::new() };
    match cursor.quoting {
        Quoting::None => offer.code(),
        quoting => offer.string(if quoting == Quoting::Unclosed { "\"" } else { "" }),
    }
    let (mut items, mut seen) = (offer.items, HashSet::new());
    // An earlier name hides a later one of its kind, as a local variable hides a constant.
    items.retain(|(_, it)| it.label != PLACEHOLDER && seen.insert((it.label.clone(), it.insert.clone())));
    items.sort_by_key(|&(fits, _)| !fits);
    Completions { span: cursor.word, items: items.into_iter().map(|(_, item)| item).collect() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    None,
    Closed,
    Unclosed,
}

struct Cursor {
    word: Span,
    quoting: Quoting,
}

impl Cursor {
    /// None in a comment, a number or other text where nothing is offered.
    fn new(text: &str, at: usize) -> Option<Self> {
        let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let word = Span::new(
            text[..at].trim_end_matches(is_word).len(),
            text.len() - text[at..].trim_start_matches(is_word).len(),
        );
        let (tokens, line) = (lex(text), Lines::of(text).around(at).1);
        let Some(token) = tokens.iter().rev().find(|token| token.start < at) else {
            return Some(Self { word, quoting: Quoting::None });
        };
        let inside = at < token.end() || token.unclosed && at == token.end();
        match token.kind {
            TokenKind::String if inside && token.text.starts_with('"') => {
                // With this quote still unpaired, the next string's first quote seems to close it.
                let unpaired =
                    tokens.iter().any(|it| it.unclosed && it.start >= token.start && line.touches(it.start));
                Some(match unpaired {
                    true => Self { word: Span::new(token.start + 1, word.end), quoting: Quoting::Unclosed },
                    false => Self { word: token.inner().span(), quoting: Quoting::Closed },
                })
            }
            TokenKind::Comment if inside || token.text.starts_with("//") && token.start >= line.start => None,
            TokenKind::String | TokenKind::Char | TokenKind::Text if inside => None,
            TokenKind::Int | TokenKind::Float | TokenKind::String if at <= token.end() => None,
            // Editors ask after each `:`, in case it ends a `::`.
            TokenKind::Mark if token.text == ":" && at == token.end() => None,
            _ => Some(Self { word, quoting: Quoting::None }),
        }
    }
}

struct Offer<'m, 'a> {
    model: &'m Model<'a>,
    file: usize,
    /// Inside the placeholder.
    at: usize,
    /// The text after the word.
    rest: &'m str,
    expected: Type,
    /// Each with whether it is of the expected type.
    items: Vec<(bool, Completion)>,
}

impl<'a> Offer<'_, 'a> {
    fn token_before(&self) -> Option<&'a Token<'a>> {
        let tree = &self.model.trees[self.file];
        tree.tokens[..tree.token_before(self.at)?].iter().rev().find(|token| token.kind != TokenKind::Comment)
    }

    fn add(&mut self, label: &str, kind: Kind, doc: Doc, fits: bool) {
        self.items.push((
            fits,
            Completion { label: label.to_owned(), kind, insert: label.to_owned(), cursor: None, doc },
        ));
    }

    /// Extends what the last item inserts, with the cursor between the two parts.
    fn then(&mut self, before_cursor: &str, after_cursor: &str) {
        if let Some((_, item)) = self.items.last_mut() {
            item.insert.push_str(before_cursor);
            item.cursor = (!after_cursor.is_empty()).then_some(item.insert.len());
            item.insert.push_str(after_cursor);
        }
    }

    fn brackets(&mut self, has_parameters: bool) {
        match has_parameters {
            _ if self.rest.starts_with('(') => {}
            true => self.then("(", ")"),
            false => self.then("()", ""),
        }
    }

    fn fits(&self, kind: &Type) -> bool {
        kind.without_nothing().shapes().any(|shape| self.expected.has(shape))
    }

    fn string(&mut self, closing: &str) {
        let model = self.model;
        let callees = model.call_at(self.file, self.at).map_or(&[][..], |call| &call.callees);
        let calls = |name: &str| {
            let is_it = |it: &Callee| matches!(it, Callee::Native { id, .. } if model.catalogue.natives[*id].signature.name == name);
            callees.iter().any(is_it)
        };
        if self.token_before().is_some_and(|token| token.text == "import") {
            let own = self.file;
            for file in (1..model.files.len()).filter(|&file| file != own) {
                let name = &model.files[file].name;
                self.add(
                    name.strip_suffix(".rhai").unwrap_or(name),
                    Kind::Module,
                    describe::module(model, file),
                    true,
                );
            }
        } else if let Some(Context::Member(owner)) =
            model.occurrence_at(self.file, self.at).map(|it| &it.context)
        {
            self.fields(owner, |_| true);
        } else if calls("can") {
            for entry in model.catalogue.api.entries.iter().filter(|entry| entry.extra) {
                let doc =
                    Doc { signature: entry.signature.to_string(), doc: entry.doc.into(), ..Doc::default() };
                self.add(entry.signature.name, Kind::Word, doc, true);
            }
        } else if calls("Fn") {
            for (id, item) in model.items_of(self.file) {
                self.add(item.name.text, Kind::Function, describe::function(model, id).doc, true);
            }
        } else {
            self.words("");
        }
        self.items.iter_mut().for_each(|(_, item)| item.insert.push_str(closing));
    }

    fn words(&mut self, quote: &str) {
        for noun in self.expected.clone().nouns() {
            for word in self.model.catalogue.words(noun).into_iter().flatten() {
                self.add(
                    &format!("{quote}{word}{quote}"),
                    Kind::Word,
                    describe::word_set(self.model, noun),
                    true,
                );
            }
        }
    }

    fn code(&mut self) {
        let model = self.model;
        let before = self.token_before().map_or("", |token| token.text);
        match model.occurrence_at(self.file, self.at).map(|it| &it.context) {
            Some(Context::Member(owner)) if matches!(before, "." | "?.") => self.members(owner),
            Some(Context::Module(Some(file))) => {
                for (id, _) in model.items_of(*file).filter(|(_, item)| !item.private) {
                    self.function(id, Kind::Function);
                }
                model.modules[*file].exports.values().for_each(|&id| self.variable(id));
            }
            Some(Context::Global) => {
                model.modules[self.file].constants.values().for_each(|&id| self.variable(id))
            }
            Some(Context::FunctionName) => self.decisions(""),
            Some(Context::Expression) | None if !matches!(before, "." | "?." | "::") => self.names(before),
            _ => {}
        }
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.model.variables[id];
        let kind =
            if variable.declared_as == VariableKind::Constant { Kind::Constant } else { Kind::Variable };
        self.add(variable.name.text, kind, describe::variable(self.model, id), self.fits(&variable.kind));
    }

    fn function(&mut self, id: FunctionId, kind: Kind) {
        let function = &self.model.functions[id];
        let name = function.item.map_or("", |item| item.name.text);
        self.add(name, kind, describe::function(self.model, id).doc, self.fits(&function.returns));
        self.brackets(!function.parameters.is_empty());
    }

    fn natives(&mut self, test: impl Fn(&Native) -> bool) {
        for native in self.model.catalogue.natives.iter().filter(|it| it.off.is_none() && test(it)) {
            let gives = native.signature.returns.unwrap_or_default();
            let fits = !native.standard
                && (self.expected.has(Shape::Named(gives)) || self.expected.has(Shape::Word(gives)));
            self.add(native.signature.name, native.kind(), native.doc(), fits);
            if native.signature.parameters.is_some() {
                self.brackets(native.arity() > 0);
            }
        }
    }

    fn fields(&mut self, owner: &Type, test: impl Fn(&str) -> bool) {
        for (name, kind) in self.model.stores.fields(owner).into_iter().filter(|(name, _)| test(name)) {
            self.add(name, Kind::Field, describe::field(self.model, self.file, owner, name, &kind), false);
        }
    }

    fn members(&mut self, owner: &Type) {
        let model = self.model;
        self.fields(owner, rhai::is_valid_identifier);
        for (id, item) in model.items_of(self.file) {
            let function = &model.functions[id];
            let is_new = !function.is_called && !model.is_decision(id) && owner.stores().next().is_some();
            let takes_it = is_new || function.this.shapes().any(|shape| owner.has(shape));
            if function.uses_this
                && takes_it
                && (item.name.text == Decision::INIT.name || !model.is_decision(id))
            {
                self.function(id, Kind::Method);
            }
        }
        // Nobody wants `this.keys()`, and `this.` has the most use for a short list.
        if owner.has(Shape::Container("map", model.modules[self.file].memory)) {
            return;
        }
        self.natives(|native| match owner.is_unknown() {
            true => native.signature.owner.is_some(),
            false => owner.shapes().any(|shape| native.belongs_to(shape.owner_name())),
        });
    }

    fn names(&mut self, before: &str) {
        let (model, at) = (self.model, self.at);
        let in_function = model.trees[self.file].functions.iter().any(|item| item.body.span.touches(at));
        self.words("\"");
        let mut locals: Vec<VariableId> = (0..model.variables.len())
            .filter(|&id| {
                let it = &model.variables[id];
                it.file == self.file && it.visible.touches(at) && it.top_level != in_function
            })
            .collect();
        locals.sort_by_key(|&id| std::cmp::Reverse(model.variables[id].name.start));
        let module = &model.modules[self.file];
        let constants = module.constants.values().copied().filter(|_| in_function);
        locals.into_iter().chain(constants).for_each(|id| self.variable(id));
        if !in_function && matches!(before, "" | ";" | "}") {
            self.decisions("fn ");
        }
        for (id, _) in model.items_of(self.file).filter(|&(id, _)| !model.is_decision(id)) {
            self.function(id, Kind::Function);
            // A plain call would not hand on `this`.
            let function = &model.functions[id];
            if function.uses_this
                && function.this.has(Shape::Container("map", module.memory))
                && let Some((_, last)) = self.items.last_mut()
            {
                last.insert.insert_str(0, "this.");
                last.cursor = last.cursor.map(|cursor| cursor + "this.".len());
            }
        }
        for (alias, file) in &module.imports {
            self.add(
                alias,
                Kind::Module,
                file.map(|file| describe::module(model, file)).unwrap_or_default(),
                false,
            );
            self.then(if self.rest.starts_with("::") { "" } else { "::" }, "");
        }
        self.natives(|native| native.signature.owner.is_none());
        for keyword in KEYWORDS {
            if if in_function { !TOP_LEVEL_KEYWORDS.contains(keyword) } else { *keyword != "this" } {
                self.add(keyword, Kind::Keyword, Doc::default(), false);
            }
        }
    }

    /// The functions that the game would call, and that the script lacks.
    fn decisions(&mut self, keyword: &str) {
        let (catalogue, module) = (self.model.catalogue, &self.model.modules[self.file]);
        let called = |it: &Decision| {
            *it == Decision::INIT || catalogue.demands.decisions.iter().any(|level| level.contains(it))
        };
        for doc in catalogue.api.decisions.iter().filter(|it| called(&it.decision) && !module.is_imported) {
            let Decision { name, parameters, .. } = doc.decision;
            if !module.functions.contains_key(name) {
                let doc = Doc { signature: doc.decision.to_string(), doc: doc.doc.into(), ..Doc::default() };
                self.add(&format!("{keyword}{name}"), Kind::Function, doc, true);
                if !self.rest.starts_with('(') {
                    self.then(&format!("({}) {{\n    ", parameters.join(", ")), "\n}");
                }
            }
        }
    }
}
