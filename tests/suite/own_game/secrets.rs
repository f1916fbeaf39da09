//! Nothing that a player or its replay gets gives away what `view` hides.

use super::{FIRST_MOVE, game, matches, message, run};
use crate::common::Sandbox;

/// Seat 1 hides a word, and seat 0 sees only its length before it guesses.
const GUESS: &str = "fn start(setup, seats) { #{hidden: (), guess: ()} }
fn to_move(state) { if state.hidden == () { 1 } else { 0 } }
fn moves(state, seat) { if seat == 1 { [\"ox\", \"zebra\", \"quail\"] } else { [1, 2] } }
fn after(state, move) { print(move); if state.hidden == () { state.hidden = move } else { state.guess = move } state }
fn result(state) { if state.guess != () { if state.hidden.starts_with(\"q\") { [1, 0] } else { [0, 1] } } }
fn view(state, seat) { #{letters: state.hidden?.len()} }
";
const HIDER: &str = "fn turn(me) { this.word = \"qua\" + \"il\"; print(this.word); this.word }";

fn guessing(rules: &str, bot: &str) -> Sandbox {
    let sandbox = game(rules, "", "opponents: [hider.rhai]", bot);
    sandbox.write("hider.rhai", HIDER);
    sandbox
}

/// All that the player's commands print and write about the match, but for the replay file's own bytes.
fn all_that_is_shown(sandbox: &Sandbox) -> String {
    let replay = "replay out/bot-one-seed0.replay";
    let ran =
        [run(sandbox, "--trace --replays out"), run(sandbox, "--json --trace"), sandbox.run(replay).exits(0)];
    ran.map(|ran| ran.stdout + ran.stderr.as_str()).concat()
}

#[test]
fn a_player_sees_its_view_and_cannot_look_ahead() {
    let bot =
        "fn init(me) { print(me.moves()); } fn turn(me) { print(me); print(me.view); print(me.key); 1 }";
    let shown = all_that_is_shown(&guessing(GUESS, bot));
    assert!(
        shown.contains("\"letters\": 5") && shown.contains("Seat 1 moves.") && !shown.contains("quail"),
        "{shown}"
    );
    for (code, words) in [
        ("me.after(1)", "game of secrets"),
        ("me.moves(1)", "secret too"),
        ("throw `${me.can(\"after\")}`", "false"),
    ] {
        let played = &matches(&guessing(GUESS, &format!("fn turn(me) {{ {code} }}")), "")[0];
        assert!(played["error"]["kind"] == "runtime" && message(played).contains(words), "{played}");
    }
}

#[test]
fn neither_the_key_nor_the_count_of_operations_depends_on_a_secret() {
    let sandbox = guessing(GUESS, "fn turn(me) { me.view; me.moves(); throw `${me.key} ${ops_left()}` }");
    let first = matches(&sandbox, "");
    sandbox.write("hider.rhai", "fn turn(me) { \"zebra\" }");
    assert_eq!(message(&first[0]), message(&matches(&sandbox, "")[0]));
}

#[test]
fn a_replay_holds_no_secret_move_and_still_verifies() {
    let sandbox = guessing(GUESS, "fn turn(me) { 1 }");
    run(&sandbox, "--replays out").exits(0);
    sandbox.run("replay out/bot-one-seed0.replay --verify").exits(0).says("verifies. Won");
    sandbox.run("replay out/bot-one-seed0.replay").says("Seat 1 moves.").says("Seat 0 plays 1.");
    // Another word of five letters looks the same to the guesser, so only its result may differ.
    sandbox.write("hider.rhai", "fn turn(me) { \"zebra\" }");
    let rules = GUESS.replace("starts_with(\"q\")", "len() == 5");
    let files = ["quail", "zebra"].map(|word| {
        sandbox.write("rules.rhai", &rules).write("hider.rhai", format!("fn turn(me) {{ {word:?} }}"));
        run(&sandbox, &format!("--replays {word}")).exits(0);
        std::fs::read(sandbox.path(&format!("{word}/bot-one-seed0.replay"))).unwrap()
    });
    assert!(files[0] == files[1]);
}

#[test]
fn a_fault_of_the_rules_keeps_its_values_back_but_from_the_author() {
    for mistake in
        ["throw state.hidden", "return state", "[1][state.hidden.len()]", "parse_int(state.hidden)"]
    {
        let rules = GUESS.replace("if state.guess != () {", &format!("if state.guess != () {{ {mistake};"));
        let sandbox = guessing(&rules, "fn turn(me) { 1 }");
        let shown = all_that_is_shown(&sandbox);
        assert!(
            shown.contains("rules.rhai:5") && !shown.contains("quail") && !shown.contains("item 5"),
            "{shown}"
        );
        let checked = sandbox.run("pack check .").exits(1).stderr;
        assert!(["ox", "zebra", "quail", "no item"].iter().any(|word| checked.contains(word)), "{checked}");
    }
    let misspelt = GUESS.replace("starts_with", "start_with");
    run(&guessing(&misspelt, "fn turn(me) { 1 }"), "").says("`starts_with`");
}

#[test]
fn a_fault_of_another_seat_is_told_without_its_words() {
    for fault in ["throw me.moves()[2]", "me.moves()[2] + \"s\""] {
        let sandbox = guessing(GUESS, "fn turn(me) { 1 }");
        sandbox.write("hider.rhai", format!("fn turn(me) {{ {fault} }}"));
        let shown = all_that_is_shown(&sandbox);
        assert!(shown.contains("hider.rhai") && !shown.contains("quail"), "{shown}");
        sandbox.run("replay out/bot-one-seed0.replay --verify").exits(0);
    }
}

#[test]
fn a_comparison_keeps_secrets_and_a_tournament_warns_of_seeds_that_can_be_learnt() {
    let sandbox = guessing(&GUESS.replace("print(move);", "throw state.hidden ?? move;"), FIRST_MOVE);
    let compared = sandbox.run("compare bot.rhai random --pack .").exits(2).says("`after` raised an error");
    assert!(["ox", "zebra", "quail"].iter().all(|word| !compared.stderr.contains(&format!(" {word}"))));
    sandbox.run("tournament random starter --pack kuhn --matches 2").exits(0).says("can't guess");
    let private = sandbox.run("tournament random starter --pack kuhn --matches 2 --seed 8317464").exits(0);
    assert!(!private.stderr.contains("can't guess"));
}
