//! What `--set` does, for a form that has a field for each constant.

use std::sync::Arc;

use serde::Serialize;

use super::files;
use super::wire::{File, Setting};
use crate::core::editor::{self, Span};
use crate::core::error::{Error, Result};
use crate::core::script::Script;
use crate::core::tuning;

#[derive(Serialize)]
pub struct Constant {
    name: String,
    value: String,
    /// An index into the editor's files.
    file: usize,
    /// Of the value.
    span: Span,
}

/// Those that can be set, in the order of the source.
pub fn constants(files: &[File]) -> Result<Vec<Constant>> {
    let script = files::script(files)?;
    let mut found: Vec<Constant> = Vec::new();
    for (file, File { name, text }) in files.iter().enumerate() {
        if script.files.iter().all(|imported| imported.name != *name) {
            continue;
        }
        for (name, span) in editor::constants(text).unwrap_or_default() {
            // Of two with one name, the later in a file is the one that is set, and the script's before an import's.
            found.retain(|other| other.name != name || other.file != file);
            if found.iter().all(|other| other.name != name) {
                found.push(Constant {
                    name: name.to_owned(),
                    value: text[span.start..span.end].to_owned(),
                    file,
                    span,
                });
            }
        }
    }
    Ok(found)
}

pub fn combinations(files: &[File], choices: &[Setting]) -> Result<Vec<Vec<Setting>>> {
    let settings = choices.iter().map(each_value).collect::<Result<Vec<_>>>()?.concat();
    if settings.is_empty() {
        return Err(Error::input(
            "there is nothing to try yet; give a constant some values, such as `1, 2, 3`",
        ));
    }
    let variants = tuning::variants(&files::script(files)?, &settings).map_err(without_flag)?;
    Ok(variants.iter().map(|variant| variant.settings.clone()).collect())
}

pub fn tuned(script: &Arc<Script>, settings: &[Setting]) -> Result<Arc<Script>> {
    tuning::tuned(script, settings).map_err(without_flag)
}

/// A comma ends a value only if the value is whole there, so those inside an array or a string do not.
fn each_value(Setting { name, value: list }: &Setting) -> Result<Vec<Setting>> {
    let (mut settings, mut start) = (Vec::new(), 0);
    for end in list.match_indices(',').map(|(at, _)| at).chain([list.len()]) {
        let value = list[start..end].trim();
        match tuning::parse(&format!("{name}={value}")) {
            Ok(setting) => settings.push(setting),
            Err(_) if value.is_empty() => {}
            Err(_) if end < list.len() => continue,
            Err(_) => {
                return Err(Error::input(format!(
                    "`{name}` can't be `{value}`; list values that a script could hold, such as `2, 3` or `\"up\", \"down\"`"
                )));
            }
        }
        start = end + 1;
    }
    Ok(settings)
}

/// The page has no flags for a message to name.
fn without_flag(error: Error) -> Error {
    match error {
        Error::Input(message) => Error::Input(message.replace("--set", "tuning")),
        other => other,
    }
}
