//! Finding an id that has been through a spreadsheet.

use std::collections::HashMap;

use crate::class::file_names::number;

/// Gives the place of an id among those that it was made of, if only one fits.
pub struct Index {
    /// None where two have the same id.
    exact: HashMap<String, Option<usize>>,
    /// None where two ids are alike.
    loose: HashMap<String, Option<usize>>,
}

impl Index {
    pub fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let mut index = Self { exact: HashMap::new(), loose: HashMap::new() };
        for (place, id) in ids.into_iter().enumerate().filter(|(_, id)| !id.is_empty()) {
            for (map, key) in [(&mut index.exact, id.to_owned()), (&mut index.loose, loosely(id))] {
                map.entry(key).and_modify(|found| *found = None).or_insert(Some(place));
            }
        }
        index
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        let bare = Some(bare(id)).filter(|bare| !bare.is_empty())?;
        *self.exact.get(id).or_else(|| self.exact.get(bare)).or_else(|| self.loose.get(&loosely(bare)))?
    }
}

/// Without Moodle's `Participant `, Brightspace's `#`, or a spreadsheet's `.0` or `="..."`.
pub fn bare(id: &str) -> &str {
    let id = id.strip_prefix("=\"").and_then(|id| id.strip_suffix('"')).unwrap_or(id);
    let whole =
        id.split_once(['.', ',']).filter(|(_, decimals)| matches!(*decimals, "0" | "00")).map(|it| it.0);
    let digits = id.strip_prefix("Participant ").or(whole).filter(|digits| number(digits).is_some());
    digits.unwrap_or(id.strip_prefix('#').unwrap_or(id).trim())
}

/// The same for ids that differ only in case and leading zeros.
pub fn loosely(id: &str) -> String {
    id.trim().trim_start_matches('0').to_lowercase()
}
