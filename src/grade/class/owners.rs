//! Sorts the files of one download by their owners.

use std::collections::{BTreeMap, BTreeSet};

use super::gather::{Container, Content, Found, script_stem, zip_stem};
use super::gradescope::{METADATA, Metadata};
use super::layout::{self, Attempt, Claim};
use crate::files;
use crate::script::Script;

/// How many folders deep a platform's download is looked for.
const WRAPPERS: usize = 4;

/// Each file's owners: none for a stray file, and several for a group's.
pub type Owners = Vec<Vec<Claim>>;

pub fn all_to(id: &str, files: &[Found]) -> Owners {
    let claim = |file: &Found| Claim { id: id.to_owned(), path: file.path.clone(), ..Claim::default() };
    files.iter().map(|file| vec![claim(file)]).collect()
}

/// The error is the path of metadata that can't be read.
pub fn by_layout(files: &[Found], container: Container) -> Result<Owners, String> {
    let is_work = |file: &&Found| matches!(file.content, Content::Script(_) | Content::Record(_));
    let mut root = "";
    for _ in 0..WRAPPERS {
        let owners = by_platform(files, root)?;
        if owners.iter().any(|claims| !claims.is_empty()) {
            return Ok(by_plain_names(files, root, owners));
        }
        let Some(inner) = sole_folder(files.iter().filter(is_work), root) else { break };
        root = inner;
    }
    let could_be_work = |file: &&Found| match file.content {
        Content::Clutter => false,
        Content::Other => file.path.contains('/'),
        _ => true,
    };
    let wrapper = sole_folder(files.iter().filter(could_be_work), "")
        .filter(|folder| container == Container::Zip && zip_stem(folder.trim_end_matches('/')).is_none());
    Ok(by_plain_names(files, wrapper.unwrap_or_default(), vec![Vec::new(); files.len()]))
}

/// The one folder in `root` that holds all of `files`, with its final `/`.
fn sole_folder<'a>(mut files: impl Iterator<Item = &'a Found>, root: &str) -> Option<&'a str> {
    let first = &files.next()?.path;
    let folder = &first[..=root.len() + first.strip_prefix(root)?.find('/')?];
    files.all(|file| file.path.starts_with(folder)).then_some(folder)
}

fn path_below<'a>(file: &'a Found, root: &str) -> Option<&'a str> {
    file.path.strip_prefix(root).filter(|_| !matches!(file.content, Content::Clutter))
}

fn by_platform(files: &[Found], root: &str) -> Result<Owners, String> {
    let metadata = files.iter().find(|file| path_below(file, root) == Some(METADATA)).map(|file| {
        let parsed = if let Content::Record(bytes) = &file.content { Metadata::parse(bytes) } else { None };
        parsed.ok_or_else(|| file.path.clone())
    });
    let metadata = metadata.transpose()?;
    let claims = |file| match (path_below(file, root), &metadata) {
        (Some(path), Some(metadata)) => metadata.claims(path),
        (Some(path), None) => layout::recognise(path).into_iter().collect(),
        (None, _) => Vec::new(),
    };
    let mut owners: Owners = files.iter().map(claims).collect();

    // `ada_2026_10_bot.rhai` and `bob_2026_10_bot.rhai` only look like Canvas's: there an id has one name.
    let mut names: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for claim in owners.iter().flatten().filter(|claim| claim.upload.is_some()) {
        names.entry(claim.id.clone()).or_default().insert(claim.name.clone());
    }
    for claims in &mut owners {
        claims.retain(|claim| claim.upload.is_none() || names[&claim.id].len() == 1);
    }
    Ok(owners)
}

/// Gives owners to the files that no platform named: `ada.rhai`, `ada.zip` and `ada/` are `ada`'s.
fn by_plain_names(files: &[Found], root: &str, mut owners: Owners) -> Owners {
    let mut signed = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let Some(path) = path_below(file, root).filter(|_| owners[index].is_empty()) else { continue };
        let (head, below) = path.split_once('/').unwrap_or((path, path));
        let id = match (&file.content, path.contains('/')) {
            (_, true) => Some(zip_stem(head).unwrap_or(head)),
            (Content::Script(_) | Content::Unreadable(_), false) => script_stem(head).or(zip_stem(head)),
            _ => None,
        };
        let Some(id) = id.filter(|id| !matches!(*id, "" | "..")) else { continue };
        let attempt = Attempt::Undated(head.to_owned());
        owners[index].push(Claim { id: id.into(), attempt, path: below.into(), ..Claim::default() });
        if !path.contains('/') {
            signed.extend(signature(file).filter(|signature| signature != id).map(|id| (index, id)));
        }
    }

    // A line in a script can't take the id that a classmate's file has by its name.
    let signers: BTreeSet<usize> = signed.iter().map(|(index, _)| *index).collect();
    let unsigned = owners.iter().enumerate().filter(|(index, _)| !signers.contains(index));
    let taken: BTreeSet<String> =
        unsigned.flat_map(|(_, claims)| claims).map(|claim| claim.id.clone()).collect();
    for (index, id) in signed.into_iter().filter(|(_, id)| !taken.contains(id)) {
        owners[index][0].id = id;
    }
    owners
}

/// The id in a script's `// student:` line.
fn signature(file: &Found) -> Option<String> {
    let Content::Script(Some(bytes)) = &file.content else { return None };
    let script = Script::from_text("", &files::decode(bytes));
    script.header("student").map(|id| crate::text::prefix(id, 200).to_owned())
}
