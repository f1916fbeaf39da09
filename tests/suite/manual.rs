//! The README, the manual and `--help` say what the program does.

use std::path::{Path, PathBuf};

use crate::common::{APIS, Sandbox, repository, shipped};
use crate::markdown::{listings, prose};

/// A command with more matches than this is a measurement, too slow to repeat here.
#[cfg(unix)]
const MOST_MATCHES: u32 = 400;

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(repository(folder)).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> Vec<(PathBuf, String)> {
    let pages = files_in("docs").filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap());
    pages.chain([repository("README.md")]).map(read).collect()
}

fn anchors(page: &Path) -> Vec<String> {
    let text = prose(&std::fs::read_to_string(page).unwrap()).to_lowercase();
    let headings =
        text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings.map(|heading| heading.replace(' ', "-").chars().filter(is_kept).collect()).collect()
}

/// Checks the flags without carrying the command out.
fn assert_parses(line: &str) {
    let words = shlex::split(line).unwrap();
    let words = words.iter().map(String::as_str).skip_while(|&word| word != "rhaid").skip(1);
    let words =
        words.take_while(|word| !["|", ">", ":::"].contains(word)).map(|word| word.replace("{}", "1"));
    let words: Vec<String> = words.chain(["--help".to_owned()]).collect();
    let ran = Sandbox::new().run_args(&words.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(ran.status, Some(0), "{line}\n{}", ran.stderr);
}

#[cfg(unix)]
fn can_be_run(line: &str) -> bool {
    let words = shlex::split(line).unwrap();
    let matches = words.iter().skip_while(|&word| word != "--matches").nth(1);
    let waits = words.len() == 1 || ["watch", "play"].contains(&words[1].as_str());
    !waits
        && words[0] != "parallel"
        && !line.contains("--merge")
        && matches.is_none_or(|n| n.parse::<u32>().unwrap() <= MOST_MATCHES)
}

#[test]
fn every_link_leads_somewhere() {
    for (page, text) in pages() {
        for link in prose(&text).split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let leads = target.exists()
                && (anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor));
            assert!(leads || link.starts_with("https://"), "{}: {link}", page.display());
        }
    }
}

/// Saves a listing whose first line is `// NAME.rhai`. With `, continued` there, it is added to that file.
#[cfg(unix)]
fn save_if_named(sandbox: &Sandbox, listing: &str) {
    let Some(title) = listing.lines().next().and_then(|line| line.strip_prefix("// ")) else { return };
    if let Some(name) = title.strip_suffix(", continued") {
        sandbox.write(name, sandbox.read(name) + listing);
    } else if title.ends_with(".rhai") {
        sandbox.write(title, listing);
    }
}

/// Each page's commands run in order, in a folder that has the repository's scripts and samples, and the
/// page's own. A `console` listing quotes lines that the last command printed, with `…` for those left out.
#[test]
#[cfg(unix)]
fn every_command_works() {
    use std::process::{Command, Stdio};

    use crate::common::RHAID;
    use crate::markdown::{Block, blocks};

    let path = format!("{}:{}", Path::new(RHAID).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let is_followed = |page: &Path| crate::guides::FOLLOWED.iter().any(|guide| page.ends_with(guide));
    for (page, text) in pages().into_iter().filter(|(page, _)| !is_followed(page)) {
        let page = page.display();
        let sandbox = Sandbox::new();
        for folder in ["scripts", "levels", "docs"] {
            std::os::unix::fs::symlink(repository(folder), sandbox.path(folder)).unwrap();
        }
        let run = |line: &str| {
            if !can_be_run(line) {
                assert_parses(line);
                return String::new();
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(sandbox.path("")).stdin(Stdio::null());
            let output = shell.env("PATH", &path).env("RHAID_HOME", sandbox.path(".home")).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(matches!(output.status.code(), Some(0 | 1)), "{page}: {line}\n{stderr}");
            format!("{stderr}{}", String::from_utf8_lossy(&output.stdout))
        };
        let mut printed = String::new();
        for Block { language, text: listing, .. } in blocks(&text) {
            match language {
                "rhai" => save_if_named(&sandbox, listing),
                "sh" => listing.lines().for_each(|line| printed = run(line)),
                "console" => {
                    for line in listing.lines().filter(|&line| line != "…") {
                        assert!(printed.contains(line.trim()), "{page}: no {line:?} in\n{printed}");
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_completes() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run("completions bash").exits(0).stdout;
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        let section =
            |title| help.split(title).skip(1).flat_map(|rest| rest.split("\n\n").next().unwrap().lines());
        let examples: Vec<&str> = section("Examples:\n").filter(|line| line.contains("rhaid ")).collect();
        assert!(!examples.is_empty(), "`rhaid{command}` has no examples");
        // Two spaces part an example from its explanation.
        examples.iter().for_each(|example| assert_parses(example.trim().split("  ").next().unwrap()));
        let names = section("Commands:\n").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        for name in names.filter(|name| !["", "help"].contains(name)) {
            assert!(completions.contains(name), "{name}");
            commands.push(format!("{command} {name}"));
        }
    }
}

#[test]
fn the_api_pages_are_current() {
    for game in APIS {
        let page = shipped(&format!("docs/api/{game}.md"));
        let current = Sandbox::new().run(&format!("api {game} --markdown")).exits(0).stdout;
        assert!(page == current, "run `rhaid api {game} --markdown > docs/api/{game}.md`");
    }
}

#[test]
fn the_readmes_warrior_clears_the_first_level() {
    let readme = shipped("README.md");
    let script = listings(&readme, "rhai")[0];
    Sandbox::new().write("warrior.rhai", script).run("run warrior.rhai --level corridor").exits(0);
}

#[test]
fn the_learners_first_edits_get_the_answers_that_the_guide_shows() {
    let guide = shipped("docs/learning.md");
    let quoted: Vec<&str> = listings(&guide, "text").into_iter().map(str::trim).collect();
    let sandbox = Sandbox::new();
    sandbox.run("new").exits(0);
    let starter = sandbox.read("warrior.rhai");
    let scripts = listings(&guide, "rhai");
    let walker = starter.replace("    return wait();\n", scripts[1]);
    let mistyped = walker.replace("return move", "return mvoe");
    sandbox.write("warrior.rhai", walker).run("run warrior.rhai --level stairs").says(quoted[0]);
    sandbox.write("warrior.rhai", mistyped).run("run warrior.rhai --level corridor").says(quoted[1]);

    // The guide hands over to the tutorial after its second step.
    let second_step = shipped("scripts/dungeon/steps/02-stairs.rhai");
    assert!(second_step.ends_with(scripts[2]), "{}", scripts[2]);
}

#[test]
fn the_learners_guide_names_every_pack() {
    let guide = shipped("docs/learning.md");
    for pack in repository("levels").read_dir().unwrap() {
        let name = pack.unwrap().file_name().into_string().unwrap();
        assert!(name == "dungeon" || guide.contains(&format!("\n| `{name}` |")), "{name}");
    }
}

#[test]
fn the_example_on_each_games_page_plays_without_a_finding() {
    let levels = [
        ("duel", "fixed"),
        ("yatzy", "best-box"),
        ("war", "spoils"),
        ("tictactoe", "win"),
        ("pig", "worth"),
        ("dilemma", "defend"),
        ("kuhn", "value"),
    ];
    for (pack, level) in levels {
        let page = shipped(&format!("docs/games/{pack}.md"));
        let sandbox = Sandbox::new();
        sandbox.write("a.rhai", listings(&page, "rhai").concat());
        let report =
            sandbox.run(&format!("run a.rhai --pack {pack} --level {level} --matches 1 --json")).json();
        let script = &report["scripts"][0];
        let played = &script["levels"][0]["matches"][0];
        assert!(played.is_object() && played["error"].is_null(), "{pack}: {played}");
        assert_eq!(script["warnings"], serde_json::json!([]), "{pack}");
    }
}

/// In each of its tables, a row's second cell names a pack and its third some levels of that pack.
#[test]
fn the_course_sets_only_levels_that_exist() {
    let page = shipped("docs/course.md");
    let rows = page.lines().filter(|line| line.starts_with('|') && line.contains('`'));
    let mut checked = 0;
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let pack =
            std::fs::read_to_string(repository(&format!("levels/{}/pack.yaml", cells[2].trim_matches('`'))));
        let pack = pack.expect(row);
        for level in cells[3].split(", ").map(|level| level.trim_matches('`')) {
            assert!(pack.contains(&format!("- id: {level}\n")), "no level `{level}`: {row}");
            checked += 1;
        }
    }
    assert!(checked > 40, "only {checked} levels were found in the tables");
}
