//! The duel's pack, bots and script API, and the choice of seats and opponents, through the binary.

use serde_json::json;

use crate::common::{Sandbox, shipped};
use crate::course::{Course, column, faults, number};

#[test]
fn the_pack_passes_its_check() {
    Sandbox::new().run("pack check duel").exits(0).says("0 errors, 0 warnings");
}

#[test]
fn each_level_needs_its_own_idea_whatever_the_seed() {
    let steps = [
        ("classic", "starter", "steps/01-strike"),
        ("brother", "steps/01-strike", "steps/02-heavy"),
        ("giant", "steps/02-heavy", "steps/03-build"),
        ("patron", "steps/03-build", "steps/04-budget"),
        ("fixed", "steps/04-budget", "steps/05-last"),
        ("cyclic", "steps/05-last", "steps/06-cycle"),
        ("reactive", "steps/06-cycle", "steps/07-react"),
        ("biased", "steps/07-react", "steps/08-count"),
        ("adaptive", "steps/08-count", "steps/09-model"),
        ("masks", "steps/09-model", "steps/10-theories"),
        ("arena", "steps/10-theories", "steps/11-mirror"),
    ];
    Course::of("duel").assert_steps(&steps, &[1000, 2000, 3000]);
}

#[test]
fn the_last_solution_clears_the_whole_pack() {
    let levels = Course::of("duel").play("steps/11-mirror", "");
    assert_eq!(levels.iter().filter(|level| level["cleared"] == true).count(), 11);
}

#[test]
fn the_first_level_is_the_classic_fight() {
    let level = &Course::of("duel").play("striker", "--level classic --matches 10000")[0];
    // Each margin is about four standard errors.
    for (field, exact, margin) in
        [("wins", 8371.75, 150.0), ("draws", 856.98, 110.0), ("losses", 771.26, 110.0)]
    {
        assert!((number(&level[field]) - exact).abs() < margin, "{field}: {}", level[field]);
    }
}

#[test]
fn the_classic_fight_is_told_blow_by_blow() {
    let course = Course::of("duel");
    course.play("striker", "--level classic --matches 1 --replays .");
    insta::assert_snapshot!(course.sandbox.run("replay bot-classic-seed0.replay").exits(0).stdout);
}

#[test]
fn predicting_beats_a_bias_for_heavy_and_random_play_holds_the_oracle_to_half() {
    let course = Course::of("duel");
    let biased = "fn turn(me) { if rand(1, 100) <= 60 { heavy() } else { [strike(), guard()].pick() } }";
    course.sandbox.write("biased.rhai", biased);
    // With the oracle's own build.
    let blind = "fn build(me) { stats(20, 9, 13) } fn turn(me) { stance(STANCES.pick()) }";
    course.sandbox.write("blind.rhai", blind);
    let win_rate = |script, rival| {
        number(&course.play(script, &format!("--level arena --matches 1000 --vs {rival}"))[0]["win_rate"])
    };
    let predicting = win_rate("scholar", "biased.rhai");
    assert!(predicting >= 0.79, "{predicting}");
    let guessing = win_rate("oracle", "blind.rhai");
    assert!((guessing - 0.5).abs() < 0.05, "{guessing}");
}

#[test]
fn seats_rotate_by_seed_unless_one_is_chosen() {
    let course = Course::of("duel");
    let seats = |options: &str| {
        column(&course.play("striker", &format!("--matches 3 --seed 7 {options}"))[0], "seat")
    };
    assert_eq!(seats("--level arena"), json!([1, 0, 1]));
    assert_eq!(seats("--level arena --seat 0"), json!([0, 0, 0]));
    assert_eq!(seats("--level classic"), json!([0, 0, 0]));
    course.sandbox.run("run bot.rhai --level arena --seat 2").exits(2).says("seat");
}

#[test]
fn the_other_seat_is_the_other_fighter() {
    let script = "fn turn(me) { print(`${me.name} ${me.str} against ${me.enemy.name}`); strike() }";
    let level = &Course::of("duel")
        .play_source(script, "--pack duel --level classic --seat 1 --matches 1 --trace")[0];
    assert_eq!(level["matches"][0]["turns"][0]["prints"], json!(["Bad Guy 14 against Good Guy"]));
}

#[test]
fn vs_replaces_the_opponent_with_a_bot_or_a_script() {
    let course = Course::of("duel");
    course.sandbox.write("wall.rhai", "fn turn(me) { guard() }").write("broken.rhai", "fn turn(me) { 7 }");
    let ending = |rival: &str| {
        let level = &course.play("steps/02-heavy", &format!("--level arena --matches 1 --vs {rival}"))[0];
        json!([level["matches"][0]["outcome"], level["matches"][0]["reason"]])
    };
    assert_eq!(ending("striker"), json!(["win", "knockout"]));
    assert_eq!(ending("wall.rhai"), json!(["loss", "knockout"]));
    assert_eq!(ending("broken.rhai"), json!(["win", "forfeit"]));
    course.sandbox.run("run bot.rhai --vs orakle").exits(2).says("oracle");
    course.sandbox.run("run bot.rhai --vs oracle --vs oracle").exits(2).says("opponent");
}

#[test]
fn a_partial_level_plays_on_after_a_fault_and_pays_in_proportion() {
    let keys = "opponents: [striker], rotate_seats: true, matches: 10, points: 4, goal: {win_rate: 0.8}";
    let script = r#"fn turn(me) { if me.name == "1" { throw "the wrong seat"; } heavy() }"#;
    let marks = |partial| {
        let course = Course::with_level("duel", &format!("{keys}, partial: {partial}"));
        let level = &course.play_source(script, "--pack pack.yaml")[0];
        ["matches_played", "wins", "points"].map(|field| number(&level[field]))
    };
    assert_eq!(marks(true), [10.0, 5.0, 2.5]);
    assert_eq!(marks(false), [2.0, 1.0, 0.0]);
}

#[test]
fn new_copies_a_bot_that_then_plays_its_own_pack() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine.rhai --from oracle").exits(0);
    let oracle = shipped("scripts/duel/oracle.rhai");
    assert_eq!(sandbox.read("mine.rhai"), oracle);
    sandbox.run("run mine.rhai --level cyclic").exits(0);
    sandbox.run("new mine.rhai --pack duel --from dancer").exits(2);
    assert_eq!(sandbox.read("mine.rhai"), oracle);
}

#[test]
fn slips_with_stances_and_builds_name_their_cause() {
    let scripts = [
        "fn turn(me) { counter(\"heavy\") }",
        "fn turn(me) { stance(counter(me.enemy.last_stance)) }",
        "fn turn(me) { stance(\"gaurd\") }",
        "fn turn(me) { stats(14, 6, 10) }",
        "fn build(me) { [19, 13, 12] } fn turn(me) { strike() }",
        "fn build(me) { stats(23, 6, 10) } fn turn(me) { strike() }",
    ];
    let course = Course::with_level("duel", "opponents: [striker]");
    insta::assert_snapshot!(faults(scripts.map(|script| course.first_match(script))));
}
