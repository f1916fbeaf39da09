//! How a pack's own game looks and is played: in a terminal, and on the page.

use serde_json::json;

use crate::browser::{Browser, STILL, VIOLATIONS, axe};
use crate::common::{Sandbox, repository};
use crate::terminal::{RIGHT, Terminal};

/// With the game of `tests/cases/boards` as `pack.yaml`, and `bot.rhai`, which makes the first legal move.
fn with_pawns() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["pack.yaml", "rules.rhai"] {
        sandbox.write(name, std::fs::read(repository(&format!("tests/cases/boards/{name}"))).unwrap());
    }
    sandbox.write("bot.rhai", "fn turn(me) { me.moves()[0] }");
    sandbox
}

/// Opens the page of one match, at its start.
fn open(browser: &mut Browser, sandbox: &Sandbox, pack: &str, level: &str) {
    sandbox.run(&format!("run bot.rhai --pack {pack} --level {level} --matches 1 --replays ."));
    sandbox.run(&format!("replay bot-{level}-seed0.replay --html {level}.html")).exits(0);
    browser.open(&sandbox.path(&format!("{level}.html")));
    browser.wait_for("document.querySelector('.replay.ready')");
    browser.press("Home");
}

#[test]
fn a_square_is_played_by_its_key_by_the_cursor_or_by_a_click() {
    let sandbox = Sandbox::new();
    for way in ["key", "cursor", "click"] {
        let mut terminal = Terminal::start(&sandbox, "play --pack tictactoe --level win");
        terminal.shows(&["Which move?"]);
        match way {
            "key" => terminal.press("7"),
            "cursor" => terminal.press(&RIGHT.repeat(3)).press(" "),
            _ => terminal.click("  7  "),
        };
        terminal.shows(&["won"]).shows(&["*  █  *"]);
    }
}

#[test]
fn a_piece_is_moved_by_two_clicks_and_a_move_with_no_square_by_its_hint() {
    let sandbox = with_pawns();
    let mut terminal = Terminal::start(&sandbox, "play --pack pack.yaml --level chequered");
    terminal.shows(&["Which move?"]).click("[●]").shows(&["From a1, where to?"]).shows(&["«●»"]);
    terminal.click(" + ").shows(&["Seat 0 plays \"a1-b2\""]).shows(&["Seat 1 plays"]);
    terminal.click("p pass").shows(&["Seat 0 plays \"pass\""]).press("q").ends_cleanly();
}

#[test]
fn the_page_draws_a_board_and_says_what_is_on_it() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_pawns();
    sandbox.write("bot.rhai", "fn turn(me) { 7 }");
    browser.prefer(&[STILL]);
    open(&mut browser, &sandbox, "tictactoe", "win");
    assert_eq!((browser.count(".game-board .counter:not(.ghost *)"), browser.count(".run")), (4, 0));
    browser.press("End");
    assert_eq!((browser.count(".last"), browser.count(".run")), (1, 1));
    let told = |browser: &mut Browser, selector: &str| {
        browser.eval(&format!(
            "[...document.querySelectorAll('.game-board {selector}')].map((it) => it.textContent)"
        ))
    };
    let caption = "The board, 3 by 3. Last move: square 7. Winning line: square 1; square 4; square 7.";
    assert_eq!(told(&mut browser, "caption"), json!([caption]));
    assert_eq!(
        told(&mut browser, "tbody tr:first-child td"),
        json!(["0: empty", "1: your cross", "2: keen's nought"])
    );
    assert_eq!(browser.problems(), [""; 0]);
}

#[test]
fn every_style_and_part_is_animated_without_error_and_keeps_text_as_text() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_pawns();
    for level in ["plain", "lines", "frame", "felt", "crossings", "hexagons", "crowded"] {
        open(&mut browser, &sandbox, "pack.yaml", level);
        let slides = "(() => {
            document.querySelector('[data-command=forward]').click();
            return document.getAnimations().filter(({effect}) => effect.target.matches('.counter')).length;
        })()";
        assert_eq!(browser.eval(slides), 1, "{level}");
        assert_eq!(browser.problems(), [""; 0], "{level}");
    }
    assert_eq!(browser.text(".game-board .row-title"), "<b>Reserve</b>");
    assert_eq!([".game-board", ".playing-card", ".side .meter"].map(|part| browser.count(part)), [2, 3, 1]);
}

#[test]
fn axe_finds_nothing_in_any_kind_of_drawing() {
    let Some(axe) = axe() else { return };
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_pawns();
    for (pack, level, theme) in
        [("pack.yaml", "crowded", "light"), ("dilemma", "trust", "dark"), ("kuhn", "value", "dark")]
    {
        browser.prefer(&[STILL, ("prefers-color-scheme", theme)]);
        open(&mut browser, &sandbox, pack, level);
        browser.press("End");
        browser.eval(&axe);
        assert_eq!(browser.eval(VIOLATIONS), json!([]), "{level}");
    }
}
