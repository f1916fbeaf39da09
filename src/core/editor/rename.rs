//! Renaming, which is refused wherever it might change what the script does.

use rhai::Engine;

use super::model::{Model, Occurrence, Target, infer};
use super::navigation::same_as;
use super::protocol::{Edit, File, Span, edited};
use super::syntax::{Token, TokenKind, Tree, parse};
use crate::core::{script, text};

pub fn prepare(model: &Model<'_>, file: usize, at: usize) -> Result<Span, String> {
    renamable(model, file, at).map(|here| here.name.span())
}

pub fn rename(model: &Model<'_>, file: usize, at: usize, new: &str) -> Result<Vec<Edit>, String> {
    let (here, new) = (renamable(model, file, at)?, new.trim());
    let shown = text::shortened(new, 60);
    match script::tokens(&Engine::new_raw(), new).as_slice() {
        [(rhai::Token::Identifier(read), _)] if **read == *new => {}
        _ if rhai::is_valid_identifier(new) => return Err(format!("`{shown}` is a reserved word in Rhai")),
        _ => {
            return Err(format!(
                "`{shown}` is not a name: use letters, digits and `_`, and start with a letter"
            ));
        }
    }
    let edits: Vec<Edit> = (same_as(model, here).iter())
        .map(|it| Edit { file: it.file, span: it.name.span(), text: new.to_owned() })
        .collect();
    let taken = match &here.target {
        _ if new == here.name.text => false,
        Target::Function(id) => {
            let module = &model.modules[model.functions[*id].file];
            module.functions.contains_key(new)
                || !module.is_imported && model.catalogue.decision(new).is_some()
        }
        Target::Field(maps) => model.occurrences.iter().any(|it| {
            it.name.text == new
                && matches!(&it.target, Target::Field(own) if own.iter().any(|id| maps.contains(id)))
        }),
        Target::Alias(importer) => new == "global" || model.modules[*importer].imports.contains_key(new),
        Target::Variable(id) => model.functions.iter().any(|function| {
            let mut names = function.parameters.iter().map(|&id| model.variables[id].name.text);
            function.parameters.contains(id) && names.any(|name| name == new)
        }),
        _ => false,
    };
    if taken || !means_the_same(model, &edits) {
        return Err(format!("`{shown}` already means something else here; choose another name"));
    }
    Ok(edits)
}

fn renamable<'m, 'a>(model: &'m Model<'a>, file: usize, at: usize) -> Result<&'m Occurrence<'a>, String> {
    let here = model.occurrence_at(file, at).ok_or("put the cursor on one of the script's own names")?;
    let name = here.name.text;
    let tokens = || {
        model.trees.iter().enumerate().flat_map(|(file, tree)| tree.tokens.iter().map(move |it| (file, it)))
    };
    let noted = |file, token: &Token| {
        model
            .occurrences
            .binary_search_by_key(&(file, token.inner().start), |it| (it.file, it.name.start))
            .is_ok()
    };
    let unplaced =
        |kind| tokens().any(|(file, it)| it.kind == kind && it.inner().text == name && !noted(file, it));
    let why = match &here.target {
        Target::Natives(_) | Target::This => "is not the script's own name",
        Target::File(_) => "is a file: rename the file itself, and then this import",
        Target::Unknown => "is not defined anywhere",
        Target::Function(id) if model.is_decision(*id) => "must keep its name, because the game calls it",
        Target::Function(_) if model.calls_by_name && unplaced(TokenKind::String) => {
            "may be called through a string with its name, so rename it by hand"
        }
        Target::Field(maps) if *maps != [model.modules[file].memory] => {
            "is a map's key, which may also be reached in ways that can't be followed; rename it by hand"
        }
        Target::Field(maps) => {
            let elsewhere = |it: &Occurrence| match &it.target {
                Target::Field(own) => own != maps && (own.contains(&maps[0]) || is_memory_literal(model, it)),
                other => *other == Target::Unknown,
            };
            if unplaced(TokenKind::String)
                || model.occurrences.iter().any(|it| it.name.text == name && elsewhere(it))
            {
                "is also used in a way that can't be followed, so rename it by hand"
            } else {
                ""
            }
        }
        _ => "",
    };
    let why = match why {
        "" if unplaced(TokenKind::Name) => "also stands in code with a syntax error; mend that first",
        "" => return Ok(here),
        why => why,
    };
    Err(format!("`{}` {why}", text::shortened(name, 60)))
}

/// Whether a key may belong to a map that is copied into `this`, as by `this = #{ … }`.
fn is_memory_literal(model: &Model<'_>, key: &Occurrence<'_>) -> bool {
    let copies = |pair: &[Token]| {
        pair[0].text == "this" && matches!(pair[1].text, "=" | "+=") || pair[1].text == "mixin"
    };
    key.defines && model.trees[key.file].tokens.windows(2).any(copies)
}

/// Whether every name still stands for what it did, so that the new one neither hides nor is hidden.
fn means_the_same(model: &Model<'_>, edits: &[Edit]) -> bool {
    let files: Vec<File> = (model.files.iter().enumerate())
        .map(|(index, file)| File {
            name: file.name.clone(),
            text: edited(&file.text, edits.iter().filter(|edit| edit.file == index)),
        })
        .collect();
    let trees: Vec<Tree> = files.iter().map(|file| parse(&file.text)).collect();
    let after = infer(model.catalogue, &files, &trees);
    // Members may differ, because the type of a parameter that nothing passes is guessed from its name.
    let binding = |it: &Occurrence| match it.target {
        Target::Variable(_) | Target::Function(_) | Target::Alias(_) => Some(it.target.clone()),
        _ => None,
    };
    model.occurrences.iter().filter(|it| it.name.kind == TokenKind::Name).map(binding).eq(after
        .occurrences
        .iter()
        .filter(|it| it.name.kind == TokenKind::Name)
        .map(binding))
}
