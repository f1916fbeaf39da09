//! The profile and the console on the watch screen, at 80 × 24.

use super::{course, save};
use crate::common::Sandbox;
use crate::terminal::{DOWN, ESCAPE, HOME, LEFT, RIGHT, Terminal};

/// The console, with the whole window, at the turn that `keys` go to.
fn console(sandbox: &Sandbox, flags: &str, keys: &str) -> Terminal {
    let mut terminal = Terminal::start(sandbox, &format!("watch a.rhai --level hall {flags}"));
    terminal.shows(&["←→ step"]).press(keys).press("z:").shows(&["Try any Rhai"]);
    terminal
}

#[test]
fn the_console_sees_the_variables_as_the_turn_returned_and_keeps_its_own() {
    let sandbox = course(
        "fn init(me) { this.turns = 0; }
        fn turn(me) {
            this.turns += 1;
            let path = [\"right\", \"up\"];
            { let gone = 1; }
            for tries in 5..9 {
                let path_len = path.len * me.round;
                if tries == 6 { return move(path.shift()); }
            }
        }",
    );
    let mut terminal = console(&sandbox, "", HOME);
    terminal.shows(&["in turn:", "path=[\"up\"]", "tries=6", "path_len=2"]).lacks("gone");
    terminal.press("let n = 1000 * path_len; let f = |x| x + n\r").shows(&["n=2000"]);
    terminal
        .press("let g = |x| x * 3; n += 1\r")
        .shows(&["n=2001"])
        .press("n = 5; nothing()\r")
        .shows(&["✗"]);
    terminal.press("f.call(g.call(10 * this_after.turns + this.turns))\r").shows(&["  2031"]);
    terminal.press(RIGHT).shows(&["path_len=4", "n=4001"]);
}

#[test]
fn at_a_fault_the_console_sees_the_function_that_faulted() {
    let sandbox = course(
        "fn half(n) { let h = n / 2; h }
        fn share(total) { for parts in [2, 1, 0] { let each = half(total) / parts; } }
        fn turn(me) { let outer = me.round; if outer == 2 { share(84); } move(\"right\") }",
    );
    let mut terminal = console(&sandbox, "", "f");
    terminal.shows(&["in share:", "total=84", "parts=0"]).press("total * 100 + me.round\r").shows(&["8402"]);
    terminal.press(LEFT).shows(&["in turn:", "outer=1"]);

    // The line has operations of its own, though the match has none left.
    save(
        &sandbox,
        "fn spin(seen) { let n = 0; loop { n in seen; n += 1; } }
        fn turn(me) { let seen = []; seen.pad(1000, -1); spin(seen) }",
    );
    let mut terminal = console(&sandbox, "--turn-ops 5500 --match-ops 5500", "f");
    terminal.shows(&["in spin:"]).press("`pass ${n} of ${seen.len}`\r").shows(&["pass 5 of 1000"]);
}

#[test]
fn the_console_reaches_a_turn_after_the_rounds_that_a_recording_skips() {
    let sandbox = Sandbox::new();
    let rows = vec!["r".repeat(100); 3].join("\\n");
    let map = format!("@{}>\\n{}\\n{rows}", ".".repeat(98), "#".repeat(100));
    let setup = format!("{{map: \"{map}\", legend: {{r: {{unit: dummy, script: unit.rhai}}}}}}");
    sandbox.write(
        "pack.yaml",
        format!("{{format: 1, name: p, game: dungeon, levels: [{{id: hall, setup: {setup}}}]}}"),
    );
    sandbox.write("unit.rhai", "fn turn(me) { wait() }");
    save(&sandbox, "fn turn(me) { let late = me.round * 2; if late == 200 { throw 1 } wait() }");
    let mut terminal = Terminal::start(&sandbox, "watch a.rhai");
    terminal.shows(&["←→ step"]).press("fz\t\t").shows(&["replay skips"]).press(":").shows(&["late=200"]);
}

#[test]
fn p_shows_the_profile_and_each_save_and_level_renews_it() {
    let script =
        |name: &str| format!("fn {name}() {{\nfor i in 0..500 {{ }}\n}} fn turn(me) {{ {name}(); wait() }}");
    let sandbox = course(&script("ponder"));
    let mut terminal = Terminal::start(&sandbox, "watch a.rhai");
    terminal
        .shows(&["Walk east."])
        .press("?")
        .shows(&["the profile: where"])
        .press(ESCAPE)
        .lacks("the profile:");
    terminal.press("p").shows(&["operations in 1 match", "line 3 for i in 0..500", "ponder ×6"]);
    save(&sandbox, &script("brood"));
    terminal.shows(&["brood ×6"]).press(DOWN).shows(&["[2✗]", "brood ×6"]);
    terminal.press("p").shows(&["Mind the corner."]).press(HOME).press(RIGHT).shows(&["This turn 5"]);
}
