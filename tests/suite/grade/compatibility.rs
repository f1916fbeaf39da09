//! An `--out` that release 0.1.0 wrote. Never regenerate it: teachers have folders like it.

use super::*;
use crate::common::repository;

/// Their words may change.
const PROSE: [&str; 3] = ["rhaid", "why", "message"];

/// Fields may be added, but none may go or change.
fn assert_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().for_each(|(key, value)| {
            let now = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
            if !PROSE.contains(&key.as_str()) {
                assert_kept(value, now, &format!("{path}.{key}"));
            }
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, &format!("{path}[]")));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

fn frozen() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, content) in tree(&repository("tests/fixtures/grades")) {
        sandbox.write(&name, content);
    }
    sandbox
}

const ARGUMENTS: &str = "class --roster roster.csv --adjust adjust.csv --scale 20";

#[test]
fn an_old_folder_is_graded_again_to_the_same_marks() {
    let sandbox = frozen();
    let (old, sheet) = (grades(&sandbox), sandbox.read("out/grades.csv"));
    grade(&sandbox, ARGUMENTS).exits(0);
    assert_kept(&old, &grades(&sandbox), "grades");
    assert_eq!(sandbox.read("out/grades.csv"), sheet.replace('\r', ""));
}

#[test]
fn an_old_unfinished_folder_keeps_its_hidden_seed() {
    let sandbox = frozen();
    let old = grades(&sandbox);
    std::fs::remove_file(sandbox.path("out/grades.json")).unwrap();
    grade(&sandbox, ARGUMENTS).exits(0);
    assert_eq!(grades(&sandbox)["hidden_seed"], old["hidden_seed"]);
}
