//! The packs `connect4` and `othello`: their rules against known figures, their costs, and their levels as courses.

use serde_json::{Value, json};

use super::{game, matches, message};
use crate::common::{Sandbox, replaced, shipped};

/// Each level, and the best idea before it, which must not be enough. `pack check` proves the solutions.
const CONNECT4: [(&str, &str); 7] = [
    ("minimax", "01-four"),
    ("evaluate", "02-minimax"),
    ("alpha-beta", "03-evaluate"),
    ("order", "04-alpha-beta"),
    ("table", "05-order"),
    ("deepen", "06-table"),
    ("arena", "02-minimax"),
];
const OTHELLO: [(&str, &str); 4] = [
    ("corners", "01-wipeout"),
    ("mobility", "02-corners"),
    ("endgame", "03-mobility"),
    ("arena", "02-corners"),
];

fn step(pack: &str, name: &str) -> String {
    shipped(&format!("levels/{pack}/steps/{name}.rhai"))
}

#[track_caller]
fn level(script: &str, pack: &str, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("bot.rhai", script).run(&format!("run bot.rhai --pack {pack} --json {flags}"));
    ran.levels().remove(0)
}

/// One match of the pack's rules, in a level with these keys.
fn under_rules(pack: &str, keys: &str, script: &str) -> Value {
    let rules = shipped(&format!("levels/{pack}/rules.rhai"));
    let level = format!("opponents: [random], {keys}");
    matches(&game(&rules, "limits: {turn_ops: 3000000}", &level, script), "").remove(0)
}

/// `tests/bench/reference.sh` goes deeper.
#[test]
fn the_game_trees_have_the_known_sizes() {
    for (pack, distinct, expected) in [
        ("connect4", false, "[7, 49, 343, 2401, 16807]"),
        ("connect4", true, "[7, 49, 238, 1120, 4263]"),
        ("othello", false, "[4, 12, 56, 244, 1396]"),
    ] {
        let script = replaced(&shipped("tests/bench/reference/count.rhai"), "DEPTH = 4", "DEPTH = 5");
        let script = replaced(&script, "DISTINCT = false", &format!("DISTINCT = {distinct}"));
        assert_eq!(message(&under_rules(pack, "", &script)), expected, "{pack}");
    }
}

#[test]
fn connect4_ends_with_a_line_in_any_direction_or_a_full_board() {
    for (opening, outcome) in [
        ("0011223", "win"),
        ("01010161", "loss"),
        ("01122323363", "win"),
        ("65544343303", "win"),
        ("010101101010232323323232454545545454666666", "draw"),
    ] {
        let played =
            under_rules("connect4", &format!("setup: {{openings: ['{opening}']}}"), "fn turn(me) {}");
        assert_eq!([&played["outcome"], &played["rounds"]], [&json!(outcome), &json!(0)], "{opening}");
    }
}

#[test]
fn an_opening_that_breaks_the_rules_is_named() {
    for (pack, opening, wrong) in [
        ("connect4", "3333333", "3"),
        ("connect4", "17", "7"),
        ("connect4", "00112234", "4"),
        ("othello", "f5a1", "a1"),
        ("othello", "f5d", "d"),
    ] {
        let played = under_rules(pack, &format!("setup: {{openings: ['{opening}']}}"), "fn turn(me) {}");
        assert_eq!(played["outcome"], "review");
        assert!(message(&played).contains(&format!("\"{opening}\" can't go on with {wrong}")), "{played}");
    }
}

/// The known figures end before any disc reaches most of the edge, where shifted bits could wrap round.
#[test]
fn othellos_moves_agree_with_a_plain_walk_through_whole_games() {
    let script = "
        fn encloses(board, x, y, seat) {
            for dx in -1..=1 { for dy in -1..=1 {
                let far = 1;
                while board.get(x + far * dx, y + far * dy) == 1 - seat { far += 1; }
                if far > 1 && board.get(x + far * dx, y + far * dy) == seat { return true; }
            } }
            false
        }
        fn turn(me) {
            let position = me;
            while position.outcome == \"\" && me.round < 8 {
                let view = position.view;
                let expected = [];
                for square in 0..64 {
                    let cell = view.board.get(square % 8, square / 8);
                    assert(view.discs[0][square] == (cell == 0) && view.discs[1][square] == (cell == 1), `${view}`);
                    if cell == -1 && encloses(view.board, square % 8, square / 8, view.next) { expected.push(square); }
                }
                assert(position.moves() == if expected.is_empty { [\"pass\"] } else { expected }, `${view}`);
                position = position.after(position.moves().pick());
            }
            me.moves().pick()
        }";
    let played = under_rules("othello", "", script);
    assert_eq!(played["reason"], "game_over", "{played}");
}

#[test]
fn a_move_in_connect4_costs_under_100_operations() {
    let script = "fn turn(me) {
        let most = 0;
        for game in 0..30 {
            let position = me;
            while position.outcome == \"\" {
                let column = position.moves().pick();
                let before = ops_left();
                let next = position.after(column);
                most = max(most, before - ops_left());
                position = next;
            }
        }
        throw `${most}`
    }";
    let most: u32 = message(&under_rules("connect4", "", script)).parse().unwrap();
    assert!(most < 100, "{most}");
}

/// It tries the moves from left to right, and remembers nothing.
#[test]
fn a_plain_alpha_beta_sees_six_moves_ahead_in_connect4s_arena() {
    let script = replaced(&step("connect4", "04-alpha-beta"), "DEPTH = 2", "DEPTH = 6");
    let script = replaced(&script, "return evaluate(position.view)", "return 0");
    let level = level(&script, "connect4", "--level arena --matches 2");
    for played in level["matches"].as_array().unwrap() {
        assert_eq!(played["reason"], "game_over", "{played}");
    }
}

fn assert_not_enough(pack: &str, course: &[(&str, &str)]) {
    for (id, earlier) in course {
        assert_eq!(level(&step(pack, earlier), pack, &format!("--level {id}"))["cleared"], false, "{id}");
    }
}

#[test]
fn each_level_of_connect4_needs_its_own_idea() {
    assert_not_enough("connect4", &CONNECT4);
}

#[test]
fn each_level_of_othello_needs_its_own_idea() {
    assert_not_enough("othello", &OTHELLO);
}

#[test]
fn no_fixed_depth_does_for_iterative_deepening() {
    for depth in [4, 7, 8, 9, 12] {
        let script = replaced(&step("connect4", "06-table"), "DEPTH = 2", &format!("DEPTH = {depth}"));
        assert_eq!(level(&script, "connect4", "--level deepen --matches 5")["cleared"], false, "{depth}");
    }
}

#[test]
fn a_search_that_only_drops_its_evaluation_does_not_do_for_playouts() {
    let script = replaced(&step("connect4", "07-deepen"), "return evaluate(position.view)", "return 0");
    let script = replaced(&script, "me.view.board.count(-1)", "42");
    let level = level(&script, "connect4", "--level playouts");
    assert_eq!([&level["cleared"], &level["matches_played"]], [&json!(false), &json!(12)], "{level}");
}
