//! Whatever is in a pack's file, it loads or is refused with a position. Errors' wording is in the suite.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::archive::{MANIFEST, unzip};
use super::{Audience, Level, Pack, PackError};
use crate::core::files::{InnerPath, MemoryFolder};
use crate::host::packs;
use crate::testing::seeded;

const FIXTURES: [&str; 5] = ["dungeon/pack.yaml", "duel.yaml", "hex.json", "yatzy.yaml", "war.yaml"];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "", " ", "  ", "\n", "\t", ":", ": ", "- ", ",", "[", "]", "{", "}", "#", " # ", "|", "|+", "|2", ">", "?",
    "'", "\"", "\\", "\\u", "&a ", "*a", "*winning", "<<: ", "!", "@", "%", "---", "...", "~", "null", "true", "0",
    "1", "-1", "0.5", ".nan", ".inf", "1e400", "256", "100000", "4294967295", "9223372036854775807",
    "99999999999999999999999999999999999999999", "é", "🐝", "\u{feff}", "\u{85}", "\u{a0}", "\u{fffe}", "../",
    "%YAML 1.1\n", "%TAG ! x\n", "id", "setup", "levels", "hidden: true", "[]", "{}",
];

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/packs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn whole_zip() -> Vec<u8> {
    packs::find(&fixture("dungeon")).unwrap().build(Audience::Author).unwrap().zip
}

fn load(manifest: &str, scripts: &MemoryFolder) -> Result<Pack, PackError> {
    let mut folder = scripts.clone();
    folder.0.insert(InnerPath::new(MANIFEST).unwrap(), manifest.into());
    super::Opener::default().folder(Arc::new(folder), "")
}

#[derive(Clone, Debug)]
enum Edit {
    Replace(&'static str),
    Insert(&'static str),
    CopyFrom(Index),
    CutOff,
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        6 => select(PIECES).prop_map(Edit::Replace),
        4 => select(PIECES).prop_map(Edit::Insert),
        3 => any::<Index>().prop_map(Edit::CopyFrom),
        1 => Just(Edit::CutOff),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

/// Edits whole words and single marks, so that many results are still YAML.
fn edited(text: &str, edits: &[(Index, Edit)]) -> String {
    let characters: Vec<char> = text.chars().collect();
    let words = characters.chunk_by(|a, b| [a, b].iter().all(|&&c| c.is_alphanumeric() || c == '_'));
    let mut words: Vec<String> = words.map(String::from_iter).collect();
    for (place, edit) in edits {
        let place = place.index(words.len());
        match edit {
            Edit::Replace(piece) => words[place] = (*piece).to_owned(),
            Edit::Insert(piece) => words[place] += piece,
            Edit::CopyFrom(other) => words[place] = other.get(&words).clone(),
            Edit::CutOff => words.truncate(place + 1),
        }
    }
    words.concat()
}

/// All that a student can tell about a level.
fn as_seen(level: &Level) -> String {
    format!("{:?}", (&level.id, &level.title, &level.brief, &level.hints, level.points, level.checksum()))
}

#[test]
fn an_edited_pack_is_refused_with_a_position_or_survives_a_student_build() {
    let scripts = unzip(&whole_zip()).unwrap();
    let texts = FIXTURES.map(|name| std::fs::read_to_string(fixture(name)).unwrap());
    let (tried, loaded) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(1500), |(which in any::<Index>(), edits in edits())| {
        let text = edited(which.get::<String>(&texts), &edits);
        tried.set(tried.get() + 1);
        match load(&text, &scripts) {
            Ok(pack) => {
                loaded.set(loaded.get() + 1);
                let visible: Vec<String> = pack.levels.iter().filter(|level| !level.hidden).map(as_seen).collect();
                let built = pack.build(Audience::Student).map(|built| built.pack.levels);
                let shipped: Vec<String> = built.iter().flatten().map(as_seen).collect();
                prop_assert_eq!(shipped, visible, "{:?}\n{}", built.err(), text);
            }
            Err(error) => {
                prop_assert!(!error.problems.is_empty(), "{}", text);
                for problem in &error.problems {
                    let line = problem.fault.location.as_ref().and_then(|location| location.line);
                    let is_inside = line.is_some_and(|line| line as usize <= text.lines().count() + 1);
                    prop_assert!(is_inside, "{}\n{}", problem, text);
                }
                crate::cli::output::describe(&error.into());
            }
        }
    });
    assert!((3..50).contains(&(100 * loaded.get() / tried.get())), "{loaded:?} of {tried:?} loaded");
}

#[test]
fn any_text_is_read_back_from_json() {
    proptest!(seeded(200), |(words in "(?s)(.|[\n \u{85}\u{2028}\u{ffff}]){0,12}", escaped: bool)| {
        let quoted = match escaped {
            true => format!("\"{}\"", String::from_iter(words.encode_utf16().map(|unit| format!("\\u{unit:04x}")))),
            false => serde_json::to_string(&words).unwrap(),
        };
        let text = format!(r#"{{"format":1,"name":"a","game":"yatzy","levels":[{{"id":"a","brief":{quoted}}}]}}"#);
        let pack = load(&text, &MemoryFolder::default()).unwrap();
        prop_assert_eq!(&pack.levels[0].brief, &words);
        prop_assert_eq!(&pack.build(Audience::Student).unwrap().pack.levels[0].brief, &words);
    });
}

#[test]
fn a_damaged_zip_never_gives_other_contents() {
    let zip = whole_zip();
    let sound = unzip(&zip).unwrap().0;
    proptest!(seeded(500), |(damage in prop::collection::vec(any::<(Index, u8)>(), 1..4))| {
        let mut zip = zip.clone();
        damage.iter().for_each(|(place, byte)| *place.get_mut(&mut zip) = *byte);
        for content in unzip(&zip).iter().flat_map(|files| files.0.values()) {
            prop_assert!(sound.values().any(|original| original == content));
        }
    });
}
