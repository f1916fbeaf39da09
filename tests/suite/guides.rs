//! Follows the author's and the teacher's guides from top to bottom, as a reader would.
//!
//! | Block | What the reader does |
//! |---|---|
//! | `yaml`, `rhai` | Saves it in the last file that the paragraph above names, or adds it to "the end of" that file |
//! | `sh` | Runs each line |
//! | `text`, right after `sh` | Sees each line among what was printed. `…` stands for lines that are left out. |

use crate::common::{Sandbox, repository, shipped};
use crate::markdown::{Block, blocks};

/// Their commands need the files that they describe, so the manual's own test leaves them to this one.
#[cfg(unix)]
pub const FOLLOWED: [&str; 3] = ["authoring.md", "own-game.md", "teaching.md"];

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn save(sandbox: &Sandbox, block: &Block<'_>) {
    let paragraph = single_spaced(block.prose.rsplit("\n\n").next().unwrap());
    let is_file = |word: &&str| word.ends_with(&format!(".{}", block.language));
    let file = paragraph.rsplit('`').find(is_file).unwrap_or_else(|| panic!("no file in: {paragraph}"));
    let adds = paragraph.contains(&format!("the end of `{file}`"));
    let before = if adds { sandbox.read(file) } else { String::new() };
    sandbox.write(file, before + block.text);
}

/// A command may give a verdict of no only where the guide shows one.
fn run(sandbox: &Sandbox, commands: &str, shown: &str) {
    let status = i32::from(shown.contains("error:") || shown.contains('✗'));
    let mut printed = String::new();
    for line in commands.lines() {
        let arguments = line.strip_prefix("rhaid ").unwrap();
        if arguments.starts_with("play ") || arguments.starts_with("watch ") {
            // These wait for a person, so only their flags are checked.
            sandbox.run(&format!("{arguments} --help")).exits(0);
            continue;
        }
        let ran = sandbox.run(arguments).exits(status);
        printed.extend([ran.stdout, ran.stderr]);
    }
    // The guides spell paths as Unix does.
    let printed = printed.replace(std::path::MAIN_SEPARATOR, "/");
    for line in shown.lines().filter(|&line| line != "…") {
        assert!(single_spaced(&printed).contains(&single_spaced(line)), "no {line:?} in\n{printed}");
    }
}

fn follow(guide: &str, sandbox: &Sandbox) {
    let page = shipped(&format!("docs/{guide}"));
    let blocks = blocks(&page);
    for (place, block) in blocks.iter().enumerate() {
        match block.language {
            "yaml" | "rhai" => save(sandbox, block),
            "sh" => {
                let is_output =
                    |next: &&Block<'_>| next.language == "text" && !next.text.starts_with("rhaid ");
                run(
                    sandbox,
                    block.text,
                    blocks.get(place + 1).filter(is_output).map_or("", |next| next.text),
                );
            }
            _ => {}
        }
    }
}

#[test]
fn the_authors_guide_builds_a_pack_that_keeps_its_secrets() {
    let sandbox = Sandbox::new();
    follow("authoring.md", &sandbox);
    let report = sandbox.run("run crypt/solution.rhai --pack crypt.zip --json").exits(0).json();
    let levels = report["scripts"][0]["levels"].as_array().unwrap();
    let ids: Vec<_> = levels.iter().map(|level| level["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["bend", "passage", "mazes", "race", "tiptoe", "way-back"]);
}

#[test]
fn the_guide_to_a_game_of_ones_own_ends_in_a_tournament() {
    let sandbox = Sandbox::new();
    follow("own-game.md", &sandbox);
    assert!(sandbox.read("cup/standings.csv").lines().nth(1).unwrap().starts_with("ada,"));
}

#[test]
fn the_teachers_guide_fills_in_the_gradebook() {
    let (sandbox, sample) = (Sandbox::new(), repository("docs/sample-class"));
    let entries = walkdir::WalkDir::new(&sample).into_iter().map(|entry| entry.unwrap().into_path());
    for file in entries.filter(|path| path.is_file()) {
        sandbox.write(file.strip_prefix(&sample).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    follow("teaching.md", &sandbox);
    let gradebook = sandbox.read("marks/gradebook.csv");
    for row in ["Crane,102,A,9,100", "Otter,107,A,8,15"] {
        assert!(gradebook.lines().any(|line| line == row), "no {row} in\n{gradebook}");
    }
}
