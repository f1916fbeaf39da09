//! `run --replays`, `rhaid replay` and the web page.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::browser::Browser;
use crate::common::{Sandbox, WALKER, repository};

const GAMES: [&str; 5] = ["dungeon", "hex", "duel", "yatzy", "war"];

/// With each game's fixture as `<game>.replay`.
fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in GAMES.map(|game| format!("{game}.replay")) {
        sandbox.write(&name, std::fs::read(repository("tests/fixtures/replays").join(&name)).unwrap());
    }
    sandbox
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Exports a replay and waits for its player. `arguments` are its file and any flags.
fn open_page(browser: &mut Browser, sandbox: &Sandbox, arguments: &str) {
    let page = format!("{}.html", arguments.replace([' ', '/'], "_"));
    sandbox.run(&format!("replay {arguments} --html {page}")).exits(0);
    browser.open(&sandbox.path(&page));
    browser.wait_for("document.querySelector('.replay.ready')");
}

#[test]
fn a_run_writes_one_replay_a_match_that_needs_nothing_else() {
    let sandbox = Sandbox::corridor();
    sandbox.write("ada/bot.rhai", WALKER).write("bo/bot.rhai", "fn turn(me) {");
    sandbox
        .run("run ada/bot.rhai bo/bot.rhai ada/bot.rhai --pack pack.yaml --seed 5 --matches 2 --replays out")
        .exits(1);
    let names = [
        "ada-bot-hall-seed5-2",
        "ada-bot-hall-seed5",
        "ada-bot-hall-seed6-2",
        "ada-bot-hall-seed6",
        "bo-bot-hall-seed5",
    ];
    assert_eq!(names_in(&sandbox, "out"), names.map(|name| format!("{name}.replay")));

    for input in ["pack.yaml", "ada/bot.rhai", "bo/bot.rhai"] {
        std::fs::remove_file(sandbox.path(input)).unwrap();
    }
    let cleared = "replay out/ada-bot-hall-seed6.replay";
    sandbox.run(cleared).exits(0).says("Round 4\n  bot: move right  (line 1)\n");
    sandbox.run(&format!("{cleared} --verify")).exits(0).says("verifies. Won in 4 rounds (exit)");
    sandbox
        .run("replay out/bo-bot-hall-seed5.replay --verify")
        .exits(0)
        .says("a fault before the first round");
}

#[test]
fn matches_with_every_kind_of_fault_verify() {
    let sandbox = Sandbox::new();
    let level = "{id: crowd, max_rounds: 30, limits: {turn_ops: 5000}, opponents: [plain, late.rhai]}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: faults, game: war, levels: [{level}]}}"));
    let from_round = |round, deed| {
        format!("fn turn(me) {{ if me.round > {round} {{ {deed} }} else {{ stack(me.won) }} }}")
    };
    sandbox.write("late.rhai", from_round(3, "throw 1"));
    for (name, deed) in
        [("sound", "stack(me.won)"), ("illegal", "stack([])"), ("nothing", "7"), ("endless", "loop {}")]
    {
        sandbox.write(&format!("{name}.rhai"), from_round(5, deed));
        sandbox.run(&format!("run {name}.rhai --pack pack.yaml --seat 1 --matches 1 --replays ."));
        let replay = format!("replay {name}-crowd-seed0.replay");
        let shown =
            sandbox.run(&replay).says(&format!("plain v {name} v late")).says("late (seat 2): a fault");
        assert_eq!(shown.stdout.contains("Stopped by a fault in round"), name != "sound", "{}", shown.stdout);
        sandbox.run(&format!("{replay} --verify")).exits(0);
    }
}

#[test]
fn the_fixtures_read_as_they_did_when_recorded() {
    let sandbox = with_fixtures();
    for game in GAMES {
        let expected =
            std::fs::read_to_string(repository(&format!("tests/fixtures/replays/{game}.txt"))).unwrap();
        assert_eq!(sandbox.run(&format!("replay {game}.replay")).exits(0).stdout, expected);
    }
}

#[test]
fn a_replay_that_does_not_verify_is_a_verdict_of_no() {
    let sandbox = Sandbox::corridor();
    sandbox.write("bot.rhai", WALKER).run("run bot.rhai --pack pack.yaml --replays .").exits(0);

    // Forged by the manual's description of the file.
    let file = std::fs::read(sandbox.path("bot-hall-seed0.replay")).unwrap();
    let mut contents = Vec::new();
    DeflateDecoder::new(&file[51..]).read_to_end(&mut contents).unwrap();
    let map = contents.windows(5).position(|bytes| bytes == b"@...>").unwrap();
    contents[map + 3] = b'#';
    // The release comes first, after its length.
    contents[1] = b'9';
    let mut packed = Vec::new();
    DeflateEncoder::new(&contents[..], Compression::fast()).read_to_end(&mut packed).unwrap();
    let length = (packed.len() as u32).to_le_bytes();
    sandbox.write("forged.replay", [&file[..15], &length, &Sha256::digest(&packed), &packed].concat());

    let ran = sandbox.run("replay forged.replay --verify --html page.html").exits(1);
    ran.says("forged.replay does not verify: before the first round, what bot sees is ").says("(rhaid 9.");
    assert!(!sandbox.path("page.html").exists());
    sandbox.run("replay forged.replay").exits(0);
}

#[test]
fn a_file_that_does_not_open_says_why() {
    let sandbox = with_fixtures();
    let whole = std::fs::read(sandbox.path("hex.replay")).unwrap();
    sandbox.write("cut", &whole[..100]).write("longer", [&whole[..], b"\n"].concat()).write("script", WALKER);
    sandbox
        .write("newer", b"rhaid replay\n\x02\0")
        .write("as-text", [b"rhaid replay\r", &whole[12..]].concat());
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len(129 << 20).unwrap();
    for (name, why) in [
        ("cut", "is cut short after 100 bytes"),
        ("longer", "was altered"),
        ("as-text", "was altered"),
        ("script", "is not a replay"),
        ("newer", "is a replay of format 2, and this rhaid reads format 1; install a newer rhaid"),
        ("huge", "is larger than the 128 MiB"),
        ("absent", "does not exist"),
        (".", "is not a plain file"),
    ] {
        sandbox.run(&format!("replay {name} --verify")).exits(2).says(&format!("{name} {why}"));
    }
}

#[test]
fn a_page_never_replaces_a_replay_or_a_script() {
    let sandbox = with_fixtures();
    sandbox.write("bot.rhai", WALKER);
    sandbox.run("replay --html duel.replay hex.replay").exits(2).says("duel.replay is a replay");
    sandbox.run("replay hex.replay --html bot.rhai").exits(2).says("bot.rhai is a script");
    sandbox.run("replay duel.replay").exits(0);
    assert_eq!(sandbox.read("bot.rhai"), WALKER);
}

#[test]
fn the_page_draws_every_game_on_a_projector_and_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    let drawn = [(".piece", 5), (".hex", 18), (".meter", 2), ("[aria-label^='a die']", 5), (".card-back", 2)];
    for (game, (selector, count)) in GAMES.into_iter().zip(drawn) {
        open_page(&mut browser, &sandbox, &format!("{game}.replay"));
        assert_eq!(browser.count(selector), count, "{game}");
        assert_eq!(browser.count(".glyph"), 0, "{game} has a symbol with no icon");
        browser.press("End");
        let transcript = sandbox.run(&format!("replay {game}.replay")).stdout;
        for ending in [".verdict strong", ".log li:last-child :last-child"] {
            assert!(transcript.contains(&format!("{}\n", browser.text(ending))), "{game}: {ending}");
        }
        for (width, height) in [(320, 640), (1920, 1080)] {
            browser.resize(width, height);
            let fits = "const page = document.documentElement;
                const controls = document.querySelector('.controls').getBoundingClientRect();
                page.scrollWidth <= page.clientWidth && controls.bottom <= innerHeight";
            assert_eq!(browser.eval(fits), true, "{game} at {width}");
            browser.wait_for(
                "[...document.querySelectorAll('.log li:last-child, .listing li[class]:not([class=\"\"])')].every((line) => {
                    const [inner, outer] = [line, line.closest('.log, .listing')].map((it) => it.getBoundingClientRect());
                    return inner.top < outer.bottom && inner.bottom > outer.top;
                })",
            );
        }
        assert_eq!(browser.problems(), [""; 0], "{game}");
    }
}

#[test]
fn the_controls_step_through_the_script_and_its_story() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = with_fixtures();
    open_page(&mut browser, &sandbox, "dungeon.replay");
    let opening = browser.eval("document.querySelector('.stage').textContent");

    browser.press("ArrowRight");
    assert_eq!(browser.text(".clock"), "Round 1 of 8");
    assert_eq!(browser.text(".source .label"), "legs.rhai");
    assert!(browser.text(".listing .chosen").starts_with("fn advance(me)"));
    assert_eq!(
        [".action", ".prints", ".memory"].map(|part| browser.text(part)),
        ["move right", "step 1", "steps: 1"]
    );
    assert!(browser.text(".sight").contains("warrior at 1,1"));

    browser.click("[data-command=fault]");
    assert_eq!(
        browser.text(".listing .faulty").trim(),
        r#"if me.feel("right").is_exit { throw "lost my nerve"; }"#
    );
    assert_eq!(browser.text(".turn .fault"), "lost my nerve");
    browser.click(".log li:nth-last-child(2)");
    assert_eq!(browser.text(".clock"), "Round 7 of 8");
    browser.eval("location.hash = 'round-3'");
    browser.wait_for("document.querySelector('.clock').textContent === 'Round 3 of 8'");
    browser.press("Home");
    assert_eq!(browser.eval("document.querySelector('.stage').textContent"), opening);

    for key in ["+", "+", "+", " "] {
        browser.press(key);
    }
    assert_eq!(browser.eval("document.querySelector('.speed').value"), "16");
    browser.wait_for("!document.querySelector('.verdict').hidden");
    assert_eq!(browser.count("use[href='#control-play']"), 1);

    let paper = "getComputedStyle(document.body).backgroundColor";
    let light = browser.eval(paper);
    browser.press("t");
    assert_ne!(browser.eval(paper), light);
    assert_eq!(browser.problems(), [""; 0]);

    open_page(&mut browser, &sandbox, "dungeon.replay --no-source");
    let unpacked = browser.eval(
        "const bytes = Uint8Array.from(atob(document.querySelector('.reel').textContent), (c) => c.charCodeAt(0));
         new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).text()",
    );
    let unpacked = unpacked.as_str().unwrap();
    assert!(unpacked.contains("step 1") && !unpacked.contains("fn ") && !unpacked.contains("sentry.rhai"));
    assert_eq!(browser.count(".source[hidden]"), 1);
}

#[test]
fn users_text_stays_text_and_the_network_stays_shut() {
    const MARKUP: &str = "</script></title><img src=x onerror=console.log(1)><!--&amp;";
    let sandbox = Sandbox::new();
    let level = json!({"id": "a", "title": MARKUP, "opponents": ["striker"], "setup": {"fighters": [{"name": "<img src=y>"}, {}]}});
    sandbox
        .write("pack.yaml", json!({"format": 1, "name": "p", "game": "duel", "levels": [level]}).to_string());
    let script = format!(
        "// {MARKUP}\nfn turn(me) {{ let s = \"{MARKUP}\"; print(s + \"\\x1b[2J\"); this.s = s; if me.round > 1 {{ throw s; }} guard() }}"
    );
    sandbox.write("bot.rhai", &script);
    sandbox.run("run bot.rhai --pack pack.yaml --matches 1 --replays .").exits(1);
    let shown = sandbox.run("replay bot-a-seed0.replay").says("\\u{1b}[2J");
    assert!(!shown.stdout.contains('\x1b'));

    let Some(mut browser) = Browser::start() else { return };
    open_page(&mut browser, &sandbox, "bot-a-seed0.replay");
    browser.press("End");
    for part in ["title", "h1", ".listing", ".prints", ".memory", ".turn .fault", ".log"] {
        assert!(browser.text(part).contains(MARKUP), "{part}");
    }
    assert!(browser.text(".stage").contains("<img src=y>"));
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
fn a_match_of_ten_thousand_rounds_is_a_small_page_that_scrubs_to_any_frame() {
    let sandbox = Sandbox::new();
    let level = "{id: long, max_rounds: 10000, opponents: [random], setup: {decks: 40}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: long, game: war, levels: [{level}]}}"));
    sandbox.write("bot.rhai", "fn turn(me) { let cards = me.won; cards.shuffle(); print(rand_float()); this.last = [cards, rand_float(), rand_float(), rand_float()]; stack(cards) }");
    sandbox.run("run bot.rhai --pack pack.yaml --seed 1 --matches 1 --replays .");
    let transcript = sandbox.run("replay bot-long-seed1.replay").says("after 10,000 rounds").stdout;
    sandbox.run("replay bot-long-seed1.replay --html long.html").exits(0);
    assert!(sandbox.read("long.html").len() < 2_000_000);

    let Some(mut browser) = Browser::start() else { return };
    browser.open(&sandbox.path("long.html"));
    browser.wait_for("document.querySelector('.replay.ready')");
    for frame in [9000, 127, 128, 129, 5000] {
        let [event, cards]: [String; 2] = serde_json::from_value(browser.eval(&format!(
            "const scrubber = document.querySelector('.scrubber');
             scrubber.value = {frame};
             scrubber.dispatchEvent(new Event('input'));
             const ranks = [...document.querySelectorAll('.of-tokens:first-child .rank')];
             [document.querySelector('.log li:last-child :last-child').textContent, ranks.map((rank) => rank.textContent).join(' ')]"
        )))
        .unwrap();
        assert!(transcript.contains(&event));
        let ranks: Vec<&str> = cards.split(' ').collect();
        let is_told = |rank| ["♣", "♦", "♥", "♠"].iter().any(|suit| event.contains(&format!("{rank}{suit}")));
        assert!(ranks.len() == 2 && ranks.iter().all(is_told), "frame {frame} shows {cards} for {event}");
        assert!(browser.count(".replay *") < 500);
    }
    browser.press("End");
    assert!(browser.text(".memory").starts_with("(not kept from here on"));
}
