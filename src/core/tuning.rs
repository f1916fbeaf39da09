//! `--set NAME=VALUE`: a script with other values for some of its constants.
//!
//! The value is written into the script's text, with a comment that says so. The result is therefore another
//! script, with another checksum, and whatever quotes or keeps its source shows what was played.

use std::sync::Arc;

use super::editor::{self, Span};
use super::error::{Error, Result};
use super::script::{Script, Setting};
use super::text;

const MOST_COMBINATIONS: usize = 1000;

/// Reads `NAME=VALUE`.
pub fn parse(text: &str) -> Result<Setting, String> {
    let parts = text.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
    let Some((name, value)) = parts.filter(|(name, value)| !name.is_empty() && !value.is_empty()) else {
        return Err("write a constant's name and its value, as in `--set DEPTH=4`".to_owned());
    };
    let line = format!("const VALUE = {value};");
    let is_whole = |span: Span| line[span.start..span.end] == *value;
    match editor::constants(&line).as_deref() {
        Some(&[(_, span)]) if is_whole(span) && !value.contains(['\n', '\r']) => {
            Ok(Setting { name: name.to_owned(), value: value.to_owned() })
        }
        _ if value.contains(',') && !value.contains(['[', '(', '{', '"']) => {
            Err(format!("that is several values; repeat the flag, as in `--set {name}=1 --set {name}=2`"))
        }
        _ => Err(
            "the value is not one that a script could hold, such as `4`, `0.5`, `true`, `\"up\"` or `[1, 2]`"
                .to_owned(),
        ),
    }
}

/// The script once for each way of choosing one value for every name. The last name changes fastest.
pub fn variants(script: &Arc<Script>, settings: &[Setting]) -> Result<Vec<Arc<Script>>> {
    let mut combinations = vec![Vec::new()];
    for choices in by_name(settings) {
        if combinations.len() * choices.len() > MOST_COMBINATIONS {
            let most = text::grouped(MOST_COMBINATIONS as u64);
            return Err(Error::input(format!(
                "--set gives more than {most} combinations; try fewer values, or one name at a time"
            )));
        }
        let extended = |chosen: &Vec<Setting>| -> Vec<Vec<Setting>> {
            choices.iter().map(|&choice| chosen.iter().chain([choice]).cloned().collect()).collect()
        };
        combinations = combinations.iter().flat_map(extended).collect();
    }
    combinations.iter().map(|chosen| tuned(script, chosen)).collect()
}

/// The script with one value for each name.
pub fn tuned(script: &Arc<Script>, settings: &[Setting]) -> Result<Arc<Script>> {
    if settings.is_empty() {
        return Ok(Arc::clone(script));
    }
    check_one_each(settings)?;
    let mut changed = Script::clone(script);
    by_name(settings).iter().try_for_each(|choices| replace(&mut changed, choices[0]))?;
    Ok(Arc::new(changed))
}

/// Fails if some name has several values.
pub fn check_one_each(settings: &[Setting]) -> Result<()> {
    by_name(settings).iter().find(|choices| choices.len() > 1).map_or(Ok(()), |choices| {
        let name = &choices[0].name;
        Err(Error::input(format!(
            "--set gives `{name}` several values, which only `rhaid run` can try; give it one"
        )))
    })
}

/// The different settings of each name, in the order given.
fn by_name(settings: &[Setting]) -> Vec<Vec<&Setting>> {
    let mut groups: Vec<Vec<&Setting>> = Vec::new();
    for setting in settings {
        match groups.iter_mut().find(|group| group[0].name == setting.name) {
            Some(group) if group.contains(&setting) => {}
            Some(group) => group.push(setting),
            None => groups.push(vec![setting]),
        }
    }
    groups
}

fn replace(script: &mut Script, Setting { name, value }: &Setting) -> Result<()> {
    let Some((file, span)) = find(script, name)? else {
        // It can't be played with any value, and its own error says more than one about the name would.
        script.settings.push(Setting { name: name.clone(), value: value.clone() });
        return Ok(());
    };
    let text = &mut script.files[file].text;
    let old = &text[span.start..span.end];
    let value = in_kind_of(old, value);
    // Every other line keeps its number.
    let line_ends = "\n".repeat(old.matches('\n').count());
    text.replace_range(span.start..span.end, &format!("{value} /* --set */{line_ends}"));
    script.settings.push(Setting { name: name.clone(), value });
    Ok(())
}

/// The file and the place of a constant's value. It gives nothing for a script that does not parse.
fn find(script: &Script, name: &str) -> Result<Option<(usize, Span)>> {
    let files: Option<Vec<_>> = script.files.iter().map(|file| editor::constants(&file.text)).collect();
    let Some(files) = files.filter(|_| script.problem.is_none()) else { return Ok(None) };
    // Of two constants of one name in a file, functions see the later.
    let place_in = |file: usize| Some((file, files[file].iter().rfind(|(other, _)| *other == name)?.1));
    let places: Vec<(usize, Span)> = (0..files.len()).filter_map(place_in).collect();
    let path = script.path();
    match places[..] {
        [only] | [only @ (0, _), ..] => Ok(Some(only)),
        [] => {
            let names = || files.iter().flatten().map(|&(name, _)| name);
            let near =
                names().find(|it| it.eq_ignore_ascii_case(name)).or_else(|| text::nearest(name, names()));
            let help = match (near, names().next()) {
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, Some(_)) => {
                    format!("it has {}", text::few(names().map(|it| format!("`{it}`")), "and"))
                }
                (None, None) => format!("write `const {name} = …;` above its functions"),
            };
            Err(Error::input(format!(
                "{path} has no top-level constant `{name}` for --set to change; {help}"
            )))
        }
        _ => {
            let files = text::few(places.iter().map(|&(file, _)| script.file_path(file)), "and");
            Err(Error::input(format!(
                "--set can't tell which `{name}` is meant, since {files} each have one; rename one"
            )))
        }
    }
}

/// A shell drops the quotes of `UNIT="archers"`, and `RATE=1` in place of `0.5` would make `3 / RATE` drop its remainder.
fn in_kind_of(old: &str, value: &str) -> String {
    let is_float = |text: &str| text.contains(['.', 'e']) && text.replace('_', "").parse::<f64>().is_ok();
    if old.starts_with('"') && rhai::is_valid_identifier(value) {
        format!("\"{value}\"")
    } else if is_float(old) && value.replace('_', "").parse::<i64>().is_ok() {
        format!("{value}.0")
    } else {
        value.to_owned()
    }
}
