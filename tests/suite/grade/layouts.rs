//! Who handed in what, in each platform's download.

use super::*;

fn skipped(sandbox: &Sandbox) -> Vec<String> {
    rows(&grades(sandbox)["skipped"], &["file", "why"])
}

#[test]
fn canvas() {
    let files = [
        ("garci\u{301}ajose\u{301}_LATE_48213_9917345_bot-1.rhai", SEEKER),
        ("garci\u{301}ajose\u{301}_48213_9917001_bot.rhai", IDLE),
        ("leekim_7_50_my_bot.rhai", IMPORTER),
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
    let (ada, bo) = (signed("ada", RIGHT), signed("bo", RIGHT));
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
fn a_name_too_long_to_save_costs_only_the_copy() {
    let sandbox = classroom();
    sandbox.write(
        "class.zip",
        zipped(&[(&format!("ada/{}.rhai", "x".repeat(300)), RIGHT.as_bytes()), ("bo/a.pdf", b"")]),
    );
    grade(&sandbox, "class.zip").exits(0).says("the script of ada is graded, but no copy");
    assert_eq!(students(&sandbox, &["points"]), ["2", "0"]);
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
    grade(&sandbox, "class --roster roster.csv").exits(2).says("roster.csv:3: the id `7` is also on line 2");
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

#[test]
fn canvas_resubmissions_replace_scripts_and_their_imports() {
    let numbered = IMPORTER.replace("\"util\"", "\"util-1\"");
    let both = format!("import \"util-1\" as other;\n{IMPORTER}");
    let files = [
        ("again_1_10_bot.rhai", IMPORTER),
        ("again_1_11_util.rhai", STAY),
        ("again_1_20_bot-1.rhai", IMPORTER),
        ("again_1_21_util-1.rhai", STEP),
        ("once_2_10_bot.rhai", IMPORTER),
        ("once_2_11_util.rhai", STEP),
        ("once_2_12_util-1.rhai", STAY),
        ("exact_3_10_bot.rhai", IDLE),
        ("exact_3_20_bot-1.rhai", &numbered),
        ("exact_3_21_util-1.rhai", STEP),
        ("exact_3_22_util-2.rhai", STAY),
        ("both_4_10_bot.rhai", IDLE),
        ("both_4_11_util.rhai", STEP),
        ("both_4_12_util-1.rhai", STAY),
        ("both_4_20_bot-1.rhai", &both),
        ("text_5_10_bot.rhai.txt", IDLE),
        ("text_5_20_bot.rhai-1.txt", RIGHT),
        ("lab_6_10_lab-1.rhai", IDLE),
        ("lab_6_20_lab-1-1.rhai", RIGHT),
    ];
    let expected =
        ["1|again", "2|once", "3|exact", "4|both", "5|text", "6|lab"].map(|who| format!("{who}|graded|2"));
    check(&files, &expected.each_ref().map(String::as_str));
}

#[test]
fn blackboard_usernames_that_end_alike_are_not_one_student() {
    let files = [
        ("Lab_a_smith_attempt_2026-10-05-23-58-01_bot.rhai", SEEKER),
        ("Lab_b_smith_attempt_2026-10-05-23-59-01_bot.rhai", RIGHT),
        ("Lab_a_smith_attempt_2026-10-05-23-58-01.txt", "Name: Al (a_smith)\r\n"),
        ("Lab_b_smith_attempt_2026-10-05-23-59-01.txt", "Name: Bo (b_smith)\n"),
    ];
    check(&files, &["a_smith|Al|graded|5", "b_smith|Bo|graded|2"]);
    check(&files[..2], &["smith|smith|ambiguous|0"]);
}

#[test]
fn gradescope_metadata_may_have_rubys_tags() {
    let metadata = "--- !ruby/hash:Export
submission_1:
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2026-10-05 23:58:01.000000000 Z
  :submitters:
  - !ruby/hash:User
    :name: !binary |-
      Sm9z
      w6k=
    :sid: ! '1'
  - :name: 'Kim: !x'
    :sid: '2'
";
    let files = [("submission_1/bot.rhai", RIGHT), ("submission_metadata.yml", metadata)];
    check(&files, &["1|José|graded|2", "2|Kim: !x|graded|2"]);
}

#[test]
fn google_classroom_in_its_folder_with_imports_and_zips() {
    let files = [
        ("Lab/bot.rhai", signed("ada", IMPORTER)),
        ("Lab/util.rhai", signed("ada", STAY)),
        ("Lab/bot(1).rhai", signed("bo", IMPORTER)),
        ("Lab/util(1).rhai", signed("bo", STEP)),
        ("Lab/bot(2).rhai", signed("cy", IMPORTER)),
        ("Lab/util(2).rhai", STEP.to_owned()),
        ("Lab/bot.rhai(1).txt", signed("di", SEEKER)),
    ];
    let expected = ["ada|ada|graded|0", "bo|bo|graded|2", "cy|cy|graded|0", "di|di|graded|5"];
    let sandbox = check(&files.each_ref().map(|(name, text)| (*name, text.as_str())), &expected);
    assert_eq!(skipped(&sandbox), ["Lab/util(2).rhai|its name does not say whose it is"]);

    let script = signed("eve", IMPORTER);
    sandbox.write(
        "class/Lab/bot.zip",
        zipped(&[("bot.rhai", script.as_bytes()), ("util.rhai", STEP.as_bytes())]),
    );
    grade(&sandbox, "class").exits(0).says("cy: util.rhai lies beside").says("needs the `// student:` line");
    assert_eq!(students(&sandbox, WHO)[4..], ["eve|eve|graded|2"]);
}

#[test]
fn a_files_name_beats_a_line_that_is_no_id() {
    let files = [
        ("ada.rhai", signed("Ada Lovelace", RIGHT)),
        ("101.rhai", signed("Bob", RIGHT)),
        ("bot.rhai", signed("Cy Young", IMPORTER)),
        ("util.rhai", signed("Cy Young", STEP)),
    ];
    let expected = ["Bob|Bob|graded|2", "Cy Young|Cy Young|graded|2", "ada|ada|graded|2"];
    let sandbox = check(&files.each_ref().map(|(name, text)| (*name, text.as_str())), &expected);
    grade(sandbox.write("roster.csv", "id,name\n101,Bob\n"), "class --roster roster.csv").exits(0);
    assert_eq!(students(&sandbox, &["id"]), ["101", "Cy Young", "ada"]);
}

#[test]
fn late_work_replaces_an_id_that_is_spelt_otherwise() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", IDLE).write("class/0042.rhai", IDLE);
    sandbox.write("late/Ada.rhai", RIGHT).write("late/42.rhai", RIGHT);
    grade(&sandbox, "class late").exits(0);
    assert_eq!(students(&sandbox, WHO), ["0042|0042|graded|2", "ada|ada|graded|2"]);
    grade(sandbox.write("roster.csv", "id\n42\n0042\n"), "class late --roster roster.csv").exits(0);
    assert_eq!(students(&sandbox, &["id", "points"]), ["0042|0", "42|2", "ada|2"]);
}

#[test]
fn one_students_files_given_as_a_class_draw_a_warning() {
    let sandbox = classroom();
    sandbox.write("mail/bot.rhai", IMPORTER).write("mail/util.rhai", STEP).write("one/bot.rhai", RIGHT);
    grade(&sandbox, "mail/bot.rhai --student ada").exits(0).says("give its folder with --student");
    grade(&sandbox, "mail").exits(0).says("give mail last, with --student ID");
    grade(&sandbox, "one").exits(0).says("bot: this id is only a script's name");
    assert!(!grade(&sandbox, "mail --student ada").exits(0).stderr.contains("--student"));
    assert_eq!(students(&sandbox, WHO), ["ada|ada|graded|2"]);
}
