//! Sorts the files of one download by their owners.

use std::collections::{BTreeMap, BTreeSet};

use super::file_names::{script_stem, stem, zip_stem};
use super::gather::{Container, Content, Found};
use super::gradescope::{METADATA, Metadata};
use super::layout::{self, Attempt, Claim, Owners, Receipt};
use super::{Origin, Reading, signed};
use crate::core::files;

/// How many folders deep a platform's download is looked for.
const WRAPPERS: usize = 4;

pub fn all_to(id: &str, files: &[Found]) -> Owners {
    let claim = |file: &Found| Claim { id: id.to_owned(), path: file.path.clone(), ..Claim::default() };
    files.iter().map(|file| vec![claim(file)]).collect()
}

/// The error is the path of metadata that can't be read.
pub fn by_layout(files: &[Found], container: Container, reading: &Reading<'_>) -> Result<Owners, String> {
    let is_work = |file: &&Found| matches!(file.content, Content::Script(_) | Content::Record(_));
    let mut root = "";
    for _ in 0..WRAPPERS {
        let owners = by_platform(files, root, reading)?;
        if owners.iter().any(|claims| !claims.is_empty()) {
            return Ok(by_plain_names(files, root, owners, reading));
        }
        let Some(inner) = sole_folder(files.iter().filter(is_work), root) else { break };
        root = inner;
    }
    let could_be_work = |file: &&Found| match file.content {
        Content::Clutter(_) => false,
        Content::Other => file.path.contains('/'),
        _ => true,
    };
    let inner = |root: &str| {
        sole_folder(files.iter().filter(could_be_work).filter(|file| !root.starts_with(&file.path)), root)
    };
    let mut wrappers = std::iter::successors(inner(""), |root| inner(root)).take(WRAPPERS);
    let of_zip = inner("")
        .filter(|folder| container == Container::Zip && zip_stem(folder.trim_end_matches('/')).is_none());
    let wrapper = wrappers.find(|folder| signed::has_several_signers(files, folder)).or(of_zip);
    Ok(by_plain_names(files, wrapper.unwrap_or_default(), vec![Vec::new(); files.len()], reading))
}

/// The one folder in `root` that holds all of `files`, with its final `/`.
fn sole_folder<'a>(mut files: impl Iterator<Item = &'a Found>, root: &str) -> Option<&'a str> {
    let first = &files.next()?.path;
    let folder = &first[..=root.len() + first.strip_prefix(root)?.find('/')?];
    files.all(|file| file.path.starts_with(folder)).then_some(folder)
}

fn path_below<'a>(file: &'a Found, root: &str) -> Option<&'a str> {
    file.path.strip_prefix(root).filter(|_| !matches!(file.content, Content::Clutter(_)))
}

fn by_platform(files: &[Found], root: &str, reading: &Reading<'_>) -> Result<Owners, String> {
    let metadata = files.iter().find(|file| path_below(file, root) == Some(METADATA)).map(|file| {
        let parsed = if let Content::Record(bytes) = &file.content { Metadata::parse(bytes) } else { None };
        parsed.ok_or_else(|| file.path.clone())
    });
    let metadata = metadata.transpose()?;
    let claims = |file| match (path_below(file, root), &metadata) {
        (Some(path), Some(metadata)) => metadata.claims(path),
        (Some(path), None) => layout::recognise(path, &|id| reading.lists(id)).into_iter().collect(),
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
    separate_usernames(files, &mut owners);
    Ok(owners)
}

/// Blackboard's `Lab_a_smith` and `Lab_b_smith` end alike, and only their receipts give the whole ids.
fn separate_usernames(files: &[Found], owners: &mut Owners) {
    let in_receipt = |(file, claims): (&Found, &Vec<Claim>)| {
        let Content::Record(receipt) = &file.content else { return None };
        let prefix = claims.first().filter(|claim| claim.path.is_empty())?.prefix.clone()?;
        let username = Receipt::parse(&files::decode(receipt))?.username.to_owned();
        prefix.ends_with(&format!("_{username}")).then_some((prefix, username))
    };
    let usernames: BTreeMap<String, String> = files.iter().zip(&*owners).filter_map(in_receipt).collect();
    let mut prefixes: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for claim in owners.iter_mut().flatten() {
        let Some(prefix) = &claim.prefix else { continue };
        if let Some(username) = usernames.get(prefix) {
            claim.id.clone_from(username);
        }
        prefixes.entry(claim.id.clone()).or_default().insert(prefix.clone());
    }
    // These may be two people's attempts, so neither replaces the other.
    for claim in owners.iter_mut().flatten() {
        if let (Some(prefix), Attempt::At(time)) = (&claim.prefix, &claim.attempt)
            && prefixes[&claim.id].len() > 1
        {
            let time: Vec<String> = time.iter().map(|part| format!("{part:02}")).collect();
            claim.attempt = Attempt::Undated(format!("{prefix}_attempt_{}", time.join("-")));
        }
    }
}

/// Gives owners to the files that no platform named: `ada.rhai`, `ada.zip` and `ada/` are `ada`'s.
fn by_plain_names(files: &[Found], root: &str, mut owners: Owners, reading: &Reading<'_>) -> Owners {
    let mut plain = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let Some(path) = path_below(file, root).filter(|_| owners[index].is_empty()) else { continue };
        let (head, below) = path.split_once('/').unwrap_or((path, path));
        let (id, origin) = match (&file.content, zip_stem(head)) {
            (_, Some(stem)) => (stem.to_owned(), Origin::FileName),
            _ if path.contains('/') => (head.to_owned(), Origin::Teacher),
            (Content::Script(_), _) => (stem(head), Origin::FileName),
            (Content::Unreadable(_), _) => (script_stem(head).unwrap_or_default(), Origin::FileName),
            _ => continue,
        };
        if matches!(id.as_str(), "" | "..") {
            continue;
        }
        let attempt = Attempt::Undated(head.to_owned());
        owners[index].push(Claim { id, origin, attempt, path: below.into(), ..Claim::default() });
        plain.push(index);
    }
    signed::reassign(files, root, &plain, reading, &mut owners);
    owners
}
