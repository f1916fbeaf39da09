use tempfile::TempDir;

use super::*;
use crate::host::scripts::open_script;

fn key(level: &str) -> LevelKey {
    LevelKey { pack: "crypt".into(), level: level.into(), checksum: "1".into() }
}

fn in_rounds(rounds: Option<u8>) -> Achievement {
    let cleared = rounds.is_some();
    let mean_rounds = rounds.unwrap_or(1).into();
    Achievement {
        cleared,
        star: false,
        win_rate: u8::from(cleared).into(),
        mean_score: 1.0 / 3.0,
        mean_rounds,
    }
}

struct Desk {
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn progress(&self) -> ProgressFile {
        ProgressFile::beside(&self.path("a.rhai"))
    }

    fn store(&self, text: &str) {
        disk::write_atomically(&self.path(".rhaid/a.rhai.json"), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

fn run(progress: &mut ProgressFile, text: &str, [hall, maze]: [Option<u8>; 2]) -> Vec<Notice> {
    let results = [(key("hall"), in_rounds(hall)), (key("maze"), in_rounds(maze))];
    progress.record(&Script::from_text("a.rhai", text), &results)
}

fn best_text<'a>(progress: &'a Progress, level: &str) -> &'a str {
    &progress.files(progress.best(&key(level)).unwrap())[0].text
}

#[test]
fn the_best_result_stays_and_ties_go_to_the_version_that_clears_most() {
    let desk = Desk::new();
    let steps = [
        ("first", [Some(5), None], ["first", "first"]),
        ("both", [Some(5), Some(9)], ["both", "both"]),
        ("broken", [Some(5), None], ["both", "both"]),
        ("quick", [Some(4), None], ["quick", "both"]),
        ("tidied", [Some(5), Some(9)], ["quick", "tidied"]),
    ];
    for (text, rounds, bests) in steps {
        let mut progress = desk.progress();
        assert_eq!(run(&mut progress, text, rounds), []);
        assert_eq!(["hall", "maze"].map(|level| best_text(progress.progress(), level)), bests);
    }
    let stored = desk.read(".rhaid/a.rhai.json");
    assert!(!stored.contains("first") && !stored.contains("both"), "unused versions are dropped");
    assert_eq!(
        Progress::parse(&stored).unwrap().best(&LevelKey { checksum: "2".into(), ..key("hall") }),
        None
    );
}

#[test]
fn format_1_still_reads_and_its_versions_come_back_without_replacing_anything() {
    let progress = Progress::parse(include_str!("../../../tests/fixtures/progress/format-1.json")).unwrap();
    let desk = Desk::new();
    let back = |level| {
        bring_back(&desk.path("a.rhai"), level, progress.files(progress.best(&key(level)).unwrap())).unwrap()
    };
    assert_eq!(
        [back("hall"), back("hall")],
        ["a-best-hall.rhai", "a-best-hall-2.rhai"].map(|name| desk.path(name))
    );
    assert_eq!(desk.read("a-best-hall.rhai"), "fn turn(me) { move(\"right\") }\n");
    assert_eq!(back("maze"), desk.path("a-best-maze/a.rhai"));
    assert_eq!(desk.read("a-best-maze/lib/ways.rhai"), "fn next() { \"down\" }\n");
    assert!(progress.best(&key("hall")).unwrap().result.star);
}

#[test]
fn each_damaged_file_is_set_aside() {
    let desk = Desk::new();
    let lost_version = include_str!("../../../tests/fixtures/progress/format-1.json").replacen(
        "\"version\": \"",
        "\"version\": \"x",
        1,
    );
    for (damage, kept) in
        [("{\"format\": 1, \"be", "damaged"), ("", "damaged-2"), (&lost_version, "damaged-3")]
    {
        desk.store(damage);
        let notices = run(&mut desk.progress(), "new", [Some(5), None]);
        assert!(matches!(notices[..], [Notice::SetAside { .. }]), "{notices:?}");
        assert_eq!(desk.read(&format!(".rhaid/a.rhai.{kept}")), damage);
        assert_eq!(best_text(&Progress::parse(&desk.read(".rhaid/a.rhai.json")).unwrap(), "hall"), "new");
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let desk = Desk::new();
    desk.store("{\"format\": 2}");
    assert!(matches!(run(&mut desk.progress(), "new", [Some(5), None])[..], [Notice::Newer(_)]));
    assert_eq!(desk.read(".rhaid/a.rhai.json"), "{\"format\": 2}");
}

#[test]
fn with_nowhere_to_write_it_says_so_once_and_remembers() {
    let desk = Desk::new();
    fs::write(desk.path(".rhaid"), "a file in the folder's way").unwrap();
    let mut progress = desk.progress();
    assert!(matches!(run(&mut progress, "good", [Some(5), None])[..], [Notice::Unsaved { .. }]));
    assert_eq!(run(&mut progress, "bad", [None, None]), []);
    assert_eq!(best_text(progress.progress(), "hall"), "good");
}

#[test]
fn a_file_that_comes_back_is_merged_with_what_was_remembered_meanwhile() {
    let desk = Desk::new();
    run(&mut desk.progress(), "stored", [Some(3), None]);
    fs::rename(desk.path(".rhaid"), desk.path("away")).unwrap();
    fs::write(desk.path(".rhaid"), "a file in the folder's way").unwrap();
    let mut progress = desk.progress();
    run(&mut progress, "remembered", [Some(5), Some(9)]);

    fs::remove_file(desk.path(".rhaid")).unwrap();
    fs::rename(desk.path("away"), desk.path(".rhaid")).unwrap();
    assert_eq!(run(&mut progress, "bad", [None, None]), []);
    let progress = Progress::parse(&desk.read(".rhaid/a.rhai.json")).unwrap();
    assert_eq!(["hall", "maze"].map(|level| best_text(&progress, level)), ["stored", "remembered"]);
}

#[test]
fn a_version_that_comes_back_in_a_folder_still_finds_its_pack() {
    let desk = Desk::new();
    fs::write(desk.path("p.yaml"), "{format: 1, name: own, game: yatzy, levels: [{id: game}]}").unwrap();
    for (opening, wanted) in [
        ("// pack: p.yaml", "own"),
        ("#!/usr/bin/env rhaid\n// Pack: ./p.yaml // mine", "own"),
        ("// pack: war", "war"),
    ] {
        let version = [("a.rhai", format!("{opening}\nimport \"b\" as b;\n")), ("b.rhai", String::new())]
            .map(|(name, text)| SavedFile { name: name.into(), text });
        let path = bring_back(&desk.path("a.rhai"), "game", &version).unwrap();
        let script = open_script(&path).unwrap();
        assert_eq!(packs::for_script(None, &script, &path, &[]).unwrap().name, wanted);
        assert_eq!(script.text().lines().count(), version[0].text.lines().count());
        assert_eq!(script.text()[..2], opening[..2]);
    }
}

#[test]
fn watchers_that_finish_together_keep_each_others_results() {
    let levels = ["hall", "maze", "keep", "crypt"];
    for _ in 0..10 {
        let (desk, start) = (Desk::new(), std::sync::Barrier::new(levels.len()));
        let watch = |level| {
            start.wait();
            desk.progress().record(&Script::from_text("a.rhai", ""), &[(key(level), in_rounds(Some(5)))])
        };
        std::thread::scope(|scope| levels.iter().for_each(|level| _ = scope.spawn(|| watch(level))));
        let progress = Progress::parse(&desk.read(".rhaid/a.rhai.json")).unwrap();
        assert!(levels.iter().all(|level| progress.best(&key(level)).is_some()));
    }
}
