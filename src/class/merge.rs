//! Putting several downloads together, and checking the whole class's `// student:` lines.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::roster::{Index, Roster};
use super::{Class, Doubt, Origin, Skipped, Student, Work};

impl Class {
    /// `later` was read from `path`, and its work replaces the same students' earlier work.
    pub(super) fn merge(&mut self, later: Self, path: &Path) {
        let by_id = Index::new(self.students.iter().map(|student| student.id.as_str()));
        let by_person = self.by_person();
        // Students of one download never replace each other, however alike their ids.
        let exact: HashSet<String> = later.students.iter().map(|student| student.id.clone()).collect();
        let mut replaced = HashSet::new();
        for student in later.students {
            let is_same = |&place: &usize| {
                let earlier = &self.students[place];
                let are_both_listed = student.person().and(earlier.person()).is_some();
                !are_both_listed && (earlier.id == student.id || !exact.contains(&earlier.id))
            };
            let listed = student.person().and_then(|person| by_person.get(&person).copied());
            match listed
                .or_else(|| by_id.find(&student.id).filter(is_same))
                .filter(|&place| replaced.insert(place))
            {
                Some(place) => self.replace(place, student, path),
                None => self.students.push(student),
            }
        }
        self.skipped.extend(later.skipped);
        self.warnings.extend(later.warnings);
        self.id_column = self.id_column.or(later.id_column);
    }

    fn replace(&mut self, place: usize, later: Student, path: &Path) {
        let student = &mut self.students[place];
        if let (Work::Missing(why), Some(_)) = (&later.work, student.script()) {
            let text = format!("the earlier script is graded, because in {} {why}", path.display());
            return student.doubts.push(Doubt::always(text));
        }
        self.skipped.extend(Skipped::script_of(student, &format!("it is replaced by {}", path.display())));
        let mut doubts = later.doubts.clone();
        if let (Some(earlier), Some(new), Some(file)) = (student.script(), later.script(), &student.file)
            && earlier.checksum() != new.checksum()
        {
            doubts
                .push(Doubt::at_zero(format!("the script in {} is graded, and not {file}", path.display())));
        }
        // The first download's id is the one that its platform knows.
        let kept = std::mem::replace(student, later);
        let name = student.known_name().map_or(kept.name, str::to_owned);
        let listing = if student.person().is_some() { student.listing } else { kept.listing };
        let mut other_ids = kept.other_ids;
        other_ids.extend(student.ids().map(str::to_owned).filter(|id| *id != kept.id));
        other_ids.sort();
        other_ids.dedup();
        let origin =
            if kept.origin.is_typed() && student.origin.is_typed() { student.origin } else { kept.origin };
        *student = Student { id: kept.id, origin, name, listing, other_ids, doubts, ..student.clone() };
    }

    /// A line that names a classmate suggests a copy, or a file under the wrong name. If the file is loose
    /// and that classmate has no work of their own, nothing says which of the two is right.
    pub(super) fn check_signatures(&mut self, roster: Option<&Roster>) {
        let by_id = Index::new(self.students.iter().map(|student| student.id.as_str()));
        let by_person = self.by_person();
        for place in 0..self.students.len() {
            let student = &self.students[place];
            let Some(line) = student.script().and_then(|script| script.header("student")) else { continue };
            let person = roster.and_then(|roster| roster.with_id(line));
            let named =
                person.and_then(|person| by_person.get(&person).copied()).or_else(|| by_id.find(line));
            let is_own = student.ids().any(|id| id == line)
                || named.is_some_and(|named| self.students[named].file == student.file);
            if is_own || (named.is_none() && person.is_none()) {
                continue;
            }
            let file = student.file.clone().unwrap_or_default();
            let text = format!("the `// student:` line of {file} names `{line}`");
            let is_loose = student.origin == Origin::FileName;
            match named {
                None if is_loose => {
                    self.skipped.extend(Skipped::script_of(student, "it is unclear whose it is"));
                    self.students[place].dispute(format!("{text}; give it last, with --student ID"));
                }
                Some(named) if is_loose => {
                    self.students[named].doubts.push(Doubt::always(format!("{text} too")));
                    self.students[place].doubts.push(Doubt::always(text));
                }
                _ => self.students[place].doubts.push(Doubt::always(text)),
            }
        }
    }

    /// From a place among the roster's people to a place among the students.
    pub(super) fn by_person(&self) -> HashMap<usize, usize> {
        let listed = |(place, student): (usize, &Student)| Some((student.person()?, place));
        self.students.iter().enumerate().filter_map(listed).collect()
    }
}
