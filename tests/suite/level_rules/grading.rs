//! Marks, feedback and exports for levels with rules of their own.

use super::*;

const WALK: &str = "fn turn(me) { move(\"right\") }";

fn classroom() -> Sandbox {
    let sandbox = pack(
        "dungeon",
        &[
            "id: open, tests: tests/open.rhai, partial: true, points: 2",
            "id: shut, tests: tests/shut.rhai, partial: true, points: 4, hidden: true",
            &format!("id: watched, judge: judge.rhai, hidden: true, {HALL}"),
        ],
    );
    sandbox
        .write("course/tests/open.rhai", "fn test_two() { assert_eq(bot::double(2), 4); }\nfn test_five() { assert_eq(bot::double(5), 10); }")
        .write("course/tests/shut.rhai", "fn test_SECRET() { assert_eq(bot::double(7771), 15542); }\nfn test_zero() { assert_eq(bot::double(0), 0); }")
        .write("course/judge.rhai", "//! SECRET rule\nfn judge(played) { if played.rounds > 3 { \"SECRET objection\" } }")
        .write("class/ada.rhai", format!("fn double(n) {{ n + n }} {WALK}"))
        .write("class/bo.rhai", "fn double(n) { print(n); n * n } fn turn(me) { move(if me.round == 1 { \"up\" } else { \"right\" }) }");
    sandbox
}

/// Each student's status and points.
fn grade(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let pack = sandbox.path("course");
    let line = format!("grade class --out out --hidden-seed 1 --regrade {flags} --pack");
    sandbox.run_args(&line.split_whitespace().chain(pack.to_str()).collect::<Vec<_>>());
    let grades: Value = serde_json::from_str(&sandbox.read("out/grades.json")).unwrap();
    let row = |student: &Value| format!("{} {}", student["status"].as_str().unwrap(), student["points"]);
    grades["students"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_student_sees_the_visible_failures_and_the_teacher_sees_all() {
    let sandbox = classroom();
    assert_eq!(grade(&sandbox, "--export junit"), ["graded 7", "graded 3"]);
    let feedback = sandbox.read("out/feedback/bo.html");
    for part in ["test_five", "got 25, expected 10", "course/tests/open.rhai:2", "--level open --seed 0"] {
        assert_holds(&feedback, part);
    }
    for file in ["feedback/ada.html", "feedback/bo.html", "junit.xml", "grades.csv"] {
        let text = sandbox.read(&format!("out/{file}"));
        for secret in ["SECRET", "7771", "shut.rhai", sandbox.path("").to_str().unwrap()] {
            assert!(!text.contains(secret), "{secret} is in {file}");
        }
    }
    assert_holds(&sandbox.read("out/junit.xml"), "got 25, expected 10");
    let grades = sandbox.read("out/grades.json");
    assert!(grades.contains("test_SECRET") && grades.contains("SECRET objection"));
}

#[test]
fn changing_a_rule_changes_the_marks_and_breaking_one_gives_review() {
    let sandbox = classroom();
    assert_eq!(grade(&sandbox, ""), ["graded 7", "graded 3"]);
    sandbox.write("course/judge.rhai", "fn judge(played) {}");
    assert_eq!(grade(&sandbox, ""), ["graded 7", "graded 4"]);
    sandbox.write("course/tests/shut.rhai", "fn test_two() { assert_eq(bot::double(2), 4); }");
    assert_eq!(grade(&sandbox, ""), ["graded 7", "graded 6"]);
    let manifest = sandbox.read("course/pack.yaml");
    sandbox.write("course/pack.yaml", manifest.replace("id: watched,", "id: watched, goal: {tokens: 30},"));
    assert_eq!(grade(&sandbox, ""), ["graded 7", "graded 5"]);
    sandbox.write("course/pack.yaml", manifest.replace("id: watched,", "id: watched, without: [round],"));
    assert_eq!(grade(&sandbox, ""), ["graded 7", "graded 5"]);

    sandbox.write("course/tests/shut.rhai", "fn test_two() { SECRET(); }");
    assert_eq!(grade(&sandbox, ""), ["review 3", "review 1"]);
    assert!(!sandbox.read("out/feedback/ada.html").contains("SECRET"));
}

#[test]
fn a_file_with_the_tested_functions_is_chosen_though_it_has_no_turn() {
    let sandbox = pack("dungeon", &["id: open, tests: tests.rhai"]);
    let tests = "fn test_two() { assert_eq(bot::double(2), 4); }";
    sandbox.write("course/tests.rhai", tests);
    sandbox.write("class/ada/mine.rhai", "import \"util\" as util; fn double(n) { util::add(n, n) }");
    sandbox.write("class/ada/util.rhai", "fn add(a, b) { a + b }").write("class/ada/tests.rhai", tests);
    sandbox.write("class/bo/mine.rhai", "fn double(n) { 0 }");
    assert_eq!(grade(&sandbox, ""), ["graded 1", "graded 0"]);
    assert!(!sandbox.read("out/grades.json").contains("fn turn"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_gradescope_bundle_carries_the_hidden_files() {
    let sandbox = classroom();
    sandbox.run("autograder gradescope --pack course --out bundle.zip --hidden-seed 1").exits(0);
    std::fs::remove_dir_all(sandbox.path("course")).unwrap();
    let bundle = std::fs::File::open(sandbox.path("bundle.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(sandbox.path("box/source")).unwrap();
    sandbox.write("box/submission/bot.rhai", sandbox.read("class/bo.rhai"));
    for script in ["box/source/setup.sh", "box/source/run_autograder"] {
        assert!(
            std::process::Command::new("sh").arg(sandbox.path(script)).output().unwrap().status.success()
        );
    }
    let results = sandbox.read("box/results/results.json");
    assert_eq!(serde_json::from_str::<Value>(&results).unwrap()["score"], 3);
    assert!(results.contains("got 25, expected 10") && !results.contains("SECRET"), "{results}");
}
