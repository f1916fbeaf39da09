//! Who handed in what, in each platform's download.

use super::*;

const WHO: &[&str] = &["id", "name", "status", "points"];

/// Grades the files as a folder and as a zip with a wrapping folder, which must agree.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) -> Sandbox {
    let sandbox = classroom();
    let wrapped: Vec<String> = files.iter().map(|(name, _)| format!("download/{name}")).collect();
    let entries = wrapped.iter().zip(files).map(|(name, (_, text))| (name.as_str(), text.as_bytes()));
    sandbox.write("class.zip", zipped(&entries.collect::<Vec<_>>()));
    for (name, text) in files {
        sandbox.write(&format!("class/{name}"), text);
    }
    for download in ["class.zip", "class"] {
        grade(&sandbox, download).exits(0);
        assert_eq!(students(&sandbox, WHO), expected, "{download}");
    }
    sandbox
}

fn skipped(sandbox: &Sandbox) -> Vec<String> {
    rows(&grades(sandbox)["skipped"], &["file", "why"])
}

#[test]
fn canvas() {
    let importer = "import \"util\" as util;\nfn turn(me) { util::step() }";
    let files = [
        ("garci\u{301}ajose\u{301}_LATE_48213_9917345_bot-1.rhai", SEEKER),
        ("garci\u{301}ajose\u{301}_48213_9917001_bot.rhai", IDLE),
        ("leekim_7_50_my_bot.rhai", importer),
        ("leekim_7_51_util-1.rhai", "fn step() { move(\"right\") }"),
        ("leekim_8_60_bot.rhai", IDLE),
        ("anon_aB3xZ_9917346_bot.rhai", RIGHT),
        ("oaksam_9_70_essay.pdf", ""),
    ];
    let expected = [
        "48213|garcíajosé|graded|5",
        "7|leekim|graded|2",
        "8|leekim|graded|0",
        "9|oaksam|missing|0",
        "aB3xZ|aB3xZ|graded|2",
    ];
    let sandbox = check(&files, &expected);
    assert_eq!(students(&sandbox, &["late"]), ["true", "false", "false", "false", "false"]);
    assert_eq!(skipped(&sandbox).len(), 2);
    sandbox.run("run out/scripts/7/my_bot.rhai --pack maze --level hall").exits(0);
}

#[test]
fn moodle() {
    let files = [
        ("José García_70412_assignsubmission_file_/bot.rhai", SEEKER),
        ("José García_70413_assignsubmission_file/bot.rhai", RIGHT),
        ("Kim Lee_70414_assignsubmission_file_bot.rhai", RIGHT),
        ("Participant_70415_assignsubmission_file_/bot.rhai", IDLE),
    ];
    let expected = [
        "70412|José García|graded|5",
        "70413|José García|graded|2",
        "70414|Kim Lee|graded|2",
        "70415|Participant 70415|graded|0",
    ];
    check(&files, &expected);
    check(&files[..1], &expected[..1]);
}

#[test]
fn blackboard() {
    let files = [
        ("Lab_1_jgarcia_attempt_2026-10-05-23-58-01_bot.rhai", SEEKER),
        ("Lab_1_jgarcia_attempt_2026-10-05-23-58-01.txt", "Name: José García (jgarcia)\n"),
        ("Lab_1_jgarcia_attempt_2026-09-30-10-00-00_old.rhai", IDLE),
        ("Lab_1_klee_attempt_2026-10-01-10-00-00.txt", "Name: Kim Lee (klee)\n"),
    ];
    check(&files, &["jgarcia|José García|graded|5", "klee|Kim Lee|missing|0"]);
}

#[test]
fn brightspace() {
    let files = [
        ("31044-88210 - José García - Oct 5, 2026 926 PM/bot.rhai", SEEKER),
        ("31044-88210 - José García - Oct 5, 2026 1149 AM/bot.rhai", IDLE),
        ("31045-88210 - Kim Lee - Oct 5, 2026 1149 PM - bot.rhai", RIGHT),
        ("31045-88210 - Kim Lee - Oct 5, 2026 926 PM - bot.rhai", IDLE),
        ("index.html", ""),
    ];
    check(&files, &["31044|José García|graded|5", "31045|Kim Lee|graded|2"]);
}

#[test]
fn gradescope() {
    let metadata = "---
submission_9001:
  :submitters:
  - :name: José García
    :sid: '0012'
    :email: j@uni.example
  - :name: Kim Lee
    :sid:
    :email: k@uni.example
  :created_at: 2026-10-05 23:58:01.000000000 Z
  :results:
    score: 0
";
    let files = [
        ("assignment_551_export/submission_9001/bot.rhai", SEEKER),
        ("assignment_551_export/submission_metadata.yml", metadata),
    ];
    check(&files, &["0012|José García|graded|5", "k@uni.example|Kim Lee|graded|5"]);
}

#[test]
fn a_student_line_counts_only_where_the_layout_gives_no_id() {
    let signed = |id: &str| format!("// student: {id}\n{RIGHT}");
    let (ada, bo) = (signed("ada"), signed("bo"));
    let files = [
        ("bot.rhai", ada.as_str()),
        ("bot(1).rhai", &bo),
        ("bot(2).rhai", &bo),
        ("cy/bot.rhai", &ada),
        ("bot(3).rhai", IDLE),
    ];
    check(&files, &["ada|ada|graded|2", "bo|bo|ambiguous|0", "bot(3)|bot(3)|graded|0", "cy|cy|graded|2"]);
}

#[test]
fn the_entry_script_is_chosen_by_the_rules_in_order() {
    let files = [
        ("named/bot.rhai", RIGHT),
        ("named/main.rhai", SEEKER),
        ("torn/a.rhai", RIGHT),
        ("torn/b.rhai", SEEKER),
        ("turn/a.rhai", "// fn turn(me)\nfn other() {}"),
        ("turn/b.rhai", RIGHT),
    ];
    let sandbox = check(&files, &["named|named|graded|2", "torn|torn|ambiguous|0", "turn|turn|graded|2"]);
    grade(&sandbox, "class --entry main.rhai").exits(0).says("torn: ambiguous: the script to grade could be");
    assert_eq!(students(&sandbox, &["points"]), ["5", "0", "2"]);
}

#[test]
fn clutter_is_listed_and_odd_endings_are_graded() {
    let files = [
        ("ada.RHAI", RIGHT),
        ("bo.rhai.txt", RIGHT),
        ("cy/bot.rhai", RIGHT),
        ("cy/._bot.rhai", "x"),
        ("cy/.git/old.rhai", IDLE),
        ("__MACOSX/cy/._bot.rhai", "x"),
        (".DS_Store", "x"),
        ("notes.pdf", "x"),
    ];
    let sandbox = check(&files, &["ada|ada|graded|2", "bo|bo|graded|2", "cy|cy|graded|2"]);
    assert_eq!(skipped(&sandbox).len(), 5);
}

#[test]
fn a_bad_inner_zip_costs_its_owner_alone() {
    let sandbox = classroom();
    let good = zipped(&[("project/bot.rhai", SEEKER.as_bytes())]);
    let escaping = zipped(&[("../../bot.rhai", SEEKER.as_bytes())]);
    let files: [(&str, &[u8]); 4] =
        [("ada.zip", &good), ("bo.zip", &good[..40]), ("cy.zip", &escaping), ("JosX.rhai", RIGHT.as_bytes())];
    let mut zip = zipped(&files);
    // As code page 437 spells é.
    while let Some(at) = zip.windows(4).position(|bytes| bytes == b"JosX") {
        zip[at + 3] = 0x82;
    }
    sandbox.write("class.zip", zip);
    grade(&sandbox, "class.zip").exits(0).says("bo: missing: bo.zip can't be read: the zip is damaged");
    assert_eq!(students(&sandbox, &["id", "points"]), ["José|2", "ada|5", "bo|0", "cy|0"]);
}

#[test]
fn a_script_imports_only_its_owners_files() {
    let importing = |path: &str| format!("import \"{path}\" as other;\n{RIGHT}");
    let (beside, above, packs) = (importing("ada"), importing("../ada"), importing("../../maze/bot"));
    let files =
        [("ada.rhai", SEEKER), ("bo.rhai", &beside), ("cy/bot.rhai", &above), ("di/bot.rhai", &packs)];
    check(&files, &["ada|ada|graded|5", "bo|bo|graded|0", "cy|cy|graded|0", "di|di|graded|0"]);
}

#[test]
fn a_roster_adds_names_and_those_who_handed_in_nothing() {
    let sandbox = classroom();
    sandbox.write("class/007.rhai", RIGHT).write("class/guest.rhai", RIGHT);
    sandbox.write("roster.csv", "\u{feff}NAME;Student ID\r\n;\r\n\"Lee; Kim\";7\r\n\r\nJosé García;8\r\n");
    let ran = grade(&sandbox, "class --roster roster.csv").exits(0);
    ran.says("8: missing: nothing was handed in").says("guest: not on the roster");
    assert_eq!(
        students(&sandbox, WHO),
        ["007|Lee; Kim|graded|2", "8|José García|missing|0", "guest|guest|graded|2"]
    );

    sandbox.write("roster.csv", "id,name\n7,Kim\n7,Sam\n");
    grade(&sandbox, "class --roster roster.csv")
        .exits(2)
        .says("roster.csv:3: the id `007` is also on line 2");
    sandbox.write("roster.csv", "Kim,7\n");
    grade(&sandbox, "class --roster roster.csv").exits(2).says("begin it with the line `id,name`");
}

#[test]
fn a_wrong_download_is_refused_before_anything_is_written() {
    let sandbox = classroom();
    sandbox.write("essays/notes.pdf", "x").write("torn.zip", "PK");
    grade(&sandbox, "essays").exits(2).says("no submissions in essays (notes.pdf is skipped");
    grade(&sandbox, "torn.zip").exits(2).says("the zip is damaged");
    grade(&sandbox, "nowhere").exits(2).says("does not exist");
    sandbox.run("grade essays --out out").exits(2).says("--pack");
    assert!(!sandbox.path("out").exists());
}
