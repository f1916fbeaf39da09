//! The tournament's web page.

use std::io::Read;

use base64::Engine;

use super::{GUARD, HEAVY, STRIKE, with_bots, write_pack};
use crate::browser::Browser;
use crate::common::Sandbox;

/// The replay of the pair that is chosen.
const SHOWN: &str = ".shown-match:not([hidden])";

/// The grid's cell for two ranks.
fn cell(row: usize, column: usize) -> String {
    format!(".crosstable tbody tr:nth-child({row}) td:nth-of-type({column})")
}

fn caption(browser: &mut Browser) -> String {
    browser.text(&format!("{SHOWN} > h3")).replace(['\u{2068}', '\u{2069}'], "")
}

/// The page, followed by each of its replays unpacked.
fn all_text(page: &str) -> String {
    let mut text = page.to_owned();
    for rest in page.split("type=\"application/octet-stream\">").skip(1) {
        let packed =
            base64::engine::general_purpose::STANDARD.decode(rest.split('<').next().unwrap()).unwrap();
        flate2::read::DeflateDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    }
    assert!(text.len() > page.len(), "no replay was unpacked");
    text
}

#[test]
fn it_holds_nobodys_source_and_with_pseudonyms_nobodys_name() {
    let sandbox = with_bots();
    let teller = "// a secret\nfn turn(me) { print(\"a secret\"); this.note = \"a secret\"; guard() }";
    sandbox.write("bots/teller.rhai", teller).write("bots/broken.rhai", "fn turn(me) { secret( }");
    let shown = sandbox.run("tournament bots gambler --out cup --pseudonyms").exits(0);
    let page = all_text(&sandbox.read("cup/tournament.html"));
    assert_eq!(page.matches("<div class=\"shown-match\"").count(), 7 * 6 / 2);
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
        (browser.count("img"), browser.count(".crosstable td[style]"), browser.count(".shown-match")),
        (0, 12, 6)
    );

    let [heavy_against_strike, strike_against_heavy] = [cell(2, 3), cell(3, 2)];
    assert_eq!([browser.text(&heavy_against_strike), browser.text(&strike_against_heavy)], ["100", "0"]);
    browser.click(&strike_against_heavy);
    assert_eq!(browser.text(".record"), "strike took 0% of the points against heavy.");
    assert_eq!(caption(&mut browser), "Seed 0: heavy beat strike");
    browser.wait_for(&format!("document.querySelector('{SHOWN} .meter')"));
    browser.click(&cell(1, 4));
    assert_eq!(caption(&mut browser), "Seed 0: <img src=x> (reader) beat thrower, which faulted");
    browser.click(&heavy_against_strike);
    browser.click(&cell(1, 1));
    let command = browser.text(".command");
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

#[test]
fn with_pseudonyms_its_command_shows_no_name_either() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let ada = "// student: Ada\nimport \"adas_tools\" as t;\nfn turn(me) { print(\"Ada\"); t::by_ada(me) }";
    sandbox.write("class/ada/bot.rhai", ada);
    sandbox
        .write("class/ada/adas_tools.rhai", "fn by_ada(me) { if me.round == 2 { throw \"Ada\" } heavy() }");
    sandbox.write("class/zoltan.rhai", "// student: Zoltan\nfn turn(me) { this.by = \"Zoltan\"; guard() }");
    sandbox.run("tournament class --pack duel --matches 4 --out cup --pseudonyms").exits(0);
    browser.open(&sandbox.path("cup/tournament.html"));
    let (winner, command) = (browser.text(".standings tbody th"), browser.text(".command"));
    let ran = sandbox.run(command.strip_prefix("rhaid ").unwrap()).exits(0);
    let page = sandbox.read("pairing.html");
    let unpacked = all_text(&page).split_off(page.len());

    browser.open(&sandbox.path("pairing.html"));
    assert_eq!(browser.count("details[name=match]"), 4);
    assert!(browser.text("h1").starts_with(&format!("{winner} v ")));
    browser.wait_for("document.querySelector('.meter')");
    let seen = browser.eval("document.querySelector('main').innerText").to_string();
    for text in [&command, &ran.stdout, &ran.stderr, &unpacked, &seen] {
        assert!(["Ada", "_ada", "adas", "oltan"].iter().all(|name| !text.contains(name)), "{text}");
    }
    assert_eq!(browser.problems(), [""; 0]);
    sandbox.run("tournament gambler --pack duel --pairing pairing.html").exits(2).says("exactly two");
}

#[test]
fn no_pseudonym_has_a_word_of_a_students_name() {
    let sandbox = with_bots();
    let pseudonyms = |flags: &str| {
        let report = sandbox.run(&format!("tournament bots --pseudonyms --json {flags}")).exits(0).json();
        let names = super::column(&report, "pseudonym");
        names.as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let real = pseudonyms("");
    sandbox.write("roster.csv", format!("id,name\nreader,{}\nabsent,{}\n", real[1], real[0].to_uppercase()));
    let made_up = pseudonyms("--roster roster.csv").join(" ");
    assert!(
        real[..2].iter().flat_map(|name| name.split(' ')).all(|word| !made_up.contains(word)),
        "{made_up}"
    );
}

#[test]
fn control_codes_in_a_name_are_made_visible() {
    let sandbox = with_bots();
    sandbox.write("roster.csv", "id,name\nreader,A\x1b[2J\u{202e}da\n");
    let ran = sandbox.run("tournament bots --roster roster.csv --out cup").exits(0);
    for text in [ran.stdout, all_text(&sandbox.read("cup/tournament.html"))] {
        assert!(text.contains("A\\u{1b}[2J\\u{202e}da") && !text.contains(['\x1b', '\u{202e}']));
    }
}

#[test]
fn a_large_class_keeps_its_headings_and_shows_only_pairs_that_met() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    (0..60).for_each(|number| {
        _ = sandbox.write(&format!("bots/{number}.rhai"), [GUARD, HEAVY, STRIKE][number % 3])
    });
    sandbox.run("tournament bots --pack duel --opponents 2 --matches 2 --out cup").exits(0);
    browser.open(&sandbox.path("cup/tournament.html"));
    let met = "[...document.querySelectorAll('.shown-match')].filter((match) => {
        const [row, column] = match.dataset.rows.split(' ').map(Number);
        return document.querySelector('.crosstable').rows[row + 1].cells[column + 1].textContent;
    }).length";
    assert_eq!((browser.eval(met), browser.count(".shown-match"), browser.count(SHOWN)), (60.into(), 60, 1));

    browser.resize(1366, 768);
    browser.eval("scrollTo(0, 900)");
    assert_eq!(
        browser.eval("document.querySelector('.standings th').getBoundingClientRect().top >= 0"),
        true
    );
    browser.resize(600, 768);
    for (heading, side) in [("thead th", "top"), ("tbody th", "left")] {
        let all_stay = format!(
            "[...document.querySelectorAll('.sheet')].every((sheet) => {{
                sheet.scrollTo(9999, 9999);
                const edge = (element) => element.getBoundingClientRect().{side};
                return sheet.scrollTop > 0 && edge(sheet.querySelector('{heading}')) >= edge(sheet) - 1;
            }})"
        );
        assert_eq!(browser.eval(&all_stay), true, "{heading}");
    }
}

#[test]
fn in_solitaire_a_cell_shows_both_scripts_matches() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "yatzy", "goal: {mean_score: 1}");
    let line = "tournament hasty collector starter --pack pack.yaml --out cup --matches";
    assert!(!sandbox.run(&format!("{line} 6")).exits(0).stderr.contains("rough"));
    sandbox.run(&format!("{line} 2")).exits(0).says("With only 2 seeds");
    browser.open(&sandbox.path("cup/tournament.html"));
    assert!(browser.text(".caveat").starts_with("With only 2 seeds"));
    browser.click(&cell(3, 1));
    assert_eq!(browser.count(SHOWN), 2);
    assert!(caption(&mut browser).starts_with("Seed 0: collector scored "));
}
