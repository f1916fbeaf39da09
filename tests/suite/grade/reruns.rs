//! What `--out` keeps, and what it refuses.

use std::process::Stdio;

use super::*;
use crate::common::eventually;

fn class_of_three() -> Sandbox {
    let sandbox = classroom();
    sandbox
        .write("class/ada.rhai", SEEKER)
        .write("class/bo.rhai", IDLE)
        .write("class/cy.rhai", "fn turn(me) { oops }");
    sandbox
}

#[test]
fn results_are_the_same_on_a_rerun_and_for_any_jobs() {
    let sandbox = class_of_three();
    let all = "--export canvas,moodle,junit,gradescope";
    grade(&sandbox, &format!("class --jobs 1 {all}")).exits(0).says("3 scripts played");
    let (first, store) = (results(&sandbox, "out"), sandbox.read("out/grades.results"));
    grade(&sandbox, &format!("class {all}")).exits(0).says("0 scripts played");
    assert!(results(&sandbox, "out") == first && sandbox.read("out/grades.results") == store);

    let drawn = &grades(&sandbox)["hidden_seed"];
    sandbox
        .run(&format!("grade class --pack maze --out again --jobs 3 --hidden-seed {drawn} {all}"))
        .exits(0);
    assert!(results(&sandbox, "again") == first);
    sandbox.run("grade class --pack maze --out other").exits(0);
    assert_ne!(&json(&sandbox, "other/grades.json")["hidden_seed"], drawn);
}

#[test]
fn late_work_replaces_and_is_all_that_is_played() {
    let sandbox = class_of_three();
    grade(&sandbox, "class").exits(0);
    sandbox.write("late/bo/mine.rhai", RIGHT).write("late/di.rhai", SEEKER).write("mail.rhai", SEEKER);
    grade(&sandbox, "class late mail.rhai --student cy").exits(0).says("3 scripts played");
    assert_eq!(students(&sandbox, &["id", "points"]), ["ada|5", "bo|2", "cy|5", "di|5"]);
    assert_eq!(rows(&grades(&sandbox)["skipped"], &["file"]), ["class/bo.rhai", "class/cy.rhai"]);
    assert!(!sandbox.path("out/scripts/bo/bo.rhai").exists());

    grade(&sandbox, "late").exits(0).says("the last run had a script for ada and cy");
    assert!(!sandbox.path("out/feedback/ada.html").exists());
}

#[test]
fn a_stored_fault_names_its_own_students_file() {
    let sandbox = class_of_three();
    grade(&sandbox, "class").exits(0);
    sandbox.write("class/di.rhai", sandbox.read("class/cy.rhai"));
    grade(&sandbox, "class").exits(0);
    assert_eq!(grades(&sandbox)["students"][3]["levels"][0]["matches"][0]["error"]["file"], "di.rhai");
    assert!(!sandbox.read("out/feedback/di.html").contains("cy.rhai"));
}

#[test]
fn other_terms_need_regrade() {
    let sandbox = class_of_three();
    grade(&sandbox, "class").exits(0);
    let (first, drawn) = (results(&sandbox, "out"), grades(&sandbox)["hidden_seed"].clone());
    for change in ["--seed 1", "--hidden-seed 1", "--matches 2", "--level hall"] {
        grade(&sandbox, &format!("class {change}")).exits(2).says("add --regrade");
    }
    sandbox.write("maze/pack.yaml", PACK.replace("SECRET brief", "Reworded"));
    grade(&sandbox, "class").exits(0);
    sandbox.write("maze/pack.yaml", PACK.replace("points: 3", "points: 8"));
    grade(&sandbox, "class").exits(2).says("another version of the pack");
    assert!(results(&sandbox, "out") == first);

    grade(&sandbox, "class --regrade").exits(0).says("10 of 10").says("0 scripts played");
    sandbox.write("out/grades.json", "{");
    grade(&sandbox, "class").exits(2).says("is damaged");
    grade(&sandbox, "class --regrade").exits(0);
    assert_eq!(grades(&sandbox)["hidden_seed"], drawn);
    sandbox.write("out/grades.json", "{\"format\": 2}");
    grade(&sandbox, "class --regrade").exits(2).says("newer rhaid");
}

#[test]
fn no_input_and_no_strangers_file_is_replaced() {
    let sandbox = class_of_three();
    sandbox.write("mine/scripts/precious.rhai", RIGHT);
    sandbox.run("grade class --pack maze --out mine --regrade").exits(2).says("is in the way");
    assert_eq!(tree(&sandbox.path("mine")).len(), 1);
    sandbox.run("grade class --pack maze --out class").exits(2).says("is also --out");

    grade(&sandbox, "class").exits(0);
    grade(&sandbox, "out/scripts").exits(2).says("among the results");
    grade(&sandbox, "class --adjust out/grades.csv").exits(2).says("among the results");
    for _ in 0..2 {
        sandbox.run("grade class --pack maze --out class/marks").exits(0).says("Graded 3 of 3 students");
    }
}

#[test]
fn the_teachers_own_files_in_a_graded_folder_are_left_alone() {
    let sandbox = class_of_three();
    grade(&sandbox, "class --export junit").exits(0);
    let book = "id,Maze\nada,\n";
    sandbox.write("book.csv", book).write("out/gradebook.csv", book).write("out/canvas.csv", book);
    grade(&sandbox, "class --gradebook book.csv").exits(2).says("gradebook.csv is in the way");
    grade(&sandbox, "class --export canvas").exits(2).says("canvas.csv is in the way");
    grade(sandbox.write("out/outdated/notes/a.txt", book), "class --scale 10 --roster out/canvas.csv")
        .exits(0);
    assert!(sandbox.path("out/outdated/junit.xml").exists());
    for name in ["gradebook.csv", "canvas.csv", "outdated/notes/a.txt"] {
        assert_eq!(sandbox.read(&format!("out/{name}")), book);
    }
    for name in ["out/report.html", "out/grades.csv"] {
        let own = sandbox.read(name);
        grade(sandbox.write(name, book), "class --regrade").exits(2).says("is in the way");
        assert_eq!(sandbox.read(name), book);
        sandbox.write(name, own);
    }
}

#[test]
fn an_export_of_earlier_marks_is_moved_aside() {
    let sandbox = class_of_three();
    grade(&sandbox, "class --export canvas").exits(0);
    grade(&sandbox, "class --export moodle").exits(0);
    let canvas = sandbox.read("out/canvas.csv");
    grade(&sandbox, "class --export moodle --scale 10").exits(0).says("canvas.csv had earlier marks");
    assert!(!sandbox.path("out/canvas.csv").exists());
    assert_eq!(sandbox.read("out/outdated/canvas.csv"), canvas);
}

#[test]
fn an_interrupted_run_leaves_the_earlier_results_whole() {
    let sandbox = class_of_three();
    grade(&sandbox, "class").exits(0);
    let (first, store) = (results(&sandbox, "out"), sandbox.read("out/grades.results"));
    // Far more work than gets done before the kill.
    for student in 0..500 {
        sandbox.write(&format!("late/{student}.rhai"), "fn turn(me) { for i in 0..200000 {} wait() }");
    }
    let mut command =
        sandbox.command(&["grade", "class", "late", "--pack", "maze", "--out", "out", "--jobs", "1"]);
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("a new result", || (sandbox.read("out/grades.results") != store).then_some(()));
    let second = grade(&sandbox, "class");
    running.kill().unwrap();
    running.wait().unwrap();
    second.exits(2).says("another rhaid");
    assert!(results(&sandbox, "out") == first);
    grade(&sandbox, "class").exits(0).says("0 scripts played");
}
