//! Loose scripts and zips, as from Google Classroom or the playground: whether the file's name gives
//! the owner, or its `// student:` line does.

use std::collections::{BTreeMap, BTreeSet};

use super::file_names::{first_copy_stem, last_part, stem, zip_stem};
use super::gather::{Content, Found};
use super::layout::{Claim, Owners};
use super::{Origin, Reading, outline};

/// A script or a zip at the top of a download.
struct Item {
    /// Its name without the ending.
    stem: String,
    /// Its files' places in the download.
    files: Vec<usize>,
    is_playable: bool,
    /// The last part of each path that it imports.
    imports: BTreeSet<String>,
    /// None also if a zip's scripts disagree.
    signature: Option<String>,
}

/// The script or zip directly in `root` that `file` is, or is in.
fn item_name<'a>(file: &'a Found, root: &str) -> Option<&'a str> {
    let path = file.path.strip_prefix(root)?;
    path.split_once('/').map_or(Some(path), |(head, _)| zip_stem(head).map(|_| head))
}

fn imported_names<'a>(files: impl Iterator<Item = &'a Found>) -> BTreeSet<String> {
    let paths = files.filter_map(Found::script_bytes).flat_map(outline::imports);
    paths.map(|path| last_part(&path).to_lowercase()).collect()
}

fn is_imported(stem: &str, imports: &BTreeSet<String>) -> bool {
    imports.contains(&first_copy_stem(stem).to_lowercase())
}

/// Whether several people signed the scripts directly in `folder`, so that it is no one student's.
pub fn has_several_signers(files: &[Found], folder: &str) -> bool {
    let scripts = files.iter().filter(|file| item_name(file, folder).is_some());
    let mut signatures = scripts.filter_map(Found::script_bytes).filter_map(outline::signature);
    signatures.next().is_some_and(|first| signatures.any(|other| other != first))
}

/// Gives files to their signers. `plain` are the places of those that have an owner by name alone.
pub fn reassign(files: &[Found], root: &str, plain: &[usize], reading: &Reading<'_>, owners: &mut Owners) {
    let items = items(files, root, plain, owners);
    let names: BTreeSet<String> = owners.iter().flatten().map(|claim| claim.id.to_lowercase()).collect();
    let numbered = items.iter().map(|item| (first_copy_stem(&item.stem), item));
    let repeated: BTreeSet<&str> =
        numbered.filter(|(first, item)| *first != item.stem).map(|it| it.0).collect();
    let owner = |item: &Item| {
        let by_name = (item.stem.clone(), Origin::FileName);
        if let Some(id) = reading.listed_owner(&item.stem) {
            return (id, Origin::FileName);
        }
        let Some(line) = &item.signature else { return by_name };
        let first = first_copy_stem(&item.stem);
        let name_says_nothing = repeated.contains(first) || reading.is_usual_name(first);
        // In `ada.rhai`, `// Student: Ada Lovelace` is a name and not an id.
        let is_id = !line.contains(char::is_whitespace) || reading.listed_owner(line).is_some();
        let is_classmates =
            line.to_lowercase() != item.stem.to_lowercase() && names.contains(&line.to_lowercase());
        if name_says_nothing || (is_id && !is_classmates) { (line.clone(), Origin::Line) } else { by_name }
    };

    let mut signers: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
    for item in &items {
        item.signature.iter().for_each(|line| signers.entry(line).or_default().push(item));
    }
    let imported_by_signers: BTreeSet<String> =
        signers.values().flatten().flat_map(|item| item.imports.iter().cloned()).collect();
    for item in &items {
        let may_be_import = !item.is_playable && !reading.lists(&item.stem);
        let found = match item.signature.as_deref().map(|line| &signers[line]) {
            // An import goes where the script with the same line goes.
            Some(theirs) if may_be_import && theirs.iter().any(|it| is_imported(&item.stem, &it.imports)) => {
                let scripts = theirs.iter().filter(|it| it.is_playable).map(|it| owner(it));
                let signer_first = scripts.min_by_key(|(id, _)| Some(id) != item.signature.as_ref());
                Some(signer_first.unwrap_or_else(|| owner(item)))
            }
            // An import that nobody signed is no student, and may be anyone's.
            None if may_be_import
                && item.files.len() == 1
                && is_imported(&item.stem, &imported_by_signers) =>
            {
                None
            }
            _ => Some(owner(item)),
        };
        for &index in &item.files {
            match &found {
                Some((id, origin)) => (owners[index][0].id, owners[index][0].origin) = (id.clone(), *origin),
                None => owners[index].clear(),
            }
        }
    }
    keep_together(files, root, plain, reading, owners);
}

/// A download that holds one signed script and nothing but its imports is one student's, as a zip
/// from the playground is.
fn keep_together(files: &[Found], root: &str, plain: &[usize], reading: &Reading<'_>, owners: &mut Owners) {
    let scripts = || (0..files.len()).filter(|&index| matches!(files[index].content, Content::Script(_)));
    let answers = scripts().filter(|&index| reading.answers_exercise(files[index].script_bytes()));
    let mut playable = scripts().filter(|&index| files[index].is_playable()).chain(answers);
    let signed = |&index: &usize| owners[index].first().is_some_and(|claim| claim.origin == Origin::Line);
    let Some(entry) = playable.find(signed) else { return };
    let imports = imported_names(files.iter());
    let is_its_import = |index: usize| {
        plain.contains(&index)
            && is_imported(&stem(last_part(&files[index].path)), &imports)
            && files[index].script_bytes().and_then(outline::signature).is_none()
    };
    let is_loose = !files[entry].path[root.len()..].contains('/');
    if is_loose && scripts().all(|index| index == entry || is_its_import(index)) {
        let claim = owners[entry][0].clone();
        let folders: BTreeSet<&str> =
            scripts().map(|index| top_part(&files[index].path[root.len()..])).collect();
        for &index in plain {
            let path = &files[index].path[root.len()..];
            if folders.contains(top_part(path)) {
                owners[index] = vec![Claim { path: path.to_owned(), ..claim.clone() }];
            }
        }
    }
}

fn top_part(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

fn items(files: &[Found], root: &str, plain: &[usize], owners: &Owners) -> Vec<Item> {
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &index in plain {
        if let Some(name) = item_name(&files[index], root) {
            places.entry(name).or_default().push(index);
        }
    }
    let item = |places: Vec<usize>| {
        let own = || places.iter().map(|&index| &files[index]);
        let lines = |only_playable: bool| -> BTreeSet<String> {
            let scripts = own().filter(|file| !only_playable || file.is_playable());
            scripts.filter_map(Found::script_bytes).filter_map(outline::signature).collect()
        };
        // An import that came from a classmate may still have their line.
        let mut all = Some(lines(false)).filter(|all| all.len() < 2).unwrap_or_else(|| lines(true));
        Item {
            stem: owners[places[0]][0].id.clone(),
            is_playable: own().any(Found::is_playable),
            imports: imported_names(own()),
            signature: all.pop_first().filter(|_| all.is_empty()),
            files: places,
        }
    };
    places.into_values().map(item).collect()
}
