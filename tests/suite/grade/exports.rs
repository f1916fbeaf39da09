//! The files for Canvas, Moodle, JUnit and Gradescope.

use super::*;

const ALL: &str = "--export canvas --export moodle --export junit --export gradescope";

#[test]
fn every_export_has_the_same_figure() {
    let sandbox = classroom();
    // 4 rounds against 3.396 is a credit of 0.849.
    let pack = "format: 1\nname: maze\ngame: dungeon\nlevels:
  - {id: hall, partial: true, max_rounds: 9, goal: {mean_rounds: 3.396}, setup: {map: \"@...>\"}}\n";
    sandbox.write("maze/pack.yaml", pack).write("7.rhai", RIGHT).write("idle.rhai", IDLE);
    for (scale, mark, maximum) in [("", "0.85", "1"), ("--scale 10", "8.5", "10")] {
        grade(&sandbox, &format!("7.rhai {ALL} {scale} --assignment Maze(5512)")).exits(0);
        assert_eq!(students(&sandbox, &["points", "max_points"]), [format!("{mark}|{maximum}")]);
        assert!(sandbox.read("out/grades.csv").contains(&format!("7,7,graded,false,{mark},{maximum},")));
        let canvas = format!("Student,ID,Section,Maze(5512)\nPoints Possible,,,{maximum}\n7,7,,{mark}\n");
        assert_eq!(sandbox.read("out/canvas.csv"), canvas);
        let header = "Identifier,Grade,Last modified (grade),Feedback comments";
        assert_eq!(
            sandbox.read("out/moodle.csv"),
            format!("{header}\nParticipant 7,{mark},-,Cleared 0 of 1 level\n")
        );
        assert_eq!(json(&sandbox, "out/results.json")["score"].to_string(), mark);
        assert!(sandbox.read("out/feedback/7.html").contains(&format!(">{mark} of {maximum}<")));
    }
    grade(&sandbox, &format!("idle.rhai {ALL}")).exits(0);
    assert!(sandbox.read("out/canvas.csv").ends_with("idle,idle,,0\n"));
    assert_eq!(json(&sandbox, "out/results.json")["score"], 0);
}

#[test]
fn junit_has_a_case_for_each_student_and_level() {
    let sandbox = classroom();
    sandbox
        .write("class/ada.rhai", RIGHT)
        .write("class/bo.rhai", "fn turn(me) { throw \"<b>]]>\\x1b\\x00\\uffff\"; }");
    sandbox.write("roster.csv", "id,name\nada,=1+1\nbo,<b>x</b>\n\"<c\"\"y>\",@cy\n");
    grade(&sandbox, &format!("class --roster roster.csv {ALL}")).exits(0);
    let xml = sandbox.read("out/junit.xml");
    assert!(xml.chars().all(|letter| letter == '\n' || !(letter.is_control() || letter == '\u{ffff}')));
    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            quick_xml::events::Event::Start(tag) | quick_xml::events::Event::Empty(tag) => {
                elements.push(tag.split(' ').next().unwrap().to_owned());
            }
            quick_xml::events::Event::Eof => break,
            _ => {}
        }
    }
    let expected = "testsuites testsuite testcase error testcase error testsuite testcase testcase failure \
                    testsuite testcase failure testcase failure";
    assert_eq!(elements.join(" "), expected);
    assert!(xml.contains("<testsuites name=\"maze\" tests=\"6\" failures=\"3\" errors=\"2\">"), "{xml}");
    assert!(xml.contains("<testcase classname=\"ada\" name=\"hall\"/>"), "{xml}");

    assert!(sandbox.read("out/grades.csv").contains("\nada,'=1+1,graded"));
    assert!(sandbox.read("out/canvas.csv").ends_with("Possible,,,5\n'=1+1,ada,,2\n<b>x</b>,bo,,0\n"));
    let ada = &json(&sandbox, "out/results.json")["students"][1];
    assert!(ada["id"] == "ada" && ada["results"]["score"] == 2, "{ada}");
}

#[test]
fn a_worksheet_in_any_language_is_filled_in() {
    let sandbox = classroom();
    sandbox.write("class/Kim_71_assignsubmission_file_/bot.rhai", RIGHT);
    sandbox.write("class/Sam_79_assignsubmission_file_/bot.rhai", RIGHT);
    let header = "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
                  Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar";
    let absent = "Teilnehmer/in72,Jo,Keine Abgabe,,\"100,00\",Ja,-,-,";
    let kim =
        |grade, comment| format!("Teilnehmer/in71,Kim,Abgegeben,{grade},\"100,00\",Ja,Montag,-,{comment}");
    sandbox.write("sheet.csv", format!("\u{feff}{header}\r\n{}\r\n{absent}\r\n", kim("", "")));
    grade(&sandbox, "class --worksheet sheet.csv").exits(0).says("add --scale 100").says("no row for 79");
    grade(&sandbox, "class --worksheet sheet.csv --scale 100").exits(0);
    assert_eq!(
        sandbox.read("out/moodle.csv"),
        format!("{header}\n{}\n{absent}\n", kim("40", "Cleared 1 of 2 levels"))
    );

    sandbox.write("sheet.csv", "Grade;Full name;Identifier\n;Kim;Participant 71\n");
    grade(&sandbox, "class --worksheet sheet.csv").exits(0);
    assert_eq!(sandbox.read("out/moodle.csv"), "Grade,Full name,Identifier\n2,Kim,Participant 71\n");

    sandbox.write("sheet.csv", "id,name,email\nada,Ada,a@uni.example\n");
    grade(&sandbox, "class --worksheet sheet.csv").exits(2).says("Download grading worksheet");
}
