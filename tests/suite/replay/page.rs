//! The page that `rhaid replay --html` writes, in a real browser.

use serde_json::json;

use super::{GAMES, with_fixtures};
use crate::browser::{Browser, STILL, VIOLATIONS, axe};
use crate::common::{Sandbox, WALKER, repository};

/// Exports a replay and waits for its player. `arguments` are its file and any flags.
fn open_playing(browser: &mut Browser, sandbox: &Sandbox, arguments: &str) {
    let page = format!("{}.html", arguments.replace([' ', '/'], "_"));
    sandbox.run(&format!("replay {arguments} --html {page}")).exits(0);
    browser.open(&sandbox.path(&page));
    browser.wait_for("document.querySelector('.replay.ready')");
}

/// As [`open_playing`], but stopped at the start and with no motion, so that a step's result shows at once.
fn open(browser: &mut Browser, sandbox: &Sandbox, arguments: &str) {
    browser.prefer(&[STILL]);
    open_playing(browser, sandbox, arguments);
    browser.press("Home");
}

/// Plays one match of a built-in level with a shipped bot, and returns its replay's name.
fn record(sandbox: &Sandbox, bot: &str, pack: &str, level: &str) -> String {
    sandbox.write("bot.rhai", std::fs::read(repository(&format!("scripts/{bot}.rhai"))).unwrap());
    sandbox.run(&format!("run bot.rhai --pack {pack} --level {level} --matches 1 --replays ."));
    format!("bot-{level}-seed0.replay")
}

fn round(browser: &mut Browser) -> String {
    browser.eval("document.querySelector('.transport .round').value").as_str().unwrap().to_owned()
}

fn labels(browser: &mut Browser, selector: &str) -> Vec<String> {
    let script = format!("[...document.querySelectorAll({})].map((it) => it.ariaLabel)", json!(selector));
    serde_json::from_value(browser.eval(&script)).unwrap()
}

/// A condition: the element's middle is in the window, and nothing covers or clips it.
fn in_sight(selector: &str) -> String {
    format!(
        "((element) => {{
            const {{x, y, width, height}} = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }})(document.querySelector({}))",
        json!(selector)
    )
}

#[test]
fn the_page_draws_every_game_on_a_projector_and_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    let drawn = [(".piece", 5), (".hex", 18), (".fighter", 2), (".die", 5), (".pile", 2)];
    let headlines = ["Error in round 8", "A draw", "You won!", "You scored 18", "You won!"];
    for ((game, (selector, count)), headline) in GAMES.into_iter().zip(drawn).zip(headlines) {
        browser.resize(1366, 768);
        open(&mut browser, &sandbox, &format!("{game}.replay"));
        assert_eq!(browser.count(selector), count, "{game}");
        assert_eq!(browser.count(".glyph"), 0, "{game} has a symbol with no picture");
        browser.press("End");
        assert_eq!(browser.text(".banner .headline"), headline);
        assert!(!browser.text(".replay-parts").to_lowercase().contains("seat "), "{game}");
        for (width, height) in [(320, 640), (1920, 1080)] {
            browser.resize(width, height);
            browser.wait_for(&in_sight(".transport .speed"));
            browser.wait_for("document.documentElement.scrollWidth <= innerWidth");
            browser.wait_for(&in_sight(".listing li[class]"));
        }
        browser.wait_for(&in_sight(".log li:last-child"));
        assert_eq!(browser.problems(), [""; 0], "{game}");
    }
}

#[test]
fn axe_finds_nothing_in_any_game_in_either_theme() {
    let Some(axe) = axe() else { return };
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    for game in GAMES {
        open(&mut browser, &sandbox, &format!("{game}.replay"));
        browser.eval(&axe);
        browser.press("?");
        for (theme, key) in [("light", "End"), ("dark", "End"), ("dark", "ArrowLeft")] {
            browser.prefer(&[STILL, ("prefers-color-scheme", theme)]);
            browser.press(key);
            assert_eq!(browser.eval(VIOLATIONS), json!([]), "{game}, {theme}");
        }
    }
}

#[test]
fn a_match_plays_when_it_opens_and_ends_on_its_levels_verdict() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    open_playing(&mut browser, &sandbox, &record(&sandbox, "dungeon/veteran", "dungeon", "corridor"));
    browser.wait_for("document.querySelector('.banner')");
    assert_eq!(browser.text(".headline"), "Level cleared!");
    assert!(browser.text(".goal.met").starts_with("Goal met: Win"));
    assert!(browser.text(".goal.star").starts_with("Star earned"));
    assert_eq!(labels(&mut browser, "[data-command=toggle]"), ["Play"]);
    browser.click(".banner .close");
    assert_eq!(browser.count(".banner"), 0);

    sandbox.run("new dice.rhai --pack yatzy").exits(0);
    sandbox.run("run dice.rhai --level best-box --replays .").exits(1);
    open(&mut browser, &sandbox, "dice-best-box-seed0.replay");
    browser.press("End");
    assert_eq!(browser.text(".banner.tone-bad .headline"), "Short of the goal");
    assert!(browser.text(".banner .detail").ends_with("needs 75 on average."));
    assert!(browser.text(".goal.missed").contains("Average 75 points over 20 matches"));
    assert_eq!(browser.problems(), [""; 0]);
}

#[test]
fn every_game_is_animated_unless_the_reader_wants_no_motion() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    // In one go, since an animation is soon over.
    let play_through = "const seen = [];
        const scrubber = document.querySelector('.scrubber');
        while (scrubber.value !== scrubber.max) {
            document.querySelector('[data-command=forward]').click();
            seen.push(...document.getAnimations().map(({effect}) => effect.target.closest('.board') && effect.target));
        }
        seen.filter(Boolean).map((it) => it.matches('.floating') ? it.textContent : it.getAttribute('class'))";
    for (game, expected) in GAMES.into_iter().zip(["−1", "+10 wood", "dodged", "+17", "leaving"]) {
        open(&mut browser, &sandbox, &format!("{game}.replay"));
        assert_eq!(browser.eval(play_through), json!([]), "{game}");
        browser.prefer(&[]);
        browser.press("Home");
        let seen = browser.eval(play_through);
        assert!(seen.as_array().unwrap().contains(&json!(expected)), "{game}: {seen}");
        browser.wait_for("document.querySelector('.effects').children.length === 0");
        assert_eq!(browser.problems(), [""; 0], "{game}");
    }
}

#[test]
fn the_controls_step_through_the_script_and_its_story() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    open(&mut browser, &sandbox, "dungeon.replay");
    let opening = browser.text(".scene");

    browser.press("ArrowRight");
    assert_eq!((round(&mut browser), browser.text(".rounds")), ("1".into(), "of 8".into()));
    assert_eq!(browser.text(".file-name"), "legs.rhai");
    assert!(browser.text(".listing .chosen").starts_with("fn advance(me)"));
    assert_eq!(
        [".turn .action", ".prints", ".memory", ".match-view [aria-live]"].map(|part| browser.text(part)),
        ["move right", "step 1", "steps: 1", "The warrior moves right to 2,1."]
    );
    assert!(browser.text(".sight").contains("warrior at 1,1"));

    browser.click("[data-command=fault]");
    assert_eq!(
        browser.text(".listing .fault").trim(),
        r#"if me.feel("right").is_exit { throw "lost my nerve"; }"#
    );
    assert_eq!(browser.text(".turn .message"), "lost my nerve");
    browser.click(".log li:nth-last-child(3)");
    assert_eq!(round(&mut browser), "7");
    browser.eval("location.hash = 'round-3'");
    browser.wait_for("document.querySelector('.transport .round').value === '3'");
    for key in ["g", "5", "Enter"] {
        browser.press(key);
    }
    assert_eq!(browser.text(".turn .when"), "Round 5");

    browser.wait_for("location.hash === '#step-' + document.querySelector('.scrubber').value");
    browser.eval("window.isOld = true; location.reload()");
    browser.wait_for("!window.isOld && document.querySelector('.replay.ready')");
    assert_eq!(
        (round(&mut browser), labels(&mut browser, "[data-command=toggle]")),
        ("5".into(), vec!["Play".into()])
    );

    // Space belongs to the button that has the focus.
    browser.eval("document.querySelector('[data-command=back]').focus()");
    browser.press(" ");
    assert_eq!(
        (round(&mut browser), labels(&mut browser, "[data-command=toggle]")),
        ("4".into(), vec!["Play".into()])
    );
    browser.press("Home");
    assert_eq!(browser.text(".scene"), opening);

    browser.press("?");
    browser.wait_for(&in_sight(".key-list"));
    assert!(browser.text(".key-list").contains("Go to a round"));
    browser.press("Escape");
    browser.eval("document.activeElement.blur()");
    for key in ["+", "+", "+", " "] {
        browser.press(key);
    }
    assert_eq!(browser.eval("document.querySelector('.speed').value"), "16");
    browser.wait_for("document.querySelector('.banner')");

    let paper = "getComputedStyle(document.body).backgroundColor";
    let light = browser.eval(paper);
    browser.press("t");
    assert_ne!(browser.eval(paper), light);
    assert_eq!(browser.problems(), [""; 0]);

    open(&mut browser, &sandbox, "dungeon.replay --no-source");
    let unpacked = browser.eval(
        "const bytes = Uint8Array.from(atob(document.querySelector('.replay-data').textContent), (c) => c.charCodeAt(0));
         new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).text()",
    );
    let unpacked = unpacked.as_str().unwrap();
    assert!(unpacked.contains("step 1") && !unpacked.contains("fn ") && !unpacked.contains(".rhai"));
    assert_eq!(browser.count(".listing"), 0);
}

#[test]
fn an_error_is_named_for_what_it_is_and_can_be_seen_on_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::corridor();
    sandbox.write("legs.rhai", "fn step(me) {\n  me.fell(\"right\")\n}\n");
    let caller =
        format!("import \"legs\" as legs;\n{}fn turn(me) {{\n  legs::step(me)\n}}\n", "\n".repeat(40));
    let late = format!("{}fn turn(me) {{ throw 1 }}", "\n".repeat(40));
    browser.resize(360, 640);
    for (name, script, heading) in [
        ("broken", "fn turn(me) {", "Syntax error"),
        ("late", &late, "Error in round 1"),
        ("empty", "fn turn(me) { 7 }", "Illegal move in round 1"),
        ("caller", &caller, "Error in round 1"),
    ] {
        sandbox
            .write(&format!("{name}.rhai"), script)
            .run(&format!("run {name}.rhai --pack pack.yaml --replays ."));
        open(&mut browser, &sandbox, &format!("{name}-hall-seed0.replay"));
        browser.click("[data-command=fault]");
        assert_eq!(browser.text(".fault-heading b"), heading);
        assert!(!browser.text(".match-inspector").contains("init"), "{name}");
        for part in [".listing .fault", ".fault-heading b"] {
            browser.wait_for(&in_sight(part));
        }
    }
    assert_eq!(browser.text(".file-name"), "legs.rhai");
    assert!(browser.count(".turn .fault code") > 1 && !browser.text(".match-inspector").contains('`'));
    assert_eq!(browser.text(".caller .place"), "caller.rhai, line 43");
    browser.click(".caller .place");
    assert_eq!(browser.text(".listing .fault").trim(), "legs::step(me)");

    sandbox.write("thrower.rhai", "throw 1;").write("importer.rhai", format!("{WALKER}import \"thrower\";"));
    sandbox.run("run importer.rhai --pack pack.yaml --replays .").exits(1);
    open(&mut browser, &sandbox, "importer-hall-seed0.replay");
    assert_eq!(browser.text(".caller"), "inside an imported file, from importer.rhai, line 2");

    sandbox.write("deep.rhai", "fn down(n) { down(n + 1) }\nfn turn(me) { down(0) }");
    sandbox.run("run deep.rhai --pack pack.yaml --replays .").exits(1);
    open(&mut browser, &sandbox, "deep-hall-seed0.replay");
    browser.press("f");
    assert!(
        browser.text(".caller").starts_with("inside down, from line 1 (") && browser.count(".caller") < 4
    );

    sandbox.write("bot.rhai", "\n".repeat(40) + WALKER).run("run bot.rhai --pack pack.yaml --replays .");
    open(&mut browser, &sandbox, "bot-hall-seed0.replay");
    browser.press("ArrowRight");
    for part in [".piece.followed", ".listing .chosen"] {
        browser.wait_for(&in_sight(part));
    }
}

#[test]
fn hex_tells_its_real_ending_and_a_large_board_can_be_read() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    open(&mut browser, &sandbox, &record(&sandbox, "hex/minimax", "hex", "attack"));
    browser.press("End");
    let side = browser.text(".side");
    assert!(
        side.contains("You have wonby elimination in round 1") && !side.contains("after round"),
        "{side}"
    );

    open(&mut browser, &sandbox, &record(&sandbox, "hex/grabber", "hex", "continent"));
    let height = "document.querySelector('.hex:has(.mark):has(.army) .count').getBoundingClientRect().height";
    for _ in 0..6 {
        browser.press("ArrowRight");
        browser.wait_for(&in_sight(".hex:has(.mark):has(.army)"));
        assert!(browser.eval(height).as_f64().unwrap() > 10.0);
    }
    let usual = browser.eval(height).as_f64().unwrap();
    browser.click(".zoom-plus");
    assert!(browser.eval(height).as_f64().unwrap() > usual * 1.2);
    browser.click(".zoom-fit");
    for corner in [".hex:first-child", ".hex:last-child"] {
        browser.wait_for(&in_sight(corner));
    }
    browser.click(".zoom-follow");
    assert!((browser.eval(height).as_f64().unwrap() - usual).abs() < 0.5);
}

#[test]
fn the_step_that_fills_a_box_shows_the_dice_that_filled_it() {
    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &with_fixtures(), "yatzy.replay");
    browser.press("ArrowRight");
    assert_eq!(browser.count(".marked .die"), 0);
    browser.press("ArrowRight");
    assert_eq!(browser.text(".turn .action"), "score ones");
    assert_eq!(browser.text(".row:has(.marked) .row-title"), "Scored as ones: 1");
    assert_eq!(
        labels(&mut browser, ".marked .die"),
        [1, 2, 3, 3, 3].map(|pips| format!("a die showing {pips}"))
    );
}

#[test]
fn users_text_stays_text_and_the_network_stays_shut() {
    const MARKUP: &str = "</script></title><img src=x onerror=console.log(1)><!--&amp;";
    let sandbox = Sandbox::new();
    let level = json!({"id": "a", "title": MARKUP, "opponents": ["striker"], "setup": {"fighters": [{"name": "<img src=y>"}, {}]}});
    sandbox
        .write("pack.yaml", json!({"format": 1, "name": "p", "game": "duel", "levels": [level]}).to_string());
    let script = format!(
        "// {MARKUP}\u{202e}\r\nfn turn(me) {{ let s = \"{MARKUP}\"; print(s + \"\\x1b[2J\"); this.s = s; if me.round > 1 {{ throw s; }} guard() }}"
    );
    sandbox.write("bot.rhai", &script);
    sandbox.run("run bot.rhai --pack pack.yaml --matches 1 --replays .").exits(1);
    let shown = sandbox.run("replay bot-a-seed0.replay").says("\\u{1b}[2J");
    assert!(!shown.stdout.contains('\x1b'));

    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &sandbox, "bot-a-seed0.replay");
    browser.press("End");
    for part in ["title", "h1", ".listing", ".prints", ".memory", ".turn .fault", ".log", ".banner"] {
        assert!(browser.text(part).contains(MARKUP), "{part}");
    }
    assert!(!browser.text("main").contains(['\x1b', '\r', '\u{202e}']));
    assert!(
        browser.text(".prints").ends_with("\\u{1b}[2J") && browser.text(".listing li").ends_with("\\u{202e}")
    );
    assert!(browser.text(".scene").contains("<img src=y>"));
    assert_eq!(browser.count("img"), 0);
    assert_eq!(browser.problems(), [""; 0]);

    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    browser.eval(&format!(
        "fetch('http://{}', {{signal: AbortSignal.timeout(5000)}}).catch(() => 0)",
        server.local_addr().unwrap()
    ));
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err(), "the page reached the network");
    assert!(browser.problems().concat().contains("Content Security Policy"));
}

#[test]
fn a_match_of_ten_thousand_rounds_is_a_small_page_that_scrubs_to_any_frame_and_has_its_whole_log() {
    let sandbox = Sandbox::new();
    let level = "{id: long, max_rounds: 10000, opponents: [random], setup: {decks: 40}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: long, game: war, levels: [{level}]}}"));
    sandbox.write("bot.rhai", "fn turn(me) { let cards = me.won; cards.shuffle(); print(rand_float()); this.last = [cards, rand_float(), rand_float(), rand_float()]; stack(cards) }");
    sandbox.run("run bot.rhai --pack pack.yaml --seed 1 --matches 1 --replays .");
    sandbox.run("replay bot-long-seed1.replay").says("after 10,000 rounds");

    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &sandbox, "bot-long-seed1.replay");
    assert!(sandbox.read("bot-long-seed1.replay.html").len() < 2_000_000);
    for frame in [9000, 127, 128, 129, 5000] {
        let [event, cards]: [String; 2] = serde_json::from_value(browser.eval(&format!(
            "const scrubber = document.querySelector('.scrubber');
             scrubber.value = {frame};
             scrubber.dispatchEvent(new Event('input'));
             const ranks = [...document.querySelectorAll('.row:first-child .rank')];
             const told = [...document.querySelectorAll('.log li > :last-child:not(.printed)')];
             [told.at(-1).textContent, ranks.map((rank) => rank.textContent).join(' ')]"
        )))
        .unwrap();
        let ranks: Vec<&str> = cards.split(' ').collect();
        let is_told = |rank| ["♣", "♦", "♥", "♠"].iter().any(|suit| event.contains(&format!("{rank}{suit}")));
        assert!(ranks.len() == 2 && ranks.iter().all(is_told), "frame {frame} shows {cards} for {event}");
        assert!(browser.count(".replay *") < 1000);
    }
    while browser.count(".log .earlier[hidden]") == 0 {
        browser.click(".log .earlier");
    }
    assert_eq!(browser.text(".log li .round"), "1");
    browser.press("End");
    assert!(browser.text(".memory").starts_with("(not kept from here on"));
}
