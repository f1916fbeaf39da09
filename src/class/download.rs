//! One folder, zip or script that the teacher names, and the students whose work it holds.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::file_names::{first_copy_stem, folder_of, last_part, script_stem};
use super::gather::{self, Container, Content, Found};
use super::roster::loosely;
use super::submission::{self, Handed};
use super::{Class, Doubt, Origin, Reading, Skipped, Student, outline, owners};
use crate::core::error::{Error, Result};
use crate::core::text;

pub struct Download<'a> {
    pub path: &'a Path,
    pub container: Container,
    /// Whether it is the only download.
    pub is_alone: bool,
}

impl Download<'_> {
    /// Its students as the download itself names them, before any roster is consulted for their rows.
    pub fn read(&self, reading: &Reading<'_>) -> Result<Class> {
        let files = gather::gather(self.path, self.container, reading.ignored)?;
        let owners = match reading.student {
            Some(id) => owners::all_to(id, &files),
            None => owners::by_layout(&files, self.container, reading).map_err(|metadata| {
                let place = self.path.join(metadata);
                Error::input(format!("{} is damaged; export the submissions again", place.display()))
            })?,
        };
        let mut class = Class::default();
        let mut by_id: BTreeMap<String, Vec<Handed<'_>>> = BTreeMap::new();
        let mut strays = Vec::new();
        for (file, claims) in files.iter().zip(owners) {
            let shown = self.shown(file);
            if claims.is_empty() {
                class.skipped.extend(Skipped::unread(file, &shown));
                strays.extend(may_be_work(file).then(|| shown.clone()));
            }
            for claim in claims {
                by_id.entry(claim.id.clone()).or_default().push(Handed { file, shown: shown.clone(), claim });
            }
        }
        if !strays.is_empty() {
            let help = "put any work in a folder named with its owner's id";
            class.warnings.push(format!("no student owns {}; {help}", text::few(strays, "or")));
        }
        for own in by_id.values() {
            let mut student = submission::student(own, reading, &mut class.skipped);
            self.doubt_owner(&mut student, own, &files, reading);
            class.students.push(student);
        }
        doubt_alike_ids(&mut class.students, reading);
        // With a roster, such a student is either confirmed or flagged as not listed.
        if reading.roster.is_none() && class.students.iter().any(|student| !student.origin.is_typed()) {
            let why = "the platform's download does not say whose this is, so the id is only a name in it";
            let is_unnamed =
                |student: &&mut Student| matches!(student.origin, Origin::Teacher | Origin::FileName);
            class
                .students
                .iter_mut()
                .filter(is_unnamed)
                .for_each(|student| student.doubts.push(Doubt::always(why.into())));
        }
        if let (Some(id), true) = (reading.student, class.students.is_empty()) {
            class.students.push(Student::absent(id));
        }
        Ok(class)
    }

    /// Notes what makes `student`'s files look like only a part of someone's work.
    fn doubt_owner(&self, student: &mut Student, own: &[Handed<'_>], all: &[Found], reading: &Reading<'_>) {
        let place = self.path.display();
        let entry = own.iter().find(|handed| Some(&handed.shown) == student.file.as_ref());
        let Some((entry, script)) = entry.zip(student.script()) else { return };
        let help = match self.container {
            Container::LoneFile if reading.student.is_some() => "give its folder with --student".to_owned(),
            Container::LoneFile => "give its folder last, with --student ID".to_owned(),
            _ if student.origin == Origin::Line => "each file needs the `// student:` line".to_owned(),
            _ => format!("give {place} last, with --student ID"),
        };
        let is_loose = matches!(student.origin, Origin::FileName | Origin::Line)
            || self.container == Container::LoneFile;
        let withheld = outline::missing_import(script)
            .filter(|name| is_loose && self.lies_beside(name, entry.file, all));
        if let Some(import) = withheld {
            let why = "lies beside the script but may be a classmate's, so it is not imported";
            student.doubts.retain(|doubt| !doubt.only_at_zero);
            student
                .doubts
                .push(Doubt::always(format!("{import}.rhai {why}; if both are one student's, {help}")));
        } else if student.origin == Origin::FileName
            && reading.is_usual_name(first_copy_stem(&student.id))
            && !reading.lists(&student.id)
        {
            student.doubts.push(Doubt::always(format!(
                "this id is only a script's name; if {place} is one student's work, give it last, with --student ID"
            )));
        }
    }

    fn lies_beside(&self, import: &str, entry: &Found, all: &[Found]) -> bool {
        if self.container == Container::LoneFile {
            return self.path.with_file_name(format!("{import}.rhai")).is_file();
        }
        let beside =
            all.iter().filter_map(|file| script_stem(file.path.strip_prefix(folder_of(&entry.path))?));
        beside.into_iter().any(|stem| first_copy_stem(&stem) == import)
    }

    /// Among several downloads, a file's path says which it is from.
    fn shown(&self, file: &Found) -> String {
        let download = self.path.to_string_lossy();
        match self.container {
            _ if self.is_alone => file.path.clone(),
            Container::LoneFile => download.into_owned(),
            _ => format!("{}/{}", download.trim_end_matches(['/', '\\']), file.path),
        }
    }
}

/// Whether a file that has no owner could be someone's work. Brightspace adds an `index.html`.
fn may_be_work(file: &Found) -> bool {
    let is_nothing = matches!(file.content, Content::Folder | Content::Clutter(_) | Content::Record(_));
    !is_nothing && last_part(&file.path) != "index.html"
}

/// `ada`, `Ada` and `ada (1)` may be one student who handed in twice.
fn doubt_alike_ids(students: &mut [Student], reading: &Reading<'_>) {
    let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, student) in students.iter().enumerate() {
        let first = first_copy_stem(&student.id);
        if student.origin.is_typed() && !reading.is_usual_name(first) {
            alike.entry(loosely(first)).or_default().push(place);
        }
    }
    for places in alike.into_values().filter(|places| places.len() > 1) {
        for (own, other) in places.iter().zip(places.iter().cycle().skip(1)) {
            let other = students[*other].id.clone();
            if !reading.lists_apart(&students[*own].id, &other) {
                students[*own].doubts.push(Doubt::always(format!("`{other}` may be the same student")));
            }
        }
    }
}
