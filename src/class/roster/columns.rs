//! Which of a sheet's columns hold ids, names and groups.

use std::collections::HashSet;

use super::index::bare;
use super::names::GROUP_WORDS;
use crate::class::sheet::{Row, Sheet};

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
pub const NAME_HEADINGS: &[&str] = &["name", "fullname", "studentname", "student"];
const FIRST_NAME_HEADINGS: &[&str] = &["firstname", "givenname", "forename", "first"];
const LAST_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname", "last"];
const GROUP_HEADINGS: &[&str] = &["groups", "groupname", "teamname"];

pub struct Columns {
    /// The column of a Moodle worksheet that holds `Participant 12` in the teacher's language.
    pub participant: Option<usize>,
    ids: Vec<usize>,
    /// The whole name, the first name and the last.
    names: [Option<usize>; 3],
    groups: Vec<usize>,
    /// Whether no heading says which column holds the groups, so that `groups` are all that might.
    pub groups_are_guessed: bool,
}

impl Columns {
    pub fn of(sheet: &Sheet) -> Self {
        let header = &sheet.header;
        let participant = participant_column(sheet);
        let ids = header.columns(ID_HEADINGS);
        let mut names =
            [NAME_HEADINGS, FIRST_NAME_HEADINGS, LAST_NAME_HEADINGS].map(|known| header.column(known));
        let mut groups = header.columns(&[GROUP_WORDS, GROUP_HEADINGS].concat());
        let groups_are_guessed = participant.is_some() && groups.is_empty();
        if let Some(participant) = participant {
            // The name comes next, unless marking is anonymous. Then a status does, of which there are few
            // but for those that say how late the work was. A group always comes further on.
            const STATUSES: usize = 5;
            let next = participant + 1;
            let cells = sheet.rows.iter().map(|row| row.get(next));
            let distinct: HashSet<&str> = cells.filter(|cell| !cell.contains(char::is_numeric)).collect();
            let is_unknown = !ids.contains(&next) && header.column(&["status", "grade"]) != Some(next);
            if names == [None; 3] && is_unknown && distinct.len() > STATUSES.min(sheet.rows.len() / 2) {
                names[0] = Some(next);
            }
            if groups_are_guessed {
                groups =
                    (next + 1..header.cells.len()).filter(|column| !names.contains(&Some(*column))).collect();
            }
        }
        Self { participant, ids, names, groups, groups_are_guessed }
    }

    pub fn id_count(&self) -> usize {
        self.ids.len() + usize::from(self.participant.is_some())
    }

    /// One for each column of ids, likeliest first. Some may be empty.
    pub fn ids(&self, row: &Row) -> Vec<String> {
        let number = self.participant.map(|column| participant(row.get(column)).map_or("", |it| it.1));
        number
            .into_iter()
            .chain(self.ids.iter().map(|&column| bare(row.get(column))))
            .map(str::to_owned)
            .collect()
    }

    pub fn name(&self, row: &Row) -> String {
        let [whole, first, last] = self.names.map(|column| column.map_or("", |column| row.get(column)));
        let parts = match (first, last) {
            _ if self.participant.is_some_and(|column| row.get(column) == whole) => ["", ""],
            _ if whole.is_empty() => [first, last],
            // Beside just one of the two, `name` is the other.
            ("", last) if !whole.contains(last) => [whole, last],
            (first, "") if !whole.contains(first) => [first, whole],
            _ => [whole, ""],
        };
        parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    /// A cell may list several.
    pub fn groups<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let cells = self.groups.iter().map(|&column| row.get(column));
        let may_be_group = |cell: &&str| !self.groups_are_guessed || cell.contains(char::is_alphabetic);
        cells.filter(may_be_group).flat_map(|cell| [cell].into_iter().chain(cell.split([',', ';'])))
    }

    /// The columns that say who a row is about.
    pub fn identifying(&self) -> impl Iterator<Item = usize> {
        self.ids.iter().chain(self.names.iter().flatten()).chain(&self.participant).copied()
    }
}

/// The word and the number of `Participant 12`, `Teilnehmer/in12` or `参加者12`.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    const SHORTEST_WORD: usize = 6;
    let word = cell.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_word = word.len() >= SHORTEST_WORD && !word.contains(|letter: char| letter.is_ascii_digit());
    (is_word && word.len() < cell.len()).then(|| (word.trim_end(), &cell[word.len()..]))
}

fn participant_column(sheet: &Sheet) -> Option<usize> {
    let column = sheet.header.column(&["identifier"]).unwrap_or(0);
    let cells = || sheet.rows.iter().map(|row| row.get(column));
    let word = cells().find_map(participant)?.0;
    let participants = cells().filter_map(participant).filter(|(other, _)| *other == word).count();
    // `student12` is an id as it stands, and Moodle's word has a capital, if its script has any.
    let is_moodles = !word.starts_with(char::is_lowercase) && participant(sheet.header.get(column)).is_none();
    let is_name = sheet.header.column(NAME_HEADINGS) == Some(column);
    (is_moodles && !is_name && 2 * participants > sheet.rows.len()).then_some(column)
}
