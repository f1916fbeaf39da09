//! The list of who is in a class.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::{Class, Skipped, Student};
use crate::class::sheet::{Row, Sheet};
use crate::core::error::Result;

/// Headings of a column of ids, likeliest first.
pub const ID_HEADINGS: &[&str] = &[
    "id",
    "studentid",
    "sid",
    "identifier",
    "userid",
    "username",
    "idnumber",
    "studentnumber",
    "studentno",
    "orgdefinedid",
    "sisuserid",
    "sisloginid",
    "login",
    "email",
    "emailaddress",
];
const NAME_HEADINGS: &[&str] = &["name", "fullname", "studentname", "student"];
const FIRST_NAME_HEADINGS: &[&str] = &["firstname", "givenname", "forename", "first"];
const LAST_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname", "last"];

pub struct Roster(pub(super) Sheet);

impl Roster {
    pub const WANTED: &str = "begin it with the line `id,name`";

    pub fn open(path: &Path) -> Result<Self> {
        Sheet::open(path, Self::is_header, Self::WANTED).map(Self)
    }

    pub(super) fn is_header(row: &Row) -> bool {
        row.column(ID_HEADINGS).is_some()
    }

    /// Those of every column of ids.
    pub fn ids(&self) -> Index {
        let columns = self.0.header.columns(ID_HEADINGS);
        let cells = self.0.rows.iter().flat_map(|row| columns.iter().map(|&column| bare(row.get(column))));
        Index::new(cells.filter(|id| !id.is_empty()).collect::<BTreeSet<_>>())
    }

    fn name(&self, row: &Row) -> String {
        let [whole, first, last] = [NAME_HEADINGS, FIRST_NAME_HEADINGS, LAST_NAME_HEADINGS]
            .map(|headings| self.0.header.column(headings).map_or("", |column| row.get(column)));
        let parts = match (first, last) {
            _ if whole.is_empty() => [first, last],
            // Beside just one of the two, `name` is the other.
            ("", last) if !whole.contains(last) => [whole, last],
            (first, "") if !whole.contains(first) => [first, whole],
            _ => [whole, ""],
        };
        parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

/// Finds students by an id that has been through a spreadsheet.
pub struct Index {
    exact: HashMap<String, usize>,
    /// None where two students' ids are alike.
    loose: HashMap<String, Option<usize>>,
}

impl Index {
    pub fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let mut index = Self { exact: HashMap::new(), loose: HashMap::new() };
        for (student, id) in ids.into_iter().enumerate() {
            index.exact.insert(id.to_owned(), student);
            index.loose.entry(loosely(id)).and_modify(|found| *found = None).or_insert(Some(student));
        }
        index
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        let bare = Some(bare(id)).filter(|bare| !bare.is_empty())?;
        let exact = self.exact.get(id).or_else(|| self.exact.get(bare));
        exact.copied().or_else(|| *self.loose.get(&loosely(bare))?)
    }
}

/// Without Moodle's `Participant `, Brightspace's `#` or a spreadsheet's `.0`.
fn bare(id: &str) -> &str {
    let is_number = |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let number = id.strip_prefix("Participant ").or_else(|| id.strip_suffix(".0")).filter(is_number);
    number.unwrap_or(id.strip_prefix('#').unwrap_or(id).trim())
}

fn loosely(id: &str) -> String {
    id.trim().trim_start_matches('0').to_lowercase()
}

impl Class {
    /// Gives students the roster's names, and adds those who handed in nothing.
    pub fn enrol(&mut self, roster: &Roster) -> Result<()> {
        let sheet = &roster.0;
        let index = Index::new(self.students.iter().map(|student| student.id.as_str()));
        // A gradebook has several kinds of id, and the download used one of them.
        let known = |&column: &usize| sheet.rows.iter().filter_map(|row| index.find(row.get(column))).count();
        let column =
            sheet.header.columns(ID_HEADINGS).into_iter().rev().max_by_key(known).unwrap_or_default();

        self.students.iter_mut().for_each(|student| student.off_roster = true);
        let mut listed: HashMap<String, &Row> = HashMap::new();
        let exact: Vec<&str> = sheet.rows.iter().map(|row| row.get(column)).collect();
        for row in &sheet.rows {
            let (id, name) = (bare(row.get(column)), roster.name(row));
            if id.is_empty() {
                if !name.is_empty() && name != "Points Possible" {
                    let place = format!("{}:{}", sheet.file, row.line);
                    self.skipped.push(Skipped::new(&place, format!("the row of {name} has no id")));
                }
                continue;
            }
            // A near match must not take the work of someone who is listed exactly.
            let found = index.find(row.get(column)).filter(|&found| {
                let theirs = self.students[found].id.as_str();
                theirs == row.get(column) || theirs == id || !exact.contains(&theirs)
            });
            let id = found.map_or(id, |found| &self.students[found].id).to_owned();
            if let Some(first) = listed.insert(id.clone(), row) {
                if roster.name(first) == name {
                    continue;
                }
                let clash =
                    format!("the id `{id}` is also on line {}, with another name; mend one", first.line);
                return Err(sheet.mistake(row, &clash));
            }
            let found = found.unwrap_or_else(|| {
                self.students.push(Student::absent(&id));
                self.students.len() - 1
            });
            self.students[found].off_roster = false;
            if !name.is_empty() {
                self.students[found].name = name;
            }
        }
        self.students.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(())
    }
}
