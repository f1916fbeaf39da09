//! Which of a student's files is graded, and what is said when it may be the wrong one.

use super::*;

#[test]
fn canvas_numbers_a_name_with_a_uuid_after_seven_uploads() {
    let files = [
        ("ada_1_10_bot-3f2a9c1e-77b0-4c1d-9e55-000000000001.rhai", IMPORTER),
        ("ada_1_11_util-aaaaaaaa-77b0-4c1d-9e55-0000000000ff.rhai", STEP),
    ];
    let sandbox = check(&files, &["1|ada|graded|2"]);
    assert_eq!(students(&sandbox, &["script"]), ["scripts/1/bot.rhai"]);
}

#[test]
fn an_untouched_starter_gives_way_to_any_work() {
    let starter = format!("// student: ash\r\n{}", IDLE.replace(' ', "  "));
    let files = [
        ("ash/bot.rhai", starter.as_str()),
        ("ash/bot (1).rhai", SEEKER),
        ("bo/bot.rhai", IDLE),
        ("bo/mine.txt", RIGHT),
        ("cy/bot.rhai", RIGHT),
        ("cy/bot (1).rhai", SEEKER),
        ("di/bot.rhai", IDLE),
    ];
    let sandbox =
        check(&files, &["ash|ash|graded|5", "bo|bo|graded|2", "cy|cy|ambiguous|0", "di|di|graded|0"]);
    assert_eq!(flags(&sandbox), ["cy: ambiguous", "di: check"]);
    assert!(sandbox.read("out/feedback/di.html").contains("This script is the starter, unchanged."));
}

#[test]
fn work_in_the_starters_import_is_work() {
    let sandbox = with_class(&[
        ("ada/bot.rhai", IMPORTER),
        ("ada/util.rhai", STEP),
        ("bo/bot.rhai", IMPORTER),
        ("bo/util.rhai", STAY),
    ]);
    sandbox.write("maze/bot.rhai", IMPORTER).write("maze/util.rhai", STAY);
    grade(&sandbox, "class").exits(0).says("bo: the script is the untouched starter");
    assert_eq!(flags(&sandbox), ["bo: check"]);
}

#[test]
fn a_file_that_may_be_work_is_graded_or_named() {
    let files = [
        ("eli.txt", RIGHT),
        ("fay.rahi", RIGHT),
        ("gus.docx", ""),
        ("hal/bot.rhai", RIGHT),
        ("hal/README", SEEKER),
    ];
    let sandbox = check(&files, &["eli|eli|graded|2", "fay|fay|graded|2", "hal|hal|graded|2"]);
    let report = sandbox.read("out/report.html");
    assert!(report.contains("no student owns gus.docx") && !report.contains("Every student has a mark"));

    std::fs::remove_file(sandbox.path("class/gus.docx")).unwrap();
    assert_eq!(grade(&sandbox, "class").exits(0).stderr, "");
    assert!(sandbox.read("out/report.html").contains("Every student has a mark"));
}

#[test]
fn teacher_and_student_are_told_of_a_script_for_another_pack() {
    let hex = "fn turn(me) { me.moves()[0] }";
    let (named, own) = (format!("// pack: hex\n{hex}"), format!("// pack: ../maze.zip\n{LOST}"));
    let sandbox = with_class(&[("ada.rhai", &named), ("bo.rhai", hex), ("cy.rhai", &own)]);
    grade(&sandbox, "class --export gradescope").exits(0).says("ada: the script is for another pack, `hex`");
    assert_eq!(flags(&sandbox), ["ada: check", "bo: check"]);
    for file in ["out/feedback/ada.html", "out/feedback/bo.html", "out/results.json"] {
        let text = sandbox.read(file);
        assert!(text.contains("is for another pack, ") && !text.contains("make the first line"), "{file}");
    }
}

#[test]
fn the_newest_of_each_file_counts() {
    let files = [
        ("1-9 - Ada - Oct 5, 2026 926 PM/bot.rhai", IMPORTER),
        ("1-9 - Ada - Oct 5, 2026 926 PM/util.rhai", STAY),
        ("1-9 - Ada - Oct 5, 2026 927 PM/util.rhai", STEP),
        ("2-9 - Bo - Oct 5, 2026 926 PM/bot.rhai", RIGHT),
        ("2-9 - Bo - Oct 5, 2026 930 PM/essay.pdf", ""),
        ("3-9 - N03 - Cy Reed- 5 October, 2026 926 PM - bot.rhai", IMPORTER),
        ("3-9 - N03 - Cy Reed- 5 October, 2026 927 PM - util.rhai", STEP),
    ];
    let sandbox = check(&files, &["1|Ada|graded|2", "2|Bo|graded|2", "3|Cy Reed|graded|2"]);
    assert_eq!(flags(&sandbox), [""; 0]);
}

#[test]
fn newer_work_that_is_not_graded_is_flagged_whatever_the_mark() {
    let sandbox = with_class(&[
        ("1-9 - Ada - Oct 5, 2026 926 PM/bot.rhai", RIGHT),
        ("1-9 - Ada - Oct 6, 2026 926 PM/final.rhai", "fn trun(me) {}"),
        ("2-9 - Bo - Oct 5, 2026 926 PM/bot.rhai", RIGHT),
        ("2-9 - Bo - Oct 6, 2026 926 PM/final.7z", ""),
    ]);
    grade(&sandbox, "class")
        .exits(0)
        .says("final.rhai, which may be newer work")
        .says("2 students need attention");
    assert_eq!(flags(&sandbox), ["1: check", "2: check"]);
}

#[test]
fn a_zero_is_flagged_if_anything_else_might_have_been_meant() {
    let sandbox = with_class(&[
        ("earlier_1_10_bot.rhai", SEEKER),
        ("earlier_1_20_bot-1.rhai", LOST),
        ("import_2_10_bot.rhai", IMPORTER),
        ("other_3_10_bot.rhai", LOST),
        ("other_3_11_final.rhai", SEEKER),
        ("archive_4_10_bot.rhai", LOST),
        ("archive_4_11_work.rar", ""),
        ("helper_5_10_util.rhai", STEP),
        ("replaced_6_10_bot.rhai", SEEKER),
        ("lost_7_10_bot.rhai", LOST),
        ("earned_8_10_bot.rhai", RIGHT),
        ("earned_8_11_old.rhai", SEEKER),
    ]);
    grade(sandbox.write("late/6.rhai", LOST), "class late").exits(0);
    assert_eq!(flags(&sandbox), (1..=6).map(|id| format!("{id}: check")).collect::<Vec<_>>());
    sandbox.write("adjust.csv", "id,points\n1,0\n2,1\n3,5\n4,0\n5,0\n6,5\n");
    assert_eq!(grade(&sandbox, "class late --adjust adjust.csv").exits(0).stderr, "");
}

#[test]
fn late_work_without_a_script_erases_nothing() {
    let sandbox = with_class(&[("ada.rhai", RIGHT)]);
    grade(sandbox.write("late/ada/essay.pdf", ""), "class late")
        .exits(0)
        .says("ada: the earlier script is graded");
    assert_eq!(students(&sandbox, WHO), ["ada|ada|graded|2"]);
}

#[test]
fn a_heap_of_scripts_costs_only_its_owner() {
    let names: Vec<String> = (0..1001).map(|number| format!("{number}.rhai")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), RIGHT.as_bytes())).collect();
    let sandbox = with_class(&[("bo.rhai", RIGHT)]);
    grade(sandbox.write("class/ada.zip", zipped(&files)), "class").exits(0).says("more than 1,000 scripts");
    assert_eq!(students(&sandbox, &["status"]), ["ambiguous", "graded"]);
}

#[test]
fn what_is_not_read_does_not_count_against_a_zip() {
    let sandbox = classroom();
    let stored = |files: &[(String, Vec<u8>)]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in files {
            let options =
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            zip.start_file(name, options).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let with_script = |mut files: Vec<(String, Vec<u8>)>| {
        files.push(("bot.rhai".into(), RIGHT.into()));
        stored(&files)
    };
    let many =
        |folder: &str| with_script((0..10_500).map(|n| (format!("{folder}/{n}.py"), vec![])).collect());
    let files = [
        ("ada.zip".to_owned(), many(".venv")),
        ("bo.zip".to_owned(), many("packages")),
        ("cy.zip".to_owned(), with_script(vec![("demo.mp4".into(), vec![0; 65 << 20])])),
    ];
    sandbox.write("class.zip", stored(&files));
    files.iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("class/{name}"), bytes));
    for download in ["class", "class.zip"] {
        assert_eq!(grade(&sandbox, download).exits(0).stderr, "");
        assert_eq!(students(&sandbox, &["id", "points"]), ["ada|2", "bo|2", "cy|2"]);
        assert_eq!(grades(&sandbox)["skipped"][0]["file"], "ada.zip/.venv/");
    }
}
