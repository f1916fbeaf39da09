//! The list of who is in a class: a plain sheet, a gradebook or a Moodle worksheet.

mod columns;
mod index;
mod join;
mod names;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use self::columns::Columns;
pub use self::columns::{ID_HEADINGS, NAME_HEADINGS};
pub use self::index::{Index, loosely};
use super::sheet::{self, Row, Sheet};
use super::{Class, Listing, Skipped, Student};
use crate::core::error::Result;
use crate::core::text;

pub struct Roster {
    pub sheet: Sheet,
    columns: Columns,
    people: Vec<Person>,
    /// One for each column of ids. These maps all give places among `people`.
    by_id: Vec<Index>,
    by_name: HashMap<String, Vec<usize>>,
    by_group: HashMap<String, BTreeSet<usize>>,
}

struct Person {
    /// Places among the sheet's rows. Someone in two sections or groups has two.
    rows: Vec<usize>,
    /// One for each column of ids, and not all empty.
    ids: Vec<String>,
    /// Empty if the sheet has no names.
    name: String,
}

impl Person {
    /// The one in `column`, or else the first that there is.
    fn id(&self, column: Option<usize>) -> &str {
        let chosen = column.map(|column| &self.ids[column]);
        chosen.into_iter().chain(&self.ids).find(|id| !id.is_empty()).map_or("", String::as_str)
    }
}

impl Roster {
    const WANTED: &str = "begin it with the line `id,name`";

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, Self::WANTED)
    }

    /// `wanted` tells the user what the file should have been.
    pub fn open_as(path: &Path, wanted: &str) -> Result<Self> {
        Self::new(Sheet::open(path, Self::is_header, wanted)?)
    }

    /// A worksheet's headings are in any language, so its header is known by the row below it.
    pub(super) fn is_header(row: &Row, next: Option<&Row>) -> bool {
        let is_participant = |row: &Row| row.filled() >= 3 && columns::participant(row.get(0)).is_some();
        row.column(ID_HEADINGS).is_some()
            || (row.filled() >= 3 && !is_participant(row) && next.is_some_and(is_participant))
    }

    pub(super) fn new(sheet: Sheet) -> Result<Self> {
        let columns = Columns::of(&sheet);
        if columns.id_count() == 0 {
            return Err(sheet.mistake(&sheet.header, "no column holds ids; head one of them `id`"));
        }
        let mut people: Vec<Person> = Vec::new();
        let mut seen: HashMap<(String, String), usize> = HashMap::new();
        let mut by_group: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (place, row) in sheet.rows.iter().enumerate() {
            sheet.refuse_run_on(row, columns.identifying())?;
            let person = Person { rows: Vec::new(), ids: columns.ids(row), name: columns.name(row) };
            if person.id(None).is_empty() {
                continue;
            }
            let known =
                *seen.entry((person.id(None).to_owned(), person.name.clone())).or_insert(people.len());
            if known == people.len() {
                people.push(person);
            }
            people[known].rows.push(place);
            for group in columns.groups(row).map(names::key).filter(|key| !key.is_empty()) {
                by_group.entry(group).or_default().insert(known);
            }
        }
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, person) in people.iter().enumerate() {
            names::keys(&person.name).into_iter().for_each(|key| by_name.entry(key).or_default().push(place));
        }
        let index = |column: usize| Index::new(people.iter().map(|person| person.ids[column].as_str()));
        let by_id = (0..columns.id_count()).map(index).collect();
        Ok(Self { sheet, columns, people, by_id, by_name, by_group })
    }

    /// Whether it has Moodle's numbered participants.
    pub fn is_worksheet(&self) -> bool {
        self.columns.participant.is_some()
    }

    /// Whether a column of it is headed as one of groups.
    pub fn names_groups(&self) -> bool {
        !self.by_group.is_empty() && !self.columns.groups_are_guessed
    }

    /// Whether a column says who each row is about.
    pub fn is_identifying(&self, column: usize) -> bool {
        self.columns.identifying().any(|known| known == column)
    }

    /// The rows above the first student's, where Canvas gives each column's maximum.
    pub fn preamble(&self) -> &[Row] {
        &self.sheet.rows[..self.people.first().map_or(self.sheet.rows.len(), |first| first.rows[0])]
    }

    /// For each of the sheet's rows, its student's place in `class`.
    pub fn students_by_row(&self, class: &Class) -> Vec<Option<usize>> {
        let is_its_roster = class.roster_file.as_ref() == Some(&self.sheet.file);
        let students = if is_its_roster { class.by_person() } else { self.locate(&class.students) };
        let mut rows = vec![None; self.sheet.rows.len()];
        for (person, student) in students {
            self.people[person].rows.iter().for_each(|&row| rows[row] = Some(student));
        }
        rows
    }

    /// The only person who has this id, in any column.
    pub(super) fn with_id(&self, id: &str) -> Option<usize> {
        only(self.by_id.iter().filter_map(|index| index.find(id)))
    }

    pub(super) fn id_of_only_one_named<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<&str> {
        let person = only(names.flat_map(|name| self.named(name)).copied())?;
        self.people[person].ids.iter().map(String::as_str).find(|id| self.with_id(id) == Some(person))
    }

    fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&names::key(name)).map_or(&[], Vec::as_slice)
    }

    /// Refuses ids that can't tell the students apart.
    fn check_ids(&self, column: Option<usize>) -> Result<()> {
        let mut lines: HashMap<&str, u64> = HashMap::new();
        for person in &self.people {
            let (id, row) = (person.id(column), &self.sheet.rows[person.rows[0]]);
            if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
                let help = "download the file again, or format that column as text";
                return Err(self
                    .sheet
                    .mistake(row, &format!("a spreadsheet has rounded the id `{id}`; {help}")));
            }
            if let Some(first) = lines.insert(id, row.line) {
                let clash = format!("the id `{id}` is also on line {first}, with another name; mend one");
                return Err(self.sheet.mistake(row, &clash));
            }
        }
        Ok(())
    }
}

/// The value that all of them have, if there are any.
fn only(mut places: impl Iterator<Item = usize>) -> Option<usize> {
    let first = places.next()?;
    places.all(|place| place == first).then_some(first)
}

impl Class {
    /// Finds in the roster whoever has not been looked for yet, and adds those who handed in nothing.
    pub fn enrol(&mut self, roster: &Roster) -> Result<()> {
        let (students, checked) =
            self.students.drain(..).partition(|student| student.listing == Listing::Unchecked);
        self.students = checked;
        let mut added = Self { students, ..Self::default() };
        added.identify(Some(roster));
        self.students.append(&mut added.students);
        self.skipped.append(&mut added.skipped);
        self.id_column = self.id_column.or(added.id_column);
        roster.check_ids(self.id_column)?;

        let present = self.by_person();
        for person in (0..roster.people.len()).filter(|person| !present.contains_key(person)) {
            self.students.push(roster.member(person, Student::absent(""), self.id_column));
        }
        let sheet = &roster.sheet;
        let mut without_id = Vec::new();
        for row in sheet.rows.iter().filter(|row| roster.columns.ids(row).iter().all(String::is_empty)) {
            let name = roster.columns.name(row);
            // Canvas's row of maximum marks has a label in the teacher's language.
            let has_number = (0..row.cells.len()).any(|column| sheet::points(row.get(column)).is_some());
            let is_maxima = has_number && roster.preamble().last().is_some_and(|last| last.line == row.line);
            if !name.is_empty() && name != "Points Possible" && !is_maxima {
                let place = format!("{}:{}", sheet.file, row.line);
                self.skipped.push(Skipped::new(&place, format!("the row of {name} has no id")));
                without_id.push(name);
            }
        }
        if !without_id.is_empty() {
            self.warnings.push(format!("{} gives no id for {}", sheet.file, text::few(without_id, "or")));
        }
        self.roster_file = Some(sheet.file.clone());
        self.tidy();
        Ok(())
    }
}
