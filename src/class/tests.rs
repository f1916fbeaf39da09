//! Properties of reading names and rosters. `PROPTEST_CASES` raises the number of cases.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::roster::Roster;
use super::{Class, Reading, Student, layout};
use crate::class::sheet::Sheet;
use crate::core::error::Result;

/// What the layouts are made of, so that random names come close to them.
const PIECES: &[&str] = &[
    "_",
    "/",
    "/",
    "\\",
    " - ",
    "-",
    ".",
    "..",
    "7",
    "48213",
    "99999999999999999999",
    "LATE",
    "anon",
    "ada",
    "Ada",
    "é",
    "e\u{301}",
    "bot",
    "-1",
    ".rhai",
    ".RHAI",
    ".txt",
    ".zip",
    "_assignsubmission_file",
    "_attempt_",
    "2026-10-05-23-58-01",
    "1-2",
    "Oct 5, 2026 926 PM",
    "ada_7_9_",
    "__MACOSX",
    "C:",
    " ",
    "\u{1b}",
];
const CELLS: &[&str] = &[
    "id",
    "ID",
    "Name",
    "Last name",
    "Identifier",
    ",",
    ";",
    "\t",
    "\n",
    "\n",
    "\"",
    "7",
    "007",
    "7.0",
    "ada",
    "ADA",
    "Participant ",
    "#",
    "'",
    "=",
    "é",
    " ",
    "Points Possible",
];

fn made_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => prop::sample::select(pieces).prop_map(str::to_owned), 1 => "(?s).{0,3}"];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

fn read_zip(files: &BTreeSet<String>) -> Class {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (number, name) in files.iter().enumerate() {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        write!(zip, "fn turn(me) {{ {number} }}").unwrap();
    }
    let mut file = tempfile::Builder::new().suffix(".zip").tempfile().unwrap();
    file.write_all(zip.finish().unwrap().get_ref()).unwrap();
    Class::read(&[file.path().to_owned()], &Reading::default()).unwrap()
}

fn enrolled(ids: &[&str], roster: &str) -> Result<Class> {
    let mut class =
        Class { students: ids.iter().map(|id| Student::absent(id)).collect(), ..Class::default() };
    class.enrol(&Roster::new(Sheet::parse(
        "roster.csv".into(),
        roster.as_bytes(),
        Roster::is_header,
        "",
    )?)?)?;
    Ok(class)
}

fn has_sorted_unique_ids(class: &Class) -> bool {
    class.students.is_sorted_by(|a, b| a.id < b.id)
        && class.students.iter().all(|student| !student.id.is_empty())
}

#[test]
fn a_spreadsheets_spelling_of_an_id_is_no_second_student() {
    for roster in ["id,name\n7.0,Kim", "id,name\n# 7,Kim\n7,Kim"] {
        let class = enrolled(&["007", "7"], roster).unwrap();
        let names: Vec<&str> = class.students.iter().map(|student| student.name.as_str()).collect();
        assert_eq!(names, ["007", "Kim"], "{roster}");
    }
    assert_eq!(super::roster::Index::new(["0"]).find(""), None);
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn each_platforms_name_gives_back_its_id_and_file(
        name in "[A-Z][a-zé']{1,8}( [A-Z][a-z]{1,8}){0,2}",
        id in "[1-9][0-9]{0,8}",
        file in "[a-z][a-z0-9_ ]{0,12}\\.rhai",
    ) {
        let paths = [
            format!("x{}_LATE_{id}_991_{file}", name.to_lowercase().replace(' ', "")),
            format!("{name}_{id}_assignsubmission_file_/{file}"),
            format!("{name}_{id}_assignsubmission_file_{file}"),
            format!("{name}_{id}_attempt_2026-10-05-23-58-01_{file}"),
            format!("{id}-88210 - {name} - Oct 5, 2026 926 PM - {file}"),
        ];
        for path in paths {
            let claim = layout::recognise(&path, &|known| known == id).map(|claim| (claim.id, claim.path));
            prop_assert_eq!(claim, Some((id.clone(), file.clone())), "{}", path);
        }
    }

    #[test]
    fn every_file_is_graded_or_skipped(names in prop::collection::btree_set(made_of(PIECES, 9), 1..7)) {
        // A number keeps apart the names that would tidy to the same path.
        let endings = [".rhai", ".rhai", ".rhai.txt", ".pdf", ".zip"];
        let files = names.iter().enumerate().map(|(at, name)| format!("{name}§{at}{}", endings[name.len() % endings.len()]));
        let class = read_zip(&files.collect());
        prop_assert!(has_sorted_unique_ids(&class));
        let graded = class.students.iter().filter(|student| student.script().is_some());
        let accounted: Vec<&str> = graded
            .filter_map(|student| student.file.as_deref())
            .chain(class.skipped.iter().map(|skipped| skipped.file.as_str()))
            .collect();
        for at in 0..names.len() {
            let mark = format!("§{at}.");
            // A hidden folder is listed once, without what it holds.
            let is_hidden = |name: &String| name.split(['/', '\\']).any(|part| part.starts_with('.') || part == "__MACOSX");
            let is_listed = accounted.iter().any(|file| file.contains(&mark));
            prop_assert!(is_listed || names.iter().nth(at).is_some_and(is_hidden), "{} is lost from {:?}", mark, class);
        }
    }

    #[test]
    fn any_roster_is_refused_or_keeps_everyone(header in "(id,name\n)?", rest in made_of(CELLS, 30)) {
        let ids = ["007", "7", "ada"];
        match enrolled(&ids, &format!("{header}{rest}")) {
            Ok(class) => {
                prop_assert!(has_sorted_unique_ids(&class), "{:?}", class);
                let is_kept = |id: &&str| class.students.iter().any(|student| student.id == *id || student.person().is_some());
                prop_assert!(ids.iter().all(is_kept));
            }
            Err(error) => prop_assert!(error.to_string().starts_with("roster.csv"), "{}", error),
        }
    }

    #[test]
    fn a_saved_roster_gives_back_its_rows(
        rows in prop::collection::btree_map("[1-9][0-9]{0,5}", "[A-Zé][a-z,;\"|']{1,6}( [a-z]{1,5})?", 1..6),
        delimiter in prop::sample::select(b",;\t".as_slice()),
        title in "(Class list\n\n?)?",
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(title.into_bytes());
        writer.write_record(["NAME", "Student ID"]).unwrap();
        rows.iter().for_each(|(id, name)| writer.write_record([name, id]).unwrap());
        let class = enrolled(&[], &String::from_utf8(writer.into_inner().unwrap()).unwrap()).unwrap();
        let read: BTreeMap<_, _> = class.students.into_iter().map(|student| (student.id, student.name)).collect();
        prop_assert_eq!(read, rows);
    }
}
