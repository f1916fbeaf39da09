//! Points, hidden levels, scaling, adjusting and review.

use super::*;

#[test]
fn runaway_scripts_cost_only_themselves_and_leave_small_files() {
    let sandbox = classroom();
    let big = "let s = \"x\"; for i in 0..17 { s += s; }";
    sandbox.write("class/ada.rhai", SEEKER).write("class/loop.rhai", "fn turn(me) { loop {} }");
    sandbox.write("class/flood.rhai", "fn turn(me) { loop { print(`${rand(0, 99999)} \\x1b[2J`); } }");
    sandbox.write("class/throw.rhai", format!("fn turn(me) {{ {big} throw s; }}"));
    sandbox.write("class/deep.rhai", "fn turn(me) { turn(me) }").write("class/empty.rhai", "");
    let inputs = tree(&sandbox.path("class"));
    let ran = grade(&sandbox, "class --export junit").exits(0);
    assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains('\x1b'));
    let expected =
        ["ada|5", "deep|0", "empty|0", "flood|0", "loop|0", "throw|0"].map(|row| format!("{row}|graded"));
    assert_eq!(students(&sandbox, &["id", "points", "status"]), expected);
    // Any page with a replay carries the player.
    let plain = with_class(&[("lost.rhai", LOST)]);
    grade(&plain, "class").exits(0);
    let limit = plain.read("out/feedback/lost.html").len() + 50_000;
    for (name, content) in tree(&sandbox.path("out")) {
        assert!(content.len() < limit, "{name} has {} bytes", content.len());
    }
    assert_eq!(tree(&sandbox.path("class")), inputs);
}

#[test]
fn grades_hold_the_run_reports_levels_and_the_checksums() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", RIGHT).write("class/bo.rhai", RIGHT).write("class/cy.rhai", IDLE);
    grade(&sandbox, "class --seed 4 --hidden-seed 90 --matches 3").exits(0).says("2 of 5");
    let grades = grades(&sandbox);
    let ada = &grades["students"][0];
    assert_eq!(rows(&ada["levels"], &["id", "cleared", "matches_played"]), ["hall|true|3", "vault|false|3"]);
    assert_eq!(rows(&ada["levels"][0]["matches"], &["seed"]), [""; 0]);
    assert_eq!(rows(&ada["levels"][1]["matches"], &["seed", "reason"]), ["90|round_limit"]);
    assert_eq!(grades["students"][2]["levels"][0]["matches"][0]["seed"], 4);
    let sums = students(&sandbox, &["checksum"]);
    assert!(sums[0].len() == 64 && sums[0] == sums[1] && sums[0] != sums[2]);
    assert_eq!(grades["pack"]["checksum"].as_str().unwrap().len(), 64);
    let sheet = sandbox.read("out/grades.csv");
    assert!(sheet.starts_with("id,name,status,late,points,max_points,"), "{sheet}");
    assert!(sheet.contains("\nada,ada,graded,false,2,5,1,false,,2,0\n"), "{sheet}");
}

#[test]
fn a_memorised_route_earns_nothing_on_the_hidden_seed() {
    let sandbox = classroom();
    let level = |id, hidden| {
        format!(
            "  - {{id: {id}, hidden: {hidden}, matches: 1, max_rounds: 9, setup: {{map: \"@..>\", vary: true}}}}\n"
        )
    };
    let pack = format!(
        "format: 1\nname: maze\ngame: dungeon\nlevels:\n{}{}",
        level("home", false),
        level("exam", true)
    );
    sandbox.write("maze/pack.yaml", pack).write("class/ada.rhai", SEEKER).write("class/bo.rhai", RIGHT);
    grade(&sandbox, "class --hidden-seed 1001").exits(0);
    assert_eq!(students(&sandbox, &["points"]), ["2", "1"]);
}

#[test]
fn nothing_that_a_student_sees_tells_of_a_hidden_level() {
    let sandbox = classroom();
    // The marker is put together as it runs, since the student's own source may be shown.
    let spy = "fn turn(me) {
        if me.position.x != 3 || me.round > 1 { return wait(); }
        print(\"MAR\" + \"KER\"); throw \"MAR\" + \"KER\";
    }";
    sandbox.write("class/spy.rhai", spy).write("class/ada.rhai", RIGHT);
    let exports = "--export canvas --export moodle --export junit --export gradescope";
    grade(&sandbox, &format!("class --hidden-seed 987654321 {exports}")).exits(0);
    let files = results(&sandbox, "out");
    let text = |name: &str| String::from_utf8_lossy(&files[name]).into_owned();
    for teachers in ["grades.json", "report.html"] {
        assert!(text(teachers).contains("MARKER") && text(teachers).contains("987654321"));
    }
    let open = files
        .keys()
        .filter(|name| !["grades.json", "report.html", "hidden-seed.txt"].contains(&name.as_str()));
    for name in open {
        for secret in ["MARKER", "987654321", "SECRET", "..@", "--level vault", "/ vault"] {
            assert!(!text(name).contains(secret), "{name} holds {secret}");
        }
    }
    assert!(text("feedback/spy.html").contains("maze / hall"));
    assert!(!text("feedback/ada.html").contains("class=\"replay-data\""), "a hidden level has no replay");
    assert!(text("feedback/ada.html").contains("Cleared 1 of 2 levels"));
}

#[test]
fn an_adjusted_mark_settles_any_status() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", RIGHT).write("class/bo/essay.pdf", "").write("class/cy.rhai", RIGHT);
    sandbox.write("adjust.csv", "ID;Points;Note\nADA;7,5;Tidy code\nbo;0;\ncy;;See me\n");
    grade(&sandbox, "class --adjust adjust.csv --scale 10 --export canvas").exits(0);
    let expected = ["graded|7.5|2|Tidy code", "graded|0|0|null", "graded|4|2|See me"];
    assert_eq!(students(&sandbox, &["status", "points", "level_points", "note"]), expected);
    assert_eq!(grades(&sandbox)["students"][1]["adjusted_from"]["status"], "missing");
    assert!(sandbox.read("out/canvas.csv").ends_with("ada,ada,,7.5\nbo,bo,,0\ncy,cy,,4\n"));
    assert!(sandbox.read("out/feedback/ada.html").contains("Tidy code"));

    let before = results(&sandbox, "out");
    for (rows, message) in [
        ("aad,1,", "adjust.csv:2: no student has the id `aad`; did you mean `ada`?"),
        ("ada,-1,", "`-1` is not a mark"),
        ("ada,7,5,good", "more cells than the header"),
        ("ada,1,\nada,2,", "adjust.csv:3: `ada` is also on line 2"),
    ] {
        sandbox.write("adjust.csv", format!("id,points,note\n{rows}\n"));
        grade(&sandbox, "class --adjust adjust.csv").exits(2).says(message);
    }
    assert_eq!(results(&sandbox, "out"), before);
    sandbox.write("adjust.csv", "id,points\nada,6\n");
    let ran = grade(&sandbox, "class --adjust adjust.csv").exits(0);
    ran.says("the adjusted mark 6 is above 5").says("the last run had an adjusted mark for bo");
    assert!(!grade(&sandbox, "class --adjust adjust.csv").exits(0).stderr.contains("new work"));
    sandbox.write("class/ada.rhai", "fn turn(me) { move(\"left\") }");
    grade(&sandbox, "class --adjust adjust.csv").exits(0).says("there is new work from ada");
}

#[test]
fn a_fault_of_the_packs_own_gives_review_and_no_points() {
    let sandbox = classroom();
    let pack = "format: 1\nname: maze\ngame: duel\nlevels: [{id: bout, opponents: [rival.rhai]}]\n";
    sandbox.write("maze/pack.yaml", pack).write("maze/rival.rhai", "fn turn(me) { throw \"SECRET\"; }");
    sandbox.write("class/ada.rhai", "fn turn(me) { strike() }");
    let ran = grade(&sandbox, "class --export canvas --export moodle --export junit").exits(0);
    ran.says("ada: review: level bout: a script of the pack faulted");
    assert_eq!(students(&sandbox, &["status", "points"]), ["review|0"]);
    assert!(sandbox.read("out/canvas.csv").ends_with("Points Possible,,,1\n"));
    assert!(!sandbox.read("out/moodle.csv").contains("ada"));
    assert!(sandbox.read("out/junit.xml").contains("errors=\"1\""));
    assert!(!sandbox.read("out/feedback/ada.html").contains("SECRET"));
    grade(&sandbox, "class").exits(0).says("1 script played");
}

#[test]
fn a_script_that_only_a_clock_stops_is_for_review_and_never_stored() {
    let sandbox = classroom();
    // Few operations, each comparing 16 MiB.
    let slow = "let a = \"ab\"; let b = \"ab\"; for i in 0..23 { a += a; b += b; } while a == b { }";
    sandbox.write("class/ada.rhai", format!("fn turn(me) {{ {slow} }}"));
    grade(&sandbox, "class --jobs 1 --export canvas").exits(0).says("ada: review: level hall");
    let levels = &grades(&sandbox)["students"][0]["levels"];
    assert_eq!([0, 1].map(|level| &levels[level]["matches"][0]["outcome"]), ["review"; 2]);
    assert!(sandbox.read("out/canvas.csv").ends_with("Points Possible,,,5\n"));
    let feedback = sandbox.read("out/feedback/ada.html");
    assert!(feedback.contains("not final") && !feedback.contains("not cleared"));
    assert_eq!(feedback.matches("? under review").count(), 2, "the hidden level too");
    assert_eq!(sandbox.read("out/grades.results").lines().count(), 1);
}
