//! Sheets that can be read in two ways, and the teacher's own gradebook.

use super::*;

fn trio() -> Sandbox {
    with_class(&[("ada.rhai", RIGHT), ("bo.rhai", RIGHT), ("cy.rhai", RIGHT)])
}

#[test]
fn a_sheet_that_reads_in_two_ways_is_refused_with_its_line() {
    let sandbox = trio();
    let unclosed = "a quote opens here and is not closed";
    let cases = [
        ("--adjust", "id,points,note\nada,1,\"Late\nbo,2,Copied\n", 2, unclosed),
        ("--adjust", "id,points,note\r\n\r\nada,1,\"Late\r\nbo,2,\"Copied\"\r\n", 3, unclosed),
        ("--adjust", "id,points,note\nada,1,\"Late\nbo,2,Copied\"\n", 2, unclosed),
        ("--adjust", "id,points,grade\nada,1,2\n", 1, "both `points` and `grade` could hold the mark"),
        ("--adjust", "id,username,points\nada,bo,1\n", 2, "the row's ids are different students'"),
        ("--adjust", "id,points\nada,\"1,000\"\n", 2, "`1,000` is not a mark"),
        ("--roster", "id,name\nada,\"Ada\nbo,Bo\"\ncy,Cy\n", 2, unclosed),
        ("--roster", "name,id\nLovelace, Ada,ada\n", 2, "the row has more cells than the header"),
        ("--roster", "id,name\nada,Ada\n1.23457E+11,Bo\n", 3, "a spreadsheet has rounded the id"),
        ("--worksheet", "Identifier,Full name,Grade\nParticipant 1,\"Ada,\nParticipant 2,Bo,\n", 2, unclosed),
        ("--gradebook", "Student,ID,Maze (1)\nAda,ada,\nBo,ada,\n", 3, "the id `ada` is also on line 2"),
        (
            "--gradebook",
            "Student,ID,Maze (1),Maze (2)\nAda,ada,,\n",
            1,
            "`Maze` could be the column `Maze (1)` or",
        ),
    ];
    for (option, sheet, line, message) in cases {
        sandbox.write("sheet.csv", sheet);
        grade(&sandbox, &format!("class {option} sheet.csv"))
            .exits(2)
            .says(&format!("sheet.csv:{line}: {message}"));
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn adjustments_are_read_as_spreadsheets_and_people_write_them() {
    let sandbox = trio();
    sandbox.write("adjust.csv", "id,points,comments\nada,1.5E+01,\"Good,\nbut late, so 1, not 2\"\nbo,0,5\n");
    let ran = grade(&sandbox, "class --adjust adjust.csv --scale 20").exits(0);
    ran.says("adjust.csv:4: this is the mark 0 with the note `5`; if you meant 0.5");
    assert_eq!(students(&sandbox, &["points", "note"]), ["15|Good,\nbut late, so 1, not 2", "0|5", "8|null"]);
    assert!(sandbox.read("out/report.html").contains("if you meant 0.5"));

    sandbox.write("adjust.csv", "id,name,points,Bemerkung\nada,Ada,1,Gut\n");
    grade(&sandbox, "class --adjust adjust.csv").exits(0).says("nothing is read from the column `Bemerkung`");
    sandbox.write("adjust.csv", "id,points,remarks,note\nada,1,Copied?,Good\n");
    grade(&sandbox, "class --adjust adjust.csv").exits(0).says("nothing is read from the column `remarks`");
    assert_eq!(students(&sandbox, &["note"])[0], "Good");
}

#[test]
fn a_canvas_gradebook_changes_only_in_the_cells_that_were_graded() {
    let sandbox = with_class(&[
        ("leekim_101_1_bot.rhai", RIGHT),
        ("oakjo_103_2_a.rhai", RIGHT),
        ("oakjo_103_3_b.rhai", SEEKER),
        ("firal_104_4_bot.rhai", SEEKER),
        ("elmdi_105_5_bot.rhai", SEEKER),
        ("guest_999_6_bot.rhai", SEEKER),
    ]);
    let book = |kim: &str, di: &str| {
        format!(
            "\u{feff}Student,ID,SIS User ID,Section,Quiz (1),Maze (5512),Current Score\r\n,,,,,Manual Posting,\r\n    \
             Points Possible,,,,3.00,12.50,(read only)\r\n\"Lee, Kim\",101,007,=A,-1.00,{kim},\r\n\
             \"Reed, Sam\",102,,A,,EX,\r\n\"Oak, Jo\",103,,A,,7.00,\r\n\"Fir, Al\",104,,A,,EX,\r\n\"Elm, Di\",105,,A,,{di},\r\n"
        )
    };
    sandbox.write("book.csv", book("", "1.00"));
    let ran = grade(&sandbox, "class --gradebook book.csv --assignment maze").exits(0);
    ran.says("no row for 999")
        .says("leaves 104 excused")
        .says("changes the mark that the gradebook had for 105");
    assert_eq!(sandbox.read("out/gradebook.csv"), book("5", "12.5"));
    assert_eq!(students(&sandbox, WHO)[..2], ["101|Lee, Kim|graded|2", "102|Reed, Sam|missing|0"]);

    grade(
        sandbox.write("adjust.csv", "id,points\n007,1\n"),
        "class --gradebook book.csv --adjust adjust.csv",
    )
    .exits(0)
    .says("are read as out of 5, and scaled to 12.5");
    assert_eq!(sandbox.read("out/gradebook.csv"), book("2.5", "12.5"));
    grade(&sandbox, "class --gradebook book.csv --assignment Mace").exits(2).says("did you mean `Maze`?");
    let total = [
        "grade",
        "class",
        "--pack",
        "maze",
        "--out",
        "out",
        "--gradebook",
        "book.csv",
        "--assignment",
        "Current Score",
    ];
    sandbox.run_args(&total).exits(2).says("does not hold points");
    grade(&sandbox, "class --gradebook out/gradebook.csv").exits(2).says("among the results");
    grade(&sandbox, "class --roster book.csv --export canvas").exits(0).says("add --scale 12.5");
}

#[test]
fn a_gradebook_keeps_its_encoding_separator_and_ending() {
    let sandbox = with_class(&[("Lab_jgarcia_attempt_2026-10-05-23-58-01_bot.rhai", RIGHT)]);
    let blackboard = |mark: &str| {
        let text = format!(
            "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Maze [Total Pts: 1 Score] |77\"\n\
             \"García\"\t\"José\"\t\"jgarcia\"\t\"{mark}\"\n\"Lee\"\t\"Kim\"\t\"klee\"\t\"Needs Grading\"\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    grade(sandbox.write("gc.xls", blackboard("Needs Grading")), "class --gradebook gc.xls").exits(0);
    assert_eq!(std::fs::read(sandbox.path("out/gradebook.xls")).unwrap(), blackboard("0.4"));

    let sandbox = with_class(&[("31044-88210 - José García - Oct 5, 2026 926 PM/bot.rhai", RIGHT)]);
    let brightspace = |mark: &str| {
        let header = b"OrgDefinedId;Last Name;First Name;Maze Points Grade <Numeric MaxPoints:1 Weight:5>;End-of-Line Indicator";
        [header, b"\r\n#012;Garc\xeda;Jos\xe9;".as_slice(), mark.as_bytes(), b";#\r\n#013;Lee;Kim;;#\r\n"]
            .concat()
    };
    sandbox.write("d2l.csv", brightspace("")).write("roster.csv", "id,name\njg,José García\nkl,Kim Lee\n");
    for roster in ["", "--roster roster.csv"] {
        grade(&sandbox, &format!("class --gradebook d2l.csv {roster}"))
            .exits(0)
            .says("Graded 1 of 2 students");
        assert_eq!(std::fs::read(sandbox.path("out/gradebook.csv")).unwrap(), brightspace("0,4"));
    }
}

#[test]
fn canvas_gets_no_row_without_a_mark_and_a_warning_for_ids_that_it_lacks() {
    let sandbox = with_class(&[("anon_aB3xZ_91_bot.rhai", RIGHT), ("anon_cD4yW_92_essay.pdf", "")]);
    grade(&sandbox, "class --export canvas").exits(0).says("turn off anonymous grading");
    assert!(sandbox.read("out/canvas.csv").ends_with("Points Possible,,,5\naB3xZ,aB3xZ,,2\n"));
    grade(&trio(), "class --export canvas").exits(0).says("needs Canvas's own ids, and has ada, bo and cy");
}

#[test]
fn a_worksheet_keeps_the_teachers_own_grades_and_comments() {
    let sandbox = with_class(&[
        ("Kim_1_assignsubmission_file_/bot.rhai", RIGHT),
        ("Jo_2_assignsubmission_file_/a.pdf", ""),
        ("Al_3_assignsubmission_file_/bot.rhai", RIGHT),
    ]);
    let sheet = |kim: &str, al: &str| {
        format!(
            "Identifier,Full name,Grade,Feedback comments\nParticipant 1,Kim,{kim},- Tidy\n\
             Participant 2,Jo,4.00,- Oral exam\nParticipant 3,Al,{al}\n"
        )
    };
    grade(sandbox.write("sheet.csv", sheet("", "0, Cleared 0 of 2 levels")), "class --worksheet sheet.csv")
        .exits(0);
    assert_eq!(sandbox.read("out/moodle.csv"), sheet("2", "2,Cleared 1 of 2 levels"));
}
