//! The tournament's web page.

use std::io::Read;

use base64::Engine;

use super::with_bots;
use crate::browser::Browser;

/// The page, followed by each of its replays unpacked.
fn all_text(page: &str) -> String {
    let mut text = page.to_owned();
    for rest in page.split("type=\"application/octet-stream\">").skip(1) {
        let packed =
            base64::engine::general_purpose::STANDARD.decode(rest.split('<').next().unwrap()).unwrap();
        flate2::read::DeflateDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    }
    text
}

#[test]
fn it_holds_nobodys_source_and_with_pseudonyms_nobodys_name() {
    let sandbox = with_bots();
    let teller = "// a secret\nfn turn(me) { print(\"a secret\"); this.note = \"a secret\"; guard() }";
    sandbox.write("bots/teller.rhai", teller).write("bots/broken.rhai", "fn turn(me) { secret( }");
    let shown = sandbox.run("tournament bots gambler --out cup --pseudonyms").exits(0);
    let page = all_text(&sandbox.read("cup/tournament.html"));
    assert_eq!(page.matches("\"headline\":").count(), 7 * 6 / 2);
    for text in [&page, &shown.stdout, &shown.stderr] {
        for secret in ["secret", "fn turn(me)", "teller", "thrower", "broken.rhai"] {
            assert!(!text.contains(secret), "{secret}");
        }
    }
    let key = sandbox.read("cup/standings.csv");
    let pseudonym = key.lines().find(|line| line.starts_with("teller,")).unwrap().rsplit(',').next().unwrap();
    assert!(pseudonym.contains(' ') && page.contains(pseudonym) && shown.stdout.contains(pseudonym), "{key}");
    assert!(shown.stdout.contains("gambler"));
}

#[test]
fn it_shows_standings_a_grid_replays_and_a_command_that_works() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_bots();
    sandbox.write("roster.csv", "id,name\nreader,<img src=x>\n");
    sandbox.run("tournament bots --roster roster.csv --out cup").exits(0);
    browser.open(&sandbox.path("cup/tournament.html"));
    assert_eq!(browser.text(".standings tbody th"), "<img src=x> (reader)");
    assert_eq!(
        (browser.count("img"), browser.count(".crosstable td[style]"), browser.count(".replay")),
        (0, 12, 6)
    );
    browser.eval("document.querySelector('.replay').scrollIntoView()");
    browser.wait_for("document.querySelector('.meter')");

    let heavy_against_strike = ".crosstable tbody tr:nth-child(2) td:nth-child(4)";
    assert_eq!(browser.text(heavy_against_strike), "100");
    browser.click(heavy_against_strike);
    let command = browser.text(".pairing pre");
    let report = sandbox.run(&format!("{} --json", command.strip_prefix("rhaid ").unwrap())).json();
    assert_eq!(report["scripts"][0]["path"], "cup/entrants/heavy/bot.rhai");
    assert_eq!(report["scripts"][0]["levels"][0]["wins"], 10);
    assert_eq!(std::fs::read_dir(sandbox.path("replays")).unwrap().count(), 10);

    browser.resize(360, 640);
    assert_eq!(
        browser.eval("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
        true
    );
    assert_eq!(browser.problems(), [""; 0]);
}
