//! Where a name is defined and used, and what a file defines.

use super::model::{Model, Occurrence, Target};
use super::protocol::{Kind, Place, Reference, Span, Symbol};
use super::syntax::Node;

pub fn definition(model: &Model<'_>, file: usize, at: usize) -> Vec<Place> {
    let Some(here) = model.occurrence_at(file, at) else { return Vec::new() };
    let top_of = |file| Place { file, span: Span::default() };
    let place = |it: &Occurrence<'_>| Place { file: it.file, span: it.name.span() };
    let found = match &here.target {
        Target::File(file) => Some(top_of(*file)),
        Target::Alias(importer) => {
            model.modules[*importer].imports.get(here.name.text).and_then(|it| it.map(top_of))
        }
        Target::Field(maps) => field_definition(model, maps, here.name.text).map(place),
        Target::Variable(_) | Target::Function(_) => {
            model.occurrences.iter().find(|it| it.defines && it.target == here.target).map(place)
        }
        _ => None,
    };
    Vec::from_iter(found)
}

/// Where a field is first set: in `init` if it is set there.
pub fn field_definition<'m, 'a>(
    model: &'m Model<'a>,
    maps: &[usize],
    name: &str,
) -> Option<&'m Occurrence<'a>> {
    let shares =
        |it: &Occurrence| matches!(&it.target, Target::Field(own) if own.iter().any(|id| maps.contains(id)));
    let in_init = |it: &Occurrence| {
        let mut items = model.trees[it.file].functions.iter();
        items.any(|item| item.name.text == "init" && item.span.touches(it.name.start))
    };
    model
        .occurrences
        .iter()
        .filter(|it| it.defines && it.name.text == name && shares(it))
        .min_by_key(|it| !in_init(it))
}

/// Every occurrence of the same thing, in order. A file's functions of one name count as one.
pub fn same_as<'m, 'a>(model: &'m Model<'a>, here: &Occurrence<'_>) -> Vec<&'m Occurrence<'a>> {
    let same = |other: &&Occurrence| {
        other.name.text == here.name.text
            && match (&here.target, &other.target) {
                (Target::Function(a), Target::Function(b)) => {
                    model.functions[*a].file == model.functions[*b].file
                }
                (Target::Field(a), Target::Field(b)) | (Target::Natives(a), Target::Natives(b)) => {
                    a.iter().any(|id| b.contains(id))
                }
                (Target::Unknown | Target::This, _) => false,
                (a, b) => a == b,
            }
    };
    model.occurrences.iter().filter(same).collect()
}

pub fn references(model: &Model<'_>, file: usize, at: usize) -> Vec<Reference> {
    let found = model.occurrence_at(file, at).map(|here| same_as(model, here)).unwrap_or_default();
    found.iter().map(|it| Reference { file: it.file, span: it.name.span(), defines: it.defines }).collect()
}

pub fn outline(model: &Model<'_>, file: usize) -> Vec<Symbol> {
    let tree = &model.trees[file];
    let functions = tree.functions.iter().map(|item| {
        let parameters: Vec<&str> = item.parameters.iter().map(|it| it.text).collect();
        (item.name, format!("({})", parameters.join(", ")), Kind::Function, item.span)
    });
    let others = tree.top_level.iter().filter_map(|statement| match statement.node {
        Node::Let { name, constant, .. } => {
            let kind =
                model.occurrence_at(file, name.start).and_then(|it| model.stores.describe_briefly(&it.kind));
            Some((
                name,
                kind.unwrap_or_default(),
                if constant { Kind::Constant } else { Kind::Variable },
                statement.span,
            ))
        }
        Node::Import { path, alias } => Some((alias?, path.text.to_owned(), Kind::Module, statement.span)),
        _ => None,
    });
    let mut symbols: Vec<Symbol> = (functions.chain(others))
        .map(|(name, detail, kind, span)| Symbol {
            name: name.text.to_owned(),
            detail,
            kind,
            span,
            name_span: name.span(),
        })
        .collect();
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}
