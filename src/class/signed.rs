//! Google Classroom: where a file's name gives no id, a `// student:` line does.

use std::collections::{BTreeMap, BTreeSet};

use super::gather::{Found, zip_stem};
use super::layout::{Attempt, Owners, first_copy_stem};
use super::{Reading, outline};

/// A script or a zip at the top of a download.
struct Item<'a> {
    /// The id that its name gives.
    stem: String,
    /// Its files' places in the download.
    files: Vec<usize>,
    scripts: Vec<&'a [u8]>,
    /// None also if a zip's scripts disagree.
    signature: Option<String>,
}

impl Item<'_> {
    fn is_playable(&self) -> bool {
        self.scripts.iter().any(|script| outline::defines_entry_function(script))
    }
}

/// The script or zip directly in `root` that `file` is, or is in.
fn item_name<'a>(file: &'a Found, root: &str) -> Option<&'a str> {
    let path = file.path.strip_prefix(root)?;
    path.split_once('/').map_or(Some(path), |(head, _)| zip_stem(head).map(|_| head))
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
    let signers = by_signer(&items, reading, owners);
    let mut imported = BTreeSet::new();
    for (&id, theirs) in &signers {
        let is_claimed_twice = theirs.iter().filter(|item| item.is_playable()).count() > 1;
        for &index in theirs.iter().flat_map(|item| &item.files) {
            let claim = &mut owners[index][0];
            (claim.id, claim.signed) = (id.to_owned(), true);
            if !is_claimed_twice {
                claim.attempt = Attempt::Only;
            }
        }
        imported.extend(theirs.iter().flat_map(|item| &item.scripts).flat_map(|text| outline::imports(text)));
    }
    // An import that nobody signed is no student, and may be any of theirs.
    for item in items.iter().filter(|item| item.signature.is_none() && item.files.len() == 1) {
        if imported.contains(first_copy_stem(&item.stem)) && !reading.lists(&item.stem) && !item.is_playable()
        {
            owners[item.files[0]].clear();
        }
    }
}

fn items<'a>(files: &'a [Found], root: &str, plain: &[usize], owners: &Owners) -> Vec<Item<'a>> {
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &index in plain {
        if let Some(name) = item_name(&files[index], root) {
            places.entry(name).or_default().push(index);
        }
    }
    let item = |places: Vec<usize>| {
        let scripts: Vec<&[u8]> = places.iter().filter_map(|&index| files[index].script_bytes()).collect();
        let mut all: BTreeSet<String> = scripts.iter().filter_map(|text| outline::signature(text)).collect();
        let signature = all.pop_first().filter(|_| all.is_empty());
        Item { stem: owners[places[0]][0].id.clone(), files: places, scripts, signature }
    };
    places.into_values().map(item).collect()
}

/// The items whose line counts.
fn by_signer<'a>(
    items: &'a [Item<'a>],
    reading: &Reading<'_>,
    owners: &Owners,
) -> BTreeMap<&'a str, Vec<&'a Item<'a>>> {
    let repeated: BTreeSet<&str> = items
        .iter()
        .filter_map(|item| Some(first_copy_stem(&item.stem)).filter(|&first| first != item.stem))
        .collect();
    let is_generic = |stem: &str| repeated.contains(first_copy_stem(stem)) || reading.is_usual_name(stem);
    let signed = || items.iter().filter_map(|item| Some((item, item.signature.as_deref()?)));
    let (mut counted, others): (Vec<_>, Vec<_>) = signed().partition(|&(item, id)| match () {
        () if item.stem == id => true,
        () if reading.lists(&item.stem) => false,
        // In `ada.rhai`, `// Student: Ada Lovelace` is a name and not an id.
        () => !id.contains(char::is_whitespace) || reading.lists(id) || is_generic(&item.stem),
    });
    let ids: BTreeSet<&str> = counted.iter().map(|&(_, id)| id).collect();
    counted.extend(
        others
            .into_iter()
            .filter(|(item, id)| ids.contains(id) && !reading.lists(&item.stem) && !item.is_playable()),
    );

    // A line in a script can't take the id that a classmate's file has by its name, but for
    // adding an import to a script that has the same line.
    let moving: BTreeSet<usize> = counted.iter().flat_map(|(item, _)| &item.files).copied().collect();
    let staying = owners.iter().enumerate().filter(|(index, _)| !moving.contains(index));
    let taken: BTreeSet<&str> =
        staying.flat_map(|(_, claims)| claims).map(|claim| claim.id.as_str()).collect();
    let own: BTreeSet<&str> = signed().filter(|(item, id)| item.stem == *id).map(|(_, id)| id).collect();
    let mut signers: BTreeMap<&str, Vec<&Item<'_>>> = BTreeMap::new();
    for (item, id) in counted {
        if !taken.contains(id) && (item.stem == id || !own.contains(id) || !item.is_playable()) {
            signers.entry(id).or_default().push(item);
        }
    }
    signers
}
