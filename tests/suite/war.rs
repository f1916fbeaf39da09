//! War's pack, bots and script API, through the binary.

use serde_json::json;

use crate::course::{Course, column, faults, number};

#[test]
fn the_starter_clears_nothing_and_the_counter_earns_every_star() {
    let course = Course::of("war");
    course.assert_starter_fails();
    let levels = course.play("counter", "");
    assert_eq!(levels.iter().filter(|level| level["star"] == true).count(), 6);
    // Against highest-first.
    assert!(levels[2]["id"] == "count" && number(&levels[2]["win_rate"]) > 0.93, "{}", levels[2]["win_rate"]);
}

#[test]
fn each_level_needs_its_own_idea_whatever_the_seed() {
    let steps = [
        ("order", "starter", "plain"),
        ("spoils", "plain", "highest"),
        ("count", "highest", "steps/03-count"),
        ("foresee", "steps/03-count", "steps/04-foresee"),
        ("habit", "steps/04-foresee", "steps/05-habit"),
        // The steps before it know only two seats.
        ("crowd", "highest", "counter"),
    ];
    Course::of("war").assert_steps(&steps, &[1000, 2000]);
}

#[test]
fn eight_players_share_several_decks_and_take_every_seat() {
    let keys = "opponents: [counter, highest, lowest, plain, random, highest, lowest], rotate_seats: true, \
                matches: 8, max_rounds: 150, setup: {decks: 3}";
    let level = &Course::with_level("war", keys).play("counter", "--pack pack.yaml")[0];
    assert_eq!(column(level, "seat"), json!([0, 1, 2, 3, 4, 5, 6, 7]));
    assert_eq!(column(level, "error"), json!(vec![(); 8]));
}

#[test]
fn each_vs_adds_a_seat_and_a_rival_that_faults_only_drops_out() {
    let course = Course::of("war");
    course.sandbox.write("broken.rhai", "fn turn(me) { stack([]) }");
    let script = "fn turn(me) { print(me.counts); stack(me.won) }";
    let options = "--pack war --level count --matches 1 --trace --vs broken.rhai --vs plain --seat 2";
    let played = &course.play_source(script, options)[0]["matches"][0];
    assert_eq!((&played["seat"], &played["reason"]), (&json!(2), &json!("eliminated")));
    let counts = played["turns"].as_array().unwrap().last().unwrap()["prints"][0].as_str().unwrap();
    assert!(counts.starts_with("[0, ") && counts.split(", ").count() == 3, "{counts}");
    let crowd = " --vs plain".repeat(8);
    course.sandbox.run(&format!("run bot.rhai --pack war --level count{crowd}")).exits(2).says("opponent");
}

#[test]
fn a_match_that_cycles_ends_at_the_round_limit() {
    let course = Course::with_level("war", "opponents: [plain], setup: {hands: [[2, 5], [6, 3, 4]]}");
    let played = course.first_match("fn turn(me) { stack(me.won) }");
    assert_eq!(json!([played["reason"], played["rounds"]]), json!(["round_limit", 10_000]));
}

#[test]
fn slips_with_cards_name_their_cause() {
    let bodies = [
        "me.won",
        "let cards = me.won; stack(cards.reverse())",
        "stack(me.won[0])",
        "stack(me.won.map(|card| card.rank))",
        "stack([me.won[0], me.won[0]])",
    ];
    let course = Course::with_level("war", "opponents: [plain], setup: {hands: [[14, 2], [3, 5]]}");
    insta::assert_snapshot!(faults(
        bodies.map(|body| course.first_match(&format!("fn turn(me) {{ {body} }}")))
    ));
}
