//! The class report and a student's feedback, in Chromium.

use serde_json::json;

use super::*;
use crate::browser::Browser;
use crate::common::repository;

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
    assert_eq!(texts(&mut browser, "#attention td"), json!(["missing", "Ed", "nothing was handed in"]));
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
