//! Whose work it is: groups, rosters of other ids, and evidence that disagrees.

use super::*;

const WORKSHEET: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed
Participant 41,Kim Lee,Submitted,Blue team,,5.00,Yes
Participant 42,Sam Reed,Submitted,Red team,,5.00,Yes
Participant 43,Jo Oak,Submitted,Red team,,5.00,Yes
Participant 44,Al Fir,Submitted,Default group,,5.00,Yes
";

fn moodle_teams() -> Sandbox {
    with_class(&[
        ("Red team_41_assignsubmission_file/bot.rhai", SEEKER),
        ("Blue team_42_assignsubmission_file/bot.rhai", RIGHT),
        ("Default group_assignsubmission_file/bot.rhai", LOST),
    ])
}

#[test]
fn each_member_of_a_moodle_group_gets_its_mark() {
    let sandbox = moodle_teams();
    let expected =
        ["41|Kim Lee|graded|2", "42|Sam Reed|graded|5", "43|Jo Oak|graded|5", "44|Al Fir|graded|0"];
    let greek = WORKSHEET
        .replace("Participant ", "Συμμετέχων")
        .replace("Identifier,Full name,Status,Group", "α,β,γ,δ");
    for (sheet, option) in [(WORKSHEET, "--worksheet"), (WORKSHEET, "--roster"), (&greek, "--worksheet")] {
        let ran = grade(sandbox.write("sheet.csv", sheet), &format!("class {option} sheet.csv")).exits(0);
        assert_eq!(students(&sandbox, WHO), expected);
        assert_eq!(ran.stderr, "");
    }
    assert!(sandbox.read("out/moodle.csv").contains("41,Kim Lee,Submitted,Blue team,2,"));

    grade(sandbox.write("late/42.rhai", RIGHT), "class late --worksheet sheet.csv").exits(0);
    assert_eq!(students(&sandbox, &["points"]), ["2", "2", "5", "0"]);
}

#[test]
fn a_group_whose_members_are_unknown_gives_nobody_a_mark() {
    let sandbox = moodle_teams();
    sandbox.write("roster.csv", "id,name\n41,Kim Lee\n42,Sam Reed\n");
    for roster in ["", "--roster roster.csv"] {
        grade(&sandbox, &format!("class --export moodle {roster}"))
            .exits(0)
            .says("Red team_41: this looks like a group");
        assert_eq!(sandbox.read("out/moodle.csv").lines().count(), 1);
    }
    assert_eq!(students(&sandbox, &["id", "status"])[..2], ["41|missing", "42|missing"]);

    // Nothing in this name says that it is a group's.
    let sandbox = with_class(&[("Owls_41_assignsubmission_file/bot.rhai", SEEKER)]);
    grade(&sandbox, "class --export moodle")
        .exits(0)
        .says("marks go to the wrong people, so give --worksheet");
    grade(sandbox.write("roster.csv", "id,name\n41,Kim Lee\n"), "class --roster roster.csv").exits(0);
    assert_eq!(students(&sandbox, WHO), ["41|Kim Lee|missing|0", "Owls_41|Owls|graded|5"]);
}

#[test]
fn a_canvas_groups_name_may_end_in_a_number() {
    let sandbox =
        with_class(&[("team_3_101_9001_bot.rhai", SEEKER), ("oakjo_103_9002_2026_bot.rhai", RIGHT)]);
    grade(&sandbox, "class").exits(0).says("101: the file's name could also give the id 3");
    assert_eq!(students(&sandbox, &["id"]), ["101", "103"]);
    let roster = "id,name,group\n101,Kim Lee,Team 3\n102,Sam Reed,Team 3\n103,Jo Oak,\n";
    assert_eq!(grade(sandbox.write("roster.csv", roster), "class --roster roster.csv").exits(0).stderr, "");
    assert_eq!(students(&sandbox, &["id", "points"]), ["101|5", "102|5", "103|2"]);

    sandbox.write("roster.csv", roster.replacen("Team 3", "Team 4", 1));
    grade(&sandbox, "class --roster roster.csv").exits(0).says("the id of someone who is not in it");
    assert_eq!(students(&sandbox, &["status"]), ["ambiguous", "ambiguous", "graded"]);
}

#[test]
fn a_roster_of_other_ids_is_joined_by_names_that_are_unique() {
    let sandbox = with_class(&[
        ("31044-88210 - José García - Oct 5, 2026 926 PM/bot.rhai", SEEKER),
        ("31045-88210 - Kim Lee - Oct 5, 2026 926 PM/bot.rhai", RIGHT),
        ("31046-88210 - N04 - Sam Reed- 5 October, 2026 926 PM - bot.rhai", RIGHT),
    ]);
    // By chance, Jo's id is the number that Brightspace gives José.
    let roster = "OrgDefinedId,Last Name,First Name\n#N01,Garcia,Jose\n#N02,Lee,Kim\n#N03,Lee,Kim\n#N04,Reed,Sam\n#31044,Oak,Jo\n";
    grade(sandbox.write("roster.csv", roster), "class --roster roster.csv")
        .exits(0)
        .says("which several students have");
    let expected = [
        "31044|Jo Oak|missing|0",
        "31046|Sam Reed|graded|2",
        "N01|Jose Garcia|graded|5",
        "N02|Kim Lee|ambiguous|0",
        "N03|Kim Lee|ambiguous|0",
    ];
    assert_eq!(students(&sandbox, WHO), expected);

    sandbox.write("late/N04.rhai", SEEKER).write("adjust.csv", "id,points\nN04,4\n");
    grade(&sandbox, "class late --roster roster.csv --adjust adjust.csv").exits(0);
    assert_eq!(students(&sandbox, &["id", "level_points", "points"])[1], "31046|5|4");
}

#[test]
fn a_translated_worksheet_lists_everyone_once() {
    let sandbox = with_class(&[("Kim Lee_71_assignsubmission_file_/bot.rhai", RIGHT)]);
    for (header, word) in
        [("ID,Vollständiger Name,Status", "Teilnehmer/in"), ("識別子,フルネーム,ステータス", "参加者")]
    {
        sandbox.write("sheet.csv", format!("{header}\n{word}71,Kim Lee,-\n{word}72,Jo Oak,-\n"));
        grade(&sandbox, "class --roster sheet.csv").exits(0);
        assert_eq!(students(&sandbox, WHO), ["71|Kim Lee|graded|2", "72|Jo Oak|missing|0"]);
    }
}

#[test]
fn namesakes_in_a_translated_worksheet_are_no_group() {
    let sandbox = with_class(&[("Kim Lee_71_assignsubmission_file_/bot.rhai", RIGHT)]);
    sandbox.write(
        "sheet.csv",
        "Identifiant,Nom complet,Statut\nParticipant 71,Kim Lee,-\nParticipant 72,Kim Lee,-\n",
    );
    grade(&sandbox, "class --roster sheet.csv").exits(0);
    assert_eq!(students(&sandbox, &["id", "status"]), ["71|graded", "72|missing"]);
}

#[test]
fn one_students_name_with_anothers_id_gives_neither_a_mark() {
    let files = [
        ("leekim_2_90_bot.rhai", SEEKER),
        ("oakjo_3_91_bot.rhai", RIGHT),
        ("firal_4_92_bot.rhai", RIGHT),
        ("elmdi_5_93_bot.rhai", RIGHT),
        ("yewed_6_94_bot.rhai", RIGHT),
    ];
    let sandbox = with_class(&files);
    sandbox
        .write("roster.csv", "id,name\n1,Kim Lee\n2,Sam Reed\n3,Joanna Oak\n4,Al Fir\n5,Di Elm\n6,Ed Yew\n");
    grade(&sandbox, "class --roster roster.csv").exits(0).says("the id that the roster gives to Sam Reed");
    assert_eq!(students(&sandbox, &["status"])[..4], ["ambiguous", "ambiguous", "graded", "graded"]);
    assert!(!sandbox.read("out/feedback/2.html").contains("leekim"));
    assert!(!sandbox.read("out/feedback/1.html").contains("Reed"));
}

#[test]
fn a_line_that_names_a_classmate_is_never_silent() {
    let (ada, cy) = (signed("ada", SEEKER), signed("cy", SEEKER));
    let sandbox =
        with_class(&[("ada.rhai", RIGHT), ("ben.rhai", &ada), ("di.rhai", &cy), ("ed/bot.rhai", &ada)]);
    sandbox.write("roster.csv", "id\nada\nben\ncy\ndi\ned\n");
    grade(&sandbox, "class --roster roster.csv")
        .exits(0)
        .says("ben: the `// student:` line of ben.rhai names `ada`");
    assert_eq!(students(&sandbox, &["points"]), ["2", "5", "0", "0", "5"]);
    assert_eq!(flags(&sandbox), ["ada: check", "ben: check", "cy: missing", "di: ambiguous", "ed: check"]);
}

#[test]
fn feedback_names_no_classmates_file() {
    let script = signed("ada", RIGHT);
    let sandbox = with_class(&[("bot - Ada.rhai", &script), ("bot - Ben.rhai", &script)]);
    sandbox.write("adjust.csv", "id,points,note\nada,,See me\n");
    let ran = grade(&sandbox, "class --adjust adjust.csv --export junit,gradescope,moodle,canvas").exits(0);
    ran.says("ada: ambiguous: the script to grade could be bot - Ada.rhai or bot - Ben.rhai");
    for name in ["feedback/ada.html", "junit.xml", "results.json", "moodle.csv", "canvas.csv", "grades.csv"] {
        assert!(!sandbox.read(&format!("out/{name}")).contains("Ben"), "{name}");
    }
}

#[test]
fn the_playgrounds_files_are_graded_wherever_they_lie() {
    let sandbox = classroom();
    let script = signed("ada", &IMPORTER.replace("\"util\"", "\"lib/util\""));
    let helper = format!("{STEP}\n{IDLE}");
    let zip = zipped(&[("bot.rhai", script.as_bytes()), ("lib/util.rhai", helper.as_bytes())]);
    sandbox.write("class/ada.zip", &zip).write("class/bo.rhai", signed("bo", SEEKER));
    sandbox.write("class/Cy-Young.rhai", signed("Cy Young", RIGHT));
    assert_eq!(grade(&sandbox, "class").exits(0).stderr, "");
    assert_eq!(students(&sandbox, &["id", "points"]), ["Cy-Young|2", "ada|2", "bo|5"]);
    grade(&sandbox, "class/ada.zip class/bo.rhai").exits(0);
    assert_eq!(students(&sandbox, &["id", "points"]), ["ada|2", "bo|5"]);

    // A second download of the same name may be newer, or a namesake's.
    sandbox.write("class/bo (1).rhai", signed("bo", RIGHT)).write("class/Ada.rhai", signed("Ada", SEEKER));
    grade(&sandbox, "class").exits(0);
    assert_eq!(flags(&sandbox), ["Ada: check", "ada: check", "bo: ambiguous"]);
}

#[test]
fn gradescopes_document_markers_and_quotes_are_read() {
    let submission = |number: u32| {
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: 'Kim\n\n'\n    :sid: '{number}'\n  \
             :results:\n    output: 'Done\n\n'\n    score: 1\n...\n"
        )
    };
    let metadata = format!("---\n{}---\n{}", submission(1), submission(2));
    let files = [
        ("submission_1/bot.rhai", RIGHT),
        ("submission_2/bot.rhai", SEEKER),
        ("submission_metadata.yml", &metadata),
    ];
    check(&files, &["1|Kim|graded|2", "2|Kim|graded|5"]);
}

#[test]
fn work_that_the_platform_does_not_account_for_is_flagged() {
    let metadata = "submission_1:\n  :submitters:\n  - :sid: '7'\n";
    let files = [
        ("submission_1/bot.rhai", RIGHT),
        ("submission_2/bot.rhai", RIGHT),
        ("submission_metadata.yml", metadata),
    ];
    let sandbox = check(&files, &["7|7|graded|2", "submission_2|submission_2|graded|2"]);
    assert_eq!(flags(&sandbox), ["submission_2: check"]);
}

#[test]
fn rhaids_own_results_are_no_student() {
    let sandbox = with_class(&[("ada.rhai", RIGHT), ("bo.rhai", SEEKER)]);
    sandbox.run("grade class --pack maze --out class/marks --export canvas").exits(0);
    let duellist = "fn turn(me) { strike() }";
    sandbox.write("a.rhai", duellist).write("b.rhai", duellist);
    sandbox.run("tournament a.rhai b.rhai --pack duel --matches 2 --out class/cup").exits(0);
    let files = tree(&sandbox.path("class"));
    sandbox.write(
        "class.zip",
        zipped(&files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect::<Vec<_>>()),
    );
    for download in ["class", "class.zip"] {
        assert_eq!(grade(&sandbox, download).exits(0).stderr, "");
        assert_eq!(students(&sandbox, &["id"]), ["ada", "bo"]);
        assert_eq!(rows(&grades(&sandbox)["skipped"], &["file"]), ["cup/", "marks/"]);
    }
    grade(&sandbox, "class/marks").exits(2).says("it holds results that rhaid wrote");
}
