//! Scripts written against a release keep working. Stored formats are tested beside their commands.

use crate::common::{APIS, Sandbox, repository};

/// Each `///` comment of a game's definitions, with the line that it documents.
fn definitions(game: &str) -> Vec<(String, String)> {
    let text = Sandbox::new().run(&format!("api {game} --definitions")).exits(0).stdout;
    let split = |entry: &str| {
        let (comment, definition) = entry.trim_end().rsplit_once('\n').unwrap();
        let comment: Vec<&str> = comment.lines().map(|line| line.trim_start_matches('/')).collect();
        (comment.join("\n"), definition.to_owned())
    };
    text.split("\n\n").skip(1).map(split).collect()
}

pub fn api_names(game: &str) -> Vec<String> {
    let name = |definition: &str| definition.split(['(', ':']).next()?.rsplit(' ').next().map(str::to_owned);
    definitions(game).iter().map(|(_, definition)| name(definition).unwrap()).collect()
}

fn fixture(name: &str) -> String {
    repository("tests/fixtures/api").join(name).display().to_string()
}

/// `GAME.rhai`, and each `GAME-TOPIC.rhai` that came with later names.
fn frozen_scripts(game: &str) -> Vec<String> {
    let entries = std::fs::read_dir(fixture("")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with(game) && name.ends_with(".rhai")).collect()
}

fn assert_plays(script: &str, game: &str) {
    let pack = fixture(&format!("{game}.yaml"));
    let report = Sandbox::new().run_args(&["run", &fixture(script), "--pack", &pack, "--json"]).json();
    for level in report["scripts"][0]["levels"].as_array().unwrap() {
        let matches = level["matches"].as_array().unwrap();
        assert!(matches.iter().all(|played| played["error"].is_null()), "{script}: {level}");
    }
}

#[test]
fn the_frozen_scripts_use_every_name_and_play_without_fault() {
    let read = |name: &str| std::fs::read_to_string(fixture(name)).unwrap();
    for game in APIS {
        let text: String =
            frozen_scripts(game).iter().chain(&frozen_scripts("common")).map(|name| read(name)).collect();
        let words: Vec<&str> =
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        for name in api_names(game) {
            assert!(words.contains(&name.as_str()), "no frozen script of {game} uses `{name}`");
        }
        frozen_scripts(game).iter().for_each(|script| assert_plays(script, game));
    }
    frozen_scripts("common").iter().for_each(|script| assert_plays(script, "war"));
}

#[test]
fn every_example_in_the_reference_runs() {
    for game in APIS {
        let mut examples: Vec<String> = definitions(game)
            .iter()
            .map(|(comment, _)| comment.split("```").nth(1).unwrap().strip_prefix("rhai").unwrap().to_owned())
            .collect();
        examples.dedup();
        let sandbox = Sandbox::new();
        let names: Vec<String> = (0..examples.len()).map(|number| format!("{number}.rhai")).collect();
        for (name, example) in names.iter().zip(&examples) {
            sandbox.write(
                name,
                format!("fn example(me) {{ {example} }}\nfn turn(me) {{ this.example(me); throw \"ran\" }}"),
            );
        }
        let pack = fixture(&format!("{game}.yaml"));
        let mut arguments = vec!["run", "--pack", &pack, "--json"];
        arguments.extend(names.iter().map(String::as_str));
        let report = sandbox.run_args(&arguments).exits(1).json();
        for (script, example) in report["scripts"].as_array().unwrap().iter().zip(&examples) {
            let matches = script["levels"][0]["matches"].as_array().unwrap();
            assert_eq!(matches.last().unwrap()["error"]["message"], "ran", "{game}: {example}");
        }
    }
}
