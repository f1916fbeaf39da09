//! What a name is, in words: hover and signature help.

use super::model::{
    Callee, Context, FunctionId, Model, Occurrence, Shape, Target, Type, VariableId, VariableKind,
};
use super::navigation;
use super::protocol::{Doc, Form, Hover, SignatureHelp, Span};
use super::syntax::{Token, TokenKind, Tree};
use crate::core::text;

/// The most of a constant's value that is shown.
const VALUE_BYTES: usize = 80;

pub fn hover(model: &Model<'_>, file: usize, at: usize) -> Option<Hover> {
    let Some(occurrence) = model.occurrence_at(file, at) else { return word(model, file, at) };
    let name = occurrence.name;
    let docs = match &occurrence.target {
        Target::Variable(id) => vec![variable(model, *id)],
        Target::Function(id) => vec![function(model, *id).doc],
        Target::Natives(forms) => forms.iter().map(|&id| model.catalogue.natives[id].doc()).collect(),
        Target::Field(_) => vec![field_at(model, occurrence)],
        Target::Alias(importer) => vec![module(model, (*model.modules[*importer].imports.get(name.text)?)?)],
        Target::File(file) => vec![module(model, *file)],
        Target::This => {
            let is_memory = occurrence.kind.has(Shape::Container("map", model.modules[file].memory));
            let doc =
                if is_memory { "What the script remembers: a map that lasts for one match." } else { "" };
            vec![Doc { signature: typed(model, "this", &occurrence.kind), doc: doc.into(), ..Doc::default() }]
        }
        Target::Unknown => return None,
    };
    Some(Hover { span: name.span(), docs })
}

/// A string that stands where the game wants one of its words.
fn word(model: &Model<'_>, file: usize, at: usize) -> Option<Hover> {
    let tree = &model.trees[file];
    let token = tree.tokens[tree.token_before(at)?];
    let expected = model.expected_at(file, at);
    let docs: Vec<Doc> = expected.nouns().map(|noun| word_set(model, noun)).collect();
    (token.kind == TokenKind::String && !docs.is_empty()).then(|| Hover { span: token.span(), docs })
}

pub fn word_set(model: &Model<'_>, noun: &str) -> Doc {
    let words = model.catalogue.words(noun).into_iter().flatten().map(|word| format!("`{word:?}`"));
    Doc { signature: noun.to_owned(), doc: format!("One of {}.", text::list(words, "or")), ..Doc::default() }
}

fn typed(model: &Model<'_>, name: &str, kind: &Type) -> String {
    model.stores.describe(kind).map_or_else(|| name.to_owned(), |kind| format!("{name}: {kind}"))
}

/// The author's comment, or else what the game says about the type.
fn doc_for(model: &Model<'_>, comment: String, kind: &Type) -> String {
    let shapes: Vec<Shape> = kind.without_nothing().shapes().collect();
    match (shapes.as_slice(), kind.nouns().next()) {
        _ if !comment.is_empty() => comment,
        (_, Some(noun)) => word_set(model, noun).doc,
        ([only], _) => {
            let value = model.catalogue.api.types.iter().find(|it| it.name == only.owner_name());
            value.map_or("", |it| it.doc).to_owned()
        }
        _ => String::new(),
    }
}

pub fn variable(model: &Model<'_>, id: VariableId) -> Doc {
    let variable = &model.variables[id];
    let (tree, head) = (&model.trees[variable.file], typed(model, variable.name.text, &variable.kind));
    let value = &tree.text[variable.value.range()];
    let is_short = (1..=VALUE_BYTES).contains(&value.len()) && !value.contains('\n');
    let (signature, comment) = match variable.declared_as {
        VariableKind::Parameter => (head, String::new()),
        VariableKind::Let => (format!("let {head}"), comment(tree, variable.name.start)),
        VariableKind::Constant if is_short => {
            (format!("const {head} = {value}"), comment(tree, variable.name.start))
        }
        VariableKind::Constant => (format!("const {head}"), comment(tree, variable.name.start)),
    };
    Doc { signature, doc: doc_for(model, comment, &variable.kind), ..Doc::default() }
}

fn field_at(model: &Model<'_>, occurrence: &Occurrence<'_>) -> Doc {
    let owner = if let Context::Member(owner) = &occurrence.context { owner } else { &Type::default() };
    field(model, occurrence.file, owner, occurrence.name.text, &occurrence.kind)
}

pub fn field(model: &Model<'_>, file: usize, owner: &Type, name: &str, kind: &Type) -> Doc {
    let maps: Vec<usize> = owner.maps().collect();
    let definition = navigation::field_definition(model, &maps, name);
    // The comment above a whole map is not about its first key.
    let comment = definition.filter(|it| starts_statement(&model.trees[it.file], it.name.start));
    let comment = comment.map(|it| self::comment(&model.trees[it.file], it.name.start)).unwrap_or_default();
    let shown = if maps == [model.modules[file].memory] { format!("this.{name}") } else { name.to_owned() };
    Doc { signature: typed(model, &shown, kind), doc: doc_for(model, comment, kind), ..Doc::default() }
}

/// Whether only `this.` or the like stands before a name on its line.
fn starts_statement(tree: &Tree<'_>, at: usize) -> bool {
    let before = tree.text[..at].rsplit(['\r', '\n']).next().unwrap_or_default();
    !before.contains(['{', '(', ';', ','])
}

pub fn module(model: &Model<'_>, file: usize) -> Doc {
    let tree = &model.trees[file];
    let opening = tree.tokens.iter().take_while(|token| token.kind == TokenKind::Comment);
    let doc = comment_text(opening.filter(|token| token.text.starts_with("//!")));
    Doc { signature: model.files[file].name.clone(), doc, ..Doc::default() }
}

pub fn function(model: &Model<'_>, id: FunctionId) -> Form {
    let function = &model.functions[id];
    let name = function.item.map_or("", |item| item.name.text);
    let (mut signature, mut parameters) = (format!("fn {name}("), Vec::new());
    for &parameter in &function.parameters {
        let variable = &model.variables[parameter];
        signature.push_str(if parameters.is_empty() { "" } else { ", " });
        let start = signature.len();
        signature.push_str(variable.name.text);
        signature.extend(model.stores.describe_briefly(&variable.kind).map(|kind| format!(": {kind}")));
        parameters.push(Span::new(start, signature.len()));
    }
    signature.push(')');
    signature.extend(model.stores.describe(&function.returns).map(|kind| format!(" -> {kind}")));
    let own = function.item.map(|item| comment(&model.trees[function.file], item.span.start));
    let games =
        model.catalogue.decision(name).filter(|_| model.is_decision(id)).map(|(_, doc)| doc.to_owned());
    let docs: Vec<String> = own.into_iter().chain(games).filter(|doc| !doc.is_empty()).collect();
    Form { doc: Doc { signature, doc: docs.join("\n\n"), ..Doc::default() }, parameters }
}

/// The `///` comments straight above the line that holds an offset. Failing those, the plain comment at the
/// end of that line, or the ones above it.
fn comment(tree: &Tree<'_>, at: usize) -> String {
    let Some(index) = tree.token_before(at) else { return String::new() };
    let tokens = &tree.tokens;
    let breaks_before = |index: usize| match index.checked_sub(1) {
        Some(previous) => tree.text[tokens[previous].end()..tokens[index].start].matches('\n').count(),
        None => 2,
    };
    let line_start = (0..=index).rev().find(|&index| breaks_before(index) > 0).unwrap_or(0);
    let mut first = line_start;
    while breaks_before(first) == 1
        && tokens[first - 1].kind == TokenKind::Comment
        && breaks_before(first - 1) > 0
    {
        first -= 1;
    }
    let is_header = |token: &&Token| {
        let text = token.text;
        text.starts_with("//!")
            || text.starts_with("#!")
            || text.trim_start_matches(['/', ' ']).starts_with("pack:")
    };
    let above = tokens[first..line_start].iter().filter(|token| !is_header(token));
    let marked =
        comment_text(above.clone().filter(|it| it.text.starts_with("///") || it.text.starts_with("/**")));
    let rest_of_line = (index + 1..tokens.len()).take_while(|&index| breaks_before(index) == 0);
    let beside = comment_text(rest_of_line.last().map(|index| &tokens[index]).into_iter());
    [marked, beside].into_iter().find(|text| !text.is_empty()).unwrap_or_else(|| comment_text(above))
}

fn comment_text<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> String {
    let comments = tokens.filter(|token| token.kind == TokenKind::Comment);
    let lines = comments.flat_map(|token| token.text.strip_suffix("*/").unwrap_or(token.text).lines());
    let lines = lines.map(|line| line.trim_start().trim_start_matches(['/', '*', '!']).trim());
    lines.collect::<Vec<_>>().join("\n").trim().to_owned()
}

pub fn signature(model: &Model<'_>, file: usize, at: usize) -> Option<SignatureHelp> {
    let call = model.call_at(file, at)?;
    let argument = call.arguments.commas.partition_point(|&comma| comma < at);
    let (mut forms, mut shift) = (Vec::new(), 0);
    for callee in &call.callees {
        forms.push(match *callee {
            Callee::Function(id) => function(model, id),
            Callee::Native { id, shift: own } => {
                shift = own;
                let doc = model.catalogue.natives[id].doc();
                Form { parameters: parameters_in(&doc.signature), doc }
            }
        });
    }
    let [parameter, last] =
        [argument, call.arguments.commas.len()].map(|it| it.saturating_add_signed(-shift));
    let has_room = |form: &Form| form.parameters.len() > last;
    let form = forms.iter().position(has_room).unwrap_or(forms.len().checked_sub(1)?);
    Some(SignatureHelp { forms, form, parameter })
}

/// Where each parameter stands in a declared signature.
fn parameters_in(signature: &str) -> Vec<Span> {
    let Some((open, close)) = signature.find('(').zip(signature.find(')')) else { return Vec::new() };
    let mut start = open + 1;
    let parts = signature[start..close].split(", ").filter(|part| !part.is_empty());
    let spans = parts.map(|part| {
        let span = Span::new(start, start + part.len());
        start = span.end + ", ".len();
        span
    });
    spans.collect()
}
