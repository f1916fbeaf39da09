//! Whole bots in Python and JavaScript, mended by doing only what each message says.

use serde_json::{Value, json};

use crate::common::{Sandbox, shipped};
use crate::editor::client::Editor;

/// Far more messages than any journey needs, so that advice which goes in circles fails the test.
const MOST_MESSAGES: usize = 250;

/// The offset of a place in a script that is all ASCII.
fn offset(script: &str, place: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| place[key].as_u64().unwrap() as usize);
    script.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
}

/// Makes the edits of a step, which must quote the message.
fn follow(step: Option<&str>, message: &str, script: &mut String) {
    let mut lines = step.unwrap_or_default().lines();
    let is_expected = lines.next().is_some_and(|quote| message.contains(quote));
    assert!(is_expected, "{script}\nthe next step is {step:?}, but rhaid says: {message}");
    while let (Some(old), Some(new)) = (lines.next(), lines.next()) {
        let [old, new] = [old, new].map(|line| line.get(2..).unwrap_or_default().replace("\\n", "\n"));
        assert!(script.contains(&old), "{script}\nlacks {old:?}");
        *script = script.replace(&old, &new);
    }
}

fn travel(name: &str) {
    let file = shipped(&format!("tests/cases/mistakes/journeys/{name}.txt"));
    let (script, rest) = file.split_once("=== clears ").unwrap();
    let (mut script, mut steps) = (script.to_owned(), rest.split("\n? "));
    let levels: String =
        steps.next().unwrap().split_whitespace().map(|id| format!(" --level {id}")).collect();
    let sandbox = Sandbox::new();
    let mut editor = Editor::new(&sandbox);
    editor.open("a.rhai", &script);
    for _ in 0..MOST_MESSAGES {
        // `check` shows a syntax error alone, and the editor what lies around it too.
        let checked = sandbox.write("a.rhai", &script).run("check a.rhai --json").json();
        let [errors, warnings] = ["errors", "warnings"].map(|key| &checked["scripts"][0][key][0]);
        let Some(message) = errors["message"].as_str().or(warnings["message"].as_str()) else {
            let ran = sandbox.run(&format!("run a.rhai --json --jobs 1 {levels}"));
            let report = ran.json();
            let matches = report["scripts"][0]["levels"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|it| it["matches"].as_array().unwrap());
            let Some(fault) = matches.map(|it| &it["error"]).find(|it| !it.is_null()) else {
                assert_eq!((ran.status, steps.next()), (Some(0), None), "{script}\n{}", ran.stdout);
                return;
            };
            follow(
                steps.next(),
                &format!("line {}: {}", fault["line"], fault["message"].as_str().unwrap()),
                &mut script,
            );
            continue;
        };
        let marked = editor.change("a.rhai", &script);
        let mark = marked
            .iter()
            .find(|it| it["message"] == message)
            .unwrap_or_else(|| panic!("{script}\n{marked:?} lacks {message}"));
        let actions = editor.ask("codeAction", "a.rhai", json!({"range": mark["range"]}));
        let mut actions = actions.as_array().into_iter().flatten();
        match actions.find(|it| it["diagnostics"][0] == *mark) {
            Some(fix) => {
                let edit = &fix["edit"]["changes"][editor.uri("a.rhai")][0];
                let [start, end] = ["start", "end"].map(|key| offset(&script, &edit["range"][key]));
                script.replace_range(start..end, edit["newText"].as_str().unwrap());
            }
            None => follow(
                steps.next(),
                &format!("line {}: {message}", mark["range"]["start"]["line"].as_u64().unwrap() + 1),
                &mut script,
            ),
        }
    }
    panic!("{script}\nis still not mended");
}

macro_rules! journeys {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            travel(&stringify!($name).replace('_', "-"));
        }
    )*};
}

journeys!(python_fighter, python_mapper, python_general, python_minimax, python_pathfinder, python_sampler);
journeys!(
    javascript_fighter,
    javascript_mapper,
    javascript_general,
    javascript_minimax,
    javascript_playouts,
    javascript_sampler
);
