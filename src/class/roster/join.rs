//! Whose row each submission belongs in. An id decides, and a name checks it; names alone decide only
//! when the roster's ids are of another kind than the download's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Roster, names, only};
use crate::class::file_names::number;
use crate::class::{Class, Doubt, Listing, Origin, Skipped, Student, Work};
use crate::core::text;

/// The numbers are places among the roster's people.
enum Owner {
    Person(usize),
    /// The id is this person's, but the name is not like theirs.
    Misnamed(usize),
    Group(BTreeSet<usize>),
    /// It could be any of these people's, for this reason.
    Disputed(Vec<usize>, String),
    Unlisted,
}

impl Class {
    /// Gives the students of one download their places in the roster, and each group's work to its members.
    pub(in crate::class) fn identify(&mut self, roster: Option<&Roster>) {
        mark_moodle_groups(&mut self.students, roster);
        let Some(roster) = roster else { return };
        let column = roster.fitting_column(&self.students);
        self.id_column = column;
        let mut claims: BTreeMap<usize, Vec<Student>> = BTreeMap::new();
        for mut student in std::mem::take(&mut self.students) {
            let mut give = |person, student| claims.entry(person).or_default().push(student);
            match roster.owner(&student, column) {
                Owner::Person(person) => give(person, student),
                Owner::Misnamed(person) => {
                    let help = "if that is a group, give --roster a `group` column";
                    student
                        .doubts
                        .push(Doubt::always(format!("the work is under the name {}; {help}", student.name)));
                    give(person, student);
                }
                Owner::Group(members) => {
                    for person in members {
                        give(person, roster.member(person, student.clone(), column));
                    }
                }
                Owner::Disputed(people, why) => {
                    self.skipped.extend(Skipped::script_of(&student, "it is unclear whose it is"));
                    student.dispute(why);
                    for person in people {
                        give(person, roster.member(person, student.clone(), column));
                    }
                }
                Owner::Unlisted => self.students.push(Student { listing: Listing::Unlisted, ..student }),
            }
        }
        for (person, rivals) in claims {
            self.fill_row(person, rivals, roster);
        }
    }

    /// Makes one student of all who were found in a person's row.
    fn fill_row(&mut self, person: usize, mut rivals: Vec<Student>, roster: &Roster) {
        let listed = &roster.people[person];
        // `007` is taken for the roster's `7` only if there is no `7`.
        let is_exact = |student: &Student| listed.ids.contains(&student.id);
        if rivals.iter().any(is_exact) {
            let is_near =
                |student: &mut Student| !is_exact(student) && roster.with_id(&student.id) == Some(person);
            let near = rivals.extract_if(.., is_near);
            self.students.extend(near.map(|student| Student { listing: Listing::Unlisted, ..student }));
        }
        if rivals.iter().any(|student| student.script().is_some()) {
            rivals.retain(|student| !matches!(student.work, Work::Missing(_)));
        }
        let mut student = rivals[0].clone();
        if rivals.len() > 1 {
            self.skipped.extend(
                rivals.iter().filter_map(|rival| Skipped::script_of(rival, "it is unclear whose it is")),
            );
            let files = text::few(rivals.iter().filter_map(|rival| rival.file.as_ref()), "or");
            student.dispute(format!(
                "this student's work could be {files}; give the right one last, with --student ID"
            ));
            student = roster.member(person, student, self.id_column);
        }
        // A platform's own id is kept for its exports, unless the roster gives it to someone else.
        let keeps_id = match roster.by_id[self.id_column.unwrap_or(0)].find(&student.id) {
            Some(found) => found == person,
            None => {
                !student.origin.is_typed() && roster.with_id(&student.id).is_none_or(|found| found == person)
            }
        };
        let name = student.known_name().map(str::to_owned);
        if !keeps_id {
            listed.id(self.id_column).clone_into(&mut student.id);
            student.origin = if student.origin.is_typed() { student.origin } else { Origin::Teacher };
        }
        student.name =
            Some(listed.name.clone()).filter(|name| !name.is_empty()).or(name).unwrap_or(student.id.clone());
        student.listing = Listing::Listed(person);
        student.other_ids.extend(listed.ids.iter().cloned());
        student.other_ids.retain(|id| !id.is_empty() && *id != student.id);
        student.other_ids.sort();
        student.other_ids.dedup();
        self.students.push(student);
    }
}

/// Moodle names a group's folder as it does a student's, with a number that may also be a participant's.
/// An assignment is either all groups or none, so one sign of groups counts for the whole download.
fn mark_moodle_groups(students: &mut [Student], roster: Option<&Roster>) {
    let is_listed = |student: &Student| roster.is_some_and(|roster| roster.lists_id_and_name(student));
    let named = || students.iter().filter(|it| it.origin == Origin::Moodle && it.known_name().is_some());
    let is_group = |student: &Student| {
        !is_listed(student)
            && (names::sounds_like_group(&student.name)
                || roster.is_some_and(|roster| roster.group_of(student).is_some()))
    };
    let is_nobody_known = |roster: &Roster| {
        let is_known = |student: &Student| {
            let by_id = roster.with_id(&student.id).map(|person| &roster.people[person].name);
            !roster.named(&student.name).is_empty()
                || by_id.is_some_and(|name| names::agree(&student.name, name))
        };
        !roster.by_name.is_empty() && named().next().is_some() && !named().any(is_known)
    };
    let are_groups = students.iter().any(|student| student.origin == Origin::MoodleGroup)
        || named().any(is_group)
        || roster.is_some_and(is_nobody_known);
    for student in
        students.iter_mut().filter(|it| are_groups && it.origin == Origin::Moodle && !is_listed(it))
    {
        (student.id, student.origin) = (format!("{}_{}", student.name, student.id), Origin::MoodleGroup);
    }
}

impl Roster {
    /// `student`'s work, under the id and name of one of the roster's people.
    pub(super) fn member(&self, person: usize, student: Student, column: Option<usize>) -> Student {
        let listed = &self.people[person];
        let id = listed.id(column).to_owned();
        Student {
            name: if listed.name.is_empty() { id.clone() } else { listed.name.clone() },
            other_ids: listed
                .ids
                .iter()
                .filter(|&other| !other.is_empty() && *other != id)
                .cloned()
                .collect(),
            id,
            origin: Origin::Teacher,
            listing: Listing::Listed(person),
            ..student
        }
    }

    /// For a sheet that is not the class's roster: from each person to the one student who is found there.
    pub(super) fn locate(&self, students: &[Student]) -> HashMap<usize, usize> {
        let column = self.fitting_column(students);
        let mut found: HashMap<usize, Vec<usize>> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            if let Owner::Person(person) | Owner::Misnamed(person) = self.owner(student, column) {
                found.entry(person).or_default().push(place);
            }
        }
        found.into_iter().filter_map(|(person, places)| Some((person, only(places.into_iter())?))).collect()
    }

    /// A gradebook has several kinds of id. The download used one of them, or one of its own.
    fn fitting_column(&self, students: &[Student]) -> Option<usize> {
        let named = |student: &Student| student.known_name().map_or(&[][..], |name| self.named(name));
        let fit = |&column: &usize| -> isize {
            let vote = |student: &Student| match (self.in_column(student, column), named(student)) {
                (None, _) => 0,
                (Some(person), named) if named.is_empty() || named.contains(&person) => 1,
                (Some(_), _) => -1,
            };
            students.iter().map(vote).sum()
        };
        // A few ids of another kind may be equal by chance.
        let by_name = students.iter().filter(|student| !named(student).is_empty()).count();
        (0..self.by_id.len()).rev().max_by_key(fit).filter(|column| 2 * fit(column) > by_name as isize)
    }

    fn in_column(&self, student: &Student, column: usize) -> Option<usize> {
        student.ids().find_map(|id| self.by_id[column].find(id))
    }

    fn lists_id_and_name(&self, student: &Student) -> bool {
        let named = self.named(&student.name);
        (0..self.by_id.len())
            .any(|column| self.in_column(student, column).is_some_and(|it| named.contains(&it)))
    }

    /// The members of the group whose name the work is under.
    fn group_of(&self, student: &Student) -> Option<&BTreeSet<usize>> {
        if self.columns.groups_are_guessed && !matches!(student.origin, Origin::Moodle | Origin::MoodleGroup)
        {
            return None;
        }
        // A number is far likelier to be someone's id than a group's name.
        let ids = student.ids().filter(|id| number(id).is_none());
        student.known_name().into_iter().chain(ids).find_map(|label| self.by_group.get(&names::key(label)))
    }

    fn owner(&self, student: &Student, column: Option<usize>) -> Owner {
        let file = student.file.as_deref().unwrap_or(&student.id);
        let help = "mend the roster, or give the file last, with --student ID";
        let name = student.known_name();
        let in_any_column = || only(student.ids().filter_map(|id| self.with_id(id)));
        let by_id = match column.and_then(|column| self.in_column(student, column)) {
            _ if student.origin == Origin::MoodleGroup => None,
            None if student.origin.is_typed() || student.origin == Origin::Gradescope => in_any_column(),
            found => found,
        };
        let by_name = self.named(name.unwrap_or(&student.id));

        // Brightspace names both the group and the member who uploaded its work.
        let is_one_person = by_id.is_some_and(|person| name.is_none() || by_name.contains(&person));
        let group =
            self.group_of(student).filter(|_| !is_one_person || student.origin == Origin::Brightspace);
        if let Some(members) = group {
            return match by_id.filter(|person| student.origin == Origin::Canvas && !members.contains(person))
            {
                Some(outsider) => Owner::Disputed(
                    members.iter().copied().chain([outsider]).collect(),
                    format!("{file} has a group's name, and the id of someone who is not in it; {help}"),
                ),
                None => Owner::Group(members.clone()),
            };
        }
        let Some(person) = by_id else {
            let may_go_by_name = column.is_none() || (student.origin.is_typed() && name.is_none());
            return match by_name {
                _ if !may_go_by_name || student.origin == Origin::MoodleGroup => Owner::Unlisted,
                [] => Owner::Unlisted,
                [person] => Owner::Person(*person),
                _ => Owner::Disputed(
                    by_name.to_vec(),
                    format!(
                        "{file} gives only a name, which several students have; give it last, with --student ID"
                    ),
                ),
            };
        };
        let listed = &self.people[person].name;
        let Some(name) = name.filter(|name| !listed.is_empty() && !names::agree(name, listed)) else {
            return Owner::Person(person);
        };
        match student.origin {
            _ if by_name.is_empty() && names::overlap(name, listed) => Owner::Person(person),
            // Their ids are sure, and Canvas puts a group's name beside one member's id.
            Origin::Canvas | Origin::Blackboard if by_name.is_empty() => Owner::Misnamed(person),
            _ => Owner::Disputed(
                by_name.iter().copied().chain([person]).collect(),
                format!("{file} has the name {name}, but the id that the roster gives to {listed}; {help}"),
            ),
        }
    }
}
