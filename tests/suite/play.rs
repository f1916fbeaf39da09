//! `rhaid play`.

use std::fs::File;

use crate::common::Sandbox;
use crate::terminal::{DOWN, ESCAPE, RIGHT, Terminal};

fn play(game: &str, level: &str) -> (Sandbox, Terminal) {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.yaml",
        format!("{{format: 1, name: one, game: {game}, levels: [{{id: one, {level}}}]}}"),
    );
    let terminal = Terminal::start(&sandbox, "play --pack pack.yaml");
    (sandbox, terminal)
}

#[test]
fn arrows_and_typed_actions_walk_the_dungeon_and_a_bad_one_gets_another_try() {
    let (_sandbox, mut terminal) = play("dungeon", "setup: {map: '@...>'}");
    terminal.shows(&["→ move right"]).press(RIGHT).shows(&["1 move(\"right\")"]);
    terminal.press(":move(\"rihgt\")\r").shows(&["did you mean \"right\""]);
    terminal.press("loop {}\r").shows(&["operations"]);
    terminal.press("move(DIRECTIONS[0])\r").shows(&["2 move(DIRECTIONS[0])"]).lacks("✗");
    terminal
        .press(ESCAPE)
        .shows(&["q quit"])
        .press(&RIGHT.repeat(2))
        .shows(&["won: exit", "4 move(\"right\")"]);
    terminal.press("r").lacks("won").press("q").ends_cleanly();
}

#[test]
fn a_cursor_marches_on_the_hex_board_and_the_opponent_answers() {
    let (_sandbox, mut terminal) = play("hex", "opponents: [hexbot]");
    terminal.shows(&["[0]", "● 10S", "▲ 10S"]).press(" ").shows(&["«0»", "[1]"]);
    terminal.press(DOWN).shows(&["[4]"]).press(" ").shows(&["1 march(0, 4)"]).press(" ").shows(&["«4»"]);
    terminal.press("\x7f").lacks("«4»");
}

#[test]
fn dice_are_toggled_and_a_box_is_chosen() {
    let (_sandbox, mut terminal) = play("yatzy", "setup: {boxes: [ones, chance]}");
    terminal.shows(&["keep([])"]).press("15").shows(&["╔"]).press("\r").shows(&["1 keep([", "roll 2 of 3"]);
    terminal.press("s").shows(&["n chance"]).press("n").shows(&["1 score(\"chance\")", "Round 2 of 2"]);
}

#[test]
fn a_move_of_a_packs_own_game_may_be_typed_without_its_quotes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --pack dilemma");
    terminal.shows(&["q quit"]).press(":defect\r").shows(&["Seat 0 plays \"defect\"."]);
}

#[test]
fn a_duel_is_built_and_fought_and_war_is_stacked() {
    let (_sandbox, mut terminal) = play("duel", "opponents: [starter]");
    terminal.shows(&["points left"]).press("s\rh").shows(&["stats(15, 6, 10)", "1 heavy()"]);
    let (_sandbox, mut terminal) = play("war", "opponents: [starter]");
    terminal.shows(&["q quit"]).press(":stack(me.won)\r").shows(&[
        "Your moves in Rhai",
        " stack(me.won)",
        "╭",
    ]);
}

#[test]
fn without_a_terminal_each_line_is_an_action() {
    let sandbox = Sandbox::corridor();
    let play = |lines: &str| {
        sandbox.write("moves", lines);
        let mut command = sandbox.command(&["play", "--pack", "pack.yaml"]);
        let output = command.stdin(File::open(sandbox.path("moves")).unwrap()).output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [out, err] = play(&format!("jump()\n\n{}", "move(\"right\")\r\n".repeat(4)));
    assert!(out.ends_with("won: exit  score 0\n") && err.starts_with("Not played: "), "{out}{err}");
    assert!(play("wait()")[1].contains("The input ended before the match did"));
    sandbox.run("play --pack pack.yaml --level hal").exits(2).says("did you mean `hall`");
}

#[test]
fn a_win_by_forfeit_names_the_opponents_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("foe.rhai", "fn turn(me) {\n    strike(\n}");
    sandbox
        .write("pack.yaml", "{format: 1, name: ring, game: duel, levels: [{id: one, opponents: [starter]}]}");
    let mut terminal = Terminal::start(&sandbox, "play --pack pack.yaml --vs foe.rhai");
    terminal.press("\rh").shows(&["won: forfeit", "Another script faulted", "foe.rhai:"]);
}

#[test]
fn typing_a_squares_number_points_at_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --pack othello");
    terminal.shows(&["space play 22"]).press("54").shows(&["space play 54"]);
    terminal.press("38").shows(&["space play 38"]).press(" ").shows(&["plays 38"]);
}

#[test]
fn what_a_script_would_see_has_a_line_for_each_row_of_a_board() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --pack tictactoe");
    terminal.shows(&["Which move?"]).press("\t\t").shows(&["board:", "()  0  1", "() () ()"]);
}
