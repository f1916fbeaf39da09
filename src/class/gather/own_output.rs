//! Results that rhaid wrote among the submissions hold copies of scripts, and are no student's work.

use std::collections::{BTreeMap, HashSet};

use super::{Content, Found};
use crate::class::file_names::{folder_of, last_part, zip_stem};
use crate::class::layout;

/// The folders that `grade` and `tournament` make in `--out`.
const SUBFOLDERS: [&str; 4] = ["scripts", "feedback", "outdated", "entrants"];

/// Puts one entry in place of each folder of results. Other scripts in such a folder stay.
pub fn set_aside(mut files: Vec<Found>) -> Vec<Found> {
    let reports: HashSet<&str> =
        files.iter().filter_map(|file| file.path.strip_suffix("report.html")).collect();
    let is_sign_of_results = |file: &&Found| match last_part(&file.path) {
        "grades.results" | "played.results" => true,
        "grades.json" => reports.contains(folder_of(&file.path)),
        name => name.starts_with("shard-") && name.ends_with(".results"),
    };
    let signs = files.iter().filter(is_sign_of_results);
    let folders: BTreeMap<String, String> =
        signs.map(|file| (folder_of(&file.path).to_owned(), file.path.clone())).collect();
    for (folder, sign) in folders {
        // A student who uploaded results in place of a script still needs a row.
        let is_upload = layout::recognise(last_part(folder.trim_end_matches('/')), &|_| false).is_some();
        files.retain(|file| match file.path.strip_prefix(&folder).map(|rest| (rest, rest.split_once('/'))) {
            None => true,
            Some(("", _)) => is_upload,
            Some((_, Some((first, _)))) if zip_stem(first).is_some() => true,
            Some((_, Some((first, _)))) => !SUBFOLDERS.contains(&first) && !first.starts_with('.'),
            Some((_, None)) => matches!(file.content, Content::Script(_)),
        });
        let path = if folder.is_empty() { sign } else { folder };
        files.push(Found { path, content: Content::Clutter("it holds results that rhaid wrote") });
    }
    files
}
