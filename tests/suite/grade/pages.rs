//! The class report and a student's feedback, in Chromium.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::json;

use super::*;
use crate::browser::Browser;
use crate::common::{repository, skip};

const MARKUP: &str = "<img src=x onerror=alert(1)><b>x</b>";

#[test]
fn the_report_sorts_and_leads_to_feedback_that_plays() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = classroom();
    let thrower = format!("fn turn(me) {{\n  if me.round == 3 {{ throw \"</pre>{MARKUP}\"; }}\n  wait()\n}}");
    sandbox.write("class/ada.rhai", RIGHT).write("class/bo.rhai", SEEKER);
    sandbox.write("class/cy é/my bot.rhai", &thrower).write("class/di.rhai", &thrower);
    sandbox.write("roster.csv", format!("id,name\nada,Ada\nbo,Bo\ncy é,{MARKUP}\ndi,Di\ned,Ed\n"));
    grade(&sandbox, "class --roster roster.csv").exits(0);

    browser.open(&sandbox.path("out/report.html"));
    let texts = |browser: &mut Browser, selector: &str| {
        browser
            .eval(&format!("[...document.querySelectorAll('{selector}')].map((found) => found.textContent)"))
    };
    assert_eq!(texts(&mut browser, "#mean, #median"), json!(["1.75", "1"]));
    assert_eq!(
        texts(&mut browser, ".histogram span"),
        json!(["2", "0", "0", "0", "1", "0", "0", "0", "0", "1"])
    );
    assert_eq!(texts(&mut browser, ".hardest tbody th"), json!(["vault (hidden)", "hall"]));
    assert_eq!(
        texts(&mut browser, "#attention td"),
        json!(["missing", "Ed", "ed", "–", "nothing was handed in"])
    );
    assert_eq!(browser.text("#errors td"), "2");
    assert!(browser.text("#errors .words").contains(MARKUP));
    for _ in 0..2 {
        browser.click(".marks th:nth-child(4) button");
    }
    assert_eq!(texts(&mut browser, ".marks tbody th"), json!(["Bo", "Ada", MARKUP, "Di", "Ed"]));
    assert_eq!((browser.count("img, b"), browser.problems()), (0, vec![]));

    browser.click(".marks tbody tr:nth-child(3) a");
    browser.wait_for("document.querySelector('#mark') && document.readyState === 'complete'");
    assert_eq!(browser.text("h1"), format!("Maze: {MARKUP}"));
    assert!(browser.text(".failure pre").contains("my bot.rhai:2:"));
    browser.eval("document.querySelector('.replay').scrollIntoView()");
    browser.wait_for("document.querySelector('.replay .listing')?.textContent.includes('throw')");
    browser.click("[data-command=end]");
    browser.wait_for("document.querySelector('.banner')");
    assert!(browser.text(".banner .headline").contains("round 3"));
    assert_eq!((browser.count("img, b:not(.match-part b)"), browser.problems()), (0, vec![]));

    // As the student would: with the pack installed, from the script's folder.
    let command = browser.text(".command").replacen("rhaid", "\"$0\"", 1);
    sandbox.run("pack add maze").exits(0);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &command, crate::common::RHAID]).env("RHAID_HOME", sandbox.path(".home"));
    let output = shell.current_dir(sandbox.path("class/cy é")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("in round 3"), "{output:?}");
}

#[test]
fn the_sample_class_shows_its_copy_side_by_side() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    for (name, content) in tree(&repository("docs/sample-class")) {
        sandbox.write(&name, content);
    }
    grade(&sandbox, "submissions --roster roster.csv").exits(0).says("Graded 7 of 9 students");
    browser.open(&sandbox.path("out/report.html"));
    assert_eq!(browser.count(".pair"), 2);
    browser.click(".pair summary");
    let tops = "const [a, b] = [...document.querySelectorAll('.passage figure')].map((it) => it.getBoundingClientRect());
                a.height > 0 && a.top === b.top && a.right <= b.left";
    assert_eq!(browser.eval(tops), true);
    browser.resize(390, 800);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= 390"), true);
    assert_eq!(browser.problems(), [""; 0]);
}

/// 200 students with long names that differ only at the end, on `levels` levels of which they clear every other.
fn large_class(levels: usize) -> Sandbox {
    let sandbox = classroom();
    let level = |number: usize| {
        let map = if number.is_multiple_of(2) { "@.>" } else { ">.@" };
        let points = format!("{}.25", number + 10);
        format!(
            "  - {{id: stage-{number:02}-of-the-maze, points: {points}, max_rounds: 3, setup: {{map: \"{map}\"}}}}\n"
        )
    };
    let levels: String = (0..levels).map(level).collect();
    sandbox.write("maze/pack.yaml", format!("format: 1\nname: maze\ngame: dungeon\nlevels:\n{levels}"));
    let mut roster = "id,name\n".to_owned();
    for number in 100..300 {
        sandbox.write(&format!("class/s{number}/bot.rhai"), if number == 299 { SEEKER } else { RIGHT });
        roster += &format!("s{number},Alexandria Wolfeschlegel-Featherstonehaugh N{number}\n");
    }
    sandbox.write("roster.csv", roster).write("adjust.csv", "id,points,note\ns100,9999,\ns101,,Tidy code\n");
    grade(&sandbox, "class --roster roster.csv --adjust adjust.csv").exits(0);
    sandbox
}

/// Prints the open page on A4 as the browser's dialog does, with no backgrounds, and runs a poppler program on it.
fn printed(browser: &mut Browser, sandbox: &Sandbox, program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    let pdf = browser.call("Page.printToPDF", json!({"paperWidth": 8.27, "paperHeight": 11.69}));
    sandbox.write("page.pdf", BASE64.decode(pdf["data"].as_str().unwrap()).unwrap());
    let output = std::process::Command::new(program).args(arguments).current_dir(sandbox.path("")).output();
    output.inspect_err(|_| skip(&format!("there is no {program} on PATH"))).ok().map(|output| output.stdout)
}

/// The red, green and blue of each point of the first sheet.
fn printed_colours(browser: &mut Browser, sandbox: &Sandbox) -> Option<Vec<[u8; 3]>> {
    let image = printed(browser, sandbox, "pdftoppm", &["-r", "60", "-l", "1", "page.pdf"])?;
    Some(image.splitn(4, |&byte| byte == b'\n').last()?.as_chunks().0.to_vec())
}

#[test]
fn the_printed_report_has_every_student_and_level_under_headings() {
    let Some(mut browser) = Browser::start() else { return };
    for levels in [20, 27] {
        let sandbox = large_class(levels);
        browser.open(&sandbox.path("out/report.html"));
        let Some(text) = printed(&mut browser, &sandbox, "pdftotext", &["-raw", "page.pdf", "-"]) else {
            return;
        };
        let text = String::from_utf8(text).unwrap();
        let grid = &text[text.find("Students\n").unwrap()..text.find("Similar submissions").unwrap()];
        let mut rows = 0;
        for sheet in grid.split('\x0c').filter(|sheet| sheet.contains("Alexandria")) {
            let places = if sheet.contains("graded") { 0..20 } else { 20..levels };
            let letters = sheet.replace(|letter: char| !letter.is_alphanumeric(), "");
            assert!(places.clone().all(|at| letters.contains(&format!("stage{at:02}ofthemaze"))), "{sheet}");
            let words = sheet.split_whitespace().collect::<Vec<_>>().join(" ");
            let maxima: Vec<String> = places.clone().map(|at| format!("{}.25", at + 10)).collect();
            let marks = maxima.iter().enumerate().map(|(at, points)| if at % 2 == 0 { points } else { "0" });
            assert!(words.contains(&maxima.join(" ")), "{sheet}");
            rows += words.matches(&marks.collect::<Vec<_>>().join(" ")).count();
        }
        let tables = levels.div_ceil(20);
        assert_eq!(rows, 199 * tables);
        assert!((100..300).all(|number| grid.matches(&format!("N{number}")).count() == tables));

        let is_bar =
            |[red, green, blue]: &[u8; 3]| *blue > red.saturating_add(60) && *blue > green.saturating_add(60);
        assert!(
            printed_colours(&mut browser, &sandbox).unwrap().iter().filter(|it| is_bar(it)).count() > 1000
        );
    }
}

#[test]
fn a_large_class_can_be_searched_and_keeps_its_view() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = large_class(20);
    browser.open(&sandbox.path("out/report.html"));
    assert!(browser.text("#attention tbody").contains("s1009999the adjusted mark 9999 is above 395"));
    assert!(browser.text("#adjustments tbody tr:last-child").ends_with("Tidy code"));
    browser.resize(700, 700);
    let stays_in_view = "const sheet = document.querySelector('.sheet');
        sheet.scrollIntoView(); sheet.scrollTo(9999, 99999);
        const box = sheet.getBoundingClientRect(), name = sheet.querySelector('tbody tr:last-child th');
        [sheet.scrollLeft > 0, sheet.querySelector('thead').getBoundingClientRect().top - box.top < 2,
         name.getBoundingClientRect().left - box.left < 2 && name.getBoundingClientRect().left >= box.left,
         name.scrollWidth <= name.clientWidth]";
    assert_eq!(browser.eval(stays_in_view), json!([true, true, true, true]));

    browser.resize(1280, 720);
    browser.click(".marks tbody tr:nth-child(9) td.bad button");
    assert!(browser.text(":popover-open").contains("N108") && browser.count(":popover-open dd") == 10);
    browser.click(":popover-open > button");

    (0..2).for_each(|_| browser.click(".marks th:nth-child(4) button"));
    browser.click("[data-filters]");
    browser.call("Input.insertText", json!({"text": "ALEX n29"}));
    let view = "[document.querySelector('output').value, document.querySelector('.marks tbody tr:not([hidden]) .id').textContent]";
    assert_eq!(browser.eval(view), json!(["10 of 200 match “ALEX n29”", "s299"]));
    browser.click(".marks tbody tr:not([hidden]) a");
    browser.wait_for("document.querySelector('#mark')");
    let history = browser.call("Page.getNavigationHistory", json!({}));
    let previous = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
    browser.call("Page.navigateToHistoryEntry", json!({"entryId": previous["id"]}));
    browser.wait_for("document.querySelector('[aria-sort]')");
    assert_eq!(browser.eval(view), json!(["10 of 200 match “ALEX n29”", "s299"]));
    assert_eq!(browser.problems(), [""; 0]);
}

#[test]
fn feedback_prints_dark_on_white_in_the_dark_theme() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_class(&[("ada.rhai", "fn turn(me) { oops }")]);
    grade(&sandbox, "class").exits(0);
    let mut print_in = |theme: &str| {
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": theme}]}),
        );
        browser.open(&sandbox.path("out/feedback/ada.html"));
        printed_colours(&mut browser, &sandbox)
    };
    let Some((light, dark)) = print_in("light").zip(print_in("dark")) else { return };
    assert!(
        light == dark && dark.iter().filter(|colour| colour.iter().all(|&part| part < 100)).count() > 200
    );
}

#[test]
fn an_id_cannot_steer_the_feedback_page() {
    let Some(mut browser) = Browser::start() else { return };
    let id = "a\x1b[2J\u{202e}b";
    let sandbox = with_class(&[(&format!("{id}.rhai"), &signed(id, LOST))]);
    grade(&sandbox, "class").exits(0);
    let page = format!("out/{}", students(&sandbox, &["feedback"])[0]);
    assert!(!sandbox.read(&page).contains(['\x1b', '\u{202e}']));
    browser.open(&sandbox.path(&page));
    assert_eq!(browser.text("h1"), "Maze: a\\u{1b}[2J\\u{202e}b");
    browser.eval("document.querySelector('.replay').scrollIntoView()");
    browser.wait_for("document.querySelector('.replay').textContent.includes('// student:')");
    assert!(!browser.text("main").contains(['\x1b', '\u{202e}']));
}
