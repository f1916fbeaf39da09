//! Yatzy's pack, bots, script API and coach, through the binary.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::course::{Course, faults, number};

fn first_match(level: &str, script: &str) -> Value {
    Course::with_level("yatzy", level).first_match(script)
}

#[test]
fn the_starter_clears_nothing_and_the_planner_earns_every_star() {
    let course = Course::of("yatzy");
    course.assert_starter_fails();
    let levels = course.play("planner", "");
    assert_eq!(levels.iter().filter(|level| level["star"] == true).count(), 14);
    // The last two levels use the full card.
    assert!(levels[12..].iter().all(|level| number(&level["mean_score"]) >= 230.0));
}

#[test]
fn each_game_level_needs_its_own_idea_whatever_the_seed() {
    let steps = [
        ("best-box", "starter", "hasty"),
        ("reroll", "hasty", "collector"),
        ("prices", "collector", "thrifty"),
        ("open-faces", "thrifty", "steps/open-faces"),
        ("runs", "steps/open-faces", "steps/straights"),
    ];
    let course = Course::of("yatzy");
    course.assert_steps(&steps, &[0, 1000, 2000]);
    // The planner is slow, and has had seed 0 in the test above.
    course.assert_steps(&[("odds", "thrifty", "planner"), ("showdown", "thrifty", "planner")], &[1000]);
}

#[test]
fn taking_the_commonest_face_for_the_pair_fails_with_the_roll_and_both_answers() {
    let script = "fn points(box, dice) {
        let best = 0;
        let most = 1;
        for face in 1..=6 {
            let count = dice.filter(|die| die == face).len();
            if count >= 2 && count >= most { best = face; most = count; }
        }
        2 * best
    }";
    Sandbox::new()
        .write("bot.rhai", script)
        .run("run bot.rhai --pack yatzy --level pairs")
        .exits(1)
        .says("points(\"one_pair\", [6, 2, 2, 6, 2]) returned 4, but the right answer is 12");
}

#[test]
fn a_script_sees_its_card_and_its_rivals() {
    let script = r#"fn turn(me) {
        print(`${me.round} ${me.open} ${me.card} ${me.upper} ${me.total} ${me.rivals[0].card} ${me.rivals[0].total}`);
        print(`${me.dice} ${me.rolls_left} ${counts(me.dice)} ${score_of("one_pair", [6, 2, 2, 6, 2])}`);
        if me.rolls_left == 2 { keep([me.dice[4], me.dice[0]]) } else { score(me.open[0]) }
    }"#;
    let played = first_match("opponents: [hasty], setup: {boxes: [chance, threes]}", script);
    let turn = |turn: &Value| format!("{} {}", turn["action"], turn["prints"]);
    let turns: Vec<String> = played["turns"].as_array().unwrap().iter().map(turn).collect();
    insta::assert_snapshot!(turns.join("\n").replace('\\', ""));
}

#[test]
fn bad_arguments_and_answers_name_their_cause() {
    let turns = [
        "keep([0, 1])",
        "keep([6, \"6\"])",
        "let dice = []; dice.pad(300, 1); keep(dice)",
        "keep([6, 6, 6, 6, 6, 6])",
        "score(\"pair\")",
        "score_of(\"chance\", [1, 2])",
    ];
    let turns = turns.map(|body| first_match("", &format!("fn turn(me) {{ {body} }}")));
    let answers = ["score_of(box, dice)", "counts(dice)", "12.0", "score(box)"];
    let answers = answers
        .map(|body| first_match("setup: {kata: [ones]}", &format!("fn points(box, dice) {{ {body} }}")));
    insta::assert_snapshot!(faults(turns.into_iter().chain(answers)));
}

/// The one test that solves the full card.
#[test]
fn strength_converges_on_the_exact_means_faster_than_the_scores() {
    let course = Course::with_level("yatzy", "matches: 600");
    for (bot, exact) in [("collector", 168.5997), ("hasty", 96.8071)] {
        let level = &course.play(bot, "--pack pack.yaml --coach")[0];
        let coach = &level["coach"];
        assert_eq!(format!("{:.4}", number(&coach["optimum"])), "248.4400");
        assert!((number(&coach["score"]["mean"]) - number(&level["mean_score"])).abs() < 0.01);
        let [strength, score] = ["strength", "score"].map(|figure| {
            let error = number(&coach[figure]["standard_error"]);
            assert!((number(&coach[figure]["mean"]) - exact).abs() < 3.0 * error, "{bot}: {coach}");
            error
        });
        // Weak play has few lucky games to begin with, so only the collector gains.
        assert!(bot == "hasty" || strength < score, "{coach}");
    }
}

#[test]
fn perfect_play_has_the_optimum_for_its_strength_with_no_error() {
    let script = "fn turn(me) {
        let least = 3 + me.rolls_left;
        if me.rolls_left > 0 { keep(me.dice.filter(|die| die >= least)) } else { score(\"chance\") }
    }";
    let course = Course::with_level("yatzy", "matches: 50, setup: {boxes: [chance]}");
    let coach = &course.play_source(script, "--pack pack.yaml --coach")[0]["coach"];
    assert_eq!(coach["strength"], json!({"mean": 23.3333, "standard_error": 0.0}));
    assert_eq!((&coach["best_moves"], &coach["mistakes"]), (&json!(150), &json!([])));
}

#[test]
fn the_coach_lists_mistakes_up_to_a_fault_for_any_number_of_jobs() {
    let script = "fn turn(me) {
        if me.dice == [2, 3, 4, 5, 6] { throw \"a straight\"; }
        if me.rolls_left == 2 { return keep([]); }
        score(\"chance\")
    }";
    let sandbox = Course::with_level("yatzy", "matches: 500, setup: {boxes: [chance]}").sandbox;
    sandbox.write("bot.rhai", script);
    let [one, three] = [1, 3].map(|jobs| {
        sandbox.run(&format!("run bot.rhai --pack pack.yaml --coach --jobs {jobs}")).exits(1).stdout
    });
    assert_eq!(one, three);
    insta::assert_snapshot!(one[one.find("  The script faults").unwrap()..]);
}

#[test]
fn only_the_coach_solves_a_card_and_it_rebuilds_a_damaged_cache() {
    let course = Course::with_level("yatzy", "matches: 5, setup: {boxes: [fives, sixes, chance]}");
    let cache = course.sandbox.path(".home/cache");
    let mut verdict = course.play("collector", "--pack pack.yaml");
    assert!(!cache.exists());

    let coached = course.play("collector", "--pack pack.yaml --coach");
    verdict[0]["coach"] = coached[0]["coach"].clone();
    assert_eq!(verdict, coached);

    let file = cache.read_dir().unwrap().next().unwrap().unwrap().path();
    let sound = std::fs::read(&file).unwrap();
    std::fs::write(&file, &sound[..sound.len() / 2]).unwrap();
    assert_eq!(course.play("collector", "--pack pack.yaml --coach"), coached);
    assert_eq!(std::fs::read(&file).unwrap(), sound);
}

#[test]
fn expectimax_plays_a_small_card_perfectly() {
    // With one box there is no later round to estimate, so its search is exact.
    for card in ["full_house", "chance"] {
        let course = Course::with_level("yatzy", &format!("matches: 4, setup: {{boxes: [{card}]}}"));
        let coach = course.play("expectimax", "--pack pack.yaml --coach").remove(0)["coach"].take();
        assert!(number(&coach["decisions"]) >= 8.0 && coach["best_moves"] == coach["decisions"], "{coach}");
    }
}
