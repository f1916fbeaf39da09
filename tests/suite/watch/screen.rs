//! The watch screen at 80 × 24.

use super::{STILL, course, headed, save};
use crate::common::{Sandbox, WALKER};
use crate::terminal::{DOWN, END, ESCAPE, HOME, LEFT, RIGHT, Terminal, UP};

const TURNER: &str = "\
fn init(me) { this.steps = 0; }
fn double(n) { 2 * n }
fn turn(me) {
    this.steps += 1;
    print(`step ${this.steps}`);
    if me.feel(\"right\").is_wall {
        return move(\"down\");
    }
    move(\"right\")
}
";

fn watch(sandbox: &Sandbox) -> Terminal {
    Terminal::start(sandbox, "watch a.rhai")
}

#[test]
fn with_no_arguments_it_writes_the_starter_and_the_first_save_clears_a_level() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    terminal
        .shows(&["Open warrior.rhai in your editor", "[1✗]", "0 of ", "@", "10/10", "h hint"])
        .lacks("running");
    assert!(sandbox.read("warrior.rhai").starts_with("// pack: dungeon"));
    sandbox.write("warrior.rhai", WALKER);
    terminal.shows(&["1 of ", "gained"]).lacks("in your editor").press("q").ends_cleanly();
}

#[test]
fn a_long_level_counts_its_matches_as_it_plays_them() {
    let sandbox = course("fn turn(me) { while ops_left() > 100 {} move(\"right\") }");
    sandbox.write("pack.yaml", sandbox.read("pack.yaml").replace("id: hall,", "id: hall, matches: 100000,"));
    let mut terminal = watch(&sandbox);
    terminal.shows(&["running… 1 of 100,000 matches, 1 won"]);
    save(&sandbox, "fn turn(me) { while ops_left() > 100 {} wait() }");
    terminal.shows(&["running… 1 of 100,000 matches, 0 won"]).press("q").ends_cleanly();
}

#[test]
fn it_leads_through_a_course() {
    let sandbox = course(STILL);
    let mut terminal = watch(&sandbox);
    terminal.shows(&["[1✗] 2✗", "Walk east.", "move(dir: direction)"]).lacks("nudge");
    terminal.press("h").shows(&["First nudge."]).lacks("Second nudge.").press("h").shows(&["Second nudge."]);

    save(&sandbox, WALKER);
    terminal.shows(&["gained hall", "1 of 2 cleared"]).shows(&["1★ [2✗]", "Mind the corner."]);

    save(&sandbox, "fn turn(me) {\n    let x = ;\n}");
    terminal.shows(&["[2✗]", "a.rhai:3:", "let x = ;"]).lacks("running").lacks("broke");

    save(&sandbox, TURNER);
    terminal.shows(&["gained bend", "Every level is cleared."]).lacks("let x");

    save(&sandbox, STILL);
    terminal.shows(&["[1✗]", "broke hall, bend", "An earlier version cleared this level"]);
    terminal.press("b").shows(&["a-best-hall.rhai"]);
    assert_eq!([sandbox.read("a-best-hall.rhai"), sandbox.read("a.rhai")], [TURNER, STILL].map(headed));
}

#[test]
fn it_starts_on_the_first_open_level_and_stays_on_a_chosen_one() {
    let sandbox = course(WALKER);
    let mut terminal = watch(&sandbox);
    terminal.shows(&["1★ [2✗]"]).press(UP).shows(&["[1★] 2✗", "Walk east."]);
    save(&sandbox, "fn turn(me) { if me.round == 1 { wait() } else { move(\"right\") } }");
    terminal.shows(&["[1✓]", "lost the star on hall", "had the star"]).press("n").shows(&["[2✗]"]);
}

#[test]
fn each_turn_shows_its_line_prints_memory_and_sight_and_the_console_sees_the_same() {
    let sandbox = course(TURNER);
    let mut terminal = watch(&sandbox);
    terminal.shows(&["2 of 2 cleared"]).press(DOWN).shows(&["[2✓]", "Mind the corner."]);
    terminal.shows(&["■", "round 3/3"]).press(HOME).shows(&[
        "▸10     move(\"right\")",
        "» step 1",
        "steps: 1",
        "saw",
    ]);
    terminal.press(RIGHT).press(RIGHT).shows(&[
        "▸ 8         return move(\"down\");",
        "round 3 move down",
        "steps: 3",
    ]);
    terminal.press(LEFT).shows(&["round 2/3", "steps: 2"]);

    terminal
        .press(":")
        .shows(&["Try any Rhai"])
        .press("this.steps += 20; double(this.steps) * 100 + me.position.x\r");
    terminal.shows(&["4201"]).press("loop {}\r").shows(&["✗"]).press("`q ${this.steps}`\r").shows(&["q 1"]);
    terminal.press(ESCAPE).shows(&["q quit"]).press(END).shows(&["round 3/3", "2 of 2 cleared"]);
}

#[test]
fn a_save_goes_to_the_first_turn_that_differs_and_f_to_the_fault() {
    let sandbox = course(STILL);
    let mut terminal = watch(&sandbox);
    terminal.shows(&["/6"]).press(HOME).shows(&["‖", "round 1/6"]);
    save(&sandbox, "fn turn(me) { if me.round == 4 { heal() } else { wait() } }");
    terminal.shows(&["‖", "round 4 heal", "differs since the save"]);

    save(&sandbox, "fn turn(me) {\n    if me.round == 5 { 1 / 0 }\n    wait()\n}");
    terminal.shows(&["Error", "a.rhai:3:"]).press("z").shows(&["round 4/5"]).press("f");
    terminal.shows(&["round 5/5", "✗3     if me.round == 5"]);
}

#[test]
fn the_first_lost_match_is_shown_and_the_others_are_a_key_away() {
    let sandbox = course(WALKER);
    sandbox.write("pack.yaml", "{format: 1, name: turns, game: dungeon, levels: [{id: any, max_rounds: 3, setup: {map: '@>', vary: true}}]}");
    let report = sandbox.run("run a.rhai --json").json();
    let matches = report["scripts"][0]["levels"][0]["matches"].as_array().unwrap();
    let lost = matches.iter().position(|played| played["outcome"] == "loss").unwrap();
    let mut terminal = watch(&sandbox);
    terminal
        .shows(&[&format!("(seed {lost}) lost")])
        .press("[")
        .shows(&[&format!("(seed {}) won", lost - 1)]);
    terminal.press("}").shows(&[&format!("(seed {lost}) lost")]);
}

#[test]
fn a_pack_that_stops_loading_is_shown_until_it_is_mended() {
    let sandbox = course(WALKER);
    let pack = sandbox.read("pack.yaml");
    let mut terminal = watch(&sandbox);
    terminal.shows(&["[2✗]"]);
    sandbox.write("pack.yaml", pack.replace("teaches", "teachs"));
    terminal.shows(&["still watching", "pack.yaml:2:", "`teaches`"]);
    sandbox.write("pack.yaml", pack.replace("Mind the corner.", "Reworded."));
    terminal.shows(&["[2✗]", "Reworded."]);
}

#[test]
fn a_packs_folder_is_followed_and_the_level_that_was_edited_comes_up() {
    let sandbox = course(WALKER);
    let pack = sandbox.read("pack.yaml");
    sandbox.write("crypt/pack.yaml", &pack);
    let mut terminal = Terminal::start(&sandbox, "watch a.rhai --pack crypt");
    terminal.shows(&["1★ [2✗]"]);
    sandbox.write("crypt/pack.yaml", pack.replace("\"@..>\"", "\"@...>\""));
    terminal.shows(&["[1✓] 2✗", "lost the star on hall", "/4"]);
}

#[test]
fn the_coach_judges_each_turn_of_a_game_played_alone() {
    let sandbox = course("fn turn(me) { score(me.open[0]) }");
    let level = "{id: solo, matches: 3, goal: {mean_score: 99}, setup: {boxes: [yatzy]}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: dice, game: yatzy, levels: [{level}]}}"));
    let mut terminal = watch(&sandbox);
    terminal
        .shows(&["Coach: score yatzy loses", "best is keep"])
        .press("z\t\t")
        .shows(&["with the luck taken out"]);
}

#[test]
fn a_level_that_lacks_only_its_star_has_a_hint_for_that() {
    let sandbox = course("fn turn(me) { if me.round == 1 { wait() } else { move(\"right\") } }");
    let mut terminal = Terminal::start(&sandbox, "watch a.rhai --level hall");
    terminal.shows(&["h star hint"]).press("h");
    terminal.shows(&["For the star", "The star needs: 3 rounds or fewer."]).lacks("nudge").lacks("star hint");
}

#[test]
fn a_long_hint_is_shown_whole_until_the_next_key() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rhai", STILL);
    let mut terminal = Terminal::start(&sandbox, "watch a.rhai --level halls");
    terminal.shows(&["10/10"]).press("hhh").shows(&[
        "Hint 3 of 3",
        "if tile.is_free && me.visits(tile.position) < fewest {",
        "return action;",
    ]);
    terminal.lacks("10/10").press(" ").shows(&["10/10"]);
}
